package legal

import (
	"math/bits"
	"slices"
)

// KeepCounts makes a wide board store the number of legal squares in each line. From the first call
// to [Tracker.Count] on, Count takes O(1) time and [Tracker.FlipQueen] takes O(size) time. This
// helps a search that counts every line at every node, but it would make building a board take
// quadratic time. After KeepCounts, squares may be struck (see strikes.go), but must not be blocked
// or unblocked.
func (t *Tracker) KeepCounts() {
	if t.wide != nil {
		t.wide.keepCounts = true
	}
}

// StartCounts computes the stored counts at once, instead of at the first Count after KeepCounts.
// That takes time for each open line, so StartCounts gives up as soon as stop returns true.
func (t *Tracker) StartCounts(stop func() bool) {
	if t.wide != nil {
		t.wide.startCounts(stop)
	}
}

func (w *wide) startCounts(stop func() bool) {
	var counts [2][]int32
	if queens := w.size - w.open[Rows].Len(); queens <= w.size/256 {
		counts = w.countByReplay(stop)
	} else {
		counts = w.countByLine(stop)
	}
	for axis := 0; axis < 2 && !stop(); axis++ {
		for at, blocked := range w.blocked[axis] {
			if w.open[axis].Has(at.line()) {
				counts[axis][at.line()] -= int32(bits.OnesCount64(blocked & w.safeWord(axis, at.line(), at.word())))
			}
		}
	}
	w.counts = counts
}

// countByLine counts the squares of each line that no queen attacks, in time quadratic in the size.
func (w *wide) countByLine(stop func() bool) (counts [2][]int32) {
	for axis := range counts {
		counts[axis] = make([]int32, w.size)
		for line := range w.open[axis].All() {
			if stop() {
				break
			}
			for word := range w.open[axis].words() {
				counts[axis][line] += int32(bits.OnesCount64(w.safeWord(axis, line, word)))
			}
		}
	}
	return counts
}

// countByReplay is countByLine for a board with few queens. It places them on an empty board.
func (w *wide) countByReplay(stop func() bool) [2][]int32 {
	replay := NewWide(w.size).wide
	full := slices.Repeat([]int32{int32(w.size)}, 2*w.size)
	replay.counts = [2][]int32{full[:w.size], full[w.size:]}
	for row := range w.size {
		if !w.open[Rows].Has(row) && !stop() {
			replay.flipQueen(row, int(w.queens[Rows][row]))
		}
	}
	return replay.counts
}

// CountOnDiagonals returns the number of legal squares on the two diagonals through a square, other
// than that square. After KeepCounts, a wide board stores the count of each diagonal from the first
// call that needs it.
func (t *Tracker) CountOnDiagonals(row, col, size int) int {
	count := func(step int) (n int) {
		for r := range t.Open(Rows).All() {
			if c := col + step*(r-row); r != row && uint(c) < uint(size) && t.IsLegal(r, c) {
				n++
			}
		}
		return n
	}
	w := t.wide
	if w == nil || !w.keepCounts || uint(row) >= uint(size) || uint(col) >= uint(size) || !t.IsLegal(row, col) {
		return count(-1) + count(+1)
	}
	if w.onDiagonals == nil {
		w.count(Rows, row) // The counts of the diagonals are kept up to date along with those of the lines.
		w.onDiagonals, w.isCounted = make([]int32, 4*size), make([]bool, 4*size)
	}
	rising, falling := row+col, 3*size+row-col
	for i, diagonal := range [2]int{rising, falling} {
		if !w.isCounted[diagonal] {
			w.onDiagonals[diagonal], w.isCounted[diagonal] = int32(count(2*i-1)+1), true
		}
	}
	return int(w.onDiagonals[rising]+w.onDiagonals[falling]) - 2
}

// adjustSquare adds delta to the stored counts of the lines through a square.
func (w *wide) adjustSquare(row, col int, delta int32) {
	w.counts[Rows][row] += delta
	w.counts[Cols][col] += delta
	if w.onDiagonals != nil {
		w.onDiagonals[row+col] += delta
		w.onDiagonals[3*w.size+row-col] += delta
	}
}

// adjustCounts adds delta to the counts of the lines through every legal square that a queen on
// (row, col) would occupy or attack. That queen must be off the board.
func (w *wide) adjustCounts(row, col int, delta int32) {
	if w.counts[Rows] == nil {
		return
	}
	for word := range w.open[Rows].words() {
		others := *w.open[Rows].word(word)
		if word == row>>6 {
			others &^= 1 << (row & 63)
		}
		first := word * wordBits
		w.adjustSquares(w.legalWord(Rows, row, word), row, first, 0, 1, delta)
		if others != 0 {
			falling, rising := w.legalOnDiagonals(row, col, first)
			w.adjustSquares(others&w.legalWord(Cols, col, word), first, col, 1, 0, delta)
			w.adjustSquares(others&falling, first, col-row+first, 1, 1, delta)
			w.adjustSquares(others&rising, first, col+row-first, 1, -1, delta)
		}
	}
}

// adjustSquares calls adjustSquare for up to 64 squares in a straight line, unless they are blocked.
// Bit i of squares stands for the square (row+i*down, col+i*right).
func (w *wide) adjustSquares(squares uint64, row, col, down, right int, delta int32) {
	if w.onDiagonals == nil && len(w.blocked[Rows]) == 0 {
		addAlong(w.counts[Rows], squares, row, down, delta)
		addAlong(w.counts[Cols], squares, col, right, delta)
		return
	}
	for ; squares != 0; squares &= squares - 1 {
		if i := bits.TrailingZeros64(squares); !w.isBlocked(row+i*down, col+i*right) {
			w.adjustSquare(row+i*down, col+i*right, delta)
		}
	}
}

// addAlong adds delta to counts[first+i*step] for each bit i of squares. The step is 1, 0 or -1.
func addAlong(counts []int32, squares uint64, first, step int, delta int32) {
	if step == 0 {
		counts[first] += delta * int32(bits.OnesCount64(squares))
		return
	}
	for ; squares != 0; squares &= squares - 1 {
		counts[first+bits.TrailingZeros64(squares)*step] += delta
	}
}

// legalOnDiagonals looks at the two diagonals through (row, col), which have no queen, in the 64 rows
// from first on. It marks the squares whose column and crossing diagonal have no queen either. From
// one row to the next, the crossing diagonal moves by two.
func (w *wide) legalOnDiagonals(row, col, first int) (falling, rising uint64) {
	falling = w.open[Cols].window(col-row+first) &^ w.rising.everyOther(col-row+2*first)
	rising = bits.Reverse64(w.open[Cols].window(col+row-first-63)) &^
		w.falling[Cols].everyOther(2*first-col-row+w.size-1)
	return falling, rising
}

// everyOther returns the bits i, i+2, ..., i+126. The bits outside d count as 0.
func (d diagonals) everyOther(i int) uint64 {
	evenBits := func(x uint64) uint64 {
		x &= 0x5555555555555555
		x = (x | x>>1) & 0x3333333333333333
		x = (x | x>>2) & 0x0f0f0f0f0f0f0f0f
		x = (x | x>>4) & 0x00ff00ff00ff00ff
		x = (x | x>>8) & 0x0000ffff0000ffff
		return (x | x>>16) & 0xffffffff
	}
	return evenBits(window(d, i)) | evenBits(window(d, i+64))<<32
}
