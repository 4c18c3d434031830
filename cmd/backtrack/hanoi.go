package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack"
)

const hanoiHelp = `Usage: backtrack hanoi [flags] [DISKS]

Hanoi prints the moves that take a tower of DISKS disks from the first peg to
the last. Three pegs are named L, C and R. Four or more pegs are named A, B, C
and so on.

A POSITION lists the disks on each peg, bottom disk first, as in [[3,2],[1],[]].
If you give such a list, you can leave out DISKS. A POSITION can also be the
name of a peg, which means that the whole tower is on that peg.

With -check, hanoi checks a list of moves instead of printing one. It exits with
status 1 if a move is illegal, or if the moves do not end at the goal. The list
may also call three pegs A, B and C. For any other names, use -names. The JSON
that hanoi prints gives its own pegs, start and goal, unless a flag does.

Examples:
  backtrack hanoi 3
  backtrack hanoi -from '[[3],[],[2,1]]' -to '[[2,1],[],[3]]'
  backtrack hanoi -pegs 4 -count 15
  backtrack hanoi -after 1000000 64
  backtrack hanoi -names 1,2,3 -check answer.txt 5
`

type hanoiFlags struct {
	*flags
	pegs                   *int
	from, to, names, check *string
	countOnly              *bool
	after                  uint64
}

func defineHanoi(common *flags) action {
	const aboutCheck = "play the moves in `FILE` (- for standard input), and say whether they reach the goal"
	f := &hanoiFlags{flags: common}
	f.pegs = f.Int("pegs", 3, fmt.Sprintf("use `N` pegs, from 3 to %d", backtrack.MaxPegs))
	f.from = f.String("from", "", "start from `POSITION` (default: all disks on the first peg)")
	f.to = f.String("to", "", "end in `POSITION` (default: all disks on the last peg)")
	f.names = f.String("names", "", "give the pegs the names in `LIST`, from first to last, as in A,B,C")
	f.check = f.String("check", "", aboutCheck)
	f.countOnly = f.Bool("count", false, "print only the number of moves")
	f.Func("after", "print only the position after `N` moves", func(text string) (err error) {
		f.after, err = strconv.ParseUint(text, 10, 64)
		if err != nil {
			return errors.New("give a number from 0 to the number of moves in the solution")
		}
		return nil
	})
	f.defineTimeout()
	f.defineFormat("lines", "list", "printed", "json", "svg")
	return func(ctx context.Context, others []string) error {
		return explainStop(f.run(ctx, others), "so the list of moves is incomplete")
	}
}

// checkModes checks -count, -after and -check, which each print something other than the moves. At
// most one of them may be set, and that one must support the format given by -format.
func (f hanoiFlags) checkModes() error {
	lacksFormat := f.isSet("format") && *f.format != "json"
	switch {
	case *f.countOnly && lacksFormat:
		return f.usageError("-format %s has no effect with -count", *f.format)
	case *f.countOnly:
		return f.refuseWith("count", "after", "check")
	case f.isSet("check") && lacksFormat:
		return f.usageError("-format %s has no effect with -check", *f.format)
	case f.isSet("check"):
		return f.refuseWith("check", "after")
	case f.isSet("after") && lacksFormat && *f.format != "svg":
		return f.usageError("-format %s has no effect with -after", *f.format)
	}
	return nil
}

var notations = map[string]backtrack.Notation{
	"lines":   backtrack.NotationLines,
	"list":    backtrack.NotationList,
	"printed": backtrack.NotationPrinted,
}

// run finds the moves from the start to the goal. Depending on the flags, it prints the moves, their
// number, the position after some of them, or the ruling on a list of moves.
func (f hanoiFlags) run(ctx context.Context, others []string) error {
	if err := f.checkModes(); err != nil {
		return err
	}
	if f.isSet("check") {
		return f.referee(ctx, others)
	}
	start, goal, err := f.positions(others)
	if err != nil {
		return err
	}
	puzzle, err := backtrack.NewHanoiBetween(ctx, start, goal)
	if err != nil {
		return explainStop(err, "while searching for the moves")
	}
	out := stoppableWriter{ctx, f.console.out}
	switch {
	case f.isSet("after"):
		return f.console.hanoiAfter(puzzle, f.after, *f.format)
	case *f.format == "json":
		return hanoiJSON(out, puzzle, start, goal, !*f.countOnly)
	case *f.countOnly:
		return f.console.print(fmt.Sprintln(puzzle.Len()))
	case *f.format == "svg":
		return puzzle.WriteSVG(f.console.out)
	}
	return puzzle.Write(out, notations[*f.format])
}

// A stoppableWriter is a writer that fails once ctx has ended.
type stoppableWriter struct {
	ctx context.Context
	io.Writer
}

func (w stoppableWriter) Write(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Writer.Write(p)
}

func (c console) hanoiAfter(puzzle *backtrack.Hanoi, moves uint64, format string) error {
	position, err := puzzle.After(moves)
	switch {
	case err != nil:
		return err
	case format == "json":
		pegs := strings.Join(jsonNames(position), ",")
		return c.print(fmt.Sprintf(`{"pegs":[%s],"after":"%d","position":%v}`+"\n", pegs, moves, position))
	case format == "svg":
		return position.WriteSVG(c.out)
	}
	return c.print(fmt.Sprintln(position))
}

func jsonNames(position *backtrack.Position) []string {
	names := pegNames(position)
	for peg, name := range names {
		quoted, _ := json.Marshal(name) // Marshaling a string never fails.
		names[peg] = string(quoted)
	}
	return names
}

func hanoiJSON(w io.Writer, puzzle *backtrack.Hanoi, start, goal *backtrack.Position, withMoves bool) error {
	names := jsonNames(start)
	pegs := strings.Join(names, ",")
	// The count is a string because it can exceed 2^53, where many JSON readers lose precision.
	head := fmt.Sprintf(`{"pegs":[%s],"from":%v,"to":%v,"count":"%d"`, pegs, start, goal, puzzle.Len())
	if !withMoves {
		_, err := io.WriteString(w, head+"}\n")
		return err
	}
	out := bufio.NewWriterSize(w, 1<<16)
	_, _ = out.WriteString(head + `,"moves":[`) // The writer remembers its first error.
	opening := `{"disk":`
	for move := range puzzle.Moves() {
		// This loop avoids fmt for speed, since there may be billions of moves.
		text := append(out.AvailableBuffer(), opening...)
		text = strconv.AppendInt(text, int64(move.Disk), 10)
		text = append(text, `,"from":`...)
		text = append(text, names[move.From]...)
		text = append(text, `,"to":`...)
		text = append(text, names[move.To]...)
		if _, err := out.Write(append(text, '}')); err != nil {
			return err
		}
		opening = `,{"disk":`
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
}
