package solve

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/naive"
)

// holds reports whether a solution keeps to everything that is known about a branch.
func (b *branch) holds(solution []int) bool {
	board := Board{Tracker: &b.Tracker, Size: len(solution)}
	var taken [2][]int
	for row, col := range solution {
		if !b.Open(legal.Rows).Has(row) {
			if b.Queen(legal.Rows, row) != col {
				return false
			}
			continue
		}
		if !b.IsLegal(row, col) {
			return false
		}
		for i := range taken {
			taken[i] = append(taken[i], board.linesOf(row, col)[rising+i])
		}
	}
	for i, c := range b.cuts {
		count := 0
		for t, bounds := range c.counts {
			if count < bounds.lo || count > bounds.hi {
				return false
			}
			if t < len(c.diagonals) && slices.Contains(taken[i], c.diagonals[t].index) {
				count++
			} else if t < len(c.diagonals) && c.diagonals[t].isNeeded {
				return false
			}
		}
		if count != len(taken[i]) {
			return false
		}
	}
	return true
}

// knowledge grows with each square and count that is ruled out, and each diagonal that is needed.
func (b *branch) knowledge() (facts int) {
	for row := range b.Open(legal.Rows).All() {
		facts -= b.Count(legal.Rows, row)
	}
	for _, c := range b.cuts {
		facts += len(c.needed())
		for _, bounds := range c.counts {
			facts -= bounds.hi - bounds.lo
		}
	}
	return facts
}

// withoutProbes returns a tight search that makes no probes, and its root.
func withoutProbes(b Board) (*tightSearch, *branch) {
	s := newTightSearch(b, newMeter(b), 0)
	s.maxProbe = 0
	root := s.root()
	s.weights.moveTo(&root.Tracker)
	s.weights.cuts = &root.cuts
	return s, root
}

func TestNoWayOfNarrowingRulesOutASolution(t *testing.T) {
	t.Parallel()
	byPrices := func(set func(*weights), usesSums bool) func(*tightSearch, *branch) Outcome {
		return func(s *tightSearch, b *branch) Outcome {
			set(s.weights)
			outcome, _ := s.narrowByPrices(b, usesSums)
			return outcome
		}
	}
	moments := func(w *weights) { w.prices.setMoments(w.board.Size) }
	// Small prices often tie, and a tie shows a bound that is off by one.
	coarse := func(w *weights) {
		w.sweep(2 * sweepsPerProof)
		w.setPrices()
		for _, prices := range w.prices {
			for i := range prices {
				prices[i] /= 1 << 29
			}
		}
	}
	for name, narrow := range map[string]func(*tightSearch, *branch) Outcome{
		"moments":                byPrices(moments, false),
		"moments and sums":       byPrices(moments, true),
		"coarse prices":          byPrices(coarse, false),
		"coarse prices and sums": byPrices(coarse, true),
		"weights":                (*tightSearch).narrowByWeights,
	} {
		random := rand.New(rand.NewPCG(5, 6))
		fruitful := 0
		for range 600 {
			p := naive.Empty(5+random.IntN(5)).Block(random, random.IntN(20)).Place(random, random.IntN(3))
			solutions := p.Solutions()
			s, b := withoutProbes(boardOf(p))
			// A few splits at random cuts make the board tight.
			for outcome := s.tidy(b); len(solutions) > 0 && random.IntN(8) > 0; {
				if solutions = slices.DeleteFunc(solutions,
					func(c []int) bool { return !b.holds(c) }); len(solutions) == 0 {
					break
				}
				before := b.knowledge()
				if outcome == Undecided {
					outcome = narrow(s, b)
				}
				for _, solution := range solutions {
					if outcome != Undecided || !b.holds(solution) {
						t.Fatalf("%s: %v is lost on %v", name, solution, p)
					}
				}
				if b.knowledge() > before {
					fruitful++
				}
				counts := b.cuts[random.IntN(2)].counts
				cut := &counts[random.IntN(len(counts))]
				cut.lo += random.IntN(cut.hi-cut.lo+1) / 2
				cut.hi -= random.IntN(cut.hi-cut.lo+1) / 2
				solutions = slices.DeleteFunc(solutions, func(c []int) bool { return !b.holds(c) })
				held := len(solutions)
				outcome = s.tidy(b)
				if len(slices.DeleteFunc(slices.Clone(solutions), b.holds)) > 0 || held > 0 && outcome != Undecided {
					t.Fatalf("tidying loses a solution of %v", p)
				}
			}
		}
		if fruitful < 100 {
			t.Errorf("%s narrowed only %d times", name, fruitful)
		}
	}
}

// These are the least solutions of N=40 and N=56. Boards that keep their first queens are tight.
var leastSolutions = [][]int{
	{
		0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7, 18, 20, 22, 29, 31, 33, 35, 37, 39, 30, 32, 34, 36, 38, 19, 21, 13,
		17, 9, 11, 23, 16, 6, 27, 25, 15, 28, 26, 24,
	},
	{
		0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7, 18, 6, 21, 9, 24, 26, 28, 30, 32, 41, 43, 45, 42, 50, 52, 54, 44,
		53, 49, 46, 55, 47, 51, 48, 11, 13, 22, 20, 31, 33, 25, 15, 29, 16, 23, 17, 36, 27, 39, 19, 38, 40, 34, 37, 35,
	},
}

// keeping returns the board with the first queens of a solution, and a few of the others.
func keeping(solution []int, first int, random *rand.Rand) Board {
	b := emptyBoard(len(solution))
	for row, col := range solution {
		if row < first || random.IntN(16) == 0 {
			b.FlipQueen(row, col)
		}
	}
	return b
}

// The test follows a known solution down the tree of splits, to its last queen.
func TestASolutionOfATightBoardSurvivesEverySplit(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(7, 8))
	for trial := range 12 {
		solution := leastSolutions[trial%2]
		s, b := withoutProbes(keeping(solution, len(solution)/3+trial/2, random))
		for step := 0; b.Open(legal.Rows).Len() > 1; step++ {
			if outcome := s.narrow(b); outcome != Undecided || !b.holds(solution) {
				t.Fatalf("trial %d, step %d: the solution is lost, and the outcome is %d", trial, step, outcome)
			}
			likelier := b.clone()
			if random.IntN(4) == 0 || !s.splitAtCut(likelier, b) {
				s.splitAtSquare(likelier, b)
			}
			if likelier.holds(solution) == b.holds(solution) {
				t.Fatalf("trial %d, step %d: the solution is not in exactly one half", trial, step)
			}
			if likelier.holds(solution) {
				b = likelier
			}
		}
	}
}

func TestTheTightSearchAgreesWithBruteForce(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(9, 10))
	verdicts := map[Outcome]int{}
	for trial := range 1200 {
		p := smallPuzzle(random)
		b := boardOf(p)
		if b.numOpen() == 0 {
			continue
		}
		s := newTightSearch(b, newMeter(b), 0)
		s.maxProbe = []uint64{0, 3, maxProbeNodes}[trial%3]
		outcome := Undecided
		for outcome == Undecided {
			outcome = s.run(0)
		}
		verdicts[outcome]++
		columns := slices.Clone(p.Columns)
		for i := 0; outcome == Solved && i < b.numOpen(); i++ {
			row, col := s.queen(i)
			columns[row] = col
		}
		solutions := p.Solutions()
		isFound := slices.ContainsFunc(solutions, func(solution []int) bool { return slices.Equal(solution, columns) })
		if isFound != (len(solutions) > 0) {
			t.Fatalf("%v has %d solutions; the outcome is %d, with %v", p, len(solutions), outcome, columns)
		}
	}
	if verdicts[Solved] < 100 || verdicts[Impossible] < 100 {
		t.Errorf("the verdicts are %v", verdicts)
	}
}

func TestTheSparseSearchPutsAQueenOnEachNeededDiagonal(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(11, 12))
	for range 300 {
		p := naive.Empty(8).Block(random, random.IntN(8))
		b := boardOf(p)
		needed := [2][]int{random.Perm(15)[:random.IntN(5)], random.Perm(15)[:random.IntN(5)]}
		slices.Sort(needed[0])
		slices.Sort(needed[1])
		usesAll := func(solution []int) bool {
			used := 0
			for row, col := range solution {
				for i, indexes := range needed {
					if slices.Contains(indexes, b.linesOf(row, col)[rising+i]) {
						used++
					}
				}
			}
			return used == len(needed[0])+len(needed[1])
		}
		search, found := newSparseSearch(b, newMeter(b), needed), make([]int, 8)
		outcome := search.run(1 << 40)
		for i := 0; outcome == Solved && i < 8; i++ {
			row, col := search.queen(i)
			found[row] = col
		}
		if want := slices.ContainsFunc(p.Solutions(), usesAll); want != (outcome == Solved) || want && !usesAll(found) {
			t.Fatalf("%v with %v: the outcome is %d, with %v", p, needed, outcome, found)
		}
	}
}

// The other builds of the tests show that no platform fuses or rounds otherwise.
func TestTightBoardsTakeTheSameWorkEverywhere(t *testing.T) {
	t.Parallel()
	digest := sha256.New()
	for _, b := range []Board{keeping(leastSolutions[1], 20, rand.New(rand.NewPCG(1, 3))), tiles(28)} {
		whole := solveWithin(b, 1, 2_000_000)
		if whole.Outcome == Halted {
			t.Fatalf("size %d is not settled", b.Size)
		}
		_, _ = fmt.Fprintln(digest, whole.Outcome, whole.Work)
		for _, limit := range []uint64{whole.Nodes / 7, whole.Nodes - 1} {
			if got := solveWithin(b, 1, limit); got.Outcome != Halted || got.Nodes != limit {
				t.Errorf("with a limit of %d: outcome %d after %d nodes", limit, got.Outcome, got.Nodes)
			}
		}
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil)[:8]); got != "46f39a959cebfc81" {
		t.Errorf("the digest is %s", got)
	}
}

func TestACancelNeverGivesAFalseVerdictOrALaterSolution(t *testing.T) {
	t.Parallel()
	want := leastSolutions[0]
	b := emptyBoard(len(want))
	for row, col := range want[:18] {
		b.FlipQueen(row, col)
	}
	options := Options{MaxNodes: 1 << 40, MaxSearchRows: 20_000, Least: true}
	for polls := 0; ; polls += 1 + polls/8 {
		result := Run(&countdown{t.Context(), polls}, b, options)
		if result.Outcome == Halted && result.Queen == nil {
			continue
		}
		for i := range b.numOpen() {
			if row, col := result.Queen(i); want[row] != col {
				t.Fatalf("canceled at poll %d: row %d has column %d", polls, row, col)
			}
		}
		return
	}
}
