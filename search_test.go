package backtrack_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
)

func TestNodesByDepth(t *testing.T) {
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
	for _, c := range []struct {
		size         int
		limit, nodes uint64
		status       backtrack.Status
	}{
		{8, 112, 112, backtrack.Stopped}, {8, 113, 113, backtrack.Solved}, {8, 0, 113, backtrack.Solved},
		{8, 1<<64 - 1, 113, backtrack.Solved}, {3, 4, 4, backtrack.Stopped}, {3, 5, 5, backtrack.Exhausted},
		{0, 1, 0, backtrack.Solved},
	} {
		result, err := backtrack.Search{MaxNodes: c.limit}.First(ctx, empty(c.size))
		if result.Status != c.status || result.Nodes != c.nodes || (result.Solution != nil) != (c.status == backtrack.Solved) ||
			errors.Is(err, backtrack.ErrNodeLimit) != (c.status == backtrack.Stopped) {
			t.Errorf("%+v: got %+v, %v", c, result, err)
		}
	}
}

func TestLimitsStartAfreshForEachLoop(t *testing.T) {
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
	for _, stopAt := range []uint64{1, 113, 1500} {
		ctx, cancel := context.WithCancel(ctx)
		var last backtrack.Stats
		result, err := backtrack.Search{OnNode: func(e backtrack.Event) {
			if last = e.Stats; e.Nodes == stopAt {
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
				if calls++; calls == stopAt {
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
	"min-conflicts-huge": func(ctx context.Context) error { return errOf(backtrack.MinConflicts{}.Solve(ctx, hugeBoard())) },
	"solve-hard":         func(ctx context.Context) error { return errOf(backtrack.Solve(ctx, morePigeonholes())) },
	"count-wide":         func(ctx context.Context) error { return errOf(backtrack.Count(ctx, empty(100))) },
	"count-unique": func(ctx context.Context) error {
		return errOf(backtrack.Counter{Unique: true}.Count(ctx, empty(32)))
	},
}

var hugeBoard = sync.OnceValue(func() *backtrack.Board { return empty(backtrack.MaxSize) })

var morePigeonholes = sync.OnceValue(func() *backtrack.Board { return pigeonholes(60) })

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
	defer func() { expect(t, "panic", "mine", recover().(string)) }()
	must(backtrack.Search{OnNode: func(backtrack.Event) { panic("mine") }}.Run(ctx, empty(4)))
}

func TestTheSearchLendsItsBoardForReadingOnly(t *testing.T) {
	result := must(backtrack.Search{OnNode: func(e backtrack.Event) {
		b, s := e.Board, e.Square
		for _, err := range []error{b.Place(s), b.Remove(s), b.Block(s), b.Unblock(s), b.UnmarshalText([]byte("4"))} {
			wantError(t, err, backtrack.ErrInvalid, "Clone")
		}
		check(b.Clone().Remove(s))
		expect(t, "a search within the search", must(backtrack.Count(ctx, b)), must(backtrack.Search{}.Run(ctx, b)).Solutions)
	}}.Run(ctx, empty(5)))
	expect(t, "solutions", 10, result.Solutions)
	check(result.Solution.Remove(square{}))
}

func TestNestedLoopsAreRefused(t *testing.T) {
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
					search := backtrack.Search{Strategy: strategy, Order: order, MaxNodes: nodes, OnNode: func(backtrack.Event) {}}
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

func TestComparisonOfRowOrderAndMRV(t *testing.T) {
	if testing.Short() {
		t.Skip("searches 50 million nodes")
	}
	report := must(backtrack.Comparison{
		Contenders: []backtrack.Contender{{Name: "row"}, {Name: "mrv", Strategy: backtrack.MRV{}}}, MaxAll: 14, MaxFirst: 27,
	}.Run(ctx))
	nodes := func(results []backtrack.Result) (counts []uint64) {
		for _, r := range results {
			counts = append(counts, r.Nodes)
		}
		return counts
	}
	row, mrv := report.Series[0], report.Series[1]
	// OEIS A319283 less the root; the others are from an independent naive solver.
	expect(t, "row, all", []uint64{1, 2, 5, 16, 53, 152, 551, 2056, 8393, 35538, 166925, 856188, 4674889, 27358552}, nodes(row.All))
	expect(t, "mrv, all", []uint64{1, 2, 5, 16, 53, 118, 393, 1360, 5399, 19744, 85939, 416828, 2154845, 11799746}, nodes(mrv.All))
	expect(t, "row, first", []uint64{1, 2, 5, 8, 5, 31, 9, 113, 41, 102, 52, 261, 111, 1899, 1359, 10052, 5374, 41299, 2545,
		199635, 8562, 1737188, 25428, 411608, 48683, 397699, 454213}, nodes(row.First))
	expect(t, "mrv, first", []uint64{1, 2, 5, 8, 5, 27, 7, 75, 25, 35, 60, 153, 203, 124, 34, 44, 58, 55, 52,
		145, 40, 24, 62, 43, 275, 273, 62}, nodes(mrv.First))
	table := report.Table()
	expect(t, "sums", []string{"sum", "457413", "33103321", "3346285", "457413", "14484449", "1897"}, table[len(table)-1])
}
