package main

import (
	"errors"
	"fmt"

	"github.com/backtrack/backtrack"
)

const mergeHelp = `Usage: backtrack merge FILE...

Merge prints the total of a count from the checkpoints of its parts. A part given
twice counts once. If a part is missing or unfinished, it says which and prints
no number.

Example:
  backtrack merge part-*.json
`

func (c console) merge(args []string) error {
	f := c.newFlags("merge", mergeHelp)
	paths, err := f.parse(args)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return f.usageError("give the checkpoint FILE of each part")
	}
	ctx, stop := interruptible(0)
	defer stop()
	parts := make([]backtrack.Tally, len(paths))
	for i, path := range paths {
		parts[i], err = awaitTally(ctx, path)
		if err != nil {
			return explainStop(inputError{err}, "while reading "+path)
		}
		// Pair by pair, so that the message can name the file.
		_, err = backtrack.Merge(parts[0], parts[i])
		if errors.Is(err, backtrack.ErrMismatch) {
			return fmt.Errorf("%s does not go with %s: %w", path, paths[0], err)
		}
	}
	return c.printTotal(parts...)
}
