package backtrack

// A heuristic (a strategy, an order, a constraint or an inference) is code, so it cannot be saved.
// This file computes what is saved instead: the name of its type, a digest of its data, and a
// digest of the choices that it made. Resume uses these to recognize the same search.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/envelope"
	"github.com/backtrack/backtrack/internal/fingerprint"
	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/scramble"
)

// identity returns a searchState with only the fields that identify the board and the heuristics.
func (r *Run) identity() searchState {
	origin := r.origin()
	board := fmt.Append(nil, origin.size)
	board = origin.appendQueens(board)
	board = origin.appendBlocked(board)
	s := r.search
	state := searchState{Board: envelope.Digest(board), Strategy: typeName(s.Strategy), Values: s.values()}
	switch order := s.Order.(type) {
	case nil:
		state.Order = "backtrack.Ascending"
	case Shuffled:
		state.Order = fmt.Sprintf("backtrack.Shuffled(%d)", order.Seed)
	default:
		state.Order = typeName(order)
	}
	state.Constraint = constraintName(s.Constraint)
	if s.Inference != nil {
		state.Inference = typeName(s.Inference)
	}
	return state
}

func (r *Run) checkIdentity(now, saved *searchState) error {
	if now.Board != saved.Board || len(saved.NodesByDepth) != r.openRows {
		return errorf(ErrMismatch, "the search was saved on another board")
	}
	mismatch := func(what, then, now string) error {
		if then == now {
			return nil
		}
		return errorf(ErrMismatch, "the search was saved with the %s %s, not %s",
			what, cmp.Or(then, "nil"), cmp.Or(now, "nil"))
	}
	return cmp.Or(
		mismatch("strategy", saved.Strategy, now.Strategy),
		mismatch("order", saved.Order, now.Order),
		mismatch("constraint", saved.Constraint, now.Constraint),
		mismatch("inference", saved.Inference, now.Inference),
	)
}

func typeName[T any](value T) string { return strings.TrimPrefix(fmt.Sprintf("%T", value), "*") }

// constraintName joins the names of the members of AllOf with a plus. It is "" for no constraint.
func constraintName(c Constraint) string {
	var names []string
	for _, member := range members(c) {
		names = append(names, typeName(member))
	}
	return strings.Join(names, "+")
}

// values has the digests of the plain data in each heuristic: one for each field that holds any.
type values struct {
	Strategy   []string `json:"strategy,omitempty"`
	Order      []string `json:"order,omitempty"`
	Constraint []string `json:"constraint,omitempty"`
	Inference  []string `json:"inference,omitempty"`
}

func (s Search) values() values {
	v := values{Strategy: fingerprint.Of(s.Strategy).Digests, Inference: fingerprint.Of(s.Inference).Digests}
	if _, ok := s.Order.(Shuffled); !ok { // The name of a Shuffled order has its seed.
		v.Order = fingerprint.Of(s.Order).Digests
	}
	for _, member := range members(s.Constraint) {
		v.Constraint = append(v.Constraint, fingerprint.Of(member).Digests...)
	}
	return v
}

// mayTighten reports whether the constraint holds data that a callback could change, such as a
// bound, and whether that data and the inference's are all that decides which squares are refused.
func (s Search) mayTighten() bool {
	canChange, isWhole := false, fingerprint.Of(s.Inference).IsWhole
	for _, member := range members(s.Constraint) {
		p := fingerprint.Of(member)
		canChange, isWhole = canChange || p.CanChange && p.Digests != nil, isWhole && p.IsWhole
	}
	return canChange && isWhole
}

// check compares saved values with those before and after a replay. A field that the replay
// changed is state, such as a counter or a cache, and says nothing about which heuristic it is.
func (saved values) check(before, after values) error {
	mismatch := func(what string, saved, before, after []string) error {
		if saved == nil || len(before) != len(after) {
			return nil
		}
		differs := len(saved) != len(before)
		for i := range min(len(saved), len(before)) {
			differs = differs || saved[i] != before[i] && before[i] == after[i]
		}
		if !differs {
			return nil
		}
		return errorf(ErrMismatch, "the %s had other values when the search was saved; "+
			"if a field is only a cache or a counter, give it the tag `backtrack:\"-\"`", what)
	}
	return cmp.Or(
		mismatch("strategy", saved.Strategy, before.Strategy, after.Strategy),
		mismatch("order", saved.Order, before.Order, after.Order),
		mismatch("constraint", saved.Constraint, before.Constraint, after.Constraint),
		mismatch("inference", saved.Inference, before.Inference, after.Inference),
	)
}

// origin returns the board that the run started from.
func (r *Run) origin() *Board {
	b := r.board.Clone()
	for _, c := range slices.Backward(r.path[:r.depth]) {
		b.lift(c.queen)
	}
	return b
}

// openingNodes is the number of nodes in an opening.
const openingNodes = 200

// An opening is the first nodes of a search, which help to recognize its heuristics. A run records
// them as it goes, because replaying them in Save would use up the random numbers of a randomized
// heuristic.
type opening struct {
	nodes [openingNodes]legal.Square
	count int
	depth int // The latest node, which may not be recorded yet, was placed at this level.
}

func (o *opening) isRecording() bool { return o.count < openingNodes }

// recordOpening is called before each node of the opening, and records the previous node.
func (r *Run) recordOpening() {
	o := &r.opening
	if o.isRecording() && uint64(o.count) < r.stats.Nodes {
		queen := r.path[o.depth].queen
		o.nodes[o.count] = legal.Square{Row: int32(queen.Row), Col: int32(queen.Col)}
		o.count++
	}
	o.depth = r.depth
}

// replayOpening searches the opening again with the heuristics of a resumed run, and stores the
// nodes in r.opening.
func (r *Run) replayOpening(ctx context.Context) error {
	count := min(r.stats.Nodes, openingNodes)
	if count == 0 {
		return nil
	}
	search := r.search.heuristics()
	search.MaxNodes = count
	search.OnNode = func(Event) {} // With a callback, a search notices a cancel at once.
	replay := search.newRun(r.origin())
	replay.proceed(ctx, nil)
	if replay.status == Canceled {
		return replay.err
	}
	replay.recordOpening()
	r.opening = replay.opening
	return nil
}

// choices returns a digest of what the heuristics decided: the opening, and the squares that are
// still to be tried along the path.
func (r *Run) choices() string {
	var record []byte
	for _, queen := range r.opening.nodes[:r.opening.count] {
		record = fmt.Append(record, Square{int(queen.Row), int(queen.Col)})
	}
	for depth, c := range r.path[:r.depth+1] {
		if depth == r.depth && (r.stage != examined || c.untried.Empty()) {
			break
		}
		sum := uint64(0)
		for index := range c.untried.All() {
			sum += scramble.Word(uint64(index))
		}
		record = fmt.Appendf(record, "%v %d;", c.line, sum)
	}
	return envelope.Digest(record)
}
