package backtrack

import (
	"cmp"
	"context"
)

// Resume returns a run that stands where saved was taken, with the counts it
// had then. The limits and callbacks of s may be new. The board, the strategy,
// the order and the constraint must be the same, or the error is [ErrMismatch].
//
// Those three are told apart by the name of their type and by a replay
// of the saved path and of the first 200 nodes, so they must be pure functions of
// the board. The replay calls no callback and adds to no count. If ctx ends
// during it, the error is the context's.
func (s Search) Resume(ctx context.Context, b *Board, saved SavedSearch) (*Run, error) {
	state := saved.state
	if state == nil {
		return nil, errorf(ErrInvalid, "the saved search is empty")
	}
	r, err := Search{Strategy: s.Strategy, Order: s.Order, Constraint: s.Constraint}.Start(b)
	if err != nil {
		return nil, err
	}
	switch now := r.identity(); {
	case now.Board != state.Board || len(state.NodesByDepth) != b.numOpen():
		return nil, errorf(ErrMismatch, "the search was saved on another board")
	case now.Strategy != state.Strategy:
		return nil, errorf(ErrMismatch, "the search was saved with the strategy %s, not %s", state.Strategy, now.Strategy)
	case now.Order != state.Order:
		return nil, errorf(ErrMismatch, "the search was saved with the order %s, not %s", state.Order, now.Order)
	case now.Constraint != state.Constraint:
		return nil, errorf(ErrMismatch, "the search was saved with the constraint %s, not %s", cmp.Or(state.Constraint, "nil"), cmp.Or(now.Constraint, "nil"))
	}

	// The saved path was allowed, even if a bound has tightened since.
	r.search.Constraint = nil
	r.supervise(ctx, func() Status { return r.retrace(state) })
	if r.search.Constraint = s.Constraint; r.status == Canceled || r.status == Failed {
		return nil, r.err
	}
	retraced := r.status == Paused
	if err := r.restoreCounts(b, state); err != nil {
		return nil, err
	}
	if !retraced {
		return nil, errOtherChoices()
	}
	switch choices, err := r.choices(ctx); {
	case err != nil:
		return nil, err
	case choices != state.Choices:
		return nil, errOtherChoices()
	}
	s.Strategy, s.Order = r.search.Strategy, r.search.Order
	r.search = s
	return r, nil
}

func errOtherChoices() error {
	return errorf(ErrMismatch, "the strategy, the order or the constraint makes other choices than when the search was saved")
}

// retrace walks straight down the saved path, and drops the squares that had
// their turn before it. It returns Paused if that could be done.
func (r *Run) retrace(state *searchState) Status {
	for depth := 0; ; depth++ {
		c, atEnd := &r.path[depth], depth == len(state.Path)
		if atEnd && state.Untried <= 0 {
			r.examined = state.Untried == 0
			return Paused
		}
		r.stopAt(r.stats.Nodes) // so that walk chooses a line and stops
		if status := r.walk(nil); status == Canceled || status == Failed {
			return status
		} else if status != Stopped || r.depth != depth {
			return Exhausted
		}
		for found := false; !found; {
			if atEnd && c.untried.Len() == state.Untried {
				return Paused
			}
			if c.untried.Empty() {
				return Exhausted
			}
			index := r.pop(c)
			if index < 0 {
				return Canceled
			}
			c.queen = c.line.square(index)
			found = !atEnd && state.Path[depth] == [2]int{c.queen.Row, c.queen.Col}
		}
		r.board.put(c.queen)
		r.depth, r.examined = depth+1, false
	}
}

func (r *Run) restoreCounts(b *Board, state *searchState) error {
	r.stats = Stats{DeadEnds: state.DeadEnds, Solutions: state.Solutions}
	for depth, nodes := range state.NodesByDepth {
		r.path[depth].nodes = nodes
		r.stats.Nodes += nodes
	}
	r.stats.Backtracks = r.stats.Nodes - uint64(r.depth)
	if state.First == nil {
		return nil
	}
	r.first = b.Clone()
	for row, col := range state.First {
		if s := (Square{row, col}); !b.hasQueen(s) && r.first.Place(s) != nil {
			return errorf(ErrInvalid, "the saved first solution does not fit the board")
		}
	}
	return nil
}
