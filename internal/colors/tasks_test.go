package colors_test

import (
	"fmt"
	"math/big"
	"os"
	"testing"

	"github.com/backtrack/backtrack/internal/colors"
	"github.com/backtrack/backtrack/internal/count"
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// A boxPlan is a plan whose tasks are boxes.
type boxPlan interface {
	Tasks() uint64
	Box(task uint64) colors.Box
}

// plan2 returns plan-2 for an empty board, with or without its symmetries.
func plan2(t *testing.T, size int, usesSymmetry bool) boxPlan {
	b := &count.Board{Size: size, Squares: legal.New(size), Empty: usesSymmetry}
	p, err := count.NewPlan(t.Context(), count.Plan2, b, 1)
	if err != nil {
		t.Fatal(err)
	}
	return p.(boxPlan)
}

// The totals are from OEIS A000170.
func TestThePlainSumGivesThePublishedTotals(t *testing.T) {
	t.Parallel()
	totals := []uint64{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724}
	if os.Getenv("BACKTRACK_SLOW") != "" {
		totals = append(totals, 2680, 14200)
	}
	for size, want := range totals {
		p, got := plan2(t, size, false), uint64(0)
		for task := range p.Tasks() {
			got += colors.Plain(colors.EmptyBoard(size), p.Box(task)).Uint64()
		}
		if got != want {
			t.Errorf("N=%d: got %d, want %d", size, got, want)
		}
	}
}

// At each size this takes the first two tasks that have any solution, and a
// heavy one: the one of the first forty with the most terms.
func TestWholeTasksOfLargeBoards(t *testing.T) {
	t.Parallel()
	if os.Getenv("BACKTRACK_LONG") == "" {
		t.Skip("set BACKTRACK_LONG=1 to run this long test")
	}
	for size := 24; size <= 29; size++ {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			p, board := plan2(t, size, true), colors.EmptyBoard(size)
			counter, got := colors.NewCounter(board, colors.ChooseKernel(""), new(halt.Watch)), new(big.Int)
			check := func(task uint64) int {
				box := p.Box(task)
				counter.Count(box, got)
				if got.Sign() > 0 {
					want := colors.Plain(board, box)
					dark := (box.EvenRows[0].Lines | box.OddRows[0].Lines).Len()
					t.Logf("task %d, with %d terms and %d dark queens: %v", task, terms(box), dark, want)
					if got.Cmp(want) != 0 {
						t.Errorf("got %v", got)
					}
				}
				return got.Sign()
			}
			var heavy uint64
			for task := range uint64(40) {
				if terms(p.Box(task)) > terms(p.Box(heavy)) {
					heavy = task
				}
			}
			for task, checked := uint64(0), 0; checked < 2; task++ {
				if task != heavy {
					checked += check(task)
				}
			}
			if check(heavy) == 0 {
				t.Error("the heavy task has no solution")
			}
		})
	}
}

func terms(box colors.Box) int {
	return len(box.EvenRows) * len(box.OddRows) * len(box.EvenCols) * len(box.OddCols)
}
