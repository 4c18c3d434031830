package backtrack

// A strategy is code, so it cannot be saved. This file computes what is saved in
// its place, by which Resume knows the same search again.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/envelope"
)

// identity names the board, the strategy, the order and the constraint.
func (r *Run) identity() searchState {
	origin := r.origin().encode()
	state := searchState{
		Board:    envelope.Digest(fmt.Appendf(nil, "%d%s%s", origin.size, origin.queens, origin.blocked)),
		Strategy: typeName(r.search.Strategy),
	}
	switch order := r.search.Order.(type) {
	case nil:
		state.Order = "backtrack.Ascending"
	case Shuffled:
		state.Order = fmt.Sprintf("backtrack.Shuffled(%d)", order.Seed)
	default:
		state.Order = typeName(order)
	}
	if r.search.Constraint != nil {
		state.Constraint = typeName(r.search.Constraint)
	}
	return state
}

func typeName[T any](value T) string { return strings.TrimPrefix(fmt.Sprintf("%T", value), "*") }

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

// choices digests what those three decided: the first nodes, and
// the squares still to try along the path. It fails only if ctx ends.
func (r *Run) choices(ctx context.Context) (string, error) {
	var record []byte
	if r.stats.Nodes > 0 {
		sample := Search{Strategy: r.search.Strategy, Order: r.search.Order, Constraint: r.search.Constraint, MaxNodes: min(r.stats.Nodes, sampledNodes)}
		sample.OnNode = func(e Event) { record = fmt.Append(record, e.Square) }
		if result, err := sample.Run(ctx, r.origin()); result.Status == Canceled {
			return "", err
		}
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
	return envelope.Digest(record), nil
}
