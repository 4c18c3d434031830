package solve

import (
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// fill sets up the repair. The function placeQueens must append the open rows to r.rows, and give
// most of them a queen. The outcome is Undecided or Halted.
func (r *repair) fill(placeQueens func() Outcome) Outcome {
	for _, stage := range []func() Outcome{r.allocate, r.shuffleColumns, placeQueens, r.noteHolders} {
		if outcome := stage(); outcome != Undecided {
			return outcome
		}
	}
	return Undecided
}

func (r *repair) allocate() Outcome {
	size, open := r.board.Size, r.board.numOpen()
	watch := &r.meter.watch
	rows := halt.Make[openRow](watch, open+1)
	cols := halt.Make[int32](watch, 2*open)
	r.freeAt = halt.Make[int32](watch, size)
	for kind, lines := range [numKinds]int{size, 2 * size, 2 * size} {
		r.holders[kind] = halt.Make[rowID](watch, lines)
	}
	if watch.EndedNow() {
		return Halted
	}
	r.rows = rows[:1]
	r.cols, r.free = cols[:0:open], cols[open:]
	return Undecided
}

func (r *repair) shuffleColumns() Outcome {
	for col := range r.board.Open(legal.Cols).All() {
		if r.meter.watch.Ended() {
			return Halted
		}
		last := len(r.cols)
		place := r.random.IntN(last + 1)
		r.cols = append(r.cols, int32(col))
		r.cols[place], r.cols[last] = r.cols[last], r.cols[place]
	}
	copy(r.free, r.cols)
	return Undecided
}

// fillRows lets each row try some free columns, and take the first that is legal and not attacked.
// On a large board most of the time goes to cache misses, so fillRows reads the shuffled columns
// sequentially, and keeps the occupied diagonals in bit sets.
func (r *repair) fillRows() Outcome {
	onRising, onFalling := legal.NewSet(2*r.board.Size), legal.NewSet(2*r.board.Size)
	free := r.free
	next := 0 // the place in free that was tried last
	for index := range r.board.Open(legal.Rows).All() {
		row := openRow{index: int32(index), col: -1, cost: 1}
		for range min(fillTries, len(free)) {
			next++
			if next >= len(free) {
				next = 0
			}
			lines := r.board.linesOf(index, int(free[next]))
			if !onRising.Has(lines[rising]) && !onFalling.Has(lines[falling]) && r.board.IsLegal(index, lines[column]) {
				onRising.Flip(lines[rising])
				onFalling.Flip(lines[falling])
				row.col = free[next]
				free = removeAt(free, next)
				break
			}
		}
		switch {
		case row.col < 0:
			r.waiting = append(r.waiting, rowID(len(r.rows)))
		case r.meter.isSpent():
			return Halted
		default:
			r.meter.countNode(len(r.cols) - len(free) - 1)
		}
		r.rows = append(r.rows, row)
		if r.meter.watch.Ended() {
			return Halted
		}
	}
	r.free = free
	return Undecided
}

// noteHolders builds r.freeAt and r.holders from the queens that have been placed.
func (r *repair) noteHolders() Outcome {
	for place, col := range r.free {
		r.freeAt[col] = int32(place)
	}
	for id := rowID(1); int(id) < len(r.rows); id++ {
		if r.meter.watch.Ended() {
			return Halted
		}
		if r.rows[id].col >= 0 {
			r.setHolder(id, id)
		}
	}
	return Undecided
}
