package backtrack_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
)

func explode(*backtrack.Board) backtrack.Line { panic("boom") }

func TestAStrategysPanicKeepsItsStack(t *testing.T) {
	t.Parallel()
	strategy := backtrack.StrategyFunc(explode)
	for _, err := range []error{
		errOf(backtrack.Search{Strategy: strategy}.Run(ctx, empty(4))),
		errOf(backtrack.Comparison{Contenders: []backtrack.Contender{{Strategy: strategy}}, MaxAll: 4}.Run(ctx)),
	} {
		wantError(t, err, backtrack.ErrStrategy, "the strategy or the order panicked: boom\n")
		wantError(t, err, backtrack.ErrStrategy, "backtrack_test.explode")
	}
}

func TestGoexitFailsAComparison(t *testing.T) {
	noLeaks(t)
	exitingStrategy := backtrack.StrategyFunc(func(*backtrack.Board) backtrack.Line {
		runtime.Goexit()
		return backtrack.Line{}
	})
	exitingOrder := backtrack.OrderFunc(func(*backtrack.Board, backtrack.Line, square) int {
		runtime.Goexit()
		return 0
	})
	for _, contender := range []backtrack.Contender{
		{Name: "mine", Strategy: exitingStrategy},
		{Name: "mine", Order: exitingOrder},
	} {
		contenders := []backtrack.Contender{{}, contender}
		for workers := range 3 {
			report, err := backtrack.Comparison{Contenders: contenders, MaxAll: 5, Workers: workers}.Run(ctx)
			wantError(t, err, backtrack.ErrStrategy, "called runtime.Goexit")
			text := err.Error()
			if !strings.HasPrefix(text, "mine at N=") || strings.Contains(text, "panic") || report.Series != nil {
				t.Errorf("got %q and %v", err, report)
			}
		}
	}
}

func TestAFailingSearchCancelsTheOthers(t *testing.T) {
	noLeaks(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	if runtime.GOMAXPROCS(0) < 2 {
		t.Skip("needs two workers")
	}
	// The bystander would search for years, so it gives up long after a cancel is due.
	const patience = 20_000_000
	started, calls := make(chan struct{}), 0
	bystander := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		calls++
		if calls == 1 {
			close(started)
		} else if calls >= patience {
			return backtrack.Row(-1)
		}
		runtime.Gosched()
		return backtrack.RowOrder{}.Next(b)
	})
	faulty := backtrack.StrategyFunc(func(*backtrack.Board) backtrack.Line {
		<-started
		return backtrack.Row(-1)
	})
	_, err := backtrack.Comparison{
		Contenders: []backtrack.Contender{{Name: "bystander", Strategy: bystander}, {Name: "faulty", Strategy: faulty}},
		Boards:     []*backtrack.Board{empty(60)},
		Workers:    2,
	}.Run(ctx)
	wantError(t, err, backtrack.ErrStrategy, "faulty at board 1")
	if calls >= patience {
		t.Error("the other search was not canceled")
	}
}

func TestAComparisonSumsEveryCount(t *testing.T) {
	t.Parallel()
	comparison := backtrack.Comparison{Contenders: make([]backtrack.Contender, 1), MaxAll: 3, MaxFirst: 2}
	series := must(comparison.Run(ctx)).Series[0]
	all := backtrack.Stats{Nodes: 1 + 2 + 5, Backtracks: 1 + 2 + 5, DeadEnds: 0 + 2 + 3, Solutions: 1}
	expect(t, "all", all, series.SumAll)
	first := backtrack.Stats{Nodes: 1 + 2, Backtracks: 0 + 2, DeadEnds: 0 + 2, Solutions: 1}
	expect(t, "first", first, series.SumFirst)
}

func TestOneWorkerMakesOneSearchAtATimeSmallestFirst(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var mutex sync.Mutex
	var sizes []int
	strategy := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		runtime.Gosched() // a second worker would get its turn
		mutex.Lock()
		defer mutex.Unlock()
		sizes = append(sizes, b.Size())
		return backtrack.RowOrder{}.Next(b)
	})
	must(backtrack.Comparison{Contenders: []backtrack.Contender{{Strategy: strategy}}, MaxAll: 9, Workers: 1}.Run(ctx))
	expect(t, "searches", []int{1, 2, 3, 4, 5, 6, 7, 8, 9}, slices.Compact(sizes))
}

func TestEachTrialIsTheSearchOfItsSeed(t *testing.T) {
	t.Parallel()
	forEach(t, 40, puzzlesUpTo(9), func(p puzzle, random *rand.Rand) string {
		order := pick(random, []backtrack.Order{backtrack.Shuffled{Seed: 5}, &backtrack.Shuffled{Seed: 5}})
		c := backtrack.Comparison{
			Contenders: []backtrack.Contender{
				{Name: "search", Order: order, Constraint: backtrack.ForwardChecking{}},
				{Name: "repair", MinConflicts: true},
			},
			Boards:   []*backtrack.Board{empty(7), boardOf(p)},
			Trials:   1 + random.IntN(5),
			Seed:     random.Uint64(),
			MaxNodes: 1 + random.Uint64N(20),
		}
		var want []backtrack.Sample
		for i, board := range c.Boards {
			sample := backtrack.Sample{Name: fmt.Sprint("board ", i+1), Board: i, Size: board.Size()}
			search, repair := sample, sample
			search.Contender, repair.Contender = "search", "repair"
			for trial := range uint64(c.Trials) {
				r, _ := backtrack.Search{
					Order:      backtrack.Shuffled{Seed: 5 + c.Seed + trial},
					Constraint: backtrack.ForwardChecking{},
					MaxNodes:   c.MaxNodes,
				}.First(ctx, board)
				search.Trials = append(search.Trials, backtrack.Result{Stats: r.Stats, Status: r.Status})
				r, _ = backtrack.MinConflicts{Seed: c.Seed + trial, MaxSteps: c.MaxNodes}.Solve(ctx, board)
				repair.Trials = append(repair.Trials, backtrack.Result{Stats: r.Stats, Status: r.Status})
			}
			want = append(want, search, repair)
		}
		return diff("samples", want, must(c.Run(ctx)).Samples)
	})
}

func TestASeriesHoldsTheFirstOfSeveralTrials(t *testing.T) {
	t.Parallel()
	forAll(t, 10, func(random *rand.Rand) string {
		contenders := []backtrack.Contender{{Order: backtrack.Shuffled{}}, {MinConflicts: true}}
		c := backtrack.Comparison{Contenders: contenders, MaxFirst: 8, MaxNodes: 200, Seed: random.Uint64()}
		want := must(c.Run(ctx)).Series
		c.Trials = 2 + random.IntN(3)
		return diff("series", want, must(c.Run(ctx)).Series)
	})
}

func TestACappedTrialIsNoNumber(t *testing.T) {
	t.Parallel()
	trial := func(nodes uint64, status backtrack.Status) backtrack.Result {
		result := backtrack.Result{Stats: backtrack.Stats{Nodes: nodes}, Status: status}
		if status != backtrack.Exhausted { // a capped search for all solutions may have found some
			result.Solutions = 1
		}
		return result
	}
	sample := backtrack.Sample{Name: "b", Contender: "c", Trials: []backtrack.Result{
		trial(50, backtrack.Stopped),
		trial(40, backtrack.Solved),
		trial(10, backtrack.Exhausted),
		trial(0, backtrack.Stopped),
		trial(30, backtrack.Solved),
		trial(20, backtrack.Solved),
		trial(50, backtrack.Solved),
		trial(45, backtrack.Solved),
	}}
	row := backtrack.Report{Samples: []backtrack.Sample{sample}}.Table()[1]
	expect(t, "row", []string{"b", "first", "c", "8", "6", "5", "10", "20", "40", "50", "capped", "capped"}, row)

	contenders := []backtrack.Contender{{}, {MinConflicts: true}}
	report := must(backtrack.Comparison{Contenders: contenders, MaxAll: 4, MaxFirst: 4, MaxNodes: 8}.Run(ctx))
	expect(t, "table", [][]string{
		{"3", "0", "5", "5", "", "", "capped"},
		{"4", "capped", "capped", "8", "", "", "0"},
		{"sum", "capped", "capped", "16", "", "", "capped"},
	}, report.Table()[3:])
	series := report.Series[0]
	expect(t, "the sum, with the capped search", 1+2+5+8, series.SumAll.Nodes)
	expect(t, "unfinished searches", []int{1, 0}, []int{series.UnfinishedAll, series.UnfinishedFirst})

	capped := must(backtrack.Comparison{Contenders: contenders[:1], MaxFirst: 500, MaxNodes: 3}.Run(ctx)).Series[0]
	expect(t, "the levels that a capped search keeps", []uint64{1, 1, 1}, capped.First[499].NodesByDepth)
}

func TestAStoppedComparisonKeepsWhatFinished(t *testing.T) {
	noLeaks(t)
	for trials := 1; trials <= 2; trials++ {
		ctx, cancel := context.WithCancel(ctx)
		searches := 0
		run := func(ctx context.Context, t backtrack.Trial) (backtrack.Result, error) {
			searches++
			if searches == 3*trials { // This is the last trial of N=3.
				cancel()
			}
			return backtrack.Search{}.First(ctx, t.Board)
		}
		comparison := backtrack.Comparison{Contenders: []backtrack.Contender{{Run: run}}, MaxFirst: 50, Trials: trials}
		report, err := comparison.Run(ctx)
		cancel()
		want := [][]string{{"1", "", "", "1"}, {"2", "", "", "2"}, {"sum", "0", "0", ""}}
		if trials == 2 {
			want = [][]string{
				{"N=1", "first", "", "2", "2", "2", "1", "1", "1", "1", "1", "1"},
				{"N=2", "first", "", "2", "2", "0", "2", "2", "2", "2", "2", "2"},
			}
		}
		expect(t, "rows", want, report.Table()[1:])
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestBadComparisons(t *testing.T) {
	t.Parallel()
	one := make([]backtrack.Contender, 1)
	repair := []backtrack.Contender{{MinConflicts: true}}
	orderedRepair := []backtrack.Contender{{MinConflicts: true, Order: backtrack.CenterOut{}}}
	for words, c := range map[string]backtrack.Comparison{
		"trials is -1":       {Contenders: one, MaxAll: 1, Trials: -1},
		"board is nil":       {Contenders: one, Boards: []*backtrack.Board{nil}},
		"cannot find all":    {Contenders: repair, MaxAll: 4},
		"takes no strategy,": {Contenders: orderedRepair, MaxFirst: 4},
	} {
		wantError(t, errOf(c.Run(ctx)), backtrack.ErrInvalid, words)
	}
	wide := []*backtrack.Board{empty(backtrack.MaxSearchSize + 1)}
	_, err := backtrack.Comparison{Contenders: one, Boards: wide}.Run(ctx)
	wantError(t, err, backtrack.ErrTooLarge, "board 1: ")
	_, err = backtrack.Comparison{Contenders: one, MaxFirst: 4, Trials: backtrack.MaxTrials}.Run(ctx)
	wantError(t, err, backtrack.ErrTooLarge, "trials")
	report := must(backtrack.Comparison{Contenders: repair, Boards: wide}.Run(ctx))
	expect(t, "min-conflicts there", 1, report.Samples[0].Finished())
}

func TestComparisonOfRowOrderAndMRV(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("searches 50 million nodes")
	}
	report := must(backtrack.Comparison{
		Contenders: []backtrack.Contender{{Name: "row"}, {Name: "mrv", Strategy: backtrack.MRV{}}},
		MaxAll:     14,
		MaxFirst:   27,
	}.Run(ctx))
	nodes := func(results []backtrack.Result) (counts []uint64) {
		for _, r := range results {
			counts = append(counts, r.Nodes)
		}
		return counts
	}
	row, mrv := report.Series[0], report.Series[1]
	// OEIS A319283 less the root; the others are from an independent naive solver.
	expect(t, "row, all", []uint64{
		1, 2, 5, 16, 53, 152, 551, 2056, 8393, 35538, 166925, 856188, 4674889, 27358552,
	}, nodes(row.All))
	expect(t, "mrv, all", []uint64{
		1, 2, 5, 16, 53, 118, 393, 1360, 5399, 19744, 85939, 416828, 2154845, 11799746,
	}, nodes(mrv.All))
	expect(t, "row, first", []uint64{
		1, 2, 5, 8, 5, 31, 9, 113, 41, 102, 52, 261, 111, 1899, 1359, 10052, 5374, 41299, 2545,
		199635, 8562, 1737188, 25428, 411608, 48683, 397699, 454213,
	}, nodes(row.First))
	expect(t, "mrv, first", []uint64{
		1, 2, 5, 8, 5, 27, 7, 75, 25, 35, 60, 153, 203, 124, 34, 44, 58, 55, 52,
		145, 40, 24, 62, 43, 275, 273, 62,
	}, nodes(mrv.First))
	table := report.Table()
	sums := table[len(table)-1]
	expect(t, "sums", []string{"sum", "457413", "33103321", "3346285", "457413", "14484449", "1897"}, sums)
}

func TestAContenderMayHaveAConstraint(t *testing.T) {
	t.Parallel()
	compare := func(c backtrack.Constraint) (backtrack.Report, error) {
		return backtrack.Comparison{Contenders: []backtrack.Contender{{Constraint: c}}, MaxAll: 10}.Run(ctx)
	}
	expect(t, "amazons up to N=10", 1+4, must(compare(noKnights)).Series[0].SumAll.Solutions)
	wantError(t, errOf(compare(backtrack.ConstraintFunc(nil))), backtrack.ErrStrategy, "the constraint panicked")
}

func TestByDefaultTheUsersCodeIsCalledInAFixedOrder(t *testing.T) {
	t.Parallel()
	compare := func(workers int) backtrack.Report {
		random := erratic{rand.New(rand.NewPCG(1, 0))}
		run := func(ctx context.Context, t backtrack.Trial) (backtrack.Result, error) {
			return backtrack.Search{Strategy: random}.Run(ctx, t.Board)
		}
		contenders := []backtrack.Contender{{Strategy: random}, {}, {Order: random}, {Run: run}}
		whim := backtrack.ConstraintFunc(func(*backtrack.Board, square) bool { return random.IntN(8) > 0 })
		contenders = append(contenders,
			backtrack.Contender{Constraint: backtrack.AllOf(backtrack.ForwardChecking{}, whim)},
			backtrack.Contender{Constraint: backtrack.AllOf(whim, backtrack.ForwardChecking{})},
		)
		c := backtrack.Comparison{Contenders: contenders, MaxAll: 7, MaxFirst: 8, Trials: 3, Workers: workers}
		return must(c.Run(ctx))
	}
	expect(t, "report", compare(1), compare(0))
}

func TestByDefaultNoKindOfHookIsCalledConcurrently(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	var running atomic.Int32
	var overlaps atomic.Bool
	record := func(b *backtrack.Board) int {
		if running.Add(1) > 1 {
			overlaps.Store(true)
		}
		defer running.Add(-1)
		if b.Size() == 1 {
			time.Sleep(30 * time.Millisecond) // A second worker would begin the other trial meanwhile.
		}
		return 0
	}
	infer := func(b *backtrack.Board, _ square, _ func(square)) { record(b) }
	allow := func(b *backtrack.Board, _ square) bool { return record(b) == 0 }
	rank := func(b *backtrack.Board, _ backtrack.Line, _ square) int { return record(b) }
	next := func(b *backtrack.Board) backtrack.Line { return backtrack.Row(record(b) + b.NumQueens()) }
	for _, contender := range []backtrack.Contender{
		{Name: "inference", Inference: backtrack.InferenceFunc(infer)},
		{Name: "constraint", Constraint: backtrack.ConstraintFunc(allow)},
		{Name: "order", Order: backtrack.OrderFunc(rank)},
		{Name: "strategy", Strategy: backtrack.StrategyFunc(next)},
	} {
		must(backtrack.Comparison{Contenders: []backtrack.Contender{contender}, MaxAll: 4, Trials: 2}.Run(ctx))
		expect(t, contender.Name+" is called concurrently", false, overlaps.Swap(false))
	}
}

func TestARunFunctionGetsTheSameReportAsItsSearch(t *testing.T) {
	t.Parallel()
	run := func(ctx context.Context, t backtrack.Trial) (backtrack.Result, error) {
		defer func() { _ = t.Board.Block(square{}) }() // The board is its own.
		order := backtrack.Shuffled{Seed: t.Seed}
		search := backtrack.Search{Order: order, Inference: knightMoves, MaxNodes: t.MaxNodes}
		if t.All {
			return search.Run(ctx, t.Board)
		}
		return search.First(ctx, t.Board)
	}
	boards := []*backtrack.Board{empty(10)}
	c := backtrack.Comparison{MaxAll: 8, MaxFirst: 11, Boards: boards, Trials: 3, Seed: 9, MaxNodes: 300}
	c.Contenders = []backtrack.Contender{{Order: backtrack.Shuffled{}, Inference: knightMoves}}
	want := must(c.Run(ctx))
	c.Contenders = []backtrack.Contender{{Run: run}}
	expect(t, "report", want, must(c.Run(ctx)))
	expect(t, "the caller's board", empty(10), c.Boards[0])
}

func TestARunFunctionMaySitOutOrFail(t *testing.T) {
	noLeaks(t)
	compare := func(trials int, run func(backtrack.Trial) (backtrack.Result, error)) (backtrack.Report, error) {
		mine := backtrack.Contender{Name: "mine"}
		mine.Run = func(_ context.Context, t backtrack.Trial) (backtrack.Result, error) {
			return run(t)
		}
		contenders := []backtrack.Contender{mine}
		c := backtrack.Comparison{Contenders: contenders, MaxAll: 2, MaxFirst: 4, Trials: trials, Timed: true}
		return c.Run(ctx)
	}
	choosy := func(t backtrack.Trial) (backtrack.Result, error) {
		if t.All || t.Board.Size() == 2 || t.Seed == 1 {
			return backtrack.Result{}, errors.ErrUnsupported
		}
		return backtrack.Search{}.First(ctx, t.Board)
	}
	report := must(compare(1, choosy))
	report.Timed = false
	wantTable := [][]string{{"1", "", "", "1"}, {"3", "", "", "5"}, {"4", "", "", "8"}, {"sum", "", "", ""}}
	expect(t, "table", wantTable, report.Table()[1:])
	expect(t, "it has no searches for all", true, report.Series[0].All == nil)
	samples := must(compare(3, choosy)).Samples
	counts := []int{len(samples), len(samples[0].Trials), len(samples[0].Times)}
	expect(t, "samples, trials and times", []int{3, 2, 2}, counts)

	for words, run := range map[string]func(backtrack.Trial) (backtrack.Result, error){
		"panicked: boom":   func(backtrack.Trial) (backtrack.Result, error) { panic("boom") },
		"status is paused": func(backtrack.Trial) (backtrack.Result, error) { return backtrack.Result{}, nil },
		"wants all solutions": func(t backtrack.Trial) (backtrack.Result, error) {
			return backtrack.Solve(ctx, t.Board)
		},
		"row 0 has no queen": func(t backtrack.Trial) (backtrack.Result, error) {
			return backtrack.Result{Solution: t.Board}, nil
		},
	} {
		_, err := compare(1, run)
		wantError(t, err, backtrack.ErrStrategy, words)
		wantError(t, err, backtrack.ErrStrategy, "mine at N=1: ")
	}
	_, err := compare(1, func(backtrack.Trial) (backtrack.Result, error) { return backtrack.Result{}, io.EOF })
	wantError(t, err, io.EOF, "mine at N=1: EOF")
}

func TestTimesAreThoseOfTheirSearches(t *testing.T) {
	t.Parallel()
	var running atomic.Int32
	sleepy := backtrack.Contender{Run: func(ctx context.Context, trial backtrack.Trial) (backtrack.Result, error) {
		expect(t, "searches at once", 1, running.Add(1))
		defer running.Add(-1)
		time.Sleep(time.Duration(trial.Board.Size()) * time.Millisecond)
		return backtrack.Solve(ctx, trial.Board)
	}}
	comparison := backtrack.Comparison{Contenders: []backtrack.Contender{sleepy}, MaxFirst: 5, Workers: 4, Timed: true}
	report := must(comparison.Run(ctx))
	for i := range 5 {
		if took := report.Series[0].TimesFirst[i]; took < time.Duration(i+1)*time.Millisecond {
			t.Errorf("N=%d took %v", i+1, took)
		}
	}
}

func TestAPoolKeepsTheTimeOfEveryTrial(t *testing.T) {
	t.Parallel()
	report := must(backtrack.Comparison{
		Contenders: make([]backtrack.Contender, 1),
		Boards:     []*backtrack.Board{empty(4), empty(5), empty(6), empty(7)},
		Pools:      []string{"a", "b", "a", "a"},
		Trials:     2,
		Timed:      true,
	}.Run(ctx))
	expect(t, "times", []int{6, 2}, []int{len(report.Samples[0].Times), len(report.Samples[1].Times)})
}

func TestEachGoalIsWrittenWithItsOwnSeconds(t *testing.T) {
	t.Parallel()
	c := backtrack.Comparison{Contenders: make([]backtrack.Contender, 1), MaxAll: 2, MaxFirst: 2, Timed: true}
	report := must(c.Run(ctx))
	report.Series[0].TimesAll = []time.Duration{10 * time.Second, 20 * time.Second}
	report.Series[0].TimesFirst = []time.Duration{time.Second, 2 * time.Second}
	var text strings.Builder
	check(report.WriteJSON(&text))
	check(report.WriteCSV(&text))
	fmt.Fprint(&text, report.Table())
	for _, want := range []string{
		`"seconds_all":10,"seconds_first":1}`, `"seconds_all":20,"seconds_first":2}`,
		`"seconds_all":30,"seconds_first":3}`,
		"seconds_all,seconds_first\n", ",10.000000,1.000000\n", ",20.000000,2.000000\n", " 30.000000 3.000000]",
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("%q is not in %s", want, &text)
		}
	}
}

func TestSamplesInJSON(t *testing.T) {
	t.Parallel()
	sample := backtrack.Sample{All: true}
	for nodes := range uint64(100) {
		stats := backtrack.Stats{Nodes: nodes + 1, Solutions: nodes % 4}
		sample.Trials = append(sample.Trials, backtrack.Result{Stats: stats, Status: backtrack.Exhausted})
	}
	var text strings.Builder
	check(backtrack.Report{Samples: []backtrack.Sample{sample}}.WriteJSON(&text))
	if !strings.Contains(text.String(), `"solved":75,"min":1,"p25":25,"median":50,"p75":75,"p95":95,"max":100,`) {
		t.Errorf("got %s", &text)
	}
}

func TestARunFunctionIsHeldToItsTrial(t *testing.T) {
	t.Parallel()
	careless := []backtrack.Contender{{Run: func(ctx context.Context, t backtrack.Trial) (backtrack.Result, error) {
		return backtrack.Search{}.First(ctx, empty(t.Board.Size()))
	}}}
	_, err := backtrack.Comparison{Contenders: careless, Boards: []*backtrack.Board{parse("0, _, _, _")}}.Run(ctx)
	wantError(t, err, backtrack.ErrStrategy, "the given queen on (0,0) is missing")
	report := must(backtrack.Comparison{Contenders: careless, MaxFirst: 4, MaxNodes: 5}.Run(ctx))
	expect(t, "N=3 and 4", [][]string{{"3", "", "", "5"}, {"4", "", "", "capped"}}, report.Table()[3:5])
}

func TestATrialRunsASearchAsItsContenderWould(t *testing.T) {
	t.Parallel()
	search := backtrack.Search{Strategy: backtrack.MRV{}, Order: backtrack.Shuffled{Seed: 5}, MaxSolutions: 3}
	run := func(ctx context.Context, t backtrack.Trial) (backtrack.Result, error) { return t.Search(ctx, search) }
	comparison := backtrack.Comparison{MaxAll: 7, MaxFirst: 20, Trials: 3, Seed: 9, MaxNodes: 100}
	comparison.Contenders = []backtrack.Contender{{Strategy: search.Strategy, Order: search.Order}}
	want := must(comparison.Run(ctx))
	comparison.Contenders = []backtrack.Contender{{Run: run}}
	expect(t, "report", want, must(comparison.Run(ctx)))

	for _, limits := range [][3]uint64{{0, 7, 7}, {7, 0, 7}, {7, 9, 7}, {9, 7, 7}} {
		result, _ := backtrack.Trial{Board: empty(8), MaxNodes: limits[0]}.Search(ctx,
			backtrack.Search{MaxNodes: limits[1]})
		expect(t, fmt.Sprint("nodes within ", limits[:2]), limits[2], result.Nodes)
	}
}
