package solve

// On a board with stripes, a probe places all but a few dozen queens, and then no search gets it out of
// its dead end. Repair can, but only if it keeps to the weights. If it takes squares evenly, it soon
// undoes the balance between the stripes that the probe has found.

import (
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

// adopt is fill for a repair that starts from the queens of a copy of its board.
func (r *repair) adopt(queens *legal.Tracker) Outcome {
	if outcome := r.allocate(); outcome != Undecided {
		return outcome
	}
	if outcome := r.shuffleColumns(); outcome != Undecided {
		return outcome
	}
	r.free = slices.DeleteFunc(r.free, func(col int32) bool { return !queens.Open(legal.Cols).Has(int(col)) })
	for index := range r.board.Open(legal.Rows).All() {
		row := openRow{index: int32(index), col: -1, cost: 1}
		if queens.Open(legal.Rows).Has(index) {
			r.waiting = append(r.waiting, rowID(len(r.rows)))
		} else {
			row.col = int32(queens.Queen(legal.Rows, index))
		}
		r.rows = append(r.rows, row)
	}
	return r.noteHolders()
}

// drawByWeight returns a legal column of a row, or -1 if it has none. The heavier a square,
// the likelier it is, and each queen that it would evict makes it far less likely.
func (r *repair) drawByWeight(id rowID) int32 {
	const evictionFactor = 0x1p-20
	row := int(r.rows[id].index)
	r.board.Fill(&r.legalCols, legal.Rows, row)
	drawn, total := int32(-1), 0.0
	for col := range r.legalCols.All() {
		weight := r.weights.of(row, col)
		for kind, line := range r.linesOf(int32(row), int32(col)) {
			if r.holders[kind][line] != noRow {
				weight *= evictionFactor
			}
		}
		total += float64(weight) // The conversion forbids fusing, which would differ between platforms.
		if drawn < 0 || r.random.Float64()*total < weight {
			drawn = int32(col)
		}
	}
	return drawn
}
