package main

import (
	"fmt"
	"strings"

	"github.com/backtrack/backtrack"
)

// A printer spells the solutions of solve in one format, each as it is found.
type printer struct {
	format   string
	title    string
	start    *backtrack.Board
	blamed   *backtrack.Board // the reason that there is no solution, if that is known
	onScreen bool
	printed  int
	drawn    []backtrack.Answer
}

// newPrinter refuses a board that is too large for the format, before any search.
func (c console) newPrinter(format, title string, start *backtrack.Board) (*printer, error) {
	limits := map[string]int{"grid": backtrack.MaxGridSize, "svg": backtrack.MaxPictureSize}
	limit, limited := limits[format]
	if limited && start.Size() > limit {
		return nil, badInput("the board size is %d; the limit for -format %s is %d", start.Size(), format, limit)
	}
	return &printer{format: format, title: title, start: start, onScreen: c.outIsScreen}, nil
}

const jsonOpening = `{"solutions":[`

// solution returns the text to print for one. A picture waits for the end.
func (p *printer) solution(b *backtrack.Board) (string, error) {
	p.printed++
	isFirst := p.printed == 1
	switch p.format {
	case "json":
		if isFirst {
			return jsonOpening + jsonColumns(b), nil
		}
		return "," + jsonColumns(b), nil
	case "grid":
		grid, err := p.grid(b)
		if isFirst {
			return grid, err
		}
		return "\n" + grid, err
	case "svg":
		if len(p.drawn) == backtrack.MaxPictureBoards {
			return "", fmt.Errorf("%w: a picture holds %d solutions, and there are more", errStopped, len(p.drawn))
		}
		p.drawn = append(p.drawn, backtrack.Answer{Board: b})
		return "", nil
	}
	return b.List() + "\n", nil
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

func jsonColumns(b *backtrack.Board) string { return "[" + strings.ReplaceAll(b.List(), " ", "") + "]" }

// end returns what follows the last solution.
func (p *printer) end(result backtrack.Result) string {
	switch {
	case p.format == "json":
		return p.jsonEnd(result)
	case p.format == "svg":
		var text strings.Builder
		_ = p.picture(result.Status).WriteSVG(&text) // it is within the limits
		return text.String()
	case p.blamed != nil:
		text, _ := p.solution(p.blamed) // newPrinter has checked the size
		return text
	}
	return ""
}

func (p *printer) jsonEnd(result backtrack.Result) string {
	var opening, blame string
	if p.printed == 0 {
		opening = jsonOpening
	}
	if p.blamed != nil {
		blame = `,"blame":` + strings.ReplaceAll(jsonColumns(p.blamed), "_", "-1")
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
