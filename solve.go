package backtrack

import (
	"context"
	"slices"
)

// Solve finds one solution of b by the fastest way, or proves that there is
// none. It is [Solver.Solve] with no seed and no limit.
func Solve(ctx context.Context, b *Board) (Result, error) { return Solver{}.Solve(ctx, b) }

// A Solver finds one solution. The same solver and board give the same result
// on every run and platform.
type Solver struct {
	// Seed varies which solution is found. With a seed other than 0, an empty
	// board is searched like any other.
	Seed uint64
	// MaxNodes limits the nodes of all searches together; 0 is no limit.
	MaxNodes uint64
}

// Solve fills an empty board by formula, in linear time and no nodes, and
// searches any other. If the error is nil the status is [Solved], or
// [Exhausted] when b has no solution. The counts add up all the searches made.
func (s Solver) Solve(ctx context.Context, b *Board) (Result, error) {
	if err := checkContext(ctx); err != nil {
		return Result{Status: Failed}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{Status: Canceled}, err
	}
	switch {
	case b.IsSolved():
		return solved(b.Clone()), nil
	case b.Size() >= 4 && b.isEmpty() && s.Seed == 0:
		return solved(construct(b.size)), nil
	}
	if err := b.checkSearchable(); err != nil {
		return Result{Status: Failed}, err
	}
	return s.restart(ctx, b)
}

func solved(b *Board) Result {
	return Result{Stats: Stats{Solutions: 1}, Status: Solved, Solution: b}
}

// construct places queens a knight's move apart, in the odd columns and then
// the even ones. Sizes that leave 2 or 3 when divided by 6 need a few moved.
func construct(size int) *Board {
	odd, even := make([]int, 0, size/2+1), make([]int, 0, size/2+3)
	for col := range size {
		if col%2 == 1 {
			odd = append(odd, col)
		} else {
			even = append(even, col)
		}
	}
	switch size % 6 {
	case 2:
		even = slices.Concat([]int{2, 0}, even[3:], []int{4})
	case 3:
		odd, even = append(odd[1:], 1), append(even[2:], 0, 2)
	}
	b := emptyBoard(size)
	for row, col := range slices.Concat(odd, even) {
		b.put(Square{row, col})
	}
	return b
}

// The restart schedule. A search that makes a bad early choice can take for
// ever to undo it, so short probes with fresh orders usually win. Only a search
// that is never restarted can prove that there is no solution, so after the
// first probes one such search gets nearly all the nodes.
const (
	firstProbes    = 8
	probesPerSlice = 64 // then one more probe each time that search has had this many probes' worth
)

func (s Solver) restart(ctx context.Context, b *Board) (Result, error) {
	total := Result{NodesByDepth: make([]uint64, b.numOpen())}
	start := func(attempt uint64) *Run {
		return Search{Strategy: MRVLines{}, Order: Shuffled{scramble(s.Seed) + attempt}, MaxSolutions: 1}.start(b)
	}
	// give lets r go on for some nodes, and reports whether that settles the matter.
	give := func(r *Run, nodes uint64) bool {
		before := r.Result()
		r.search.MaxNodes = min(nodes, limit(0, s.MaxNodes)-total.Nodes)
		r.proceed(ctx, nil)
		total.advance(before, r.Result())
		return r.status != Stopped || total.Nodes == s.MaxNodes
	}

	probeNodes := uint64(2*b.numOpen() + 100)
	var complete *Run
	for attempt := uint64(1); ; attempt++ {
		if probe := start(attempt); give(probe, probeNodes) {
			return total, probe.err
		}
		if attempt < firstProbes {
			continue
		}
		if complete == nil {
			complete = start(0)
		}
		if give(complete, probesPerSlice*probeNodes) {
			return total, complete.err
		}
	}
}

// advance adds to r what one run did between two of its results.
func (r *Result) advance(before, after Result) {
	r.Nodes += after.Nodes - before.Nodes
	r.Backtracks += after.Backtracks - before.Backtracks
	r.DeadEnds += after.DeadEnds - before.DeadEnds
	r.Solutions, r.Status, r.Solution = after.Solutions, after.Status, after.Solution
	for depth := range r.NodesByDepth {
		r.NodesByDepth[depth] += after.NodesByDepth[depth] - before.NodesByDepth[depth]
	}
}
