package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack"
)

// A printer formats the output of solve, one solution at a time.
type printer struct {
	format   string
	title    string
	start    *backtrack.Board
	blamed   *backtrack.Board // blamed holds the queens that -explain found, or is nil.
	onScreen bool
	printed  int
	drawn    []backtrack.Answer
	text     []byte // text holds the latest solution. The buffer is reused, since there may be millions.
}

// newPrinter returns a printer for a format. It returns an error if the board is too large for that
// format, so that no time is spent on the search.
func (c console) newPrinter(format, title string, start *backtrack.Board) (*printer, error) {
	limits := map[string]int{"grid": backtrack.MaxGridSize, "svg": backtrack.MaxPictureSize}
	limit, limited := limits[format]
	if limited && start.Size() > limit {
		return nil, badInput("the board size is %d; the limit for -format %s is %d", start.Size(), format, limit)
	}
	return &printer{format: format, title: title, start: start, onScreen: c.outIsScreen}, nil
}

const jsonOpening = `{"solutions":[`

// solution returns the text to print for a solution, which is valid until the next call.
// For a picture it returns nothing, since the picture is drawn at the end.
func (p *printer) solution(b *backtrack.Board) ([]byte, error) {
	p.printed++
	isFirst := p.printed == 1
	p.text = p.text[:0]
	switch p.format {
	case "json":
		before := ","
		if isFirst {
			before = jsonOpening
		}
		p.text = appendJSONColumns(append(p.text, before...), b)
	case "grid":
		grid, err := p.grid(b)
		if !isFirst {
			grid = "\n" + grid
		}
		return []byte(grid), err
	case "positions":
		list, err := b.PositionList()
		return append(append(p.text, list...), '\n'), err
	case "svg":
		if len(p.drawn) == backtrack.MaxPictureBoards {
			return nil, fmt.Errorf("%w: a picture holds %d solutions, and there are more", errStopped, len(p.drawn))
		}
		p.drawn = append(p.drawn, backtrack.Answer{Board: b.Clone()})
	default:
		p.text = append(appendColumns(p.text, b, ", ", "_"), '\n')
	}
	return p.text, nil
}

func (p *printer) grid(b *backtrack.Board) (string, error) {
	if !p.onScreen {
		return b.Grid()
	}
	picture := backtrack.Picture{Puzzle: p.start, Answers: []backtrack.Answer{{Board: b}}}
	var text strings.Builder
	err := picture.WriteText(&text)
	return text.String(), err
}

func appendJSONColumns(text []byte, b *backtrack.Board) []byte {
	return append(appendColumns(append(text, '['), b, ",", "-1"), ']')
}

// appendColumns appends the column of each row's queen, or the text open for a row without a queen.
func appendColumns(text []byte, b *backtrack.Board, separator, open string) []byte {
	var room [32]int
	for row, col := range b.AppendColumns(room[:0]) {
		if row > 0 {
			text = append(text, separator...)
		}
		if col < 0 {
			text = append(text, open...)
		} else {
			text = strconv.AppendInt(text, int64(col), 10)
		}
	}
	return text
}

// end returns the text to print after the last solution.
func (p *printer) end(result backtrack.Result) string {
	switch {
	case p.format == "json":
		return p.jsonEnd(result)
	case p.format == "svg":
		var text strings.Builder
		_ = p.picture(result.Status).WriteSVG(&text) // The picture is known to be within the limits.
		return text.String()
	case p.blamed != nil:
		text, _ := p.solution(p.blamed) // newPrinter has already checked the size.
		return string(text)
	}
	return ""
}

func (p *printer) jsonEnd(result backtrack.Result) string {
	var opening, blame string
	if p.printed == 0 {
		opening = jsonOpening
	}
	if p.blamed != nil {
		blame = `,"blame":` + string(appendJSONColumns(nil, p.blamed))
	}
	return fmt.Sprintf(`%s],"nodes":%d,"status":%q%s}`+"\n", opening, result.Nodes, result.Status, blame)
}

func (p *printer) picture(status backtrack.Status) backtrack.Picture {
	if p.blamed != nil {
		return backtrack.Picture{Title: p.title + ": the queens to blame", Puzzle: p.blamed}
	}
	title := p.title
	solutions := plural(uint64(len(p.drawn)), "solution")
	if status == backtrack.Exhausted {
		title += ": " + solutions
	} else if status != backtrack.Solved {
		title += ": stopped after " + solutions
	}
	return backtrack.Picture{Title: title, Puzzle: p.start, Answers: p.drawn}
}
