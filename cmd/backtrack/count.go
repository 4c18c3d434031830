package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/backtrack/backtrack"
)

const countHelp = `Usage: backtrack count [flags] BOARD
       backtrack count -each [flags] BOARD...

Count prints the number of solutions, using every core. With -checkpoint it saves
about once a second and when stopped, and the same command goes on from there.
With -shard it counts one part into the checkpoint, for "backtrack merge".

` + aboutBoard + `
Examples:
  backtrack count 17
  backtrack count -checkpoint n21.json 21
  backtrack count -shard 3/16 -checkpoint part-3.json 22
`

func (c console) count(args []string) error {
	var counter backtrack.Counter
	f := c.newFlags("count", countHelp)
	f.BoolVar(&counter.Unique, "unique", false, "count as one the solutions that are rotations or reflections of each other; empty boards only")
	f.IntVar(&counter.Workers, "workers", 0, "use at most this `many` cores (default all)")
	f.StringVar(&counter.Plan, "plan", "", "cut the count by the plan of this `name`, plan-1 or plan-2, as its other parts were\n(default that of the checkpoint, or else the fastest)")
	in, timeout, each := f.input(), f.timeout(), f.Bool("each", false, aboutEach)
	path := f.String("checkpoint", "", "save the count in this `file`, and go on from it if it exists")
	f.Func("shard", "count only part `I/K`, with I from 0; needs -checkpoint", func(text string) error {
		part, parts, _ := strings.Cut(text, "/")
		var err1, err2 error
		counter.Part, err1 = strconv.Atoi(part)
		counter.Parts, err2 = strconv.Atoi(parts)
		if err1 != nil || err2 != nil || counter.Part < 0 || counter.Part >= counter.Parts {
			return errors.New("write I/K, with I from 0 to K-1, as in 3/16")
		}
		return nil
	})
	boards, err := f.parse(args)
	if err != nil {
		return err
	}
	if *each {
		return countEach(counter, batch{input: in, timeout: *timeout}, boards)
	}
	arg, err := in.one(boards)
	if err != nil {
		return err
	}
	if *path == "" && (f.isSet("shard") || f.isSet("checkpoint")) {
		return f.usageError("-checkpoint needs a file, and -shard needs -checkpoint")
	}

	ctx, stop := interruptible(*timeout)
	defer stop()
	board, err := in.board(ctx, arg)
	if err != nil {
		return err
	}
	var file *checkpoint
	var saved backtrack.Tally
	if *path != "" {
		if file, saved, err = openCheckpoint(ctx, *path); err != nil {
			return err
		}
		defer file.close()
	}
	bar := progressBar{console: c}
	if file != nil || c.logWidth != nil {
		counter.OnProgress = func(tally backtrack.Tally) {
			bar.show(tally.Progress())
			if file.update(tally) != nil {
				stop()
			}
		}
	}
	tally, err := counter.Resume(ctx, board, saved)
	saveErr := file.flush() // first, since the terminal may be gone
	switch bar.erase(); {
	case errors.Is(err, backtrack.ErrMismatch):
		return fmt.Errorf("%s is left as it was: %w", *path, err)
	case saveErr != nil:
		return saveErr
	case err != nil:
		return explainStop(err, howFarCounted(tally, *path))
	}
	if f.isSet("shard") {
		c.logf("part %d/%d is finished and saved in %s\n", counter.Part, counter.Parts, *path)
		return nil
	}
	return c.printTotal(tally)
}

// countEach counts small boards side by side, on a core each. One that proves
// large waits for all the cores, since its share of the work is not known before.
func countEach(counter backtrack.Counter, b batch, boards []string) error {
	if err := b.refuseWith("each", "checkpoint", "shard"); err != nil {
		return err
	}
	if counter.Workers < 0 { // the library would say so for every board
		return b.usageError("-workers is %d; it must be at least 0", counter.Workers)
	}
	const brief = 100 * time.Millisecond
	var cores sync.RWMutex
	count := func(ctx context.Context, c backtrack.Counter, lock sync.Locker, timeout time.Duration, board *backtrack.Board, saved backtrack.Tally) (backtrack.Tally, error) {
		lock.Lock()
		defer lock.Unlock()
		ctx, cancel := within(ctx, timeout)
		defer cancel()
		return c.Resume(ctx, board, saved)
	}
	alone, patience := counter, cmp.Or(b.timeout, forever)
	alone.Workers, b.atOnce = 1, min(cmp.Or(counter.Workers, math.MaxInt), runtime.GOMAXPROCS(0))
	b.work = func(ctx context.Context, board *backtrack.Board, e *entry) error {
		tally, err := count(ctx, alone, cores.RLocker(), min(brief, patience), board, backtrack.Tally{})
		if errors.Is(err, context.DeadlineExceeded) && patience > brief {
			tally, err = count(ctx, counter, &cores, patience-brief, board, tally)
		}
		if err != nil {
			return err
		}
		total, err := backtrack.MergeBig(tally)
		e.Status, e.Total = "counted", total.String()
		return err
	}
	return b.run(boards)
}

func howFarCounted(tally backtrack.Tally, path string) string {
	done := tally.String()
	if path == "" {
		return done + "; -checkpoint would let a count go on later"
	}
	return done + "; the same command goes on, using " + path
}

func (c console) printTotal(parts ...backtrack.Tally) error {
	total, err := backtrack.MergeBig(parts...)
	if err != nil {
		return err
	}
	return c.print(fmt.Sprintln(total))
}
