package solve

import (
	"github.com/backtrack/backtrack/internal/legal"
)

// A Board is a board to solve. No method changes it.
type Board struct {
	*legal.Tracker
	Size       int
	NumBlocked int
}

func (b Board) numOpen() int { return b.Open(legal.Rows).Len() }

// linesOf returns the index of each line that crosses a row at a square, by its kind.
func (b Board) linesOf(row, col int) [numKinds]int {
	return [numKinds]int{column: col, rising: col + row, falling: col - row + b.Size - 1}
}

// diagonalSums returns what the indexes of the new queens' rising and falling diagonals add up to.
// Every solution has the same sums, since it has a queen in each open row and column.
func (b Board) diagonalSums() (sums [2]int) {
	for col := range b.Open(legal.Cols).All() {
		sums = [2]int{sums[0] + col, sums[1] + col}
	}
	for row := range b.Open(legal.Rows).All() {
		sums = [2]int{sums[0] + row, sums[1] + b.Size - 1 - row}
	}
	return sums
}

// A spanned is a board that gives the legal squares of a row as runs of columns.
type spanned struct {
	Board
	squares legal.Set
	spans   []legal.Span
}

func newSpanned(b Board) spanned { return spanned{Board: b, squares: legal.NewSet(b.Size)} }

// colsOf returns the legal squares of an open row. The next call overwrites them.
func (b *spanned) colsOf(row int) legal.Set {
	b.Fill(&b.squares, legal.Rows, row)
	return b.squares
}

// spansOf is colsOf with the squares joined into runs.
func (b *spanned) spansOf(row int) []legal.Span {
	b.spans = b.colsOf(row).AppendSpans(b.spans[:0])
	return b.spans
}
