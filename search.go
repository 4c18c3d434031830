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
	OnRefuse    func(Event) // after the constraint refuses a square
	OnDeadEnd   func(Event) // when the chosen line has no square, or after the last is refused
}

// An Event tells a callback where the search stands.
type Event struct {
	Stats         // the counts so far, this event included
	Square Square // the queen placed, taken back or refused, else the last placed; zero if Depth is 0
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
// Its few helpers are in run.go.
func (r *Run) walk(yield func(*Board) bool) Status {
	c := &r.path[r.depth]
	for {
		// 1. Look at the new board: it is a solution, or it has a line to fill.
		switch {
		case r.examined:
			// That is done: the search is going on from a pause or a refusal.
		case c.below == nil:
			status, stop := r.reportSolution(yield)
			if stop {
				return status
			}
		default:
			r.inHeuristic = true
			line := r.search.Strategy.Next(&r.board)
			r.inHeuristic = false
			c.line = line
			isOpen := r.board.squares.Fill(&c.untried, line.axis(), line.Index)
			if !isOpen {
				return Failed
			}
			r.examined = true
			if !c.untried.Empty() {
				r.board.squares.Mark(&c.before)
			} else {
				r.stats.DeadEnds++
				if r.search.OnDeadEnd != nil {
					r.search.OnDeadEnd(r.lastQueenEvent())
					if r.watch.EndedNow() {
						return Canceled
					}
				}
			}
		}

		// 2. Backtrack: take queens off until a line has a square left to try.
		for c.untried.Empty() {
			c = c.above
			if c == nil {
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
		// checkFrom is 0 with a constraint and otherwise the node limit, so a
		// plain search pays one comparison for both.
		if r.stats.Nodes >= r.checkFrom {
			if r.search.Constraint != nil {
				canceled := r.dropRefused(c)
				if canceled {
					return Canceled
				}
				if c.untried.Empty() {
					continue
				}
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
		} else {
			index = r.popBest(c)
			if index == noIndex {
				return Canceled
			}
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
