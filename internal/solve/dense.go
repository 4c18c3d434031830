package solve

import (
	"math"

	"github.com/backtrack/backtrack/internal/legal"
)

// A denseSearch is plain backtracking that branches on the line with the fewest legal squares. It
// works on any board. It lists a line's squares again each time it returns to the line, so its
// memory is linear in the board's size.
type denseSearch struct {
	given Board
	meter *meter
	order order

	board *legal.Tracker // a copy to search on; nil until the first run
	path  []level        // one level for each queen that the search has on the board
}

// An order gives each square a rank. The search tries the lowest rank first, and the lower index on
// a tie. If the ranks change during a search, the search may miss squares, so an outcome of
// Impossible then proves nothing.
type order func(row, col int) float64

// A level records a line, and the square in that line that was tried last.
type level struct {
	line  legal.Line
	index int // the square's position in the line, or -1 if no square has been tried
	rank  float64
}

func (l level) square() (row, col int) { return l.line.Square(l.index) }

func newDenseSearch(b Board, m *meter, o order) *denseSearch {
	return &denseSearch{given: b, meter: m, order: o}
}

func (d *denseSearch) run(nodes uint64) Outcome {
	open := len(d.meter.NodesByDepth)
	if d.board == nil {
		board := d.given.Clone()
		board.KeepCounts()
		board.StartCounts(d.meter.watch.Ended)
		if d.meter.watch.EndedNow() {
			return Halted
		}
		d.board, d.path = &board, make([]level, 0, open)
	}
	for ; nodes > 0 && len(d.path) < open; nodes-- {
		next, found := d.advance(level{d.board.TightestLine(), -1, math.Inf(-1)})
		if !found {
			d.meter.DeadEnds++
		}
		for !found {
			if len(d.path) == 0 {
				return Impossible
			}
			if d.meter.watch.Ended() {
				return Halted
			}
			next, found = d.advance(d.takeBack())
		}
		if d.meter.isSpent() {
			return Halted
		}
		d.place(next)
	}
	if len(d.path) == open {
		return Solved
	}
	return Undecided
}

func (d *denseSearch) queen(i int) (row, col int) { return d.path[i].square() }

// advance returns l with the legal square that comes next in the order, if there is one.
func (d *denseSearch) advance(l level) (next level, found bool) {
	next = l
	for index := range d.board.Legal(l.line.Axis, l.line.Index).All() {
		rank := d.order(l.line.Square(index))
		wasTried := rank < l.rank || rank == l.rank && index <= l.index
		if wasTried || found && rank >= next.rank {
			continue
		}
		next.index, next.rank = index, rank
		found = true
	}
	return next, found
}

func (d *denseSearch) place(l level) {
	d.meter.countNode(len(d.path))
	d.board.FlipQueen(l.square())
	d.path = append(d.path, l)
}

// takeBack takes off the last queen, and returns its level.
func (d *denseSearch) takeBack() level {
	last := d.path[len(d.path)-1]
	d.path = d.path[:len(d.path)-1]
	d.board.FlipQueen(last.square())
	d.meter.Backtracks++
	return last
}
