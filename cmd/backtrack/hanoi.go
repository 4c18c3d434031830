package main

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

const hanoiHelp = `Usage: backtrack hanoi [flags] [DISKS]

Hanoi prints the moves that take a tower from the first peg to the last. Three
pegs are L, C and R; more are A, B, C and so on.

A POSITION is a stack for each peg, bottom disk first, as in [[3,2],[1],[]], and
makes DISKS unnecessary. A peg's name stands for the whole tower on that peg.

With -check it referees a list of moves instead, and exits with 1 if one is
illegal or if they do not end at the goal.

Examples:
  backtrack hanoi 3
  backtrack hanoi -from '[[3],[],[2,1]]' -to '[[2,1],[],[3]]'
  backtrack hanoi -pegs 4 -count 15
  backtrack hanoi -after 1000000 64
  backtrack hanoi -names A,B,C -check answer.txt 5
`

func (c console) hanoi(args []string) error {
	f := c.newFlags("hanoi", hanoiHelp).ends()
	countOnly := f.Bool("count", false, "print only the number of moves")
	var after uint64
	f.Func("after", "print only the position after this `many` moves", func(text string) (err error) {
		if after, err = strconv.ParseUint(text, 10, 64); err != nil {
			return errors.New("give a number from 0 to that of the moves")
		}
		return nil
	})
	check := f.String("check", "", "play the moves in this `file`, or - for standard input, and say how they end")
	format := f.format("lines", "list", "printed", "json", "svg")
	others, err := f.parse(args)
	if err != nil {
		return err
	}
	goals := slices.DeleteFunc([]string{"count", "after", "check"}, func(name string) bool { return !f.isSet(name) || name == "count" && !*countOnly })
	switch {
	case len(goals) > 1:
		return f.usageError("-%s does not go with -%s", goals[0], goals[1])
	case len(goals) == 1 && f.isSet("format") && *format != "json" && (*format != "svg" || goals[0] != "after"):
		return f.usageError("-format %s has no effect with -%s", *format, goals[0])
	}
	start, goal, err := f.positions(others)
	if err != nil {
		return err
	}

	ctx, stop := interruptible(0)
	defer stop()
	if f.isSet("check") {
		return c.referee(ctx, *check, start, goal, *format == "json")
	}
	puzzle, err := await(ctx, func() (*backtrack.Hanoi, error) { return backtrack.NewHanoiBetween(start, goal) })
	stuck, cancel := outlasting(ctx, time.Second)
	defer cancel()
	out := stoppableWriter{ctx, stuck, c.out}
	switch {
	case err != nil:
	case f.isSet("after"):
		err = c.hanoiAfter(puzzle, after, *format)
	case *format == "json":
		err = hanoiJSON(out, puzzle, start, goal, !*countOnly)
	case *countOnly:
		err = c.print(fmt.Sprintln(puzzle.Len()))
	case *format == "svg":
		err = c.hanoiSVG(plural(uint64(start.NumDisks()), "disk")+" in "+plural(puzzle.Len(), "move"), start, puzzle)
	default:
		err = puzzle.Write(out, map[string]backtrack.Notation{
			"lines": backtrack.NotationLines, "list": backtrack.NotationList, "printed": backtrack.NotationPrinted,
		}[*format])
	}
	return explainStop(err, "so the moves are cut off")
}

// A stoppableWriter begins no write after ctx has ended, and gives one up after stuck has.
type stoppableWriter struct {
	ctx, stuck context.Context
	io.Writer
}

func (w stoppableWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return await(w.stuck, func() (int, error) { return w.Writer.Write(p) })
}

func (c console) hanoiAfter(puzzle *backtrack.Hanoi, moves uint64, format string) error {
	position, err := puzzle.After(moves)
	switch {
	case err != nil:
		return err
	case format == "json":
		return c.print(fmt.Sprintf(`{"pegs":[%s],"after":"%d","position":%v}`+"\n", strings.Join(jsonNames(position), ","), moves, position))
	case format == "svg":
		return c.hanoiSVG("after "+plural(moves, "move"), position, nil)
	}
	return c.print(fmt.Sprintln(position))
}

func jsonNames(position *backtrack.Position) []string {
	names := pegNames(position)
	for peg, name := range names {
		quoted, _ := json.Marshal(name) // a string never fails
		names[peg] = string(quoted)
	}
	return names
}

func hanoiJSON(w io.Writer, puzzle *backtrack.Hanoi, start, goal *backtrack.Position, withMoves bool) error {
	names := jsonNames(start)
	// The count is a string because it can pass 2^53.
	head := fmt.Sprintf(`{"pegs":[%s],"from":%v,"to":%v,"count":"%d"`, strings.Join(names, ","), start, goal, puzzle.Len())
	if !withMoves {
		_, err := io.WriteString(w, head+"}\n")
		return err
	}
	out := bufio.NewWriterSize(w, 1<<16)
	text, separator := []byte(head+`,"moves":[`), ""
	for move := range puzzle.Moves() {
		text = strconv.AppendInt(append(append(text, separator...), `{"disk":`...), int64(move.Disk), 10)
		text = append(append(text, `,"from":`...), names[move.From]...)
		text = append(append(append(text, `,"to":`...), names[move.To]...), '}')
		if _, err := out.Write(text); err != nil {
			return err
		}
		text, separator = text[:0], ","
	}
	_, err := out.Write(append(text, "]}\n"...))
	return cmp.Or(err, out.Flush())
}

// hanoiSVG plays the puzzle's moves from start. A nil one has none.
func (c console) hanoiSVG(title string, start *backtrack.Position, puzzle *backtrack.Hanoi) error {
	if start.NumDisks() > draw.MaxDisks {
		return badInput("there are %d disks; the limit for -format svg is %d", start.NumDisks(), draw.MaxDisks)
	}
	var moves []draw.Move
	for move := range puzzle.Moves() {
		moves = append(moves, draw.Move{From: int(move.From), To: int(move.To)})
	}
	return c.print(draw.Hanoi(title, pegNames(start), start.Stacks(), moves))
}
