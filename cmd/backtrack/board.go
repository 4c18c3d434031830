package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/backtrack/backtrack"
)

const aboutBoard = `BOARD is a size, a file, or - for standard input. A file holds a list of columns
(1, 3, _, _), a grid of Q . and #, JSON, algebraic notation, FEN or a CSPLib file.
`

func (c console) readBoard(arg string) (*backtrack.Board, error) {
	if isNumber(arg) {
		size, err := strconv.Atoi(arg)
		if err != nil {
			return nil, badInput("the board size is %s; it must be from 0 to %d", arg, backtrack.MaxSize)
		}
		return backtrack.NewBoard(size)
	}
	name, source := "standard input", c.in
	if arg != "-" {
		file, err := os.Open(arg)
		if err != nil {
			return nil, badInput("BOARD is neither a size nor a file to read: %w", err)
		}
		defer file.Close() //nolint:errcheck // only read
		name, source = arg, file
	}
	// One byte too many is enough for ParseBoard to refuse.
	text, err := io.ReadAll(io.LimitReader(source, backtrack.MaxInputBytes+1))
	if err != nil {
		return nil, inputError{err}
	}
	board, err := backtrack.ParseBoard(string(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return board, nil
}

// boardLabel names a board in a table. The name keeps to one line, and no
// spreadsheet takes it for a formula.
func boardLabel(arg string) string {
	switch {
	case isNumber(arg):
		return "N=" + arg
	case arg == "-":
		return "standard input"
	case strings.ContainsFunc(arg, unicode.IsControl):
		return strconv.Quote(arg)
	case strings.IndexAny(arg, "=+-@") == 0:
		return "./" + arg
	}
	return arg
}

// boardTitle names a board in a picture.
func boardTitle(arg string, board *backtrack.Board) string {
	if isNumber(arg) || arg == "-" {
		return fmt.Sprintf("N=%d", board.Size())
	}
	return filepath.Base(arg)
}
