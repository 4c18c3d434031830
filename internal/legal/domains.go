package legal

import "math/bits"

// Domains are the legal squares of each open row of a narrow board, as bit masks.
// They are a scratch copy, on which looking ahead is quick and changes no board.
type Domains struct {
	open    uint64
	short   uint64 // These rows have at most three squares, and may rule out squares of others.
	squares [wordBits]uint64
}

// IsNarrow reports whether the board is held in single words, so that it has [Domains].
func (t *Tracker) IsNarrow() bool { return t.wide == nil }

// LoadDomains fills d from a narrow board, and reports whether every open row has a legal square.
func (t *Tracker) LoadDomains(d *Domains) bool { return d.load(&t.masks, t.blockedRows()) }

// LoadDomainsWith is LoadDomains for the board as it would be with one more queen, on a legal square.
func (t *Tracker) LoadDomainsWith(d *Domains, row, col int) bool {
	with := t.masks
	with.flipQueen(row, col)
	return d.load(&with, t.blockedRows())
}

func (d *Domains) load(m *masks, blocked *[wordBits]uint64) bool {
	var short uint64
	for rows := m.open[Rows]; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		squares := m.safeInRow(row) &^ blocked[row&63]
		if squares == 0 {
			return false
		}
		d.squares[row&63] = squares
		short |= isShort(squares) << (row & 63)
	}
	d.open, d.short = m.open[Rows], short
	return true
}

// isShort returns 1 for at most three squares, and otherwise 0. It has no branch to predict.
func isShort(squares uint64) uint64 { return uint64(bits.OnesCount64(squares)-4) >> 63 }

// Row returns what is left of an open row.
func (d *Domains) Row(row int) uint64 { return d.squares[row&63] }

// MakeArcsConsistent removes each square that attacks all that is left of another
// row, until none does or a row is emptied. It returns the rows that have lost squares.
//
// Few squares can attack all of a row. If the row has one square left, they are the ones that a
// queen there would attack. If it has two, a gap apart, they are in the same columns that gap away,
// or midway between them at half that distance. If it has three at equal gaps, only the middle
// column is left of the first kind.
func (d *Domains) MakeArcsConsistent() (shrunk uint64, isConsistent bool) {
	queue := d.short
	// remove reports whether the row still has a square.
	remove := func(row int, squares uint64) bool {
		if uint(row) >= wordBits || d.squares[row&63]&squares == 0 {
			return true // A row that is not open has no squares here.
		}
		left := d.squares[row&63] &^ squares
		d.squares[row&63] = left
		shrunk |= 1 << (row & 63)
		queue |= isShort(left) << (row & 63)
		return left != 0
	}
	for queue != 0 {
		row := bits.TrailingZeros64(queue)
		queue &= queue - 1
		squares := d.squares[row&63]
		first := squares & -squares
		if squares == first {
			for others := d.open &^ (1 << (row & 63)); others != 0; others &= others - 1 {
				other := bits.TrailingZeros64(others)
				distance := max(other-row, row-other) & 63
				if !remove(other, first|first<<distance|first>>distance) {
					return shrunk, false
				}
			}
			continue
		}
		span := 63 - bits.LeadingZeros64(squares) - bits.TrailingZeros64(squares)
		middle := first << (span / 2 & 63)
		inner := squares &^ (first | first<<(span&63))
		if inner == 0 && (!remove(row-span, squares) || !remove(row+span, squares)) {
			return shrunk, false
		}
		if span%2 == 0 && inner&^middle == 0 && (!remove(row-span/2, middle) || !remove(row+span/2, middle)) {
			return shrunk, false
		}
	}
	return shrunk, true
}
