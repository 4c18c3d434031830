package backtrack

import "github.com/backtrack/backtrack/internal/legal"

// An Inference draws conclusions from each queen that is placed, by striking out
// squares that can no longer hold one. It can prune the tree, as [ArcConsistency]
// does, or add a rule to the puzzle. Unlike the squares that a [Constraint]
// refuses, struck squares are not legal, so a strategy such as [MRV] sees the rule.
//
// If an open row has no legal square after Infer, the node is a dead end. To strike a
// square that holds another queen is a dead end too. Any other square that is not
// legal, or not on the board, may be struck without effect.
//
// Strikes belong to the search. They never show as blocked squares, and
// [Board.Clone] leaves them behind. One inference can call another with its own arguments.
type Inference interface {
	// Infer is called after each queen is placed, and at the start for each given
	// queen. A struck square stops being legal at once, until that queen is taken
	// back. The board is read-only, and it and strike are valid until Infer returns.
	Infer(b *Board, queen Square, strike func(Square))
}

// InferenceFunc lets a function serve as an [Inference].
type InferenceFunc func(b *Board, queen Square, strike func(Square))

// Infer calls f(b, queen, strike).
func (f InferenceFunc) Infer(b *Board, queen Square, strike func(Square)) { f(b, queen, strike) }

// The rest is the driver's side. The strikes of each queen are one group on a
// trail, which the board restores when the search takes that queen back.

// infer runs the inference for the queen that has just been placed.
func (r *Run) infer(queen Square) {
	r.board.squares.BeginStrikes()
	r.inferFrom(queen)
}

// inferFrom adds to the last group of strikes, and leaves the stage unexamined or refuted.
func (r *Run) inferFrom(queen Square) {
	r.stage = unchecked // If the inference panics, a later loop runs it again.
	r.inferring = inferring{queen: queen, isActive: true, struckRow: noIndex}
	r.inHeuristic = true
	r.search.Inference.Infer(&r.board, queen, r.strike)
	r.inHeuristic = false
	r.inferring.isActive = false

	r.stage = unexamined
	if row := r.inferring.struckRow; row != noIndex {
		r.refute(row)
	} else if row, found := r.board.squares.EmptyRow(); found {
		r.refute(row)
	}
}

// inferring is the state of one call of Infer.
type inferring struct {
	queen     Square
	isActive  bool
	struckRow int // The inference has struck the queen of this row, unless it is noIndex.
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

// strikeAgain repeats strikes that were made on a board with the same queens.
func (r *Run) strikeAgain(squares []legal.Square) {
	for _, s := range squares {
		r.board.squares.Strike(int(s.Row), int(s.Col))
	}
}

// refute marks the board as a dead end because of a row.
func (r *Run) refute(row int) {
	r.stage = refuted
	r.path[r.depth].line = Row(row)
}

// settleInference takes a board that is unchecked or refuted one stage on.
func (r *Run) settleInference() (canceled bool) {
	switch {
	case r.stage == refuted:
		r.stage = examined
		r.stats.DeadEnds++
		if r.search.OnDeadEnd != nil {
			r.search.OnDeadEnd(r.lastQueenEvent(r.path[r.depth].line))
			return r.watch.EndedNow()
		}
	case r.depth > 0:
		r.inferFrom(r.path[r.depth-1].queen)
	default:
		return r.checkGivenQueens()
	}
	return false
}

// checkGivenQueens puts each given queen to the constraint and then to the
// inference, and leaves the stage unexamined or refuted unless it is canceled.
func (r *Run) checkGivenQueens() (canceled bool) {
	given := r.board.queens()
	row, canceled := r.refusedQueen(given)
	if canceled {
		return true
	}
	r.stage = unexamined
	if row != noIndex {
		r.refute(row)
	}
	for _, queen := range given {
		if r.search.Inference == nil || r.stage == refuted {
			break
		}
		if r.watch.Ended() {
			r.stage = unchecked
			return true
		}
		r.inferFrom(queen)
	}
	return false
}

// refusedQueen returns the row of the first given queen that the constraint refuses,
// or noIndex. It asks about each on a copy of the board that has all the others.
func (r *Run) refusedQueen(given []Square) (row int, canceled bool) {
	if !mayRefuseGivenQueens(r.search.Constraint) {
		return noIndex, false
	}
	others := r.origin()
	others.owner = r
	for _, queen := range given {
		if r.watch.Ended() {
			return noIndex, true
		}
		others.lift(queen)
		r.inHeuristic = true
		isAllowed := r.search.Constraint.Allows(others, queen)
		r.inHeuristic = false
		if !isAllowed {
			return queen.Row, false
		}
		others.put(queen)
	}
	return noIndex, false
}
