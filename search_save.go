package backtrack

import (
	"encoding/json"

	"github.com/backtrack/backtrack/internal/envelope"
)

// A SavedSearch is the point that a [Run] has reached. It marshals to and from JSON, and
// [Search.Resume] continues from that point in any process and any later release. Its size is
// linear in the number of open rows.
type SavedSearch struct{ state *searchState }

// searchState is version 1 of a saved search; docs/formats.md describes it.
type searchState struct {
	Board        string   `json:"board"`
	Strategy     string   `json:"strategy"`
	Order        string   `json:"order"`
	Constraint   string   `json:"constraint,omitempty"`
	Inference    string   `json:"inference,omitempty"`
	Values       values   `json:"values,omitzero"`
	Choices      string   `json:"choices"`
	Path         [][2]int `json:"path"`
	Untried      int      `json:"untried"`
	Refusing     bool     `json:"refusing,omitempty"`
	NodesByDepth []uint64 `json:"nodes_by_depth"`
	DeadEnds     uint64   `json:"dead_ends"`
	Solutions    uint64   `json:"solutions"`
	First        []int    `json:"first"`
}

var searchFormat = envelope.Format{Name: "backtrack search", Newest: 1}

// noLineYet is the value of searchState.Untried when the search has not yet examined its board.
const noLineYet = -1

// Save returns the point that the run has reached. It calls none of your code, and the run goes on
// just as if it had not been saved.
//
// A callback may call Save. Inside OnSolution the save counts that solution as
// delivered, though [Run.Solutions] has yet to yield it: a run resumed from
// there begins with the next one.
func (r *Run) Save() SavedSearch {
	if r.checkStarted() != nil {
		return SavedSearch{}
	}
	state := r.identity()
	r.recordOpening()
	state.Choices = r.choices()
	state.Path = make([][2]int, r.depth)
	for i := range state.Path {
		state.Path[i] = [2]int{r.path[i].queen.Row, r.path[i].queen.Col}
	}
	state.Untried = noLineYet
	if r.stage == examined {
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
	state, err := json.Marshal(s.state)
	return searchFormat.Seal(1, state), err
}

// UnmarshalJSON reads what MarshalJSON wrote, and returns an error if the data was altered.
func (s *SavedSearch) UnmarshalJSON(data []byte) error {
	if s == nil {
		return errorf(ErrInvalid, "the saved search is nil")
	}
	if string(data) == "null" {
		return nil
	}
	_, text, err := searchFormat.Open(data)
	if err != nil {
		return errorf(ErrInvalid, "%v", err)
	}
	state, err := envelope.Decode[searchState](searchFormat, text)
	if err != nil {
		return errorf(ErrInvalid, "%v", err)
	}
	s.state = state
	return nil
}
