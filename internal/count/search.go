package count

import (
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// countBySearch is the engine for any board: backtracking on the tightest line.
// Unlike the searches of package solve it never pauses, so it can be a recursion.
func countBySearch(b *Board, watch *halt.Watch) uint64 {
	levels := make([]legal.Set, b.numOpen())
	for i := range levels {
		levels[i] = legal.NewSet(b.Size)
	}
	found, _ := b.completions(levels, watch) // the caller asks the watch
	return found
}

// completions takes a set to work in for each open row. If it is stopped it leaves
// its queens on the board, which is the task's own: taking back thousands is slow.
func (b *Board) completions(levels []legal.Set, watch *halt.Watch) (found uint64, stopped bool) {
	if len(levels) == 0 {
		return 1, false
	}
	var chosen line
	chosen.axis, chosen.index = b.Squares.TightestLine()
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
