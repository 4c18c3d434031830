package legal

import (
	"maps"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"
)

// wide holds a board of any size, in memory linear in its size and its number
// of blocked squares.
type wide struct {
	size    int
	open    [2]Set       // For each axis, these are the lines without a queen.
	queens  [2][]int32   // For each axis and line, this is the index of the line's queen.
	falling [2]diagonals // For each axis, a square's falling diagonal is bit index-line+size-1.
	rising  diagonals    // A square's rising diagonal is bit index+line.

	blocked     [2]map[wordKey]uint64 // For each axis, these are the nonzero words of blocked squares.
	everBlocked [2]Set                // For each axis, only these lines can have an entry in blocked.

	keepCounts  bool
	counts      [2][]int32 // counts is indexed by axis and line; see counts.go.
	onDiagonals []int32    // onDiagonals has the counts of the rising and then the falling diagonals, or is nil.
	isCounted   []bool     // isCounted says which of those counts have been started.
}

// diagonals is a bit set of the diagonals that have a queen. It has spare words at the end, so that
// window can read 64 bits starting at any diagonal.
type diagonals []uint64

func (d diagonals) flip(i int)       { d[i>>6] ^= 1 << (i & 63) }
func (d diagonals) bit(i int) uint64 { return d[i>>6] >> (i & 63) & 1 }

// window returns the 64 bits that start at i.
func (d diagonals) window(i int) uint64 { return d[i>>6]>>(i&63) | d[i>>6+1]<<1<<(^i&63) }

// A wordKey identifies one word of 64 squares within one line. Keys sort by line and then by word.
type wordKey uint64

func keyOf(line, word int) wordKey { return wordKey(line)<<32 | wordKey(word) }
func (k wordKey) line() int        { return int(k >> 32) }
func (k wordKey) word() int        { return int(uint32(k)) }

// NewWide is like [New], but uses the wide representation at any size, so that tests can compare
// the wide and narrow code.
func NewWide(size int) Tracker {
	// A huge board may never get a queen. Until it does, it has no tables of its own.
	open, free := fullSet(size), noDiagonals[:2*size/wordBits+2]
	w := &wide{size: size, open: [2]Set{open, open}, falling: [2]diagonals{free, free}, rising: free}
	return Tracker{wide: w, hasSlowUndo: true}
}

// MaxSize is the size of the largest board. It is the same as the root package's MaxSize.
const MaxSize = 5_000_000

// noDiagonals is shared by the boards that never had a queen. It must never be modified.
var noDiagonals [2*MaxSize/wordBits + 2]uint64

// lastFullSet lets a run of boards of one size share their set of open lines.
var lastFullSet atomic.Pointer[Set]

// fullSet returns the set of the indexes below size. It must never be modified.
func fullSet(size int) Set {
	words := (size - 1) / wordBits
	last := uint64(1)<<(size-words*wordBits) - 1
	if s := lastFullSet.Load(); s != nil && len(s.high) == words && *s.word(words) == last {
		return *s
	}
	s := &Set{low: math.MaxUint64, high: slices.Repeat([]uint64{math.MaxUint64}, words)}
	*s.word(words) = last
	lastFullSet.Store(s)
	return *s
}

func (w *wide) prepareForQueens() {
	w.rising = make(diagonals, len(w.rising))
	for axis := range w.open {
		w.open[axis], w.queens[axis] = w.open[axis].clone(), make([]int32, w.size)
		w.falling[axis] = make(diagonals, len(w.rising))
	}
}

// clone returns a copy of w that has the blocked squares of blocks, which may be w itself.
func (w *wide) clone(blocks *wide) *wide {
	c := &wide{size: w.size, rising: slices.Clone(w.rising)}
	for axis := range c.open {
		c.open[axis] = w.open[axis].clone()
		c.queens[axis] = slices.Clone(w.queens[axis])
		c.falling[axis] = slices.Clone(w.falling[axis])
		c.blocked[axis] = maps.Clone(blocks.blocked[axis])
		c.everBlocked[axis] = blocks.everBlocked[axis].clone()
	}
	return c
}

// unattacked returns 1 if both diagonals through a square are free, else 0.
func (w *wide) unattacked(row, col int) uint64 {
	return 1 ^ (w.falling[Rows].bit(col-row+w.size-1) | w.rising.bit(row+col))
}

func (w *wide) blockedWord(axis, line, word int) uint64 {
	if w.blocked[axis] == nil || !w.everBlocked[axis].Has(line) {
		return 0
	}
	return w.blocked[axis][keyOf(line, word)]
}

func (w *wide) isBlocked(row, col int) bool {
	return w.blockedWord(Rows, row, col>>6)>>(col&63)&1 != 0
}

func (w *wide) isOpen(axis, line int) bool {
	return uint(line) < uint(w.size) && w.open[axis].Has(line)
}

func (w *wide) flipBlock(axis, line, index int) {
	if w.blocked[axis] == nil {
		w.blocked[axis], w.everBlocked[axis] = map[wordKey]uint64{}, NewSet(w.size)
	}
	if !w.everBlocked[axis].Has(line) {
		w.everBlocked[axis].Flip(line)
	}
	key := keyOf(line, index>>6)
	if word := w.blocked[axis][key] ^ 1<<(index&63); word != 0 {
		w.blocked[axis][key] = word
	} else {
		delete(w.blocked[axis], key)
	}
}

func (w *wide) flipQueen(row, col int) {
	if w.queens[Rows] == nil {
		w.prepareForQueens()
	}
	placing := w.open[Rows].Has(row)
	if placing {
		w.adjustCounts(row, col, -1)
	}
	w.queens[Rows][row], w.queens[Cols][col] = int32(col), int32(row)
	w.open[Rows].Flip(row)
	w.open[Cols].Flip(col)
	w.falling[Rows].flip(col - row + w.size - 1)
	w.falling[Cols].flip(row - col + w.size - 1)
	w.rising.flip(row + col)
	if !placing {
		w.adjustCounts(row, col, +1)
	}
}

// safeWord returns one word of an open line, with a bit set for each square that no queen attacks.
func (w *wide) safeWord(axis, line, word int) uint64 {
	first := word * wordBits
	return *w.open[1-axis].word(word) &^
		(w.falling[axis].window(first-line+w.size-1) | w.rising.window(first+line))
}

func (w *wide) legalWord(axis, line, word int) uint64 {
	safe := w.safeWord(axis, line, word)
	if safe == 0 {
		return 0
	}
	return safe &^ w.blockedWord(axis, line, word)
}

func (w *wide) fill(squares *Set, axis, line int) bool {
	if !w.isOpen(axis, line) {
		return false
	}
	for word := range squares.words() {
		*squares.word(word) = w.legalWord(axis, line, word)
	}
	return true
}

func (w *wide) count(axis, line int) int {
	if !w.isOpen(axis, line) {
		return 0
	}
	if w.keepCounts {
		if w.counts[Rows] == nil {
			w.startCounts(func() bool { return false })
		}
		return int(w.counts[axis][line])
	}
	n := 0
	for word := range w.open[axis].words() {
		n += bits.OnesCount64(w.legalWord(axis, line, word))
	}
	return n
}
