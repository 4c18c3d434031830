package backtrack

import (
	"cmp"
	"context"
	"math/rand/v2"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/scramble"
)

// These constants limit a [Generator]. Exceeding a limit gives [ErrTooLarge].
const (
	// MaxGeneratedBlocks is the largest number of blocked squares.
	MaxGeneratedBlocks = 4_000_000
	// MaxUniqueSize is the largest size of a puzzle that has exactly one solution.
	MaxUniqueSize = 5_000
)

// A Generator makes random boards, for experiments and for games.
// The same generator gives the same board on every run and platform.
type Generator struct {
	// Queens is the number of given queens. Each goes on a square drawn uniformly at random from
	// those that are still legal. If no legal square is left, the generator starts again from an
	// empty board. This is the model of Gent, Jefferson and Nightingale (2017). The board may or
	// may not have a solution.
	Queens int

	// Blocked is the number of blocked squares. They are drawn uniformly from the squares without a
	// queen.
	Blocked int

	// Unique asks for a puzzle that has exactly one solution, and that would have more if any one
	// of its given queens were removed. The generator decides how many queens that takes, so Queens
	// must be 0.
	Unique bool

	// Seed selects which random board is made.
	Seed uint64
}

// Board returns a board with size rows and columns. If the request cannot be met, the error is
// [ErrInvalid]. That includes a request for so many queens that, for a few seconds, every attempt
// runs out of legal squares.
func (g Generator) Board(ctx context.Context, size int) (*Board, error) {
	if err := cmp.Or(checkContext(ctx), g.check(size)); err != nil {
		return nil, err
	}
	d := drawing{Rand: rand.New(rand.NewPCG(scramble.Word(g.Seed), uint64(size))), watch: halt.New(ctx)}
	var b *Board
	var err error
	if g.Unique {
		b, err = d.uniquePuzzle(ctx, size, g.Blocked)
	} else {
		b, err = d.queens(size, g.Queens)
		if err == nil {
			d.block(b, g.Blocked)
		}
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return b, nil
}

func (g Generator) check(size int) error {
	err := cmp.Or(
		checkRange("the board size", size, 0, MaxSize),
		checkRange("the number of queens", g.Queens, 0, MaxSize),
		checkRange("the number of blocked squares", g.Blocked, 0, MaxGeneratedBlocks),
	)
	queens, mostQueens := g.Queens, size
	if g.Unique {
		queens = size // The squares of the solution cannot be blocked.
		err = cmp.Or(err, checkRange("the size of a puzzle with one solution", size, 0, MaxUniqueSize))
	}
	if size == 2 || size == 3 {
		mostQueens--
	}
	switch free := int64(size)*int64(size) - int64(queens); {
	case err != nil:
		return err
	case g.Unique && g.Queens > 0:
		return errorf(ErrInvalid,
			"a puzzle with one solution gets the queens that it needs, so their number cannot be chosen")
	case g.Unique && queens > mostQueens:
		return errorf(ErrInvalid, "no board of size %d has a solution", size)
	case queens > mostQueens:
		return errorf(ErrInvalid, "%d queens do not fit on a board of size %d; the most is %d",
			queens, size, mostQueens)
	case int64(g.Blocked) > free:
		return errorf(ErrInvalid,
			"%d blocked squares do not fit beside %d queens on a board of size %d; the most is %d",
			g.Blocked, queens, size, free)
	}
	return nil
}

// A drawing holds the state of the random draws that make one board. Its methods return early if
// the context ends.
type drawing struct {
	*rand.Rand
	watch halt.Watch
	looks int // looks counts the squares that have been examined while placing queens.
}

// queens returns a board with count random queens.
func (d *drawing) queens(size, count int) (*Board, error) {
	const mostLooks = 100_000_000 // Examining this many squares takes a few seconds.
	rows, cols := d.Perm(size), d.Perm(size)
	for attempt := 1; !d.watch.EndedNow(); attempt++ {
		b := emptyBoard(size)
		placed := 0
		// The lines that have a queen are kept at the front of rows and cols.
		for ; placed < count; placed++ {
			i, j, found := d.legalSquare(b, rows[placed:], cols[placed:])
			if !found {
				break
			}
			rows[placed], rows[placed+i] = rows[placed+i], rows[placed]
			cols[placed], cols[placed+j] = cols[placed+j], cols[placed]
			b.put(Square{rows[placed], cols[placed]})
		}
		if placed == count {
			return b, nil
		}
		if d.looks > mostLooks {
			return nil, errorf(ErrInvalid, "%d random queens seldom fit on a board of size %d: "+
				"%d attempts ran out of legal squares, the last after %d queens", count, size, attempt, placed)
		}
	}
	return nil, context.Canceled
}

// legalSquare draws a legal square uniformly at random, and returns the indexes of its row in rows
// and of its column in cols. It starts by guessing, which is quick while many squares are legal.
// After as many misses as there are squares, it lists the legal squares and picks one.
func (d *drawing) legalSquare(b *Board, rows, cols []int) (i, j int, found bool) {
	open := len(rows)
	for range int64(open) * int64(open) {
		d.looks++
		i, j = d.IntN(open), d.IntN(open)
		if b.IsLegal(Square{rows[i], cols[j]}) {
			return i, j, !d.watch.Ended()
		}
	}
	var legal [][2]int
	for i, row := range rows {
		for j, col := range cols {
			if b.IsLegal(Square{row, col}) {
				legal = append(legal, [2]int{i, j})
			}
		}
	}
	d.looks += open * open
	if len(legal) == 0 {
		return 0, 0, false
	}
	chosen := legal[d.IntN(len(legal))]
	return chosen[0], chosen[1], true
}

// block blocks random squares that have no queen, until count squares are blocked.
func (d *drawing) block(b *Board, count int) {
	for b.numBlocks < count && !d.watch.Ended() {
		if s := (Square{d.IntN(b.size), d.IntN(b.size)}); !b.IsBlocked(s) && !b.hasQueen(s) {
			b.block(s)
		}
	}
}

// uniquePuzzle starts from a solution, and removes each queen whose removal leaves the solution
// unique. One pass is enough: a queen that is needed at its turn is still needed after others have
// been removed.
func (d *drawing) uniquePuzzle(ctx context.Context, size, blocked int) (*Board, error) {
	result, err := Solver{Seed: d.Uint64() | 1}.Solve(ctx, emptyBoard(size))
	if err != nil {
		return nil, err
	}
	puzzle := result.Solution
	d.block(puzzle, blocked)
	queens := puzzle.queens()
	for _, i := range d.Perm(size) {
		// A second solution could not use this queen's square, so block the square and look for
		// one.
		puzzle.lift(queens[i])
		puzzle.block(queens[i])
		second, err := Solve(ctx, puzzle)
		if err := cmp.Or(err, puzzle.Unblock(queens[i])); err != nil {
			return nil, err
		}
		if second.Solution != nil {
			puzzle.put(queens[i])
		}
	}
	return puzzle, nil
}
