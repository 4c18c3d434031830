// Package meter adds up the work of the methods that take turns at solving one
// board, and tells them when to stop.
package meter

import "github.com/backtrack/backtrack/internal/halt"

// A Meter counts as backtrack.Stats does.
type Meter struct {
	Nodes, Backtracks, DeadEnds uint64
	ByDepth                     []uint64 // the nodes, by how many queens had been placed before
	MaxNodes                    uint64
	Watch                       halt.Watch
}

// Place counts a queen that is about to be placed. It reports false instead if
// that would pass the limit, or if the context has ended.
func (m *Meter) Place(depth int) bool {
	if m.Nodes == m.MaxNodes || m.Watch.Ended() {
		return false
	}
	m.Nodes++
	m.ByDepth[depth]++
	return true
}

// An Outcome is how a method's turn ended.
type Outcome int

// The outcomes.
const (
	Undecided  Outcome = iota // its turn is over
	Solved                    // it has a solution
	Impossible                // it has proved that there is none
	Halted                    // the meter said to stop
)
