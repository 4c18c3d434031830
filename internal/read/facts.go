package read

// The facts of a logic program: num(1..8). queen(1,2). block(3,3).

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

type fact struct {
	name          string // in lower case
	first, second string // two numbers, the ends of a range, or one number and ""
	isRange       bool
}

func (f fact) isQueen() bool { return f.isPair() && (f.name == "q" || f.name == "queen") }
func (f fact) isBlock() bool { return f.isPair() && namesBlocks(f.name) }
func (f fact) isPair() bool  { return isDigits(f.first) && isDigits(f.second) && !f.isRange }

// isSize reports whether a fact states the size, or numbers some of the lines.
func (f fact) isSize() bool {
	isToN := f.isRange && (f.second == "n" || f.second == "n-1")
	hasNumbers := isDigits(f.first) && (f.second == "" && !f.isRange || f.isRange && isDigits(f.second) || isToN)
	return hasNumbers && slices.Contains([]string{"n", "num", "number", "size", "dim", "row", "col", "column"}, f.name)
}

// cutFact takes a fact off the start of text, if it has a known one.
func cutFact(text string) (f fact, rest string, ok bool) {
	const between = " \t,.;{}[]"
	whole, rest, isClosed := strings.Cut(strings.TrimLeft(text, between), ")")
	name, arguments, _ := strings.Cut(head(whole), "(")
	if !isClosed || strings.ContainsAny(name, " \t:=") {
		return fact{}, "", false
	}
	f.name = strings.ToLower(name)
	arguments = strings.ReplaceAll(arguments, " ", "")
	f.first, f.second, f.isRange = strings.Cut(arguments, "..")
	if !f.isRange {
		f.first, f.second, _ = strings.Cut(arguments, ",")
	}
	return f, strings.TrimLeft(rest, between), f.isQueen() || f.isSize() || f.isBlock()
}

func claimsFacts(text string, _ settings) bool {
	_, _, ok := cutFact(head(text))
	return ok
}

func isFacts(sample []line, s settings) bool { return claimsFacts(sample[0].text, s) }

// factsExtent ends a program where its size is given again, and a solver's answer
// at a line with a queen for every row. A blank line ends neither.
func factsExtent(lines []line, s settings) int {
	seen := map[fact]bool{}  // without their numbers
	next := map[string]int{} // by name: what follows, where lines are numbered one by one
	lastSize := 0            // the lines up to the last with a size
	sizeLeads := false
	for n, l := range lines {
		if n > 0 && !claimsFacts(l.text, s) && (l.afterGap || isLoneNumber(l) || isClaimed(l.text, s)) {
			return n
		}
		queens := 0
		for f, rest, ok := cutFact(l.text); ok; f, rest, ok = cutFact(rest) {
			if f.isQueen() {
				queens++
			}
			if !f.isSize() {
				continue
			}
			number, _ := strconv.Atoi(f.first) // an error comes again
			goesOn := !f.isRange && number > 0 && number == next[f.name]
			if goesOn || !f.isRange && number <= 1 {
				next[f.name] = number + 1
			}
			kind := fact{name: f.name, isRange: f.isRange}
			isRepeated := seen[kind] && !goesOn && n > 0
			switch {
			case isRepeated && sizeLeads:
				return n
			case isRepeated:
				return min(lastSize, n)
			}
			seen[kind] = true
			sizeLeads = sizeLeads || n == 0
			lastSize = n + 1
		}
		isAnswer := queens == s.Size && queens > 1 && len(seen) == 0
		if isAnswer && n+1 < len(lines) && !namesBlocks(head(lines[n+1].text)) {
			return n + 1
		}
	}
	return len(lines)
}

func (r *reader) readFacts(lines []line) error {
	var squares []square
	var numberings []numbering
	for _, l := range lines {
		for text := l.text; text != ""; {
			f, rest, ok := cutFact(text)
			if !ok {
				return l.fail("has %s, which is no fact such as queen(1,2), block(3,3) or num(8)", short(text))
			}
			text = rest
			if f.isSize() {
				var err error
				numberings, err = addNumbering(numberings, l, f)
				if err != nil {
					return err
				}
				continue
			}
			row, rowErr := l.integer(f.first)
			col, colErr := l.integer(f.second)
			if err := cmp.Or(rowErr, colErr); err != nil {
				return err
			}
			squares = append(squares, l.square(row, col, f.isBlock()))
		}
	}
	isFromOne := true
	for _, n := range numberings {
		isFromOne = isFromOne && n.lowest != 0
		if err := r.stateNumbering(n); err != nil {
			return err
		}
	}
	return r.place(lines[0], squares, r.base(isFromOne))
}

// A numbering is a range, or all the single numbers under one name. One such
// number is the size, and several name the lines one by one.
type numbering struct {
	fact
	at                     line
	lowest, highest, count int
}

func addNumbering(all []numbering, l line, f fact) ([]numbering, error) {
	first, err := l.integer(f.first)
	if err != nil {
		return nil, err
	}
	n := numbering{fact: f, at: l, lowest: first, highest: first, count: 1}
	isToN := strings.HasPrefix(f.second, "n")
	isWhole := first <= 1 && (!isToN || (first == 0) == (f.second == "n-1"))
	switch {
	case f.isRange && !isWhole:
		return nil, l.fail("has the range %s..%s; the lines count from 1 to n, or from 0 to n-1", f.first, f.second)
	case f.isRange && !isToN:
		n.highest, err = l.integer(f.second)
	}

	i := slices.IndexFunc(all, func(other numbering) bool { return other.name == f.name && other.isRange == f.isRange })
	switch {
	case i < 0:
		return append(all, n), err
	case f.isRange && f != all[i].fact:
		return nil, l.fail("gives %s a second range, %s..%s", f.name, f.first, f.second)
	case !f.isRange:
		all[i].lowest = min(all[i].lowest, first)
		all[i].highest = max(all[i].highest, first)
		all[i].count++
	}
	return all, err
}

func (r *reader) stateNumbering(n numbering) error {
	size := n.highest
	if n.lowest == 0 {
		size++
	}
	switch {
	case strings.HasPrefix(n.second, "n"):
		return nil // the constant states it
	case n.lowest != n.highest && !n.isRange && (n.lowest > 1 || n.count < size):
		return n.at.fail("starts facts that give the size as both %d and %d", n.lowest, n.highest)
	}
	return r.stateSize(n.at, size)
}
