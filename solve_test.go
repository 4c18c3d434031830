package backtrack_test

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

func TestSolveConstructsEmptyBoards(t *testing.T) {
	t.Parallel()
	sizes := []int{0, 1, 1_000_000, 1_000_003, 1_000_004, 1_000_005}
	for size := 4; size <= 2000; size++ {
		sizes = append(sizes, size)
	}
	for _, size := range sizes {
		result := must(backtrack.Solve(ctx, empty(size)))
		isSolved := result.Solution.Size() == size && naive.IsSolution(result.Solution.Columns())
		if !isSolved || size > 1 && result.Nodes > 0 {
			t.Fatalf("N=%d: wrong after %d nodes", size, result.Nodes)
		}
	}
}

// solveFault checks a solution with the naive checker, and a proof with a Search.
func solveFault(solver backtrack.Solver, p puzzle) (_ backtrack.Status, fault string) {
	b := boardOf(p)
	result := must(solver.Solve(ctx, b))
	var nodes uint64
	for _, n := range result.NodesByDepth {
		nodes += n
	}
	if result.Status == backtrack.Solved {
		fault = p.Fault(result.Solution.Columns())
	} else if must(backtrack.Search{Strategy: backtrack.MRVLines{}}.First(ctx, b)).Solution != nil {
		fault = "a solution was missed"
	}
	return result.Status, cmp.Or(
		fault,
		diff("nodes by depth", result.Nodes, nodes),
		diff("the caller's board", boardOf(p), b),
	)
}

func checkSolved(t *testing.T, name string, p puzzle) {
	t.Helper()
	if status, fault := solveFault(backtrack.Solver{}, p); status != backtrack.Solved || fault != "" {
		t.Fatalf("%s: %v: %s", name, status, fault)
	}
}

func TestSolveCompletesLargeBoards(t *testing.T) {
	t.Parallel()
	for seed := range uint64(20) {
		checkSolved(t, fmt.Sprint("seed ", seed), withGivenQueens(1000+int(seed%2)*9000, seed))
	}
}

// Repair alone is at its worst with 90 to 99.9% of the queens given.
func TestSolveWithAnyShareOfQueensGiven(t *testing.T) {
	t.Parallel()
	for _, size := range []int{100, 1000, 30_000} {
		for _, perMille := range []int{950, 500, 100, 50, 30, 10, 3, 1} {
			for seed := range uint64(2) {
				checkSolved(t, fmt.Sprint(size, perMille, seed), withOpenRows(size, max(1, size*perMille/1000), seed))
			}
		}
	}
}

func TestAHugeBoardWithFewOpenRows(t *testing.T) {
	t.Parallel()
	p := withOpenRows(200_000, 12, 1)
	checkSolved(t, "as it is", p)
	all := drain(must(backtrack.Search{}.Start(boardOf(p))))
	expect(t, "count", uint64(len(all)), must(backtrack.Count(ctx, boardOf(p))))

	row := slices.Index(p.Columns, -1)
	p.Blocked = map[naive.Square]bool{}
	for _, solution := range all {
		p.Blocked[naive.Square{Row: row, Col: solution[row]}] = true
	}
	status, fault := solveFault(backtrack.Solver{}, p)
	expect(t, "with its solutions blocked", "exhausted", status.String()+fault)
}

// With a band of the formula's rows open, the one solution is a chain of forced
// moves, which repair does not find. A Search would need too much memory here.
func TestSolveSearchesAHugeBoard(t *testing.T) {
	t.Parallel()
	size := byEffort(30_000, 30_000, 1_000_000)
	open := byEffort(900, 900, 2200)
	p := withOpenRows(size, 0, 0)
	copy(p.Columns[size*3/10:], slices.Repeat([]int{-1}, open))
	checkSolved(t, "a band", p)
}

func TestACancelNeverLeavesHalfASolution(t *testing.T) {
	t.Parallel()
	for _, p := range []puzzle{
		naive.Empty(3000),
		withGivenQueens(3000, 1),
		naive.BlockedAtRandom(100, 0.8, 1),
		shapeNamed("hole").Puzzle(100),
	} {
		b := boardOf(p)
		for patience := range 60 {
			asks := patience
			result, err := backtrack.Solve(stopAfter{ctx, &asks}, b)
			if err == nil {
				expect(t, "solution", "", p.Fault(result.Solution.Columns()))
			} else if result.Status != backtrack.Canceled || result.Solution != nil {
				t.Errorf("got %v with %v", result.Status, err)
			}
		}
	}
}

func TestSolveWideBlockedBoards(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		size   int
		chance float64
	}{{64, 0.8}, {100, 0.88}, {300, 0.92}, {300, 0.95}, {400, 0.8}} {
		for seed := range byEffort[uint64](1, 1, 3) {
			checkSolved(t, fmt.Sprint(c, seed), naive.BlockedAtRandom(c.size, c.chance, seed))
		}
	}
}

// These boards are near the edge, so the probes seldom settle them, and about half have a solution.
func TestSolveAgreesWithSearchOnSparseBoards(t *testing.T) {
	t.Parallel()
	seen := map[backtrack.Status]int{}
	forAll(t, 120, func(random *rand.Rand) string {
		size := 20 + random.IntN(14)
		p := naive.BlockedAtRandom(size, 1-(5.6+random.Float64())/float64(size), random.Uint64())
		if random.IntN(2) == 0 {
			p = withOpenRows(65+random.IntN(400), 20+random.IntN(20), 1+random.Uint64N(99))
			p.Blocked = naive.BlockedAtRandom(len(p.Columns), 0.1, random.Uint64()).Blocked
			for row, col := range p.Columns {
				delete(p.Blocked, naive.Square{Row: row, Col: col})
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
	t.Parallel()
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
			result := must(backtrack.Solve(ctx, keepOnly(empty(size), line, -1)))
			expect(t, fmt.Sprint(size, line), backtrack.Exhausted, result.Status)
		}
		// Two rows want one column, which takes a search to prove.
		result, err := backtrack.Solve(ctx, keepOnly(keepOnly(empty(size), row(0), 9), row(5), 9))
		if size > backtrack.MaxSearchSize {
			const words = "repair found no solution, and the number of open rows to search is 20005"
			wantError(t, err, backtrack.ErrTooLarge, words)
			expect(t, "status", backtrack.Failed, result.Status)
		} else {
			expect(t, "status", backtrack.Exhausted, result.Status)
		}
	}
}

func shapeNamed(name string) naive.Shape {
	shapes := naive.Shapes()
	return shapes[slices.IndexFunc(shapes, func(s naive.Shape) bool { return s.Name == name })]
}

// Without the weights, a dead one takes for ever, and so do several of the others at 300.
func TestSolveSettlesBoardsWithAShape(t *testing.T) {
	t.Parallel()
	for _, shape := range slices.Concat(naive.Shapes(), naive.MoreShapes()) {
		for _, size := range byEffort([]int{40, 90}, []int{40, 90, 200}, []int{40, 64, 90, 200, 300}) {
			p := shape.Puzzle(size)
			solution := checkShape(t, shape, p, 0)
			checkShape(t, shape, p, 1)

			// Some queens leave a dead board dead, and those of a solution leave it alive.
			if shape.IsDead {
				p.Place(rand.New(rand.NewPCG(1, 2)), size/10)
			}
			for row := 0; solution != nil && row < size; row += 10 {
				p.Columns[row] = solution[row]
			}
			checkShape(t, shape, p, 2)
		}
	}
}

// checkShape returns the columns of the solution, if there is one.
func checkShape(t *testing.T, shape naive.Shape, p puzzle, seed uint64) []int {
	t.Helper()
	size := len(p.Columns)
	result, err := backtrack.Solver{Seed: seed, MaxNodes: uint64(60_000 + 300*size)}.Solve(ctx, boardOf(p))
	if err != nil || shape.IsDead != (result.Status == backtrack.Exhausted) {
		t.Errorf("%s at %d, seed %d: %v after %d nodes", shape.Name, size, seed, result.Status, result.Nodes)
	}
	if result.Solution == nil {
		return nil
	}
	expect(t, shape.Name, "", p.Fault(result.Solution.Columns()))
	return result.Solution.Columns()
}

func TestExplainBlamesNoQueenOnAShapeThatIsDead(t *testing.T) {
	t.Parallel()
	corner := shapeNamed("corner").Puzzle(40)
	want := boardOf(corner)
	board := boardOf(corner.Place(rand.New(rand.NewPCG(1, 2)), 5))
	expect(t, "blamed", want, must(backtrack.Solver{MaxNodes: 100_000}.Explain(ctx, board)))
}

func TestTheNodeLimitCoversEveryMethod(t *testing.T) {
	t.Parallel()
	for _, p := range []puzzle{
		withGivenQueens(2000, 1),
		naive.BlockedAtRandom(100, 0.88, 1),
		naive.BlockedAtRandom(400, 0.8, 1),
		shapeNamed("hole").Puzzle(150),
		shapeNamed("narrow").Puzzle(100),
	} {
		b := boardOf(p)
		whole := must(backtrack.Solve(ctx, b))
		for _, limit := range []uint64{1, whole.Nodes / 2, whole.Nodes - 1} {
			result, err := backtrack.Solver{MaxNodes: limit}.Solve(ctx, b)
			wantError(t, err, backtrack.ErrNodeLimit, "")
			expect(t, "nodes", limit, result.Nodes)
		}
		expect(t, "with just enough nodes", whole, must(backtrack.Solver{MaxNodes: whole.Nodes}.Solve(ctx, b)))
	}
}

// A seed names a puzzle in someone's game. The digest is from the first release.
func TestSeedsKeepTheirSolutionsAndCounts(t *testing.T) {
	t.Parallel()
	digest := sha256.New()
	for size := 1; size <= 64; size++ {
		for seed := range uint64(6) {
			p := naive.BlockedAtRandom(size, float64(seed%3)/4, seed)
			board := boardOf(p.Place(rand.New(rand.NewPCG(seed, 0)), size*int(seed%2)/8))
			// The limit is that of the first eight probes.
			probeNodes := uint64(2*(size-board.NumQueens()) + 100)
			result, _ := backtrack.Solver{Seed: seed, MaxNodes: 8 * probeNodes}.Solve(ctx, board)
			_, _ = fmt.Fprintln(digest, result)
		}
	}
	for size := 4; size < 100; size++ {
		_, _ = fmt.Fprintln(digest, must(backtrack.Solve(ctx, empty(size))))
	}
	expect(t, "digest", "d2efe18001b7918f", fmt.Sprintf("%x", digest.Sum(nil)[:8]))
}

func TestBlockedBoards(t *testing.T) {
	t.Parallel()
	files := dataArchive(t, "csplib/blocked.tar.gz")
	for _, row := range dataRows(t, "csplib/blocked.tsv") {
		board, solvable := parse(files[row[0]]), row[2] == "1"
		result := must(backtrack.Solve(ctx, board))
		expect(t, row[0], solvable, result.Status == backtrack.Solved)
		if board.Size() == 28 {
			all := must(backtrack.Search{Strategy: backtrack.MRVLines{}}.Run(ctx, board))
			expect(t, "count of "+row[0], all.Solutions, must(backtrack.Count(ctx, board)))
		}
		if !solvable {
			continue
		}
		columns := result.Solution.Columns()
		expect(t, "a solution", true, naive.IsSolution(columns))
		for r, c := range columns {
			expect(t, "a queen is blocked", false, strings.Contains(files[row[0]], fmt.Sprintf("[%d,%d]", r+1, c+1)))
		}
	}
}

func TestAUniformDrawIsFair(t *testing.T) {
	t.Parallel()
	each := byEffort[uint64](15, 15, 40)
	for _, text := range []string{
		"8",
		"_, _, _, _, 2, _, _, _, _",
		"n = 8\nblocks = [[1,1], [1,4], [2,7], [5,5], [8,3]]",
	} {
		board, drawn := parse(text), map[string]float64{}
		solutions := drain(must(backtrack.Search{}.Start(board)))
		for seed := range each * uint64(len(solutions)) {
			result := must(backtrack.Solver{Seed: seed, Uniform: true}.Solve(ctx, board))
			drawn[fmt.Sprint(result.Solution.Columns())]++
		}
		chiSquare, freedom := 0.0, float64(len(solutions)-1)
		for _, solution := range solutions {
			chiSquare += math.Pow(drawn[fmt.Sprint(solution)]-float64(each), 2) / float64(each)
		}
		// Too even would be no draw either.
		if len(drawn) != len(solutions) || math.Abs(chiSquare-freedom) > 3.5*math.Sqrt(2*freedom) {
			t.Errorf("%q: %d of %d solutions came, with a chi-square of %.0f",
				text, len(drawn), len(solutions), chiSquare)
		}
	}
}

func TestAUniformDrawCompletesTheBoard(t *testing.T) {
	t.Parallel()
	forEach(t, 200, puzzlesUpTo(8), func(p puzzle, random *rand.Rand) string {
		board, solutions := boardOf(p), p.Solutions()
		result := must(backtrack.Solver{Seed: random.Uint64(), Uniform: true}.Solve(ctx, board))
		isResult := func(columns []int) bool { return slices.Equal(columns, result.Solution.Columns()) }
		isSolved := result.Status == backtrack.Solved && slices.ContainsFunc(solutions, isResult)
		return cmp.Or(
			diff("solved", len(solutions) > 0, isSolved),
			diff("exhausted", len(solutions) == 0, result.Status == backtrack.Exhausted),
			diff("board", boardOf(p), board),
		)
	})
	soon, cancel := context.WithTimeout(ctx, 10*time.Millisecond)
	defer cancel()
	result, err := backtrack.Solver{Uniform: true}.Solve(soon, empty(40))
	wantError(t, err, context.DeadlineExceeded, "")
	expect(t, "status", backtrack.Canceled, result.Status)
	_, err = backtrack.Solver{Uniform: true, MaxNodes: 1}.Solve(ctx, empty(4))
	wantError(t, err, backtrack.ErrInvalid, "MaxNodes")
}

func TestExplainBlamesNoQueenNeedlessly(t *testing.T) {
	t.Parallel()
	forEach(t, 500, puzzlesUpTo(9), func(p puzzle, _ *rand.Rand) string {
		board := boardOf(p)
		blamed := must(backtrack.Solver{}.Explain(ctx, board))
		if isDead := len(p.Solutions()) == 0; !isDead || blamed == nil {
			return diff("blamed", isDead, blamed != nil)
		}
		core := puzzle{Columns: blamed.Columns(), Blocked: p.Blocked}
		fault := cmp.Or(
			diff("completions", nil, core.Solutions()),
			diff("board", boardOf(p), board),
			diff("blocks", board.Blocked(), blamed.Blocked()),
		)
		for _, queen := range core.Queens() {
			without := core.Clone()
			without.Columns[queen.Row] = -1
			if p.Columns[queen.Row] != queen.Col || len(without.Solutions()) == 0 {
				fault += fmt.Sprint(queen, " is blamed wrongly")
			}
		}
		return fault
	})
	dead := parse("0, 2, 4, 1, _, _, _, _")
	// The limit is enough for any one of its boards, but not for them all.
	most := uint64(0)
	for removed := range 1 << 4 {
		board := dead.Clone()
		for row, col := range dead.Columns()[:4] {
			if removed>>row&1 != 0 {
				check(board.Remove(square{Row: row, Col: col}))
			}
		}
		most = max(most, must(backtrack.Solve(ctx, board)).Nodes)
	}
	blamed, err := backtrack.Solver{MaxNodes: most}.Explain(ctx, dead)
	wantError(t, err, backtrack.ErrNodeLimit, "")
	expect(t, "completions", 0, must(backtrack.Count(ctx, blamed)))
	wantError(t, errOf(backtrack.Solver{}.Explain(ctx, nil)), backtrack.ErrInvalid, "nil")
}

// attackers counts the other rows' queens that attack a square.
func attackers(columns []int, s square) (n int) {
	for row, col := range columns {
		if row != s.Row && (col == s.Col || row+col == s.Row+s.Col || row-col == s.Row-s.Col) {
			n++
		}
	}
	return n
}

func TestMinConflictsTakesTextbookSteps(t *testing.T) {
	t.Parallel()
	var steps, worse int
	forAll(t, 300, func(random *rand.Rand) string {
		p := naive.Random(random, 9)
		var fault string
		var before []int
		var last uint64
		m := backtrack.MinConflicts{Seed: random.Uint64(), MaxSteps: 300, OnStep: func(s backtrack.Step) {
			pairs, least := 0, len(p.Columns)
			for i, col := range s.Columns {
				pairs += attackers(s.Columns, square{Row: i, Col: col})
				if p.Columns[i] != col && !p.Allows(i, col) {
					fault = fmt.Sprintf("%+v has a queen on a forbidden square", s)
				}
				if p.Allows(s.To.Row, i) {
					least = min(least, attackers(s.Columns, square{Row: s.To.Row, Col: i}))
				}
			}
			startsRight := before == nil || before[s.From.Row] == s.From.Col
			endsRight := s.Columns[s.From.Row] == s.To.Col
			countsRight := s.Number == last+1 && 2*s.Conflicts == pairs
			wasAttacked := attackers(s.Columns, s.From) > 0
			if !startsRight || !endsRight || !countsRight || !wasAttacked {
				fault = fmt.Sprintf("%+v after %v", s, before)
			}
			steps++
			if attackers(s.Columns, s.To) > least {
				worse++
				if attackers(s.Columns, s.From) > least {
					fault = fmt.Sprintf("%+v passed over a better square", s)
				}
			}
			before, last = slices.Clone(s.Columns), s.Number
		}}
		result, err := m.Solve(ctx, boardOf(p))
		if result.Status == backtrack.Solved {
			fault = cmp.Or(fault, p.Fault(result.Solution.Columns()))
		} else if result.Status != backtrack.Stopped || !errors.Is(err, backtrack.ErrNodeLimit) || last%300 != 0 {
			fault = fmt.Sprintf("%+v, %v", result, err)
		}
		m.OnStep = nil
		again, _ := m.Solve(ctx, boardOf(p))
		return cmp.Or(fault, diff("steps", last, result.Nodes), diff("a second run", result, again))
	})
	if worse == 0 || worse > steps/8 {
		t.Errorf("%d of %d steps were for the worse", worse, steps)
	}
}

func TestMinConflictsSolvesEmptyBoards(t *testing.T) {
	t.Parallel()
	for _, size := range []int{0, 1, 4, 5, 6, 7, 8, 9, 100, 3000} {
		for seed := range uint64(20) {
			result := must(backtrack.MinConflicts{Seed: seed, MaxSteps: 5000}.Solve(ctx, empty(size)))
			expect(t, fmt.Sprint("N=", size), "", naive.Empty(size).Fault(result.Solution.Columns()))
		}
	}
}

func TestMinConflictsNeverClaimsThatThereIsNoSolution(t *testing.T) {
	t.Parallel()
	for text, steps := range map[string]uint64{"3": 50, "Q...\n..##\n....\n....": 0} {
		result, err := backtrack.MinConflicts{MaxSteps: 50}.Solve(ctx, parse(text))
		wantError(t, err, backtrack.ErrNodeLimit, "")
		expect(t, text, backtrack.Result{Stats: backtrack.Stats{Nodes: steps}, Status: backtrack.Stopped}, result)
	}
	wantError(t, errOf(backtrack.MinConflicts{}.Solve(ctx, nil)), backtrack.ErrInvalid, "nil")

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	result, err := backtrack.MinConflicts{OnStep: func(backtrack.Step) { cancel() }}.Solve(ctx, empty(3))
	wantError(t, err, context.Canceled, "")
	expect(t, "canceled", backtrack.Result{Stats: backtrack.Stats{Nodes: 1}, Status: backtrack.Canceled}, result)
}

func TestTheLeastSolutionIsTheFirstInRowOrder(t *testing.T) {
	t.Parallel()
	fault := func(b *backtrack.Board) string {
		want, got := must(backtrack.Search{}.First(ctx, b)), must(backtrack.Solver{Least: true}.Solve(ctx, b))
		return cmp.Or(diff("status", want.Status, got.Status), diff("solution", want.Solution, got.Solution))
	}
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		if random.IntN(4) == 0 {
			return nearlySolved(random, 60+random.IntN(80), 16).Block(random, 300)
		}
		return naive.Random(random, 14)
	})
	forEach(t, 400, puzzles, func(p puzzle, _ *rand.Rand) string { return fault(boardOf(p)) })
	for size := range byEffort(18, 28, 28) {
		expect(t, fmt.Sprint("N=", size), "", fault(empty(size)))
	}
}

func TestAStoppedSearchForTheLeastSolutionReturnsNone(t *testing.T) {
	t.Parallel()
	whole := must(backtrack.Solver{Least: true}.Solve(ctx, empty(16)))
	expect(t, "nodes by depth", whole.Nodes, sumOf(whole.NodesByDepth))
	for limit := uint64(1); limit < whole.Nodes; limit += 1 + limit/4 {
		result, err := backtrack.Solver{Least: true, MaxNodes: limit}.Solve(ctx, empty(16))
		wantError(t, err, backtrack.ErrNodeLimit, "")
		if result.Solution != nil || result.Status != backtrack.Stopped || result.Nodes != limit {
			t.Errorf("within %d nodes: %+v", limit, result)
		}
	}
	expect(t, "with just enough nodes", whole,
		must(backtrack.Solver{Least: true, MaxNodes: whole.Nodes}.Solve(ctx, empty(16))))
	for _, solver := range []backtrack.Solver{{Least: true, Seed: 1}, {Least: true, Uniform: true}} {
		wantError(t, errOf(solver.Solve(ctx, empty(8))), backtrack.ErrInvalid, "not random")
	}
}

func sumOf(counts []uint64) (sum uint64) {
	for _, count := range counts {
		sum += count
	}
	return sum
}

func TestPublishedTightBoards(t *testing.T) {
	for file, want := range map[string]backtrack.Status{"dead": backtrack.Exhausted, "solvable": backtrack.Solved} {
		for line := range strings.Lines(dataFile(t, "tight/"+file+".jsonl")) {
			result := must(backtrack.Solver{MaxNodes: 5_000_000}.Solve(ctx, parse(line)))
			expect(t, line, want, result.Status)
		}
	}
	for line := range strings.Lines(dataFile(t, "tight/least.txt")) {
		if size, columns, _ := strings.Cut(strings.TrimSpace(line), " "); size != "#" {
			result := must(backtrack.Solver{Least: true}.Solve(ctx, parse(size)))
			expect(t, "N="+size, columns, strings.ReplaceAll(result.Solution.List(), ",", ""))
		}
	}
}
