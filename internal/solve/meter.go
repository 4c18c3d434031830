package solve

import "github.com/backtrack/backtrack/internal/halt"

// Work holds counters that mean the same as those of backtrack.Stats.
type Work struct {
	Nodes, Backtracks, DeadEnds uint64
	NodesByDepth                []uint64 // indexed by the number of queens already placed
}

// A meter adds up the work of all the methods, and tells them when to stop.
type meter struct {
	Work
	maxNodes uint64
	watch    halt.Watch
}

// isSpent reports whether one more node would pass the limit, or the context has ended.
func (m *meter) isSpent() bool { return m.Nodes == m.maxNodes || m.watch.Ended() }

func (m *meter) countNode(depth int) {
	m.Nodes++
	m.NodesByDepth[depth]++
}
