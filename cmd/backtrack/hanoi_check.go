package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/backtrack/backtrack"
)

// A ruling is how a list of moves ends. Its numbers are strings in JSON, since they can pass 2^53.
type ruling struct {
	Status   string              `json:"status"`       // solved, unfinished or illegal
	Moves    uint64              `json:"moves,string"` // the legal ones
	Shortest *uint64             `json:"shortest,string,omitempty"`
	Position *backtrack.Position `json:"position"`
	Text     string              `json:"text"`
}

// referee plays the moves in a file, and prints how they end.
func (f flags) referee(ctx context.Context, path string, start, goal *backtrack.Position, asJSON bool) error {
	r, err := await(ctx, func() (ruling, error) { return f.rule(ctx, path, start, goal) })
	if err != nil {
		return explainStop(err, "before the moves were judged")
	}
	if asJSON {
		encoder := json.NewEncoder(f.console.out)
		encoder.SetEscapeHTML(false) // the text has arrows
		err = encoder.Encode(r)
	} else {
		err = f.console.print(r.Text + "\n")
	}
	if err != nil {
		return err
	}
	if r.Status != "solved" {
		return verdict("these moves are no solution")
	}
	return nil
}

func (f flags) rule(ctx context.Context, path string, start, goal *backtrack.Position) (ruling, error) {
	// A puzzle that is too large to solve can still be refereed.
	puzzle, unsolved := backtrack.NewHanoiBetween(ctx, start, goal)
	if unsolved != nil && !errors.Is(unsolved, backtrack.ErrTooLarge) {
		return ruling{}, unsolved
	}
	source, err := f.console.open(path)
	if err != nil {
		return ruling{}, badInput("-check: %w", err)
	}
	defer source.Close() //nolint:errcheck // only read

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

// againstShortest compares the length of a solution with that of the library's.
func againstShortest(moves uint64, puzzle *backtrack.Hanoi) string {
	switch {
	case moves < puzzle.Len():
		return fmt.Sprintf("%d fewer than the shortest known way", puzzle.Len()-moves)
	case !puzzle.IsShortest():
		return fmt.Sprintf("%d more than the shortest known way", moves-puzzle.Len())
	}
	return fmt.Sprintf("%d more than the shortest way", moves-puzzle.Len())
}
