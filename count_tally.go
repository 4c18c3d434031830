package backtrack

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/count"
	"github.com/backtrack/backtrack/internal/envelope"
	"github.com/backtrack/backtrack/internal/rawjson"
)

// A Tally records how far a count, or one part of a count, has got; see [Counter] for parts, tasks
// and plans. A Tally never changes. It marshals to and from JSON, and every later release can read
// that JSON. The zero Tally is a count that has not begun.
type Tally struct{ state *countState }

// countState is version 1 of a saved count; docs/formats.md describes it.
type countState struct {
	Board  *Board `json:"board,omitempty"`
	Unique bool   `json:"unique"`
	count.Record
}

func (s *countState) subject() string {
	if s.Unique {
		return "solutions up to symmetry"
	}
	return "every solution"
}

func (s *countState) checkSameBoard(other *countState) error {
	switch {
	case s.Board.Size() != other.Board.Size():
		return errorf(ErrMismatch, "the tally is for a board of size %d, not %d", s.Board.Size(), other.Board.Size())
	case !s.Board.Equal(other.Board):
		return errorf(ErrMismatch, "the tally is for a board with other queens or blocked squares")
	case s.Unique != other.Unique:
		return errorf(ErrMismatch, "the tally counts %s, not %s", s.subject(), other.subject())
	}
	return nil
}

// checkSameCount returns an error unless other is a part of the same count as s.
func (s *countState) checkSameCount(other *countState) error {
	if err := s.checkSameBoard(other); err != nil {
		return err
	}
	switch {
	case s.Plan != other.Plan:
		return errorf(ErrMismatch,
			"the tally follows %s, not %s; all the parts of a count need one plan, which -plan or Counter.Plan sets",
			s.Plan, other.Plan)
	case s.Parts != other.Parts:
		return s.errOtherPart(other)
	case s.Tasks != other.Tasks:
		return errorf(ErrMismatch, "the tally follows %s with %d tasks, not %d", s.Plan, s.Tasks, other.Tasks)
	}
	return nil
}

func (s *countState) errOtherPart(other *countState) error {
	return errorf(ErrMismatch, "the tally is for part %d/%d, not %d/%d", s.Part, s.Parts, other.Part, other.Parts)
}

// Progress returns the share of the work that is done, from 0 to 1. It grows
// about evenly with time, and is 1 only when the count or part has finished.
func (t Tally) Progress() float64 {
	done, all := t.Tasks()
	if t.state != nil && all == 0 { // The count has more parts than tasks.
		return 1
	}
	return float64(done) / float64(max(all, 1))
}

// Tasks returns how many tasks of the count or part are done, and how many there are in all. Any
// stretch of consecutive tasks is a fair sample of the whole, so the pace so far tells how long the
// rest will take. Both numbers are 0 if the count has not begun.
func (t Tally) Tasks() (done, all uint64) { return t.record().Done() }

// Plan returns the name of the plan that the count follows, for [Counter.Plan].
// It is "" if the count has not begun.
func (t Tally) Plan() string { return t.record().Plan }

// Part returns the number of the part that the tally covers, counted from 0.
func (t Tally) Part() int { return t.record().Part }

// record returns the tally's record. A count that has not begun has one part and no tasks.
func (t Tally) record() count.Record {
	if t.state == nil {
		return count.Record{Parts: 1}
	}
	return t.state.Record
}

// String says how far the count has got, as in "44% done" or "part 3/16, 100% done".
func (t Tally) String() string {
	done := fmt.Sprintf("%d%% done", int(100*t.Progress()))
	if t.record().Parts == 1 {
		return done
	}
	return fmt.Sprintf("part %d/%d, %s", t.state.Part, t.state.Parts, done)
}

// Total returns the number of solutions. If the count has not finished, or is one of several parts,
// the error is [ErrIncomplete]. It can also return the other errors of [Merge].
func (t Tally) Total() (uint64, error) { return Merge(t) }

// Merge returns the total of a count from the tallies of its parts, in any order. A part given more
// than once counts once. If a part is missing or unfinished the error is [ErrIncomplete], and its
// text names the part. If the tallies do not all belong to one count, the error is [ErrMismatch].
// If the total does not fit in 64 bits, the error is [ErrTooLarge].
//
// Merge also checks for wrong sums. It returns [ErrMismatch] if two tallies of one part finished
// with different sums, or if an empty board of size 6 or more has a total that 4 does not divide.
func Merge(parts ...Tally) (uint64, error) {
	total, err := MergeBig(parts...)
	if err != nil {
		return 0, err
	}
	if !total.IsUint64() {
		return 0, errorf(ErrTooLarge, "the total does not fit in 64 bits; MergeBig returns it")
	}
	return total.Uint64(), nil
}

// MergeBig is [Merge] for a total of any size. The smallest empty board whose total does not fit in
// 64 bits has size 29.
func MergeBig(parts ...Tally) (*big.Int, error) {
	first, furthest, err := furthestOfEachPart(parts)
	if err != nil {
		return nil, err
	}
	if faults := gaps(furthest, first.Parts); faults != "" {
		return nil, errorf(ErrIncomplete, "the count is incomplete: %s", faults)
	}

	total := new(big.Int)
	for _, part := range furthest {
		total.Add(total, part.state.Sum.Int())
	}
	return first.totalOf(total)
}

// totalOf returns the total of a count whose parts add up to sum, or an error if no correct count
// could have that sum.
func (s *countState) totalOf(sum *big.Int) (*big.Int, error) {
	if s.Unique {
		classes, rest := new(big.Int).DivMod(sum, big.NewInt(count.Symmetries), new(big.Int))
		if rest.Sign() != 0 {
			return nil, errorf(ErrMismatch,
				"a count up to symmetry must add up to a multiple of %d, and this one leaves %v as a remainder",
				count.Symmetries, rest)
		}
		return classes, nil
	}
	// Under rotation and reflection, the solutions fall into classes of 8, 4 or 2. From size 6 on,
	// the classes of 2 come in pairs, so the total is a multiple of 4. ColorSplit credits this
	// check to Nielsen.
	rest := new(big.Int).Mod(sum, big.NewInt(4))
	if s.Board.isEmpty() && s.Board.size >= 6 && rest.Sign() != 0 {
		return nil, errorf(ErrMismatch,
			"the total of an empty board must be a multiple of 4, and this one leaves %v as a remainder, "+
				"so a sum is wrong", rest)
	}
	return sum, nil
}

// furthestOfEachPart checks that the tallies belong to one count. It returns the state of the first
// tally that has begun, and for each part the tally that has got furthest.
func furthestOfEachPart(tallies []Tally) (first *countState, furthest map[int]Tally, err error) {
	furthest = map[int]Tally{}
	for _, t := range tallies {
		if t.state == nil {
			continue
		}
		if first == nil {
			first = t.state
		} else if err := t.state.checkSameCount(first); err != nil {
			return nil, nil, err
		}
		twin := furthest[t.state.Part].state
		switch {
		case twin == nil || t.state.Remaining() < twin.Remaining():
			furthest[t.state.Part] = t
		case t.state.Remaining() == 0 && t.state.Sum.Int().Cmp(twin.Sum.Int()) != 0:
			return nil, nil, errorf(ErrMismatch, "two tallies of part %d finished with different sums", twin.Part)
		}
	}
	if first == nil {
		return nil, nil, errorf(ErrIncomplete, "the count has not begun")
	}
	return first, furthest, nil
}

// gaps describes the parts that are missing or unfinished, or returns "" if there are none.
func gaps(tallies map[int]Tally, parts int) string {
	if parts == 1 && tallies[0].state.Remaining() > 0 {
		return tallies[0].String()
	}
	var missing, unfinished []string
	next := 0 // next is the part after the last one seen so far.
	noteMissingBefore := func(part int) {
		if part == next+1 {
			missing = append(missing, fmt.Sprint(next))
		} else if part > next {
			missing = append(missing, fmt.Sprintf("%d-%d", next, part-1))
		}
	}
	for _, part := range slices.Sorted(maps.Keys(tallies)) {
		noteMissingBefore(part)
		next = part + 1
		if t := tallies[part]; t.state.Remaining() > 0 {
			unfinished = append(unfinished, fmt.Sprintf("%d (%d%% done)", part, int(100*t.Progress())))
		}
	}
	noteMissingBefore(parts)

	var faults []string
	if missing != nil {
		faults = append(faults, fmt.Sprintf("missing parts of %d: %s", parts, strings.Join(missing, ", ")))
	}
	if unfinished != nil {
		faults = append(faults, fmt.Sprintf("unfinished parts of %d: %s", parts, strings.Join(unfinished, ", ")))
	}
	return strings.Join(faults, "; ")
}

var countFormat = envelope.Format{Name: "backtrack count", Newest: 1}

// MarshalJSON writes the tally with its board, a format version and a checksum. It takes time and
// memory linear in the number of blocked squares.
func (t Tally) MarshalJSON() ([]byte, error) {
	if t.state == nil {
		return []byte("null"), nil
	}
	// The board does not go through encoding/json, which would copy its squares several times.
	rest, _ := json.Marshal(countState{Unique: t.state.Unique, Record: t.state.Record}) // This cannot fail.
	state := slices.Concat([]byte(`{"board":`), t.state.Board.json(), []byte(","), rest[1:])
	return countFormat.Seal(countFormat.Newest, state), nil
}

// UnmarshalJSON reads what MarshalJSON wrote, and returns an error if the data was altered.
func (t *Tally) UnmarshalJSON(data []byte) error {
	if t == nil {
		return errorf(ErrInvalid, "the tally is nil")
	}
	if string(data) == "null" {
		return nil
	}
	_, text, err := countFormat.Open(data)
	if err != nil {
		return errorf(ErrInvalid, "%v", err)
	}
	// The board may be huge, so it is decoded apart. Its spaces go first, since a tool may have
	// spread it over more lines than a text of boards can have.
	fields, _ := rawjson.Fields(text) // Open has checked them.
	board := slices.DeleteFunc(slices.Clone(fields["board"]), func(c byte) bool { return c <= ' ' })
	if !bytes.HasPrefix(board, []byte("{")) {
		return errorf(ErrInvalid, "%v", countFormat.NotWhole(errNoBoard()))
	}
	state, err := envelope.Decode[countState](countFormat, bytes.Replace(text, fields["board"], []byte("null"), 1))
	if err != nil {
		return errorf(ErrInvalid, "%v", err)
	}
	state.Board = new(Board)
	if err := state.Board.UnmarshalText(board); err != nil {
		return errorf(ErrInvalid, "%v", countFormat.NotWhole(fmt.Errorf("in its board, %w", err)))
	}
	if !state.IsConsistent() {
		return errorf(ErrInvalid, "the tally's parts and tasks do not fit together")
	}
	t.state = state
	return nil
}
