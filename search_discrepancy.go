package backtrack

// A good order is usually right, so the path that always takes its first square is a good guess. If
// that path fails, the order has probably made only one or two mistakes. Plain backtracking assumes
// that the mistakes were among the last choices. But an order knows least at the top of the tree,
// and backtracking gets back there last.
//
// Limited discrepancy search (Harvey and Ginsberg, 1995) tries first the paths that disagree least
// with the order, at whatever depth they disagree. Taking the order's first square costs 0, taking
// its second costs 1, and so on; this file calls that place in the order the square's rank.
// Round 0 follows the order alone, and round k searches every path that costs at most k.

import (
	"context"
	"fmt"
)

// LimitedDiscrepancy drives a [Search] to a first solution in rounds, each of which may depart
// further from the search's [Order]. Round k is a depth-first search of the paths that cost at most
// k. So within a round it tries late departures first, where Harvey and Ginsberg's search tries
// early ones first.
type LimitedDiscrepancy struct {
	// Search gives the strategy and the order. Its MaxNodes limits all the rounds together. It uses
	// one worker, and its MaxSolutions is ignored.
	Search Search

	// Cost returns the cost of a path from the rank of each of its queens, root first. The square
	// that the order tries first in a line has rank 0, the next has rank 1, and a square that the
	// constraint refuses has none. The cost must not fall as a rank grows or the path gets longer.
	// The slice is never empty, is read-only, and is valid until Cost returns. The default is the
	// sum of the ranks.
	Cost func(ranks []int) int
}

// Solve finds one solution of b. The counts of the result and of each [Event] add up all the
// rounds. If a round covers the whole tree and finds no solution, then b has no solution.
func (d LimitedDiscrepancy) Solve(ctx context.Context, b *Board) (Result, error) {
	return d.driver().solve(ctx, b)
}

// Trace runs [LimitedDiscrepancy.Solve] and records it, as [Search.Trace] does. Each round has a
// tree of its own.
func (d LimitedDiscrepancy) Trace(ctx context.Context, b *Board) (*Trace, error) {
	return d.TraceToDepth(ctx, b, 0)
}

// TraceToDepth is [LimitedDiscrepancy.Trace] with the subtrees folded, as in [Search.TraceToDepth].
func (d LimitedDiscrepancy) TraceToDepth(ctx context.Context, b *Board, depth int) (*Trace, error) {
	return d.driver().trace(ctx, b, depth)
}

func (d LimitedDiscrepancy) driver() driver {
	d.Search.MaxSolutions = 1
	if d.Cost == nil {
		d.Cost = sum[int]
	}
	return driver{d.Search, "limited discrepancy", d.walk}
}

func (d LimitedDiscrepancy) walk(r *Run, announce func(string)) outcome {
	// A round that cannot afford the first queen has no path at all, so it is left out.
	for round := max(d.Cost([]int{0}), 0); ; round++ {
		announce(fmt.Sprint("round ", round))
		why, hasCut := d.walkRound(r, round)
		if why != exhausted || !hasCut {
			return why
		}
		if why := r.rewind(d.Search.Order); why != goOn {
			return why
		}
	}
}

// walkRound searches the paths that cost at most budget. It pauses the search before each queen, to
// see whether that queen can be afforded. It also reports whether it left out a square.
func (d LimitedDiscrepancy) walkRound(r *Run, budget int) (why outcome, hasCut bool) {
	var ranks []int
	for why = r.advance(0); why == paused; {
		if r.depth == len(ranks) { // The search has come to a new line.
			ranks = append(ranks, 0)
		} else { // The search has come back to a line, for its next square.
			ranks = ranks[:r.depth+1]
			ranks[r.depth]++
		}
		if d.Cost(ranks) <= budget {
			why = r.advance(1)
			continue
		}
		r.dropLine() // The later squares of the line would cost at least as much.
		hasCut = true
		why = r.advance(0)
	}
	return why, hasCut
}
