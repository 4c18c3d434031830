package legal

import "math/bits"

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
	for axis := range counts {
		counts[axis] = make([]int32, w.size)
		for line := range w.open[axis].All() {
			if stop() {
				return
			}
			n := 0
			for word := range w.open[axis].words() {
				n += bits.OnesCount64(w.safeWord(axis, line, word))
			}
			counts[axis][line] = int32(n)
		}
		for at, blocked := range w.blocked[axis] {
			if w.open[axis].Has(at.line()) {
				counts[axis][at.line()] -= int32(bits.OnesCount64(blocked & w.safeWord(axis, at.line(), at.word())))
			}
		}
	}
	w.counts = counts
}

// adjustCounts adds delta to the counts of the row and the column of every legal square that a
// queen on (row, col) would occupy or attack. That queen must be off the board.
func (w *wide) adjustCounts(row, col int, delta int32) {
	if w.counts[Rows] == nil {
		return
	}
	w.adjustLine(Rows, row, col, delta)
	w.adjustLine(Cols, col, row, delta)
	w.counts[Rows][row] += delta
	w.counts[Cols][col] += delta

	for r := range w.open[Rows].All() {
		if r == row {
			continue
		}
		for _, c := range [2]int{col + r - row, col - r + row} {
			if uint(c) >= uint(w.size) {
				continue
			}
			// This uses arithmetic instead of a branch, since the processor cannot predict which
			// squares are legal.
			legal := *w.open[Cols].word(c >> 6) >> (c & 63) & w.unattacked(r, c)
			if len(w.blocked[Rows]) > 0 && legal != 0 && w.isBlocked(r, c) {
				continue
			}
			w.counts[Rows][r] += delta * int32(legal)
			w.counts[Cols][c] += delta * int32(legal)
		}
	}
}

// adjustLine does the work of adjustCounts for the queen's row or column, leaving out the queen's
// own square.
func (w *wide) adjustLine(axis, line, queen int, delta int32) {
	counts := &w.counts
	for word := range w.open[axis].words() {
		for legal := w.legalWord(axis, line, word); legal != 0; legal &= legal - 1 {
			if index := word*wordBits + bits.TrailingZeros64(legal); index != queen {
				counts[axis][line] += delta
				counts[1-axis][index] += delta
			}
		}
	}
}
