package read

import (
	"iter"
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

// A Square counts from 0, with row 0 on top.
type Square struct{ Row, Col int32 }

// A Board is plain data. Its queens are on the board, but they may break the rules, and its
// blocked squares may be off the board.
type Board struct {
	Size   int
	Queens []Square // The queens are in the order of the text.
	Lines  []int32  // Lines has the line of the text that gave each queen.

	// IsFromOne is true if the text counts from 1 and no option said so, which a message should mention.
	IsFromOne bool

	// A form that lists its blocked squares puts them in listed. A form that draws them may
	// have millions, so it puts their numbers, in reading order, in the set drawn.
	listed []Square
	drawn  legal.Set

	restsOn   convention
	hasHashes bool // It is a grid with # marks, and no option says what they mean.
}

func (b *Board) addQueen(at *line, row, col int) {
	b.Queens, b.Lines = append(b.Queens, Square{int32(row), int32(col)}), append(b.Lines, at.number)
}

func (b *Board) listBlock(row, col int) { b.listed = append(b.listed, Square{int32(row), int32(col)}) }

// Blocked yields the row and the column of each blocked square.
func (b *Board) Blocked(yield func(row, col int) bool) {
	for _, s := range b.listed {
		if !yield(int(s.Row), int(s.Col)) {
			return
		}
	}
	for i := range b.drawn.All() {
		if !yield(i/b.Size, i%b.Size) {
			return
		}
	}
}

// isFull reports whether there are queens enough for every row.
func (b *Board) isFull() bool { return len(b.Queens) >= b.Size }

func (b *Board) has(s Square) bool { return min(s.Row, s.Col) >= 0 && int(max(s.Row, s.Col)) < b.Size }

func sameBoard(a, b Reading) bool {
	hasSameBlocks := slices.Equal(a.listed, b.listed) &&
		slices.Equal(slices.Collect(a.drawn.All()), slices.Collect(b.drawn.All()))
	return a.Size == b.Size && slices.Equal(a.Queens, b.Queens) && hasSameBlocks
}

// isSolution reports whether queens on these squares would solve a board of the given size.
func isSolution(size int, squares []Square) bool {
	board := Board{listed: squares}
	return len(squares) == size && areLegal(size, board.Blocked)
}

// areLegal reports whether queens on these squares would be on the board and not attack each other.
func areLegal(size int, squares iter.Seq2[int, int]) bool {
	queens := legal.New(size)
	for row, col := range squares {
		if min(row, col) < 0 || max(row, col) >= size || !queens.IsLegal(row, col) {
			return false
		}
		queens.FlipQueen(row, col)
	}
	return true
}
