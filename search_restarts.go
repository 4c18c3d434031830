package backtrack

// A search that makes a bad choice near the root can spend ages below it, where another
// order of squares would have found a solution at once. So the work of a shuffled search
// has a heavy tail: most seeds are quick, and a few take thousands of times as long.
//
// Restarts cut that tail off. The search gives up after a number of dead ends, called the cut-off,
// takes back all its queens, and starts again with a new seed for its shuffled order. Nobody knows
// the best cut-off for a given board. But Luby, Sinclair and Zuckerman (1993) found a sequence of
// cut-offs that never does much worse than using the best one every time. The sequence has no upper
// bound, so the search stays complete: it finds a solution if there is one.

import (
	"cmp"
	"context"
	"iter"
	"math"

	"github.com/backtrack/backtrack/internal/scramble"
)

// Restarts drives a [Search] to a first solution in several short runs.
//
// The runs have to differ, or each repeats the one before. After the first run, a [Shuffled] order
// gets a new seed, which is a hash of its own seed and the run's number. The strategy and the
// callbacks live on from run to run, so a strategy may also learn from its dead ends.
type Restarts struct {
	// Search is the search to restart. Its MaxNodes limits all the runs together. It uses one
	// worker, and its MaxSolutions is ignored.
	Search Search

	// Cutoffs yields, for each run, the number of dead ends
	// at which that run gives up. The default is Luby(100).
	Cutoffs iter.Seq[uint64]
}

// Luby yields unit times 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8 and so on, without end.
func Luby(unit uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		// The sequence is made of stretches. Stretch n starts at 1, and doubles up to the largest
		// power of two that divides n.
		for n := uint64(1); ; n++ {
			for factor := uint64(1); n%factor == 0; factor *= 2 {
				cutoff := uint64(math.MaxUint64)
				if unit <= math.MaxUint64/factor {
					cutoff = unit * factor
				}
				if !yield(cutoff) {
					return
				}
			}
		}
	}
}

// Solve finds one solution of b. The counts of the result and of each [Event] add
// up all the runs. A run that exhausts its tree proves that there is no solution. If the
// cut-offs run out first, the status is [Stopped] and the error is [ErrNodeLimit].
func (rs Restarts) Solve(ctx context.Context, b *Board) (Result, error) {
	r, err := rs.Search.startFirst(b)
	if err != nil {
		return Result{Status: Failed}, err
	}
	cutoffs := rs.Cutoffs
	if cutoffs == nil {
		cutoffs = Luby(100)
	}
	var lastDeadEnd uint64
	r.search.OnDeadEnd = followedBy(func(e Event) {
		if e.DeadEnds == lastDeadEnd {
			r.stopAt(e.Nodes)
		}
	}, rs.Search.OnDeadEnd)

	var cutoffErr error
	r.supervise(ctx, func() Status {
		lastNode, run := r.lastNode, uint64(0)
		for cutoff := range cutoffs {
			if cutoff == 0 {
				cutoffErr = errorf(ErrInvalid, "cut-off %d is 0 dead ends; it must be at least 1", run+1)
				return Failed
			}
			if run > 0 {
				canceled := r.restart()
				if canceled {
					return Canceled
				}
				r.search.Order = reshuffled(rs.Search.Order, run)
			}
			lastDeadEnd = limit(r.stats.DeadEnds, cutoff)
			r.stopAt(lastNode)
			status := r.walk(nil)
			if status != Stopped || r.stats.Nodes == lastNode {
				return status
			}
			run++
		}
		cutoffErr = errorf(ErrNodeLimit, "stopped after %d runs, since there are no more cut-offs", run)
		return Stopped
	})
	return r.Result(), cmp.Or(cutoffErr, r.err)
}

// reshuffled returns the order for a run after the first.
func reshuffled(order Order, run uint64) Order {
	return withSeed(order, func(seed uint64) uint64 { return scramble.Word(scramble.Word(seed) + run) })
}

// startFirst is Start with a limit of one solution, for Restarts and LimitedDiscrepancy.
func (s Search) startFirst(b *Board) (*Run, error) {
	s.MaxSolutions, s.Workers = 1, min(s.Workers, 1)
	return s.Start(b)
}

// restart takes back every queen, so that the next walk begins at the root.
func (r *Run) restart() (canceled bool) {
	for _, c := range r.path[:r.depth+1] {
		c.untried.Clear()
	}
	status := r.walk(nil) // With nothing left to try, walk only backtracks.
	if status == Canceled {
		return true
	}
	r.stage, r.refusing = unexamined, false
	return false
}
