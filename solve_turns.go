package backtrack

import (
	"context"

	"github.com/backtrack/backtrack/internal/exact"
	"github.com/backtrack/backtrack/internal/meter"
	"github.com/backtrack/backtrack/internal/repair"
)

// A method works on a board a little at a time, and once solved has a queen for each open row.
type method interface {
	Run(work uint64) meter.Outcome
	Queen(i int) (row, col int)
}

// turns is the work on one board that is neither solved nor filled by formula.
type turns struct {
	ctx   context.Context
	board *Board
	seed  uint64
	meter.Meter

	probed  *Board // the solution, if a probe found it
	last    method
	outcome meter.Outcome
}

// give lets a method work, and reports whether the matter is still open.
func (t *turns) give(m method, work uint64) bool {
	t.last, t.outcome = m, m.Run(work)
	return t.outcome == meter.Undecided
}

// take picks the methods. Repair finds most solutions in linear time, but only
// a complete search proves that there is none, so the two take turns.
func (t *turns) take() {
	b, open := t.board, uint64(t.board.numOpen())
	nodes := 2*open + 100 // for each turn of a search
	// A seed names a puzzle in someone's game, so these probes never change.
	for attempt := uint64(1); b.size <= 64 && attempt <= 8; attempt++ {
		if t.outcome = t.probe(attempt, nodes); t.outcome != meter.Undecided {
			return
		}
	}

	// Laying out a sparse board takes longer than a short proof, so a board
	// that may be one first gets a turn of the search that needs no layout.
	dense, words := exact.NewDense(&b.squares, b.size, &t.Meter), open*uint64(b.size)/64
	if b.size > 64 && b.size <= MaxSearchSize && (open <= 300 || uint64(b.numBlocks) >= words) && !t.give(dense, nodes) {
		return
	}

	// A step of repair takes the same time on any board, and a node takes longer
	// the more rows are open. The divisors are by measurement.
	local := repair.New(&b.squares, b.size, t.seed, &t.Meter)
	switch sparse := exact.New(&b.squares, b.size, &t.Meter); {
	case sparse != nil && open <= 64:
		t.alternate(sparse, nodes, local, nodes/32) // repair gets a sixteenth of the time
	case sparse != nil:
		t.alternate(sparse, nodes, local, nodes*open/64) // about half: here it is the likelier to win
	case open <= MaxSearchSize:
		// Repair is mostly done before the search would have read its words.
		if t.give(local, 1000+words/128) {
			t.alternate(dense, nodes, local, 1+nodes*open/512) // a sixteenth
		}
	default:
		const patience = 100 // turns, where the first nearly always does
		for range patience {
			if !t.give(local, nodes) {
				return
			}
		}
	}
}

func (t *turns) alternate(search method, nodes uint64, local method, steps uint64) {
	for undecided := true; undecided; {
		undecided = t.give(search, nodes) && t.give(local, steps)
	}
}

// probe makes one short [Search], in a shuffled order of its own.
func (t *turns) probe(attempt, nodes uint64) meter.Outcome {
	order := Shuffled{scramble(t.seed) + attempt}
	r := Search{Strategy: MRVLines{}, Order: order, MaxNodes: min(nodes, t.MaxNodes-t.Nodes), MaxSolutions: 1}.start(t.board)
	r.proceed(t.ctx, nil)
	t.Nodes, t.Backtracks, t.DeadEnds = t.Nodes+r.stats.Nodes, t.Backtracks+r.stats.Backtracks, t.DeadEnds+r.stats.DeadEnds
	for depth := range t.ByDepth {
		t.ByDepth[depth] += r.path[depth].nodes
	}
	switch {
	case r.status == Solved:
		t.probed = r.first
		return meter.Solved
	case r.status == Exhausted:
		return meter.Impossible
	case r.status == Canceled || t.Nodes == t.MaxNodes:
		return meter.Halted
	}
	return meter.Undecided
}
