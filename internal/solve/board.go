package solve

import (
	"iter"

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

// A spanned is a board that gives the legal squares of a row as runs of columns. It keeps those of
// a small board, since the sweeps and the proofs read them many times.
type spanned struct {
	Board
	squares legal.Set
	spans   []legal.Span
	kept    [maxTightSize][]legal.Span // the spans of each row, or nil if they are not known
}

func newSpanned(b Board) spanned { return spanned{Board: b, squares: legal.NewSet(b.Size)} }

// forget must be called after the board has changed.
func (b *spanned) forget() {
	clear(b.kept[:])
	b.spans = b.spans[:0]
}

// spansOf returns the legal squares of an open row. On a large board, the next call overwrites them.
func (b *spanned) spansOf(row int) []legal.Span {
	if b.Size > len(b.kept) {
		b.Fill(&b.squares, legal.Rows, row)
		b.spans = b.squares.AppendSpans(b.spans[:0])
		return b.spans
	}
	if b.kept[row] == nil {
		b.Fill(&b.squares, legal.Rows, row)
		known := len(b.spans)
		b.spans = b.squares.AppendSpans(b.spans)
		b.kept[row] = b.spans[known:]
	}
	return b.kept[row]
}

func (b *spanned) colsOf(row int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, span := range b.spansOf(row) {
			for col := span.First; col < span.End; col++ {
				if !yield(col) {
					return
				}
			}
		}
	}
}
