package main

import (
	"bufio"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

const hanoiHelp = `Usage: backtrack hanoi [flags] [DISKS]

Hanoi prints the moves that take a tower from the first peg to the last. Three
pegs are L, C and R; more are A, B, C and so on.

A POSITION is a stack for each peg, bottom disk first, as in [[3,2],[1],[]], and
makes DISKS unnecessary. A peg's name stands for the whole tower on that peg.
With more than three pegs, both ends must be whole towers.

Examples:
  backtrack hanoi 3
  backtrack hanoi -from '[[3],[],[2,1]]' -to '[[2,1],[],[3]]'
  backtrack hanoi -pegs 4 -count 15
`

func (c console) hanoi(args []string) error {
	f := c.newFlags("hanoi", hanoiHelp)
	pegs := f.Int("pegs", 3, fmt.Sprintf("this `many` pegs, from 3 to %d", backtrack.MaxPegs))
	from := f.String("from", "", "the `POSITION` to start from (default the first peg)")
	to := f.String("to", "", "the `POSITION` to end in (default the last peg)")
	countOnly := f.Bool("count", false, "print only the number of moves")
	format := f.format("lines", "list", "printed", "json", "svg")
	others, err := f.parse(args)
	if err != nil {
		return err
	}
	if *countOnly && f.isSet("format") && *format != "json" {
		return f.usageError("-format %s has no effect with -count", *format)
	}
	start, goal, err := f.hanoiEnds(others, *pegs, *from, *to)
	if err != nil {
		return err
	}
	puzzle, err := backtrack.NewHanoiBetween(start, goal)
	if err != nil {
		return err
	}

	switch {
	case *format == "json":
		return c.hanoiJSON(puzzle, start, goal, !*countOnly)
	case *countOnly:
		return c.print(fmt.Sprintln(puzzle.Len()))
	case *format == "svg":
		return c.hanoiSVG(puzzle, start)
	}
	return puzzle.Write(c.out, map[string]backtrack.Notation{
		"lines": backtrack.NotationLines, "list": backtrack.NotationList, "printed": backtrack.NotationPrinted,
	}[*format])
}

// hanoiEnds works out the start and the goal from whichever arguments give the
// numbers of disks and pegs. Those that do must agree.
func (f flags) hanoiEnds(others []string, pegs int, from, to string) (start, goal *backtrack.Position, err error) {
	if start, err = f.position("from", from); err != nil {
		return nil, nil, err
	}
	if goal, err = f.position("to", to); err != nil {
		return nil, nil, err
	}
	given := cmp.Or(start, goal)
	disks := given.NumDisks()
	switch {
	case len(others) > 1 || len(others) == 0 && given == nil:
		return nil, nil, f.usageError("give one number of DISKS, or a POSITION with -from or -to")
	case len(others) == 1:
		if disks, err = strconv.Atoi(others[0]); err != nil {
			return nil, nil, f.usageError("DISKS is %q; it must be a number from 0 to %d", others[0], backtrack.MaxDisks)
		}
	}
	if given != nil {
		if disks != given.NumDisks() {
			return nil, nil, f.usageError("DISKS is %d, but the position has %d", disks, given.NumDisks())
		}
		if f.isSet("pegs") && pegs != given.NumPegs() {
			return nil, nil, f.usageError("-pegs is %d, but the position has %d", pegs, given.NumPegs())
		}
		pegs = given.NumPegs()
	}
	if start == nil {
		if start, err = towerOn(from, 0, disks, pegs); err != nil {
			return nil, nil, err
		}
	}
	if goal == nil {
		goal, err = towerOn(to, backtrack.Peg(pegs-1), disks, pegs)
	}
	return start, goal, err
}

// position returns nil if the flag is absent or names a peg.
func (f flags) position(name, text string) (*backtrack.Position, error) {
	if !f.isSet(name) || len(text) == 1 {
		return nil, nil
	}
	position, err := backtrack.ParsePosition(text)
	if err != nil {
		return nil, fmt.Errorf("-%s: %w", name, err)
	}
	return position, nil
}

// towerOn returns the tower on the named peg, or on fallback if there is no name.
func towerOn(name string, fallback backtrack.Peg, disks, pegs int) (*backtrack.Position, error) {
	tower, err := backtrack.NewTower(disks, pegs, fallback)
	if err != nil || name == "" {
		return tower, err
	}
	names := pegNames(tower)
	for peg := range names {
		if strings.EqualFold(name, names[peg]) {
			return backtrack.NewTower(disks, pegs, backtrack.Peg(peg))
		}
	}
	return nil, badInput("there is no peg %s: the pegs are %s", name, strings.Join(names, ", "))
}

func pegNames(position *backtrack.Position) []string {
	names := make([]string, position.NumPegs())
	for peg := range names {
		names[peg] = position.PegName(backtrack.Peg(peg))
	}
	return names
}

func (c console) hanoiJSON(puzzle *backtrack.Hanoi, start, goal *backtrack.Position, withMoves bool) error {
	names := pegNames(start)
	// The count is a string because it can pass 2^53.
	head := fmt.Sprintf(`{"pegs":["%s"],"from":%v,"to":%v,"count":"%d"`, strings.Join(names, `","`), start, goal, puzzle.Len())
	if !withMoves {
		return c.print(head + "}\n")
	}
	out := bufio.NewWriterSize(c.out, 1<<16)
	text, separator := []byte(head+`,"moves":[`), ""
	for move := range puzzle.Moves() {
		text = strconv.AppendInt(append(append(text, separator...), `{"disk":`...), int64(move.Disk), 10)
		text = append(append(text, `,"from":"`...), names[move.From][0])
		text = append(append(text, `","to":"`...), names[move.To][0], '"', '}')
		if _, err := out.Write(text); err != nil {
			return err
		}
		text, separator = text[:0], ","
	}
	_, err := out.Write(append(text, "]}\n"...))
	return cmp.Or(err, out.Flush())
}

func (c console) hanoiSVG(puzzle *backtrack.Hanoi, start *backtrack.Position) error {
	if start.NumDisks() > draw.MaxDisks {
		return badInput("there are %d disks; the limit for -format svg is %d", start.NumDisks(), draw.MaxDisks)
	}
	var moves []draw.Move
	for move := range puzzle.Moves() {
		moves = append(moves, draw.Move{From: int(move.From), To: int(move.To)})
	}
	title := plural(uint64(start.NumDisks()), "disk") + " in " + plural(puzzle.Len(), "move")
	return c.print(draw.Hanoi(title, pegNames(start), start.Stacks(), moves))
}
