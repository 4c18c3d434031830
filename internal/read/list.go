package read

// A list of columns, such as 1, 3, _, 2. A number on its own is a size, and round
// brackets without commas are a position list.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const sayPairs = "for pairs of row and column give -pairs, -base and -size"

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

func (r *reader) readList(untrimmed []line) error {
	lines := filled(untrimmed)
	first := lines[0]
	values, bracket, err := listValues(lines)
	if err != nil {
		return err
	}
	number := strings.Trim(first.text, `"',;`)
	if bracket == "" && len(values) == 1 && values[0] != 0 && isInteger(number) {
		if !r.isDigitList(number) {
			return r.readSize(first, number)
		}
		values = digitsOf(number)
	}
	isColumn := bracket == "" && len(values) == len(lines)
	if isColumn && r.Size > 0 && len(lines) == r.Size+1 && number == strconv.Itoa(r.Size) {
		lines, values = lines[1:], values[1:] // the size stands above it
	}
	if err := r.checkHeading(writeBlocks); err != nil {
		return err
	}

	if squares := r.flatMatrix(values); squares != "" {
		return r.readFlatGrid([]line{first.with(data, squares)})
	}
	isPositionList := bracket == "(" && !anyHas(lines, ",;") && !r.hasBase() && !r.ByColumn
	if isPositionList && (len(values) == 0 || slices.Min(values) > 0) {
		return r.readPositionList(first, values)
	}
	if bracket == "" && !r.hasSize() {
		r.doubtLength(lines, untrimmed[0].text, values)
	}
	if err := r.start(first, len(values), false); err != nil {
		return err
	}
	return r.placeList(lines, values)
}

// listValues returns -1 for an open row, and the bracket that opens the list, if any.
func listValues(lines []line) (values []int32, bracket string, err error) {
	bracket, err = enclosingBracket(lines)
	if err != nil {
		return nil, "", err
	}
	values = make([]int32, 0, len(lines))
	for i, l := range lines {
		if err := checkListLine(lines, i, bracket); err != nil {
			return nil, "", err
		}
		for _, text := range items(l) {
			value := -1
			if text == "..." {
				return nil, "", l.fail("has ..., so the list is cut short: have it printed in full")
			}
			if !isNothing(text) {
				value, err = l.integer(text)
			}
			if err != nil {
				return nil, "", err
			}
			values = append(values, int32(value))
		}
	}
	return values, bracket, nil
}

// enclosingBracket returns the bracket that opens a list with no other inside it, or "".
func enclosingBracket(lines []line) (string, error) {
	brackets := ""
	for _, l := range lines {
		for i := range len(l.text) {
			if kinds[l.text[i]] >= opening && len(brackets) <= 2 {
				brackets += l.text[i : i+1]
			}
		}
		if len(brackets) > 2 {
			const secondList = "has a second list, which could be another board or a square"
			return "", l.fail("%s: give one list of columns, or %s", secondList, sayPairs)
		}
	}
	if brackets == "" {
		return "", nil
	}
	first, last := lines[0], lines[len(lines)-1]
	if !slices.Contains([]string{"[]", "()", "{}"}, brackets) ||
		!strings.HasPrefix(strings.TrimLeft(first.text, "\"'`"), brackets[:1]) ||
		!strings.HasSuffix(strings.TrimRight(last.text, "\"'`,; "), brackets[1:]) {
		return "", last.fail("does not close the list with the bracket that opened it")
	}
	return brackets[:1], nil
}

// checkListLine refuses a line whose numbers may not be the next of one list.
func checkListLine(lines []line, i int, bracket string) error {
	l := lines[i]
	if isDigits(l.text) && i > 0 && isDigits(lines[i-1].text) {
		return nil
	}
	hasEmptyString := strings.Contains(l.text, `""`) || strings.Contains(l.text, "''")
	if hasEmptyField(l.text) || hasEmptyString || strings.Trim(l.text, `"' `) == "" {
		return l.fail("has an empty field: write -1 or _ for an open row")
	}
	if i == 0 || bracket != "" || l.continues {
		return nil
	}
	above := lines[i-1].text
	if !strings.HasSuffix(above, ",") && countItems(above)+countItems(l.text) > 2 {
		const oneBoard = "give one board, and put brackets around a list that spans lines"
		return l.fail("seems to start a second list: %s; %s", oneBoard, sayPairs)
	}
	return nil
}

// isDigitList is for a number that is all of a board.
func (r *reader) isDigitList(number string) bool {
	isSaid := r.Size == len(number) || !r.hasSize() && (r.hasBase() || r.ByColumn)
	return len(number) > 1 && isDigits(number) && isSaid
}

func digitsOf(number string) (values []int32) {
	for _, digit := range number {
		values = append(values, digit-'0')
	}
	return values
}

func (r *reader) readSize(l line, number string) error {
	advice := fmt.Sprintf("if its digits are columns, give -size %d", len(number))
	distinct := slices.Compact(slices.Sorted(slices.Values(digitsOf(number))))
	couldBeList := len(distinct) == len(number) && distinct[0] >= 0 && int(slices.Max(distinct)) <= len(number)
	if couldBeList && len(number) >= 4 && !r.hasSize() {
		r.doubt("line %d is read as a size; %s", l.number, advice)
	}
	size, _ := l.integer(number) // it has been read once
	err := r.start(l, size, false)
	if len(number) >= 7 && len(number) <= 9 {
		return advise(err, advice)
	}
	return err
}

// doubtLength notes what may have been meant as one row more or less.
func (r *reader) doubtLength(lines []line, untrimmed string, values []int32) {
	first, last, n := lines[0], lines[len(lines)-1], len(values)
	skipped := func(what string, l line) {
		r.doubt("the %s line %d is skipped, so the list has %d rows: write _ for an open row, or give -size",
			what, l.number, n)
	}
	if i := countUntil(lines, func(l line) bool { return l.afterBlank && !l.indexed }); i < len(lines) {
		skipped("blank line above", lines[i])
	}
	if strings.TrimSpace(untrimmed) == "" {
		skipped("empty row above", first)
	}
	if len(lines) > 1 && len(lines) < n && !lines[1].indexed {
		r.doubt("lines %d to %d are read as one list of %d rows; brackets would show where it ends",
			first.number, last.number, n)
	}
	if n > 2 && len(lines) == n && int(values[0]) == n-1 {
		r.doubt("line %d is read as the first of %d columns; if it is the size, give -size %d", first.number, n, n-1)
	}
	hasSeparatorAtEdge := strings.HasSuffix(first.text, ",") ||
		strings.HasSuffix(first.text, ";") && strings.Count(first.text, ";") > 1 ||
		strings.Contains(first.text, "\t") && first.text != untrimmed
	if len(lines) == 1 && !strings.Contains(first.text, " ") && hasSeparatorAtEdge {
		skipped("separator at the edge of", first)
	}
}

func (r *reader) placeList(lines []line, values []int32) error {
	base := r.base(isPermutationFromOne(values))
	mayBeFromOne := base == 0 && !r.hasBase()
	for i, value := range values {
		if value == -1 || value == 0 && base == 1 {
			continue
		}
		row, col := i, int(value)-base
		if r.ByColumn {
			row, col = col, row
		}
		err := r.board.Queen(row, col)
		switch {
		case err == nil:
			continue
		case len(lines) == len(values) && value >= 100 && int(value) > 2*len(values):
			const advice = "if each line is a board, with a digit for each row, give -size %d"
			return advise(lines[i].blame(err), fmt.Sprintf(advice, len(lines[i].text)))
		case base == 1:
			return lineOfItem(lines, i).blameItem("counting the list from 1 and squares from 0", err)
		case mayBeFromOne && (int(value) == len(values) || value == 0 && slices.Index(values, 0) < i):
			return advise(lineOfItem(lines, i).blame(err), "if the list counts from 1, give -base 1")
		}
		return lineOfItem(lines, i).blame(err)
	}
	isFromAProgram := len(r.skipped) > 0 || lines[0].indexed
	if mayBeFromOne && isFromAProgram && len(values) > 0 && slices.Max(values) > 0 && !slices.Contains(values, 0) {
		r.doubt("the list is read as counting from 0; if it counts from 1, give -base 1")
	}
	return nil
}

func lineOfItem(lines []line, i int) line {
	for len(lines) > 1 && i >= countItems(lines[0].text) {
		i -= countItems(lines[0].text)
		lines = lines[1:]
	}
	return lines[0]
}

// readPositionList reads the rows, from 1 at the bottom, of the last columns.
func (r *reader) readPositionList(at line, rows []int32) error {
	size := len(rows)
	if r.hasSize() {
		size = r.Size
	} else if size > 0 && int(slices.Max(rows)) > size {
		return r.startStated(at, false)
	}
	if err := r.start(at, size, false); err != nil {
		return err
	}
	if len(rows) > size {
		return at.fail("has %d columns, too many for a board of size %d", len(rows), size)
	}
	for i, row := range rows {
		if int(row) > size {
			return at.fail("has row %d, which is off a board of size %d", row, size)
		}
		if err := r.board.Queen(size-int(row), size-len(rows)+i); err != nil {
			return at.blameItem("as a position list", err)
		}
	}
	return nil
}

func isPermutationFromOne(values []int32) bool {
	seen := make([]bool, len(values)+1)
	for _, v := range values {
		if v < 1 || int(v) > len(values) || seen[v] {
			return false
		}
		seen[v] = true
	}
	return true
}
