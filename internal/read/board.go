package read

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

// A Square counts from 0, with row 0 on top.
type Square struct{ Row, Col int32 }

// A Queen is a square, and the line of the text that gave it.
type Queen struct {
	Square
	Line int32
}

// A Board is plain data. Its squares are on the board, but its queens may break the rules.
type Board struct {
	Size      int
	NumQueens int

	// IsFromOne is true if the text counts from 1 and no option said so, which a message should mention.
	IsFromOne bool

	// A list may have millions of queens, so it is kept as it is. The other forms fill queens.
	queens []Queen
	list   list

	// A form that lists its blocked squares puts them in listed. A form that
	// draws them may have millions, so it sets a bit for each in drawn.
	listed []Square
	drawn  []uint64

	restsOn   convention
	hasHashes bool // It is a grid with # marks, and no option says what they mean.
}

// A list has the column of each row's queen, or the row of each column's.
type list struct {
	values     []int32 // They count from 0, and an open row is openRow.
	isByColumn bool
	line, step int32 // Value i is on line + i*step.
}

func (b *Board) addQueen(at *line, row, col int) {
	b.queens = append(b.queens, Queen{Square{int32(row), int32(col)}, at.number})
	b.NumQueens++
}

// Queens yields the queens in the order of the text.
func (b *Board) Queens(yield func(Queen) bool) {
	for _, queen := range b.queens {
		if !yield(queen) {
			return
		}
	}
	for i, n := range b.list.values {
		queen := Queen{Square{int32(i), n}, b.list.line + int32(i)*b.list.step}
		if b.list.isByColumn {
			queen.Row, queen.Col = queen.Col, queen.Row
		}
		if n != openRow && !yield(queen) {
			return
		}
	}
}

func (b *Board) listBlock(row, col int) { b.listed = append(b.listed, Square{int32(row), int32(col)}) }

// drawBlock blocks a square, which must be on a board no larger than MaxGridSize.
func (b *Board) drawBlock(row, col int) {
	if b.drawn == nil {
		b.drawn = make([]uint64, b.Size*b.Size/64+1)
	}
	i := row*b.Size + col
	b.drawn[i/64] |= 1 << (i % 64)
}

// Blocked yields the row and the column of each blocked square.
func (b *Board) Blocked(yield func(row, col int) bool) {
	for _, s := range b.listed {
		if !yield(int(s.Row), int(s.Col)) {
			return
		}
	}
	for w, word := range b.drawn {
		for ; word != 0; word &= word - 1 {
			i := uint32(w*64 + bits.TrailingZeros64(word))
			if !yield(int(i/uint32(b.Size)), int(i%uint32(b.Size))) {
				return
			}
		}
	}
}

// isFull reports whether there are queens enough for every row.
func (b *Board) isFull() bool { return b.NumQueens >= b.Size }

func (b *Board) has(s Square) bool { return min(s.Row, s.Col) >= 0 && int(max(s.Row, s.Col)) < b.Size }

func sameBoard(a, b Board) bool {
	hasSameBlocks := slices.Equal(a.listed, b.listed) && slices.Equal(a.drawn, b.drawn)
	return a.Size == b.Size && slices.Equal(a.queenSquares(), b.queenSquares()) && hasSameBlocks
}

func (b *Board) queenSquares() []Square {
	squares := make([]Square, 0, b.NumQueens)
	for queen := range b.Queens {
		squares = append(squares, queen.Square)
	}
	return squares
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
