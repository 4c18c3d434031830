package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/atomicfile"
	"github.com/backtrack/backtrack/internal/envelope"
)

const (
	saveEvery = 900 * time.Millisecond // under a second, because progress arrives only every tenth of one
	lastSave  = 3 * time.Second        // how long saving may go on after a timeout or a signal
)

// A checkpoint keeps a count's tally in a file. A nil one keeps nothing.
type checkpoint struct {
	path     string
	ctx      context.Context // ends a save
	close    func()
	seen     fs.FileInfo // the file as this count last read or wrote it; nil if there was none
	unsaved  *backtrack.Tally
	due      time.Time // of the next save; zero before the first
	finished bool      // the file already holds the end of the count
	err      error     // the first failure to save
}

// openCheckpoint locks the file and returns its tally, or the zero one if there is no file yet.
func openCheckpoint(ctx context.Context, path string) (*checkpoint, backtrack.Tally, error) {
	unlock, err := atomicfile.Lock(path)
	if err != nil {
		// tools/slurm/submit looks for these words.
		return nil, backtrack.Tally{}, badInput("%s is in use by another count", path)
	}
	saving, cancel := outlasting(ctx, lastSave)
	c := &checkpoint{path: path, ctx: saving}
	c.close = func() {
		cancel()
		unlock()
	}
	c.seen, _ = atomicfile.Stat(path) // readTally has the same error
	tally, err := awaitTally(ctx, path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.close()
		return nil, tally, explainStop(err, "while reading "+path)
	}
	c.finished = tally.Progress() == 1
	return c, tally, nil
}

// awaitTally is readTally, unless ctx ends first.
func awaitTally(ctx context.Context, path string) (backtrack.Tally, error) {
	return await(ctx, func() (backtrack.Tally, error) { return readTally(path) })
}

func readTally(path string) (backtrack.Tally, error) {
	var tally backtrack.Tally
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return tally, badInput("%s cannot be a checkpoint: it is not a regular file", path)
	}
	data, err := atomicfile.Read(path)
	if err != nil {
		return tally, err
	}
	err = tally.UnmarshalJSON(bytes.TrimSpace(data)) // json.Unmarshal would scan it twice more
	if err == nil && tally == (backtrack.Tally{}) {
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
	c.unsaved = &tally
	if time.Now().Before(c.due) {
		return c.err
	}
	return c.flush()
}

// flush saves the last tally, and returns the first failure to save.
func (c *checkpoint) flush() error {
	if c == nil {
		return nil
	}
	if c.unsaved == nil || c.err != nil {
		return c.err
	}
	if c.due.IsZero() {
		atomicfile.RemoveLeftovers(c.path)
	}
	began := time.Now()
	err := c.save(*c.unsaved)
	if errors.Is(err, fs.ErrExist) { // another count has just created it
		err = c.save(*c.unsaved)
	}
	c.unsaved = nil
	// A large board is saved less often, so that a tenth of the time at most goes to it.
	c.due = began.Add(max(saveEvery, 10*time.Since(began)))
	if errors.Is(err, context.Canceled) {
		c.err = fmt.Errorf("%w, and the last save took too long, so %s is as it was before that", errStopped, c.path)
	} else if err != nil {
		c.err = fmt.Errorf("cannot save the checkpoint %s: %w", c.path, err)
	}
	return c.err
}

func (c *checkpoint) hasChanged(now fs.FileInfo) bool {
	return !os.SameFile(now, c.seen) || !now.ModTime().Equal(c.seen.ModTime())
}

// isOvertaken reports whether the file holds as much of the count as tally does.
// It is an error if the file holds another count.
func (c *checkpoint) isOvertaken(tally backtrack.Tally) (bool, error) {
	other, err := readTally(c.path)
	if err != nil {
		return false, err
	}
	_, err = backtrack.MergeBig(tally, other)
	if errors.Is(err, backtrack.ErrMismatch) || other.Part() != tally.Part() {
		return false, badInput("another count has taken it, and it is left as it is")
	}
	return other.Progress() >= tally.Progress(), nil
}

// save never puts less in the place of more. Where there are no locks, another
// count may have written the file meanwhile.
func (c *checkpoint) save(tally backtrack.Tally) error {
	write := atomicfile.Write
	now, err := atomicfile.Stat(c.path)
	if errors.Is(err, fs.ErrNotExist) {
		write = atomicfile.Create
	}
	if err == nil && c.hasChanged(now) {
		overtaken, err := c.isOvertaken(tally)
		if err != nil || overtaken {
			return err
		}
	}
	data, err := tally.MarshalJSON()
	if err != nil {
		return err
	}
	err = write(c.ctx, c.path, envelope.Indent(data))
	c.seen = nil
	if err == nil {
		c.seen, _ = atomicfile.Stat(c.path) // without it, the next save reads the file
	}
	return err
}
