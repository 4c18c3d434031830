package backtrack

// This file is what a search knows about its four hooks: the strategy, the order, the constraint
// and the inference. It knows the hooks of this package by their types, and of any other hook it
// knows only the name of its type.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A hookKind holds what is known about a hook. The zero value describes the user's own code.
type hookKind struct {
	isBuiltIn       bool // The hook depends on the board alone, and is safe for concurrent use.
	isAscending     bool
	onlyPrunes      bool      // The hook loses no solution, and looks at the whole board.
	needsEmptyBoard bool      // On any other board, the hook would lose solutions.
	shuffled        *Shuffled // shuffled is the hook, if it is a Shuffled order.
}

// kindOf is the one place that recognizes the built-in hooks. A type that embeds one of them is the
// user's own, since it may have other methods.
func kindOf[Hook comparable](hook Hook) hookKind {
	kind := hookKind{isBuiltIn: true}
	switch hook := any(hook).(type) {
	case nil, RowOrder, RightToLeft, MRV, MRVLines, Descending, CenterOut, LeastConstraining:
	case *RowOrder, *RightToLeft, *MRV, *MRVLines, *Descending, *CenterOut, *LeastConstraining:
	case Ascending, *Ascending:
		kind.isAscending = true
	case ForwardChecking, ArcConsistency, *ForwardChecking, *ArcConsistency:
		kind.onlyPrunes = true
	case Unique, *Unique:
		kind.needsEmptyBoard = true
	case Shuffled:
		kind.shuffled = &hook
	case *Shuffled:
		kind.shuffled = cmp.Or(hook, &Shuffled{})
	default:
		kind.isBuiltIn = false
	}
	return kind
}

// hooks returns s without its limits, workers and callbacks.
func (s Search) hooks() Search {
	return Search{Strategy: s.Strategy, Order: s.Order, Constraint: s.Constraint, Inference: s.Inference}
}

// hasOwnHook reports whether any hook of s is the user's own code.
func (s Search) hasOwnHook() bool {
	isOwn := func(c Constraint) bool { return !kindOf(c).isBuiltIn }
	return !kindOf(s.Strategy).isBuiltIn || !kindOf(s.Order).isBuiltIn || !kindOf(s.Inference).isBuiltIn ||
		slices.ContainsFunc(members(s.Constraint), isOwn)
}

// hasStepCallback reports whether s has a callback other than OnSolution.
func (s Search) hasStepCallback() bool {
	return s.OnNode != nil || s.OnBacktrack != nil || s.OnRefuse != nil || s.OnDeadEnd != nil
}

// withSeed returns the order with change applied to its seed, if the order is [Shuffled]. It
// returns any other order unchanged.
func withSeed(order Order, change func(seed uint64) uint64) Order {
	if shuffled := kindOf(order).shuffled; shuffled != nil {
		return Shuffled{change(shuffled.Seed)}
	}
	return order
}

// checkConstraint returns an error if c includes a built-in constraint that would lose solutions on
// b.
func checkConstraint(c Constraint, b *Board) error {
	for _, member := range members(c) {
		if kindOf(member).needsEmptyBoard && b != nil && !b.isEmpty() {
			return errorf(ErrInvalid, "solutions up to symmetry are listed on empty boards only")
		}
	}
	return nil
}

// forGivenQueens returns c without the built-in constraints that only prune. A search comes
// to their verdict anyway, and asking them about millions of given queens would be slow.
func forGivenQueens(c Constraint) Constraint {
	return AllOf(slices.DeleteFunc(members(c), func(member Constraint) bool { return kindOf(member).onlyPrunes })...)
}

// typeName returns the name of a hook's type without the star of a pointer, or "" for nil.
func typeName[Hook comparable](hook Hook) string {
	if any(hook) == nil {
		return ""
	}
	return strings.TrimPrefix(fmt.Sprintf("%T", hook), "*")
}

// constraintName joins the names of the members of AllOf with a plus.
func constraintName(c Constraint) string {
	var names []string
	for _, member := range members(c) {
		names = append(names, typeName(member))
	}
	return strings.Join(names, "+")
}

// culprits names the hooks of a search that may have panicked.
func (s Search) culprits() string {
	parts := []string{"the strategy", "the order"}
	if s.Constraint != nil {
		parts = append(parts, "the constraint")
	}
	if s.Inference != nil {
		parts = append(parts, "the inference")
	}
	last := len(parts) - 1
	return strings.Join(parts[:last], ", ") + " or " + parts[last]
}
