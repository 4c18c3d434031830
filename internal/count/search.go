package count

import (
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// countBySearch is the engine that works on any board. It backtracks, always branching on the line
// with the fewest legal squares. Unlike the searches of package solve it never has to pause, so it
// can be recursive.
func countBySearch(b *Board, watch *halt.Watch) uint64 {
	levels := make([]legal.Set, b.numOpen())
	for i := range levels {
		levels[i] = legal.NewSet(b.Size)
	}
	found, _ := b.completions(levels, watch) // the caller checks whether the watch has ended
	return found
}

// completions counts the ways to complete b. The slice levels holds one scratch set for each open
// row. If the search is stopped, it leaves its queens on the board, because removing thousands of
// queens is slow and each task has its own copy of the board.
func (b *Board) completions(levels []legal.Set, watch *halt.Watch) (found uint64, stopped bool) {
	if len(levels) == 0 {
		return 1, false
	}
	chosen := tightestLine(b)
	untried := &levels[0]
	b.Squares.Fill(untried, chosen.axis, chosen.index)
	var before legal.Mark
	b.Squares.Mark(&before)
	for !untried.Empty() {
		if watch.Ended() {
			return 0, true
		}
		queen := chosen.square(untried.Pop())
		b.flip(queen)
		below, stopped := b.completions(levels[1:], watch)
		if stopped {
			return 0, true
		}
		found += below
		b.Squares.Undo(&before, queen.row, queen.col)
	}
	return found, false
}
