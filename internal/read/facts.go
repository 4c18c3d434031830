package read

// Facts are what clingo reads and prints: num(1..8). queen(1,2). block(3,3). We do not
// interpret its language, so anything but a plain fact is refused.

import (
	"cmp"
	"slices"
	"strings"
)

var factStart = pattern(`(^|\PL)(queen|q|block|blocked|num|row|col)\([^[({]`)

// isFacts reports whether a line has a fact near its start. It may have anything else besides.
func isFacts(text string) bool {
	return strings.Contains(text, "(") && factStart().MatchString(startOf(text))
}

func cutFacts(lines []line, o *Options) pieces {
	if !slices.ContainsFunc(lines, func(l line) bool { return l.kind == programLine && isFacts(l.text) }) {
		return nil
	}
	// If the text opens with a range, such as num(1..8), each program of the text does.
	opening, _, opensWithRange := strings.Cut(startOf(lines[0].text), "..")
	opensWithRange = opensWithRange && strings.Count(opening, "(") == 1
	return cutBefore(lines, func(i int) bool {
		isFull := o.Size > 0 && countQueenFacts(lines[i-1].text) >= o.Size
		return lines[i].afterRule || isFull || opensWithRange && strings.HasPrefix(lines[i].text, opening+"..")
	})
}

func countQueenFacts(text string) int {
	return strings.Count(text, "queen(") + strings.Count(text, "q(")
}

// A program gathers facts. Its squares are as they are written, until the base is known.
type program struct {
	Board
	o *Options

	numbers map[string]span // It has what num, row and col have said.
}

// A span is the numbers from first to last.
type span struct{ first, last int }

func readFacts(lines []line, o *Options) (Board, error) {
	p := program{o: o, numbers: map[string]span{}}
	for i, l := range lines {
		for rest := strings.TrimSpace(l.text); rest != ""; rest = strings.TrimLeft(rest, spaces+".") {
			fact, after, isClosed := strings.Cut(rest, ")")
			if !isClosed || !p.add(fact, &lines[i]) {
				const format = "has %s, but only plain facts are read: queen(1,2), block(3,3), and one num(1..8)"
				return Board{}, refuse(l.number, format, quote(rest[:min(len(rest), len(fact)+1)]))
			}
			rest = after
		}
	}

	lineNumbers := cmp.Or(p.numbers["num"], p.numbers["row"], p.numbers["col"], span{o.base(1), o.base(1) + o.Size - 1})
	if len(p.numbers) == 1 && lineNumbers.first == lineNumbers.last {
		lineNumbers, p.numbers = span{1, lineNumbers.last}, nil // One number is the size.
	}
	for _, other := range p.numbers {
		if other != lineNumbers || other.first > 1 {
			return Board{}, refuse(lines[0].number, "starts facts whose ranges differ, or do not start at 0 or 1")
		}
	}
	p.Size = lineNumbers.last - lineNumbers.first + 1
	if p.Size <= 0 {
		return Board{}, needsSize(lines[0].number)
	}
	base := int32(o.base(lineNumbers.first))
	for _, squares := range [][]Square{p.Queens, p.listed} {
		for i, s := range squares {
			squares[i] = Square{s.Row - base, s.Col - base}
		}
	}
	p.restsOn = factsArePlain
	return p.Board, nil
}

// add takes a fact without its closing bracket, and reports whether it is a plain one.
func (p *program) add(fact string, at *line) bool {
	name, arguments, _ := strings.Cut(fact, "(")
	square, isPair := parsePair(arguments)
	switch name {
	case "num", "row", "col":
		return p.addNumbers(name, arguments)
	case "queen", "q":
		p.addQueen(at, square[0], square[1])
	case "block", "blocked":
		p.listBlock(square[0], square[1])
	default:
		return false
	}
	return isPair && strings.Count(arguments, ",") == 1 && strings.Trim(arguments, digits+", ") == ""
}

// addNumbers takes a range such as 1..8 or 1..n, or the next of num(1), num(2) and so on.
func (p *program) addNumbers(name, arguments string) bool {
	from, to, isRange := strings.Cut(strings.ReplaceAll(arguments, " ", ""), "..")
	if !isRange {
		to = from
	}
	first, hasFirst := value(from)
	last, hasLast := value(to)
	switch to {
	case "n":
		last, hasLast = p.o.Size, true
	case "n-1":
		last, hasLast = p.o.Size-1, true
	}
	known, isKnown := p.numbers[name]
	if !hasFirst || !hasLast || first < 0 || isKnown && first != known.last+1 {
		return false
	}
	if isKnown {
		first = known.first
	}
	p.numbers[name] = span{first, last}
	return true
}
