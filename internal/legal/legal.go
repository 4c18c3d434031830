// Package legal tracks which squares of a board can take a queen.
//
// A square is legal if it is not blocked and there is no queen on its row, its column or its two
// diagonals. The free rows and columns and the occupied diagonals are kept as bit sets. So the
// legal squares of a whole line are found by shifting the diagonal sets into place and masking.
//
// Rows and columns are treated alike. An axis is [Rows] or [Cols], a line is one row or column, and
// an index is a position within a line. A line is open if it has no queen. Unless its comment says
// otherwise, a function does not check that its arguments are on the board.
//
// A narrow board has at most 64 columns, and is stored in a few machine words by the code in this
// file. A larger board is called wide, and each method passes it to the matching code in wide.go.
package legal

import (
	"iter"
	"maps"
	"math/bits"
	"slices"
)

// These are the two axes. The expression 1-axis gives the other axis.
const (
	Rows = 0
	Cols = 1
)

// A Line is a row or a column.
type Line struct{ Axis, Index int }

// Square returns the i-th square of the line.
func (l Line) Square(i int) (row, col int) {
	if l.Axis == Cols {
		return i, l.Index
	}
	return l.Index, i
}

// A Tracker knows the legal squares of one board. The zero value has size 0.
type Tracker struct {
	wide *wide // wide is nil on a narrow board, which uses the fields below.

	masks
	colOf   [wordBits]uint8      // colOf has the column of each row's queen, unless the row is open.
	blocked *[2][wordBits]uint64 // blocked is indexed by axis and line. It is nil until needed.

	strikes     *strikes // strikes is nil until strikes are first used; see strikes.go.
	hasSlowUndo bool     // hasSlowUndo is true if Undo must do more than copy the masks.
}

// masks records the lines and diagonals that the queens of a narrow board occupy.
type masks struct {
	open            [2]uint64 // For each axis, open has a bit for each line without a queen.
	falling, rising views
}

// views holds the occupied diagonals of one direction. A board has more diagonals than a word has
// bits, so there are two words. In top, a diagonal's bit is the column where the diagonal crosses
// row 0. In bottom, it is the column where the diagonal crosses row 63. Every diagonal appears in
// at least one of the two.
type views struct{ top, bottom uint64 }

// A Mark remembers a board as it was before a queen was placed.
type Mark struct{ masks masks }

// New returns the tracker of an empty board.
func New(size int) Tracker {
	if size > wordBits {
		return NewWide(size)
	}
	all := uint64(1)<<size - 1
	return Tracker{masks: masks{open: [2]uint64{all, all}}}
}

// Clone returns an independent copy. The copy has no stored counts and no struck squares.
func (t *Tracker) Clone() Tracker {
	c := Tracker{masks: t.masks, colOf: t.colOf, hasSlowUndo: t.wide != nil}
	original := t.withoutStrikes()
	if t.wide != nil {
		c.wide = t.wide.clone(original.wide)
	}
	if original.blocked != nil {
		blocked := *original.blocked
		c.blocked = &blocked
	}
	return c
}

// inline calls f. The compiler inlines a function literal that is called only once, even if the
// literal is ten times larger than the limit for a named function. So a method that wraps its body
// in inline can be inlined into the search loop.
func inline[T int | uint64 | bool](f func() T) T { return f() }

// Open returns the lines of an axis that have no queen.
func (t *Tracker) Open(axis int) Set {
	if t.wide != nil {
		return t.wide.open[axis&1]
	}
	return Set{low: t.open[axis&1]}
}

// FirstOpenRow returns the lowest row without a queen. If every row has a queen, it returns a row
// number that is off the board.
func (t *Tracker) FirstOpenRow() int {
	return inline(func() int {
		if t.wide != nil {
			for row := range t.wide.open[Rows].All() {
				return row
			}
			return t.wide.size
		}
		return bits.TrailingZeros64(t.open[Rows])
	})
}

// FlipQueen puts a queen on a legal square, or takes it off again.
func (t *Tracker) FlipQueen(row, col int) {
	inline(func() bool {
		if t.wide != nil {
			t.wide.flipQueen(row, col)
			return true
		}
		t.flipQueen(row, col)
		t.colOf[row&63] = uint8(col)
		return true
	})
}

func (m *masks) flipQueen(row, col int) {
	queen, down, up := uint64(1)<<(col&63), row&63, ^row&63 // up is 63-row.
	m.open[Rows] ^= 1 << down
	m.open[Cols] ^= queen
	m.falling.top ^= queen >> down
	m.rising.top ^= queen << down
	m.falling.bottom ^= queen << up
	m.rising.bottom ^= queen >> up
}

// Mark records the board for a later [Tracker.Undo].
func (t *Tracker) Mark(m *Mark) { m.masks = t.masks }

// Undo removes the queen on (row, col), which must be the only queen placed since m was recorded.
// On a narrow board it is faster than FlipQueen.
func (t *Tracker) Undo(m *Mark, row, col int) {
	if t.hasSlowUndo {
		t.undoSlowly(m, row, col)
	} else {
		t.masks = m.masks
	}
}

func (t *Tracker) undoSlowly(m *Mark, row, col int) {
	t.masks = m.masks
	if t.strikes != nil && t.strikes.followsQueens {
		t.RestoreStrikes()
	}
	if t.wide != nil {
		t.wide.flipQueen(row, col)
	}
}

// Queen returns the index of the queen in a line that is not open.
func (t *Tracker) Queen(axis, line int) int {
	switch {
	case t.wide != nil:
		return int(t.wide.queens[axis][line])
	case axis == Rows:
		return int(t.colOf[line])
	}
	for row := 0; ; row++ {
		if !t.isOpen(Rows, row) && int(t.colOf[row]) == line {
			return row
		}
	}
}

// AppendQueens appends the column of each row's queen, or -1 for an open row.
func (t *Tracker) AppendQueens(cols []int, size int) []int {
	open := t.Open(Rows)
	for row := range size {
		if open.Has(row) {
			cols = append(cols, -1)
		} else {
			cols = append(cols, t.Queen(Rows, row))
		}
	}
	return cols
}

func (m *masks) isOpen(axis, line int) bool {
	return uint(line) < wordBits && m.open[axis]&(1<<(line&63)) != 0
}

func (m *masks) safeInRow(row int) uint64 {
	return m.open[Cols] &^ (m.falling.top<<(row&63) | m.rising.top>>(row&63) |
		m.falling.bottom>>(^row&63) | m.rising.bottom<<(^row&63))
}

// safeInCol returns the squares of an open column that no queen attacks. Going down a column
// crosses the rising diagonals in the same order as going along a row, but crosses the falling
// diagonals in the reverse order.
func (m *masks) safeInCol(col int) uint64 {
	return m.open[Rows] &^ (m.rising.top>>(col&63) | m.rising.bottom<<(^col&63) |
		bits.Reverse64(m.falling.bottom>>(col&63)|m.falling.top<<(^col&63)))
}

func (t *Tracker) blockedIn(axis, line int) uint64 {
	if t.blocked == nil {
		return 0
	}
	return t.blocked[axis][line&63]
}

// Fill sets squares to the legal squares of a line. It reports false if the
// line has a queen or is off the board.
func (t *Tracker) Fill(squares *Set, axis, line int) bool {
	return inline(func() bool {
		switch {
		case t.wide != nil:
			return t.wide.fill(squares, axis, line)
		case axis == Rows && t.isOpen(Rows, line):
			squares.low = t.safeInRow(line) &^ t.blockedIn(Rows, line)
		case axis == Cols && t.isOpen(Cols, line):
			squares.low = t.safeInCol(line) &^ t.blockedIn(Cols, line)
		default:
			return false
		}
		return true
	})
}

// Legal is Fill for a new set.
func (t *Tracker) Legal(axis, line int) (squares Set) {
	if t.wide != nil {
		squares = NewSet(t.wide.size)
	}
	t.Fill(&squares, axis, line)
	return squares
}

// OpenMasks returns the open rows and columns as bit masks. Both masks are 0 on a wide board.
func (t *Tracker) OpenMasks() (rows, cols uint64) { return t.open[Rows], t.open[Cols] }

// RowMask returns the legal squares of an open row of a narrow board, as a bit mask.
func (t *Tracker) RowMask(row int) uint64 {
	return inline(func() uint64 { return t.safeInRow(row) &^ t.blockedIn(Rows, row) })
}

// Count returns the number of legal squares in a line, or 0 if it has a queen
// or is off the board.
func (t *Tracker) Count(axis, line int) int {
	return inline(func() int {
		switch {
		case t.wide != nil:
			return t.wide.count(axis, line)
		case axis == Rows && t.isOpen(Rows, line):
			return bits.OnesCount64(t.safeInRow(line) &^ t.blockedIn(Rows, line))
		case axis == Cols && t.isOpen(Cols, line):
			return bits.OnesCount64(t.safeInCol(line) &^ t.blockedIn(Cols, line))
		}
		return 0
	})
}

// IsLegal reports whether a square can take a queen.
func (t *Tracker) IsLegal(row, col int) bool {
	if w := t.wide; w != nil {
		isOpen := w.open[Rows].Has(row) && w.open[Cols].Has(col)
		return isOpen && w.unattacked(row, col) != 0 && !w.isBlocked(row, col)
	}
	return t.isOpen(Rows, row) && (t.safeInRow(row)&^t.blockedIn(Rows, row))>>col&1 != 0
}

// IsBlocked reports whether a square is blocked.
func (t *Tracker) IsBlocked(row, col int) bool {
	t = t.withoutStrikes()
	if t.wide != nil {
		return t.wide.isBlocked(row, col)
	}
	return t.blockedIn(Rows, row)>>col&1 != 0
}

// FlipBlock blocks a square, or unblocks it.
func (t *Tracker) FlipBlock(row, col int) {
	if t.wide != nil {
		t.wide.flipBlock(Rows, row, col)
		t.wide.flipBlock(Cols, col, row)
		return
	}
	if t.blocked == nil {
		t.blocked = new([2][wordBits]uint64)
	}
	t.blocked[Rows][row] ^= 1 << col
	t.blocked[Cols][col] ^= 1 << row
}

// Blocked yields the row and column of each blocked square, in reading order.
func (t *Tracker) Blocked() iter.Seq2[int, int] {
	return func(yield func(row, col int) bool) {
		words := t.blockedWords()
		for _, at := range slices.Sorted(maps.Keys(words)) {
			for word := words[at]; word != 0; word &= word - 1 {
				if !yield(at.line(), at.word()*wordBits+bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// HasSameBlocks reports whether two boards have the same blocked squares.
func (t *Tracker) HasSameBlocks(other *Tracker) bool {
	return maps.Equal(t.blockedWords(), other.blockedWords())
}

// blockedWords returns the words of the rows that have a blocked square. The map must not be modified.
func (t *Tracker) blockedWords() map[wordKey]uint64 {
	if t = t.withoutStrikes(); t.wide != nil {
		return t.wide.blocked[Rows]
	}
	words := map[wordKey]uint64{}
	for row, word := range t.blockedRows() {
		if word != 0 {
			words[keyOf(row, 0)] = word
		}
	}
	return words
}
