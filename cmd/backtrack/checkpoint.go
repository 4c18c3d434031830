package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"sync"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/atomicfile"
)

// saveEvery is under a second because progress arrives only every tenth of one.
const saveEvery = 900 * time.Millisecond

// A checkpoint keeps a count's tally in a file. A nil one keeps nothing.
type checkpoint struct {
	path     string
	unsaved  *backtrack.Tally
	saved    time.Time
	finished bool  // the file already holds the end of the count
	err      error // the first failure to save
}

// openCheckpoint returns the tally in the file, or the zero one if there is no file yet.
func openCheckpoint(path string) (*checkpoint, backtrack.Tally, error) {
	if path == "" {
		return nil, backtrack.Tally{}, nil
	}
	tally, err := readTally(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, tally, err
	}
	return &checkpoint{path: path, finished: tally.Progress() == 1}, tally, nil
}

func readTally(path string) (backtrack.Tally, error) {
	var tally backtrack.Tally
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return tally, badInput("%s cannot be a checkpoint: it is not a regular file", path)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return tally, err
	}
	if err = json.Unmarshal(data, &tally); err == nil && tally == (backtrack.Tally{}) {
		err = errors.New("it holds no count")
	}
	if err != nil {
		return tally, badInput("%s is not a usable checkpoint, and is left as it was: %w", path, err)
	}
	return tally, nil
}

// update saves the tally if it is time to. The first is saved at once, so that
// a path that cannot be written fails before any work is done.
func (c *checkpoint) update(tally backtrack.Tally) error {
	if c == nil || c.finished {
		return nil
	}
	if c.unsaved = &tally; time.Since(c.saved) < saveEvery {
		return c.err
	}
	return c.flush()
}

var numberArray = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[[\s\d,\[\]]*\]`) })

// flush saves the last tally, and returns the first failure to save.
func (c *checkpoint) flush() error {
	if c == nil {
		return nil
	}
	if c.unsaved == nil || c.err != nil {
		return c.err
	}
	if c.saved.IsZero() {
		atomicfile.RemoveLeftovers(c.path)
	}
	c.saved = time.Now()
	data, err := json.MarshalIndent(c.unsaved, "", "  ")
	if err == nil {
		oneLine := func(array []byte) []byte { return bytes.Join(bytes.Fields(array), nil) }
		err = atomicfile.Write(c.path, append(numberArray().ReplaceAllFunc(data, oneLine), '\n'))
	}
	if c.unsaved = nil; err != nil {
		c.err = fmt.Errorf("cannot save the checkpoint %s: %w", c.path, err)
	}
	return c.err
}
