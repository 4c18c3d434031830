package count

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/backtrack/backtrack/internal/colors"
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// BenchmarkTasks counts the first tasks of large boards, which are a fair sample.
func BenchmarkTasks(b *testing.B) {
	for _, sample := range []struct{ size, tasks int }{{20, 40}, {22, 12}, {27, 2}} {
		board := &Board{Size: sample.size, Squares: legal.New(sample.size), Empty: true}
		plan := newPlan2(board, 1, shortcuts{flips: true, transposition: true})
		for _, kernel := range colors.Kernels() {
			b.Run(fmt.Sprintf("%d/%s", sample.size, kernel.Name), func(b *testing.B) {
				if !kernel.Supported {
					b.Skip("this processor cannot run the kernel")
				}
				count := plan.counter(Options{Kernel: kernel.Name}, new(halt.Watch))
				for b.Loop() {
					for task := range uint64(sample.tasks) {
						count(task, new(big.Int))
					}
				}
			})
		}
	}
}
