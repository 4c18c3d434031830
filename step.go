package backtrack

// These are the helpers of the search loop in search.go.

import (
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

// noIndex stands for no square of a line.
const noIndex = -1

// deepen adds levels below the deepest one, and reports false if the board needs no more.
// Levels are made only when they are reached, so a short search of a large board stays cheap.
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

// descend and ascend place a queen and take it back as the search loop does, but outside
// its counts and callbacks. They are for those that walk the tree in their own way.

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

// reportSolution hands out the complete board, and says whether and why to stop.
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
	r.lastNode = lastNode
	r.checkFrom = lastNode
	if r.search.Constraint != nil || r.opening.isRecording() {
		r.checkFrom = 0
	}
}

// checkBeforeNode does what most nodes of most searches do not need: it records the
// opening, asks the constraint and applies the node limit. It says whether and why to stop.
func (r *Run) checkBeforeNode(c *choice) (_ Status, stop bool) {
	if r.opening.isRecording() {
		r.recordOpening()
	}
	if r.search.Constraint != nil {
		if canceled := r.dropRefused(c); canceled {
			return Canceled, true
		}
	}
	return Stopped, r.stats.Nodes == r.lastNode && !c.untried.Empty()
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

// dropRefused drops untried squares until the constraint allows the next, or
// none is left, or the context ends. A line is a dead end if it refuses them all.
func (r *Run) dropRefused(c *choice) (canceled bool) {
	if c.untried.Len() == r.board.NumLegal(c.line) {
		r.refusing = true
	}
	for !c.untried.Empty() {
		index := r.pop(c)
		if index == noIndex {
			return true
		}
		c.untried.Flip(index) // it is untried until it is refused, in case the constraint panics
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

// reportRefusal also counts the dead end, if this refusal makes one. It does that
// first, so that a callback that saves or stops the search cannot lose it.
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
	if r.allowed != noIndex { // an order that is random would not give it again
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
