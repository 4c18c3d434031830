package backtrack

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// A SavedSearch is the point that a [Run] has reached. It marshals to and from JSON,
// and [Search.Resume] goes on from it in any process and any later release.
// Its size is linear in the number of open rows.
type SavedSearch struct{ state *searchState }

// searchState is version 1 of a saved search; docs/formats.md describes it.
type searchState struct {
	Board        string   `json:"board"`
	Strategy     string   `json:"strategy"`
	Order        string   `json:"order"`
	Choices      string   `json:"choices"`
	Path         [][2]int `json:"path"`
	Untried      int      `json:"untried"`
	NodesByDepth []uint64 `json:"nodes_by_depth"`
	DeadEnds     uint64   `json:"dead_ends"`
	Solutions    uint64   `json:"solutions"`
	First        []int    `json:"first"`
}

func (searchState) format() (string, int) { return "backtrack search", 1 }

// unexamined is the Untried of a search that has yet to look at its board.
const unexamined = -1

// Save returns the point that the run has reached, and leaves the run able to
// go on. A callback may call it.
func (r *Run) Save() SavedSearch {
	if r.checkStarted() != nil {
		return SavedSearch{}
	}
	state := r.identity()
	state.Choices = r.choices()
	state.Path, state.Untried = make([][2]int, r.depth), unexamined
	for i := range state.Path {
		state.Path[i] = [2]int{r.path[i].queen.Row, r.path[i].queen.Col}
	}
	if r.examined {
		state.Untried = r.path[r.depth].untried.Len()
	}
	state.NodesByDepth = r.Result().NodesByDepth
	state.DeadEnds, state.Solutions = r.stats.DeadEnds, r.stats.Solutions
	if r.first != nil {
		state.First = r.first.Columns()
	}
	return SavedSearch{&state}
}

// Resume returns a run that stands where saved was taken, with the counts it
// had then. The limits and callbacks of s may be new. The board, the strategy
// and the order must be the same, or the error is [ErrMismatch].
//
// Strategies and orders are told apart by the name of their type and by asking
// them again for the first nodes and for the saved path. So they must be pure
// functions of the board.
func (s Search) Resume(ctx context.Context, b *Board, saved SavedSearch) (*Run, error) {
	state := saved.state
	if state == nil {
		return nil, errorf(ErrInvalid, "the saved search is empty")
	}
	r, err := Search{Strategy: s.Strategy, Order: s.Order}.Start(b)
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
	}

	if r.supervise(ctx, func() Status { return r.retrace(state) }); r.status == Canceled || r.status == Failed {
		return nil, r.err
	}
	retraced := r.status == Paused
	if err := r.restoreCounts(b, state); err != nil {
		return nil, err
	}
	if !retraced || r.choices() != state.Choices {
		return nil, errorf(ErrMismatch, "the strategy or the order makes other choices than when the search was saved")
	}
	s.Strategy, s.Order = r.search.Strategy, r.search.Order
	r.search = s
	return r, nil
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
		r.lastNode = r.stats.Nodes // so that walk chooses a line and stops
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
			var index int
			if r.search.Order == nil {
				index = c.untried.Pop()
			} else if index = r.popBest(c); index < 0 {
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

// origin returns the board that the run started from.
func (r *Run) origin() *Board {
	b := r.board.Clone()
	for _, c := range slices.Backward(r.path[:r.depth]) {
		b.lift(c.queen)
	}
	return b
}

// identity names the board, the strategy and the order.
func (r *Run) identity() searchState {
	origin := r.origin()
	state := searchState{
		Board:    digest(fmt.Appendf(nil, "%d%s%s", origin.size, squaresJSON(origin.queens()), squaresJSON(origin.Blocked()))),
		Strategy: strings.TrimPrefix(fmt.Sprintf("%T", r.search.Strategy), "*"),
	}
	switch order := r.search.Order.(type) {
	case nil:
		state.Order = "backtrack.Ascending"
	case Shuffled:
		state.Order = fmt.Sprintf("backtrack.Shuffled(%d)", order.Seed)
	default:
		state.Order = strings.TrimPrefix(fmt.Sprintf("%T", order), "*")
	}
	return state
}

// sampledNodes is how much of the start of a search its choices cover.
const sampledNodes = 200

// choices digests what the strategy and the order decided: the first nodes, and
// the squares still to try along the path.
func (r *Run) choices() string {
	var record []byte
	if r.stats.Nodes > 0 {
		sample := Search{Strategy: r.search.Strategy, Order: r.search.Order, MaxNodes: min(r.stats.Nodes, sampledNodes)}
		sample.OnNode = func(e Event) { record = fmt.Append(record, e.Square) }
		sample.start(r.origin()).proceed(context.Background(), nil)
	}
	for depth, c := range r.path[:r.depth+1] {
		if depth == r.depth && (!r.examined || c.untried.Empty()) {
			break
		}
		sum := uint64(0)
		for index := range c.untried.All() {
			sum += scramble(uint64(index))
		}
		record = fmt.Appendf(record, "%v %d;", c.line, sum)
	}
	return digest(record)
}

// MarshalJSON writes the saved search with a format version and a checksum.
func (s SavedSearch) MarshalJSON() ([]byte, error) {
	if s.state == nil {
		return []byte("null"), nil
	}
	return seal(*s.state)
}

// UnmarshalJSON reads what MarshalJSON wrote, and refuses it if it was changed.
func (s *SavedSearch) UnmarshalJSON(data []byte) error {
	if s == nil {
		return errorf(ErrInvalid, "the saved search is nil")
	}
	if string(data) == "null" {
		return nil
	}
	state, err := unseal[searchState](data)
	if err == nil {
		s.state = &state
	}
	return err
}
