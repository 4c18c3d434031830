package backtrack

// Backtracking builds a solution one queen at a time, and takes a queen back
// when it leads nowhere. The terms:
//
//	line        a row or a column; it is open while it has no queen
//	legal       describes a square that is not taken, attacked, blocked or struck out
//	strategy    chooses which open line to fill next
//	order       says which of that line's legal squares to try first
//	constraint  may refuse a legal square
//	inference   may strike out legal squares after a queen is placed
//	node        one queen placed by the search: the unit of its work
//	dead end    a chosen line with no square to try, or a board that inference rules out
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
//	        let the inference strike out squares        (3)
//	        unless the inference ruled the board out:   (1)
//	            search(board)
//	        take back the queen and its strikes         (2)
//
// A recursion cannot stop halfway and go on later, or be saved to a file. So walk, below, is the
// same search as a loop, in which a struct called choice holds each call's local variables. The
// loop's three steps are the numbers above:
//
//	1. Look at the new board: a call begins.
//	2. Backtrack: each call that has no square left returns to its caller.
//	3. Place a queen: the for loop takes its next turn, and makes a call.

import (
	"context"

	"github.com/backtrack/backtrack/internal/legal"
)

// A Search describes a backtracking search. The zero value finds every solution in row order. A
// search works on its own copy of the board. Unless it has several Workers, it calls all of your
// code on the caller's goroutine.
type Search struct {
	Strategy Strategy // Strategy chooses the line to fill next. The default is RowOrder.
	Order    Order    // Order ranks the squares of that line. The default is Ascending.

	Constraint Constraint // Constraint may refuse a square before a queen is placed. It may be nil.
	Inference  Inference  // Inference may strike out squares after a queen is placed. It may be nil.

	// Rules is a name for what your own Constraint and Inference do, such as "amazons" or
	// fmt.Sprint(banned). [Search.Resume] refuses a saved search whose name differs, since that may be
	// another puzzle. A search needs a name only to be saved or resumed, and only if one of those two
	// hooks has a pointer, slice, map, function, channel or interface anywhere in its type. A built-in
	// hook is known by its type, and any other by its type and its fields.
	Rules string

	// MaxNodes and MaxSolutions stop the search; 0 means no limit. Both limits start afresh each
	// time a Run continues.
	MaxNodes     uint64
	MaxSolutions uint64

	// Workers is how many goroutines search at once; 0 means one. Several workers give the same
	// Result as one, and the same solutions in the same order, and a limit stops them at the same node.
	//
	// Several workers call the strategy, the order, the constraint and the inference concurrently,
	// and a little ahead of the solutions that have been delivered, so those four must depend on
	// the board alone. OnSolution and a loop over [Run.Solutions] still run on the caller's
	// goroutine. The other callbacks cannot be used with several workers.
	Workers int

	// The callbacks may be nil. A callback that cancels the context stops the search where it stands.
	OnNode      func(Event) // OnNode is called after a queen is placed and the inference has run.
	OnBacktrack func(Event) // OnBacktrack is called after a queen is taken back.
	OnSolution  func(Event) // OnSolution is called after the OnNode that completes the board.
	OnRefuse    func(Event) // OnRefuse is called after the constraint refuses a square.
	OnDeadEnd   func(Event) // OnDeadEnd is called when the search meets a dead end.
}

// An Event tells a callback where the search stands.
type Event struct {
	Stats // Stats holds the counts so far, including this event.

	// Square is the queen that was placed, taken back or refused. In OnSolution
	// and OnDeadEnd it is the last queen placed, or the zero Square if Depth is 0.
	Square Square
	Depth  int    // Depth is 1 for the first queen that the search places, 2 for the next, and so on.
	Board  *Board // Board is read-only, and valid until the callback returns. Clone it to keep it.

	line packedLine
}

// Line returns the line that the search is filling: the one that Square
// was chosen for, or in OnDeadEnd the one that has no square left.
func (e Event) Line() Line { return e.line.unpack() }

// Run searches b until it has covered the whole tree or reached a limit. If the error is nil and
// the result has no Solution, then b has no solution.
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
	untried legal.Set  // untried holds the legal squares of the line that are still to be tried.
	queen   Square     // queen is the square that is being tried.
	before  legal.Mark // before records the board without that queen, for taking the queen back.
	nodes   uint64     // nodes counts all the queens that the search has placed at this level.

	// above and below are the neighboring levels. above is nil at the root. below is nil on a
	// complete board, and where the search has never gone deeper.
	above, below *choice
}

// walk is the backtracking loop. It returns at each solution and whenever something stops it, and
// can then be entered again. Its three steps are written inline, because making each a function
// would cost a fifth more time. Its helpers are in search_step.go.
func (r *Run) walk() outcome {
	c := r.path[r.depth]
	for {
		// 1. Look at the new board: it is a solution, or it has a line to fill.
		switch {
		case r.stage != unexamined:
			if r.stage == opened || r.stage == examined {
				break // The loop has been entered again, and goes on where it left off.
			}
			// The inference has ruled the board out, or the given queens have yet to be checked.
			if why := r.settle(); why != goOn {
				return why
			}
			continue
		case c.below == nil:
			if r.deepen() {
				continue
			}
			r.stage = examined
			r.stats.Solutions++
			return atSolution
		default:
			r.inHook = true
			line := r.search.Strategy.Next(&r.board)
			r.inHook = false
			c.line = line
			isOpen := r.board.squares.Fill(&c.untried, line.axis(), line.Index)
			if !isOpen {
				return r.refuseLine(line)
			}
			if !c.untried.Empty() {
				r.stage = opened
				r.board.squares.Mark(&c.before)
				break
			}
			r.stage = examined
			r.stats.DeadEnds++
			if r.search.OnDeadEnd != nil {
				r.search.OnDeadEnd(r.lastQueenEvent(line))
				if r.watch.EndedNow() {
					return canceled
				}
			}
		}

		// 2. Backtrack: take queens off until a line has a square left to try.
		for c.untried.Empty() {
			c = c.above
			if c == nil {
				return exhausted
			}
			r.board.squares.Undo(&c.before, c.queen.Row, c.queen.Col)
			r.depth--
			r.stats.Backtracks++
			if r.search.OnBacktrack != nil {
				r.search.OnBacktrack(Event{r.stats, c.queen, r.depth + 1, &r.board, c.line.pack()})
				if r.watch.EndedNow() {
					return canceled
				}
			}
		}

		// 3. Place a queen on the line's next square. This is one node.
		// The node limit, the context and the constraint need checking only from the node checkFrom
		// on, so most nodes of a search without a constraint make just this one comparison.
		if r.stats.Nodes >= r.checkFrom {
			if why := r.checkBeforeNode(c); why != goOn {
				return why
			}
			if c.untried.Empty() {
				continue // The constraint has refused the rest of the line.
			}
		}
		var index int
		if r.popsFirst {
			index = c.untried.Pop()
		} else {
			index = r.popNext(c)
			if index == noIndex {
				return canceled
			}
		}
		queen := c.line.square(index)
		c.queen = queen
		c.nodes++
		r.stats.Nodes++
		r.depth++
		r.stage = unexamined
		r.board.squares.FlipQueen(queen.Row, queen.Col)
		if r.search.Inference != nil {
			r.board.squares.BeginStrikes()
			r.infer(c.queen)
		}
		if r.search.OnNode != nil {
			r.search.OnNode(Event{r.stats, c.queen, r.depth, &r.board, c.line.pack()})
			if r.watch.EndedNow() {
				return canceled
			}
		}
		c = c.below
	}
}
