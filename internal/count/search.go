package count

import (
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/lanes"
	"github.com/backtrack/backtrack/internal/legal"
)

// A search is the engine that works on any board. It backtracks, always branching on the line with
// the fewest legal squares. Unlike the searches of package solve it never has to pause, so it can be
// recursive. If it is stopped, it leaves its queens on the board, because removing thousands of queens
// is slow and each search has its own copy of the board.
type search struct {
	*Board
	watch *halt.Watch
	nodes uint64

	// When it reaches the node reviewAt, the search gives up if less than leastDone of its tree is done.
	reviewAt        uint64
	done, leastDone float64
}

func countBySearch(b *Board, watch *halt.Watch) uint64 {
	s := search{Board: b, watch: watch}
	found, _ := s.completions(b.numOpen(), 1) // the caller checks whether the watch has ended
	return found
}

// Quickly counts b without a plan, if its tree is so small that making a plan would take a good part
// of the time. Otherwise it gives up after about the time of a plan, and reports false.
func Quickly(b *Board, watch *halt.Watch) (total uint64, ok bool) {
	const nodesPerRow = 64
	s := search{Board: b.clone(), watch: watch, reviewAt: nodesPerRow * uint64(b.numOpen()), leastDone: 1.0 / 8}
	if b.Size <= lanes.Width {
		s.leastDone = 1.0 / 2 // The plan would lead to a far faster engine.
	}
	total, stopped := s.completions(b.numOpen(), 1)
	return total, !stopped
}

// completions counts the ways to complete the board, which has the given number of open rows. Its
// subtree is the given share of the whole tree.
func (s *search) completions(open int, share float64) (found uint64, stopped bool) {
	if open == 0 {
		return 1, false
	}
	chosen := tightestLine(s.Board)
	untried := s.legalSquares(chosen)
	var before legal.Mark
	s.Squares.Mark(&before)
	share /= float64(untried.Len())
	for done := s.done; !untried.Empty(); done += share {
		s.done = done
		if s.nodes++; s.nodes == s.reviewAt {
			if done < s.leastDone {
				return 0, true
			}
			s.reviewAt, s.leastDone = 8*s.reviewAt, 2*s.leastDone // The share was only a guess.
		}
		if s.watch.Ended() {
			return 0, true
		}
		row, col := chosen.Square(untried.Pop())
		s.Squares.FlipQueen(row, col)
		below, stopped := s.completions(open-1, share)
		if stopped {
			return 0, true
		}
		found += below
		s.Squares.Undo(&before, row, col)
	}
	return found, false
}
