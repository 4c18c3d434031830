package legal

import (
	"math"
	"math/bits"
)

// A sort key is a row's count above its index, so that min breaks ties.
const worstSortKey = 1 << 30

func sortKey(row int, legal uint64) int { return bits.OnesCount64(legal)<<6 | row }

// TightestRow returns the lowest open row with the fewest legal squares. It
// reports false on a wide board.
func (t *Tracker) TightestRow() (row int, ok bool) {
	best, blocked := worstSortKey, t.blockedRows()
	for rows := t.open[Rows]; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		best = min(best, sortKey(row, t.safeInRow(row)&^blocked[row&63]))
	}
	return best & 63, t.wide == nil
}

// TightestLine returns the open line with the fewest legal squares: on a tie a row
// before a column, then the lower index.
func (t *Tracker) TightestLine() (axis, line int) {
	if axis, line, ok := t.TightestShortLine(); ok {
		return axis, line
	}
	fewest := math.MaxInt
	for _, along := range [2]int{Rows, Cols} {
		for index := range t.Open(along).All() {
			squares := t.Count(along, index)
			if squares == 0 {
				return along, index
			}
			if squares < fewest {
				axis, line = along, index
				fewest = squares
			}
		}
	}
	return axis, line
}

// TightestShortLine is TightestLine if that is quick to tell. It reports false on
// a wide board, or if every line has more than three legal squares.
//
// It takes one pass over the rows. Adding up their masks bit by bit counts all
// the columns at once.
func (t *Tracker) TightestShortLine() (axis, line int, ok bool) {
	best, blocked := worstSortKey, t.blockedRows()
	var once, twice, thrice uint64 // the columns with at least that many legal squares
	for rows := t.open[Rows]; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		legal := t.safeInRow(row) &^ blocked[row&63]
		best = min(best, sortKey(row, legal))
		thrice |= twice & legal
		twice |= once & legal
		once |= legal
	}
	for count, enough := range [...]uint64{once, twice, thrice} {
		if best>>6 == count {
			break
		}
		if short := t.open[Cols] &^ enough; short != 0 {
			return Cols, bits.TrailingZeros64(short), true
		}
	}
	return Rows, best & 63, best>>6 <= 3 // a wide board has no rows in its masks
}

func (t *Tracker) blockedRows() *[wordBits]uint64 {
	if t.blocked == nil {
		return &unblocked
	}
	return &t.blocked[Rows]
}

// unblocked is never written.
var unblocked [wordBits]uint64
