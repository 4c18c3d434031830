package count

import (
	"fmt"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/backtrack/backtrack/internal/colors"
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/lanes"
	"github.com/backtrack/backtrack/internal/legal"
)

// BenchmarkTasks counts the first tasks of large boards, which are a fair sample.
func BenchmarkTasks(b *testing.B) {
	for _, sample := range []struct{ size, tasks int }{{20, 40}, {22, 12}, {27, 2}} {
		board := &Board{Size: sample.size, Squares: legal.New(sample.size), Empty: true}
		plan := newPlan2(board, 1, shortcuts{flips: true, transposition: true})
		for _, kernel := range colors.Kernels() {
			b.Run(fmt.Sprintf("n=%d/kernel=%s", sample.size, kernel.Name), func(b *testing.B) {
				if !kernel.Supported {
					b.Skip("this processor cannot run the kernel")
				}
				count := plan.counter(Options{Kernel: kernel.Name}, new(halt.Watch))
				for b.Loop() {
					for task := range uint64(sample.tasks) {
						if err := count(task, new(big.Int)); err != nil {
							b.Fatal(err)
						}
					}
				}
			})
		}
	}
}

// textbook is the recursion on three bit masks, with no symmetry.
func textbook(all, cols, left, right uint32) (solutions uint64) {
	if cols == all {
		return 1
	}
	for free := all &^ (cols | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		solutions += textbook(all, cols|queen, (left|queen)<<1, (right|queen)>>1)
	}
	return solutions
}

// BenchmarkKernels counts N=16 on one thread.
func BenchmarkKernels(b *testing.B) {
	const size = 16
	b.Run("engine=textbook/kernel=portable", func(b *testing.B) {
		for b.Loop() {
			textbook(1<<size-1, 0, 0, 0)
		}
	})
	run := func(engine, plan, kernel string, isSupported bool) {
		b.Run(fmt.Sprintf("engine=%s/kernel=%s", engine, kernel), func(b *testing.B) {
			if !isSupported {
				b.Skip("this processor cannot run the kernel")
			}
			for b.Loop() {
				board := &Board{Size: size, Squares: legal.New(size), Empty: true}
				sumOfTasks(mustPlan(plan, board, 1), Options{Kernel: kernel})
			}
		})
	}
	for _, kernel := range lanes.Kernels() {
		run("lanes", Plan1, kernel.Name, kernel.Supported)
	}
	for _, kernel := range colors.Kernels() {
		run("colors", Plan2, kernel.Name, kernel.Supported)
	}
}

// BenchmarkParts reports how much longer than the mean the slowest of 16 parts of N=20 takes.
func BenchmarkParts(b *testing.B) {
	const size, parts = 20, 16
	plan := mustPlan(Plan2, &Board{Size: size, Squares: legal.New(size), Empty: true}, parts)
	times := make([]time.Duration, parts)
	for b.Loop() {
		for part := range times {
			began := time.Now()
			ledger := NewLedger(NewRecord(plan.Name(), plan.Tasks(), part, parts))
			if err := Run(b.Context(), plan, ledger, Options{Workers: 1}); err != nil {
				b.Fatal(err)
			}
			times[part] += time.Since(began)
		}
	}
	b.ReportMetric(parts*float64(slices.Max(times))/float64(b.Elapsed()), "slowest/mean")
}
