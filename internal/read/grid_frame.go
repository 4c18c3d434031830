package read

// This file strips what surrounds the squares of a grid: brackets, rules and labels.

import (
	"slices"
	"strconv"
	"strings"
)

var (
	bracketedCells = pattern(`^\s*(\[.\] ?)+$`)
	rowLabel       = pattern(`^(?i)[\s|"]*(?:row ?|r)?(\d+)"?(?: ?[:)]|\. )? *[,;\t]?`)
)

// oneRowPerLine lays out a grid that is written as nested lists, or as strings
// on one line.
func oneRowPerLine(lines []line) []line {
	body := filled(lines)
	if len(body) == 0 {
		return lines
	}
	if len(body) <= maxGridLines && hasBracketedCells(body[0].text) {
		body = slices.Clone(body)
		bars := strings.NewReplacer("] [", "|", "][", "|", "[", "|", "]", "|")
		for i := range body {
			body[i].text = bars.Replace(body[i].text)
		}
		return body
	}
	if hasSemicolonRows(body) {
		body = []line{body[0].with(data, strings.ReplaceAll(body[0].text, ";", "]["))}
	}
	if rows := innermostLists(body, maxGridLines); len(rows) > 1 {
		for i, row := range rows {
			rows[i].text = row.text[1 : len(row.text)-1]
		}
		return rows
	}

	var rows []line
	for l, row := range items(body...) {
		if len(rows) > 0 && len(row) != len(rows[0].text) || len(rows) == len(row) {
			return lines
		}
		rows = append(rows, l.with(data, row))
	}
	if len(rows) <= len(body) || len(rows) != len(rows[0].text) {
		return lines
	}
	return rows
}

// hasBracketedCells reports whether a row is such as [ ][Q][ ].
func hasBracketedCells(text string) bool {
	cells := text[:strings.LastIndex(head(text), "]")+1]
	return bracketedCells().MatchString(cells) && (len(text) > maxProse || cells == text)
}

// hasSemicolonRows reports whether lines are a matrix such as [0 1; 0 0].
func hasSemicolonRows(lines []line) bool {
	text := lines[0].text
	rows := strings.Count(text, ";") + 1
	return len(lines) == 1 && rows > 1 && strings.LastIndex(text, "[") == 0 && countItems(text) == rows*rows
}

// withoutEmptyRows drops what a spreadsheet has around a table, unless those
// cells may be squares: its empty rows, and the last columns that have no label.
func withoutEmptyRows(lines []line) []line {
	if !anyHas(lines, ",;\t") {
		return lines
	}
	table := slices.DeleteFunc(slices.Clone(lines), isEmptyRow)
	if len(table) >= 3 && len(columnLabels(table[0].text)) == len(table)-1 {
		excess := table[0].text[len(strings.TrimRight(table[0].text, ",;\t")):]
		labelled := slices.Clone(table)
		for i, l := range labelled {
			labelled[i].text = strings.TrimSuffix(l.text, excess)
		}
		if hasRowLabels(labelled[1:]) {
			return labelled
		}
	}
	if len(table) < len(lines) && anyHas(table, emptyMarks) && !anyHas(table, digits[2:]) {
		return table
	}
	return lines
}

// isLabelledTable reports whether a sample starts with column labels above a
// numbered row. Such a table has as many numbers as a list.
func isLabelledTable(sample []line, s settings) bool {
	top := slices.IndexFunc(sample, func(l line) bool { return !isEmptyRow(l) })
	if top < 0 || len(sample) < 3 || s.Pairs != "" || countKind(sample[top].text, delimiter) == 0 {
		return false
	}
	columns := columnLabels(sample[top].text)
	if len(columns) < 2 || !isCount(columns) {
		return false
	}
	table := slices.DeleteFunc(slices.Clone(sample[:min(len(sample), 8)]), isEmptyRow)
	if len(table) < 3 {
		return false
	}
	var labels []int
	for _, l := range table[1:3] {
		match := rowLabel().FindStringSubmatch(head(l.text))
		if match == nil || strings.ContainsAny(l.text[len(match[0]):], digits[2:]) {
			return false
		}
		n, _ := strconv.Atoi(match[1])
		labels = append(labels, n)
	}
	return isCount(labels) || labels[0] == labels[1]+1
}

// withoutFrame drops the rules and the labels.
func withoutFrame(lines []line) ([]line, error) {
	lines = withoutRules(lines)
	for _, isTop := range []bool{true, false} {
		var err error
		lines, err = withoutColumnLabels(lines, isTop)
		if err != nil {
			return nil, err
		}
	}
	if moved := withLabelsOnTheLeft(lines); !hasRowLabels(lines) && hasRowLabels(moved) {
		lines = moved
	}
	if hasRowLabels(lines) {
		lines = slices.DeleteFunc(lines, isBlank)
		for i, l := range lines {
			lines[i].text = withoutRowLabel(l.text)
		}
	}
	return lines, nil
}

// withoutColumnLabels looks at the top line, or at the bottom one.
func withoutColumnLabels(lines []line, isTop bool) ([]line, error) {
	body := lines
	if slices.ContainsFunc(lines, isBlank) {
		body = slices.DeleteFunc(slices.Clone(lines), isBlank)
	}
	if len(body) < 2 {
		return lines, nil
	}
	edge := body[len(body)-1]
	if isTop {
		edge = body[0]
	}
	labels := columnLabels(edge.text)
	// Among blank cells, a 1 is a queen or the label of a row.
	isLoneOne := strings.TrimFunc(edge.text, isSeparator) == "1" && (len(lines) > 2 || !isTop) && anyHas(lines, "|,;\t")
	switch {
	case len(labels) >= len(lines) || isLoneOne:
		return lines, nil
	case isCountdown(labels) && len(labels) > 2:
		return nil, edge.fail("labels the columns from right to left: turn the board round, or drop the labels")
	case isCount(labels):
		return slices.DeleteFunc(lines, func(l line) bool { return l.number == edge.number }), nil
	}
	return lines, nil
}

// withLabelsOnTheLeft moves a number that follows the last bar of each row to its start.
func withLabelsOnTheLeft(lines []line) (moved []line) {
	for _, l := range filled(lines) {
		end := strings.LastIndex(l.text, "|") + 1
		if end == 0 || !isDigits(strings.TrimSpace(l.text[end:])) {
			return nil
		}
		moved = append(moved, l.with(data, l.text[end:]+" "+l.text[:end]))
	}
	return moved
}

// withoutRules drops lines such as +---+ and |:--|, but keeps rows that use
// - for an empty square.
func withoutRules(lines []line) []line {
	isDashes := func(l line) bool {
		return strings.Trim(l.text, "-+=|: \t") == "" && strings.ContainsAny(l.text, "-+=")
	}
	if !anyHas(lines, "-+=_") {
		return slices.Clone(lines)
	}
	others := slices.DeleteFunc(slices.Clone(filled(lines)), func(l line) bool {
		return isDashes(l) || isColumnLabels(l.text)
	})
	hasDashSquares := anyHas(others, "-")
	hasDashRuns := slices.ContainsFunc(others, func(l line) bool { return strings.Contains(l.text, "--") })
	isRule := func(l line) bool {
		switch {
		case !isDashes(l):
			return false
		case strings.ContainsAny(l.text, "+=:"), len(others) > 0 && !hasDashSquares:
			return true
		}
		return strings.Contains(l.text, "--") && !hasDashRuns && (len(others) > 0 || strings.Count(l.text, "|") > 2)
	}
	kept := slices.DeleteFunc(slices.Clone(lines), isRule)
	if len(kept) < 2 {
		return kept
	}

	top := kept[0].text
	// The lid of a box such as |_|Q|.
	isLid := len(kept) > 2 && strings.Trim(top, "_ \t") == "" && strings.Contains(top, "_") && anyHas(kept[1:2], "|")
	// A Markdown table must have a heading, which may be blank.
	isBlankHeading := len(kept) == len(lines)-1 && isRule(lines[1]) && countItems(top) == 0 &&
		strings.Count(withoutBorder(top, "|"), "|")+1 < len(kept)
	if isLid || isBlankHeading {
		return kept[1:]
	}
	return kept
}

// columnLabels returns the numbers in a line such as "a b c" or "row c0 c1 c2",
// or nil if it is no such line.
func columnLabels(text string) []int {
	last := strings.TrimRightFunc(text, isSeparator)
	if last == "" || !isLetter(last[len(last)-1]) && !isDigits(last[len(last)-1:]) {
		return nil // which spares most prose the rest
	}
	if startsOutOfStep(head(text)) {
		return nil // and most lists
	}
	words := itemsOf(head(text))
	if len(text) > maxProse && len(text) < 20*maxGridLines && len(words) > 3 && words[2] != words[0] {
		words = itemsOf(text)
	}
	if len(words) == 1 && !hasEmptyField(strings.TrimSpace(text)) && !strings.HasSuffix(text, "\t\t") {
		words = strings.Split(words[0], "")
	}
	labels := make([]int, 0, len(words))
	for i, word := range words {
		word = strings.ToLower(word[:min(len(word), 20)]) // no label is that long
		number := strings.TrimLeft(word, "columnv")
		switch {
		case len(word) == 1 && isLetter(word[0]):
			labels = append(labels, int(word[0]-'a'))
		case isDigits(number) && slices.Contains([]string{"", "c", "col", "column", "v"}, word[:len(word)-len(number)]):
			n, _ := strconv.Atoi(number) // too large a number fits no count
			labels = append(labels, n)
		case i > 0 || len(words) <= 2 || !isLetter(word[0]): // it is not the heading of the row labels
			return nil
		}
	}
	return labels
}

// startsOutOfStep reports whether a line starts with two numbers that are not neighbors.
func startsOutOfStep(text string) bool {
	previous := -1
	for _, item := range items(line{text: text}) {
		if !isDigits(item) {
			return false
		}
		n, _ := strconv.Atoi(item)
		if previous >= 0 {
			return n != previous+1 && n != previous-1
		}
		previous = n
	}
	return false
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isColumnLabels(text string) bool {
	labels := columnLabels(text)
	return len(labels) > 2 && (isCount(labels) || isCountdown(labels))
}

// hasRowLabels reports whether the rows are numbered, and have enough squares
// left without their numbers.
func hasRowLabels(lines []line) bool {
	body := filled(lines)
	if !anyHas(body, digits) {
		return false
	}
	var labels []int
	for _, l := range body {
		match := rowLabel().FindStringSubmatch(head(l.text))
		if match == nil {
			return false
		}
		n, _ := strconv.Atoi(match[1])
		labels = append(labels, n)
	}
	if !isCount(labels) && !isCountdown(labels) {
		return false
	}
	longest := 0
	var rests []line
	for _, l := range lines {
		if !isBlank(l) {
			rests = append(rests, l.with(data, withoutRowLabel(l.text)))
		}
	}
	for _, row := range splitRows(rests) {
		longest = max(longest, len(row.text))
	}
	return longest >= len(body) && (len(body) > 1 || strings.ContainsAny(body[0].text, "Qq#."))
}

// withoutRowLabel drops the number at the start of a row, and its twin at the end.
func withoutRowLabel(text string) string {
	match := rowLabel().FindStringSubmatch(head(text))
	text = text[len(match[0]):]
	rest, ok := strings.CutSuffix(strings.TrimRight(text, "| "), match[1])
	if ok && strings.ContainsAny(rest, "Qq.-_|") && !strings.ContainsAny(rest, digits) {
		return rest
	}
	return text
}

func isCountdown(labels []int) bool {
	reversed := slices.Clone(labels)
	slices.Reverse(reversed)
	return isCount(reversed)
}
