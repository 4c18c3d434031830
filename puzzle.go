package backtrack

// What the maker of a puzzle asks of a Solver: a fair draw, and a reason.

import (
	"context"
	"math/rand/v2"
	"slices"
)

// draw picks a number below the count of b's solutions, and walks down to the
// solution of that rank: it passes each square whose solutions all come before it.
func (s Solver) draw(ctx context.Context, b *Board) (*Board, error) {
	total, err := Count(ctx, b)
	if total == 0 {
		return nil, err
	}
	rank := rand.New(rand.NewPCG(scramble(s.Seed), scramble(^s.Seed))).Uint64N(total)
	for b = b.Clone(); total > 1; {
		squares := slices.Collect(b.LegalSquares(b.firstOpenRow()))
		fromRight := rank > total/2 // it is nearer from there
		if fromRight {
			slices.Reverse(squares)
			rank = total - 1 - rank
		}
		for i, square := range squares {
			if b.put(square); i == len(squares)-1 {
				break // it has all that are left
			}
			solutions, err := Count(ctx, b)
			if err != nil {
				return nil, err
			}
			if rank < solutions {
				total = solutions
				break
			}
			b.lift(square)
			rank, total = rank-solutions, total-solutions
		}
		if fromRight {
			rank = total - 1 - rank
		}
	}
	only, err := Solve(ctx, b)
	return only.Solution, err
}

func (s Solver) solveUniformly(ctx context.Context, b *Board) (Result, error) {
	if s.MaxNodes != 0 {
		return Result{Status: Failed}, errorf(ErrInvalid, "a uniform draw counts no nodes, so it takes no MaxNodes")
	}
	switch solution, err := s.draw(ctx, b); {
	case solution != nil:
		return Result{Stats: Stats{Solutions: 1}, Status: Solved, Solution: solution}, nil
	case err == nil:
		return Result{Status: Exhausted}, nil
	case ctx.Err() != nil:
		return Result{Status: Canceled}, ctx.Err()
	default:
		return Result{Status: Failed}, err
	}
}

// Explain says why b has no solution. It returns b with only the given queens
// that are to blame: together they have no completion, but without any one of
// them they would. There may be other such sets, and smaller ones. If it has no
// queen, the blocked squares or the size alone are to blame. If b has a
// solution, it returns nil.
//
// It solves a few boards for each queen that it names, and those are often harder
// than b. MaxNodes limits them all together. If it is stopped after the proof that
// b is dead, it returns with the error a dead board that may have needless queens.
func (s Solver) Explain(ctx context.Context, b *Board) (*Board, error) {
	e := explainer{s.Seed, limit(0, s.MaxNodes), b.Clone()}
	if dead, err := e.isDead(ctx); !dead {
		return nil, err
	}
	return e.board, e.acquit(ctx, b.queens())
}

type explainer struct {
	seed, nodesLeft uint64
	board           *Board
}

// acquit takes off the queens that the board is dead without: all at once if it
// can, and else one half after the other.
func (e *explainer) acquit(ctx context.Context, queens []Square) error {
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
	if err := e.acquit(ctx, queens[half:]); err != nil {
		return err
	}
	return e.acquit(ctx, queens[:half])
}

func (e *explainer) isDead(ctx context.Context) (bool, error) {
	if e.nodesLeft == 0 {
		return false, ErrNodeLimit
	}
	result, err := Solver{Seed: e.seed, MaxNodes: e.nodesLeft}.Solve(ctx, e.board)
	e.nodesLeft -= result.Nodes
	return result.Status == Exhausted, err
}
