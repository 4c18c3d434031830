package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/backtrack/backtrack"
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
func (f flags) referee(ctx context.Context, path string, start, goal *backtrack.Position, asJSON bool) error {
	r, err := await(ctx, func() (ruling, error) { return f.rule(ctx, path, start, goal) })
	if err != nil {
		return explainStop(err, "before the moves were checked")
	}
	if asJSON {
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

func (f flags) rule(ctx context.Context, path string, start, goal *backtrack.Position) (ruling, error) {
	// The moves can still be checked if the puzzle is too large to solve.
	puzzle, unsolved := backtrack.NewHanoiBetween(ctx, start, goal)
	if unsolved != nil && !errors.Is(unsolved, backtrack.ErrTooLarge) {
		return ruling{}, unsolved
	}
	source, err := f.console.open(path)
	if err != nil {
		return ruling{}, badInput("-check: %w", err)
	}
	defer source.Close() //nolint:errcheck // The file is only read.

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
		return r, badInput("%s: %w", inputName(path), f.withFlagAdvice(err))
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
