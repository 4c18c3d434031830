package main

import (
	"fmt"
	"strings"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

// A printer spells the solutions of solve in one format, each as it is found.
type printer struct {
	format   string
	title    string
	start    *backtrack.Board
	blamed   *backtrack.Board // the reason that there is no solution, if that is known
	onScreen bool
	printed  int
	drawn    []draw.Board
}

// newPrinter refuses a board that is too large for the format, before any search.
func (c console) newPrinter(format, title string, start *backtrack.Board) (*printer, error) {
	limit, limited := map[string]int{"grid": backtrack.MaxGridSize, "svg": draw.MaxBoardSize}[format]
	if limited && start.Size() > limit {
		return nil, badInput("the board size is %d; the limit for -format %s is %d", start.Size(), format, limit)
	}
	return &printer{format: format, title: title, start: start, onScreen: c.outIsScreen}, nil
}

const jsonOpening = `{"solutions":[`

func (p *printer) solution(b *backtrack.Board) (string, error) {
	p.printed++
	separator := func(first, later string) string {
		if p.printed == 1 {
			return first
		}
		return later
	}
	switch p.format {
	case "json":
		return separator(jsonOpening, ",") + jsonColumns(b), nil
	case "grid":
		if p.onScreen {
			return separator("", "\n") + cells(p.start, b).Unicode(), nil
		}
		grid, err := b.Grid()
		return separator("", "\n") + grid, err
	case "svg":
		if len(p.drawn) == draw.MaxBoards {
			return "", fmt.Errorf("%w: a picture holds %d solutions, and there are more", errStopped, draw.MaxBoards)
		}
		p.drawn = append(p.drawn, cells(p.start, b))
		return "", nil
	}
	return b.List() + "\n", nil
}

func jsonColumns(b *backtrack.Board) string { return "[" + strings.ReplaceAll(b.List(), " ", "") + "]" }

// end returns what follows the last solution.
func (p *printer) end(result backtrack.Result) string {
	switch {
	case p.format == "json":
		opening, blame := "", ""
		if p.blamed != nil {
			blame = `,"blame":` + strings.ReplaceAll(jsonColumns(p.blamed), "_", "-1")
		}
		if p.printed == 0 {
			opening = jsonOpening
		}
		return fmt.Sprintf(`%s],"nodes":%d,"status":%q%s}`+"\n", opening, result.Nodes, result.Status, blame)
	case p.format == "svg" && p.blamed != nil:
		return draw.Boards(p.title+": the queens to blame", []draw.Board{cells(p.blamed, p.blamed)})
	case p.format == "svg":
		return p.picture(result.Status)
	case p.blamed != nil:
		text, _ := p.solution(p.blamed) // newPrinter has checked the size
		return text
	}
	return ""
}

func (p *printer) picture(status backtrack.Status) string {
	title := p.title
	switch solutions := plural(uint64(len(p.drawn)), "solution"); status {
	case backtrack.Solved:
	case backtrack.Exhausted:
		title += ": " + solutions
	default:
		title += ": stopped after " + solutions
	}
	if len(p.drawn) == 0 {
		return draw.Boards(title, []draw.Board{cells(p.start, p.start)})
	}
	return draw.Boards(title, p.drawn)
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
