// Package solve finds one solution of a board, or proves that there is none.
//
// No one method suits every board, so several take turns (schedule.go):
//
//	formula.go   fills an empty board by a closed formula
//	repair.go    is a local search, which solves most boards in linear time but proves little
//	sparse.go    is a complete search for boards with few legal squares
//	dense.go     is a complete search for any board
//	weighing.go  gives each square a weight (weights.go), and uses the weights to guide a
//	             probe or to prove that there is no solution (proof.go)
//	tight.go     is a complete search for boards whose rows only just fit on their diagonals
//
// least.go finds the solution that sorts first, by solving one board after another.
//
// A line is a row or a column, and in the last two methods also a diagonal. A line is open if it has no
// queen. A probe is a search that gives up after a few nodes. A board is dead if it has no solution.
//
// All the methods count their work on one meter (meter.go), and none of them reads a clock. So the
// same board and seed give the same result on every machine.
package solve

import (
	"context"
	"math"

	"github.com/backtrack/backtrack/internal/halt"
)

// Options say how to solve.
type Options struct {
	Seed          uint64
	MaxNodes      uint64
	MaxSearchRows int // a board with more open rows gets only repair, unless it is sparse

	// Least asks for the solution that sorts first. Unless OnRow is nil, it is then called as the work
	// on each row begins.
	Least bool
	OnRow func(row int)
}

// An Outcome says how the work on a board ended, or how one turn of a method ended.
type Outcome int

// The outcomes.
const (
	Undecided  Outcome = iota // the allotted work was done without an answer
	Solved                    // there is a solution
	Impossible                // it is proved that there is none
	Halted                    // the node limit was reached, or the context ended
)

// A Result is an outcome, and the work that it took.
type Result struct {
	Outcome Outcome
	Work

	// Queen returns the i-th queen of the solution. There is one queen for each open row, and the
	// queens are in no particular order. Queen is nil unless the outcome is Solved.
	Queen func(i int) (row, col int)
}

// Run solves b. The outcome can be Undecided only if b has more than o.MaxSearchRows open rows.
func Run(ctx context.Context, b Board, o Options) Result {
	open := b.numOpen()
	isEmpty := open == b.Size && b.NumBlocked == 0
	if open == 0 || isEmpty && b.Size >= 4 && o.Seed == 0 && !o.Least {
		queen := func(row int) (int, int) { return row, knightsColumn(b.Size, row) }
		return Result{Outcome: Solved, Queen: queen}
	}

	m := &meter{maxNodes: o.MaxNodes, watch: halt.New(ctx)}
	m.NodesByDepth = halt.Make[uint64](&m.watch, open)
	if m.NodesByDepth == nil {
		return Result{Outcome: Halted}
	}
	outcome, queen := o.solve(b, m)
	if outcome == Solved && o.Least {
		outcome, queen = o.lower(b, m, queen)
	}
	return Result{outcome, m.Work, queen}
}

// solve lets the methods take turns at a board that has an open row.
func (o Options) solve(b Board, m *meter) (_ Outcome, queen func(i int) (row, col int)) {
	s := schedule{Options: o, board: b, meter: m}
	if outcome := s.run(); outcome != Solved {
		return outcome, nil
	}
	return Solved, s.last.queen
}

// IsDead reports whether the weights alone prove that b has no solution. It gives up when the
// weights converge, or after about the time that a search of the given number of nodes would take.
func IsDead(ctx context.Context, b Board, nodes float64) bool {
	const maxTries = 64 // the weights of a barely solvable board never converge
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
