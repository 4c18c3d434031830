package backtrack

import (
	"cmp"
)

// A Constraint refuses some legal squares. It can prune, as [ForwardChecking]
// does, or change the puzzle: a search finds only the solutions that it allows
// queen by queen. At the start it is also asked about each given queen, on a board
// that has all the others. If it refuses one, the board has no solution.
//
// Strategies and orders count legal squares, and know nothing of a constraint.
// For a rule that they should see, write an [Inference].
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

// mayRefuseGivenQueens is false for the constraints that only prune, since a search
// comes to their verdict anyway, and asking them about millions of queens would be slow.
func mayRefuseGivenQueens(c Constraint) bool {
	switch c := c.(type) {
	case nil, ForwardChecking, ArcConsistency:
		return false
	case both:
		return mayRefuseGivenQueens(c.first) || mayRefuseGivenQueens(c.second)
	}
	return true
}
