package solve

import (
	"math"

	"github.com/backtrack/backtrack/internal/scramble"
)

// A method works on a board a little at a time.
type method interface {
	// run goes on for so much work: nodes of a search, or steps of repair.
	run(work uint64) Outcome

	// queen returns the i-th queen of the solution, once there is one.
	queen(i int) (row, col int)
}

// A seed names a puzzle in someone's game, so the probes that come first never
// change: these two constants, the length of a turn, and the order of each.
const (
	maxProbedSize = 64 // rows
	numProbes     = 8
)

// The rest is set by measurement.
const (
	// With so few open rows, a board may be sparse even without a blocked square.
	fewOpenRows = 300

	// A step of repair takes the same time on any board, and a node takes longer
	// the more rows are open. So many open rows make a node as slow as a step:
	sparseRowsPerStep = 64
	denseRowsPerStep  = 32

	// Beside the sparse search on a wide board, repair is the likelier to win, and
	// gets half the time. Elsewhere it gets a sixteenth.
	minorShare             = 16
	smallBoardNodesPerStep = 2 * minorShare

	// Repair is mostly done before the dense search would have counted its lines.
	headStartSteps        = 1000
	wordsPerHeadStartStep = 128

	// A board that is too large to search gets so many turns of repair. The first
	// nearly always does.
	patience = 100
)

// A schedule gives the methods their turns at one board.
type schedule struct {
	Options
	board Board
	meter *meter
	last  method // the one that had the last turn
}

// run picks the methods. Repair finds most solutions in linear time, but only
// a complete search proves that there is none, so the two take turns.
func (s *schedule) run() Outcome {
	b := s.board
	open := uint64(b.numOpen())
	nodes := 2*open + 100               // in a turn of a search
	words := open * uint64(b.Size) / 64 // that hold the squares of the open rows

	dense := newDenseSearch(b, s.meter, nil)
	outcome := Undecided
	switch {
	case b.Size <= maxProbedSize:
		outcome = s.probe(nodes)
	case b.Size <= s.MaxSearchRows && (open <= fewOpenRows || uint64(b.NumBlocked) >= words):
		// Laying out a sparse board takes longer than a short proof, so a board
		// that may be one first gets a turn of the search that needs no layout.
		outcome = s.give(dense, nodes)
	}
	if outcome != Undecided {
		return outcome
	}

	local := newRepair(b, s.meter, s.Seed)
	if sparse := newSparseSearch(b, s.meter); sparse != nil {
		steps := nodes * open / sparseRowsPerStep
		if open <= maxProbedSize {
			steps = nodes / smallBoardNodesPerStep
		}
		return s.alternate(sparse, nodes, local, steps)
	}
	if open > uint64(s.MaxSearchRows) {
		for turn := 0; turn < patience && outcome == Undecided; turn++ {
			outcome = s.give(local, nodes)
		}
		return outcome
	}
	outcome = s.give(local, headStartSteps+words/wordsPerHeadStartStep)
	if outcome != Undecided {
		return outcome
	}
	return s.alternate(dense, nodes, local, 1+nodes*open/(denseRowsPerStep*minorShare))
}

func (s *schedule) give(m method, work uint64) Outcome {
	s.last = m
	return m.run(work)
}

func (s *schedule) alternate(search method, nodes uint64, local method, steps uint64) Outcome {
	for {
		outcome := s.give(search, nodes)
		if outcome == Undecided {
			outcome = s.give(local, steps)
		}
		if outcome != Undecided {
			return outcome
		}
	}
}

// probe makes a few short searches, each in a shuffled order of its own.
func (s *schedule) probe(nodes uint64) Outcome {
	m := s.meter
	defer func() { m.maxNodes = s.MaxNodes }()
	for attempt := uint64(1); attempt <= numProbes; attempt++ {
		shuffle := scramble.NewShuffle(scramble.Word(s.Seed) + attempt)
		order := func(row, col int) float64 { return float64(shuffle.Rank(row, col)) }
		m.maxNodes = min(m.Nodes+nodes, s.MaxNodes)
		outcome := s.give(newDenseSearch(s.board, m, order), math.MaxUint64)
		if outcome != Halted || m.Nodes == s.MaxNodes || m.watch.EndedNow() {
			return outcome
		}
	}
	return Undecided
}
