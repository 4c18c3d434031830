package read

import (
	"fmt"
	"slices"
	"strings"
)

const sayPairs = "for pairs of row and column give -pairs, -base and -size"

var openRowWords = []string{"-1", "_", "null", "none", "nil", "nan", "na", "n/a", "#n/a", "?"}

func isOpenRow(token string) bool {
	return len(token) <= len("null") && token != "" && (token[0] > '9' || token[0] == '-' || token[0] == '#') && slices.ContainsFunc(openRowWords, func(word string) bool { return strings.EqualFold(word, token) })
}

// sample returns enough of lines to tell their form.
func sample(lines []line) []line {
	room := 1 << 16
	for i, l := range lines {
		if room -= len(l.text) + 1; room < 0 {
			l.text = l.text[:len(l.text)+room+1]
			return append(slices.Clone(lines[:i]), l.with(l.kind, strings.TrimRightFunc(l.text, func(c rune) bool { return !isSeparator(c) })))
		}
	}
	return lines
}

// isList tells a list from a grid, which may be made of numbers too.
func isList(lines []line, o Options) bool {
	groups, gapped, tabular := 0, 0, hasSemicolonRows(lines)
	lines = sample(lines)
	for _, l := range lines {
		if groups += countAny(l.text, "[({"); hasEmptyField(l.text) {
			gapped++
		}
		tabular = tabular || len(lines) > 1 && (gapped > 0 || countTokens(l) > 1)
	}
	if tabular && (gapped > 1 && countAny(lines[0].text, ",;|\t") > 0 || strings.ContainsAny(o.marks(), digits)) {
		return false // a table with blank cells, or with digits for marks
	}
	count := countTokens(lines...)
	numbers, zeros, squares, binaryRows := 0, 0, 0, 0
	for _, token := range tokens(lines...) {
		if !isInteger(token) && !isOpenRow(token) {
			if strings.ContainsAny(token, ".#Qq-_+*xX") && !strings.ContainsAny(token, digits) && (token != "..." || numbers < 3 || tabular && groups != 1) {
				return false
			}
			continue
		}
		numbers++
		switch whole := wholePart(token); {
		case whole == "0":
			zeros++
			squares++
		case whole == "1" || whole == "_":
			squares++
		case len(whole) >= min(count, 4) && count > 1 && strings.Trim(whole, "01") == "":
			binaryRows++ // such as 0100
		}
	}
	if count == 0 {
		return groups == 1 && len(lines) <= 2 && !strings.ContainsAny(lines[0].text, `"',`) // "[]"
	}
	// A list has one 0 at most, and a matrix little else.
	isWrapped := groups == 1 && (zeros <= 1 || o.FromOne)
	isMatrix := !isWrapped && (tabular || groups > 1) && (squares == numbers || zeros > max(len(lines), groups))
	return 2*numbers > count && !isMatrix && 2*binaryRows <= count
}

// hasEmptyField reports whether two delimiters, or the start and a delimiter,
// have nothing between them.
func hasEmptyField(text string) bool {
	previous := ','
	for _, c := range strings.TrimLeft(text, "|[({") {
		switch {
		case c == ' ', c == '"', c == '\'', c == '\t' && previous != '\t' && isSeparator(previous):
			continue
		case strings.ContainsRune(",;|\t", c) && strings.ContainsRune(",;|\t", previous):
			return true
		}
		previous = c
	}
	return false
}

// readList reads a size, a list of columns or a position list. Untrimmed is its first line.
func (r *reader) readList(lines []line, untrimmed string) error {
	values, bracket, err := r.listValues(lines)
	if err != nil {
		return err
	}
	first := lines[0]
	if text := strings.Trim(first.text, `"',;`); bracket == 0 && len(values) == 1 && values[0] != 0 && isInteger(text) {
		if values = r.digitList(first, text); values == nil {
			return r.readSize(first, text)
		}
	}
	if err := r.checkHeading(writeBlocks); err != nil {
		return err
	}
	hasCommas := slices.ContainsFunc(lines, func(l line) bool { return strings.ContainsAny(l.text, ",;") })
	if bracket == '(' && !hasCommas && !r.hasBase() && !r.ByColumn && (len(values) == 0 || slices.Min(values) > 0) {
		return r.readPositionList(first, values)
	}
	if bracket == 0 && !r.hasSize() {
		r.doubtLength(lines, untrimmed, values)
	}
	if err := r.start(first, len(values), false); err != nil {
		return err
	}
	return r.placeList(lines, values)
}

func (r *reader) listValues(lines []line) (values []int32, bracket byte, err error) {
	if bracket, err = listBracket(lines); err != nil {
		return nil, 0, err
	}
	values = make([]int32, 0, countTokens(lines...))
	for i, l := range lines {
		if err := checkListLine(lines, i, bracket); err != nil {
			return nil, 0, err
		}
		for _, token := range tokens(l) {
			value := -1
			if token == "..." {
				return nil, 0, l.fail("has ..., so the list is cut short: have it printed in full")
			} else if !isOpenRow(token) {
				if value, err = l.integer(token); err != nil {
					return nil, 0, err
				}
			}
			values = append(values, int32(value))
		}
	}
	return values, bracket, nil
}

// digitList returns the digits of a lone number, if the options say that it is a list.
func (r *reader) digitList(l line, number string) (values []int32) {
	for _, digit := range number {
		values = append(values, digit-'0')
	}
	if len(number) > 1 && isDigits(number) && (r.Size == len(number) || !r.hasSize() && (r.hasBase() || r.ByColumn)) {
		return values
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(values))); !r.hasSize() && len(values) >= 4 &&
		len(distinct) == len(values) && distinct[0] >= 0 && int(distinct[len(values)-1]) <= len(values) {
		r.doubt("line %d is read as a size; if its digits are columns, give -size %d", l.number, len(number))
	}
	return nil
}

func (r *reader) readSize(l line, number string) error {
	size, _ := l.integer(number) // it has been read once
	err := r.start(l, size, false)
	if len(number) >= 7 && len(number) <= 9 {
		return advise(err, fmt.Sprintf("if its digits are columns, give -size %d", len(number)))
	}
	return err
}

// doubtLength notes what may have been meant as one row more or less.
func (r *reader) doubtLength(lines []line, untrimmed string, values []int32) {
	const settle = "write _ for an open row, or give -size"
	n, text := len(values), lines[0].text
	if i := slices.IndexFunc(lines[1:], func(l line) bool { return l.afterBlank && !l.indexed }); i >= 0 {
		r.doubt("the blank line above line %d is skipped, so the list has %d rows: %s", lines[i+1].number, n, settle)
	}
	if untrimmed != "" && strings.TrimSpace(untrimmed) == "" {
		r.doubt("the empty row above line %d is skipped, so the list has %d rows: %s", lines[0].number, n, settle)
	}
	if len(lines) > 1 && len(lines) < n && !lines[1].indexed {
		r.doubt("lines %d to %d are read as one list of %d rows; brackets would show where it ends", lines[0].number, lines[len(lines)-1].number, n)
	}
	if n > 2 && len(lines) == n && int(values[0]) == n-1 {
		r.doubt("line %d is read as the first of %d columns; if it is the size, give -size %d", lines[0].number, n, n-1)
	}
	if len(lines) == 1 && !strings.Contains(text, " ") && (strings.HasSuffix(text, ",") || countAny(text, ";") > 1 && strings.HasSuffix(text, ";") || strings.Contains(text, "\t") && text != untrimmed) {
		r.doubt("the separator at the edge of line %d is skipped, so the list has %d rows: %s", lines[0].number, n, settle)
	}
}

func (r *reader) placeList(lines []line, values []int32) error {
	base := int32(r.base(isPermutationFromOne(values)))
	mayBeFromOne := base == 0 && !r.hasBase()
	for i, value := range values {
		row, col := i, int(value-base)
		if value == -1 || value == 0 && base == 1 {
			continue
		} else if r.ByColumn {
			row, col = col, row
		}
		err := r.board.Queen(row, col)
		if err == nil {
			continue
		}
		for before := countTokens(lines[0]); before <= i && len(lines) > 1; before += countTokens(lines[0]) {
			lines = lines[1:]
		}
		switch {
		case base == 1:
			return lines[0].blameItem("counting the list from 1 and squares from 0", err)
		case mayBeFromOne && (int(value) == len(values) || value == 0 && slices.Index(values, 0) < i):
			return advise(lines[0].blame(err), "if the list counts from 1, give -base 1")
		}
		return lines[0].blame(err)
	}
	if mayBeFromOne && (len(r.skipped) > 0 || lines[0].indexed) && !slices.Contains(values, 0) && slices.ContainsFunc(values, func(v int32) bool { return v > 0 }) {
		r.doubt("the list is read as counting from 0; if it counts from 1, give -base 1")
	}
	return nil
}

// listBracket returns the bracket that encloses the list, or 0.
func listBracket(lines []line) (byte, error) {
	var brackets []byte
	for _, l := range lines {
		for _, c := range []byte(l.text) {
			if len(brackets) <= 2 && isSeparator(rune(c)) && strings.IndexByte("[](){}", c) >= 0 {
				brackets = append(brackets, c)
			}
		}
		if len(brackets) > 2 {
			return 0, l.fail("has a second list, which could be another board or a square: give one list of columns, or %s", sayPairs)
		}
	}
	first, last := lines[0], lines[len(lines)-1]
	if len(brackets) == 0 {
		return 0, nil
	}
	if !slices.Contains([]string{"[]", "()", "{}"}, string(brackets)) ||
		!strings.HasPrefix(strings.TrimLeft(first.text, "\"'`"), string(brackets[:1])) ||
		!strings.HasSuffix(strings.TrimRight(last.text, "\"'`,; "), string(brackets[1:])) {
		return 0, last.fail("does not close the list with the bracket that opened it")
	}
	return brackets[0], nil
}

// checkListLine refuses a line whose numbers may not be the next of one list.
func checkListLine(lines []line, i int, bracket byte) error {
	l := lines[i]
	if isDigits(l.text) && i > 0 && isDigits(lines[i-1].text) {
		return nil
	}
	if hasEmptyField(l.text) || strings.Contains(l.text, `""`) || strings.Contains(l.text, "''") || strings.Trim(l.text, `"' `) == "" {
		return l.fail("has an empty field: write -1 or _ for an open row")
	}
	if i == 0 || bracket != 0 || l.continues {
		return nil
	}
	if above := lines[i-1]; !strings.HasSuffix(above.text, ",") && countTokens(above, l) > 2 {
		return l.fail("seems to start a second list: give one board, and put brackets around a list that spans lines; %s", sayPairs)
	}
	return nil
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
