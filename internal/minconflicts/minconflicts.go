// Package minconflicts is the engine of min-conflicts, a local search. Every open row has a queen,
// and each step moves an attacked queen to the square of its row that has the fewest attackers.
package minconflicts

import (
	"math"
	"math/rand/v2"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// None stands for no row or column.
const None = -1

// An Arrangement is a board together with added queens, which may attack each other.
type Arrangement struct {
	Columns   []int // Columns holds the column of each row's queen.
	Conflicts int   // Conflicts counts the pairs of queens that attack each other.

	board      *legal.Tracker
	watch      *halt.Watch
	random     *rand.Rand
	rows, cols []int // rows and cols list the lines that are open on the board.

	// These slices count the added queens in each column and on each diagonal.
	inCol, onRising, onFalling []int32
}

// New returns an arrangement without added queens. If the watch ends first, the arrangement is
// incomplete and must not be used.
func New(board *legal.Tracker, size int, seed uint64, watch *halt.Watch) *Arrangement {
	a := &Arrangement{board: board, watch: watch, random: rand.New(rand.NewPCG(seed, 0))}
	openRows, openCols := board.Open(legal.Rows), board.Open(legal.Cols)
	a.rows, a.cols = halt.Make[int](watch, openRows.Len())[:0], halt.Make[int](watch, openRows.Len())[:0]
	a.Columns, a.inCol = halt.Make[int](watch, size), halt.Make[int32](watch, size)
	a.onRising, a.onFalling = halt.Make[int32](watch, 2*size), halt.Make[int32](watch, 2*size)
	if watch.EndedNow() {
		return a
	}
	for i := 0; i < size && !watch.Ended(); i++ {
		if openRows.Has(i) {
			a.rows = append(a.rows, i)
		} else {
			a.Columns[i] = board.Queen(legal.Rows, i)
		}
		if openCols.Has(i) {
			a.cols = append(a.cols, i)
		}
	}
	return a
}

// Queen returns the i-th of the added queens.
func (a *Arrangement) Queen(i int) (row, col int) { return a.rows[i], a.Columns[a.rows[i]] }

// Fill gives each open row a queen with few attackers. It returns a row that has no legal square, or
// None. It gives up if the watch ends.
func (a *Arrangement) Fill() (stuck int) {
	if a.watch.EndedNow() {
		return None
	}
	unused := len(a.cols) // The columns in a.cols[:unused] have not been taken yet.
	for _, row := range a.rows {
		if i := a.findSafeColumn(row, unused); i != None {
			a.Put(row, a.cols[i])
			unused--
			a.cols[i], a.cols[unused] = a.cols[unused], a.cols[i]
			continue
		}
		col := a.bestColumn(row, a.Attackers)
		if col == None {
			return row
		}
		a.Put(row, col)
	}
	return None
}

// findSafeColumn tries random unused columns until it finds one in which the row's square is legal
// and has no attacker. It returns that column's index in a.cols, or None if it gives up. Looking
// at every square instead would make Fill take quadratic time.
func (a *Arrangement) findSafeColumn(row, unused int) int {
	const tries = 200
	for try := 0; try < tries && !a.watch.Ended(); try++ {
		i := a.random.IntN(unused)
		if a.Attackers(row, a.cols[i]) == 0 && a.board.IsLegal(row, a.cols[i]) {
			return i
		}
	}
	return None
}

// Step moves a random attacked queen, and returns its row and its columns before and after. If the
// watch ends first, to is None and the arrangement must not be used.
func (a *Arrangement) Step() (row, from, to int) {
	const itself = 3 // A queen is counted in its own column and on its two diagonals.
	for {
		row, from = a.Queen(a.random.IntN(len(a.rows)))
		if a.Attackers(row, from) > itself || a.watch.Ended() {
			break
		}
	}
	a.Lift(row)
	to = a.bestColumn(row, a.Attackers)
	// When every queen is already on its best square, only a worse move can lead on. So a queen that
	// would stay where it was sometimes moves to a random square instead.
	const staysPerRandomMove = 8
	if to == from && a.random.IntN(staysPerRandomMove) == 0 {
		to = a.bestColumn(row, func(int, int) int { return 0 })
	}
	if to != None {
		a.Put(row, to)
	}
	return row, from, to
}

// bestColumn returns the legal square of a row that costs least, and breaks ties at random. It
// returns None if the row has no legal square, or if the watch ends first.
func (a *Arrangement) bestColumn(row int, cost func(row, col int) int) int {
	best, least, ties := None, math.MaxInt, 0
	for _, col := range a.cols {
		if a.watch.Ended() {
			return None
		}
		c := cost(row, col)
		if c > least || !a.board.IsLegal(row, col) {
			continue
		}
		if c < least {
			least, ties = c, 0
		}
		ties++
		if a.random.IntN(ties) == 0 {
			best = col
		}
	}
	return best
}

// Attackers counts the added queens in the column and on the diagonals of a square.
func (a *Arrangement) Attackers(row, col int) int {
	return int(a.inCol[col] + a.onRising[row+col] + a.onFalling[row-col+len(a.inCol)])
}

// Put adds a queen to an open row that has none.
func (a *Arrangement) Put(row, col int) {
	a.Conflicts += a.Attackers(row, col)
	a.Columns[row] = col
	a.count(row, col, +1)
}

// Lift takes off the queen that was added to a row.
func (a *Arrangement) Lift(row int) {
	a.count(row, a.Columns[row], -1)
	a.Conflicts -= a.Attackers(row, a.Columns[row])
}

func (a *Arrangement) count(row, col int, change int32) {
	a.inCol[col] += change
	a.onRising[row+col] += change
	a.onFalling[row-col+len(a.inCol)] += change
}
