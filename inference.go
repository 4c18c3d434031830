package backtrack

import "github.com/backtrack/backtrack/internal/legal"

// An Inference draws conclusions from each queen that is placed, by striking out
// squares that can no longer hold one. It can prune the tree, as [ArcConsistency]
// does, or add a rule to the puzzle. Unlike the squares that a [Constraint]
// refuses, struck squares are not legal, so a strategy such as [MRV] sees the rule.
//
// If an open row has no legal square after Infer, the node is a dead end. Striking a square that
// holds another queen makes the node a dead end too. Any other square that is not legal, or not on
// the board, may be struck without effect.
//
// Strikes belong to the search. They never show as blocked squares, and [Board.Clone] leaves them
// behind. To combine inferences, let one call the other's Infer with the arguments that it
// received.
type Inference interface {
	// Infer is called after each queen is placed, and at the start for each given queen. A struck
	// square stops being legal at once, until that queen is taken back. The board is read-only.
	// Both b and strike are valid only until Infer returns.
	Infer(b *Board, queen Square, strike func(Square))
}

// InferenceFunc lets a function serve as an [Inference].
type InferenceFunc func(b *Board, queen Square, strike func(Square))

// Infer calls f(b, queen, strike).
func (f InferenceFunc) Infer(b *Board, queen Square, strike func(Square)) { f(b, queen, strike) }

// The rest of this file is how the search runs an inference. The board keeps a stack of struck
// squares, with one group for each queen. When the search takes a queen back, the board restores
// the squares of that queen's group.

// infer runs the inference for the queen that has just been placed.
func (r *Run) infer(queen Square) {
	r.board.squares.BeginStrikes()
	r.inferFrom(queen)
}

// inferFrom calls Infer for a queen, and adds its strikes to the latest group. Afterward the stage
// is refuted if the board is a dead end, and unexamined otherwise.
func (r *Run) inferFrom(queen Square) {
	r.stage = unchecked // If the inference panics, it is run again when the search continues.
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
	struckRow int // struckRow is the row of a queen that the inference has struck, or noIndex.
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

// refute marks the board as a dead end, and records the row that is to blame.
func (r *Run) refute(row int) {
	r.stage = refuted
	r.path[r.depth].line = Row(row)
}

// settleInference advances a board whose stage is unchecked or refuted. For a refuted board it
// counts and reports the dead end. For an unchecked board it runs the checks that are outstanding.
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

// checkGivenQueens asks the constraint about each given queen, and then runs the inference on each.
// Unless it is canceled, it leaves the stage unexamined or refuted.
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

// refusedQueen returns the row of the first given queen that the constraint refuses, or noIndex. It
// asks about each queen on a copy of the board that has all the other given queens.
func (r *Run) refusedQueen(given []Square) (row int, canceled bool) {
	rule := forGivenQueens(r.search.Constraint)
	if rule == nil {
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
		isAllowed := rule.Allows(others, queen)
		r.inHeuristic = false
		if !isAllowed {
			return queen.Row, false
		}
		others.put(queen)
	}
	return noIndex, false
}
