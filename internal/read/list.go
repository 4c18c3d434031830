package read

// A list gives the column of each row's queen. It is on one line, in one pair of brackets, or
// in a column. It has one kind of separator and no empty field, so no value can slip a row.

import (
	"slices"
	"strings"
)

func cutLists(lines []line, o *Options) pieces {
	if !mayBeLists(lines, o) {
		return nil
	}
	lists := innerLists(lines)
	hasManyValues := func(l line) bool { return !isDigits(l.text) && countFields(startOf(l.text)) > 1 || l.index() > 0 }
	if lists == nil && !slices.ContainsFunc(lines, hasManyValues) {
		// A blank line in a column may be an open row, so it ends a list only if each list is then whole.
		columns := cutBefore(lines, func(i int) bool { return lines[i].afterRule })
		for column := range columns {
			if len(column) == len(lines) {
				break
			}
			if values, _, _ := listValues(column); !isWhole(values) {
				return wholeIf(true, lines)
			}
		}
		return columns
	}
	if lists == nil { // Each line is a list, unless its index says that it goes on from the line above.
		lists = cutBefore(lines, func(i int) bool {
			return lines[i-1].index() == 0 || lines[i].index() != lines[i-1].index()+countFields(lines[i-1].text)
		})
	}
	switch first, second := firstTwo(lists); {
	case second == nil:
	case o.Size != 2 && isPair(first) && isPair(second):
		return nil
	case first[0].label == "" && !startsWithBracket(first[0]):
		lines[0].kind = headerLine
	}
	return lists
}

// isWholeList reports whether a line is a list that names each of so many columns once.
func isWholeList(l line, size int) bool {
	values, _, _ := listValues([]line{l})
	return len(values) == size && isWhole(values)
}

// isWhole reports whether values name each column once.
func isWhole(values []int32) bool {
	return len(values) > 1 && (isPermutation(0, values) || isPermutation(1, values))
}

// mayBeNumbered reports whether the first value of each list may only number it. It may if the rest of
// the first list is whole, and either the first values count up or a header sets that column apart.
func mayBeNumbered(p *passage, size int) bool {
	first := p.lines[0]
	if startsWithBracket(first) || first.label != "" || countFields(startOf(first.text)) < 5 {
		return false
	}
	values, _, err := listValues([]line{first.with(startOf(first.text))})
	if err != nil || len(values) == size || values[0] > 1 || !isWhole(values[1:]) {
		return false
	}
	if len(p.lines) > 1 {
		next, _, err := listValues(p.lines[1:2])
		return err == nil && len(next) == len(values) && next[0] == values[0]+1 && !isWhole(next)
	}
	names := slices.Collect(split(anyNumber().ReplaceAllString(p.heading.text, ""), separatorOf(first.text)))
	return len(names) == len(values) && names[0] != names[1] && names[1] == names[2]
}

func mayBeLists(lines []line, o *Options) bool {
	// The empty rows of a grid may look like lists, but its other rows do not.
	isGridRow := func(l line) bool {
		return !isDigits(l.text) && strings.ContainsAny(l.text, "Q#") && o.looksLikeRow(l.text)
	}
	startsWithList := !isObject(sample(lines, 3)) && (hasList(lines[0], o) || hasList(lines[min(1, len(lines)-1)], o))
	return o.Pairs == "" && startsWithList && !isMatrix(lines, o) && !slices.ContainsFunc(lines, isGridRow)
}

// hasList reports whether a line has values or only brackets, and none of a grid's own marks.
func hasList(l line, o *Options) (hasValue bool) {
	for field := range fields(startOf(l.text)) {
		if isValue(field) {
			hasValue = true
		} else if o.isMarks(field) && strings.Trim(field, disputedMarks+"-") != "" && !startsWithBracket(l) {
			return false
		}
	}
	return hasValue || startsWithBracket(l) && countFields(startOf(l.text)) == 0
}

// isMatrix reports whether a passage is the squares of a grid, and so is no list. Such a list would
// have all its queens in two columns. One with both _ and commas is how a Board is written.
func isMatrix(lines []line, o *Options) bool {
	for _, l := range lines {
		hasComma := strings.Contains(l.text, ",")
		for field := range fields(l.text) {
			if field != "0" && (!o.isMarks(field) || field == "-1" || field == "_" && hasComma) {
				return false
			}
		}
	}
	if rows := rowsOf(lines, o); len(rows) > 1 && !isColumn(rows) {
		return true
	}
	return !listOptions.areGiven(o) && o.Size != 1 && cutFlatGrids(lines, o) != nil
}

func readList(lines []line, o *Options) (Board, error) {
	at := lines[0]
	values, hasTrailer, err := listValues(lines)
	if err != nil && len(lines) == 1 { // Blank cells around a whole list are not open rows.
		inner, _, _ := listValues([]line{at.with(strings.Trim(at.text, ",;\t "))})
		if len(inner) > 3 && isWhole(inner) {
			values, err = inner, nil
		}
	}
	isBare := !startsWithBracket(at) && at.index() == 0
	switch {
	case err != nil:
		return Board{}, err
	case isBare && len(values) == 1 && unquote(at.text) != "_":
		return Board{}, refuse(at.number, "has %s, which is neither a size nor a list", quote(at.text))
	case at.index() > 1:
		return Board{}, refuse(at.number, "starts at value %d of a list, but those before it are missing", at.index())
	case hasTrailer && isBare && (slices.Contains(values, openRow) || strings.Contains(at.text, "|")):
		return Board{}, noValue("", lines[len(lines)-1].number)
	case at.kind == headerLine && len(values) > 2 && slices.IsSorted(values) && isWhole(values):
		return Board{}, refuse(at.number, "may be a header that numbers the columns: remove it, or put it in brackets")
	case isBare && len(lines) == len(values) && len(lines) > 1:
		return fromColumn(values, lines, o)
	case len(values) > 0 && slices.Min(values) > 0 && !listOptions.areGiven(o) && isPositionList(lines):
		return fromPositionList(values, &at, o)
	}
	return fromValues(values, lines, o), nil
}

// fromColumn reads a list with one value to a line, which may have its size above it.
func fromColumn(values []int32, lines []line, o *Options) (Board, error) {
	mayBeSize := int(values[0]) == len(values)-1
	if mayBeSize && o.Size == int(values[0]) {
		values, lines = values[1:], lines[1:]
	}
	if gap := slices.IndexFunc(lines[1:], func(l line) bool { return l.afterRule }); gap >= 0 {
		const text = "follows a blank line inside a list: remove that line, or write -1 or _ for an open row"
		return Board{}, refuse(lines[gap+1].number, text)
	}
	for i, l := range lines {
		if n, _ := value(strings.Trim(l.label, ".):")); l.label != "" && i > 0 && n != i && n != i+1 {
			return Board{}, refuse(l.number, "has a label that is not the number of its row")
		}
	}
	if mayBeSize && o.Size == 0 {
		err := refuse(lines[0].number, "may be the size, or the first of %d values", len(values))
		return Board{}, err.settledBy(sizeOf(len(values)-1), sizeOf(len(values)))
	}
	return fromValues(values, lines, o), nil
}

// listValues returns the values of a list, and whether a separator follows the last.
func listValues(lines []line) (values []int32, hasTrailer bool, err error) {
	count := len(lines)
	if count == 1 {
		count = countFields(lines[0].text)
	}
	if count > MaxSize+1 { // The first may be the size.
		return nil, false, tooManyRows(lines[0].number, MaxSize)
	}
	values = make([]int32, 0, count)
	separator, isBracketed := " ", startsWithBracket(lines[0])
	for i, l := range lines {
		text := l.text
		if isBracketed {
			if text, err = withoutBrackets(lines, i); err != nil {
				return nil, false, err
			}
		}
		if strings.Count(text, ";") == 1 {
			text = strings.TrimSuffix(text, ";") // It ends a statement.
		}
		if separator == " " {
			separator = separatorOf(text)
		}
		if separator != " " {
			text, hasTrailer = strings.CutSuffix(withoutFrame(text), separator)
		}
		for field := range split(text, separator) {
			if n, ok := value(field); ok {
				values = append(values, int32(n))
			} else if text != "" || hasTrailer {
				return nil, false, noValue(field, l.number)
			}
		}
	}
	return values, hasTrailer, nil
}

// withoutBrackets returns line i of a list in brackets.
func withoutBrackets(lines []line, i int) (string, error) {
	text := strings.TrimSpace(lines[i].text)
	if i == 0 {
		text = text[1:]
	}
	if i == len(lines)-1 {
		text = strings.TrimRight(text, " ,;.")
		closer := closers[strings.IndexByte(openers, strings.TrimSpace(lines[0].text)[0])]
		if !strings.HasSuffix(text, string(closer)) {
			return "", refuse(lines[i].number, "does not end with the bracket that closes its list")
		}
		text = text[:len(text)-1]
	}
	return strings.TrimSpace(text), nil
}

func noValue(field string, number int32) error {
	switch {
	case field == "":
		return refuse(number, "has an empty field: write -1 or _ for an open row, and no separator after the last")
	case strings.Contains(field, "..."):
		return refuse(number, "has ..., so the list is cut short")
	case strings.ContainsAny(field, openers+closers):
		return refuse(number, "has %s, but a list holds only numbers", quote(field))
	case countFields(field) > 2:
		return refuse(number, "has two kinds of separator, as in %s: write one list to a line", quote(field))
	case countFields(field) > 1:
		const format = "has two kinds of separator, as in %s, so it is no list, but it may be pairs"
		return refuse(number, format, quote(field)).settledBy(eitherPairs()...)
	}
	return refuse(number, "has %s where a number belongs: write _ for an open row", show(field))
}

// isPositionList reports whether a list has round brackets and no commas.
func isPositionList(lines []line) bool {
	return strings.HasPrefix(strings.TrimSpace(lines[0].text), "(") && !strings.Contains(joined(lines, " "), ",")
}

// fromPositionList takes the rows of the last columns, counted from 1 at the bottom.
func fromPositionList(rows []int32, at *line, o *Options) (Board, error) {
	b := Board{Size: max(o.Size, len(rows))}
	if highest := int(slices.Max(rows)); highest > b.Size && o.Size == 0 {
		return Board{}, needsSize(at.number)
	} else if highest > b.Size {
		return Board{}, refuse(at.number, "has row %d, which is off a board of size %d", highest, b.Size)
	}
	for i, row := range rows {
		b.addQueen(at, b.Size-int(row), b.Size-len(rows)+i)
	}
	return b, nil
}

// fromValues counts from 0, unless an option says otherwise or
// the values are each of 1 to N.
func fromValues(values []int32, lines []line, o *Options) Board {
	mayBeFromOne := !o.hasBase() && !slices.Contains(values, 0)
	b := Board{Size: len(values), IsFromOne: mayBeFromOne && isPermutation(1, values)}
	b.Queens, b.Lines = make([]Square, 0, len(values)), make([]int32, 0, len(values))
	for i, n := range values {
		if (b.IsFromOne || o.FromOne) && n >= 0 {
			n-- // A 0 becomes an open row.
		}
		at := &lines[0]
		if len(lines) == len(values) {
			at = &lines[i]
		}
		if n != openRow && o.ByColumn {
			b.addQueen(at, int(n), i)
		} else if n != openRow {
			b.addQueen(at, i, int(n))
		}
	}
	if mayBeFromOne && len(b.Queens) > 0 && !b.isFull() {
		b.restsOn = countsFromZero
	}
	return b
}

// isPermutation reports whether values are first, first+1 and so on, in any order.
func isPermutation(first int32, values []int32) bool {
	isSeen := make([]bool, len(values))
	for _, n := range values {
		if n < first || int(n-first) >= len(values) || isSeen[n-first] {
			return false
		}
		isSeen[n-first] = true
	}
	return true
}
