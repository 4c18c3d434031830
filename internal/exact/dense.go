package exact

import (
	"math"

	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/meter"
)

// A Dense is the complete search for a board with too many legal squares for a
// Search: plain backtracking on the tightest line. It lists a line's squares
// again each time it returns to it, so its memory is linear in the board's size.
type Dense struct {
	given *legal.Tracker
	meter *meter.Meter

	board   *legal.Tracker // nil until the first Run
	squares legal.Set
	path    []level // each has its queen on the board
}

type level struct{ axis, line, index int }

func (l level) square() (row, col int) {
	if l.axis == legal.Cols {
		return l.index, l.line
	}
	return l.line, l.index
}

// NewDense returns a search that has yet to begin. The board must not change.
func NewDense(board *legal.Tracker, size int, m *meter.Meter) *Dense {
	return &Dense{given: board, meter: m, squares: legal.NewSet(size)}
}

// Run goes on for so many nodes.
func (d *Dense) Run(nodes uint64) meter.Outcome {
	if watch := &d.meter.Watch; d.board == nil {
		board := d.given.CloneUntil(watch.EndedNow)
		if d.board = &board; !watch.EndedNow() {
			board.KeepCounts()
			board.StartCounts(watch.Ended)
		}
		if watch.EndedNow() {
			return meter.Halted
		}
	}
	for ; nodes > 0 && len(d.path) < len(d.meter.ByDepth); nodes-- {
		next := d.tightestLine()
		if !d.advance(&next) {
			d.meter.DeadEnds++
			if outcome := d.backtrack(&next); outcome != meter.Undecided {
				return outcome
			}
		}
		if !d.meter.Place(len(d.path)) {
			return meter.Halted
		}
		d.board.FlipQueen(next.square())
		d.path = append(d.path, next)
	}
	if len(d.path) == len(d.meter.ByDepth) {
		return meter.Solved
	}
	return meter.Undecided
}

// Queen returns the i-th queen of the solution.
func (d *Dense) Queen(i int) (row, col int) { return d.path[i].square() }

func (d *Dense) tightestLine() (best level) {
	fewest := math.MaxInt
	for axis := range 2 {
		for line := range d.board.Open(axis).All() {
			if n := d.board.Count(axis, line); n < fewest {
				if best, fewest = (level{axis, line, -1}), n; n == 0 {
					return best
				}
			}
		}
	}
	return best
}

// advance moves l on to the next legal square of its line, if there is one.
func (d *Dense) advance(l *level) bool {
	d.board.Fill(&d.squares, l.axis, l.line)
	for index := range d.squares.All() {
		if index > l.index {
			l.index = index
			return true
		}
	}
	return false
}

// backtrack takes queens off until one can advance, and sets next to where it goes.
func (d *Dense) backtrack(next *level) meter.Outcome {
	for len(d.path) > 0 {
		if d.meter.Watch.Ended() {
			return meter.Halted
		}
		*next, d.path = d.path[len(d.path)-1], d.path[:len(d.path)-1]
		d.board.FlipQueen(next.square())
		if d.meter.Backtracks++; d.advance(next) {
			return meter.Undecided
		}
	}
	return meter.Impossible
}
