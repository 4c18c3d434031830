// Package solve finds one solution of a board, or proves that there is none.
//
// No one method suits every board, so several take turns (schedule.go):
//
//	formula.go   fills an empty board
//	repair.go    local search: finds most solutions in linear time, but proves little
//	sparse.go    a complete search for boards with few legal squares
//	dense.go     a complete search for any board; cut short, it is a probe
//	weighing.go  weighs the lines (weights.go), to guide a probe or prove a board dead (proof.go)
//
// They count their work on one meter (meter.go), and none looks at a clock, so a
// board and a seed give the same result everywhere.
package solve

import (
	"context"
	"math"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// A Board is a board to solve. No method changes it.
type Board struct {
	*legal.Tracker
	Size       int
	NumBlocked int
}

func (b Board) numOpen() int { return b.Open(legal.Rows).Len() }

// Options say how to solve.
type Options struct {
	Seed          uint64
	MaxNodes      uint64
	MaxSearchRows int // with more open rows than this, a board is only repaired
}

// An Outcome is how the work on a board ended, or one turn at it.
type Outcome int

// The outcomes.
const (
	Undecided  Outcome = iota // the time for it was up
	Solved                    // there is a solution
	Impossible                // it is proved that there is none
	Halted                    // the nodes ran out, or the context ended
)

// A Result is an outcome, and the work that it took.
type Result struct {
	Outcome Outcome
	Work

	// Queen returns the queens of the solution, one for each open row, in any order.
	Queen func(i int) (row, col int)
}

// Run solves b. The outcome is Undecided only past MaxSearchRows.
func Run(ctx context.Context, b Board, o Options) Result {
	open := b.numOpen()
	isEmpty := open == b.Size && b.NumBlocked == 0
	if open == 0 || isEmpty && b.Size >= 4 && o.Seed == 0 {
		queen := func(row int) (int, int) { return row, knightsColumn(b.Size, row) }
		return Result{Outcome: Solved, Queen: queen}
	}

	m := &meter{maxNodes: o.MaxNodes, watch: halt.New(ctx)}
	m.NodesByDepth = halt.Make[uint64](&m.watch, open)
	if m.NodesByDepth == nil {
		return Result{Outcome: Halted}
	}
	s := schedule{Options: o, board: b, meter: m}
	outcome := s.run()
	result := Result{Outcome: outcome, Work: m.Work}
	if outcome == Solved {
		result.Queen = s.last.queen
	}
	return result
}

// IsDead reports whether the weights alone prove that b has no solution. It tries
// until they settle, and for no longer than a search of so many nodes would take.
func IsDead(ctx context.Context, b Board, nodes float64) bool {
	const maxTries = 64 // the factors of a board that is barely alive never settle
	open := b.numOpen()
	if open == 0 {
		return false
	}
	ticks := nodes * (b.denseNodeTicks() + b.readRowTicks())
	tries := int(min(ticks/(sweepsPerProof*float64(open)*b.sweepRowTicks(1)), maxTries))
	if tries == 0 {
		return false
	}

	m := &meter{Work: Work{NodesByDepth: make([]uint64, open)}, maxNodes: math.MaxUint64, watch: halt.New(ctx)}
	w := newWeights(b, m)
	if w == nil {
		return false
	}
	for range tries {
		outcome := w.tryProof()
		if outcome != Undecided || w.isSettled() {
			return outcome == Impossible
		}
	}
	return false
}
