package repair

import (
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// fill gives most rows a queen, and reports false if the meter stops it. On a
// large board cache misses rule, so it takes the shuffled columns in turn, and
// keeps the diagonals in bits until it is done.
func (r *Repair) fill() bool {
	open, watch := r.board.Open(legal.Rows).Len(), &r.meter.Watch
	rows, cols := halt.Make[row](watch, open+1), halt.Make[int32](watch, 2*open)
	r.freeAt = halt.Make[int32](watch, r.size)
	r.holders = [3][]int32{halt.Make[int32](watch, r.size), halt.Make[int32](watch, 2*r.size), halt.Make[int32](watch, 2*r.size)}
	if watch.EndedNow() {
		return false
	}
	r.rows, r.cols = rows[:1], cols[:0:open]
	for col := range r.board.Open(legal.Cols).All() {
		if watch.Ended() {
			return false
		}
		i := r.random.IntN(len(r.cols) + 1)
		r.cols = append(r.cols, int32(col))
		r.cols[i], r.cols[len(r.cols)-1] = int32(col), r.cols[i]
	}

	rising, falling := make([]uint64, 2*r.size/64+1), make([]uint64, 2*r.size/64+1)
	free, next := cols[open:], 0
	copy(free, r.cols)
	for index := range r.board.Open(legal.Rows).All() {
		placed := row{index: int32(index), col: -1, weight: 1}
		for range min(fillTries, len(free)) {
			if next++; next >= len(free) {
				next = 0
			}
			at := r.linesOf(placed.index, free[next])
			up, down := at[1], at[2]
			if (rising[up>>6]>>(up&63)|falling[down>>6]>>(down&63))&1 == 0 && r.board.IsLegal(index, int(free[next])) {
				rising[up>>6] |= 1 << (up & 63)
				falling[down>>6] |= 1 << (down & 63)
				placed.col, free[next], free = free[next], free[len(free)-1], free[:len(free)-1]
				break
			}
		}
		if placed.col < 0 {
			r.waiting = append(r.waiting, int32(len(r.rows)))
		} else if !r.meter.Place(open - len(free) - 1) {
			return false
		}
		if r.rows = append(r.rows, placed); watch.Ended() {
			return false
		}
	}

	r.free = free
	for at, col := range free {
		r.freeAt[col] = int32(at)
	}
	for id := int32(1); int(id) <= open; id++ {
		if watch.Ended() {
			return false
		}
		if r.rows[id].col >= 0 {
			r.mark(id, id)
		}
	}
	return true
}
