package read

// Bare pairs of row and column, which only the options can tell from a list.

import (
	"fmt"
	"slices"
	"strings"
)

const mayBeAHeader = "line %d is read as a square; if it gives the size and the number of pairs, drop it"

func isPairs(_ []line, s settings) bool { return s.Pairs != "" }

func pairsExtent(lines []line, s settings) int {
	first := strings.TrimSpace(lines[0].text)
	holdsPairs := len(first) == 1 || startsWith(first[1:], opening) || startsWith(first[1:], closing)
	if startsWith(first, opening) && holdsPairs {
		return untilClosed(lines)
	}
	isFull := func(l line) bool { return s.Pairs == "queens" && s.Size > 1 && countItems(l.text) == 2*s.Size }
	if isFull(lines[0]) {
		return 1
	}
	if count, ok := s.header(lines[0]); ok && s.several && count < len(lines) && !s.isOnBoard(s.Size, count) {
		return 1 + count
	}
	return countUntil(lines, func(next line) bool { return s.endsSquares(next) || isFull(next) })
}

// header returns the M of a line that could be a judge's "N M", with the size and the number of pairs.
func (s settings) header(l line) (count int, ok bool) {
	numbers := itemsOf(head(l.text))
	if len(numbers) != 2 || countKind(l.text, opening) > 0 || hasEmptyField(l.text) {
		return 0, false
	}
	size, sizeErr := l.integer(numbers[0])
	count, countErr := l.integer(numbers[1])
	return count, sizeErr == nil && countErr == nil && count >= 0 && (size == s.Size || s.Size == 0)
}

func (s settings) isOnBoard(row, col int) bool {
	base := s.base(false)
	return min(row, col) >= base && max(row, col) < s.Size+base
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
	if len(lines) > 1 && !anyHas(lines[:1], digits+"[({") { // a heading such as x,y
		r.skipped = append(r.skipped, lines[0].with(prose, lines[0].text))
		lines = lines[1:]
	}
	var squares []square
	err := eachPair(lines, func(l line, row, col int) error {
		squares = append(squares, l.square(row, col, r.Pairs == "blocked"))
		return nil
	})
	if err != nil {
		return err
	}
	count, mayBeHeader := r.header(lines[0])
	switch {
	case mayBeHeader && count == len(squares)-1:
		squares = r.withoutHeader(lines[0], squares)
	case mayBeHeader && count < len(squares)-1 && squares[count+1].row == squares[0].row:
		r.doubt(mayBeAHeader, lines[0].number) // of the first of several boards
	}
	if !startsWith(lines[0].text, opening) || countKind(lines[0].text, closing) > 0 {
		r.doubtBlank(lines)
	}
	return r.place(lines[0], squares, r.base(false))
}

// withoutHeader drops a first pair that has the size and the number of the others,
// unless it could be a square.
func (r *reader) withoutHeader(l line, squares []square) []square {
	size, count := int(squares[0].row), int(squares[0].col)
	if !r.isOnBoard(size, count) {
		r.Size = size
		r.sizeLine = l
		return squares[1:]
	}
	sharesALine := func(s square) bool { return int(s.row) == size || int(s.col) == count }
	isFull := r.Pairs == "queens" && len(squares) == r.Size
	isSolution := isFull && !slices.ContainsFunc(squares[1:], sharesALine)
	if !isSolution {
		r.doubt(mayBeAHeader, l.number)
	}
	return squares
}

// eachPair hands on the pairs of a text such as [[1,2], [3,4],]. Without any
// brackets, each line must have whole pairs.
func eachPair(lines []line, use func(l line, a, b int) error) error {
	p := pairReader{hasBrackets: anyHas(lines, "[({")}
	for _, l := range lines {
		for t := range tokens(l.text) {
			if err := p.take(l, t); err != nil {
				return err
			}
			if p.length < 2 || p.isInnermost {
				continue
			}
			p.length = 0
			if err := use(l, p.pair[0], p.pair[1]); err != nil {
				return l.blameItem(fmt.Sprintf("[%d,%d]", p.pair[0], p.pair[1]), err)
			}
		}
		if !p.hasBrackets && p.length > 0 {
			return l.fail("has something that is not a pair of numbers")
		}
	}
	if p.depth > 0 {
		return lines[len(lines)-1].fail("ends before its list does")
	}
	return nil
}

type pairReader struct {
	hasBrackets bool
	pair        [2]int
	length      int // of the pair so far
	depth       int
	isInnermost bool // the last bracket was an opening one
	deepest     int
}

func (p *pairReader) take(l line, t token) (err error) {
	const expected = "expected [[a,b], [c,d], ...]"
	switch {
	case t.kind == delimiter || t.kind == quote:
		return nil
	case t.kind == opening && p.depth <= p.deepest-2:
		return l.fail("starts a second list of pairs")
	case t.kind == opening && p.length == 0:
		p.isInnermost = true
		p.depth++
		p.deepest = max(p.deepest, p.depth)
	case t.kind == closing && p.depth > 0 && p.length != 1:
		p.isInnermost = false
		p.depth--
	case t.kind != item || p.length == 2:
		return l.fail("has something that is not a pair of numbers: %s", expected)
	case p.hasBrackets && !p.isInnermost:
		return l.fail("has %s outside a pair: %s", short(t.text), expected)
	default:
		p.pair[p.length], err = l.integer(t.text)
		p.length++
	}
	return err
}
