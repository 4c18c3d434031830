package backtrack

import (
	"cmp"
	"context"
	"slices"
)

// Explain says why b has no solution. It returns a copy of b that has only the queens to blame:
// these cannot be completed together, but removing any one of them makes the copy solvable.
// There may be other such sets of queens, and smaller ones. If the copy has no queen, the blocked
// squares or the size alone are to blame. If b has a solution, Explain returns nil.
//
// Explain solves a few boards for each queen that it names, and those boards are often harder than
// b. MaxNodes limits their total work. If Explain is stopped after it has proved that b has no
// solution, it returns the error and an unsolvable board, which may still have queens that are not
// to blame.
func (s Solver) Explain(ctx context.Context, b *Board) (*Board, error) {
	return s.explain(ctx, b, b.queens())
}

// Blame is [Solver.Explain] for a game. The position is a puzzle to which a player has added
// queens. Blame returns a set of the player's queens that, together with the puzzle's own, cannot
// be completed; if any one queen is removed from that set, the puzzle with the remaining ones is
// solvable. Blame returns no queens if the position is solvable. If the puzzle itself has no
// solution, the error is [ErrInvalid].
func (s Solver) Blame(ctx context.Context, puzzle, position *Board) ([]Square, error) {
	if puzzle == nil || position == nil {
		return nil, errNoBoard()
	}
	if puzzle.size != position.size {
		return nil, Fault{Kind: FaultWrongSize, Square: nowhere(), Size: position.size, PuzzleSize: puzzle.size}
	}
	b, added := puzzle.Clone(), slices.DeleteFunc(position.queens(), puzzle.hasQueen)
	for _, queen := range added {
		if err := b.Place(queen); err != nil {
			return nil, err
		}
	}
	unsolvable, err := s.explain(ctx, b, added)
	if unsolvable == nil {
		return nil, err
	}
	blamed := slices.DeleteFunc(unsolvable.queens(), puzzle.hasQueen)
	if len(blamed) == 0 {
		return nil, cmp.Or(err, errorf(ErrInvalid, "the puzzle has no solution, whatever queens are added"))
	}
	return blamed, err
}

// explain returns a copy of b without the suspects that are not to blame, or nil if b has a
// solution.
func (s Solver) explain(ctx context.Context, b *Board, suspects []Square) (*Board, error) {
	e := explainer{seed: s.Seed, nodesLeft: limit(0, s.MaxNodes), board: b.Clone()}
	dead, err := e.isDead(ctx)
	if !dead {
		return nil, err
	}
	err = e.minimize(ctx, suspects)
	return e.board, err
}

// An explainer takes queens off a board that has no solution, as long as the board stays
// unsolvable.
type explainer struct {
	board     *Board
	seed      uint64
	nodesLeft uint64
}

// minimize removes as many of the listed queens as it can while the board stays unsolvable. It
// first tries to remove them all at once. If that makes the board solvable, it puts them back and
// treats each half of the list in the same way.
func (e *explainer) minimize(ctx context.Context, queens []Square) error {
	for _, queen := range queens {
		e.board.lift(queen)
	}
	dead, err := e.isDead(ctx)
	if dead {
		return nil
	}
	for _, queen := range queens {
		e.board.put(queen)
	}
	half := len(queens) / 2
	if half == 0 || err != nil {
		return err
	}
	if err := e.minimize(ctx, queens[half:]); err != nil {
		return err
	}
	return e.minimize(ctx, queens[:half])
}

func (e *explainer) isDead(ctx context.Context) (bool, error) {
	if e.nodesLeft == 0 {
		return false, ErrNodeLimit
	}
	result, err := Solver{Seed: e.seed, MaxNodes: e.nodesLeft}.Solve(ctx, e.board)
	e.nodesLeft -= result.Nodes
	return result.Status == Exhausted, err
}
