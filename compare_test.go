package backtrack_test

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/backtrack/backtrack"
)

func explode(*backtrack.Board) backtrack.Line { panic("boom") }

func TestAStrategysPanicKeepsItsStack(t *testing.T) {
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
	for _, contender := range []backtrack.Contender{
		{Name: "mine", Strategy: backtrack.StrategyFunc(func(*backtrack.Board) backtrack.Line { runtime.Goexit(); return backtrack.Line{} })},
		{Name: "mine", Order: backtrack.OrderFunc(func(*backtrack.Board, backtrack.Line, square) int { runtime.Goexit(); return 0 })},
	} {
		for workers := range 3 {
			report, err := backtrack.Comparison{Contenders: []backtrack.Contender{{}, contender}, MaxAll: 5, Workers: workers}.Run(ctx)
			wantError(t, err, backtrack.ErrStrategy, "called runtime.Goexit")
			if text := err.Error(); !strings.HasPrefix(text, "mine at N=") || strings.Contains(text, "panic") || report.Series != nil {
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
		if calls++; calls == 1 {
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
		Contenders: []backtrack.Contender{{Name: "bystander", Strategy: bystander}, {Name: "faulty", Strategy: faulty}}, MaxAll: 30,
	}.Run(ctx)
	wantError(t, err, backtrack.ErrStrategy, "faulty at N=30")
	if calls >= patience {
		t.Error("the other search was not canceled")
	}
}

func TestAComparisonSumsEveryCount(t *testing.T) {
	series := must(backtrack.Comparison{Contenders: make([]backtrack.Contender, 1), MaxAll: 3, MaxFirst: 2}.Run(ctx)).Series[0]
	expect(t, "all", backtrack.Stats{Nodes: 1 + 2 + 5, Backtracks: 1 + 2 + 5, DeadEnds: 0 + 2 + 3, Solutions: 1}, series.SumAll)
	expect(t, "first", backtrack.Stats{Nodes: 1 + 2, Backtracks: 0 + 2, DeadEnds: 0 + 2, Solutions: 1}, series.SumFirst)
}

func TestOneWorkerMakesOneSearchAtATime(t *testing.T) {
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
	expect(t, "searches", []int{9, 8, 7, 6, 5, 4, 3, 2, 1}, slices.Compact(sizes))
}
