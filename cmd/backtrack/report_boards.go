package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack/internal/draw"
)

// addBoards gives the comparison every board of every argument, and returns the name of each one's row.
func (f reportFlags) addBoards(ctx context.Context, args []string) (names []string, err error) {
	for _, arg := range args {
		answers, err := f.in.readMany(ctx, arg, f.in.parseBoards)
		if err != nil {
			return nil, err
		}
		boards := slices.Collect(answers)
		for i, given := range boards {
			name := boardLabel(arg, *f.format)
			if len(boards) > 1 && !*f.pool {
				name += fmt.Sprint(", board ", i+1)
			}
			names = append(names, name)
			f.comparison.Boards = append(f.comparison.Boards, given.Board)
		}
	}
	if *f.pool {
		f.comparison.Pools = names
	}
	return names, nil
}

// boardLabel names a board in a report. Outside JSON the name keeps to one line,
// and no spreadsheet takes it for a formula.
func boardLabel(arg, format string) string {
	switch {
	case isNumber(arg):
		return "N=" + arg
	case arg == "-", format == "json":
		return inputName(arg)
	case strings.ContainsFunc(arg, isControl):
		return strconv.Quote(arg)
	case draw.IsFormula(arg):
		return "./" + arg
	}
	return arg
}
