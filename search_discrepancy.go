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

import "context"

// LimitedDiscrepancy drives a [Search] to a first solution in rounds, each of which may depart
// further from the search's [Order]. Skipping a square that the constraint refuses does not count
// as a departure.
type LimitedDiscrepancy struct {
	// Search gives the strategy and the order. Its MaxNodes limits all the rounds together. It uses
	// one worker, and its MaxSolutions is ignored.
	Search Search
}

// Solve finds one solution of b. The counts of the result and of each [Event] add up all the
// rounds. If a round covers the whole tree and finds no solution, then b has no solution.
func (d LimitedDiscrepancy) Solve(ctx context.Context, b *Board) (Result, error) {
	r, err := d.Search.startFirst(b)
	if err != nil {
		return Result{Status: Failed}, err
	}
	budget := discrepancyBudget{run: r, ranks: []int{0}}
	r.search.OnNode = followedBy(budget.descend, d.Search.OnNode)
	r.search.OnBacktrack = followedBy(budget.advance, d.Search.OnBacktrack)
	r.supervise(ctx, func() Status {
		for round := 0; ; round++ {
			budget.left, budget.ranks[0], budget.hasCut = round, 0, false
			status := r.walk(nil)
			if status != Exhausted || !budget.hasCut {
				return status
			}
			r.restart() // No queen is left to take back, so the restart cannot be canceled.
		}
	})
	return r.Result(), r.err
}

// A discrepancyBudget keeps the current path of a run within the cost of a round.
type discrepancyBudget struct {
	run    *Run
	ranks  []int // ranks holds the rank of each queen on the path, and then that of the next square.
	left   int   // left is the cost that the round allows, minus the sum of the ranks.
	hasCut bool  // hasCut is true once the round has left out a square that it could not afford.
}

// descend starts the next line at its first square, which costs nothing.
func (b *discrepancyBudget) descend(Event) { b.ranks = append(b.ranks, 0) }

// advance is called when a queen is taken back. It pays for the next square of that queen's line,
// or drops the rest of the line if the budget is used up.
func (b *discrepancyBudget) advance(e Event) {
	b.left += b.ranks[e.Depth] // The line below is finished, so its cost is refunded.
	b.ranks = b.ranks[:e.Depth]
	if b.left > 0 {
		b.left--
		b.ranks[e.Depth-1]++
		return
	}
	c := b.run.path[e.Depth-1]
	for i := range c.untried.All() {
		if b.hasCut {
			break
		}
		b.hasCut = b.run.allows(c.line.square(i))
	}
	c.untried.Clear()
}
