package solve

// A board is tight if its open rows only just fit on its free diagonals. Plain backtracking drowns
// in such a board, because it notices the shortage only in the last rows. The weights cannot prove
// anything either, as long as fractions of queens would still fit.
//
// What both miss is that the number of queens on one side of a diagonal is a whole number. Draw a
// line, called a cut, between two neighboring diagonals. Suppose that fractions of queens fit only
// if between 11.4 and 11.7 of them stand before the cut. Then there is no solution.
//
// So this search keeps a lower and an upper bound on the count of queens before every cut, in both
// directions (cuts.go). At each step it does three things:
//
//  1. It narrows. It weighs the squares with the diagonals held to those bounds (weights.go), and
//     turns the weights into prices. The prices rule out squares and counts, and show which
//     diagonals must get a queen (proof.go, auction.go).
//  2. It probes, with a short sparse search in which those diagonals are lines to branch on too.
//  3. If neither has settled the board, it splits the board in two: at most 11 queens before some
//     cut, or at least 12. Fractions of queens fit far worse in both halves.
//
// Only steps in integers rule anything out. The weights choose the prices and the cut, and a bad
// choice costs nothing but time.

import (
	"math"
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/scramble"
)

// These limits keep the memory of the tight search below 100 MB: at most 5 MB for its tables, 35 MB
// for a probe, and 50 kB for each branch on its two stacks. A few megabytes are usual. A larger board
// is left to the other methods, and so is a branch that would make a stack too deep.
const (
	maxTightSize = 128
	maxWaiting   = 500
)

// These constants were tuned by measurement.
const (
	maxRounds      = 60   // A round is a few sweeps and one narrowing.
	roundsPerSum   = 3    // So often, a narrowing also holds the diagonals to their sum.
	narrowedExcess = 0.04 // The rounds end when the weights are this near to settled.

	// A probe gets more nodes at each step, since most boards need only the first few steps.
	probeNodesPerStep = 2000
	maxProbeNodes     = 20_000

	// Splits at cuts are best for a proof, but may lose their way on a board that has many solutions.
	// So after the first few steps, one in stepsPerDive goes to a second search, which splits at
	// squares.
	stepsPerDive = 4
)

type tightSearch struct {
	given Board
	meter *meter
	seed  uint64

	// Each stack holds boards that together have all the solutions. The last is examined next.
	byCuts, bySquares []*branch
	steps             uint64
	maxProbe          uint64 // Tests set this to 0, so that no probe hides a fault in the narrowing.

	weights  *weights
	auctions [2]auction
	solution *legal.Tracker
}

// A branch is a board, and what the search knows about it. The squares that are ruled out are
// blocked.
type branch struct {
	legal.Tracker
	cuts    [2]cuts // for the rising and the falling diagonals
	factors [numKinds][]float64
}

func (b *branch) clone() *branch {
	c := &branch{Tracker: b.Clone(), cuts: [2]cuts{b.cuts[0].clone(), b.cuts[1].clone()}}
	for kind, factors := range b.factors {
		c.factors[kind] = slices.Clone(factors)
	}
	return c
}

func newTightSearch(b Board, m *meter, seed uint64) *tightSearch {
	return &tightSearch{given: b, meter: m, seed: seed, maxProbe: maxProbeNodes}
}

// root prepares the search, and returns the branch of the given board. It returns nil if the context
// ends first.
func (s *tightSearch) root() *branch {
	if s.weights = newWeights(s.given, s.meter); s.weights == nil {
		return nil
	}
	s.weights.chain = newChain(s.given)
	return &branch{s.given.Clone(), [2]cuts{newCuts(s.given), newCuts(s.given)}, s.weights.factors}
}

func (s *tightSearch) queen(i int) (row, col int) {
	row = slices.Collect(s.given.Open(legal.Rows).All())[i]
	return row, s.solution.Queen(legal.Rows, row)
}

// run takes one step.
func (s *tightSearch) run(uint64) Outcome {
	s.steps++
	if s.steps == 1 {
		s.byCuts = []*branch{s.root()}
	}
	if s.weights == nil {
		return Halted
	}
	stack, isDive := &s.byCuts, s.steps%stepsPerDive == 0 && s.steps > 2*stepsPerDive
	if isDive {
		stack = &s.bySquares
	}
	last := len(*stack) - 1
	b := (*stack)[last]
	outcome := s.narrow(b)
	if outcome == Undecided {
		outcome = s.probe(b)
	}
	if outcome == Impossible && last > 0 {
		*stack = (*stack)[:last]
		return Undecided
	}
	if outcome != Undecided || last == maxWaiting {
		return outcome
	}

	if s.steps == 1 {
		s.bySquares = []*branch{b.clone()}
	}
	likelier := b.clone()
	if isDive || !s.splitAtCut(likelier, b) {
		s.splitAtSquare(likelier, b)
	}
	*stack = append(*stack, likelier)
	return Undecided
}

// narrow rules out what it can, first by the prices of the weights and then by those of the moments.
// Unless the outcome is Impossible or Halted, it leaves s.weights on b.
func (s *tightSearch) narrow(b *branch) Outcome {
	if outcome := s.narrowByWeights(b); outcome != Undecided {
		return outcome
	}
	s.weights.prices.setMoments(s.given.Size)
	outcome, hasChanged := s.narrowByPrices(b, true)
	if outcome == Undecided && hasChanged {
		return s.narrowByWeights(b)
	}
	return outcome
}

func (s *tightSearch) narrowByWeights(b *branch) Outcome {
	w := s.weights
	w.moveTo(&b.Tracker)
	w.factors, w.cuts = b.factors, &b.cuts
	outcome := s.tidy(b)
	for round := 1; outcome == Undecided && round <= maxRounds && (round == 1 || w.excess > narrowedExcess); round++ {
		if outcome = w.sweep(sweepsPerProof); outcome == Undecided {
			w.setPrices()
			outcome, _ = s.narrowByPrices(b, round%roundsPerSum == 0)
			w.cool()
		}
	}
	return outcome
}

// narrowByPrices rules out the counts and the squares that would use up more than the slack of the
// current prices. With usesSums, it also holds each direction's diagonals to their sum.
func (s *tightSearch) narrowByPrices(b *branch, usesSums bool) (_ Outcome, hasChanged bool) {
	p, board := &s.weights.prices, &s.weights.board
	slack, ok := p.slackBeforeDiagonals(board, &s.meter.watch)
	if !ok {
		return Halted, false
	}
	for i := range s.auctions {
		sum := anySum
		if usesSums {
			sum = board.diagonalSums()[i]
		}
		slack += s.auctions[i].dearest(&b.cuts[i], p[rising+i], sum)
	}
	if slack < 0 {
		return Impossible, false
	}
	for i := range s.auctions {
		hasChanged = s.auctions[i].narrow(slack) || hasChanged
	}
	for row := range b.Open(legal.Rows).All() {
		most := p.cheapest(board, row) + slack
		for col := range board.colsOf(row).All() {
			lines := board.linesOf(row, col)
			if p.of(lines)+s.auctions[0].losses[lines[rising]]+s.auctions[1].losses[lines[falling]] > most {
				b.FlipBlock(row, col)
				hasChanged = true
			}
		}
	}
	if !hasChanged {
		return Undecided, false
	}
	return s.tidy(b), true
}

// tidy must follow every change to a branch. It takes the diagonals that have no legal square out of
// the cuts, and narrows each cut by its neighbors.
func (s *tightSearch) tidy(b *branch) Outcome {
	board := &s.weights.board
	var hasSquare [numKinds][2 * maxTightSize]bool
	for row := range b.Open(legal.Rows).All() {
		for col := range board.colsOf(row).All() {
			lines := board.linesOf(row, col)
			hasSquare[rising][lines[rising]], hasSquare[falling][lines[falling]] = true, true
		}
	}
	for i := range b.cuts {
		if !b.cuts[i].keep(hasSquare[rising+i][:]) {
			return Impossible
		}
	}
	return Undecided
}

// probe runs a short sparse search, which tries heavy squares first.
func (s *tightSearch) probe(b *branch) Outcome {
	board := s.weights.board.Board
	nodes := min(s.steps*probeNodesPerStep, s.maxProbe)
	if board.numOpen() == 1 {
		nodes = 2 // The last queen is never placed by a split.
	}
	search := newSparseSearch(board, s.meter, [2][]int{b.cuts[0].needed(), b.cuts[1].needed()})
	if search == nil {
		return Undecided
	}
	s.weights.weigh(column)
	shuffle := scramble.NewShuffle(scramble.Word(s.seed) + s.steps)
	search.restartWith(func(row, col int) float64 {
		return s.weights.of(row, col) * (1 + float64(shuffle.Rank(row, col))/scramble.Ranks)
	})
	outcome := search.run(nodes)
	for i := 0; outcome == Solved && i < search.open; i++ {
		b.FlipQueen(search.queen(i))
		s.solution = &b.Tracker
	}
	return outcome
}

// splitAtCut divides the counts of one cut between two copies of a branch. It reports false if every
// count is already known.
func (s *tightSearch) splitAtCut(likelier, other *branch) bool {
	best, direction := split{}, 0
	for i := range other.cuts {
		if split := s.weights.chain.bestSplit(&other.cuts[i], other.factors[rising+i]); split.score > best.score {
			best, direction = split, i
		}
	}
	fewer, more := likelier, other
	if best.isMoreLikelier {
		fewer, more = other, likelier
	}
	if best.score > 0 {
		fewer.cuts[direction].counts[best.cut].hi = best.count
		more.cuts[direction].counts[best.cut].lo = best.count + 1
	}
	return best.score > 0
}

// splitAtSquare puts a queen on a square of one copy of a branch, and blocks that square in the
// other. It takes the heaviest square of the line whose weight is least spread out.
func (s *tightSearch) splitAtSquare(with, without *branch) {
	w := s.weights
	w.weigh(column)
	const rowKind = numKinds
	var lines [numKinds + 1][2 * maxTightSize]struct {
		spread, heaviest float64
		row, col         int
	}
	for row := range with.Open(legal.Rows).All() {
		for col := range w.board.colsOf(row).All() {
			weight, through := w.of(row, col), w.board.linesOf(row, col)
			for kind, index := range append(through[:], row) {
				line := &lines[kind][index]
				line.spread += math.Sqrt(weight)
				if weight >= line.heaviest {
					line.heaviest, line.row, line.col = weight, row, col
				}
			}
		}
	}
	row, col, least := 0, 0, math.Inf(1)
	for kind, needed := range [...][]int{
		column: slices.Collect(with.Open(legal.Cols).All()), rowKind: slices.Collect(with.Open(legal.Rows).All()),
		rising: with.cuts[0].needed(), falling: with.cuts[1].needed(),
	} {
		for _, index := range needed {
			if line := lines[kind][index]; line.spread > 0 && line.spread < least {
				row, col, least = line.row, line.col, line.spread
			}
		}
	}
	without.FlipBlock(row, col)
	with.FlipQueen(row, col)
	for i := range with.cuts {
		with.cuts[i].fill(w.board.linesOf(row, col)[rising+i])
	}
}
