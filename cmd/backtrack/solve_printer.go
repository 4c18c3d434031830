package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/backtrack/backtrack"
)

// A printer prints the output of solve, one solution at a time. The board must be within the limits
// of the format, so that only a write can fail, which dispatch reports.
type printer struct {
	console console
	format  string
	picture backtrack.Picture       // picture has the puzzle, and collects the solutions for the svg format.
	stop    context.CancelCauseFunc // stop is called if the picture has no room for a solution.
	printed int
	text    []byte // text holds the latest solution. The buffer is reused, since there may be millions.
}

const jsonOpening = `{"solutions":[`

// print prints a board, or adds it to the picture, which is drawn at the end.
func (p *printer) print(b *backtrack.Board) {
	p.printed++
	switch p.format {
	case "list":
		p.text = append(appendColumns(p.text[:0], b, ", ", "_"), '\n')
		_, _ = p.console.out.Write(p.text)
	case "json":
		before := ","
		if p.printed == 1 {
			before = jsonOpening
		}
		p.text = appendJSONColumns(append(p.text[:0], before...), b)
		_, _ = p.console.out.Write(p.text)
	case "grid":
		if p.printed > 1 {
			p.console.printf("\n")
		}
		if p.console.outIsScreen {
			boxed := backtrack.Picture{Puzzle: p.picture.Puzzle, Answers: []backtrack.Answer{{Board: b}}}
			_ = boxed.WriteText(p.console.out)
		} else {
			grid, _ := b.Grid()
			p.console.printf("%s", grid)
		}
	case "positions":
		list, _ := b.PositionList() // A solution has no open column.
		p.console.printf("%s\n", list)
	case "svg":
		if p.printed > backtrack.MaxPictureBoards {
			const tooMany = "%w: a picture holds %d solutions, and there are more"
			p.stop(fmt.Errorf(tooMany, errStopped, backtrack.MaxPictureBoards))
			return
		}
		p.picture.Answers = append(p.picture.Answers, backtrack.Answer{Board: b.Clone()})
	}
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

// end prints what follows the last solution. The board blamed holds the queens that -explain found,
// or is nil.
func (p *printer) end(result backtrack.Result, blamed *backtrack.Board) {
	switch {
	case p.format == "json":
		if p.printed == 0 {
			p.console.printf(jsonOpening)
		}
		p.console.printf(`],"nodes":%d,"status":%q`, result.Nodes, result.Status)
		if blamed != nil {
			p.console.printf(`,"blame":%s`, appendJSONColumns(nil, blamed))
		}
		p.console.printf("}\n")
	case p.format == "svg":
		solutions := plural(uint64(len(p.picture.Answers)), "solution")
		switch {
		case blamed != nil:
			p.picture.Title += ": the queens to blame"
			p.picture.Puzzle = blamed
		case result.Status == backtrack.Exhausted:
			p.picture.Title += ": " + solutions
		case result.Status != backtrack.Solved:
			p.picture.Title += ": stopped after " + solutions
		}
		_ = p.picture.WriteSVG(p.console.out)
	case blamed != nil:
		p.print(blamed)
	}
}
