package backtrack

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/envelope"
	"github.com/backtrack/backtrack/internal/scramble"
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
	Constraint   string   `json:"constraint,omitempty"`
	Choices      string   `json:"choices"`
	Path         [][2]int `json:"path"`
	Untried      int      `json:"untried"`
	Refusing     bool     `json:"refusing,omitempty"`
	NodesByDepth []uint64 `json:"nodes_by_depth"`
	DeadEnds     uint64   `json:"dead_ends"`
	Solutions    uint64   `json:"solutions"`
	First        []int    `json:"first"`
}

var searchFormat = envelope.Format[searchState]{Name: "backtrack search", Version: 1}

// unexamined is the Untried of a search that has yet to look at its board.
const unexamined = -1

// Save returns the point that the run has reached, and leaves the run able to
// go on.
//
// Save replays the first 200 nodes, or as many as the run has made, so that
// [Search.Resume] can recognize the search. The replay calls the strategy, the
// order and the constraint but no callback, adds to no count, and cannot be canceled.
//
// A callback may call Save. Inside OnSolution the save counts that solution as
// delivered, though [Run.Solutions] has yet to yield it: a run resumed from
// there begins with the next one.
func (r *Run) Save() SavedSearch {
	if r.checkStarted() != nil {
		return SavedSearch{}
	}
	state := r.identity()
	state.Choices, _ = r.choices(context.Background()) // fails only if the context ends
	state.Path = make([][2]int, r.depth)
	for i := range state.Path {
		state.Path[i] = [2]int{r.path[i].queen.Row, r.path[i].queen.Col}
	}
	state.Untried = unexamined
	if r.examined {
		state.Untried = r.path[r.depth].untried.Len()
	}
	state.Refusing = r.refusing
	state.NodesByDepth = r.Result().NodesByDepth
	state.DeadEnds = r.stats.DeadEnds
	state.Solutions = r.stats.Solutions
	if r.first != nil {
		state.First = r.first.Columns()
	}
	return SavedSearch{&state}
}

// MarshalJSON writes the saved search with a format version and a checksum.
func (s SavedSearch) MarshalJSON() ([]byte, error) {
	if s.state == nil {
		return []byte("null"), nil
	}
	return searchFormat.Seal(s.state)
}

// UnmarshalJSON reads what MarshalJSON wrote, and refuses it if it was changed.
func (s *SavedSearch) UnmarshalJSON(data []byte) error {
	if s == nil {
		return errorf(ErrInvalid, "the saved search is nil")
	}
	if string(data) == "null" {
		return nil
	}
	state, err := searchFormat.Open(data)
	if err != nil {
		return errorf(ErrInvalid, "%v", err)
	}
	s.state = state
	return nil
}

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
	r, err := s.heuristics().start(b)
	if err != nil {
		return nil, err
	}
	if err := r.checkIdentity(state); err != nil {
		return nil, err
	}

	// The saved path was allowed, even if a bound has tightened since.
	r.search.Constraint = nil
	r.supervise(ctx, func() Status { return r.retrace(state) })
	r.search.Constraint = s.Constraint
	if r.status == Canceled || r.status == Failed {
		return nil, r.err
	}
	if err := r.restoreCounts(b, state); err != nil {
		return nil, err
	}
	if r.status != Paused {
		return nil, errOtherChoices()
	}
	choices, err := r.choices(ctx)
	if err != nil {
		return nil, err
	}
	if choices != state.Choices {
		return nil, errOtherChoices()
	}

	// Only now do the limits and the callbacks apply.
	s.Strategy = r.search.Strategy
	s.Order = r.search.Order
	r.search = s
	r.refusing = state.Refusing
	return r, nil
}

// heuristics returns s without its limits and callbacks.
func (s Search) heuristics() Search {
	return Search{Strategy: s.Strategy, Order: s.Order, Constraint: s.Constraint}
}

func errOtherChoices() error {
	return errorf(ErrMismatch,
		"the strategy, the order or the constraint makes other choices than when the search was saved")
}

// retrace walks straight down the saved path, and drops the squares that had
// their turn before it. It returns Paused if that could be done, and Exhausted
// if the search goes another way.
func (r *Run) retrace(state *searchState) Status {
	for _, at := range state.Path {
		queen := Square{at[0], at[1]}
		status := r.skipUntil(func(_ int, last *Square) bool { return last != nil && *last == queen })
		if status != Paused {
			return status
		}
		r.board.put(queen)
		r.depth++
		r.examined = false
	}
	if state.Untried <= 0 {
		r.examined = state.Untried == 0
		return Paused
	}
	return r.skipUntil(func(untried int, _ *Square) bool { return untried == state.Untried })
}

// skipUntil chooses the next line, and gives its squares their turns, without a
// queen, until it has reached the saved point. That is told from how many squares
// are untried, and from the last to have its turn. It returns as retrace does.
func (r *Run) skipUntil(reached func(untried int, last *Square) bool) Status {
	depth := r.depth
	r.stopAt(r.stats.Nodes) // so that walk chooses a line and stops
	status := r.walk(nil)
	switch {
	case status == Canceled || status == Failed:
		return status
	case status != Stopped || r.depth != depth:
		return Exhausted
	}

	c := &r.path[depth]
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
		r.path[depth].nodes = nodes
		r.stats.Nodes += nodes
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

// A strategy is code, so it cannot be saved. The rest computes what is saved in
// its place, by which Resume knows the same search again.

// identity names the board, the strategy, the order and the constraint.
func (r *Run) identity() searchState {
	origin := r.origin()
	board := fmt.Append(nil, origin.size)
	board = origin.appendQueens(board)
	board = origin.appendBlocked(board)
	state := searchState{Board: envelope.Digest(board), Strategy: typeName(r.search.Strategy)}
	switch order := r.search.Order.(type) {
	case nil:
		state.Order = "backtrack.Ascending"
	case Shuffled:
		state.Order = fmt.Sprintf("backtrack.Shuffled(%d)", order.Seed)
	default:
		state.Order = typeName(order)
	}
	if r.search.Constraint != nil {
		state.Constraint = constraintName(r.search.Constraint)
	}
	return state
}

func (r *Run) checkIdentity(saved *searchState) error {
	mismatch := func(what, then, now string) error {
		return errorf(ErrMismatch, "the search was saved with the %s %s, not %s", what, then, now)
	}
	now := r.identity()
	switch {
	case now.Board != saved.Board || len(saved.NodesByDepth) != r.board.numOpen():
		return errorf(ErrMismatch, "the search was saved on another board")
	case now.Strategy != saved.Strategy:
		return mismatch("strategy", saved.Strategy, now.Strategy)
	case now.Order != saved.Order:
		return mismatch("order", saved.Order, now.Order)
	case now.Constraint != saved.Constraint:
		return mismatch("constraint", cmp.Or(saved.Constraint, "nil"), cmp.Or(now.Constraint, "nil"))
	}
	return nil
}

func typeName[T any](value T) string { return strings.TrimPrefix(fmt.Sprintf("%T", value), "*") }

// constraintName joins those of AllOf with a plus.
func constraintName(c Constraint) string {
	if joined, ok := c.(both); ok {
		return constraintName(joined.first) + "+" + constraintName(joined.second)
	}
	return typeName(c)
}

// origin returns the board that the run started from.
func (r *Run) origin() *Board {
	b := r.board.Clone()
	for _, c := range slices.Backward(r.path[:r.depth]) {
		b.lift(c.queen)
	}
	return b
}

// sampledNodes is how much of the start of a search its choices cover.
const sampledNodes = 200

// choices digests what the strategy, the order and the constraint decided: the
// first nodes, and the squares still to try along the path. It fails only if ctx ends.
func (r *Run) choices(ctx context.Context) (string, error) {
	var record []byte
	if r.stats.Nodes > 0 {
		sample := r.search.heuristics()
		sample.MaxNodes = min(r.stats.Nodes, sampledNodes)
		sample.OnNode = func(e Event) { record = fmt.Append(record, e.Square) }
		replay, _ := sample.start(r.origin()) // this board has been searched
		replay.proceed(ctx, nil)
		if replay.status == Canceled {
			return "", replay.err
		}
	}
	for depth, c := range r.path[:r.depth+1] {
		if depth == r.depth && (!r.examined || c.untried.Empty()) {
			break
		}
		sum := uint64(0)
		for index := range c.untried.All() {
			sum += scramble.Word(uint64(index))
		}
		record = fmt.Appendf(record, "%v %d;", c.line, sum)
	}
	return envelope.Digest(record), nil
}
