package backtrack

import (
	"bytes"
	"fmt"
	"strconv"

	"github.com/backtrack/backtrack/internal/read"
)

// List returns the column of each row's queen, as in "1, 3, 0, 2", with _ for
// an open row. It leaves out blocked squares.
func (b *Board) List() string {
	list := appendJoined(nil, b.Columns(), ", ")
	return string(bytes.ReplaceAll(list, []byte("-1"), []byte("_")))
}

// Grid returns a line for each row, with Q for a queen, # for a blocked square and . for any other
// square. It refuses a board larger than [MaxGridSize].
func (b *Board) Grid() (string, error) {
	size := b.Size()
	if err := checkGridSize(size); err != nil {
		return "", err
	}
	emptyRow := append(bytes.Repeat([]byte{'.'}, size), '\n')
	grid := bytes.Repeat(emptyRow, size)
	for _, s := range b.queens() {
		grid[s.Row*(size+1)+s.Col] = 'Q'
	}
	for _, s := range b.Blocked() {
		grid[s.Row*(size+1)+s.Col] = '#'
	}
	return string(grid), nil
}

func checkGridSize(size int) error { return checkRange("the size of a grid", size, 0, MaxGridSize) }

// PositionList returns the board as a list in the style of Scheme: the row of each filled column,
// counted from 1 at the bottom. A short list describes the rightmost columns, so (1 4 8) gives the
// rows of the last three. [ParseBoard] needs to be told the size to read such a list. The form
// cannot show an open column to the right of a queen, so PositionList returns an error for such a
// board.
func (b *Board) PositionList() (string, error) {
	rows := make([]int, 0, b.NumQueens())
	for col := b.Size() - b.NumQueens(); col < b.Size(); col++ {
		queen, ok := b.Queen(Col(col))
		if !ok {
			return "", errorf(ErrInvalid, "a position list fills columns from the right, but column %d is open", col)
		}
		rows = append(rows, b.size-queen.Row)
	}
	return "(" + string(appendJoined(nil, rows, " ")) + ")", nil
}

// String returns the plainest text that [ParseBoard] reads back as the same board. The text is
// [Board.List] if no square is blocked, and otherwise [Board.Grid]. It is JSON instead of a grid if
// the board is too large for a grid, or if its blocked squares form a pattern that ParseBoard would
// take for queens or for empty squares.
func (b *Board) String() string {
	switch {
	case b == nil:
		return "<nil>"
	case b.size == 0:
		return "[]"
	case b.numBlocks == 0:
		return b.List()
	}
	if grid, err := b.Grid(); err == nil && !b.hasDoubtfulGrid() {
		return grid[:len(grid)-1]
	}
	return string(b.json())
}

// hasDoubtfulGrid reports whether ParseBoard would refuse b's grid because the # marks might stand
// for queens or for empty squares.
func (b *Board) hasDoubtfulGrid() bool {
	var queens []read.Square
	for _, s := range b.queens() {
		queens = append(queens, read.Square{Row: int32(s.Row), Col: int32(s.Col)})
	}
	look, _ := read.HashesLookLike(b.size, queens, b.squares.Blocked())
	return look != ""
}

// MarshalText returns [Board.String].
func (b Board) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// MarshalJSON writes the board as
//
//	{"version":1,"size":4,"queens":[[0,1]],"blocked":[[2,2]]}
//
// where a square is [row, column]. It takes the board by value so that a Board
// in a struct is saved too, not only a *Board.
func (b Board) MarshalJSON() ([]byte, error) { return b.json(), nil }

func (b *Board) json() []byte {
	text := fmt.Appendf(nil, `{"version":%d,"size":%d,"queens":`, read.JSONVersion, b.size)
	text = b.appendQueens(text)
	text = append(text, `,"blocked":`...)
	text = b.appendBlocked(text)
	return append(text, '}')
}

// appendQueens appends the queens as a JSON array.
func (b *Board) appendQueens(text []byte) []byte {
	text = append(text, '[')
	for _, s := range b.queens() {
		text = appendSquare(text, s.Row, s.Col)
	}
	return closeArray(text)
}

// appendBlocked appends the blocked squares as a JSON array. The array may take hundreds of
// megabytes, so the buffer is allocated once, at its full size.
func (b *Board) appendBlocked(text []byte) []byte {
	longest := len(appendSquare(nil, b.size, b.size))
	room := len(text) + b.numBlocks*longest + len("[]}")
	// slices.Grow would take twice as much memory under the race detector.
	text = append(make([]byte, 0, room), text...)
	text = append(text, '[')
	for row, col := range b.squares.Blocked() {
		text = appendSquare(text, row, col)
	}
	return closeArray(text)
}

// appendSquare appends [row,col] and a comma.
func appendSquare(text []byte, row, col int) []byte {
	text = append(text, '[')
	text = appendJoined(text, []int{row, col}, ",")
	return append(text, "],"...)
}

func closeArray(text []byte) []byte {
	text = bytes.TrimSuffix(text, []byte(","))
	return append(text, ']')
}

func appendJoined(text []byte, numbers []int, separator string) []byte {
	for i, n := range numbers {
		if i > 0 {
			text = append(text, separator...)
		}
		text = strconv.AppendInt(text, int64(n), 10)
	}
	return text
}
