package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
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
	*flags
	path    string // path names the checkpoint file.
	counter backtrack.Counter
	cores   sync.RWMutex // With -each, a read lock stands for one core, and the write lock for all of them.
}

func defineCount(common *flags) action {
	const (
		aboutUnique = "count solutions that are rotations or reflections of each other as one\n(empty boards only)"
		aboutPlan   = "divide the count into tasks by the method `PLAN`, which is plan-1 or plan-2;\n" +
			"all the parts of a count must use the same plan\n" +
			"(default: the checkpoint's plan, or else the fastest plan)"
		aboutShard  = "count only part `I/K`, which is part I of K parts, numbered from 0;\nneeds -checkpoint"
		aboutDevice = "count on each OpenCL device whose name contains `NAME`, or on every GPU if NAME\n" +
			"is gpu; the command must be built with -tags opencl"
	)
	f := &countFlags{flags: common}
	f.BoolVar(&f.counter.Unique, "unique", false, aboutUnique)
	f.workersVar(&f.counter.Workers, "all")
	f.StringVar(&f.counter.Plan, "plan", "", aboutPlan)
	f.StringVar(&f.counter.Device, "device", "", aboutDevice)
	f.Func("shard", aboutShard, f.setShard)
	f.StringVar(&f.path, "checkpoint", "", "save progress in `FILE`, and resume from that file if it exists")
	f.BoolVar(&f.each, "each", false, aboutEach)
	f.defineTimeout()
	return f.run
}

func (f *countFlags) setShard(text string) error {
	before, after, _ := strings.Cut(text, "/")
	part, partErr := strconv.Atoi(before)
	parts, partsErr := strconv.Atoi(after)
	if partErr != nil || partsErr != nil || part < 0 || part >= parts {
		return errors.New("write I/K, with I from 0 to K-1, as in 3/16")
	}
	f.counter.Part, f.counter.Parts = part, parts
	return nil
}

func (f *countFlags) run(ctx context.Context, boards []string) error {
	switch {
	case f.isSet("device") && f.counter.Device == "":
		return f.usageError("-device needs a name, such as gpu")
	case f.each:
		return f.countEach(ctx, boards)
	case f.path == "" && (f.isSet("shard") || f.isSet("checkpoint")):
		return f.usageError("-checkpoint needs a file, and -shard needs -checkpoint")
	}
	board, err := f.board(ctx, boards[0])
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var file *checkpoint
	var saved backtrack.Tally
	if f.path != "" {
		file, saved, err = openCheckpoint(ctx, f.path)
		if err != nil {
			return err
		}
		defer file.close()
	}

	bar := progressBar{console: f.console}
	var pace pace
	f.counter.OnProgress = func(tally backtrack.Tally) {
		if f.missesDevice(tally) && pace.began.IsZero() {
			f.console.note(inputName(boards[0]), onCPU)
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
	return f.endCount(tally, pace, err, saveErr)
}

// missesDevice reports whether the count cannot use the device that -device asked for.
func (f *countFlags) missesDevice(tally backtrack.Tally) bool {
	return f.counter.Device != "" && tally.Plan() == "plan-1"
}

const onCPU = "this count follows plan-1, so the CPU does it, and not the device"

// endCount prints the total, or explains why there is no total to print.
func (f *countFlags) endCount(tally backtrack.Tally, pace pace, countErr, saveErr error) error {
	switch {
	case errors.Is(countErr, backtrack.ErrMismatch):
		return fmt.Errorf("%s was not changed: %w", f.path, countErr)
	case saveErr != nil:
		return saveErr
	case errors.Is(countErr, backtrack.ErrWrongSum) && f.path != "":
		const advice = "if this device also counted the work saved in %s, start again on other hardware"
		return fmt.Errorf("%w; "+advice, countErr, f.path)
	case errors.Is(countErr, backtrack.ErrDevice) && f.path != "":
		const advice = "the work so far is saved in %s, and can be resumed on any device or on the CPU"
		return fmt.Errorf("%w; "+advice, countErr, f.path)
	case countErr != nil:
		return explainStop(countErr, f.howFarCounted(tally, pace))
	case f.isSet("shard"):
		const finished = "part %d/%d is finished and saved in %s\n"
		f.console.logf(finished, f.counter.Part, f.counter.Parts, f.console.harmless(f.path))
		return nil
	}
	err := f.console.printTotal(tally)
	if errors.Is(err, backtrack.ErrMismatch) && f.path != "" {
		return fmt.Errorf("%s is kept, but its total cannot be right: %w", f.path, err)
	}
	return err
}

func (f *countFlags) howFarCounted(tally backtrack.Tally, pace pace) string {
	howFar := tally.String()
	if done, all := tally.Tasks(); all > 0 {
		howFar += fmt.Sprintf(", %d of %s; %s", done, plural(all, "task"), pace.forecast(f.counter.Parts))
	}
	if f.path == "" {
		return howFar + "; use -checkpoint to make a count resumable"
	}
	return howFar + "; run the same command again to resume from " + f.path
}

func (c console) printTotal(parts ...backtrack.Tally) error {
	total, err := backtrack.MergeBig(parts...)
	if err != nil {
		return err
	}
	return c.print(fmt.Sprintln(total))
}

func (f *countFlags) countEach(ctx context.Context, boards []string) error {
	if err := f.refuseWith("each", "checkpoint", "shard"); err != nil {
		return err
	}
	b := batch{flags: f.flags, atOnce: f.counter.Workers, parse: f.parseBoards, work: f.fillEntry}
	if f.counter.Device != "" {
		b.atOnce = 1 // One board may use all of a device's memory.
		// Counting a board of size 0 checks the device's name, so that a wrong name is reported once
		// and not for every board.
		ctx, cancel := context.WithTimeout(ctx, f.timeout)
		defer cancel()
		if _, err := (backtrack.Counter{Device: f.counter.Device}).Count(ctx, new(backtrack.Board)); err != nil {
			return explainStop(err, "while looking for the device")
		}
	}
	return b.run(ctx, boards)
}

// fillEntry counts one board of many. The work that a board needs is not known in advance, so on
// the CPU it starts on one core, side by side with other boards. A board that is unfinished after a
// moment waits until it can have all the cores. That wait does not count against its timeout.
func (f *countFlags) fillEntry(ctx context.Context, given backtrack.Answer, e *entry) (err error) {
	var tally backtrack.Tally
	resume := func(cores sync.Locker, workers int, limit time.Duration) {
		cores.Lock()
		defer cores.Unlock()
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		counter := f.counter
		counter.Workers = workers
		tally, err = counter.Resume(ctx, given.Board, tally)
	}
	const moment = 100 * time.Millisecond
	if f.counter.Device != "" {
		resume(&f.cores, f.counter.Workers, f.timeout)
	} else {
		resume(f.cores.RLocker(), 1, min(moment, f.timeout))
		if errors.Is(err, context.DeadlineExceeded) && f.timeout > moment {
			resume(&f.cores, f.counter.Workers, f.timeout-moment)
		}
	}
	if f.missesDevice(tally) {
		e.Notes = append(e.Notes, onCPU)
	}
	if err != nil {
		return err
	}
	total, err := backtrack.MergeBig(tally)
	e.Status = "counted"
	e.Total = total.String()
	return err
}
