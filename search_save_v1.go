package backtrack

// Version 1 of a saved search does not say which squares are done. It has only the queens of the
// path, and how many squares the last line has left. The migration finds out the rest by asking the
// strategy and the order again, so it must make sure that they choose as they did then. For that,
// the file has a digest of the first nodes of the search and of the untried squares along the path.

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/backtrack/backtrack/internal/envelope"
	"github.com/backtrack/backtrack/internal/scramble"
)

type searchStateV1 struct {
	searchIdentity
	Choices  string   `json:"choices"`
	Path     [][2]int `json:"path"`
	Untried  int      `json:"untried"` // Untried is -1 if the board has yet to be examined.
	Refusing bool     `json:"refusing,omitempty"`

	searchCounts // Here NodesByDepth covers every open row, and First covers every row.
}

// migrate returns the state that s would save today at the point that old describes. The search
// must be that of a Run.
func (s Search) migrate(ctx context.Context, b *Board, old *searchStateV1) (*searchState, error) {
	if err := old.checkHooks(s, b); err != nil {
		return nil, err
	}
	s = s.hooks()
	if err := old.checkGivenQueens(ctx, s, b); err != nil {
		return nil, err
	}
	state, choices, err := old.replay(ctx, s, b)
	want := old.Choices
	if err == nil && choices != want && old.mayHaveTightened(s, b) {
		// A bound that has tightened makes other first nodes than it did then. So the digest is of
		// no use, and the most that can be checked is that the choices are not random.
		s.Constraint = nil
		if _, want, err = old.replay(ctx, s, b); err == nil {
			state, choices, err = old.replay(ctx, s, b)
		}
	}
	if err != nil {
		return nil, err
	}
	if choices != want {
		return nil, errOtherChoices()
	}
	if len(old.Path) == 0 && old.Untried < 0 {
		state.Stage = stageUnchecked
	}
	state.searchCounts = old.searchCounts
	if len(old.First) == b.size {
		state.First = columnsOfOpenRows(b, old.First)
	}
	return state, nil
}

func errOtherChoices() error {
	return errorf(ErrMismatch, "the hooks make other choices than when the search was saved")
}

// mayHaveTightened reports whether a solution may have changed a bound that a rule holds, and
// whether the search can be resumed all the same.
func (old *searchStateV1) mayHaveTightened(s Search, b *Board) bool {
	rules := slices.DeleteFunc(members(s.Constraint), func(c Constraint) bool { return !needsName(c) })
	hasBound := len(rules) > 0 && len(old.Values.Constraint) > len(s.identity(b).Values.Constraint)
	// An inference that strikes more squares now changes what the count of untried squares means.
	hasBound = hasBound || needsName(s.Inference) && len(old.Values.Inference) > 0 && old.Untried <= 0

	// Without the digest, nothing checks a strategy or an order that is not plain. So beside one of
	// those, only a constraint that is a pointer counts as a bound.
	isPointer := func(c Constraint) bool { return reflect.TypeOf(c).Kind() == reflect.Pointer }
	isChecked := !needsName(s.Strategy) && !needsName(s.Order)
	return hasBound && old.Solutions > 0 && (isChecked || slices.ContainsFunc(rules, isPointer))
}

// checkHooks compares the names of the hooks, and the values of those that are plain.
func (old *searchStateV1) checkHooks(s Search, b *Board) error {
	now, orderValues := s.identity(b), digestsOf(s.Order)
	// For a pointer to Shuffled, the seed was not in the name but in the values.
	if shuffled := kindOf(s.Order).shuffled; shuffled != nil && old.Order == typeName(s.Order) {
		now.Order, orderValues = old.Order, []string{envelope.Digest(fmt.Append(nil, shuffled.Seed))}
	}
	// The file also has digests for the hooks that are not plain, and it may lack those of some
	// fields, or have none at all. So the shorter of two lists must be part of the longer one.
	mismatch := func(hook string, then, now []string) error {
		if isSubsequence(then, now) || isSubsequence(now, then) {
			return nil
		}
		return errOtherValues(hook)
	}
	return cmp.Or(
		old.checkNames(now),
		s.checkRules(),
		mismatch("strategy", old.Values.Strategy, digestsOf(s.Strategy)),
		mismatch("order", old.Values.Order, orderValues),
		mismatch("constraint", old.Values.Constraint, now.Values.Constraint),
		mismatch("inference", old.Values.Inference, now.Values.Inference),
	)
}

func isSubsequence(part, whole []string) bool {
	for _, item := range whole {
		if len(part) > 0 && part[0] == item {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// checkGivenQueens returns an error if the constraint refuses a given queen of a search that has
// begun. The releases that wrote no values did not ask about those queens.
func (old *searchStateV1) checkGivenQueens(ctx context.Context, s Search, b *Board) error {
	hasBegun := len(old.Path) > 0 || old.Untried > 0 || old.Solutions > 0
	if !hasBegun || old.Values.Constraint != nil {
		return nil
	}
	r := s.newRun(b)
	r.supervise(ctx, func() outcome {
		row, why := r.refusedQueen()
		if row == noIndex {
			return why
		}
		return r.endWith(failed, errorf(ErrMismatch, "the constraint refuses the given queen in row %d, "+
			"so the board has no solution, and any that the saved search finds would break the rule", row))
	})
	return r.Err()
}

// replay follows the saved path, and then searches the first nodes again. It returns the path and
// the stage in today's form, and the digest of the choices that the hooks made.
func (old *searchStateV1) replay(ctx context.Context, s Search, b *Board) (_ *searchState, choices string, _ error) {
	// The constraint allowed the path when the search took it, so it is not asked again.
	r := Search{Strategy: s.Strategy, Order: s.Order, Inference: s.Inference}.newRun(b)
	r.supervise(ctx, func() outcome { return old.retrace(r) })
	if err := r.Err(); err != nil {
		return nil, "", err
	}

	const openingNodes = 200
	for _, nodes := range old.NodesByDepth {
		s.MaxNodes = min(s.MaxNodes+nodes, openingNodes)
	}
	var record []byte
	s.OnNode = func(e Event) { record = fmt.Append(record, e.Square) }
	if s.MaxNodes > 0 {
		if result, err := s.Run(ctx, b); result.Status == Canceled {
			return nil, "", err
		}
	}

	state := r.position()
	for depth, level := range state.Path {
		sum := uint64(0)
		for index := range r.path[depth].untried.All() {
			sum += scramble.Word(uint64(index))
		}
		record = fmt.Appendf(record, "%v %d;", level.line(), sum)
	}
	return state, envelope.Digest(record), nil
}

// retrace walks straight down the saved path. At each level it drops the squares that the order
// puts before the saved queen.
func (old *searchStateV1) retrace(r *Run) outcome {
	if len(old.Path) == 0 && old.Untried < 0 {
		return goOn
	}
	if why := r.inferFromGivenQueens(); why != goOn {
		return why
	}
	for _, at := range old.Path {
		isQueen := func(c *choice, index int) bool { return c.line.square(index) == Square{at[0], at[1]} }
		index, why := r.skipUntil(isQueen, true)
		if why != goOn {
			return why
		}
		r.skip([]int{index}, true)
		r.place(index)
	}
	switch {
	case old.Untried == 0:
		r.dropLine()
	case old.Untried > 0:
		_, why := r.skipUntil(func(c *choice, _ int) bool { return c.untried.Len() == old.Untried }, !old.Refusing)
		return why
	}
	return goOn
}

// skipUntil lets the strategy choose a line, and drops its squares in order until isReached accepts
// the next one, which it returns. It fails if the search would have gone another way.
func (r *Run) skipUntil(isReached func(c *choice, next int) bool, isTried bool) (next int, _ outcome) {
	if r.stage == refuted || r.board.IsSolved() {
		return noIndex, r.endWith(failed, errOtherChoices())
	}
	if why := r.chooseLine(); why != goOn {
		return noIndex, why
	}
	for c := r.path[r.depth]; !c.untried.Empty(); r.skip([]int{next}, isTried) {
		next = r.nextInOrder(c)
		if next == noIndex {
			return noIndex, canceled
		}
		if isReached(c, next) {
			return next, goOn
		}
	}
	return noIndex, r.endWith(failed, errOtherChoices())
}
