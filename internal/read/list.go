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
