package solve

import (
	"cmp"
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

// The complete search has a full share of the time (ticks.go). Repair has as much on
// a wide sparse board, where it is the likelier to win, and elsewhere 1/32 or 1/8 of it.
const (
	smallBoardRepairParts = 32
	denseBoardRepairParts = 8
	smallBoardRows        = 64 // open ones
)

// A board that is too large to search gets so many turns of repair. The first
// nearly always does.
const patience = 100

// A schedule gives the methods their turns at one board.
type schedule struct {
	Options
	board Board
	meter *meter
	last  method // the one that had the last turn
}

// A player is a method that takes turns.
type player struct {
	method
	ticksPerNode float64 // what a node takes, divided by the share of the method
	longestTurn  uint64  // Unless it is 0, this limits the nodes of a turn.
	clock        float64 // its ticks so far; the first are for setting it up
}

// run picks the methods. Repair finds most solutions in linear time, the weights
// settle boards with a shape, and only a complete search settles every board.
func (s *schedule) run() Outcome {
	b := s.board
	nodes := 2*uint64(b.numOpen()) + 100 // in a turn
	if b.Size <= maxProbedSize {
		if outcome := s.probe(nodes); outcome != Undecided {
			return outcome
		}
	}

	local := newRepair(b, s.meter, s.Seed)
	sparse := newSparseSearch(b, s.meter)
	if sparse != nil || b.numOpen() <= s.MaxSearchRows {
		return s.takeTurns(s.players(sparse, local), nodes)
	}
	outcome := Undecided
	for turn := 0; turn < patience && outcome == Undecided; turn++ {
		outcome = s.give(local, nodes)
	}
	return outcome
}

// players returns a complete search, repair and the weighing. Sparse may be nil.
func (s *schedule) players(sparse *sparseSearch, local *repair) []player {
	b := s.board
	open := float64(b.numOpen())

	search := player{method: newDenseSearch(b, s.meter, s.shuffled(1)), ticksPerNode: b.denseNodeTicks()}
	search.clock = open * b.readRowTicks()
	repairParts := float64(denseBoardRepairParts)
	density := 1.0 // the share of legal squares where open lines cross, as far as is known
	if sparse != nil {
		search = player{method: sparse, ticksPerNode: b.sparseNodeTicks()}
		density = max(float64(len(sparse.squares)), open) / (open * open)
		repairParts = 1
		if open <= smallBoardRows {
			repairParts = smallBoardRepairParts
		}
	}

	// On a large board a node of the search takes as long as hundreds of steps, so it gets fewer in a turn.
	search.longestTurn = uint64(max(2*open*stepTicks*denseBoardRepairParts/search.ticksPerNode, 1000))

	// Sparse boards are mostly random. Their search wants its weights soon, but
	// probes do little for them. So the weighing has a share of density², and its
	// first turn comes after the time of 1/density sweeps.
	weighNode := max(b.sweepRowTicks(density), b.denseNodeTicks())
	weigh := player{
		method:       &weighing{board: b, meter: s.meter, seed: s.Seed, sparse: sparse},
		ticksPerNode: weighNode / (density * density),
		clock:        weighNode * open / density,
	}
	return []player{search, {method: local, ticksPerNode: stepTicks * repairParts}, weigh}
}

// takeTurns gives each turn to the player that has had the least time.
func (s *schedule) takeTurns(players []player, nodes uint64) Outcome {
	for {
		next := &players[0]
		for i := range players {
			if players[i].clock < next.clock {
				next = &players[i]
			}
		}
		before := s.meter.Nodes
		outcome := s.give(next.method, min(nodes, cmp.Or(next.longestTurn, nodes)))
		if outcome != Undecided {
			return outcome
		}
		next.clock += float64(float64(s.meter.Nodes-before) * next.ticksPerNode)
	}
}

func (s *schedule) give(m method, work uint64) Outcome {
	s.last = m
	return m.run(work)
}

// probe makes a few short searches, each in a shuffled order of its own.
func (s *schedule) probe(nodes uint64) Outcome {
	m := s.meter
	defer func() { m.maxNodes = s.MaxNodes }()
	for attempt := uint64(1); attempt <= numProbes; attempt++ {
		m.maxNodes = min(m.Nodes+nodes, s.MaxNodes)
		outcome := s.give(newDenseSearch(s.board, m, s.shuffled(attempt)), math.MaxUint64)
		if outcome != Halted || m.Nodes == s.MaxNodes || m.watch.EndedNow() {
			return outcome
		}
	}
	return Undecided
}

func (s *schedule) shuffled(attempt uint64) order {
	shuffle := scramble.NewShuffle(scramble.Word(s.Seed) + attempt)
	return func(row, col int) float64 { return float64(shuffle.Rank(row, col)) }
}
