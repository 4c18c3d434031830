package backtrack

import (
	"context"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/meter"
)

// Solve finds one solution of b by the fastest way, or proves that there is
// none. It is [Solver.Solve] with no seed and no limit.
func Solve(ctx context.Context, b *Board) (Result, error) { return Solver{}.Solve(ctx, b) }

// A Solver finds one solution. The same solver and board give the same result
// on every run and platform.
//
// Every release gives the same solution for an empty board with no seed, and for
// a board of up to size 64 that one of eight short searches settles, as they do
// nearly every easy one. On other boards a later release may find another.
type Solver struct {
	// Seed varies which solution is found. With a seed other than 0, an empty
	// board is solved like any other. Some solutions come far more often than
	// others: at size 8, one comes 25 times as often as another.
	Seed uint64
	// MaxNodes limits the queens placed by search and repair together; 0 is no limit.
	MaxNodes uint64
	// Uniform makes every solution equally likely over the seeds. It costs
	// several times a [Count] of the board, counts no nodes, and takes no MaxNodes.
	Uniform bool
}

// Solve fills an empty board by formula, in linear time and no nodes. On any
// other, local repair and exact search take turns. If the error is nil the status
// is [Solved], or [Exhausted] when b has no solution. A board with more than
// [MaxSearchSize] open rows is [ErrTooLarge] only if repair fails on it.
//
// The counts add up all the work. Each queen that repair places is a node, and
// each that it evicts a backtrack.
func (s Solver) Solve(ctx context.Context, b *Board) (Result, error) {
	if err := checkContext(ctx); err != nil {
		return Result{Status: Failed}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{Status: Canceled}, err
	}
	switch {
	case b == nil:
		return Result{Status: Failed}, errNoBoard()
	case s.Uniform:
		return s.solveUniformly(ctx, b)
	case b.IsSolved():
		return solved(ctx, Result{}, b, nil)
	case b.size >= 4 && b.isEmpty() && s.Seed == 0:
		return solved(ctx, Result{}, b, func(row int) (int, int) { return row, knightsColumn(b.size, row) })
	}

	t := &turns{ctx: ctx, board: b, seed: s.Seed, Meter: meter.Meter{MaxNodes: limit(0, s.MaxNodes), Watch: halt.New(ctx)}}
	if t.ByDepth = halt.Make[uint64](&t.Watch, b.numOpen()); t.ByDepth != nil {
		t.take()
	}
	result := Result{Stats: Stats{Nodes: t.Nodes, Backtracks: t.Backtracks, DeadEnds: t.DeadEnds}, NodesByDepth: t.ByDepth}
	switch {
	case t.probed != nil:
		result.Solutions, result.Status, result.Solution = 1, Solved, t.probed
		return result, nil
	case t.outcome == meter.Solved:
		return solved(ctx, result, b, t.last.Queen)
	case t.outcome == meter.Impossible:
		result.Status = Exhausted
		return result, nil
	case ctx.Err() != nil:
		result.Status = Canceled
		return result, ctx.Err()
	case t.outcome == meter.Halted:
		result.Status = Stopped
		return result, ErrNodeLimit
	}
	result.Status = Failed
	return result, errorf(ErrTooLarge, "repair found no solution, and the number of open rows to search is %d; the limit is %d", b.numOpen(), MaxSearchSize)
}

// solved returns result with a solution: b, and a queen for each of its open rows.
func solved(ctx context.Context, result Result, b *Board, queen func(i int) (row, col int)) (Result, error) {
	watch := halt.New(ctx)
	solution := &Board{size: b.size, numBlocks: b.numBlocks, squares: b.squares.CloneUntil(watch.EndedNow)}
	for i, open := 0, b.numOpen(); i < open && !watch.Ended(); i++ {
		solution.squares.FlipQueen(queen(i))
	}
	if err := ctx.Err(); err != nil {
		result.Status = Canceled
		return result, err
	}
	result.Solutions, result.Status, result.Solution = 1, Solved, solution
	return result, nil
}

// knightsColumn places queens a knight's move apart, in the odd columns and then
// the even ones. Sizes that leave 2 or 3 when divided by 6 need a few moved.
func knightsColumn(size, row int) int {
	odd := size / 2
	switch even, rest := row-odd, size%6; {
	case rest == 3 && even < 0: // 3, 5, ..., 1
		return (row+1)%odd*2 + 1
	case rest == 3: // 4, 6, ..., 0, 2
		return (even + 2) % (odd + 1) * 2
	case even < 0:
		return 2*row + 1
	case rest != 2:
		return 2 * even
	case even < 2: // 2, 0, 6, 8, ..., 4
		return 2 - 2*even
	case row == size-1:
		return 4
	default:
		return 2*even + 2
	}
}
