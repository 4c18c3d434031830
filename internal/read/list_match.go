package read

// Whether some lines are a list, and where it ends. list.go reads it.

import (
	"slices"
	"strconv"
	"strings"
)

// isList tells a list from a grid, which may be made of numbers too.
func isList(sample []line, s settings) bool {
	if isWholeList(sample[0].text, s) || isDigitList(sample[0].text, s) || areOpenLists(sample) {
		return true
	}
	if len(sample) > 1 && sample[1].indexed && !sample[0].indexed {
		return false // the first line labels the columns of a table
	}
	if slices.ContainsFunc(sample, func(l line) bool { return l.text == "[]" }) {
		return strings.HasPrefix(sample[0].text, "[")
	}
	if last := len(sample) - 1; last > 0 && isLoneNumber(sample[last]) && anyHas(sample[last-1:last], "])") {
		sample = sample[:last] // it follows the board
	}
	return looksLikeList(sample, s)
}

func looksLikeList(lines []line, s settings) bool {
	groups, gapped := 0, 0
	isTabular := hasSemicolonRows(lines)
	for _, l := range lines {
		groups += countKind(l.text, opening)
		if hasEmptyField(l.text) {
			gapped++
		}
		isTabular = isTabular || len(lines) > 1 && (gapped > 0 || countItems(l.text) > 1)
	}
	hasBlankCells := gapped > 1 && countKind(lines[0].text, delimiter) > 0
	if isTabular && (hasBlankCells || strings.ContainsAny(s.marks(), digits)) {
		return false
	}

	c := takeCensus(lines, !isTabular || groups == 1)
	if c.items == 0 {
		return groups == 1 && len(lines) <= 2 && !strings.ContainsAny(lines[0].text, `"',`) // "[]"
	}
	// A list has one 0 at most, and a matrix little else.
	isWrapped := groups == 1 && (c.zeros <= 1 || s.FromOne)
	hasMatrixValues := c.squares == c.values || c.zeros > max(len(lines), groups)
	isMatrix := !isWrapped && (isTabular || groups > 1) && hasMatrixValues
	return !c.hasMarks && 2*c.values > c.items && !isMatrix && 2*c.binaryRows <= c.items
}

// A census counts the items of some lines by what they could be.
type census struct {
	items      int
	values     int // numbers and open rows
	zeros      int
	squares    int // the values that a grid could have too
	binaryRows int // such as 0100
	hasMarks   bool
}

func takeCensus(lines []line, mayBeCutShort bool) (c census) {
	for _, l := range lines {
		c.items += countItems(l.text)
	}
	for _, text := range items(lines...) {
		if !isInteger(text) && !isNothing(text) {
			isEllipsis := text == "..." && c.values >= 3 && mayBeCutShort
			isMarks := strings.ContainsAny(text, ".#Qq-_+*xX") && !strings.ContainsAny(text, digits)
			c.hasMarks = c.hasMarks || isMarks && !isEllipsis
			continue
		}
		c.values++
		whole := wholePart(text)
		switch {
		case whole == "0":
			c.zeros++
			c.squares++
		case whole == "1" || whole == "_":
			c.squares++
		case len(whole) >= min(c.items, 4) && c.items > 1 && strings.Trim(whole, "01") == "":
			c.binaryRows++
		}
	}
	return c
}

// isWholeList reports whether a line looks like a list by itself, and not like a row of a grid.
func isWholeList(text string, s settings) bool {
	text = strings.TrimSpace(head(text))
	if countItems(text) < 3 || countKind(text, opening) > 1 || hasEmptyField(text) {
		return false
	}
	zeros := 0
	hasColumn := false
	for _, value := range items(line{text: text}) {
		hasColumn = hasColumn || value == "-1" || isInteger(value) && (value >= "2" || len(value) == 2 && value > "11")
		if value == "0" {
			zeros++
		}
	}
	if !hasColumn && strings.Contains(text, ",") {
		hasColumn = strings.ContainsAny(text, "_nN") && strings.ContainsAny(text, digits)
	}
	isRowOfMatrix := zeros > 1 && !s.FromOne || strings.ContainsAny(s.marks(), digits[2:])
	if !hasColumn || isRowOfMatrix || isColumnLabels(text) {
		return false
	}
	return looksLikeList([]line{{text: text}}, settings{Options: Options{FromOne: true}})
}

// areOpenLists reports whether lines such as "_, _, _" are lists, since they make no grid.
func areOpenLists(sample []line) bool {
	width := countItems(sample[0].text)
	rows := countUntil(sample, func(l line) bool { return !isOpenList(l.text) || l.afterGap })
	isGrid := rows == width || rows == len(sample) && rows >= maxSampleLines
	return isOpenList(sample[0].text) && width > 2 && !isGrid && !anyHas(sample, "Qq#.")
}

func isOpenList(text string) bool {
	return strings.Contains(text, ",") && strings.Trim(text, "_, []") == ""
}

// isPermutation reports whether a line has each number from 0 or 1 once, and at least four.
func isPermutation(text string) bool {
	var numbers []int
	for _, value := range itemsOf(head(text)) {
		n, _ := strconv.Atoi(value) // anything else is a repeated 0
		numbers = append(numbers, n)
	}
	slices.Sort(numbers)
	return len(numbers) >= 4 && isCount(numbers)
}

// isDigitList reports whether the options say that each digit of a number is a column.
func isDigitList(text string, s settings) bool {
	text = strings.Trim(text, " \t\"',;")
	isRow := len(text) > 2 && strings.Trim(text, "01") == ""
	isSaid := s.Size == len(text) || s.Size == 0 && len(text) > 3 && (s.hasBase() || s.ByColumn)
	return len(text) > 2 && isDigits(text) && isSaid && !isRow
}

func listExtent(lines []line, s settings) int {
	start := slices.IndexFunc(lines, func(l line) bool { return !isBlank(l) })
	lines = lines[start:]
	first := strings.TrimSpace(lines[0].text)
	switch {
	case countKind(head(first), opening) > 0:
		return start + untilClosed(lines)
	case isDigitList(first, s):
		return start + 1
	case countItems(head(first)) == 1:
		return start + countUntil(lines, func(l line) bool { return l.afterGap && countItems(l.text) > 1 })
	}

	isWhole := isWholeList(first, s) || isOpenList(first)
	n := 1
	for ; n < len(lines); n++ {
		above, next := lines[n-1], lines[n]
		isWrapped := strings.HasSuffix(above.text, ",") && !s.partsAt(next) && (n > 1 || !isPermutation(first))
		if !next.continues && !isWrapped && (isWhole || next.afterGap || isWholeList(next.text, s)) {
			break
		}
	}
	return start + n
}

// isSeveralLists reports whether a sample starts with boards side by side, or a list of them.
func isSeveralLists(sample []line, s settings) bool {
	if !startsWith(sample[0].text, opening) {
		return false
	}
	var text strings.Builder
	for _, l := range sample[:untilClosed(sample)] {
		text.WriteString(head(l.text) + " ")
	}
	end := strings.IndexAny(text.String(), "])}") + 1
	first := text.String()[max(0, strings.LastIndexAny(text.String()[:end], "[({")):end]
	if countKind(text.String(), opening) < 2 || first == "" {
		return false
	}
	rows := itemsOf(first)
	isGrid := len(rows) > 2 && len(rows[0]) == len(rows) && countKind(first, quote) > 0
	return first == "[]" || isGrid || isWholeList(first, s) || len(rows) > 2 && isDictionary([]line{{text: first}}, s)
}

func listParts(lines []line, _ settings) []line { return innermostLists(lines, MaxWordLines) }
