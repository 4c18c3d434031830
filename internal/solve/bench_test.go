package solve

import (
	"fmt"
	"testing"

	"github.com/backtrack/backtrack/internal/naive"
)

// benchmarkSeeds solves a board, or proves that it has no solution, with one seed after another.
func benchmarkSeeds(b *testing.B, name string, build func() Board) {
	b.Run(name, func(b *testing.B) {
		board := build()
		for seed := uint64(0); b.Loop(); seed++ {
			solve(board, seed)
		}
	})
}

func BenchmarkShapes(b *testing.B) {
	for _, size := range []int{40, 90, 300, 1000} {
		for _, shape := range naive.Shapes() {
			name := fmt.Sprintf("shape=%s/n=%d", shape.Name, size)
			benchmarkSeeds(b, name, func() Board { return shaped(shape, size) })
		}
	}
}

func BenchmarkStripes(b *testing.B) {
	for _, size := range []int{500, 1000} {
		benchmarkSeeds(b, fmt.Sprint("period=3/n=", size), func() Board {
			return boardWith(size, func(row, col int) bool { return (row+col)%3 != 0 })
		})
	}
}

func BenchmarkBlockedAtRandom(b *testing.B) {
	for _, c := range []struct{ size, percent int }{{100, 88}, {300, 95}, {1000, 98}} {
		benchmarkSeeds(b, fmt.Sprintf("percent=%d/n=%d", c.percent, c.size), func() Board {
			return blockedAtRandom(c.size, float64(c.percent)/100, uint64(c.size))
		})
	}
}
