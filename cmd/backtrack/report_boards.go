package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack/internal/draw"
)

// addBoards adds the boards of every argument to the comparison. It returns, for each board, the
// name of its row in the report.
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

// boardLabel returns the name of a board in a report. In formats other than JSON, a file name is
// altered if it has a control character, or if a spreadsheet would take it for a formula.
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
