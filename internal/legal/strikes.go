package legal

import (
	"maps"
	"math/bits"
)

// To strike a square is to make a legal square illegal for a while. A search strikes the squares
// that its inference rules out, and restores them when it backtracks. The rest of the tracker
// treats a struck square as one more blocked square, so strikes add no cost to finding legal
// squares. IsBlocked, Blocked and Clone use a copy of the blocked squares that has no strikes.

// A Square is a row and a column.
type Square struct{ Row, Col int32 }

type strikes struct {
	trail  []Square // These squares are struck, in this order.
	groups []int    // Each group of strikes starts at this place in the trail.

	followsQueens bool    // If this is true, each queen has a group, which Undo restores.
	original      Tracker // original holds the blocked squares without strikes, and nothing else.
}

func (t *Tracker) prepareStrikes() {
	if t.strikes != nil {
		return
	}
	s := &strikes{}
	if w := t.wide; w != nil {
		s.original.wide = &wide{blocked: w.blocked, everBlocked: w.everBlocked}
		w.blocked = [2]map[wordKey]uint64{maps.Clone(w.blocked[Rows]), maps.Clone(w.blocked[Cols])}
		w.everBlocked = [2]Set{w.everBlocked[Rows].clone(), w.everBlocked[Cols].clone()}
	} else {
		s.original.blocked = t.blocked
		var blocked [2][wordBits]uint64
		if t.blocked != nil {
			blocked = *t.blocked
		}
		t.blocked = &blocked
	}
	t.strikes = s
}

// withoutStrikes returns a tracker that has the same blocked squares as t, and no struck ones.
func (t *Tracker) withoutStrikes() *Tracker {
	if t.strikes != nil {
		return &t.strikes.original
	}
	return t
}

// HasStrikes reports whether any square is struck.
func (t *Tracker) HasStrikes() bool { return t.strikes != nil && len(t.strikes.trail) > 0 }

// UndoStrikesWithQueens makes each later [Tracker.Undo] restore the last group
// of strikes too. The caller has to begin a group after each queen that it places.
func (t *Tracker) UndoStrikesWithQueens() {
	t.prepareStrikes()
	t.strikes.followsQueens = true
	t.hasSlowUndo = true
}

// BeginStrikes starts a group of strikes, which are restored together.
func (t *Tracker) BeginStrikes() {
	t.prepareStrikes()
	t.strikes.groups = append(t.strikes.groups, len(t.strikes.trail))
}

// Strike makes a legal square illegal, and adds the square to the last group of strikes.
func (t *Tracker) Strike(row, col int) {
	t.strikes.trail = append(t.strikes.trail, Square{int32(row), int32(col)})
	t.flipStrike(row, col, -1)
}

// StrikeAll repeats strikes that were made on a board with the same queens.
func (t *Tracker) StrikeAll(squares []Square) {
	for _, s := range squares {
		t.Strike(int(s.Row), int(s.Col))
	}
}

// RestoreStrikes makes the squares of the last group legal again, and removes the group. The queens
// must be where they were when those squares were struck.
func (t *Tracker) RestoreStrikes() {
	s := t.strikes
	start := s.groups[len(s.groups)-1]
	for _, square := range s.trail[start:] {
		t.flipStrike(int(square.Row), int(square.Col), +1)
	}
	s.trail, s.groups = s.trail[:start], s.groups[:len(s.groups)-1]
}

func (t *Tracker) flipStrike(row, col int, delta int32) {
	w := t.wide
	if w == nil {
		t.blocked[Rows][row&63] ^= 1 << (col & 63)
		t.blocked[Cols][col&63] ^= 1 << (row & 63)
		return
	}
	t.FlipBlock(row, col)
	if w.counts[Rows] != nil {
		w.adjustSquare(row, col, delta)
	}
}

// Struck returns the squares of a group of strikes. Groups are numbered from 0. The slice is valid
// until the strikes next change.
func (t *Tracker) Struck(group int) []Square {
	s := t.strikes
	if group+1 < len(s.groups) {
		return s.trail[s.groups[group]:s.groups[group+1]]
	}
	return s.trail[s.groups[group]:]
}

// EmptyRow returns the lowest open row that has no legal square, if there is one.
func (t *Tracker) EmptyRow() (row int, found bool) {
	if t.wide != nil {
		for row := range t.Open(Rows).All() {
			if t.Count(Rows, row) == 0 {
				return row, true
			}
		}
		return 0, false
	}
	blocked := t.blockedRows()
	for rows := t.open[Rows]; rows != 0; rows &= rows - 1 {
		if row := bits.TrailingZeros64(rows); t.safeInRow(row)&^blocked[row&63] == 0 {
			return row, true
		}
	}
	return 0, false
}

// AppendLegal appends the columns of an open row's legal squares to cols. It does not allocate if
// cols has enough capacity.
func (t *Tracker) AppendLegal(cols []int, row int) []int {
	openCols := t.Open(Cols)
	for word := range openCols.words() {
		var squares uint64
		if t.wide != nil {
			squares = t.wide.legalWord(Rows, row, word)
		} else {
			squares = t.RowMask(row)
		}
		for ; squares != 0; squares &= squares - 1 {
			cols = append(cols, word*wordBits+bits.TrailingZeros64(squares))
		}
	}
	return cols
}
