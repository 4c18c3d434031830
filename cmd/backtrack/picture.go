package main

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/backtrack/backtrack"
)

// boardLabel names a board in a report. Outside JSON the name keeps to one line,
// and no spreadsheet takes it for a formula.
func boardLabel(arg, format string) string {
	switch {
	case isNumber(arg):
		return "N=" + arg
	case arg == "-", format == "json":
		return inputName(arg)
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
