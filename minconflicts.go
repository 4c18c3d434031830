package backtrack

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"

	"github.com/backtrack/backtrack/internal/halt"
)

// MinConflicts is local search, the textbook's alternative to backtracking. It starts with a queen
// in every row, some of which attack each other. Each step picks an attacked queen at random, and
// moves it to the square of its row that the fewest other queens attack. If it already stands there,
// one time in eight it moves at random. Given queens never move, and no queen goes on a square that
// is blocked or that a given queen attacks.
//
// Min-conflicts often needs only dozens of steps whatever the size, but it can never prove that
// there is no solution. A step takes time linear in the number of open rows.
type MinConflicts struct {
	Seed     uint64     // Seed drives the random choices. The same seed and board give the same steps.
	MaxSteps uint64     // MaxSteps limits the number of steps; 0 means DefaultMaxSteps.
	OnStep   func(Step) // OnStep is called after each step. It may be nil.
}

// DefaultMaxSteps is the step limit of a [MinConflicts] whose MaxSteps is 0. Without a limit,
// min-conflicts would run forever on a board that has no solution.
const DefaultMaxSteps = 1_000_000

// A Step is one move of [MinConflicts].
type Step struct {
	Number    uint64 // Number counts the steps from 1.
	From, To  Square // The queen moved from From to To. They are equal if it stayed where it was.
	Conflicts int    // Conflicts counts the pairs of queens that attack each other after the step.
	// Columns holds the column of each row's queen after the step. It is read-only, and valid until
	// the callback returns.
	Columns []int
}

// Solve moves queens until none is attacked. The result's Nodes field counts the steps; setting up
// the first arrangement does not count. If the steps run out, or if a row has no square to start
// on, the status is [Stopped] and the error [ErrNodeLimit].
func (m MinConflicts) Solve(ctx context.Context, b *Board) (Result, error) {
	if err := checkContext(ctx); err != nil {
		return Result{Status: Failed}, err
	}
	if b == nil {
		return Result{Status: Failed}, errNoBoard()
	}
	watch := halt.New(ctx)
	a := &arrangement{board: b.withoutStrikes(), watch: &watch, random: rand.New(rand.NewPCG(m.Seed, 0))}
	stuck := a.start()
	for steps := uint64(0); ; steps++ {
		result := Result{Stats: Stats{Nodes: steps}}
		switch {
		case watch.EndedNow():
			result.Status = Canceled
			return result, ctx.Err()
		case stuck != noIndex:
			result.Status = Stopped
			return result, errorf(ErrNodeLimit, "min-conflicts has no legal square to start on in row %d", stuck)
		case a.conflicts == 0:
			return result.withSolution(ctx, b, a.queen)
		case steps == cmp.Or(m.MaxSteps, DefaultMaxSteps):
			result.Status = Stopped
			return result, ErrNodeLimit
		}

		from := a.attackedQueen()
		a.lift(from)
		to := a.destination(from)
		if to.Col == noIndex {
			return Result{Stats: result.Stats, Status: Canceled}, ctx.Err()
		}
		a.put(to)
		if m.OnStep != nil {
			m.OnStep(Step{steps + 1, from, to, a.conflicts, a.columns})
		}
	}
}

// An arrangement is a board together with added queens, which may attack each other.
type arrangement struct {
	board      *Board
	watch      *halt.Watch
	random     *rand.Rand
	rows, cols []int // rows and cols list the lines that are open on the board.
	columns    []int // columns holds the column of each row's queen.

	// These slices count the added queens in each column and on each diagonal.
	inCol, onRising, onFalling []int32
	conflicts                  int
}

// queen returns the i-th of the added queens.
func (a *arrangement) queen(i int) (row, col int) { return a.rows[i], a.columns[a.rows[i]] }

// start gives each row a queen with few attackers. It returns a row that has no
// legal square, or noIndex. It gives up if the context ends.
func (a *arrangement) start() (stuck int) {
	a.setUp()
	if a.watch.EndedNow() {
		return noIndex
	}
	unused := len(a.cols) // The columns in a.cols[:unused] have not been taken yet.
	for _, row := range a.rows {
		if i := a.findSafeColumn(row, unused); i != noIndex {
			a.put(Square{row, a.cols[i]})
			unused--
			a.cols[i], a.cols[unused] = a.cols[unused], a.cols[i]
			continue
		}
		s := a.bestSquare(row, a.attackers)
		if s.Col == noIndex {
			return row
		}
		a.put(s)
	}
	return noIndex
}

// findSafeColumn tries random unused columns until it finds one in which the row's square is legal
// and has no attacker. It returns that column's index in a.cols, or noIndex if it gives up. Looking
// at every square instead would make the start take quadratic time.
func (a *arrangement) findSafeColumn(row, unused int) int {
	const tries = 200
	for range tries {
		if a.watch.Ended() {
			break
		}
		i := a.random.IntN(unused)
		s := Square{row, a.cols[i]}
		if a.attackers(s) == 0 && a.board.IsLegal(s) {
			return i
		}
	}
	return noIndex
}

// setUp allocates the arrangement's tables and lists the open lines. If the context ends first, the
// arrangement is left incomplete and must not be used.
func (a *arrangement) setUp() {
	size, open := a.board.size, a.board.numOpen()
	a.rows = halt.Make[int](a.watch, open)[:0]
	a.cols = halt.Make[int](a.watch, open)[:0]
	a.columns = halt.Make[int](a.watch, size)
	a.inCol = halt.Make[int32](a.watch, size)
	a.onRising = halt.Make[int32](a.watch, 2*size)
	a.onFalling = halt.Make[int32](a.watch, 2*size)
	if a.watch.EndedNow() {
		return
	}
	for i := range size {
		if a.watch.Ended() {
			return
		}
		if queen, ok := a.board.Queen(Row(i)); ok {
			a.columns[i] = queen.Col
		} else {
			a.rows = append(a.rows, i)
		}
		if a.board.IsOpen(Col(i)) {
			a.cols = append(a.cols, i)
		}
	}
}

// attackedQueen returns a random queen that is under attack, or any queen once the context has
// ended.
func (a *arrangement) attackedQueen() Square {
	const itself = 3 // A queen is counted in its own column and on its two diagonals.
	for {
		row := a.rows[a.random.IntN(len(a.rows))]
		queen := Square{row, a.columns[row]}
		if a.attackers(queen) > itself || a.watch.Ended() {
			return queen
		}
	}
}

// destination returns the square for a queen that has just been lifted off the square from. When
// every queen is already on its best square, only a worse move can lead on. So a queen that would
// stay where it was sometimes moves to a random square instead.
func (a *arrangement) destination(from Square) Square {
	const staysPerRandomMove = 8
	to := a.bestSquare(from.Row, a.attackers)
	if to != from {
		return to
	}
	if a.random.IntN(staysPerRandomMove) == 0 {
		return a.bestSquare(from.Row, func(Square) int { return 0 })
	}
	return from
}

// bestSquare returns the legal square of a row that costs least, and breaks ties at random. The
// column is noIndex if the row has no legal square, or if the context ends first.
func (a *arrangement) bestSquare(row int, cost func(Square) int) Square {
	best := Square{row, noIndex}
	least := math.MaxInt
	ties := 0
	for _, col := range a.cols {
		if a.watch.Ended() {
			return Square{row, noIndex}
		}
		s := Square{row, col}
		c := cost(s)
		if c > least || !a.board.IsLegal(s) {
			continue
		}
		if c < least {
			least, ties = c, 0
		}
		ties++
		if a.random.IntN(ties) == 0 {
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
