package solve

// On a board whose blocked squares form stripes, a probe places all but a few dozen queens and then
// reaches a dead end that backtracking cannot escape. Repair can finish such a board, but only if
// it follows the weights. If repair chooses squares uniformly, it soon undoes the balance between
// the stripes that the probe has found.

import (
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

// adopt takes the place of fillRows for a repair that continues from a probe. The repair starts with
// the queens on the probe's copy of the board.
func (r *repair) adopt(queens *legal.Tracker) Outcome {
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
	return Undecided
}

// drawByWeight draws a legal column of a row at random, or returns -1 if the row has none. The
// chance of a square is proportional to its weight, and falls steeply with each queen that a queen
// on that square would evict.
func (r *repair) drawByWeight(id rowID) int32 {
	const evictionFactor = 0x1p-20
	row := int(r.rows[id].index)
	drawn, total := int32(-1), 0.0
	for col := range r.board.Legal(legal.Rows, row).All() {
		weight := r.weights.of(row, col)
		for kind, line := range r.board.linesOf(row, col) {
			if r.holders[kind][line] != noRow {
				weight *= evictionFactor
			}
		}
		// The conversion forbids a fused multiply-add, which would differ between platforms.
		total += float64(weight)
		if drawn < 0 || r.random.Float64()*total < weight {
			drawn = int32(col)
		}
	}
	return drawn
}
