package backtrack

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/scramble"
	"github.com/backtrack/backtrack/internal/solve"
)

// Solve finds one solution of b by the fastest method available, or proves that there is none. It
// is [Solver.Solve] with no seed and no limit.
func Solve(ctx context.Context, b *Board) (Result, error) { return Solver{}.Solve(ctx, b) }

// A Solver finds one solution. The same solver and board give the same result
// on every run and platform.
//
// On a board of up to size 64, the solver first tries eight short searches, which settle nearly
// every easy board. If one of those searches solves the board, or if the board is empty and Seed is
// 0, every release gives the same solution. Otherwise a later release may give another.
type Solver struct {
	// Seed varies which solution is found. With a seed other than 0, an empty board is solved like
	// any other board, not by formula. Some solutions appear far more often than others: at size 8,
	// one appears 25 times as often as another.
	Seed uint64
	// MaxNodes limits the nodes of all the methods together; 0 means no limit.
	MaxNodes uint64
	// Uniform makes every solution equally likely over the seeds. It costs several times a [Count]
	// of the board, counts no nodes, and cannot be combined with MaxNodes.
	Uniform bool
	// Least asks for the solution that sorts first, which is the one that [RowOrder] finds first. It
	// costs a few solves for each open row, and those boards are often hard. If the solver is stopped,
	// the result has no solution. Least cannot be combined with a Seed or with Uniform.
	Least bool
}

// Solve finds one solution of b, or proves that there is none. If the error is nil, the status is
// [Solved], or [Exhausted] when b has no solution.
//
// Without a seed, an empty board is filled by formula, in linear time and with no nodes. On any
// other board, several methods take turns. The first, repair, is a local search, in which a new queen
// evicts the queens that attack its square. The second is a complete backtracking search. The
// third, weighing, gives each legal square a weight, and adjusts the weights in sweeps over the
// rows, columns and diagonals. The weights guide a search or prove that there is no solution, which
// helps most when the blocked squares form a shape. The fourth, on boards of up to size 128, bounds
// the number of queens on one side of each diagonal, which settles boards whose rows only just fit.
// A board with more than [MaxSearchSize] open
// rows gets only repair, unless it has few legal squares; if repair then fails, the error is
// [ErrTooLarge].
//
// The counts add up the work of all the methods. Each queen that repair places is a node, and each
// queen that it evicts is a backtrack. Each sweep of the weights counts as one node for every open
// row.
func (s Solver) Solve(ctx context.Context, b *Board) (Result, error) {
	return s.SolveWithProgress(ctx, b, nil)
}

// SolveWithProgress is [Solver.Solve] with a callback, which may be nil. If Least is set, onRow is
// called with each open row in turn, as the solver begins to look for that row's queen.
func (s Solver) SolveWithProgress(ctx context.Context, b *Board, onRow func(row int)) (Result, error) {
	if err := checkContext(ctx); err != nil {
		return Result{Status: Failed}, err
	}
	if s.Least && (s.Seed != 0 || s.Uniform) {
		return Result{Status: Failed}, errorf(ErrInvalid,
			"the least solution is not random, so it takes no Seed or Uniform")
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
	options.Least, options.OnRow = s.Least, onRow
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

// withSolution returns r with its Solution set to a copy of b, completed by a queen in each open
// row. The call queen(i) gives the square of the i-th added queen.
func (r Result) withSolution(ctx context.Context, b *Board, queen func(i int) (row, col int)) (Result, error) {
	watch := halt.New(ctx)
	solution := b.Clone()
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

// draw returns a solution of b chosen uniformly at random, or nil if there is none. It picks a
// random rank below the number of solutions, and finds the solution of that rank a row at a time.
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

// A descent fills a board row by row to reach the solution that has a given rank in sorted order.
type descent struct {
	board *Board
	total uint64 // total is the number of solutions of the board as it stands.
	rank  uint64 // rank is how many of those solutions sort before the wanted one.
}

// fillRow places the wanted solution's queen in the first open row. It skips each square whose
// solutions all come before the wanted one. Each square that it tries costs a call of Count, so it
// starts from the end of the row that is nearer to the wanted rank.
func (d *descent) fillRow(ctx context.Context) error {
	squares := slices.Collect(d.board.LegalSquares(d.board.firstOpenRow()))
	if d.rank > d.total/2 {
		slices.Reverse(squares)
		d.reverse()
		defer d.reverse()
	}
	last := len(squares) - 1
	for _, square := range squares[:last] {
		d.board.put(square)
		solutions, err := Count(ctx, d.board)
		if err != nil || d.rank < solutions {
			d.total = solutions
			return err
		}
		d.board.lift(square)
		d.rank -= solutions
		d.total -= solutions
	}
	d.board.put(squares[last]) // All the remaining solutions use the last square.
	return nil
}

// reverse counts the rank from the other end.
func (d *descent) reverse() { d.rank = d.total - 1 - d.rank }
