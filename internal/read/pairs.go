package read

// This file reads the forms that name each square by two numbers.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

var (
	dictionary = pattern(`^[{\[]\s*["']?[A-Za-z_-]*\d+["']?\s*[:=]`)
	// "q3 = 1" or "3: 1", on a line of its own.
	isEntry = pattern(`^(?i)\s*((?:q|queen|x)[_ \[]?)?\d+\]?\s*[:=]\s*(-1|\d+)[,;\s]*$`)
)

// A square is a queen or a block, in the numbers of its text.
type square struct {
	line, row, col int32
	isBlocked      bool
}

func (l line) square(row, col int, isBlocked bool) square {
	return square{l.number, int32(row), int32(col), isBlocked}
}

// place starts a board of the stated size, and adds squares that count from base.
func (r *reader) place(at line, squares []square, base int) error {
	if r.Size > 1 && len(squares) >= 2*r.Size && squares[r.Size-1].line < squares[r.Size].line &&
		!slices.ContainsFunc(squares, func(s square) bool { return s.isBlocked }) {
		return line{number: squares[r.Size].line}.fail("seems to start a second board")
	}
	if err := r.startStated(at, false); err != nil {
		return err
	}
	for _, s := range squares {
		put, row, col := r.board.Queen, int(s.row)-base, int(s.col)-base
		if s.isBlocked {
			put = r.board.Block
		}
		if err := put(row, col); err != nil {
			err = line{number: s.line}.blameItem(fmt.Sprintf("%d,%d counted from %d", s.row, s.col, base), err)
			if min(row, col) < 0 || max(row, col) >= r.Size {
				return advise(err, "see -base and -size")
			}
			return err
		}
	}
	return nil
}

func (r *reader) readPairs(lines []line) error {
	if !r.hasBase() {
		return lines[0].fail("starts pairs, which may count from 0 or from 1: give -base")
	}
	if r.Pairs == "queens" {
		if err := r.checkHeading("give -pairs blocked"); err != nil {
			return err
		}
	}
	if len(lines) > 1 && !strings.ContainsAny(lines[0].text, digits+"[({") {
		r.skipped, lines = append(r.skipped, lines[0].with(prose, lines[0].text)), lines[1:] // a heading such as x,y
	}
	var squares []square
	err := eachPair(lines, func(l line, row, col int) error {
		squares = append(squares, l.square(row, col, r.Pairs == "blocked"))
		return nil
	})
	if err != nil {
		return err
	}
	return r.place(lines[0], squares, r.base(false))
}

func (o Options) isDictionary(lines []line) bool {
	if strings.ContainsAny(lines[0].text[:1], "{[") {
		return dictionary().MatchString(head(lines[0].text) + head(lines[min(1, len(lines)-1)].text))
	}
	entry := isEntry().FindStringSubmatch(head(lines[0].text)) // but "1: 0100" is a row of a grid
	return entry != nil && (entry[1] != "" || len(lines) > 1 && len(strings.TrimPrefix(entry[2], "-")) <= len(fmt.Sprint(max(len(lines), o.Size))))
}

// readDictionary reads {0: 1, 1: 3} or [q1 = 2, q2 = 4]. With every row, it is a list in another order.
func (r *reader) readDictionary(lines []line) error {
	if _, err := listBracket(lines); err != nil && !isEntry().MatchString(head(lines[0].text)) {
		return err
	} else if err := r.checkHeading(writeBlocks); err != nil {
		return err
	}
	entries, err := dictionaryEntries(lines)
	if err != nil {
		return err
	}
	slices.SortStableFunc(entries, func(a, b square) int { return cmp.Compare(a.row, b.row) })
	keys, values := make([]int, len(entries)), make([]int32, len(entries))
	for i, entry := range entries {
		keys[i], values[i] = int(entry.row), entry.col
	}
	if n := len(entries); isCount(keys) && keys[0] >= 0 && int(slices.Max(values)) <= n && (r.Size == n || !r.hasSize()) {
		if err := r.start(lines[0], n, false); err != nil {
			return err
		}
		return r.placeList(lines[:1], values)
	}

	seemsFromOne := keys[0] > 0 && !slices.Contains(values, 0)
	if seemsFromOne && max(keys[len(keys)-1], int(slices.Max(values))) < r.Size && !r.hasBase() {
		return lines[0].fail("starts a dictionary that may count from 0 or from 1: give -base")
	}
	base := r.base(seemsFromOne)
	entries = slices.DeleteFunc(entries, func(s square) bool { return s.col == -1 || s.col == 0 && base == 1 })
	for i := 0; i < len(entries) && r.ByColumn; i++ {
		entries[i].row, entries[i].col = entries[i].col, entries[i].row
	}
	return r.place(lines[0], entries, base)
}

// dictionaryEntries returns at least one. An open row has column -1.
func dictionaryEntries(lines []line) (entries []square, err error) {
	for _, l := range lines {
		for entry := range strings.FieldsFuncSeq(strings.Trim(l.text, "{[]}; "), func(c rune) bool { return c == ',' || c == ';' }) {
			key, value, _ := strings.Cut(strings.Replace(entry, "=", ":", 1), ":")
			row, rowErr := l.integer(strings.TrimFunc(key, func(c rune) bool { return isSeparator(c) || unicode.IsLetter(c) || c == '_' }))
			col, colErr := -1, error(nil)
			if value = strings.TrimFunc(strings.TrimPrefix(value, ">"), isSeparator); !isOpenRow(value) {
				col, colErr = l.integer(value)
			}
			if entries = append(entries, l.square(row, col, false)); rowErr != nil || colErr != nil {
				return nil, l.fail("has %s, which is no entry such as 0: 3", short(strings.TrimSpace(entry)))
			}
		}
	}
	return entries, nil
}

// cutFact takes a fact off the start of text. Its kind is "queen", "block", "size" or, if it is none, "".
func cutFact(text string) (kind, first, second, rest string) {
	const between = " \t,.;{}[]"
	fact, rest, isClosed := strings.Cut(strings.TrimLeft(text, between), ")")
	name, numbers, _ := strings.Cut(head(fact), "(")
	first, second, isPair := strings.Cut(strings.ReplaceAll(numbers, " ", ""), ",")
	if _, last, isRange := strings.Cut(first, ".."); isRange && !isPair {
		if first = last; last == "n" { // which is stated elsewhere
			first = "0"
		}
	}
	if !isClosed || !isDigits(first) || isPair && !isDigits(second) || strings.ContainsAny(name, " \t:=") {
		return "", "", "", ""
	}
	switch name = strings.ToLower(name); {
	case !isPair && slices.Contains([]string{"n", "num", "number", "size", "dim", "row", "col", "column"}, name):
		kind = "size"
	case isPair && (name == "q" || name == "queen"):
		kind = "queen"
	case isPair && namesBlocks(name):
		kind = "block"
	}
	return kind, first, second, strings.TrimLeft(rest, between)
}

func isFacts(text string) bool {
	kind, _, _, _ := cutFact(head(text))
	return kind != ""
}

// readFacts reads queen(1,2) and block(3,3). The largest of the facts such as num(8) is the size.
func (r *reader) readFacts(lines []line) error {
	var squares []square
	var sizeLine line
	largest := 0
	for _, l := range lines {
		for text := l.text; text != ""; {
			kind, first, second, rest := cutFact(text)
			if kind == "" {
				return l.fail("has %s, which is no fact such as queen(1,2), block(3,3) or num(8)", short(text))
			}
			row, rowErr := l.integer(first)
			col, colErr := l.integer(cmp.Or(second, "0"))
			if err := cmp.Or(rowErr, colErr); err != nil {
				return err
			}
			if text = rest; kind != "size" {
				squares = append(squares, l.square(row, col, kind == "block"))
			} else {
				sizeLine, largest = l, max(largest, row)
			}
		}
	}
	if largest > 0 {
		if err := r.stateSize(sizeLine, fmt.Sprint(largest+1-r.base(true)), ""); err != nil {
			return err
		}
	}
	return r.place(lines[0], squares, r.base(true))
}

// eachPair hands on the pairs of a text such as [[1,2], [3,4],]. Without any
// brackets, each line must have whole pairs.
func eachPair(lines []line, use func(l line, a, b int) error) error {
	bracketed := slices.ContainsFunc(lines, func(l line) bool { return strings.ContainsAny(l.text, "[({") })
	var pair []int
	depth, innermost, isNested := 0, false, false
	for _, l := range lines {
		for text := l.text; text != ""; {
			end := strings.IndexFunc(text, isSeparator)
			if end < 0 {
				end = len(text)
			}
			token := text[:max(end, 1)] // a separator is a token of its own
			text = text[len(token):]
			opens, closes := strings.ContainsAny(token, "[({"), strings.ContainsAny(token, "])}")
			switch {
			case opens && depth == 0 && isNested:
				return l.fail("starts a second list of pairs")
			case opens && len(pair) == 0:
				depth, innermost, isNested = depth+1, true, isNested || depth > 0
			case closes && depth > 0 && len(pair)%2 == 0:
				depth, innermost = depth-1, false
			case opens || closes || len(pair) == 2 && !isSeparator(rune(token[0])):
				return l.fail("has something that is not a pair of numbers: expected [[a,b], [c,d], ...]")
			case isSeparator(rune(token[0])):
			case bracketed && !innermost:
				return l.fail("has %s outside a pair: expected [[a,b], [c,d], ...]", short(token))
			default:
				n, err := l.integer(token)
				if err != nil {
					return err
				}
				pair = append(pair, n)
			}
			if len(pair) == 2 && !innermost {
				if err := use(l, pair[0], pair[1]); err != nil {
					return l.blameItem(fmt.Sprintf("[%d,%d]", pair[0], pair[1]), err)
				}
				pair = pair[:0]
			}
		}
		if !bracketed && len(pair) > 0 {
			return l.fail("has something that is not a pair of numbers")
		}
	}
	if depth > 0 {
		return lines[len(lines)-1].fail("ends before its list does")
	}
	return nil
}
