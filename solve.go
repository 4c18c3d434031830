package backtrack

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/scramble"
	"github.com/backtrack/backtrack/internal/solve"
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
	// MaxNodes limits the nodes of all the methods together; 0 is no limit.
	MaxNodes uint64
	// Uniform makes every solution equally likely over the seeds. It costs
	// several times a [Count] of the board, counts no nodes, and takes no MaxNodes.
	Uniform bool
}

// Solve fills an empty board by formula, in linear time and no nodes. On any
// other, three methods take turns: local repair, a complete search, and weighing
// the lines, which solves a board with a shape or proves it dead. If the error is
// nil the status is [Solved], or [Exhausted] when b has no solution. A board with
// more than [MaxSearchSize] open rows is [ErrTooLarge] only if repair fails on it.
//
// The counts add up all the work. Each queen that repair places is a node, and
// each that it evicts a backtrack. Each sweep of the weights is a node for every
// open row.
func (s Solver) Solve(ctx context.Context, b *Board) (Result, error) {
	if err := checkContext(ctx); err != nil {
		return Result{Status: Failed}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{Status: Canceled}, err
	}
	if b == nil {
		return Result{Status: Failed}, errNoBoard()
	}
	b = b.withoutStrikes()
	if s.Uniform {
		return s.solveUniformly(ctx, b)
	}

	options := solve.Options{Seed: s.Seed, MaxNodes: limit(0, s.MaxNodes), MaxSearchRows: MaxSearchSize}
	found := solve.Run(ctx, b.forSolving(), options)
	result := Result{
		Stats:        Stats{Nodes: found.Nodes, Backtracks: found.Backtracks, DeadEnds: found.DeadEnds},
		NodesByDepth: found.NodesByDepth,
	}
	switch {
	case found.Outcome == solve.Solved:
		return result.withSolution(ctx, b, found.Queen)
	case found.Outcome == solve.Impossible:
		result.Status = Exhausted
		return result, nil
	case ctx.Err() != nil:
		result.Status = Canceled
		return result, ctx.Err()
	case found.Outcome == solve.Halted:
		result.Status = Stopped
		return result, ErrNodeLimit
	}
	result.Status = Failed
	return result, errorf(ErrTooLarge,
		"repair found no solution, and the number of open rows to search is %d; the limit is %d",
		b.numOpen(), MaxSearchSize)
}

func (b *Board) forSolving() solve.Board {
	return solve.Board{Tracker: &b.squares, Size: b.size, NumBlocked: b.numBlocks}
}

// withSolution returns r with a solution: b, and a queen for each of its open rows.
func (r Result) withSolution(ctx context.Context, b *Board, queen func(i int) (row, col int)) (Result, error) {
	watch := halt.New(ctx)
	solution := &Board{size: b.size, numBlocks: b.numBlocks, squares: b.squares.CloneUntil(watch.EndedNow)}
	for i := range b.numOpen() {
		if watch.Ended() {
			break
		}
		solution.squares.FlipQueen(queen(i))
	}
	if err := ctx.Err(); err != nil {
		r.Status = Canceled
		return r, err
	}
	r.Status = Solved
	r.Solution = solution
	r.Solutions = 1
	return r, nil
}

func (s Solver) solveUniformly(ctx context.Context, b *Board) (Result, error) {
	if s.MaxNodes != 0 {
		return Result{Status: Failed}, errorf(ErrInvalid, "a uniform draw counts no nodes, so it takes no MaxNodes")
	}
	solution, err := s.draw(ctx, b)
	switch {
	case solution != nil:
		return Result{Stats: Stats{Solutions: 1}, Status: Solved, Solution: solution}, nil
	case err == nil:
		return Result{Status: Exhausted}, nil
	case ctx.Err() != nil:
		return Result{Status: Canceled}, ctx.Err()
	}
	return Result{Status: Failed}, err
}

// draw picks a number below the count of b's solutions, and walks down to the
// solution of that rank, a row at a time. It returns nil if there is none.
func (s Solver) draw(ctx context.Context, b *Board) (*Board, error) {
	total, err := Count(ctx, b)
	if total == 0 {
		return nil, err
	}
	random := rand.New(rand.NewPCG(scramble.Word(s.Seed), scramble.Word(^s.Seed)))
	d := descent{board: b.Clone(), total: total, rank: random.Uint64N(total)}
	for d.total > 1 {
		if err := d.fillRow(ctx); err != nil {
			return nil, err
		}
	}
	only, err := Solve(ctx, d.board)
	return only.Solution, err
}

// A descent is on its way to one solution of a board.
type descent struct {
	board *Board
	total uint64 // the board's solutions
	rank  uint64 // how many of them sort before the one that is wanted
}

// fillRow places the wanted solution's queen in the first open row. Each square that
// it passes costs a count, so it starts from the nearer end.
func (d *descent) fillRow(ctx context.Context) error {
	squares := slices.Collect(d.board.LegalSquares(d.board.firstOpenRow()))
	if d.rank <= d.total/2 {
		return d.chooseFrom(ctx, squares)
	}
	slices.Reverse(squares)
	d.rank = d.total - 1 - d.rank
	err := d.chooseFrom(ctx, squares)
	d.rank = d.total - 1 - d.rank
	return err
}

// chooseFrom passes each square whose solutions all come before the wanted one.
func (d *descent) chooseFrom(ctx context.Context, squares []Square) error {
	last := len(squares) - 1
	for _, square := range squares[:last] {
		d.board.put(square)
		solutions, err := Count(ctx, d.board)
		if err != nil {
			return err
		}
		if d.rank < solutions {
			d.total = solutions
			return nil
		}
		d.board.lift(square)
		d.rank -= solutions
		d.total -= solutions
	}
	d.board.put(squares[last]) // it has all that are left
	return nil
}
