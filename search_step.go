package backtrack

// These are the helpers of the search loop in search.go.

import (
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

// noIndex stands for no square of a line.
const noIndex = -1

// deepen adds levels to the end of the path, and reports false if the board needs no more. A level
// is the choice for one depth of the tree. Levels are made only when they are reached, so a short
// search of a large board stays cheap.
func (r *Run) deepen() bool {
	const fewest = 128
	count := min(max(len(r.path), fewest), r.openRows+1-len(r.path))
	if count == 0 {
		return false
	}
	levels := make([]choice, count)
	r.path = slices.Grow(r.path, count)
	for i, untried := range legal.NewSets(count, r.board.size) {
		c := &levels[i]
		c.untried = untried
		if len(r.path) > 0 {
			c.above = r.path[len(r.path)-1]
			c.above.below = c
		}
		r.path = append(r.path, c)
	}
	return true
}

// reach makes the levels down to a depth, or as many of them as the board has.
func (r *Run) reach(depth int) {
	for len(r.path) <= depth && r.deepen() {
		continue
	}
}

// descend and ascend place a queen and take it back as the search loop does, but without counting
// or calling callbacks. They serve code that walks the tree in its own way, such as Estimate and
// Resume.

func (r *Run) descend(queen Square) {
	r.reach(r.depth + 1)
	c := r.path[r.depth]
	c.queen = queen
	r.board.squares.Mark(&c.before)
	r.board.put(queen)
	r.depth++
	r.stage = unexamined
	if r.search.Inference != nil {
		r.infer(queen)
	}
}

func (r *Run) ascend() {
	r.path[r.depth].untried.Clear()
	r.depth--
	c := r.path[r.depth]
	r.board.squares.Undo(&c.before, c.queen.Row, c.queen.Col)
	r.stage = examined
}

// lastQueenEvent returns an event about the last queen placed and the given line.
func (r *Run) lastQueenEvent(line Line) Event {
	e := Event{Stats: r.stats, Depth: r.depth, Board: &r.board, line: line.pack()}
	if r.depth > 0 {
		e.Square = r.path[r.depth-1].queen
	}
	return e
}

// reportSolution counts the complete board as a solution, and passes it to OnSolution and to yield.
// The results say whether the search should stop, and with which status.
func (r *Run) reportSolution(yield func(*Board) bool) (_ Status, stop bool) {
	r.stage = examined
	r.stats.Solutions++
	if r.first == nil {
		r.first = r.board.Clone()
	}
	if r.search.OnSolution != nil {
		r.search.OnSolution(r.lastQueenEvent(r.path[max(r.depth-1, 0)].line))
	}
	wantsMore := true
	if yield != nil {
		wantsMore = yield(r.board.Clone())
	}
	switch {
	case r.stats.Solutions == r.lastSolution:
		return Solved, true
	case !wantsMore:
		return Paused, true
	}
	return Canceled, r.watch.EndedNow()
}

// stopAt makes the search stop when it needs a node after the given one.
func (r *Run) stopAt(lastNode uint64) {
	r.lastNode, r.checkFrom = lastNode, 0
}

// checkBeforeNode does the work that most nodes do not need: it records the first nodes for Save,
// asks the constraint, applies the node limit and looks at the context. It also sets the node at
// which it is next needed. The results say whether the search should stop, and with which status.
func (r *Run) checkBeforeNode(c *choice) (_ Status, stop bool) {
	if r.opening.isRecording() {
		r.recordOpening()
	}
	if r.search.Constraint != nil {
		canceled := r.dropRefused(c)
		if canceled {
			return Canceled, true
		}
	}
	switch {
	case c.untried.Empty():
	case r.stats.Nodes == r.lastNode:
		return Stopped, true
	case r.watch.Ended():
		return Canceled, true
	case r.search.Constraint == nil && !r.opening.isRecording():
		r.checkFrom = min(r.lastNode, r.stats.Nodes+1+r.watch.Skip())
	}
	return Paused, false
}

func (r *Run) allows(s Square) bool {
	if r.search.Constraint == nil {
		return true
	}
	r.inHeuristic = true
	allowed := r.search.Constraint.Allows(&r.board, s)
	r.inHeuristic = false
	return allowed
}

// dropRefused drops untried squares until the constraint allows the next one, or none is left, or
// the context ends. A line is a dead end if the constraint refuses all its squares.
func (r *Run) dropRefused(c *choice) (canceled bool) {
	if c.untried.Len() == r.board.NumLegal(c.line) {
		r.refusing = true
	}
	for !c.untried.Empty() {
		index := r.pop(c)
		if index == noIndex {
			return true
		}
		// Put the square back until it is refused, so that it is not lost if the constraint panics.
		c.untried.Flip(index)
		if r.allows(c.line.square(index)) {
			r.allowed = index
			r.refusing = false
			return false
		}
		c.untried.Flip(index)
		canceled := r.reportRefusal(c, index)
		if canceled {
			return true
		}
	}
	return false
}

// reportRefusal calls OnRefuse for a refused square. If the refusal makes the line a dead end, it
// also counts the dead end and calls OnDeadEnd. The counting comes before both callbacks, so that
// the dead end is not lost if a callback saves or stops the search.
func (r *Run) reportRefusal(c *choice, index int) (canceled bool) {
	before := r.stats
	isDeadEnd := r.refusing && c.untried.Empty()
	if isDeadEnd {
		r.refusing = false
		r.stats.DeadEnds++
	}
	if r.search.OnRefuse != nil {
		r.search.OnRefuse(Event{before, c.line.square(index), r.depth + 1, &r.board, c.line.pack()})
		canceled = r.watch.EndedNow()
	}
	if isDeadEnd && r.search.OnDeadEnd != nil {
		r.search.OnDeadEnd(r.lastQueenEvent(c.line))
		canceled = r.watch.EndedNow()
	}
	return canceled
}

// pop removes and returns the next untried square in order, or noIndex if the context ends first.
func (r *Run) pop(c *choice) int {
	r.allowed = noIndex
	switch {
	case r.search.Order != nil:
		return r.popBest(c)
	case r.watch.Ended():
		return noIndex
	}
	return c.untried.Pop()
}

// popBest removes and returns the untried square of lowest rank. Ranking a long
// line can be slow, so it returns noIndex if the context ends first.
func (r *Run) popBest(c *choice) int {
	// Use the square that the constraint has just allowed. A random order might not rank that
	// square first a second time.
	if r.allowed != noIndex {
		c.untried.Flip(r.allowed)
		return r.allowed
	}
	best, bestRank := noIndex, 0
	for i := range c.untried.All() {
		if r.watch.Ended() {
			return noIndex
		}
		r.inHeuristic = true
		rank := r.search.Order.Rank(&r.board, c.line, c.line.square(i))
		r.inHeuristic = false
		if best == noIndex || rank < bestRank {
			best, bestRank = i, rank
		}
	}
	c.untried.Flip(best)
	return best
}
