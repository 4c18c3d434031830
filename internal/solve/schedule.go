package solve

import (
	"cmp"
	"math"

	"github.com/backtrack/backtrack/internal/scramble"
)

// A method works on a board a little at a time.
type method interface {
	// run continues for the given amount of work, counted in nodes of a search or in steps of
	// repair.
	run(work uint64) Outcome

	// queen returns the i-th queen of the solution, once there is one.
	queen(i int) (row, col int)
}

// A program may use a seed to identify a puzzle, so the solution that a seed gives on a small board
// must stay the same. The probes that run first must therefore never change. That includes these
// two constants, the length of a turn, and the order in which each probe tries squares.
const (
	maxProbedSize = 64 // the size of the largest board that is probed first
	numProbes     = 8
)

// These constants set how much time repair gets (see ticks.go). On a large sparse board, where
// repair is the more likely to succeed, it gets as much as the complete search. It gets 1/32 as
// much on a small sparse board, and 1/8 as much on a dense board.
const (
	smallBoardRepairParts = 32
	denseBoardRepairParts = 8
	smallBoardRows        = 64 // the most open rows that a small board has
)

const (
	tightDelay      = 128 // the number of sweeps that the tight search is charged for in advance
	minTightDensity = 0.3 // Tight boards have a density of about 0.5, and hard random ones of 0.2.
)

// patience is how many turns of repair a board gets if it is too large to search. The first turn is
// nearly always enough.
const patience = 100

// A schedule gives the methods their turns at one board.
type schedule struct {
	Options
	board Board
	meter *meter
	last  method // the method that had the last turn
}

// A player is a method together with an account of the time that it has used. Time is measured in
// ticks, which are estimated from the number of nodes (see ticks.go).
type player struct {
	method
	ticksPerNode float64 // the time of one node, divided by the method's share of the time
	longestTurn  uint64  // the most nodes in one turn, or 0 for no limit
	clock        float64 // the ticks charged so far, starting with the cost of setting up
}

// run chooses the methods for the board and gives them turns. Repair solves most boards in linear
// time, and the weighing decides boards whose blocked squares form a pattern. Only a complete
// search can decide every board.
func (s *schedule) run() Outcome {
	b := s.board
	nodes := 2*uint64(b.numOpen()) + 100 // the length of a turn
	if b.Size <= maxProbedSize {
		if outcome := s.probe(nodes); outcome != Undecided {
			return outcome
		}
	}

	local := newRepair(b, s.meter, s.Seed)
	sparse := newSparseSearch(b, s.meter, [2][]int{})
	if sparse != nil || b.numOpen() <= s.MaxSearchRows {
		return s.takeTurns(s.players(sparse, local), nodes)
	}
	outcome := Undecided
	for turn := 0; turn < patience && outcome == Undecided; turn++ {
		outcome = s.give(local, nodes)
	}
	return outcome
}

// players returns a complete search, repair, the weighing and, on a small board, the tight search.
// The first is sparse, or a dense search if sparse is nil.
func (s *schedule) players(sparse *sparseSearch, local *repair) []player {
	b := s.board
	open := float64(b.numOpen())

	search := player{method: newDenseSearch(b, s.meter, s.shuffled(1)), ticksPerNode: b.denseNodeTicks()}
	search.clock = open * b.readRowTicks()
	repairParts := float64(denseBoardRepairParts)
	density := 1.0 // the fraction of the squares in open lines that are legal; 1 if unknown
	if sparse != nil {
		search = player{method: sparse, ticksPerNode: b.sparseNodeTicks()}
		density = max(float64(len(sparse.squares)), open) / (open * open)
		repairParts = 1
		if open <= smallBoardRows {
			repairParts = smallBoardRepairParts
		}
	}

	// On a large board, a node of the search takes as long as hundreds of repair steps, so the
	// search gets fewer nodes in a turn.
	search.longestTurn = uint64(max(2*open*stepTicks*denseBoardRepairParts/search.ticksPerNode, 1000))

	// Most sparse boards are random. The sparse search benefits from getting weights early, but
	// probes seldom help on such boards. So the weighing's share of the time is density², and its
	// first turn comes after the time that 1/density sweeps would take (see weights.go).
	weighNode := max(b.sweepRowTicks(density), b.denseNodeTicks())
	weigh := player{
		method:       &weighing{board: b, meter: s.meter, seed: s.Seed, sparse: sparse},
		ticksPerNode: weighNode / (density * density),
		clock:        weighNode * open / density,
	}
	players := []player{search, {method: local, ticksPerNode: stepTicks * repairParts}, weigh}
	if b.Size > maxTightSize {
		return players
	}

	// The tight search takes nearly all the time on a dense board that it can probe, and very little on
	// a sparse one. It is charged for some sweeps in advance, since the others settle easy boards sooner.
	parts := 64.0
	if sparse == nil {
		parts = 4
	} else if density >= minTightDensity {
		parts = 1.0 / 8
	}
	tight := player{method: newTightSearch(b, s.meter, s.Seed), ticksPerNode: weighNode * parts}
	tight.clock = tightDelay * open * tight.ticksPerNode
	return append(players, tight)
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
