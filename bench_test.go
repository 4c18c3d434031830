package backtrack_test

import (
	"context"
	"testing"

	"github.com/backtrack/backtrack"
)

// textbook is the baseline: the three-bitmask recursion, with no symmetry.
func textbook(all, cols, left, right uint32) uint64 {
	if cols == all {
		return 1
	}
	var solutions uint64
	for free := all &^ (cols | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		solutions += textbook(all, cols|queen, (left|queen)<<1, (right|queen)>>1)
	}
	return solutions
}

// topDown is row order as a user would write it.
type topDown struct{}

func (topDown) Next(b *backtrack.Board) backtrack.Line {
	for row := range b.OpenRows() {
		return row
	}
	return backtrack.Line{}
}

// BenchmarkSearch finds all solutions of N=14 on one thread.
func BenchmarkSearch(b *testing.B) {
	const size = 14
	b.Run("textbook", func(b *testing.B) {
		for b.Loop() {
			textbook(1<<size-1, 0, 0, 0)
		}
	})
	var deepest int
	for _, bench := range []struct {
		name   string
		search backtrack.Search
	}{
		{"row", backtrack.Search{}},
		{"OnNode", backtrack.Search{OnNode: func(e backtrack.Event) { deepest = max(deepest, e.Depth) }}},
		{"mrv", backtrack.Search{Strategy: backtrack.MRV{}}},
		{"outside", backtrack.Search{Strategy: topDown{}}},
	} {
		b.Run(bench.name, func(b *testing.B) {
			board, _ := backtrack.NewBoard(size)
			for b.Loop() {
				bench.search.Run(context.Background(), board)
			}
		})
	}
}
