package main

// What solve and trace both need in order to draw a board.

import (
	"fmt"
	"path/filepath"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

// boardTitle names a board in a picture.
func boardTitle(arg string, board *backtrack.Board) string {
	if isNumber(arg) || arg == "-" {
		return fmt.Sprintf("N=%d", board.Size())
	}
	return filepath.Base(arg)
}

// cells returns b for drawing. Its given queens are those of start.
func cells(start, b *backtrack.Board) draw.Board {
	cells := make(draw.Board, b.Size())
	for row, col := range b.Columns() {
		cells[row] = make([]draw.Cell, b.Size())
		switch {
		case !start.IsOpen(backtrack.Row(row)):
			cells[row][col] = draw.Given
		case col >= 0:
			cells[row][col] = draw.Found
		}
	}
	for _, s := range b.Blocked() {
		cells[s.Row][s.Col] = draw.Blocked
	}
	return cells
}
