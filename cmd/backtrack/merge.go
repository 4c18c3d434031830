package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/backtrack/backtrack"
)

const mergeHelp = `Usage: backtrack merge FILE...

Merge adds up the parts of a count that was split with "count -shard", and
prints the total. Each FILE is the checkpoint of one part. If a part is missing
or unfinished, merge names that part and prints no total.

A part that is given twice is counted once, but the two files must have the same
sum. So you can check a part by counting it again on another machine and giving
merge both files.

Example:
  backtrack merge part-*.json
`

func (f *flags) merge(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return f.usageError("give the checkpoint FILE of each part")
	}
	var parts []backtrack.Tally
	for _, path := range paths {
		part, err := awaitTally(ctx, path)
		if err != nil {
			return inputError{err}
		}
		parts = append(parts, part)
	}
	if err := f.console.compareParts(paths, parts); err != nil {
		return err
	}
	return f.console.printTotal(parts...)
}

// compareParts checks that the files belong together. It compares each file with the first, and
// each finished part with any earlier finished copy of that part. Comparing in pairs lets an error
// name both files. It prints a note for each pair of copies that agree.
func (c console) compareParts(paths []string, parts []backtrack.Tally) error {
	compare := func(earlier, later int) error {
		_, err := backtrack.MergeBig(parts[earlier], parts[later])
		if paths[earlier] != paths[later] && errors.Is(err, backtrack.ErrMismatch) {
			return fmt.Errorf("%s cannot be merged with %s: %w", paths[later], paths[earlier], err)
		}
		return nil
	}

	// finished maps each part to the index of the first file in which that part is finished.
	finished := map[int]int{}
	for i, part := range parts {
		if err := compare(0, i); err != nil {
			return err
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
			return err
		}
		if !isSameFile(paths[twin], paths[i]) {
			c.say(fmt.Sprintf("note: %s and %s have the same sum for part %d", paths[twin], paths[i], part.Part()))
		}
	}
	return nil
}

// isSameFile reports whether two paths name the same file. A file that is given under two names is
// not an independent check of itself.
func isSameFile(path, other string) bool {
	info, err := os.Stat(path)
	otherInfo, otherErr := os.Stat(other)
	return path == other || err == nil && otherErr == nil && os.SameFile(info, otherInfo)
}
