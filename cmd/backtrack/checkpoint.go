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
	"github.com/backtrack/backtrack/internal/halt"
)

const (
	// saveEvery is the shortest time between two saves. A count reports its progress only ten times
	// a second, so this value gives about one save a second.
	saveEvery = 900 * time.Millisecond

	// lastSave is how long the final save may take after a timeout or a signal.
	lastSave = 3 * time.Second
)

// A checkpoint saves the tally of a count, which is its progress so far, in a file. A nil
// checkpoint saves nothing.
type checkpoint struct {
	path     string
	ctx      context.Context // A save is abandoned when ctx ends.
	close    func()
	seen     fs.FileInfo // seen is the file as this count last read or wrote it, or nil.
	unsaved  *backtrack.Tally
	due      time.Time // The next save is due at this time, which is zero before the first save.
	finished bool      // finished is true if the file held a finished count when it was opened.
	err      error     // err is the error of the first save that failed.
}

// openCheckpoint locks the file and returns the tally in it, or the zero tally if the file does not
// exist yet.
func openCheckpoint(ctx context.Context, path string) (*checkpoint, backtrack.Tally, error) {
	unlock, err := atomicfile.Lock(path)
	if err != nil {
		// tools/slurm/submit looks for these words.
		return nil, backtrack.Tally{}, badInput("%s is in use by another count", path)
	}
	saving, cancel := context.WithCancel(context.Background())
	context.AfterFunc(ctx, func() { time.AfterFunc(lastSave, cancel) })
	c := &checkpoint{path: path, ctx: saving, close: unlock}
	c.seen, _ = atomicfile.Stat(path) // If Stat fails, readTally reports the error.
	tally, err := awaitTally(ctx, path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.close()
		return nil, tally, err
	}
	c.finished = tally.Progress() == 1
	return c, tally, nil
}

// awaitTally is like readTally, but gives up when ctx ends.
func awaitTally(ctx context.Context, path string) (backtrack.Tally, error) {
	tally, err := halt.Await(ctx, 0, func() (backtrack.Tally, error) { return readTally(path) })
	return tally, explainStop(err, "while reading "+path)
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
	// UnmarshalJSON is called directly because json.Unmarshal would scan the data twice more.
	err = tally.UnmarshalJSON(bytes.TrimSpace(data))
	if err == nil && tally == (backtrack.Tally{}) {
		err = errors.New("it holds no count")
	}
	if err != nil {
		return tally, badInput("%s is not a usable checkpoint, and was not changed: %w", path, err)
	}
	return tally, nil
}

// update records the latest tally, and saves it if a save is due. The first tally is saved at once,
// so that a path that cannot be written causes an error before any work is done.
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

// flush saves the latest tally if it is not saved yet. It returns the error of the first save that
// failed.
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
	if errors.Is(err, fs.ErrExist) { // Another count has just created the file.
		err = c.save(*c.unsaved)
	}
	c.unsaved = nil
	// Slow saves are made less often, so that saving takes at most a tenth of the time.
	c.due = began.Add(max(saveEvery, 10*time.Since(began)))
	if errors.Is(err, context.Canceled) {
		const tooSlow = "%w, and the final save took too long, so %s is unchanged since the previous save"
		c.err = fmt.Errorf(tooSlow, errStopped, c.path)
	} else if err != nil {
		c.err = fmt.Errorf("cannot save the checkpoint %s: %w", c.path, err)
	}
	return c.err
}

// save writes the tally to the file, unless the file already holds at least as much progress. That
// can happen on a file system without locks, where another process may be running the same count.
// It returns an error if the file belongs to a different count or a different part.
func (c *checkpoint) save(tally backtrack.Tally) error {
	write := atomicfile.Write
	now, err := atomicfile.Stat(c.path)
	if errors.Is(err, fs.ErrNotExist) {
		write = atomicfile.Create
	}
	if err == nil && (!os.SameFile(now, c.seen) || !now.ModTime().Equal(c.seen.ModTime())) {
		other, err := readTally(c.path)
		if err != nil {
			return err
		}
		_, err = backtrack.MergeBig(tally, other)
		if errors.Is(err, backtrack.ErrMismatch) || other.Part() != tally.Part() {
			return badInput("a different count has written to the file, so the file was not overwritten")
		}
		if other.Progress() >= tally.Progress() {
			return nil
		}
	}
	data, err := tally.MarshalJSON()
	if err != nil {
		return err
	}
	err = write(c.ctx, c.path, envelope.Indent(data))
	c.seen = nil
	if err == nil {
		c.seen, _ = atomicfile.Stat(c.path) // If Stat fails, the next save reads the file again.
	}
	return err
}
