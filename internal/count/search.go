package count

import (
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// countBySearch is the engine for any board: backtracking on the tightest line.
func countBySearch(b *Board, watch *halt.Watch) uint64 {
	levels := make([]legal.Set, b.numOpen())
	for i := range levels {
		levels[i] = legal.NewSet(b.Size)
	}
	return b.completions(levels, watch)
}

// completions takes a set to work in for each open row.
func (b *Board) completions(levels []legal.Set, watch *halt.Watch) (found uint64) {
	if len(levels) == 0 {
		return 1
	}
	line, untried := tightestLine(b), &levels[0]
	b.Squares.Fill(untried, line.axis, line.index)
	var before legal.Mark
	for b.Squares.Mark(&before); !untried.Empty(); {
		queen := line.square(untried.Pop())
		b.flip(queen)
		if !watch.Ended() {
			found += b.completions(levels[1:], watch)
		}
		if watch.Ended() {
			break // the board is the task's own, and taking back thousands of queens is slow
		}
		b.Squares.Undo(&before, queen.row, queen.col)
	}
	return found
}
