package backtrack

// Backtracking builds a solution one queen at a time, and takes a queen back
// when it leads nowhere. The terms:
//
//	line        a row or a column; it is open while it has no queen
//	legal       said of a square that is not taken, attacked or blocked
//	strategy    chooses which open line to fill next
//	order       says which of that line's legal squares to try first
//	constraint  may refuse a legal square
//	node        one queen placed by the search: the unit of its work
//	dead end    a chosen line with no square to try
//
// The whole search is this recursion, which Example_recursion runs:
//
//	search(board):
//	    if board is solved:                             (1)
//	        report it, and return
//	    line = strategy.Next(board)                     (1)
//	    for each legal square of line, in order:
//	        skip it if the constraint refuses           (3)
//	        place a queen on the square                 (3)
//	        search(board)
//	        take the queen back                         (2)
//
// A recursion cannot stop halfway and go on later, or be saved to a file. So
// walk, below, is the same search as a loop, with a choice in place of each
// call's local variables. Its three steps are the numbers above:
//
//	1. Look at the new board: a call begins.
//	2. Backtrack: each call that has no square left returns to its caller.
//	3. Place a queen: the for loop takes its next turn, and makes a call.

import (
	"context"
	"math"

	"github.com/backtrack/backtrack/internal/legal"
)

// A Search describes a backtracking search. The zero value finds every solution
// in row order. A search works on its own copy of the board, and calls the
// strategy, the order, the constraint and the callbacks on the caller's goroutine.
type Search struct {
	Strategy Strategy // which line to fill next; nil is RowOrder
	Order    Order    // which of its squares to try first; nil is Ascending

	Constraint Constraint // which squares to refuse; nil refuses none

	// The limits; 0 is none. They start afresh each time a Run goes on.
	MaxNodes     uint64
	MaxSolutions uint64

	// The callbacks may be nil. One that cancels the context stops the search
	// where it stands.
	OnNode      func(Event) // after a queen is placed
	OnBacktrack func(Event) // after a queen is taken back
	OnSolution  func(Event) // after the OnNode that completes the board
}

// An Event tells a callback where the search stands.
type Event struct {
	Stats         // the counts so far, this event included
	Square Square // the queen placed or taken back; zero if Depth is 0
	Depth  int    // that queen's depth: 1 for the first that the search places
	Board  *Board // read-only, and valid until the callback returns; Clone it to keep it
}

// Run searches b until the tree or a limit runs out. If the error is nil and
// the result has no Solution, then b has none.
func (s Search) Run(ctx context.Context, b *Board) (Result, error) {
	r, err := s.Start(b)
	if err != nil {
		return Result{Status: Failed}, err
	}
	r.proceed(ctx, nil)
	return r.Result(), r.Err()
}

// First is [Search.Run] with a limit of one solution.
func (s Search) First(ctx context.Context, b *Board) (Result, error) {
	s.MaxSolutions = 1
	return s.Run(ctx, b)
}

// A choice is one level of the search tree: a line that needs a queen.
type choice struct {
	line    Line
	untried legal.Set  // its legal squares that have not had their turn
	queen   Square     // the square having its turn
	before  legal.Mark // the board without that queen
	nodes   uint64     // how many turns this level has seen in all

	above, below *choice // nil at the root, and on a complete board
}

// walk is the backtracking loop. It can return at any point and be entered
// again. It is one function because a call for each step costs a fifth more time.
func (r *Run) walk(yield func(*Board) bool) Status {
	for c := &r.path[r.depth]; ; {
		// 1. Look at the new board: it is a solution, or it has a line to fill.
		switch {
		case r.examined:
		case c.below == nil:
			if status, stop := r.reportSolution(yield); stop {
				return status
			}
		default:
			r.inHeuristic = true
			line := r.search.Strategy.Next(&r.board)
			r.inHeuristic = false
			c.line = line
			if !r.board.squares.Fill(&c.untried, line.axis(), line.Index) {
				return Failed // the line is not open
			}
			r.examined = true
			if !c.untried.Empty() {
				r.board.squares.Mark(&c.before)
			} else {
				r.stats.DeadEnds++
			}
		}

		// 2. Backtrack: take queens off until a line has a square left to try.
		for c.untried.Empty() {
			if c = c.above; c == nil {
				return Exhausted
			}
			r.board.squares.Undo(&c.before, c.queen.Row, c.queen.Col)
			r.depth--
			r.stats.Backtracks++
			if r.search.OnBacktrack != nil {
				r.search.OnBacktrack(Event{r.stats, c.queen, r.depth + 1, &r.board})
				if r.watch.EndedNow() {
					return Canceled
				}
			}
		}

		// 3. Place a queen on that square. This is one node.
		if r.stats.Nodes >= r.checkFrom { // one test serves both of these
			if r.search.Constraint != nil && r.refusesRest(c) {
				continue
			}
			if r.stats.Nodes == r.lastNode {
				return Stopped
			}
		}
		if r.watch.Ended() {
			return Canceled
		}
		var index int
		if r.search.Order == nil {
			index = c.untried.Pop()
		} else if index = r.popBest(c); index < 0 {
			return Canceled
		}
		queen := c.line.square(index)
		c.queen = queen
		c.nodes++
		r.stats.Nodes++
		r.depth++
		r.examined = false
		r.board.squares.FlipQueen(queen.Row, queen.Col)
		if r.search.OnNode != nil {
			r.search.OnNode(Event{r.stats, queen, r.depth, &r.board})
			if r.watch.EndedNow() {
				return Canceled
			}
		}
		c = c.below
	}
}

// refusesRest drops untried squares until the constraint allows the next. It
// reports whether none is left, and false if the context ends first.
func (r *Run) refusesRest(c *choice) bool {
	untouched := c.untried.Len() == r.board.NumLegal(c.line)
	for !c.untried.Empty() {
		index := r.pop(c)
		if index < 0 {
			if untouched { // so that a dead end can still be seen
				r.board.squares.Fill(&c.untried, c.line.axis(), c.line.Index)
			}
			return false
		}
		c.untried.Flip(index) // until it is refused, in case the constraint panics
		r.inHeuristic = true
		allowed := r.search.Constraint.Allows(&r.board, c.line.square(index))
		if r.inHeuristic = false; allowed {
			r.allowed = index
			return false
		}
		c.untried.Flip(index)
	}
	if untouched {
		r.stats.DeadEnds++
	}
	return true
}

// pop removes and returns the next untried square in order, or -1 if the context ends first.
func (r *Run) pop(c *choice) int {
	switch r.allowed = -1; {
	case r.search.Order != nil:
		return r.popBest(c)
	case r.watch.Ended():
		return -1
	}
	return c.untried.Pop()
}

// popBest removes and returns the untried square of lowest rank. Ranking a long
// line can be slow, so it returns -1 if the context ends first.
func (r *Run) popBest(c *choice) int {
	if r.allowed >= 0 { // an order that is random would not give it again
		c.untried.Flip(r.allowed)
		return r.allowed
	}
	best, bestRank := -1, 0
	for i := range c.untried.All() {
		if r.watch.Ended() {
			return -1
		}
		r.inHeuristic = true
		rank := r.search.Order.Rank(&r.board, c.line, c.line.square(i))
		r.inHeuristic = false
		if best < 0 || rank < bestRank {
			best, bestRank = i, rank
		}
	}
	c.untried.Flip(best)
	return best
}

// reportSolution hands out the complete board, and says whether and why to stop.
func (r *Run) reportSolution(yield func(*Board) bool) (_ Status, stop bool) {
	r.examined = true
	r.stats.Solutions++
	if r.first == nil {
		r.first = r.board.Clone()
	}
	if r.search.OnSolution != nil {
		e := Event{Stats: r.stats, Depth: r.depth, Board: &r.board}
		if r.depth > 0 {
			e.Square = r.path[r.depth-1].queen
		}
		r.search.OnSolution(e)
	}
	wantsMore := yield == nil || yield(r.board.Clone())
	switch {
	case r.stats.Solutions == r.lastSolution:
		return Solved, true
	case !wantsMore:
		return Paused, true
	}
	return Canceled, r.watch.EndedNow()
}

// limit returns the count at which an allowance runs out. An allowance of 0 never does.
func limit(used, allowance uint64) uint64 {
	if allowance == 0 || allowance > math.MaxUint64-used {
		return math.MaxUint64
	}
	return used + allowance
}
