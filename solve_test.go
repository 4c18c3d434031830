package backtrack_test

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/backtrack/backtrack"
)

func TestSolveConstructsEmptyBoards(t *testing.T) {
	sizes := []int{0, 1, 1_000_000, 1_000_003, 1_000_004, 1_000_005}
	for size := 4; size <= 2000; size++ {
		sizes = append(sizes, size)
	}
	for _, size := range sizes {
		result := must(backtrack.Solve(ctx, empty(size)))
		if result.Solution.Size() != size || !isSolution(result.Solution.Columns()) || size > 1 && result.Nodes > 0 {
			t.Fatalf("N=%d: wrong after %d nodes", size, result.Nodes)
		}
	}
}

func withGivenQueens(size int, seed uint64) puzzle {
	return emptyPuzzle(size).place(rand.New(rand.NewPCG(seed, 0)), 100)
}

// fault says what keeps b from being a solution of p, or "".
func (p puzzle) fault(b *backtrack.Board) string {
	columns := b.Columns()
	if len(columns) != len(p.columns) || !isSolution(columns) {
		return "not a solution"
	}
	for row, col := range columns {
		if given := p.columns[row]; given >= 0 && given != col || p.blocked[square{Row: row, Col: col}] {
			return fmt.Sprintf("row %d lost its queen, or has one on a blocked square", row)
		}
	}
	return ""
}

// solveFault checks a solution with the naive checker, and a proof with a Search.
func solveFault(solver backtrack.Solver, p puzzle) (_ backtrack.Status, fault string) {
	b := p.board()
	result := must(solver.Solve(ctx, b))
	var nodes uint64
	for _, n := range result.NodesByDepth {
		nodes += n
	}
	if result.Status == backtrack.Solved {
		fault = p.fault(result.Solution)
	} else if must(backtrack.Search{Strategy: backtrack.MRVLines{}}.First(ctx, b)).Solution != nil {
		fault = "a solution was missed"
	}
	return result.Status, cmp.Or(fault, diff("nodes by depth", result.Nodes, nodes), diff("the caller's board", p.board(), b))
}

func checkSolved(t *testing.T, name string, p puzzle) {
	t.Helper()
	if status, fault := solveFault(backtrack.Solver{}, p); status != backtrack.Solved || fault != "" {
		t.Fatalf("%s: %v: %s", name, status, fault)
	}
}

func TestSolveCompletesLargeBoards(t *testing.T) {
	for seed := range uint64(20) {
		checkSolved(t, fmt.Sprint("seed ", seed), withGivenQueens(1000+int(seed%2)*9000, seed))
	}
}

// withOpenRows opens some rows of a solution: of the formula's if the seed is 0.
func withOpenRows(size, open int, seed uint64) puzzle {
	p := puzzle{columns: must(backtrack.Solver{Seed: seed}.Solve(ctx, empty(size))).Solution.Columns()}
	for _, row := range rand.New(rand.NewPCG(seed, 1)).Perm(size)[:open] {
		p.columns[row] = -1
	}
	return p
}

// Repair alone is at its worst with 90 to 99.9% of the queens given.
func TestSolveWithAnyShareOfQueensGiven(t *testing.T) {
	for _, size := range []int{100, 1000, 30_000} {
		for _, perMille := range []int{950, 500, 100, 50, 30, 10, 3, 1} {
			for seed := range uint64(2) {
				checkSolved(t, fmt.Sprint(size, perMille, seed), withOpenRows(size, max(1, size*perMille/1000), seed))
			}
		}
	}
}

func TestAHugeBoardWithFewOpenRows(t *testing.T) {
	p := withOpenRows(200_000, 12, 1)
	checkSolved(t, "as it is", p)
	all := drain(must(backtrack.Search{}.Start(p.board())))
	expect(t, "count", uint64(len(all)), must(backtrack.Count(ctx, p.board())))

	row := slices.Index(p.columns, -1)
	p.blocked = map[square]bool{}
	for _, solution := range all {
		p.blocked[square{Row: row, Col: solution[row]}] = true
	}
	status, fault := solveFault(backtrack.Solver{}, p)
	expect(t, "with its solutions blocked", "exhausted", status.String()+fault)
}

// With a band of the formula's rows open, the one solution is a chain of forced
// moves, which repair does not find. A Search would need too much memory here.
func TestSolveSearchesAHugeBoard(t *testing.T) {
	size, open := 1_000_000, 2200
	if testing.Short() {
		size, open = 30_000, 900
	}
	p := withOpenRows(size, 0, 0)
	copy(p.columns[size*3/10:], slices.Repeat([]int{-1}, open))
	checkSolved(t, "a band", p)
}

func TestACancelNeverLeavesHalfASolution(t *testing.T) {
	for _, p := range []puzzle{emptyPuzzle(3000), withGivenQueens(3000, 1), blockedAtRandom(100, 0.8, 1)} {
		b := p.board()
		for patience := range 60 {
			asks := patience
			result, err := backtrack.Solve(stopAfter{ctx, &asks}, b)
			if err == nil {
				expect(t, "solution", "", p.fault(result.Solution))
			} else if result.Status != backtrack.Canceled || result.Solution != nil {
				t.Errorf("got %v with %v", result.Status, err)
			}
		}
	}
}

func TestSolveWideBlockedBoards(t *testing.T) {
	for _, c := range []struct {
		size   int
		chance float64
	}{{64, 0.8}, {100, 0.88}, {300, 0.92}, {300, 0.95}, {400, 0.8}} {
		for seed := uint64(0); seed < 3 && (seed == 0 || !testing.Short()); seed++ {
			checkSolved(t, fmt.Sprint(c, seed), blockedAtRandom(c.size, c.chance, seed))
		}
	}
}

// These boards are near the edge, so the probes seldom settle them, and about half have a solution.
func TestSolveAgreesWithSearchOnSparseBoards(t *testing.T) {
	seen := map[backtrack.Status]int{}
	forAll(t, 120, func(random *rand.Rand) string {
		size := 20 + random.IntN(14)
		p := blockedAtRandom(size, 1-(5.6+random.Float64())/float64(size), random.Uint64())
		if random.IntN(2) == 0 {
			p = withOpenRows(65+random.IntN(400), 20+random.IntN(20), 1+random.Uint64N(99))
			p.blocked = blockedAtRandom(len(p.columns), 0.1, random.Uint64()).blocked
			for row, col := range p.columns {
				delete(p.blocked, square{Row: row, Col: col})
			}
		}
		status, fault := solveFault(backtrack.Solver{Seed: random.Uint64N(3)}, p)
		seen[status]++
		return fault
	})
	if seen[backtrack.Solved] < 2 || seen[backtrack.Exhausted] < 2 {
		t.Errorf("the verdicts were %v", seen)
	}
}

func TestProofsOnDenseWideBoards(t *testing.T) {
	// keepOnly blocks all of a line but one square, or all of it for -1.
	keepOnly := func(b *backtrack.Board, l backtrack.Line, index int) *backtrack.Board {
		for i, s := range slices.Collect(b.LegalSquares(l)) {
			if i != index {
				check(b.Block(s))
			}
		}
		return b
	}
	row, col := backtrack.Row, backtrack.Col
	for _, size := range []int{300, backtrack.MaxSearchSize + 5} {
		for _, line := range []backtrack.Line{row(7), col(7)} {
			expect(t, fmt.Sprint(size, line), backtrack.Exhausted, must(backtrack.Solve(ctx, keepOnly(empty(size), line, -1))).Status)
		}
		// Two rows want one column, which takes a search to prove.
		result, err := backtrack.Solve(ctx, keepOnly(keepOnly(empty(size), row(0), 9), row(5), 9))
		if size > backtrack.MaxSearchSize {
			wantError(t, err, backtrack.ErrTooLarge, "repair found no solution, and the number of open rows to search is 20005")
			expect(t, "status", backtrack.Failed, result.Status)
		} else {
			expect(t, "status", backtrack.Exhausted, result.Status)
		}
	}
}

func TestTheDenseSearchMakesTheTreeOfMRVLines(t *testing.T) {
	forAll(t, 100, func(random *rand.Rand) string {
		b := randomPuzzle(random, 10).board()
		if b.IsSolved() {
			return ""
		}
		want := must(backtrack.Search{Strategy: backtrack.MRVLines{}}.First(ctx, b))
		want.Solutions = 0
		stats, solved := backtrack.DenseStats(backtrack.Widened(b))
		return cmp.Or(diff("stats", want.Stats, stats), diff("verdict", want.Solution != nil, solved))
	})
}

func TestTheNodeLimitCoversRepair(t *testing.T) {
	for _, b := range []*backtrack.Board{withGivenQueens(2000, 1).board(), blockedAtRandom(100, 0.88, 1).board(), blockedAtRandom(400, 0.8, 1).board()} {
		whole := must(backtrack.Solve(ctx, b))
		for _, limit := range []uint64{1, whole.Nodes / 2, whole.Nodes - 1} {
			result, err := backtrack.Solver{MaxNodes: limit}.Solve(ctx, b)
			wantError(t, err, backtrack.ErrNodeLimit, "")
			expect(t, "nodes", limit, result.Nodes)
		}
		expect(t, "with just enough nodes", whole, must(backtrack.Solver{MaxNodes: whole.Nodes}.Solve(ctx, b)))
	}
}

// The result is the same on every platform, which the other builds of the tests show.
func TestRepairIsRepeatable(t *testing.T) {
	digest := sha256.New()
	for seed, b := range []*backtrack.Board{withGivenQueens(2000, 1).board(), blockedAtRandom(100, 0.88, 1).board(), empty(500)} {
		_, _ = fmt.Fprintln(digest, must(backtrack.Solver{Seed: uint64(seed)}.Solve(ctx, b)))
	}
	expect(t, "digest", "9e7247bb654c9a19", fmt.Sprintf("%x", digest.Sum(nil)[:8]))
}

// pigeonholes returns a board with no solution, and no short proof of that.
func pigeonholes(size int) *backtrack.Board {
	b := empty(size)
	for row := range size {
		for col := range size {
			if row%2 == 0 && col%2 == 0 || row == 1 && col%2 == 0 { // one row too many for the odd columns
				check(b.Block(square{Row: row, Col: col}))
			}
		}
	}
	return b
}

func TestEachRestartSearchesAnotherTree(t *testing.T) {
	const probeNodes = 2*24 + 100
	b, before, seen := pigeonholes(24), make([]uint64, 24), map[[24]uint64]bool{}
	for probe := uint64(1); probe <= 8; probe++ {
		result, _ := backtrack.Solver{MaxNodes: probe * probeNodes}.Solve(ctx, b)
		var shape [24]uint64
		for depth, nodes := range result.NodesByDepth {
			shape[depth] = nodes - before[depth]
		}
		if seen[shape] {
			t.Fatalf("probe %d repeats an earlier one: %v", probe, shape)
		}
		before, seen[shape] = result.NodesByDepth, true
	}
}

// The same solver and board give the same result, so the schedule is pinned.
func TestTheRestartScheduleIsFixed(t *testing.T) {
	want := backtrack.Stats{Nodes: 87023, Backtracks: 86961, DeadEnds: 22181}
	expect(t, "stats", want, must(backtrack.Solve(ctx, pigeonholes(24))).Stats)
}

func TestRestartsCostAProofLittle(t *testing.T) {
	b := pigeonholes(24)
	alone := backtrack.ExactNodes(b)
	solved := must(backtrack.Solve(ctx, b))
	expect(t, "status", backtrack.Exhausted, solved.Status)
	if alone < 50_000 || solved.Nodes < alone || solved.Nodes > alone*105/100 {
		t.Errorf("the proof takes %d nodes alone and %d with the probes and repair", alone, solved.Nodes)
	}
	for _, limit := range []uint64{1, 148, 149, 20_000, solved.Nodes - 1} {
		result, err := backtrack.Solver{MaxNodes: limit}.Solve(ctx, b)
		wantError(t, err, backtrack.ErrNodeLimit, "")
		expect(t, "nodes", limit, result.Nodes)
	}
	expect(t, "with just enough nodes", solved, must(backtrack.Solver{MaxNodes: solved.Nodes}.Solve(ctx, b)))
}

func TestMRVCenterOutSolvesAThousandQueens(t *testing.T) {
	result := must(backtrack.Search{Strategy: backtrack.MRV{}, Order: backtrack.CenterOut{}}.First(ctx, empty(1000)))
	expect(t, "valid", true, isSolution(result.Solution.Columns()))
	expect(t, "nodes, as an independent solver in C counts them", 1047, result.Nodes)
}

// blockedAtRandom blocks each square with some chance.
func blockedAtRandom(size int, chance float64, seed uint64) puzzle {
	p, random := emptyPuzzle(size), rand.New(rand.NewPCG(seed, 9))
	for i := range size * size {
		if random.Float64() < chance {
			p.blocked[square{Row: i / size, Col: i % size}] = true
		}
	}
	return p
}

// A seed names a puzzle in someone's game. The digest is from the first release.
func TestSeedsKeepTheirSolutionsAndCounts(t *testing.T) {
	digest := sha256.New()
	for size := 1; size <= 64; size++ {
		for seed := range uint64(6) {
			p := blockedAtRandom(size, float64(seed%3)/4, seed).place(rand.New(rand.NewPCG(seed, 0)), size*int(seed%2)/8)
			// The limit is that of the first eight probes.
			result, _ := backtrack.Solver{Seed: seed, MaxNodes: 8 * uint64(2*(size-p.board().NumQueens())+100)}.Solve(ctx, p.board())
			_, _ = fmt.Fprintln(digest, result)
		}
	}
	for size := 4; size < 100; size++ {
		_, _ = fmt.Fprintln(digest, must(backtrack.Solve(ctx, empty(size))))
	}
	expect(t, "digest", "d2efe18001b7918f", fmt.Sprintf("%x", digest.Sum(nil)[:8]))
}
