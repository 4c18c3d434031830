package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/count"
	"github.com/backtrack/backtrack/internal/gpu"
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
  backtrack count -device gpu -checkpoint n25.json 25
`

type countFlags struct {
	flags
	in      *input
	timeout *time.Duration
	each    *bool
	path    *string // of the checkpoint
	counter *backtrack.Counter
}

func (f flags) count() countFlags {
	const (
		aboutUnique = "count as one the solutions that are rotations or reflections of each other; empty boards only"
		aboutPlan   = "cut the count by the plan of this `name`, plan-1 or plan-2, as its other parts were\n" +
			"(default that of the checkpoint, or else the fastest)"
		aboutDevice = "count on every GPU if this `name` is gpu, or else on each device with it in its name;\n" +
			"needs a build with the tag opencl"
	)
	counter := new(backtrack.Counter)
	f.BoolVar(&counter.Unique, "unique", false, aboutUnique)
	f.IntVar(&counter.Workers, "workers", 0, "use at most this `many` cores (default all)")
	f.StringVar(&counter.Plan, "plan", "", aboutPlan)
	f.StringVar(&counter.Device, "device", "", aboutDevice)
	f.Func("shard", "count only part `I/K`, with I from 0; needs -checkpoint", func(text string) (err error) {
		counter.Part, counter.Parts, err = parseShard(text)
		return err
	})
	return countFlags{
		flags:   f,
		in:      f.input(),
		timeout: f.timeout(),
		each:    f.Bool("each", false, aboutEach),
		path:    f.String("checkpoint", "", "save the count in this `file`, and go on from it if it exists"),
		counter: counter,
	}
}

func parseShard(text string) (part, parts int, err error) {
	before, after, _ := strings.Cut(text, "/")
	part, partErr := strconv.Atoi(before)
	parts, partsErr := strconv.Atoi(after)
	if partErr != nil || partsErr != nil || part < 0 || part >= parts {
		return 0, 0, errors.New("write I/K, with I from 0 to K-1, as in 3/16")
	}
	return part, parts, nil
}

func (c console) count(args []string) error {
	f := c.newFlags("count", countHelp).count()
	boards, err := f.parse(args)
	if err != nil {
		return err
	}
	if f.isSet("device") && f.counter.Device == "" {
		return f.usageError("-device needs a name, such as gpu")
	}
	if *f.each {
		return f.countEach(boards)
	}
	arg, err := f.in.one(boards)
	if err != nil {
		return err
	}
	if *f.path == "" && (f.isSet("shard") || f.isSet("checkpoint")) {
		return f.usageError("-checkpoint needs a file, and -shard needs -checkpoint")
	}
	return c.countOne(f, arg)
}

func (c console) countOne(f countFlags, arg string) error {
	ctx, stop := c.interruptible(*f.timeout)
	defer stop()
	board, err := f.in.board(ctx, arg)
	if err != nil {
		return err
	}
	var file *checkpoint
	var saved backtrack.Tally
	if *f.path != "" {
		file, saved, err = openCheckpoint(ctx, *f.path)
		if err != nil {
			return err
		}
		defer file.close()
	}

	bar := progressBar{console: c}
	var pace pace
	f.counter.OnProgress = func(tally backtrack.Tally) {
		if note := deviceNote(*f.counter, tally); note != "" && pace.began.IsZero() {
			c.note(inputName(arg), note)
		}
		pace.note(tally, time.Now())
		bar.show(tally.Progress(), pace)
		if err := file.update(tally); err != nil {
			stop() // flush returns the error below
		}
	}
	tally, err := f.counter.Resume(ctx, board, saved)
	saveErr := file.flush() // first, since the terminal may be gone
	bar.erase()
	return c.endCount(f, tally, pace, err, saveErr)
}

// deviceNote says so if a count does not use the device that it was given.
func deviceNote(counter backtrack.Counter, tally backtrack.Tally) string {
	if counter.Device == "" || tally.Plan() != count.Plan1 {
		return ""
	}
	return "this count follows " + count.Plan1 + ", so the CPU does it, and not the device"
}

// endCount prints the total, or says why there is none.
func (c console) endCount(f countFlags, tally backtrack.Tally, pace pace, countErr, saveErr error) error {
	switch {
	case errors.Is(countErr, backtrack.ErrMismatch):
		return fmt.Errorf("%s is left as it was: %w", *f.path, countErr)
	case saveErr != nil:
		return saveErr
	case errors.Is(countErr, gpu.ErrWrong) && *f.path != "":
		return fmt.Errorf("%w; if it counted the rest of %s too, start afresh elsewhere", countErr, *f.path)
	case errors.Is(countErr, gpu.ErrFailed) && *f.path != "":
		return fmt.Errorf("%w; the work so far is in %s, and goes on with any device or none", countErr, *f.path)
	case countErr != nil:
		return explainStop(countErr, f.howFarCounted(tally, pace))
	case f.isSet("shard"):
		c.logf("part %d/%d is finished and saved in %s\n", f.counter.Part, f.counter.Parts, c.harmless(*f.path))
		return nil
	}
	err := c.printTotal(tally)
	if errors.Is(err, backtrack.ErrMismatch) && *f.path != "" {
		return fmt.Errorf("%s is kept, but its total is refused: %w", *f.path, err)
	}
	return err
}

func (f countFlags) howFarCounted(tally backtrack.Tally, pace pace) string {
	howFar := tally.String()
	if done, all := tally.Tasks(); all > 0 {
		howFar += fmt.Sprintf(", %d of %s; %s", done, plural(all, "task"), pace.forecast(f.counter.Parts))
	}
	if *f.path == "" {
		return howFar + "; -checkpoint would let a count go on later"
	}
	return howFar + "; the same command goes on, using " + *f.path
}

func (c console) printTotal(parts ...backtrack.Tally) error {
	total, err := backtrack.MergeBig(parts...)
	if err != nil {
		return err
	}
	return c.print(fmt.Sprintln(total))
}
