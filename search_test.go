package backtrack_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

func TestNodesByDepth(t *testing.T) {
	t.Parallel()
	// OEIS A319284, without the root.
	for _, want := range [][]uint64{
		{}, {1}, {2, 0}, {3, 2, 0}, {4, 6, 4, 2}, {5, 12, 14, 12, 10}, {6, 20, 36, 46, 40, 4},
		{7, 30, 76, 140, 164, 94, 40}, {8, 42, 140, 344, 568, 550, 312, 92},
		{9, 56, 234, 732, 1614, 2292, 2038, 1066, 352},
		{10, 72, 364, 1400, 3916, 7552, 9632, 7828, 4040, 724},
		{11, 90, 536, 2468, 8492, 21362, 37248, 44148, 34774, 15116, 2680},
		{12, 110, 756, 4080, 16852, 52856, 120104, 195270, 222720, 160964, 68264, 14200},
	} {
		result := must(backtrack.Search{}.Run(ctx, empty(len(want))))
		expect(t, "nodes by depth", want, result.NodesByDepth)
		expect(t, "solutions", totals[len(want)], result.Solutions)
	}
}

func TestRightToLeftFollowsTheClassicProgram(t *testing.T) {
	t.Parallel()
	var lists []string
	search := backtrack.Search{Strategy: backtrack.RightToLeft{}, OnNode: func(e backtrack.Event) {
		lists = append(lists, must(e.Board.PositionList()))
		expect(t, "read back", e.Board, parse("n = 8\n"+lists[len(lists)-1]))
	}}
	must(search.First(ctx, empty(8)))
	expect(t, "first steps", []string{"(8)", "(6 8)", "(4 6 8)", "(7 4 6 8)", "(5 7 4 6 8)", "(1 7 4 6 8)"}, lists[:6])
	expect(t, "solution", "(5 7 2 6 3 1 4 8)", lists[len(lists)-1])
}

func TestNodeLimit(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		size         int
		limit, nodes uint64
		status       backtrack.Status
	}{
		{8, 112, 112, backtrack.Stopped},
		{8, 113, 113, backtrack.Solved},
		{8, 0, 113, backtrack.Solved},
		{8, 1<<64 - 1, 113, backtrack.Solved},
		{3, 4, 4, backtrack.Stopped},
		{3, 5, 5, backtrack.Exhausted},
		{0, 1, 0, backtrack.Solved},
	} {
		result, err := backtrack.Search{MaxNodes: c.limit}.First(ctx, empty(c.size))
		solutionFits := (result.Solution != nil) == (c.status == backtrack.Solved)
		errorFits := errors.Is(err, backtrack.ErrNodeLimit) == (c.status == backtrack.Stopped)
		if result.Status != c.status || result.Nodes != c.nodes || !solutionFits || !errorFits {
			t.Errorf("%+v: got %+v, %v", c, result, err)
		}
	}
}

func TestLimitsStartAfreshForEachLoop(t *testing.T) {
	t.Parallel()
	run := must(backtrack.Search{MaxNodes: 1000}.Start(empty(8)))
	var nodes []uint64
	for range 4 {
		drain(run)
		nodes = append(nodes, run.Result().Nodes)
	}
	expect(t, "nodes", []uint64{1000, 2000, 2056, 2056}, nodes)
	expect(t, "status", backtrack.Exhausted, run.Result().Status)
	check(run.Err())
}

func TestCancelInACallbackStopsAtThatNode(t *testing.T) {
	t.Parallel()
	for _, stopAt := range []uint64{1, 113, 1500} {
		ctx, cancel := context.WithCancel(ctx)
		var last backtrack.Stats
		result, err := backtrack.Search{OnNode: func(e backtrack.Event) {
			last = e.Stats
			if e.Nodes == stopAt {
				cancel()
			}
		}}.Run(ctx, empty(8))
		cancel()
		wantError(t, err, context.Canceled, "")
		expect(t, "stats", last, result.Stats)
		expect(t, "nodes", stopAt, result.Nodes)
		expect(t, "status", backtrack.Canceled, result.Status)
	}
}

func TestCancelInOnBacktrackOrOnSolutionStopsAtThatEvent(t *testing.T) {
	t.Parallel()
	for _, inSolution := range []bool{false, true} {
		for stopAt := 1; stopAt <= 92; stopAt++ {
			ctx, cancel := context.WithCancel(ctx)
			var last backtrack.Stats
			var search backtrack.Search
			callback, calls := &search.OnBacktrack, 0
			if inSolution {
				callback = &search.OnSolution
			}
			*callback = func(e backtrack.Event) {
				calls++
				if calls == stopAt {
					last = e.Stats
					cancel()
				}
			}
			result, err := search.Run(ctx, empty(8))
			cancel()
			if !errors.Is(err, context.Canceled) || result.Status != backtrack.Canceled || result.Stats != last {
				t.Fatalf("canceled at %+v, got %+v, %v", last, result, err)
			}
		}
	}
}

// Each of these would run far past its deadline, most for years. BenchmarkCancel measures how soon they stop.
var endless = map[string]func(context.Context) error{
	"search": func(ctx context.Context) error { return errOf(backtrack.Search{}.Run(ctx, empty(30))) },
	"slow-order": func(ctx context.Context) error {
		return errOf(backtrack.Search{Order: backtrack.LeastConstraining{}}.Run(ctx, empty(5000)))
	},
	"compare": func(ctx context.Context) error {
		return errOf(backtrack.Comparison{Contenders: make([]backtrack.Contender, 2), MaxAll: 30}.Run(ctx))
	},
	"count":    func(ctx context.Context) error { return errOf(backtrack.Count(ctx, empty(27))) },
	"count-29": func(ctx context.Context) error { return errOf(backtrack.Counter{Unique: true}.Count(ctx, empty(29))) },
	"solve":    func(ctx context.Context) error { return errOf(backtrack.Solver{Seed: 1}.Solve(ctx, hugeBoard())) },
	"min-conflicts": func(ctx context.Context) error {
		return errOf(backtrack.MinConflicts{MaxSteps: 1 << 60}.Solve(ctx, empty(3)))
	},
	"min-conflicts-huge": func(ctx context.Context) error {
		return errOf(backtrack.MinConflicts{}.Solve(ctx, hugeBoard()))
	},
	"solve-hard": func(ctx context.Context) error { return errOf(backtrack.Solve(ctx, undecidedBoard())) },
	"solve-least": func(ctx context.Context) error {
		return errOf(backtrack.Solver{Least: true}.Solve(ctx, empty(100)))
	},
	"solve-shape": func(ctx context.Context) error { return errOf(backtrack.Solve(ctx, wideUndecidedBoard())) },
	"workers":     func(ctx context.Context) error { return errOf(backtrack.Search{Workers: 2}.Run(ctx, empty(30))) },
	"restarts":    func(ctx context.Context) error { return errOf(backtrack.Restarts{}.Solve(ctx, undecidedBoard())) },
	"discrepancy": func(ctx context.Context) error {
		return errOf(backtrack.LimitedDiscrepancy{}.Solve(ctx, empty(60)))
	},
	"generate": func(ctx context.Context) error { return errOf(backtrack.Generator{Queens: 200}.Board(ctx, 200)) },
	"hanoi": func(ctx context.Context) error {
		start, goal := towers(30, 4, 0, 1)
		check(goal.Apply(backtrack.Move{From: 1, To: 2}))
		return errOf(backtrack.NewHanoiBetween(ctx, start, goal))
	},
	"count-wide": func(ctx context.Context) error { return errOf(backtrack.Count(ctx, empty(100))) },
	"count-unique": func(ctx context.Context) error {
		return errOf(backtrack.Counter{Unique: true}.Count(ctx, empty(32)))
	},
}

var hugeBoard = sync.OnceValue(func() *backtrack.Board { return empty(backtrack.MaxSize) })

// Nothing is known to settle these boards.
var (
	undecidedBoard     = sync.OnceValue(func() *backtrack.Board { return boardOf(naive.Tiles().Puzzle(64)) })
	wideUndecidedBoard = sync.OnceValue(func() *backtrack.Board { return boardOf(naive.Tiles().Puzzle(200)) })
)

func TestDeadlinesAreHonoured(t *testing.T) {
	noLeaks(t)
	for name, work := range endless {
		ctx, cancel := context.WithTimeout(ctx, 30*time.Millisecond)
		if err := work(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", name, err)
		}
		if err := work(ctx); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s after the deadline: got %v", name, err)
		}
		cancel()
		wantError(t, work(nil), backtrack.ErrInvalid, "context is nil")
	}
}

func TestMisbehavingStrategies(t *testing.T) {
	noLeaks(t)
	always := func(l backtrack.Line) backtrack.Strategy {
		return backtrack.StrategyFunc(func(*backtrack.Board) backtrack.Line { return l })
	}
	for _, size := range []int{8, 100} {
		for _, c := range []struct {
			words string
			backtrack.Contender
		}{
			{"row 0, which already has a queen", backtrack.Contender{Strategy: always(backtrack.Row(0))}},
			{"column 3, which already has a queen", backtrack.Contender{Strategy: always(backtrack.Col(3))}},
			{"row -1, which is off", backtrack.Contender{Strategy: always(backtrack.Row(-1))}},
			{"which is off", backtrack.Contender{Strategy: always(backtrack.Col(size))}},
			{"row 128, which is off", backtrack.Contender{Strategy: always(backtrack.Row(128))}},
			{"panicked", backtrack.Contender{Strategy: backtrack.StrategyFunc(nil)}},
			{"panicked", backtrack.Contender{Strategy: (*backtrack.MRV)(nil)}},
			{"panicked", backtrack.Contender{Order: backtrack.OrderFunc(nil)}},
		} {
			result, err := backtrack.Search{Strategy: c.Strategy, Order: c.Order}.Run(ctx, empty(size))
			wantError(t, err, backtrack.ErrStrategy, c.words)
			expect(t, "status", backtrack.Failed, result.Status)

			c.Name = "mine"
			_, err = backtrack.Comparison{Contenders: []backtrack.Contender{{}, c.Contender}, MaxAll: 6}.Run(ctx)
			wantError(t, err, backtrack.ErrStrategy, "mine at N=")
		}
	}
}

func TestAPanicInACallbackIsTheCallers(t *testing.T) {
	t.Parallel()
	defer func() { expect(t, "panic", "mine", recover().(string)) }()
	must(backtrack.Search{OnNode: func(backtrack.Event) { panic("mine") }}.Run(ctx, empty(4)))
}

func TestTheSearchLendsItsBoardForReadingOnly(t *testing.T) {
	t.Parallel()
	result := must(backtrack.Search{OnNode: func(e backtrack.Event) {
		b, s := e.Board, e.Square
		for _, err := range []error{b.Place(s), b.Remove(s), b.Block(s), b.Unblock(s), b.UnmarshalText([]byte("4"))} {
			wantError(t, err, backtrack.ErrInvalid, "Clone")
		}
		check(b.Clone().Remove(s))
		inner := must(backtrack.Search{}.Run(ctx, b))
		expect(t, "a search within the search", must(backtrack.Count(ctx, b)), inner.Solutions)
	}}.Run(ctx, empty(5)))
	expect(t, "solutions", 10, result.Solutions)
	check(result.Solution.Remove(square{}))
}

func TestNestedLoopsAreRefused(t *testing.T) {
	t.Parallel()
	run := must(backtrack.Search{}.Start(empty(6)))
	for range run.Solutions(ctx) {
		expect(t, "inner loop", nil, drain(run))
		wantError(t, run.Err(), backtrack.ErrInvalid, "under way")
	}
	check(run.Err())
	expect(t, "solutions", 4, run.Result().Solutions)
}

func TestSearchDoesNotAllocatePerNode(t *testing.T) {
	for _, size := range []int{30, 100} {
		for _, strategy := range strategies {
			for _, order := range orders {
				board := empty(size)
				for row := range size { // no solution, so none to copy
					check(board.Block(square{Row: row, Col: size / 2}))
				}
				allocations := func(nodes uint64) float64 {
					search := backtrack.Search{Strategy: strategy, Order: order, MaxNodes: nodes}
					search.OnNode = func(backtrack.Event) {}
					return testing.AllocsPerRun(1, func() { _, _ = search.Run(ctx, board) })
				}
				if few, many := allocations(5), allocations(500); many > few+3 {
					t.Errorf("%T, %T, N=%d: %v allocations grew to %v", strategy, order, size, few, many)
				}
			}
		}
	}
}

func TestOrders(t *testing.T) {
	t.Parallel()
	for order, want := range map[backtrack.Order][]int{
		backtrack.Ascending{}:         {0, 1, 2, 3, 4, 5},
		backtrack.Descending{}:        {5, 4, 3, 2, 1, 0},
		backtrack.CenterOut{}:         {2, 3, 1, 4, 0, 5},
		backtrack.LeastConstraining{}: {0, 5, 1, 4, 2, 3},
		backtrack.Shuffled{Seed: 1}:   {1, 0, 3, 2, 4, 5}, // pinned: it must repeat on every platform
	} {
		var got []int
		third := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
			if b.NumQueens() == 0 {
				return backtrack.Row(2)
			}
			return backtrack.RowOrder{}.Next(b)
		})
		must(backtrack.Search{Strategy: third, Order: order, OnNode: func(e backtrack.Event) {
			if e.Depth == 1 {
				got = append(got, e.Square.Col)
			}
		}}.Run(ctx, empty(6)))
		if !slices.Equal(want, got) {
			t.Errorf("%T: got %v, want %v", order, got, want)
		}
	}
}

func TestMRVCenterOutSolvesAThousandQueens(t *testing.T) {
	t.Parallel()
	result := must(backtrack.Search{Strategy: backtrack.MRV{}, Order: backtrack.CenterOut{}}.First(ctx, empty(1000)))
	expect(t, "valid", true, naive.IsSolution(result.Solution.Columns()))
	expect(t, "nodes, as an independent solver in C counts them", 1047, result.Nodes)
}

// looksAhead is forward checking on a puzzle, and with arcs the rest of arc consistency.
func looksAhead(p puzzle, arcs bool) bool {
	left := map[square]bool{}
	for row := range p.Columns {
		for col := range p.Columns {
			left[square{Row: row, Col: col}] = p.Allows(row, col)
		}
	}
	// supported reports whether each other open row has a square left that s leaves alone.
	supported := func(s *square) bool {
		for row, given := range p.Columns {
			found := given >= 0 || s != nil && s.Row == row
			for col := range p.Columns {
				isAttacked := s != nil && (col == s.Col || row+col == s.Row+s.Col || row-col == s.Row-s.Col)
				if left[square{Row: row, Col: col}] && !isAttacked {
					found = true
				}
			}
			if !found {
				return false
			}
		}
		return true
	}
	for again := arcs; again; {
		again = false
		for s, ok := range left {
			if ok && !supported(&s) {
				left[s] = false
				again = true
			}
		}
	}
	return supported(nil)
}

// tree counts a search in row order that keeps a queen only if allowed says so.
func tree(p puzzle, allowed func() bool, stats *backtrack.Stats) {
	row, before := slices.Index(p.Columns, -1), stats.Nodes
	if row < 0 {
		stats.Solutions++
		return
	}
	for col := range p.Columns {
		if p.Allows(row, col) {
			p.Columns[row] = col
			if allowed() {
				stats.Nodes++
				stats.Backtracks++
				tree(p, allowed, stats)
			}
			p.Columns[row] = -1
		}
	}
	if stats.Nodes == before {
		stats.DeadEnds++
	}
}

func TestLookingAheadAgreesWithANaiveSearch(t *testing.T) {
	t.Parallel()
	forEach(t, 100, puzzlesUpTo(7), func(p puzzle, _ *rand.Rand) string {
		before := must(backtrack.Search{}.Run(ctx, boardOf(p)))
		for i, constraint := range []backtrack.Constraint{backtrack.ForwardChecking{}, backtrack.ArcConsistency{}} {
			var want backtrack.Stats
			tree(p, func() bool { return looksAhead(p, i == 1) }, &want)
			got := must(backtrack.Search{Constraint: constraint}.Run(ctx, boardOf(p)))
			if got.Stats != want || got.Nodes > before.Nodes || got.Solutions != before.Solutions {
				return fmt.Sprintf("%T: got %+v, want %+v, after %+v", constraint, got.Stats, want, before.Stats)
			}
			before = got
		}
		return ""
	})
}

func TestAConstraintWorksWithEveryStrategyAndOrder(t *testing.T) {
	t.Parallel()
	forEach(t, 150, puzzlesUpTo(8), func(p puzzle, random *rand.Rand) string {
		search, board := randomSearch(random), boardOf(p)
		if random.IntN(3) == 0 {
			search = backtrack.Search{Strategy: erratic{random}, Order: erratic{random}}
		}
		if random.IntN(2) == 0 {
			board = backtrack.Widened(board)
		}
		// Refusing some squares must find what blocking them does.
		refused := p.Clone().Block(random, len(p.Columns))
		for constraint, want := range map[backtrack.Constraint]puzzle{
			backtrack.ForwardChecking{}: p,
			backtrack.ArcConsistency{}:  p,
			&refusing{refused}:          refused,
		} {
			search.Constraint = constraint
			got := sorted(drain(must(search.Start(board))))
			if d := diff(fmt.Sprintf("%T", constraint), want.Solutions(), got); d != "" {
				return d
			}
		}
		return ""
	})
}

type refusing struct{ puzzle }

func (r *refusing) Allows(b *backtrack.Board, s square) bool {
	if !b.IsLegal(s) {
		panic("asked about a square that is not legal")
	}
	return !r.Blocked[naive.Square(s)]
}

func TestARefusedSquareNeedsNoNode(t *testing.T) {
	t.Parallel()
	search := backtrack.Search{Constraint: backtrack.ForwardChecking{}}
	whole := must(search.Run(ctx, empty(6)))
	search.MaxNodes = whole.Nodes
	expect(t, "with just enough nodes", whole, must(search.Run(ctx, empty(6))))
}

func TestACancelInAConstraintLosesNoDeadEnd(t *testing.T) {
	t.Parallel()
	want := must(backtrack.Search{Constraint: noKnights}.Run(ctx, empty(8)))
	run := must(backtrack.Search{Constraint: noKnights}.Start(empty(8)))
	for patience := 0; run.Result().Status != backtrack.Exhausted; patience++ {
		asks := 2 + patience/50
		for range run.Solutions(stopAfter{ctx, &asks}) {
			t.Fatal("eight amazons have no solution")
		}
	}
	expect(t, "result", want, run.Result())
}

func TestUniqueKeepsTheLeastImageOfEach(t *testing.T) {
	t.Parallel()
	for size := range 11 {
		var want [][]int
		for solution := range must(backtrack.Search{}.Start(empty(size))).Solutions(ctx) {
			if solution.Equal(solution.Canonical()) {
				want = append(want, solution.Columns())
			}
		}
		expect(t, "number", uniques[size], uint64(len(want)))
		run := must(backtrack.Search{Constraint: backtrack.Unique{}}.Start(empty(size)))
		expect(t, "in row order", want, drain(run))
		for _, strategy := range strategies {
			search := backtrack.Search{Strategy: strategy, Order: backtrack.CenterOut{}, Constraint: backtrack.Unique{}}
			expect(t, "in any order", want, sorted(drain(must(search.Start(empty(size))))))
		}
	}
	all := must(backtrack.Search{}.Run(ctx, empty(10)))
	unique := must(backtrack.Search{Constraint: backtrack.Unique{}}.Run(ctx, empty(10)))
	expect(t, "it prunes", true, 5*unique.Nodes < 2*all.Nodes)
}

func TestUniqueRefusesABoardThatIsNotEmpty(t *testing.T) {
	t.Parallel()
	for _, constraint := range []backtrack.Constraint{
		backtrack.Unique{}, &backtrack.Unique{}, backtrack.AllOf(nil, backtrack.ForwardChecking{}, backtrack.Unique{}),
		backtrack.AllOf(backtrack.Unique{}, backtrack.ForwardChecking{}, noKnights),
	} {
		for _, board := range []*backtrack.Board{parse("_, 0, _, _"), parse("#.\n..")} {
			search := backtrack.Search{Constraint: constraint}
			wantError(t, errOf(search.Run(ctx, board)), backtrack.ErrInvalid, "empty boards only")
			wantError(t, errOf(search.Estimate(ctx, board, 1, 0)), backtrack.ErrInvalid, "empty boards only")
		}
	}
}

func TestAnEstimateEndsAsASearchDoes(t *testing.T) {
	t.Parallel()
	stopped, cancel := context.WithCancel(ctx)
	defer cancel()
	calls := 0
	stopping := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		calls++
		if calls == 1000 {
			cancel()
		}
		return backtrack.RowOrder{}.Next(b)
	})
	part, err := backtrack.Search{Strategy: stopping}.Estimate(stopped, empty(8), 1<<30, 5)
	wantError(t, err, context.Canceled, "")
	whole := must(backtrack.Search{}.Estimate(ctx, empty(8), part.Probes, 5))
	expect(t, "the probes so far", whole.String(), part.String())

	f := func(backtrack.Event) {}
	for _, search := range []backtrack.Search{{OnNode: f}, {OnBacktrack: f}, {OnSolution: f}, {OnRefuse: f},
		{OnDeadEnd: f}} {
		wantError(t, errOf(search.Estimate(ctx, empty(8), 1, 0)), backtrack.ErrInvalid, "callback")
	}
	for words, strategy := range map[string]backtrack.StrategyFunc{
		"row 0, which already has a queen": func(*backtrack.Board) backtrack.Line { return backtrack.Row(0) },
		"panicked: no idea":                func(*backtrack.Board) backtrack.Line { panic("no idea") },
	} {
		_, err := backtrack.Search{Strategy: strategy}.Estimate(ctx, empty(8), 1, 0)
		wantError(t, err, backtrack.ErrStrategy, words)
	}
}

func TestArcConsistencyDoesNotCopyTheBoard(t *testing.T) {
	board := empty(3000)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	backtrack.ArcConsistency{}.Allows(board, square{0, 0})
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
		t.Errorf("one call took %d bytes", used)
	}
}

func TestMRVLinesSavesNodesOnBlockedBoards(t *testing.T) {
	t.Parallel()
	files := dataArchive(t, "csplib/blocked.tar.gz")
	var rows, lines uint64
	for _, row := range dataRows(t, "csplib/blocked.tsv")[:50] {
		board := parse(files[row[0]])
		rows += must(backtrack.Search{Strategy: backtrack.MRV{}}.First(ctx, board)).Nodes
		lines += must(backtrack.Search{Strategy: backtrack.MRVLines{}}.First(ctx, board)).Nodes
	}
	t.Logf("n=28: %d nodes over rows, %d over lines", rows, lines)
	if rows < 8*lines {
		t.Error("that is not about a tenth")
	}
}

func checkDiagonals(t *testing.T, minSize, maxSize int) {
	files, numdiags := dataArchive(t, "csplib/diagonals.tar.gz"), regexp.MustCompile(`numdiags =\s*\d+`)
	for _, row := range dataRows(t, "csplib/diagonals.tsv") {
		if size := must(strconv.Atoi(row[1])); size < minSize || size > maxSize {
			continue
		}
		board := parse(numdiags.ReplaceAllString(files[row[0]], "numdiags = "+row[2]))
		result := must(backtrack.Search{}.First(ctx, board))
		expect(t, row[0]+" with "+row[2], row[3:], []string{fmt.Sprint(result.Solutions), fmt.Sprint(result.Nodes)})
	}
}

func TestExcludedDiagonals(t *testing.T) {
	t.Parallel()
	checkDiagonals(t, 10, 14)
}

func TestExcludedDiagonalsOfLargerBoards(t *testing.T) {
	t.Parallel()
	long(t)
	checkDiagonals(t, 16, 20)
}

func TestACancelInAConstraintAtTheNodeLimitIsACancel(t *testing.T) {
	t.Parallel()
	canceled, cancel := context.WithCancel(ctx)
	defer cancel()
	refuseSecondQueen := func(b *backtrack.Board, _ square) bool {
		if b.NumQueens() == 0 {
			return true
		}
		cancel()
		return false
	}
	// The line is long enough for the search to look at its context.
	search := backtrack.Search{Constraint: backtrack.ConstraintFunc(refuseSecondQueen), MaxNodes: 1}
	result, err := search.Run(canceled, empty(600))
	wantError(t, err, context.Canceled, "")
	expect(t, "status", backtrack.Canceled, result.Status)
}

func TestEveryBitOfASeedCounts(t *testing.T) {
	t.Parallel()
	for name, draw := range map[string]func(seed uint64) string{
		"Estimate": func(seed uint64) string {
			return must(backtrack.Search{}.Estimate(ctx, empty(20), 5, seed)).String()
		},
		"Generator": func(seed uint64) string {
			return must(backtrack.Generator{Queens: 20, Seed: seed}.Board(ctx, 40)).List()
		},
		"Solver": func(seed uint64) string {
			return must(backtrack.Solver{Seed: seed}.Solve(ctx, empty(40))).Solution.List()
		},
		"MinConflicts": func(seed uint64) string {
			return must(backtrack.MinConflicts{Seed: seed}.Solve(ctx, empty(40))).Solution.List()
		},
	} {
		seen := map[string]bool{draw(0): true}
		for bit := range 64 {
			seen[draw(1<<bit)] = true
		}
		expect(t, "different results of "+name, 65, len(seen))
	}
}

func TestATraceKeepsItsOwnBoard(t *testing.T) {
	t.Parallel()
	for _, record := range []func(context.Context, *backtrack.Board) (*backtrack.Trace, error){
		backtrack.Search{}.Trace, backtrack.MinConflicts{}.Trace,
	} {
		board := parse("1, _, _, _, _")
		trace := must(record(ctx, board))
		var before, after strings.Builder
		check(trace.WriteAnimation(&before))
		check(board.Remove(square{0, 1}))
		check(board.Block(square{4, 4}))
		check(trace.WriteAnimation(&after))
		expect(t, "the animation", before.String(), after.String())
	}
}

// sitting is what a caller can see of one loop over a run.
type sitting struct {
	Solutions, Events []string
	Result            backtrack.Result
	Err, Saved        string
}

// sit runs up to four loops, and leaves each after so many solutions, by a break or by a cancel.
func sit(
	search backtrack.Search, b *backtrack.Board, leaveAfter int, byCancel bool, grain time.Duration,
) (all []sitting) {
	var s sitting
	if leaveAfter > 0 {
		search.OnSolution = func(e backtrack.Event) {
			s.Events = append(s.Events, fmt.Sprint(e.Stats, e.Square, e.Depth, e.Line(), e.Board.Columns()))
		}
	}
	run := must(search.Start(b))
	backtrack.SetJournalTime(run, grain)
	for range 4 {
		s = sitting{}
		ctx, cancel := context.WithCancel(ctx)
		for solution := range run.Solutions(ctx) {
			s.Solutions = append(s.Solutions, solution.List())
			if len(s.Solutions) == leaveAfter {
				if !byCancel {
					break
				}
				cancel()
			}
		}
		cancel()
		s.Result, s.Err, s.Saved = run.Result(), fmt.Sprint(run.Err()), string(must(run.Save().MarshalJSON()))
		all = append(all, s)
	}
	return all
}

func TestSeveralWorkersGiveTheSameResultAsOne(t *testing.T) {
	t.Parallel()
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		if random.IntN(8) == 0 {
			return nearlySolved(random, 70, 26)
		}
		return naive.Empty(8+random.IntN(3)).Place(random, random.IntN(2)).Block(random, random.IntN(8))
	})
	forEach(t, costly(600), puzzles, func(p puzzle, random *rand.Rand) string {
		search, board := randomSearch(random), boardOf(p)
		search.Constraint, search.Inference = pick(random, constraints), pick(random, inferences)
		search.Rules = "the same"
		search.MaxNodes = random.Uint64N(2) * random.Uint64N(3000)
		search.MaxSolutions = random.Uint64N(2) * random.Uint64N(200)
		if board.Size() > 10 {
			search.MaxNodes = 1 + random.Uint64N(2000)
		}
		leaveAfter, byCancel := random.IntN(2)*random.IntN(100), random.IntN(2) == 0
		grain := pick(random, []time.Duration{1, 10 * time.Microsecond, 100 * time.Microsecond, time.Second})

		many := search
		many.Workers = 2 + random.IntN(4)
		want, wantErr := search.Run(ctx, board)
		got, gotErr := backtrack.RunAtOnce(ctx, many, board)
		return cmp.Or(
			diff("result", want, got),
			diff("error", fmt.Sprint(wantErr), fmt.Sprint(gotErr)),
			diff("loops", sit(search, board, leaveAfter, byCancel, 0), sit(many, board, leaveAfter, byCancel, grain)),
		)
	})
}

// A path gains its levels in batches, and a worker may take over at the end of one.
func TestAWorkerTakesOverAtAnyDepth(t *testing.T) {
	t.Parallel()
	search := backtrack.Search{Strategy: backtrack.MRV{}}
	expect(t, "queens", 150, backtrack.WalkByCopies(ctx, must(search.Start(empty(400))), 150).NumQueens())
}

func TestWorkersKeepTheStrikesOfTheGivenQueens(t *testing.T) {
	t.Parallel()
	forAll(t, 10, func(random *rand.Rand) string {
		search, board := randomSearch(random), boardOf(naive.Empty(12).Place(random, 1))
		search.Inference = knightMoves
		want := must(search.Run(ctx, board))
		search.Workers = 3
		return diff("result", want, must(backtrack.RunAtOnce(ctx, search, board)))
	})
}

func TestACanceledRunWithWorkersGoesOn(t *testing.T) {
	noLeaks(t)
	want := must(backtrack.Search{}.Run(ctx, empty(11)))
	search := backtrack.Search{Workers: 3}
	run := must(search.Start(empty(11)))
	var solutions [][]int
	for wait := 50 * time.Microsecond; run.Result().Status != backtrack.Exhausted; wait += wait / 4 {
		run = must(search.Resume(ctx, empty(11), run.Save()))
		backtrack.SetJournalTime(run, 50*time.Microsecond)
		soon, cancel := context.WithTimeout(ctx, wait)
		for solution := range run.Solutions(soon) {
			solutions = append(solutions, solution.Columns())
		}
		cancel()
	}
	expect(t, "result", want, run.Result())
	expect(t, "solutions", drain(must(backtrack.Search{}.Start(empty(11)))), solutions)
}

func TestAFaultFallsOnTheSameNodeWithWorkers(t *testing.T) {
	noLeaks(t)
	for words, fail := range map[string]func() backtrack.Line{
		"panicked: boom": func() backtrack.Line { panic("boom") },
		"row -1":         func() backtrack.Line { return backtrack.Row(-1) },
		"Goexit":         func() backtrack.Line { runtime.Goexit(); return backtrack.Line{} },
	} {
		for _, depth := range []int{1, 2, 7} {
			strategy := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
				if b.NumQueens() == depth && b.Columns()[0] == 6 {
					return fail()
				}
				return backtrack.RowOrder{}.Next(b)
			})
			got, err := backtrack.RunAtOnce(ctx, backtrack.Search{Strategy: strategy, Workers: 3}, empty(10))
			wantError(t, err, backtrack.ErrStrategy, words)
			if words != "Goexit" { // That would end the test's own goroutine.
				want, _ := backtrack.Search{Strategy: strategy}.Run(ctx, empty(10))
				expect(t, "result", want, got)
			}
		}
	}
}

// The caller searches the first nodes, and those just before the node limit, without the workers.
func TestGoexitInAnyNodeFailsASearchWithWorkers(t *testing.T) {
	noLeaks(t)
	for _, depth := range []int{0, 1, 5} {
		strategy := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
			if b.NumQueens() == depth {
				runtime.Goexit()
			}
			return backtrack.RowOrder{}.Next(b)
		})
		search := backtrack.Search{Strategy: strategy, Workers: 2, MaxNodes: 5}
		wantError(t, errOf(search.Run(ctx, empty(8))), backtrack.ErrStrategy, "Goexit")
		wantError(t, errOf(backtrack.RunAtOnce(ctx, search, empty(8))), backtrack.ErrStrategy, "Goexit")
	}
}

// One worker stops at the limit before it ranks a square, and several must not report what they met beyond it.
func TestAHookThatFailsAtTheNodeLimitGivesOneStatusWithAnyWorkers(t *testing.T) {
	t.Parallel()
	var boards []string
	record := func(e backtrack.Event) { boards = append(boards, e.Board.List()) }
	must(backtrack.Search{OnNode: record}.Run(ctx, empty(6)))
	for i, board := range boards {
		failOn := func(b *backtrack.Board) {
			if b.List() == board {
				panic("boom")
			}
		}
		for _, search := range []backtrack.Search{
			{Order: backtrack.OrderFunc(func(b *backtrack.Board, _ backtrack.Line,
				_ square) int {
				failOn(b)
				return 0
			})},
			{Constraint: backtrack.ConstraintFunc(func(b *backtrack.Board, _ square) bool { failOn(b); return true })},
		} {
			search.MaxNodes = uint64(i + 1)
			want, _ := search.Run(ctx, empty(6))
			search.Workers = 2
			got, _ := backtrack.RunAtOnce(ctx, search, empty(6))
			expect(t, "result at "+board, want, got)
		}
	}
}

// The constraint refuses a whole row, and panics halfway through it the first time.
func TestAPanicAmongRefusalsLosesNoDeadEndWithWorkers(t *testing.T) {
	t.Parallel()
	finish := func(workers int) backtrack.Result {
		var hasPanicked atomic.Bool
		rule := backtrack.ConstraintFunc(func(b *backtrack.Board, s square) bool {
			if s.Row != 1 || b.Columns()[0] != 6 {
				return true
			}
			if s.Col == 3 && !hasPanicked.Swap(true) {
				panic("boom")
			}
			return false
		})
		search := backtrack.Search{Constraint: rule, Workers: workers, Rules: "one row"}
		run := must(search.Start(empty(9)))
		backtrack.SetJournalTime(run, time.Microsecond)
		drain(run)
		wantError(t, run.Err(), backtrack.ErrStrategy, "boom")
		run = must(search.Resume(ctx, empty(9), run.Save()))
		drain(run)
		return run.Result()
	}
	expect(t, "result", finish(1), finish(3))
}

func TestAPanicInTheCallersLoopStopsTheWorkers(t *testing.T) {
	noLeaks(t)
	run := must(backtrack.Search{Workers: 4}.Start(empty(10)))
	backtrack.SetJournalTime(run, time.Microsecond)
	func() {
		defer func() { expect(t, "panic", "mine", recover().(string)) }()
		for range run.Solutions(ctx) {
			if run.Result().Solutions == 100 {
				panic("mine")
			}
		}
	}()
	expect(t, "the other solutions", 624, len(drain(run)))
}

func TestWorkersWaitForASlowConsumer(t *testing.T) {
	noLeaks(t)
	var calls atomic.Uint64
	counting := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		calls.Add(1)
		return backtrack.RowOrder{}.Next(b)
	})
	run := must(backtrack.Search{Strategy: counting, Workers: 3}.Start(empty(18)))
	backtrack.SetJournalTime(run, 1)
	for range run.Solutions(ctx) {
		for before := uint64(0); calls.Load() != before; time.Sleep(20 * time.Millisecond) {
			before = calls.Load()
			if ahead := before - run.Result().Nodes; ahead > 100_000 {
				t.Fatalf("the workers are %d nodes ahead", ahead)
			}
		}
		break
	}
	expect(t, "the workers are ahead", true, calls.Load() > run.Result().Nodes)
}

func TestOnlyOnSolutionGoesWithWorkers(t *testing.T) {
	t.Parallel()
	f := func(backtrack.Event) {}
	for _, search := range []backtrack.Search{{OnNode: f}, {OnBacktrack: f}, {OnRefuse: f}, {OnDeadEnd: f}} {
		search.Workers = 2
		wantError(t, errOf(search.Run(ctx, empty(4))), backtrack.ErrInvalid, "only OnSolution")
	}
	alone := backtrack.Search{Workers: 2, OnDeadEnd: f} // These use one worker, whatever the search says.
	must(alone.Trace(ctx, empty(4)))
	must(backtrack.Restarts{Search: alone}.Solve(ctx, empty(4)))
	if _, err := (backtrack.Search{Workers: -1}).Run(ctx, empty(4)); !errors.Is(err, backtrack.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}
