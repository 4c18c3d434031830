package backtrack

import (
	"cmp"
	"math"

	"github.com/backtrack/backtrack/internal/exact"
	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/meter"
)

// Widened returns a copy of b that takes the wide path whatever its size.
func Widened(b *Board) *Board {
	wide := &Board{size: b.size, squares: legal.NewWide(b.size)}
	for _, s := range b.queens() {
		wide.put(s)
	}
	for _, s := range b.Blocked() {
		wide.block(s)
	}
	return wide
}

// ExactNodes returns what the complete search of Solve needs for b on its own.
func ExactNodes(b *Board) uint64 {
	m := &meter.Meter{ByDepth: make([]uint64, b.numOpen()), MaxNodes: math.MaxUint64}
	exact.New(&b.squares, b.size, m).Run(math.MaxUint64)
	return m.Nodes
}

// DenseStats runs the other complete search on its own, a few nodes at a time.
func DenseStats(b *Board) (_ Stats, solved bool) {
	m := &meter.Meter{ByDepth: make([]uint64, b.numOpen()), MaxNodes: math.MaxUint64}
	search, outcome := exact.NewDense(&b.squares, b.size, m), meter.Undecided
	for outcome == meter.Undecided {
		outcome = search.Run(3)
	}
	return Stats{Nodes: m.Nodes, Backtracks: m.Backtracks, DeadEnds: m.DeadEnds}, outcome == meter.Solved
}

// WithKernel returns c held to one kernel.
func WithKernel(c Counter, kernel string) Counter {
	c.kernel = kernel
	return c
}

// Altered returns t with another plan name, unless that is "", and another sum.
func Altered(t Tally, plan, sum string) Tally {
	state := *t.state
	state.Plan = cmp.Or(plan, state.Plan)
	if err := state.Sum.UnmarshalText([]byte(sum)); err != nil {
		panic(err)
	}
	return Tally{&state}
}

// Overrun returns t with one more task begun.
func Overrun(t Tally) Tally {
	state := *t.state
	state.Next++
	return Tally{&state}
}
