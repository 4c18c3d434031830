package legal

import (
	"math"
	"math/bits"
)

// A sort key holds a row's number of legal squares in its high bits, and the row's index in its low
// six bits. So the smallest key belongs to the row with the fewest squares, and ties go to the
// lowest row.
const worstSortKey = 1 << 30

func sortKey(row int, legal uint64) int { return bits.OnesCount64(legal)<<6 | row }

// TightestRow returns the lowest open row with the fewest legal squares. It reports false on a wide
// board that stores no counts.
func (t *Tracker) TightestRow() (row int, ok bool) {
	if t.wide != nil {
		return t.wide.tightestRow()
	}
	best, blocked := worstSortKey, t.blockedRows()
	for rows := t.open[Rows]; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		best = min(best, sortKey(row, t.safeInRow(row)&^blocked[row&63]))
	}
	return best & 63, true
}

func (w *wide) tightestRow() (best int, ok bool) {
	counts, fewest := w.counts[Rows], int32(math.MaxInt32)
	for word := 0; counts != nil && word < w.open[Rows].words(); word++ {
		for rows := *w.open[Rows].word(word); rows != 0; rows &= rows - 1 {
			if row := word*wordBits + bits.TrailingZeros64(rows); counts[row] < fewest {
				best, fewest = row, counts[row]
			}
		}
	}
	return best, counts != nil
}

// TightestLine returns the open line with the fewest legal squares. On a tie it prefers a row to a
// column, and then the lower index. Saved counts depend on that rule.
func (t *Tracker) TightestLine() (best Line) {
	if line, ok := t.TightestShortLine(); ok {
		return line
	}
	fewest := math.MaxInt
	for _, axis := range [2]int{Rows, Cols} {
		for index := range t.Open(axis).All() {
			squares := t.Count(axis, index)
			if squares == 0 {
				return Line{axis, index}
			}
			if squares < fewest {
				best = Line{axis, index}
				fewest = squares
			}
		}
	}
	return best
}

// TightestShortLine is the fast path of TightestLine. It reports false on a wide board, or if every
// line has more than three legal squares.
//
// TightestShortLine makes one pass over the rows. It adds up the rows' masks bit by bit, which
// counts the legal squares of all the columns at once.
func (t *Tracker) TightestShortLine() (_ Line, ok bool) {
	best, blocked := worstSortKey, t.blockedRows()
	var once, twice, thrice uint64 // These mark the columns with at least 1, 2 and 3 legal squares.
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
			return Line{Cols, bits.TrailingZeros64(short)}, true
		}
	}
	return Line{Rows, best & 63}, best>>6 <= 3 // On a wide board the masks are empty, so this reports false.
}

func (t *Tracker) blockedRows() *[wordBits]uint64 {
	if t.blocked == nil {
		return &unblocked
	}
	return &t.blocked[Rows]
}

// unblocked stands in for the blocked squares of a board that has none. It must never be modified.
var unblocked [wordBits]uint64
