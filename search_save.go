package backtrack

// A saved search records facts about the board: for each level of the path, the line, its queen,
// and the squares that are done. What remains to be searched follows from those alone, so Resume
// need not ask the strategy or the order what they would have chosen. docs/formats.md describes
// the JSON.

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/backtrack/backtrack/internal/envelope"
	"github.com/backtrack/backtrack/internal/legal"
)

// A SavedSearch is the point that a [Run] has reached. It marshals to and from JSON, and
// [Search.Resume] continues from that point in any process and any later release. It holds the
// path, the squares that were tried along it, the counts and the first solution.
type SavedSearch struct {
	state *searchState
	old   *searchStateV1 // old is set instead of state, if the JSON had version 1.
	err   error          // err says why the search could not be saved.
}

var searchFormat = envelope.Format{Name: "backtrack search", Newest: 2}

type searchState struct {
	searchIdentity
	Path     []savedLevel `json:"path"`
	Stage    savedStage   `json:"stage"`
	Refusing bool         `json:"refusing,omitempty"` // The last line has not had a queen yet.
	searchCounts
}

// A savedLevel is one level of the path. A square is given by its index in the line.
type savedLevel struct {
	Line  int   `json:"line"`
	IsCol bool  `json:"is_col,omitempty"`
	Queen int   `json:"queen"` // Queen is noIndex in a last line that is waiting for its next queen.
	Done  []int `json:"done,omitempty"`
}

func (l savedLevel) line() Line { return Line{l.Line, l.IsCol} }

// A savedStage says how far the search has got with the board at the end of the path.
type savedStage string

const (
	stageUnchecked savedStage = "unchecked" // The given queens have yet to be checked.
	stageNew       savedStage = "new"       // The board has yet to be examined.
	stageOpen      savedStage = "open"      // The last level of the path has squares left to try.
	stageFinished  savedStage = "finished"  // Nothing is left to try or to count on this board.
)

type searchCounts struct {
	NodesByDepth []uint64 `json:"nodes_by_depth"`
	DeadEnds     uint64   `json:"dead_ends"`
	Solutions    uint64   `json:"solutions"`
	First        []int    `json:"first"` // First has the first solution's column for each open row.
}

// Save returns the point that the run has reached. It calls none of your code, and reads nothing
// that your hooks could be changing. The run goes on just as if it had not been saved.
//
// If the search needs [Search.Rules] and has none, then marshaling the result and resuming from it
// both fail with [ErrInvalid].
//
// A callback may call Save. Inside OnSolution the save counts that solution as
// delivered, though [Run.Solutions] has yet to yield it: a run resumed from
// there begins with the next one.
func (r *Run) Save() SavedSearch {
	if r.checkStarted() != nil {
		return SavedSearch{}
	}
	if err := r.search.checkRules(); err != nil {
		return SavedSearch{err: err}
	}
	origin := r.origin()
	state := r.position()
	state.searchIdentity = r.search.identity(origin)
	state.searchCounts = searchCounts{withoutLastZeros(r.nodesByDepth()), r.stats.DeadEnds, r.stats.Solutions, nil}
	if r.first != nil {
		state.First = columnsOfOpenRows(origin, r.first.Columns())
	}
	return SavedSearch{state: state}
}

// columnsOfOpenRows picks the columns of the rows that are open on b.
func columnsOfOpenRows(b *Board, columns []int) []int {
	picked := []int{}
	for row := range b.OpenRows() {
		picked = append(picked, columns[row.Index])
	}
	return picked
}

// position returns a state with the path and the stage of the run.
func (r *Run) position() *searchState {
	state := &searchState{Path: []savedLevel{}, Stage: stageNew, Refusing: r.stage == opened}
	levels := r.depth
	switch {
	case r.stage == examined && r.path[r.depth].untried.Empty():
		state.Stage = stageFinished
	case r.stage == examined || r.stage == opened:
		state.Stage = stageOpen
		levels++
	case r.stage != unexamined && r.depth == 0:
		state.Stage = stageUnchecked
	}

	// The squares that are done are those that were legal when the line was chosen, and are no
	// longer untried. To see which were legal, the path is played again on a copy of the board.
	b, done, resumed := r.origin(), legal.NewSet(r.board.size), r.resumedPath
	b.squares.BeginStrikes()
	for depth, c := range r.path[:levels] {
		b.squares.StrikeAll(r.struck(depth))
		b.squares.Fill(&done, c.line.axis(), c.line.Index)
		done.Subtract(c.untried)
		level := savedLevel{c.line.Index, c.line.IsCol, noIndex, slices.Collect(done.All())}
		if depth < r.depth {
			level.Queen = c.queen.indexIn(c.line)
			b.put(c.queen)
		}
		// What was done before the run was resumed stays done, even if it is now struck out. The
		// inference might not strike it out the next time.
		if depth < len(resumed) {
			level.Done = slices.Concat(level.Done, resumed[depth].Done, []int{resumed[depth].Queen})
			slices.Sort(level.Done)
			if resumed[depth].Queen != level.Queen {
				resumed = nil
			}
		}
		level.Done = slices.DeleteFunc(slices.Compact(level.Done), func(i int) bool {
			return i == level.Queen || i == noIndex
		})
		state.Path = append(state.Path, level)
	}
	return state
}

// MarshalJSON writes the saved search with a format version and a checksum.
func (s SavedSearch) MarshalJSON() ([]byte, error) {
	switch {
	case s.err != nil:
		return nil, s.err
	case s.old != nil:
		state, err := json.Marshal(s.old)
		return searchFormat.Seal(1, state), err
	case s.state != nil:
		state, err := json.Marshal(s.state)
		return searchFormat.Seal(searchFormat.Newest, state), err
	}
	return []byte("null"), nil
}

// UnmarshalJSON reads what MarshalJSON wrote, and returns an error if the data was altered.
func (s *SavedSearch) UnmarshalJSON(data []byte) error {
	if s == nil {
		return errorf(ErrInvalid, "the saved search is nil")
	}
	if string(data) == "null" {
		return nil
	}
	var saved SavedSearch
	version, state, err := searchFormat.Open(data)
	if version == 1 {
		saved.old, err = envelope.Decode[searchStateV1](searchFormat, state)
	} else if err == nil {
		saved.state, err = envelope.Decode[searchState](searchFormat, state)
	}
	if err != nil {
		return errorf(ErrInvalid, "%v", err)
	}
	*s = saved
	return nil
}

// Resume returns a run that continues from the point where the search was saved, with the counts
// that the search had then. The limits, the workers and the callbacks of s may be new. The board,
// the types of the four hooks, the seed of a [Shuffled] order and the rules (see [Search.Rules])
// must be the same, or the error is [ErrMismatch].
//
// No solution is lost or repeated, even if the order is random or the strategy has forgotten what
// it learned. If the hooks depend on the board alone, the counts end as those of an unbroken run.
//
// Resume places the saved queens again, and runs the inference for each of them and for the given
// queens. If the inference has tightened and now strikes out a saved queen, the rest of that queen's
// subtree is dropped. Resume calls no callback. If ctx ends first, the error is the context's.
func (s Search) Resume(ctx context.Context, b *Board, saved SavedSearch) (*Run, error) {
	r, err := s.Start(b)
	if err = cmp.Or(saved.err, err); err != nil {
		return nil, err
	}
	state := saved.state
	switch {
	case saved.old != nil:
		state, err = r.search.migrate(ctx, b, saved.old)
	case state != nil:
		err = r.search.checkIdentity(b, &state.searchIdentity)
	default:
		err = errorf(ErrInvalid, "the saved search is empty")
	}
	if err != nil {
		return nil, err
	}
	first, isValid := state.check(b)
	if !isValid {
		return nil, errorf(ErrInvalid, "the path or the counts of the saved search do not fit the board")
	}
	r.supervise(ctx, func() outcome { return r.retrace(state) })
	if err := r.Err(); err != nil {
		return nil, err
	}
	r.restore(state, first)
	return r, nil
}

// check reports whether a search of b could have saved the state. It also returns the first
// solution, if there is one.
func (s *searchState) check(b *Board) (first *Board, isValid bool) {
	board := b.Clone()
	isOffBoard := func(index int) bool { return !b.hasIndex(index) }
	for depth, level := range s.Path {
		if !board.IsOpen(level.line()) || slices.ContainsFunc(level.Done, isOffBoard) {
			return nil, false
		}
		if s.Stage == stageOpen && depth == len(s.Path)-1 && level.Queen == noIndex {
			break
		}
		if board.Place(level.line().square(level.Queen)) != nil {
			return nil, false
		}
	}
	if len(s.First) == b.numOpen() && s.Solutions > 0 {
		first = b.Clone()
		for i, row := range slices.Collect(b.OpenRows()) {
			_ = first.Place(row.square(s.First[i])) // If this fails, the board is not solved.
		}
	}
	isKnown := slices.Contains([]savedStage{stageUnchecked, stageNew, stageOpen, stageFinished}, s.Stage)
	return first, isKnown && len(s.NodesByDepth) <= b.numOpen() && first.IsSolved() == (s.Solutions > 0)
}

// retrace moves a new run down the saved path.
func (r *Run) retrace(state *searchState) outcome {
	if state.Stage == stageUnchecked {
		return goOn
	}
	if why := r.inferFromGivenQueens(); why != goOn {
		return why
	}
	for _, level := range state.Path {
		if r.stage == refuted { // The inference has tightened.
			r.dropLine()
			return goOn
		}
		r.openLine(level.line())
		if level.Queen == noIndex {
			r.skip(level.Done, !state.Refusing)
			return goOn
		}
		r.skip(append([]int{level.Queen}, level.Done...), true)
		if !r.board.IsLegal(level.line().square(level.Queen)) {
			return goOn
		}
		r.place(level.Queen)
		if r.watch.EndedNow() {
			return canceled
		}
	}
	if state.Stage == stageFinished {
		r.dropLine()
	}
	return goOn
}

// withoutLastZeros returns a copy of counts without its trailing zeros.
func withoutLastZeros(counts []uint64) []uint64 {
	for len(counts) > 0 && counts[len(counts)-1] == 0 {
		counts = counts[:len(counts)-1]
	}
	return append([]uint64{}, counts...)
}
