package backtrack

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/backtrack/backtrack/internal/halt"
)

// MinConflicts is local search, the textbook's alternative to backtracking. It
// starts with a queen in every row, some of which attack each other. Each step
// picks an attacked queen at random, and moves it to the square of its row that
// the fewest others attack. Given queens stay, and no queen goes where they
// attack, or on a blocked square.
//
// It often needs only dozens of steps whatever the size, but it can never tell
// that there is no solution. A step takes time linear in the open rows.
type MinConflicts struct {
	Seed     uint64     // the same seed and board give the same steps
	MaxSteps uint64     // 0 is DefaultMaxSteps
	OnStep   func(Step) // after each step; may be nil
}

// DefaultMaxSteps ends a [MinConflicts] that has no limit of its own, since a
// board without a solution would not.
const DefaultMaxSteps = 1_000_000

// A Step is one move of [MinConflicts].
type Step struct {
	Number    uint64 // from 1
	From, To  Square // the same if the queen was best off where it stood
	Conflicts int    // the pairs of queens that attack each other now
	Columns   []int  // of each row's queen now; read-only, and valid until the callback returns
}

// Solve moves queens until none is attacked. The result's Nodes are the steps;
// the first arrangement takes none. If the steps run out, or if a row has no
// square to start on, the status is [Stopped] and the error [ErrNodeLimit].
func (m MinConflicts) Solve(ctx context.Context, b *Board) (Result, error) {
	if err := checkContext(ctx); err != nil {
		return Result{Status: Failed}, err
	}
	if b == nil {
		return Result{Status: Failed}, errNoBoard()
	}
	watch := halt.New(ctx)
	a := &arrangement{board: b, watch: &watch, random: rand.New(rand.NewPCG(m.Seed, 0))}
	stuck := a.start()
	for steps := uint64(0); ; steps++ {
		result := Result{Stats: Stats{Nodes: steps}}
		switch {
		case watch.EndedNow():
			result.Status = Canceled
			return result, ctx.Err()
		case stuck >= 0:
			result.Status = Stopped
			return result, errorf(ErrNodeLimit, "min-conflicts has no legal square to start on in row %d", stuck)
		case a.conflicts == 0:
			return solved(ctx, result, b, func(i int) (int, int) { return a.rows[i], a.columns[a.rows[i]] })
		case steps == cmp.Or(m.MaxSteps, DefaultMaxSteps):
			result.Status = Stopped
			return result, ErrNodeLimit
		}

		from := a.attackedQueen()
		a.lift(from)
		to := a.bestSquare(from.Row, a.attackers)
		// Where every queen is best off as it is, only a worse move leads on.
		if to == from && a.random.IntN(8) == 0 {
			to = a.bestSquare(from.Row, func(Square) int { return 0 })
		}
		if to.Col < 0 {
			return Result{Stats: result.Stats, Status: Canceled}, ctx.Err()
		}
		a.put(to)
		if m.OnStep != nil {
			m.OnStep(Step{steps + 1, from, to, a.conflicts, a.columns})
		}
	}
}

// An arrangement adds to a board queens that may attack each other.
type arrangement struct {
	board      *Board
	watch      *halt.Watch
	random     *rand.Rand
	rows, cols []int // those that are open on the board
	columns    []int // by row

	inCol, onRising, onFalling []int32 // how many of the added queens
	conflicts                  int
}

// start gives each row a queen with few attackers. It returns a row that has no
// legal square, or -1. Looking at every square would take quadratic time, so a
// row first tries some unused columns for one with no attacker.
func (a *arrangement) start() (stuck int) {
	const tries = 200
	if !a.setUp() {
		return -1
	}
	unused := a.cols // they stay a list of the open columns, with the used ones last
rows:
	for _, row := range a.rows {
		for range tries {
			if a.watch.Ended() {
				return -1
			}
			i, last := a.random.IntN(len(unused)), len(unused)-1
			if s := (Square{row, unused[i]}); a.attackers(s) == 0 && a.board.IsLegal(s) {
				a.put(s)
				unused[i], unused[last], unused = unused[last], unused[i], unused[:last]
				continue rows
			}
		}
		s := a.bestSquare(row, a.attackers)
		if s.Col < 0 {
			return row
		}
		a.put(s)
	}
	return -1
}

// setUp reports false if the context ends first.
func (a *arrangement) setUp() bool {
	size, open := a.board.size, a.board.numOpen()
	w := a.watch
	a.rows, a.cols, a.columns = halt.Make[int](w, open)[:0], halt.Make[int](w, open)[:0], halt.Make[int](w, size)
	a.inCol, a.onRising, a.onFalling = halt.Make[int32](w, size), halt.Make[int32](w, 2*size), halt.Make[int32](w, 2*size)
	if w.EndedNow() {
		return false
	}
	for i := 0; i < size && !a.watch.Ended(); i++ {
		if queen, ok := a.board.Queen(Row(i)); ok {
			a.columns[i] = queen.Col
		} else {
			a.rows = append(a.rows, i)
		}
		if a.board.IsOpen(Col(i)) {
			a.cols = append(a.cols, i)
		}
	}
	return !a.watch.EndedNow()
}

// attackedQueen returns one at random, or any queen once the context has ended.
func (a *arrangement) attackedQueen() Square {
	for {
		row := a.rows[a.random.IntN(len(a.rows))]
		if queen := (Square{row, a.columns[row]}); a.attackers(queen) > 3 || a.watch.Ended() { // it meets itself three times
			return queen
		}
	}
}

// bestSquare returns the legal square of a row that costs least, at random on
// a tie. Its column is -1 if there is none, or if the context ends first.
func (a *arrangement) bestSquare(row int, cost func(Square) int) Square {
	best, least, ties := Square{row, -1}, math.MaxInt, 0
	for _, col := range a.cols {
		if a.watch.Ended() {
			return Square{row, -1}
		}
		s := Square{row, col}
		c := cost(s)
		if c > least || !a.board.IsLegal(s) {
			continue
		}
		if c < least {
			least, ties = c, 0
		}
		if ties++; a.random.IntN(ties) == 0 {
			best = s
		}
	}
	return best
}

// attackers counts the added queens in the column and on the diagonals of s.
func (a *arrangement) attackers(s Square) int {
	return int(a.inCol[s.Col] + a.onRising[s.Row+s.Col] + a.onFalling[s.Row-s.Col+a.board.size])
}

func (a *arrangement) put(s Square) {
	a.conflicts += a.attackers(s)
	a.columns[s.Row] = s.Col
	a.count(s, +1)
}

func (a *arrangement) lift(s Square) {
	a.count(s, -1)
	a.conflicts -= a.attackers(s)
}

func (a *arrangement) count(s Square, change int32) {
	a.inCol[s.Col] += change
	a.onRising[s.Row+s.Col] += change
	a.onFalling[s.Row-s.Col+a.board.size] += change
}
