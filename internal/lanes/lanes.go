// Package lanes counts the completions of a board by backtracking on many
// partial placements at once.
//
// A recursive search spends its time on mispredicted branches. In the inner loop here, no branch
// depends on the board. Each open row has a level, which is a buffer of the partial placements that
// are waiting for a queen in that row. The inner loop, called a kernel, takes a batch of placements
// from one level and gives each a queen on its next untried square. It packs the resulting children
// that can still succeed into the level below. Every placement in a batch needs the same
// instructions, so each can occupy one lane, that is, one element of a vector register.
//
// The scheduler, in this file, decides which level to expand. It moves down when the level below
// holds a full batch, and up when the current level does not. This keeps the lanes full, and no
// level ever holds two full batches.
//
// kernel.go states what a kernel must do, and has a kernel in plain Go. board.go prepares a board
// for the kernels, and has a simple recursive search that gives the same counts.
package lanes

import "github.com/backtrack/backtrack/internal/halt"

// batch is the largest number of placements that one call of a kernel expands. A level has room for
// two batches, plus the one vector that a kernel may write past the end.
const batch = 992

// A Counter counts the completions of boards, one after another. It is not safe for concurrent use.
type Counter struct {
	kernel Kernel
	watch  *halt.Watch
	levels []level
	steps  []step
}

// NewCounter returns a counter that stops early when the watch ends.
func NewCounter(kernel Kernel, watch *halt.Watch) *Counter {
	return &Counter{kernel: kernel, watch: watch}
}

// Count returns the number of completions of b. If the watch ends first, the result is meaningless.
func (c *Counter) Count(b Board) uint64 {
	if len(b.Rows) <= maxRecursiveRows {
		return countRecursively(b.Rows, b.Free, 0, 0)
	}
	last := len(b.Rows) - 1
	if len(c.levels) <= last {
		c.levels = make([]level, last+1)
	}
	levels := c.levels
	for i := range levels {
		levels[i].len = 0
	}
	if b.Rows[0].Legal != 0 {
		root := &levels[0]
		root.free[0] = b.Free
		root.left[0], root.right[0] = 0, 0
		root.untried[0] = b.Rows[0].Legal
		root.len = 1
	}
	c.steps = b.appendSteps(c.steps[:0])

	var found uint64
	// The levels above top are empty and will stay empty, so the level top is expanded even when it
	// holds less than a batch.
	for top, depth := 0, 0; !c.watch.Ended(); {
		parents, children := &levels[depth], &levels[depth+1]
		c.kernel.expand(parents, children, max(parents.len-batch, 0), &c.steps[depth])

		if depth+1 == last {
			// One column is left, so each child has exactly one completion.
			found += uint64(children.len)
			children.len = 0
		} else if children.len >= batch {
			depth++
			continue
		}
		for depth > top && levels[depth].len < batch {
			depth--
		}
		for depth == top && levels[top].len == 0 {
			top++
			if top == last {
				return found
			}
			depth = top
		}
	}
	return 0
}
