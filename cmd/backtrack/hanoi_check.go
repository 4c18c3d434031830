package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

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

func (c console) referee(ctx context.Context, path string, start, goal *backtrack.Position, asJSON bool) error {
	r, err := await(ctx, func() (ruling, error) { return c.rule(path, start, goal) })
	if err != nil {
		return explainStop(err, "before the moves were judged")
	}
	if asJSON {
		encoder := json.NewEncoder(c.out)
		encoder.SetEscapeHTML(false) // the text has arrows
		err = encoder.Encode(r)
	} else {
		err = c.print(r.Text + "\n")
	}
	if r.Status != "solved" {
		return cmp.Or[error](err, verdict("these moves are no solution"))
	}
	return err
}

func (c console) rule(path string, start, goal *backtrack.Position) (ruling, error) {
	// A puzzle that is too large to solve can still be refereed.
	puzzle, unsolved := backtrack.NewHanoiBetween(start, goal)
	if unsolved != nil && !errors.Is(unsolved, backtrack.ErrTooLarge) {
		return ruling{}, unsolved
	}
	source, err := c.open(path)
	if err != nil {
		return ruling{}, badInput("-check: %w", err)
	}
	defer source.Close() //nolint:errcheck // only read

	r := ruling{Status: "solved", Position: start.Clone()}
	shortest := puzzle.Len()
	if unsolved == nil {
		r.Shortest = &shortest
	}
	r.Moves, err = r.Position.Play(source)
	r.Text = "solved in " + plural(r.Moves, "move")
	switch {
	case errors.Is(err, backtrack.ErrIllegal):
		r.Status, r.Text = "illegal", err.Error()
	case err != nil:
		return r, badInput("%s: %w", inputName(path), err)
	case !r.Position.Equal(goal):
		r.Status, r.Text = "unfinished", fmt.Sprintf("after %s the position is %v, which is not the goal", plural(r.Moves, "legal move"), r.Position)
	case unsolved != nil:
		r.Text += fmt.Sprintf("; the shortest way is not known, since %v", unsolved)
	case r.Moves < shortest: // news, since Frame and Stewart's way is believed to be the shortest
		r.Text += fmt.Sprintf(", %d fewer than the shortest known way", shortest-r.Moves)
	case start.NumPegs() > 4 && isTower(start) && isTower(goal):
		r.Text += fmt.Sprintf(", %d more than the shortest known way", r.Moves-shortest)
	default:
		r.Text += fmt.Sprintf(", %d more than the shortest way", r.Moves-shortest)
	}
	return r, nil
}

func isTower(p *backtrack.Position) bool {
	return slices.ContainsFunc(p.Stacks(), func(stack []int) bool { return len(stack) == p.NumDisks() })
}
