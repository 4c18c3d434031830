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
	"context"
	"fmt"
	"iter"
	"math"

	"github.com/backtrack/backtrack/internal/scramble"
)

// Restarts drives a [Search] to a first solution in several short runs.
//
// The runs have to differ, or each repeats the one before. After the first run, a [Shuffled] order
// gets a new seed, which is a hash of its own seed and the run's number. The strategy and the
// callbacks live on from run to run, so a strategy may also learn from its dead ends. If the search
// has no Order and no hook of your own, nothing would make the runs differ, so the order is then
// Shuffled{}.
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
	return rs.driver().solve(ctx, b)
}

// Trace runs [Restarts.Solve] and records it, as [Search.Trace] does. Each run has a tree of its own.
func (rs Restarts) Trace(ctx context.Context, b *Board) (*Trace, error) {
	return rs.TraceToDepth(ctx, b, 0)
}

// TraceToDepth is [Restarts.Trace] with the subtrees folded, as in [Search.TraceToDepth].
func (rs Restarts) TraceToDepth(ctx context.Context, b *Board, depth int) (*Trace, error) {
	return rs.driver().trace(ctx, b, depth)
}

func (rs Restarts) driver() driver {
	rs.Search.MaxSolutions = 1
	if rs.Search.Order == nil && !rs.Search.hasOwnHook() {
		rs.Search.Order = Shuffled{}
	}
	if rs.Cutoffs == nil {
		rs.Cutoffs = Luby(100)
	}
	return driver{rs.Search, "restarts", rs.walk}
}

func (rs Restarts) walk(r *Run, announce func(string)) outcome {
	var runs uint64
	for cutoff := range rs.Cutoffs {
		if cutoff == 0 {
			return r.endWith(failed, errorf(ErrInvalid, "cut-off %d is 0 dead ends; it must be at least 1", runs+1))
		}
		if runs > 0 {
			reseed := func(seed uint64) uint64 { return scramble.Word(scramble.Word(seed) + runs) }
			if why := r.rewind(withSeed(rs.Search.Order, reseed)); why != goOn {
				return why
			}
		}
		runs++
		announce(fmt.Sprint("run ", runs))
		// A node leads to one dead end at most, so an allowance of nodes cannot pass the cut-off.
		for last := limit(r.stats.DeadEnds, cutoff); r.stats.DeadEnds < last; {
			if why := r.advance(last - r.stats.DeadEnds); why != paused {
				return why
			}
		}
		if r.stats.Nodes == r.lastNode {
			return nodeLimit
		}
	}
	return r.endWith(nodeLimit, errorf(ErrNodeLimit, "stopped after %d runs, since there are no more cut-offs", runs))
}
