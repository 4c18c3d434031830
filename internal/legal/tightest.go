package legal

import "math/bits"

// Tightest returns the open line with the fewest legal squares: on a tie a row
// before a column, then the lower index. It reports false if it cannot tell
// quickly, which is on a wide board, or if every line has more than three.
//
// It takes one pass over the rows. Adding up their masks bit by bit counts all
// the columns at once.
func (t *Tracker) Tightest() (axis, line int, ok bool) {
	if t.wide != nil || t.open[Rows] == 0 {
		return 0, 0, false
	}
	blocked := &unblocked
	if t.blocked != nil {
		blocked = &t.blocked[Rows]
	}
	var once, twice, thrice uint64 // the columns with at least that many legal squares
	best := 1 << 30                // a row's count above its index, so that min breaks ties
	for rows := t.open[Rows]; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		legal := t.safeInRow(row) &^ blocked[row&63]
		best = min(best, bits.OnesCount64(legal)<<6|row)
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
	return Rows, best & 63, best>>6 <= 3
}

// unblocked is never written.
var unblocked [wordBits]uint64
