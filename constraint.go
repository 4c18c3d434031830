package backtrack

import (
	"cmp"
	"slices"
)

// A Constraint refuses some legal squares. It can prune, as [ForwardChecking]
// does, or change the puzzle: a search finds only the solutions that it allows
// queen by queen.
//
// Strategies and orders still count legal squares, not allowed ones.
type Constraint interface {
	// Allows is asked about a legal square just before the search would put a
	// queen there. A refused square is not a node. The board is read-only, and
	// valid until Allows returns.
	Allows(b *Board, s Square) bool
}

// ConstraintFunc lets a function serve as a [Constraint].
type ConstraintFunc func(b *Board, s Square) bool

// Allows returns f(b, s).
func (f ConstraintFunc) Allows(b *Board, s Square) bool { return f(b, s) }

// AllOf returns the constraint that allows a square if each of these does. It asks
// them in order, until one refuses. A nil one refuses nothing, as in a [Search].
func AllOf(constraints ...Constraint) Constraint {
	var all Constraint
	for _, c := range constraints {
		if all == nil {
			all = c
		} else if c != nil {
			all = both{all, c}
		}
	}
	return all
}

type both struct{ first, second Constraint }

func (c both) Allows(b *Board, s Square) bool { return c.first.Allows(b, s) && c.second.Allows(b, s) }

// checkConstraint refuses a board on which a built-in constraint would lose solutions.
func checkConstraint(c Constraint, b *Board) error {
	switch c := c.(type) {
	case both:
		return cmp.Or(checkConstraint(c.first, b), checkConstraint(c.second, b))
	case Unique, *Unique:
		if b != nil && !b.isEmpty() {
			return errorf(ErrInvalid, "solutions up to symmetry are listed on empty boards only")
		}
	}
	return nil
}

// mostAttacked is how many squares of another row a queen attacks.
const mostAttacked = 3

// ForwardChecking refuses a square if a queen there would leave another open row
// with no legal square. It loses no solution.
type ForwardChecking struct{}

// Allows reports whether every other open row has a legal square that s leaves alone.
func (ForwardChecking) Allows(b *Board, s Square) bool {
	for row := range b.OpenRows() {
		distance, left := row.Index-s.Row, b.NumLegal(row)
		if distance == 0 || left > mostAttacked {
			continue
		}
		for _, col := range [mostAttacked]int{s.Col - distance, s.Col, s.Col + distance} {
			if b.IsLegal(Square{row.Index, col}) {
				left--
			}
		}
		if left == 0 {
			return false
		}
	}
	return true
}

// ArcConsistency looks further ahead than [ForwardChecking]. A square is of no
// use if it attacks all that is left of another row, and striking it out may make
// others useless. It refuses a square if that, carried to the end, empties a row.
// It loses no solution.
type ArcConsistency struct{}

// Allows runs AC-3 on the open rows, with a queen on s. A row with more than three
// squares strikes out nothing, so only the squares of shorter ones are listed.
func (ArcConsistency) Allows(b *Board, s Square) bool {
	rows := make([]domain, 0, b.Size()-b.NumQueens())
	supports := [][]Square{{s}} // the short rows that the others have yet to be checked against
	for row := range b.OpenRows() {
		if row.Index == s.Row {
			continue
		}
		d := domain{row: row, size: b.NumLegal(row)}
		rows = append(rows, d)
		if d.size <= mostAttacked {
			supports = append(supports, d.squares(b))
		}
	}
	for ; len(supports) > 0; supports = supports[1:] {
		support := supports[0]
		if len(support) == 0 {
			return false
		}
		for i := range rows {
			d := &rows[i]
			if d.row.Index == support[0].Row {
				continue
			}
			hasShrunk := d.revise(b, support)
			if d.size == 0 {
				return false
			}
			if hasShrunk && d.size <= mostAttacked {
				supports = append(supports, d.squares(b))
			}
		}
	}
	return true
}

// A domain is what is left of a row: its legal squares, but for those struck out.
type domain struct {
	row    Line
	size   int
	struck []int // their columns
}

func (d *domain) has(b *Board, s Square) bool {
	return b.IsLegal(s) && !slices.Contains(d.struck, s.Col)
}

func (d *domain) squares(b *Board) []Square {
	squares := make([]Square, 0, d.size)
	for s := range b.LegalSquares(d.row) {
		if d.has(b, s) {
			squares = append(squares, s)
		}
	}
	return squares
}

// revise strikes out the squares that attack all of support. They are among those that attack its first.
func (d *domain) revise(b *Board, support []Square) (hasShrunk bool) {
	first := support[0]
	distance := d.row.Index - first.Row
	for _, col := range [mostAttacked]int{first.Col - distance, first.Col, first.Col + distance} {
		queen := Square{d.row.Index, col}
		if d.has(b, queen) && !slices.ContainsFunc(support, queen.leavesAlone) {
			d.struck = append(d.struck, col)
			d.size--
			hasShrunk = true
		}
	}
	return hasShrunk
}

// leavesAlone is for two squares in different rows.
func (s Square) leavesAlone(other Square) bool {
	return s.Col != other.Col && abs(s.Col-other.Col) != abs(s.Row-other.Row)
}
