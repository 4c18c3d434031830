package read

import (
	"slices"
	"strings"
)

var openRowWords = []string{"-1", "_", "null", "none", "nil", "?"}

func isOpenRow(token string) bool {
	return slices.ContainsFunc(openRowWords, func(word string) bool { return strings.EqualFold(word, token) })
}

// isList tells a list from a grid, which may be made of numbers too.
func isList(lines []line) bool {
	groups, tabular := 0, hasSemicolonRows(lines)
	for _, l := range lines {
		groups += strings.Count(l.text, "[") + strings.Count(l.text, "(") + strings.Count(l.text, "{")
		tabular = tabular || len(lines) > 1 && (countTokens(l) > 1 || hasEmptyField(l.text))
	}
	count := countTokens(lines...)
	numbers, zeros, squares, binaryRows := 0, 0, 0, 0
	for _, token := range tokens(lines...) {
		if !isInteger(token) && !isOpenRow(token) {
			if strings.ContainsAny(token, ".#Qq-_+*xX") && !strings.ContainsAny(token, digits) {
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
		case len(whole) == count && strings.Trim(whole, "01") == "":
			binaryRows++ // such as 0100
		}
	}
	if count == 0 {
		return groups == 1 && len(lines) <= 2 && !strings.ContainsAny(lines[0].text, `"',`) // "[]"
	}
	// A list has one 0 at most, and a matrix little else.
	isWrapped := groups == 1 && zeros <= 1
	isMatrix := !isWrapped && (tabular || groups > 1) && (squares == numbers || zeros > max(len(lines), groups))
	return 2*numbers > count && !isMatrix && 2*binaryRows <= count
}

// hasEmptyField reports whether two delimiters, or the start and a delimiter,
// have nothing between them.
func hasEmptyField(text string) bool {
	previous := ','
	for _, c := range strings.Trim(text, "|[({") {
		switch {
		case c == ' ', c == '\t' && previous != '\t' && isSeparator(previous):
			continue
		case strings.ContainsRune(",;|\t", c) && strings.ContainsRune(",;|\t", previous):
			return true
		}
		previous = c
	}
	return false
}

// readList reads a size, a list of columns or a position list.
func (r *reader) readList(lines []line) error {
	bracket, err := listBracket(lines)
	if err != nil {
		return err
	}
	var values []int
	var places []int // the index in lines of each value
	spacesOnly := true
	for i, l := range lines {
		if err := checkListLine(lines, i, bracket); err != nil {
			return err
		}
		spacesOnly = spacesOnly && !strings.ContainsAny(l.text, ",;")
		for _, token := range tokens(l) {
			value := -1
			if !isOpenRow(token) {
				if value, err = l.integer(token); err != nil {
					return err
				}
			}
			values, places = append(values, value), append(places, i)
		}
	}

	first := lines[0]
	if text := strings.Trim(first.text, `"',;`); bracket == 0 && len(values) == 1 && values[0] != 0 && isInteger(text) {
		return r.start(first, values[0], false)
	}
	if bracket == '(' && spacesOnly && (len(values) == 0 || slices.Min(values) > 0) {
		return r.readPositionList(first, values)
	}
	if err := r.start(first, len(values), false); err != nil {
		return err
	}
	base := 0
	if isPermutationFromOne(values) {
		base = 1
	}
	for row, value := range values {
		if value == -1 {
			continue
		}
		if err := r.board.Queen(row, value-base); err != nil {
			if base == 1 {
				return lines[places[row]].blameItem("counting the list from 1 and squares from 0", err)
			}
			return lines[places[row]].blame(err)
		}
	}
	return nil
}

// listBracket returns the bracket that encloses the list, or 0.
func listBracket(lines []line) (byte, error) {
	var brackets []byte
	for _, l := range lines {
		for _, c := range []byte(l.text) {
			if strings.IndexByte("[](){}", c) >= 0 {
				brackets = append(brackets, c)
			}
		}
		if len(brackets) > 2 {
			return 0, l.fail("has a second list, which could be another board or a square: " +
				`give one list of columns, or write squares as "letting init = [[row,col], ...]"`)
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
	if hasEmptyField(l.text) {
		return l.fail("has an empty field: write -1 or _ for an open row")
	}
	if i == 0 || bracket != 0 {
		return nil
	}
	if above := lines[i-1]; !strings.HasSuffix(above.text, ",") && countTokens(above, l) > 2 {
		return l.fail("seems to start a second list: give one board, and put brackets around a list that spans lines")
	}
	return nil
}

// readPositionList reads the rows, from 1 at the bottom, of the last columns.
func (r *reader) readPositionList(at line, rows []int) error {
	size := len(rows)
	if r.hasSize() {
		size = r.size
	} else if size > 0 && slices.Max(rows) > size {
		return r.startStated(at, false)
	}
	if err := at.blame(r.board.Start(size, false)); err != nil {
		return err
	}
	if len(rows) > size {
		return at.fail("has %d columns, too many for a board of size %d", len(rows), size)
	}
	for i, row := range rows {
		if row > size {
			return at.fail("has row %d, which is off a board of size %d", row, size)
		}
		if err := r.board.Queen(size-row, size-len(rows)+i); err != nil {
			return at.blameItem("as a position list", err)
		}
	}
	return nil
}

func isPermutationFromOne(values []int) bool {
	seen := make([]bool, len(values)+1)
	for _, v := range values {
		if v < 1 || v > len(values) || seen[v] {
			return false
		}
		seen[v] = true
	}
	return true
}
