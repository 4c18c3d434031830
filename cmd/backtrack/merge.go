package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/backtrack/backtrack"
)

const mergeHelp = `Usage: backtrack merge FILE...

Merge prints the total of a count from the checkpoints of its parts. A part given
twice counts once. If a part is missing or unfinished, it says which and prints
no number. Two files of one part must have the same sum, so a part that is counted
again on another machine checks the first.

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
	ctx, stop := c.interruptible(0)
	defer stop()
	parts := make([]backtrack.Tally, len(paths))
	for i, path := range paths {
		parts[i], err = awaitTally(ctx, path)
		if err != nil {
			return explainStop(inputError{err}, "while reading "+path)
		}
	}
	agreements, err := compareParts(paths, parts)
	if err != nil {
		return err
	}
	for _, agreement := range agreements {
		c.say("note: " + agreement)
	}
	return c.printTotal(parts...)
}

// compareParts holds each file against the first, and a finished one against any
// other of its part, so that a message can name both. It says which of those agree.
func compareParts(paths []string, parts []backtrack.Tally) (agreements []string, err error) {
	compare := func(earlier, later int) error {
		_, err := backtrack.MergeBig(parts[earlier], parts[later])
		if paths[earlier] != paths[later] && errors.Is(err, backtrack.ErrMismatch) {
			return fmt.Errorf("%s does not go with %s: %w", paths[later], paths[earlier], err)
		}
		return nil
	}

	finished := map[int]int{} // by part: the first file that has all of it
	for i, part := range parts {
		if err := compare(0, i); err != nil {
			return nil, err
		}
		if part.Progress() < 1 {
			continue
		}
		twin, isRepeated := finished[part.Part()]
		if !isRepeated {
			finished[part.Part()] = i
			continue
		}
		if err := compare(twin, i); err != nil {
			return nil, err
		}
		if !isSameFile(paths[twin], paths[i]) {
			agreements = append(agreements,
				fmt.Sprintf("%s and %s have the same sum for part %d", paths[twin], paths[i], part.Part()))
		}
	}
	return agreements, nil
}

// isSameFile keeps a file from auditing itself under a second name.
func isSameFile(path, other string) bool {
	info, err := os.Stat(path)
	otherInfo, otherErr := os.Stat(other)
	return path == other || err == nil && otherErr == nil && os.SameFile(info, otherInfo)
}
