package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/backtrack/backtrack"
)

const countHelp = `Usage: backtrack count [flags] BOARD
       backtrack count -each [flags] BOARD...

Count prints the number of solutions, using every CPU core.

With -checkpoint, count saves its progress in a file about once a second, and
also when it is stopped. Run the same command again to resume.

With -shard, a long count is split into parts that can run on different
machines. Each part is saved in its own checkpoint, and "backtrack merge" adds
the parts up.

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
	path    *string // path names the checkpoint file.
	counter *backtrack.Counter
}

func (f flags) count() countFlags {
	const (
		aboutUnique = "count solutions that are rotations or reflections of each other as one\n(empty boards only)"
		aboutPlan   = "divide the count into tasks by the method `PLAN`, which is plan-1 or plan-2;\n" +
			"all the parts of a count must use the same plan\n" +
			"(default: the checkpoint's plan, or else the fastest plan)"
		aboutShard  = "count only part `I/K`, which is part I of K parts, numbered from 0;\nneeds -checkpoint"
		aboutDevice = "count on each OpenCL device whose name contains `NAME`, or on every GPU if NAME\n" +
			"is gpu; the command must be built with -tags opencl"
	)
	counter := new(backtrack.Counter)
	f.BoolVar(&counter.Unique, "unique", false, aboutUnique)
	f.workersVar(&counter.Workers, "all")
	f.StringVar(&counter.Plan, "plan", "", aboutPlan)
	f.StringVar(&counter.Device, "device", "", aboutDevice)
	f.Func("shard", aboutShard, func(text string) (err error) {
		counter.Part, counter.Parts, err = parseShard(text)
		return err
	})
	return countFlags{
		flags:   f,
		in:      f.input(),
		timeout: f.timeout(),
		each:    f.Bool("each", false, aboutEach),
		path:    f.String("checkpoint", "", "save progress in `FILE`, and resume from that file if it exists"),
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
			stop() // The call to flush below returns the error.
		}
	}
	tally, err := f.counter.Resume(ctx, board, saved)
	saveErr := file.flush() // Save before erasing the bar, since the terminal may be gone.
	bar.erase()
	return c.endCount(f, tally, pace, err, saveErr)
}

// deviceNote returns a note for the user if the count cannot use the device that -device asked for.
// Otherwise it returns "".
func deviceNote(counter backtrack.Counter, tally backtrack.Tally) string {
	if counter.Device == "" || tally.Plan() != "plan-1" {
		return ""
	}
	return "this count follows plan-1, so the CPU does it, and not the device"
}

// endCount prints the total, or explains why there is no total to print.
func (c console) endCount(f countFlags, tally backtrack.Tally, pace pace, countErr, saveErr error) error {
	switch {
	case errors.Is(countErr, backtrack.ErrMismatch):
		return fmt.Errorf("%s was not changed: %w", *f.path, countErr)
	case saveErr != nil:
		return saveErr
	case errors.Is(countErr, backtrack.ErrWrongSum) && *f.path != "":
		const advice = "if this device also counted the work saved in %s, start again on other hardware"
		return fmt.Errorf("%w; "+advice, countErr, *f.path)
	case errors.Is(countErr, backtrack.ErrDevice) && *f.path != "":
		const advice = "the work so far is saved in %s, and can be resumed on any device or on the CPU"
		return fmt.Errorf("%w; "+advice, countErr, *f.path)
	case countErr != nil:
		return explainStop(countErr, f.howFarCounted(tally, pace))
	case f.isSet("shard"):
		c.logf("part %d/%d is finished and saved in %s\n", f.counter.Part, f.counter.Parts, c.harmless(*f.path))
		return nil
	}
	err := c.printTotal(tally)
	if errors.Is(err, backtrack.ErrMismatch) && *f.path != "" {
		return fmt.Errorf("%s is kept, but its total cannot be right: %w", *f.path, err)
	}
	return err
}

func (f countFlags) howFarCounted(tally backtrack.Tally, pace pace) string {
	howFar := tally.String()
	if done, all := tally.Tasks(); all > 0 {
		howFar += fmt.Sprintf(", %d of %s; %s", done, plural(all, "task"), pace.forecast(f.counter.Parts))
	}
	if *f.path == "" {
		return howFar + "; use -checkpoint to make a count resumable"
	}
	return howFar + "; run the same command again to resume from " + *f.path
}

func (c console) printTotal(parts ...backtrack.Tally) error {
	total, err := backtrack.MergeBig(parts...)
	if err != nil {
		return err
	}
	return c.print(fmt.Sprintln(total))
}
