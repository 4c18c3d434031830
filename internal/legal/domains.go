package legal

import "math/bits"

// Domains holds the legal squares of each open row of a narrow board, as bit masks. It is a scratch
// copy, so that a search can look ahead quickly without changing the board.
type Domains struct {
	open    uint64
	short   uint64 // These rows have at most three squares, so they may rule out squares in other rows.
	squares [wordBits]uint64
}

// IsNarrow reports whether each line of the board is stored in a single word. Only such a board can
// be loaded into [Domains].
func (t *Tracker) IsNarrow() bool { return t.wide == nil }

// LoadDomains fills d from a narrow board, and reports whether every open row has a legal square.
func (t *Tracker) LoadDomains(d *Domains) bool { return d.load(&t.masks, t.blockedRows()) }

// LoadDomainsWith is like LoadDomains, but loads the board as it would be with one more queen on
// (row, col). That square must be legal.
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

// isShort returns 1 if at most three bits of squares are set, and otherwise 0. It uses no branch,
// so it cannot be mispredicted.
func isShort(squares uint64) uint64 { return uint64(bits.OnesCount64(squares)-4) >> 63 }

// Row returns the remaining squares of an open row, as a bit mask.
func (d *Domains) Row(row int) uint64 { return d.squares[row&63] }

// MakeArcsConsistent removes each square that attacks all the remaining squares of another row. It
// repeats until no such square is left, or until a row becomes empty. It returns a bit mask of the
// rows that lost squares, and reports false if a row became empty.
//
// A queen attacks at most three squares of another row, so only rows with at most three squares can
// cause a removal:
//
// If the row has one square, every square that a queen there would attack is removed.
//
// If the row has two squares that are d columns apart, the squares in those two columns are removed
// from the rows at distance d. If d is even, the square in the middle column is also removed from
// the rows at distance d/2.
//
// If the row has three evenly spaced squares, the outer two being d columns apart, only the square
// in the middle column is removed from the rows at distance d/2.
func (d *Domains) MakeArcsConsistent() (shrunk uint64, isConsistent bool) {
	queue := d.short
	// remove takes squares out of a row, and reports false if that leaves the row empty.
	remove := func(row int, squares uint64) bool {
		if uint(row) >= wordBits || d.squares[row&63]&squares == 0 {
			return true // The row is off the board, or has none of these squares.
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
