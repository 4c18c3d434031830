package backtrack

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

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
	a := newArrangement(b, m.Seed)
	started := a.start(&watch)
	for steps := uint64(0); ; steps++ {
		result := Result{Stats: Stats{Nodes: steps}}
		switch {
		case watch.Ended() || watch.EndedNow():
			result.Status = Canceled
			return result, ctx.Err()
		case started && a.conflicts == 0:
			return solved(ctx, result, b, func(i int) (int, int) { return a.rows[i], a.columns[a.rows[i]] })
		case !started || steps == cmp.Or(m.MaxSteps, DefaultMaxSteps):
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
		a.put(to)
		if m.OnStep != nil {
			m.OnStep(Step{steps + 1, from, to, a.conflicts, a.columns})
		}
	}
}

// An arrangement adds to a board queens that may attack each other.
type arrangement struct {
	board      *Board
	random     *rand.Rand
	rows, cols []int // those that are open on the board
	columns    []int // by row

	inCol, onRising, onFalling []int32 // how many of the added queens
	conflicts                  int
}

func newArrangement(b *Board, seed uint64) *arrangement {
	a := &arrangement{
		board: b, random: rand.New(rand.NewPCG(seed, 0)), columns: b.Columns(),
		inCol: make([]int32, b.size), onRising: make([]int32, 2*b.size), onFalling: make([]int32, 2*b.size),
	}
	for row := range b.OpenRows() {
		a.rows = append(a.rows, row.Index)
	}
	for col := range b.OpenCols() {
		a.cols = append(a.cols, col.Index)
	}
	return a
}

// start gives each row a queen with few attackers, and reports whether it could.
// Looking at every square would take quadratic time, so a row first tries some
// unused columns for one with no attacker.
func (a *arrangement) start(watch *halt.Watch) bool {
	const tries = 200
	unused := slices.Clone(a.cols)
rows:
	for _, row := range a.rows {
		if watch.Ended() {
			return false
		}
		for range tries {
			i := a.random.IntN(len(unused))
			if s := (Square{row, unused[i]}); a.attackers(s) == 0 && a.board.IsLegal(s) {
				a.put(s)
				unused[i], unused = unused[len(unused)-1], unused[:len(unused)-1]
				continue rows
			}
		}
		s := a.bestSquare(row, a.attackers)
		if s.Col < 0 {
			return false
		}
		a.put(s)
	}
	return true
}

// attackedQueen returns one at random. There must be one.
func (a *arrangement) attackedQueen() Square {
	for {
		row := a.rows[a.random.IntN(len(a.rows))]
		if queen := (Square{row, a.columns[row]}); a.attackers(queen) > 3 { // it meets itself three times
			return queen
		}
	}
}

// bestSquare returns the legal square of a row that costs least, at random on
// a tie. Its column is -1 if there is none.
func (a *arrangement) bestSquare(row int, cost func(Square) int) Square {
	best, least, ties := Square{row, -1}, math.MaxInt, 0
	for _, col := range a.cols {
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
