package backtrack

// These are the steps of a search that call hooks or callbacks: the helpers of the loop in
// search.go, and the ways in which other code may steer that loop.

import "math"

// advance is walk with an allowance of nodes. When the allowance is used up and the search is about
// to place another queen, the outcome is paused. So advance(0) goes on to the next line that has a
// square to try.
func (r *Run) advance(nodes uint64) outcome {
	r.pauseAt, r.checkFrom = r.stats.Nodes+min(nodes, math.MaxUint64-r.stats.Nodes), 0
	why := r.walk()
	r.pauseAt = math.MaxUint64
	return why
}

// advanceBelow is advance within the subtree of the level at depth floor. When that level has no
// square left, the outcome is exhausted, and the queens above it stay on the board.
func (r *Run) advanceBelow(floor int, nodes uint64) outcome {
	c := r.path[floor]
	defer func(above *choice) { c.above = above }(c.above)
	c.above = nil // The loop takes a level with nothing above it for the root.
	return r.advance(nodes)
}

// rewind takes back every queen, as backtracking does, so that the search begins again at the root
// with the given order.
func (r *Run) rewind(order Order) outcome {
	for _, c := range r.path[:r.depth] {
		c.untried.Clear()
	}
	r.dropLine()
	if why := r.walk(); why != exhausted { // With nothing left to try, walk only backtracks.
		return why
	}
	r.stage = unexamined
	r.setOrder(order)
	return goOn
}

// chooseLine opens the line that the strategy chooses. It counts no dead end.
func (r *Run) chooseLine() outcome {
	r.inHook = true
	line := r.search.Strategy.Next(&r.board)
	r.inHook = false
	if !r.openLine(line) {
		return r.refuseLine(line)
	}
	return goOn
}

// refuseLine fails a search whose strategy chose a line that is not open.
func (r *Run) refuseLine(line Line) outcome {
	if r.board.hasIndex(line.Index) {
		return r.endWith(failed, errorf(ErrStrategy, "the strategy chose %v, which already has a queen", line))
	}
	const format = "the strategy chose %v, which is off a board of size %d"
	return r.endWith(failed, errorf(ErrStrategy, format, line, r.board.size))
}

// place puts a queen on a legal square of the current line, and runs the inference. It counts no
// node and calls no callback.
func (r *Run) place(index int) {
	r.put(index)
	if r.search.Inference != nil {
		r.infer(r.path[r.depth-1].queen)
	}
}

// lastQueenEvent returns an event about the last queen placed and the given line.
func (r *Run) lastQueenEvent(line Line) Event {
	e := Event{Stats: r.stats, Depth: r.depth, Board: &r.board, line: line.pack()}
	if r.depth > 0 {
		e.Square = r.path[r.depth-1].queen
	}
	return e
}

// notify calls a callback. The outcome is canceled if the callback ended the context.
func (r *Run) notify(callback func(Event), e Event) outcome {
	callback(e)
	if r.watch.EndedNow() {
		return canceled
	}
	return goOn
}

// checkBeforeNode does the work that most nodes do not need: it asks the constraint, applies the
// limits on nodes and looks at the context. It also sets the node at which it is next needed.
func (r *Run) checkBeforeNode(c *choice) outcome {
	if r.search.Constraint != nil {
		if why := r.dropRefused(c); why != goOn || r.allowed == noIndex {
			return why
		}
	}
	switch nodes := r.stats.Nodes; {
	case nodes == r.pauseAt:
		return paused
	case nodes == r.lastNode:
		return nodeLimit
	case r.watch.Ended():
		return canceled
	case r.search.Constraint == nil:
		r.checkFrom = nodes + 1 + r.watch.Skip(min(r.pauseAt, r.lastNode)-nodes-1)
	}
	return goOn
}

// allows asks the constraint, if there is one, about a square of the search's board.
func (r *Run) allows(s Square) bool {
	if r.search.Constraint == nil {
		return true
	}
	r.inHook = true
	allowed := r.search.Constraint.Allows(&r.board, s)
	r.inHook = false
	return allowed
}

// dropRefused drops untried squares until the constraint allows the next one, or none is left.
func (r *Run) dropRefused(c *choice) outcome {
	for r.allowed == noIndex && !c.untried.Empty() {
		index := r.nextInOrder(c)
		if index == noIndex {
			return canceled
		}
		if r.allows(c.line.square(index)) {
			r.allowed = index
		} else if why := r.refuse(c, index); why != goOn {
			return why
		}
	}
	return goOn
}

// refuse drops a square that the constraint has refused, and calls OnRefuse. If all the squares of
// the line have now been refused, the line is a dead end. The dead end is counted before both
// callbacks, so that it is not lost if one of them saves or stops the search.
func (r *Run) refuse(c *choice, index int) (why outcome) {
	c.untried.Flip(index)
	before := r.stats
	isDeadEnd := r.stage == opened && c.untried.Empty()
	if isDeadEnd {
		r.stage = examined
		r.stats.DeadEnds++
	}
	if r.search.OnRefuse != nil {
		why = r.notify(r.search.OnRefuse, Event{before, c.line.square(index), r.depth + 1, &r.board, c.line.pack()})
	}
	if isDeadEnd && r.search.OnDeadEnd != nil {
		why = r.notify(r.search.OnDeadEnd, r.lastQueenEvent(c.line))
	}
	return why
}

// popNext removes and returns the square to try next, or noIndex if the context ends first. That is
// the square which the constraint has just allowed, if there is one, since a random order might not
// rank it first a second time.
func (r *Run) popNext(c *choice) int {
	index := r.allowed
	if index == noIndex {
		index = r.nextInOrder(c)
	}
	if index != noIndex {
		c.untried.Flip(index)
	}
	r.allowed = noIndex
	return index
}

// nextInOrder returns the untried square of lowest rank. Ranking a long line can be slow, so it
// returns noIndex if the context ends first.
func (r *Run) nextInOrder(c *choice) int {
	best, bestRank := noIndex, 0
	for i := range c.untried.All() {
		if r.watch.Ended() {
			return noIndex
		}
		if r.search.Order == nil {
			return i
		}
		r.inHook = true
		rank := r.search.Order.Rank(&r.board, c.line, c.line.square(i))
		r.inHook = false
		if best == noIndex || rank < bestRank {
			best, bestRank = i, rank
		}
	}
	return best
}

// inferring is the state of one call of Infer.
type inferring struct {
	queen     Square
	isActive  bool
	struckRow int // struckRow is the row of a queen that the inference has struck, or noIndex.
}

// infer runs the inference for a queen. Afterward the stage is refuted if the board is a dead end,
// and unexamined otherwise.
func (r *Run) infer(queen Square) {
	r.callInference(queen)
	r.refuteIfDead()
}

func (r *Run) callInference(queen Square) {
	r.stage = unchecked // If the inference panics, it is run again when the search continues.
	r.inferring = inferring{queen: queen, isActive: true, struckRow: noIndex}
	r.inHook = true
	r.search.Inference.Infer(&r.board, queen, r.strike)
	r.inHook = false
	r.inferring.isActive = false
	r.stage = unexamined
}

func (r *Run) refuteIfDead() {
	if row := r.inferring.struckRow; row != noIndex {
		r.refute(row)
	} else if row, found := r.board.squares.EmptyRow(); found {
		r.refute(row)
	}
}

func (r *Run) strikeSquare(s Square) {
	b := &r.board
	switch {
	case !r.inferring.isActive:
	case b.IsLegal(s):
		b.squares.Strike(s.Row, s.Col)
	case s != r.inferring.queen && b.hasQueen(s):
		r.inferring.struckRow = s.Row
	}
}

// settle advances a board whose stage is refuted or unchecked. It counts and reports the dead end,
// or it runs the checks that are outstanding.
func (r *Run) settle() outcome {
	switch {
	case r.stage == refuted:
		r.stage = examined
		r.stats.DeadEnds++
		if r.search.OnDeadEnd != nil {
			return r.notify(r.search.OnDeadEnd, r.lastQueenEvent(r.path[r.depth].line))
		}
	case r.depth > 0:
		r.infer(r.path[r.depth-1].queen)
	default:
		return r.checkGivenQueens()
	}
	return goOn
}

// checkGivenQueens asks the constraint about each given queen, and then runs the inference on each.
// It does nothing if that has been done.
func (r *Run) checkGivenQueens() outcome {
	if r.stage != unchecked {
		return goOn
	}
	row, why := r.refusedQueen()
	switch {
	case why != goOn:
		return why
	case row != noIndex:
		r.refute(row)
		return goOn
	}
	return r.inferFromGivenQueens()
}

// refusedQueen returns the row of the first given queen that the constraint refuses, or noIndex. It
// asks about each queen on a copy of the board that has all the other given queens.
func (r *Run) refusedQueen() (row int, _ outcome) {
	rule := forGivenQueens(r.search.Constraint)
	if rule == nil {
		return noIndex, goOn
	}
	others := r.origin()
	others.isLent = true
	for _, queen := range others.queens() {
		if r.watch.Ended() {
			return noIndex, canceled
		}
		others.lift(queen)
		r.inHook = true
		isAllowed := rule.Allows(others, queen)
		r.inHook = false
		if !isAllowed {
			return queen.Row, goOn
		}
		others.put(queen)
	}
	return noIndex, goOn
}

// inferFromGivenQueens runs the inference on each given queen. Unless the context ends, it leaves
// the stage unexamined or refuted.
func (r *Run) inferFromGivenQueens() outcome {
	r.stage = unexamined
	if r.search.Inference == nil {
		return goOn
	}
	given := r.board.queens()
	if kindOf(r.search.Inference).onlyPrunes { // These look at the whole board, and not at the queen.
		given = given[:min(len(given), 1)]
	}
	for i, queen := range given {
		if r.watch.Ended() {
			r.stage = unchecked
			return canceled
		}
		before := len(r.struck(0))
		r.callInference(queen)
		// Looking for an empty row is slow on a huge board, and only a new strike can make one.
		if i == 0 || len(r.struck(0)) > before || r.inferring.struckRow != noIndex {
			r.refuteIfDead()
		}
		if r.stage == refuted {
			break
		}
	}
	return goOn
}
