package backtrack

// A Constraint refuses some legal squares. It can prune the tree, as [ForwardChecking] does, or
// change the puzzle: a search finds only the solutions in which the constraint allowed each queen
// as it was placed. At the start, the constraint is also asked about each given queen, on a board
// that has all the other given queens. If it refuses one of them, the board has no solution.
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

// AllOf returns a constraint that allows a square only if all the given constraints do. It asks
// them in order, until one refuses. A nil constraint refuses nothing, as in a [Search].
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

// members returns the constraints that [AllOf] has joined, or else c alone unless it is nil.
func members(c Constraint) []Constraint {
	switch c := c.(type) {
	case nil:
		return nil
	case both:
		return append(members(c.first), members(c.second)...)
	}
	return []Constraint{c}
}
