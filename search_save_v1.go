package backtrack

import (
	"cmp"
	"context"
	"errors"
)

// Resume returns a run that continues from the point where the search was saved, with the counts
// that the search had then. The limits, the workers and the callbacks of s may be new. The board
// and the four heuristics (the strategy, the order, the constraint and the inference) must be the
// same, or the error is [ErrMismatch].
//
// A heuristic is recognized by the name of its type, by the plain data (such as numbers and
// strings) in its value, and by a replay of the saved path and of the first 200 nodes. So a
// heuristic must depend on the board and on that data alone. The replay calls no callback and adds
// to no count. If ctx ends during it, the error is the context's.
//
// Functions, the variables that they capture, and a struct with a lock in it are not plain data.
// Two heuristics that differ only in those cannot be told apart if they agree throughout the
// replay. When Resume checks a heuristic against the saved one, it ignores any field that changes
// during the replay, such as a call count, and any field that has the tag `backtrack:"-"`.
//
// A constraint that tightens as the search goes, as in branch and bound, can be resumed if it
// is a pointer to a struct of plain data, and has the same bound as when the search was saved.
func (s Search) Resume(ctx context.Context, b *Board, saved SavedSearch) (*Run, error) {
	state := saved.state
	if state == nil {
		return nil, errorf(ErrInvalid, "the saved search is empty")
	}
	r, err := s.Start(b)
	if err != nil {
		return nil, err
	}
	now := r.identity()
	if err := r.checkIdentity(&now, state); err != nil {
		return nil, err
	}
	whole := r.search
	r.search = whole.heuristics() // The limits and the callbacks apply only after the replay.
	err = r.catchUp(ctx, b, state)
	if errors.Is(err, ErrMismatch) || err == nil {
		err = cmp.Or(state.Values.check(now.Values, whole.values()), err)
	}
	if err != nil {
		return nil, err
	}
	r.search = whole
	r.refusing = state.Refusing
	return r, nil
}

// catchUp brings a new run to a saved point, and checks that its heuristics lead there.
func (r *Run) catchUp(ctx context.Context, b *Board, state *searchState) error {
	refusedRow := noIndex
	constraint := r.search.Constraint
	r.supervise(ctx, func() Status {
		// A file may be from a release that did not ask about the given queens. One that has values is not.
		hasBegun := len(state.Path) > 0 || state.Untried > 0 || state.Solutions > 0
		if hasBegun && state.Values.Constraint == nil {
			var canceled bool
			refusedRow, canceled = r.refusedQueen(b.queens())
			if canceled {
				return Canceled
			}
		}
		// The constraint allowed the saved path when the search took it. It is not asked again,
		// because its bound may have tightened since.
		r.search.Constraint = nil
		return r.retrace(state)
	})
	r.search.Constraint = constraint
	switch {
	case r.status == Canceled || r.status == Failed:
		return r.err
	case refusedRow != noIndex:
		return errorf(ErrMismatch, "the constraint refuses the given queen in row %d, so the board has no solution, "+
			"and any that the saved search finds would break the rule", refusedRow)
	case r.status != Paused:
		return errOtherChoices()
	}
	if err := r.restoreCounts(b, state); err != nil {
		return err
	}
	if err := r.replayOpening(ctx); err != nil {
		return err
	}
	if r.choices() == state.Choices {
		return nil
	}
	// A bound that solutions have tightened makes other choices in the first nodes. Resume then
	// goes by the constraint's values alone.
	mayHaveTightened := state.Solutions > 0 && state.Values.Constraint != nil && r.search.mayTighten()
	if !mayHaveTightened {
		return errOtherChoices()
	}
	return nil
}

func errOtherChoices() error {
	return errorf(ErrMismatch, "the heuristics make other choices than when the search was saved")
}

// retrace walks straight down the saved path, and at each level drops the squares that were tried
// before the saved one. It returns Paused if it reaches the saved point, and Exhausted if the
// search goes another way.
func (r *Run) retrace(state *searchState) Status {
	for _, at := range state.Path {
		queen := Square{at[0], at[1]}
		status := r.skipUntil(func(_ int, last *Square) bool { return last != nil && *last == queen })
		if status != Paused {
			return status
		}
		r.descend(queen)
	}
	switch state.Untried {
	case noLineYet:
		return Paused
	case 0:
		r.stage = examined
		return Paused
	}
	return r.skipUntil(func(untried int, _ *Square) bool { return untried == state.Untried })
}

// skipUntil chooses the next line, and drops its squares in order, without placing queens, until
// reached reports true. It passes reached the number of untried squares and the last square
// dropped, which is nil at first. The status means the same as that of retrace.
func (r *Run) skipUntil(reached func(untried int, last *Square) bool) Status {
	depth := r.depth
	r.stopAt(r.stats.Nodes) // This makes walk choose a line and then stop.
	status := r.walk(nil)
	switch {
	case status == Canceled || status == Failed:
		return status
	case status != Stopped || r.depth != depth:
		return Exhausted
	}

	c := r.path[depth]
	var last *Square
	for !reached(c.untried.Len(), last) {
		if c.untried.Empty() {
			return Exhausted
		}
		index := r.pop(c)
		if index == noIndex {
			return Canceled
		}
		c.queen = c.line.square(index)
		last = &c.queen
	}
	return Paused
}

func (r *Run) restoreCounts(b *Board, state *searchState) error {
	r.stats = Stats{DeadEnds: state.DeadEnds, Solutions: state.Solutions}
	for depth, nodes := range state.NodesByDepth {
		if nodes > 0 {
			r.reach(depth)
			r.path[depth].nodes = nodes
			r.stats.Nodes += nodes
		}
	}
	r.stats.Backtracks = r.stats.Nodes - uint64(r.depth)
	if state.First == nil {
		return nil
	}
	r.first = b.Clone()
	for row, col := range state.First {
		queen := Square{row, col}
		if b.hasQueen(queen) {
			continue
		}
		if err := r.first.Place(queen); err != nil {
			return errorf(ErrInvalid, "the saved first solution does not fit the board")
		}
	}
	return nil
}
