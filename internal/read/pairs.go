package read

// Pairs of row and column do not say what they are, what they count from, or how large the
// board is. So they are read only when the options say all that.

import "strings"

// parsePair reads a text that is two whole numbers.
func parsePair(text string) (pair [2]int, ok bool) {
	count := 0
	for field := range fields(text) {
		n, isNumber := value(field)
		if count == 2 || !isNumber || !isDigit(field[0]) {
			return pair, false
		}
		pair[count] = n
		count++
	}
	return pair, count == 2
}

func isPair(lines []line) bool {
	_, ok := parsePair(sample(lines, 5))
	return ok
}

// pairLines returns a line for each pair, whether they stand in brackets or in two columns.
// Brackets that do not enclose pairs give a line without text.
func pairLines(lines []line) (pairs []line) {
	for i, l := range lines {
		if !startsWithBracket(l) {
			l.afterBreak = false
			pairs = append(pairs, l)
			continue
		}
		groups := innerLists(lines[i:])
		if groups == nil {
			return append(pairs, l.with(""))
		}
		for group := range groups {
			pairs = append(pairs, group[0].with(joined(group, " ")))
		}
		break
	}
	return pairs
}

func notAPair(l line) error {
	if l.text == "" {
		return refuse(l.number, "does not start a whole list of pairs in brackets")
	}
	return refuse(l.number, "has %s, which is not a pair of numbers", quote(l.text))
}

func cutPairs(lines []line, o *Options) pieces {
	if o.Pairs == "" {
		return wholeIf(startsWithPairs(lines) && !isMatrix(lines, o), lines) // Its error names the option.
	}
	pairs := pairLines(lines)
	return cutBefore(pairs, func(i int) bool {
		startsLine, size := pairs[i].number != pairs[i-1].number, o.Size
		isAlone := startsLine && (i+1 == len(pairs) || pairs[i+1].number != pairs[i].number)
		if pairs[i].afterBreak && (!isAlone || pairs[i].label == "" || pairs[i].startsBoard()) {
			return true
		}
		isFull := o.Pairs == "queens" && size > 0 && i >= size &&
			(pairs[i-size].number == pairs[i-1].number || i%size == 0 && len(pairs)%size == 0)
		return startsLine && (pairs[i].afterRule || isFull)
	})
}

// startsWithPairs reports whether a passage has two numbers in its first line or brackets, and more after them.
func startsWithPairs(lines []line) bool {
	first := startOf(lines[0].text)
	if countFields(first) == 0 {
		first = sample(lines, 2)
	}
	first, _, _ = strings.Cut(strings.ReplaceAll(first, "]", ")"), ")")
	_, ok := parsePair(first)
	return ok && countFields(sample(lines, 3)) >= 4
}

func readPairs(lines []line, o *Options) (Board, error) {
	first := lines[0].number
	switch {
	case o.Pairs == "":
		const text = "starts what may be pairs of row and column, which need a meaning, a base and a size"
		return Board{}, refuse(first, text).settledBy(eitherPairs()...)
	case !o.hasBase():
		return Board{}, refuse(first, "starts pairs, which may count from 0 or from 1").settledBy(eitherBase()...)
	case len(lines) == 1 && lines[0].text == "[]" && o.Size > 0:
		return Board{Size: o.Size}, nil
	}
	pairs, rows := make([][2]int, len(lines)), make([]int32, len(lines))
	for i, l := range lines {
		var ok bool
		if pairs[i], ok = parsePair(l.text); !ok {
			return Board{}, notAPair(l)
		}
		if l.label != "" && !haveOneLabel(l, lines[0]) {
			return Board{}, refuse(l.number, "has a new label among pairs, which may make them something else")
		}
		rows[i] = int32(pairs[i][0])
	}
	b := Board{Size: o.Size, restsOn: rowComesFirst}
	base := o.base(0)

	// A judge writes "N M" above M pairs. It is a square too if it is on the board.
	size, count := pairs[0][0], pairs[0][1]
	if count == len(pairs)-1 && (o.Size == 0 || o.Size == size) && !startsWithBracket(lines[0]) {
		isSquare := base == 1 && count >= 1 && count <= size
		switch {
		case !isSquare:
			b.Size = size
			pairs, lines = pairs[1:], lines[1:]
		case o.Pairs != "queens" || len(pairs) != size || !isPermutation(1, rows):
			const why = `may be a square, or a header "N M": write "n = %d" for a header, or put the pairs in brackets`
			return Board{}, refuse(first, why, size)
		}
	}
	if b.Size == 0 {
		return Board{}, needsSize(first)
	}
	for i, pair := range pairs {
		row, col := pair[0]-base, pair[1]-base
		switch {
		case !b.has(Square{int32(row), int32(col)}):
			const format = "has %d,%d, which is off a board of size %d that counts from %d"
			return Board{}, refuse(lines[i].number, format, pair[0], pair[1], b.Size, base)
		case o.Pairs == "blocked":
			b.listBlock(row, col)
		default:
			b.addQueen(&lines[i], row, col)
		}
	}
	return b, nil
}
