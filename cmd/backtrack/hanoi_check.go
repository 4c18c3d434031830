package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/halt"
)

// A ruling is the result of checking a list of moves. Its numbers are strings in JSON because they
// can exceed 2^53, where many JSON readers lose precision.
type ruling struct {
	Status   string              `json:"status"`       // Status is solved, unfinished or illegal.
	Moves    uint64              `json:"moves,string"` // Moves counts the legal moves played.
	Shortest *uint64             `json:"shortest,string,omitempty"`
	Position *backtrack.Position `json:"position"`
	Text     string              `json:"text"`
}

// referee plays the moves in a file, and prints whether they are legal and reach the goal.
func (f hanoiFlags) referee(ctx context.Context, others []string) error {
	r, err := halt.Await(ctx, 0, func() (ruling, error) { return f.rule(ctx, others) })
	if err != nil {
		return explainStop(err, "before the moves were checked")
	}
	if *f.format == "json" {
		encoder := json.NewEncoder(f.console.out)
		encoder.SetEscapeHTML(false) // The text may contain "->".
		err = encoder.Encode(r)
	} else {
		err = f.console.print(r.Text + "\n")
	}
	if err != nil {
		return err
	}
	if r.Status != "solved" {
		return verdict("these moves are not a solution")
	}
	return nil
}

// takeGame sets the flags that the user left out, if source starts with the JSON that hanoi prints. It
// returns the whole text of source, and reports whether it has set the start and the goal.
func (f hanoiFlags) takeGame(source io.Reader) (_ io.Reader, hasEnds bool) {
	const longest = 16 << 20 // That is enough for two positions of a million disks.
	var head bytes.Buffer
	decoder := json.NewDecoder(io.TeeReader(io.LimitReader(source, longest), &head))
	ends := map[string]json.RawMessage{}
	for open, _ := decoder.Token(); open == json.Delim('{'); {
		var value json.RawMessage
		key, _ := decoder.Token()
		if key != "pegs" && key != "from" && key != "to" || decoder.Decode(&value) != nil {
			break
		}
		ends[fmt.Sprint(key)] = value
	}
	var names []string
	if json.Unmarshal(ends["pegs"], &names) == nil && !f.isSet("names") && !f.isSet("pegs") {
		*f.pegs = len(names)
		_ = f.Set("names", strings.Join(names, ",")) // These flags take any text.
	}
	hasEnds = bytes.HasPrefix(ends["from"], []byte("[")) && ends["to"] != nil && !f.isSet("from") && !f.isSet("to")
	if hasEnds {
		_, _ = f.Set("from", string(ends["from"])), f.Set("to", string(ends["to"]))
	}
	return io.MultiReader(&head, source), hasEnds
}

func isTower(p *backtrack.Position) bool {
	return slices.ContainsFunc(p.Stacks(), func(stack []int) bool { return len(stack) == p.NumDisks() })
}

func (f hanoiFlags) rule(ctx context.Context, others []string) (ruling, error) {
	file, err := f.console.open(*f.check)
	if err != nil {
		return ruling{}, badInput("-check: %w", err)
	}
	defer file.Close() //nolint:errcheck // The file is only read.
	source, hasEnds := f.takeGame(file)
	start, goal, err := f.positions(others)
	if err != nil {
		return ruling{}, err
	}
	// DISKS asks for a tower to be moved, and an answer must not set itself an easier puzzle.
	if hasEnds && len(others) > 0 && start.NumDisks() > 0 && (!isTower(start) || !isTower(goal) || start.Equal(goal)) {
		return ruling{}, badInput("%s does not move a whole tower: leave out DISKS to use its own start and goal, "+
			"or give -from and -to", inputName(*f.check))
	}
	// The moves can still be checked if the puzzle is too large to solve.
	puzzle, unsolved := backtrack.NewHanoiBetween(ctx, start, goal)
	if unsolved != nil && !errors.Is(unsolved, backtrack.ErrTooLarge) {
		return ruling{}, unsolved
	}

	r := ruling{Position: start.Clone()}
	if unsolved == nil {
		shortest := puzzle.Len()
		r.Shortest = &shortest
	}
	r.Moves, err = r.Position.Play(source)
	switch {
	case errors.Is(err, backtrack.ErrIllegal):
		r.Status = "illegal"
		r.Text = err.Error()
	case err != nil:
		return r, badInput("%s: %w", inputName(*f.check), f.withFlagAdvice(err))
	case !r.Position.Equal(goal):
		moves := plural(r.Moves, "legal move")
		r.Status = "unfinished"
		r.Text = fmt.Sprintf("after %s the position is %v, which is not the goal", moves, r.Position)
	case unsolved != nil:
		r.Status = "solved"
		r.Text = fmt.Sprintf("solved in %s; the shortest way is not known, since %v", plural(r.Moves, "move"), unsolved)
	default:
		r.Status = "solved"
		r.Text = fmt.Sprintf("solved in %s, %s", plural(r.Moves, "move"), againstShortest(r.Moves, puzzle))
	}
	return r, nil
}

// againstShortest says how a solution with the given number of moves compares with the library's
// solution.
func againstShortest(moves uint64, puzzle *backtrack.Hanoi) string {
	switch {
	case moves < puzzle.Len():
		return fmt.Sprintf("%d fewer than the shortest known way", puzzle.Len()-moves)
	case !puzzle.IsShortest():
		return fmt.Sprintf("%d more than the shortest known way", moves-puzzle.Len())
	}
	return fmt.Sprintf("%d more than the shortest way", moves-puzzle.Len())
}
