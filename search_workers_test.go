package backtrack_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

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
			{Order: backtrack.OrderFunc(func(b *backtrack.Board, _ backtrack.Line, _ square) int { failOn(b); return 0 })},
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
