package exact

import (
	"math"
	"testing"

	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/meter"
)

// A field holds a line of 63 squares with its guard, and no more.
func TestTheLongestLine(t *testing.T) {
	for size, fits := range map[int]bool{63: true, 64: false} {
		board := legal.New(size)
		search := New(&board, size, &meter.Meter{ByDepth: make([]uint64, size), MaxNodes: math.MaxUint64})
		if (search != nil) != fits {
			t.Fatalf("N=%d: got a search: %v", size, !fits)
		}
		if !fits {
			continue
		}
		search.Run(40)
		for i := range search.queens {
			if row, col := search.Queen(i); board.IsLegal(row, col) {
				board.FlipQueen(row, col)
			} else {
				t.Errorf("queen %d is attacked", i)
			}
		}
		if len(search.queens) < 30 {
			t.Errorf("only %d queens were placed", len(search.queens))
		}
	}
}
