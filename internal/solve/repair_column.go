package solve

import (
	"math"
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

const (
	rareShare = 64 // A column is rare if at most one in rareShare of its squares is legal.
	rareCost  = 4  // Evicting the queen of a rare column costs this much more.
)

// columnStep examines a free column, chosen at random. Ordinary steps examine only rows, so they
// would never notice that a column has no legal square, and would seldom hit a square of a column
// that has only a few. If the column is rare in that way, columnStep puts a queen on its cheapest
// square.
func (r *repair) columnStep() Outcome {
	col := r.free[r.random.IntN(len(r.free))]
	rows := r.board.Legal(legal.Cols, int(col))
	switch count := rows.Len(); {
	case count == 0:
		r.meter.DeadEnds++
		return Impossible
	case count > len(r.cols)/rareShare:
		return Undecided
	case r.meter.isSpent():
		return Halted
	}
	best, least := noRow, uint64(math.MaxUint64)
	compareIndex := func(row openRow, index int) int { return int(row.index) - index }
	for index := range rows.All() {
		place, _ := slices.BinarySearchFunc(r.rows[1:], index, compareIndex)
		id := rowID(place + 1)
		if cost := r.costOf(int32(index), col) + uint64(r.rows[id].cost); cost < least {
			best, least = id, cost
		}
	}
	if !slices.Contains(r.waiting, best) {
		r.evict(best)
	}
	r.place(slices.Index(r.waiting, best), col)
	r.rows[best].cost += rareCost
	return Undecided
}
