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

	last    method
	outcome meter.Outcome
}

// give lets a method work, and reports whether the matter is still open.
func (t *turns) give(m method, work uint64) bool {
	t.last, t.outcome = m, m.Run(work)
	return t.outcome == meter.Undecided
}

// take picks the methods.
//
// Repair finds most solutions in linear time, but only a search that is never
// restarted proves that there is none. So they take turns. Repair gets about half
// the time on a wide, sparse board, where it is needed most, and else a sixteenth.
func (t *turns) take() {
	b, open := t.board, uint64(t.board.numOpen())
	nodes := 2*open + 100
	// A seed names a puzzle in someone's game, so these probes never change.
	for attempt := uint64(1); b.size <= 64 && attempt <= 8; attempt++ {
		if !t.give(&shuffledSearch{turns: t, attempt: attempt}, nodes) {
			return
		}
	}

	local := repair.New(&b.squares, b.size, t.seed, &t.Meter)
	alternate := func(complete method, steps uint64) {
		for t.give(complete, nodes) && t.give(local, steps) {
		}
	}
	switch sparse, words := exact.New(&b.squares, b.size, &t.Meter), open*uint64(b.size)/64; {
	case sparse != nil && open <= 64:
		alternate(sparse, nodes/32)
	case sparse != nil:
		alternate(sparse, nodes*open/64)
	case b.checkSearchable() != nil:
		for turn := 0; turn < 100 && t.give(local, nodes); turn++ {
		}
	// With few blocks, repair is done before the search has counted its words.
	case uint64(b.numBlocks) >= words || t.give(local, 1000+words/128):
		alternate(&shuffledSearch{turns: t}, 1+nodes*open/512)
	}
}

// A shuffledSearch is a [Search] as a method.
type shuffledSearch struct {
	*turns
	attempt uint64
	run     *Run // nil until its first turn
}

func (s *shuffledSearch) Run(nodes uint64) meter.Outcome {
	m := &s.Meter
	if s.run == nil {
		s.run = Search{Strategy: MRVLines{}, Order: Shuffled{scramble(s.seed) + s.attempt}, MaxSolutions: 1}.start(s.board)
		s.run.first = s.board // so that it makes no copy of the solution
		s.run.board.squares.StartCounts(m.Watch.Ended)
	}
	r := s.run
	if r.search.MaxNodes = min(nodes, m.MaxNodes-m.Nodes); r.search.MaxNodes == 0 {
		return meter.Halted
	}
	r.proceed(s.ctx, nil)
	m.Nodes, m.Backtracks, m.DeadEnds = m.Nodes+r.stats.Nodes, m.Backtracks+r.stats.Backtracks, m.DeadEnds+r.stats.DeadEnds
	r.stats = Stats{}
	for depth := range m.ByDepth {
		m.ByDepth[depth] += r.path[depth].nodes
		r.path[depth].nodes = 0
	}
	switch {
	case r.status == Solved:
		return meter.Solved
	case r.status == Exhausted:
		return meter.Impossible
	case r.status == Canceled || m.Nodes == m.MaxNodes:
		return meter.Halted
	}
	return meter.Undecided
}

func (s *shuffledSearch) Queen(i int) (row, col int) {
	queen := s.run.path[i].queen
	return queen.Row, queen.Col
}
