package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/backtrack/backtrack"
)

const (
	aboutEach = "process every board in every BOARD, and print one line of JSON for each"
	refused   = "refused"

	maxWaiting   = 1 << 14 // This many entries may queue up behind a slow one.
	maxNoteLines = 5
)

// An entry is the line that -each prints for one board.
type entry struct {
	File      string          `json:"file"`
	Board     int             `json:"board"`
	Line      int             `json:"line,omitempty"`
	Status    string          `json:"status"`
	Solutions json.RawMessage `json:"solutions,omitempty"`
	Nodes     *uint64         `json:"nodes,omitempty"`
	Blame     []int           `json:"blame,omitempty"`
	Total     string          `json:"total,omitempty"`
	Faults    []string        `json:"faults,omitempty"`
	Details   []error         `json:"details,omitempty"`
	HasMore   bool            `json:"more_faults,omitempty"`
	Error     string          `json:"error,omitempty"`
	Notes     []string        `json:"notes,omitempty"`

	stopped bool
	failure error         // failure ends the whole batch. It is not the board's fault.
	done    chan struct{} // done is closed when the work on the board has ended.
}

// end records in the entry why the work on its board did not finish. It does nothing if err is nil.
func (e *entry) end(err error) {
	switch {
	case errors.Is(err, backtrack.ErrNodeLimit):
		e.Status = backtrack.Stopped.String()
		e.stopped = true
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		e.Status = backtrack.Canceled.String()
		e.stopped = true
	case errors.Is(err, backtrack.ErrDevice):
		e.failure = err
	case err != nil:
		e.Status = refused
		e.Error = err.Error()
		e.Solutions = nil
		e.Nodes = nil
	}
}

func (e *entry) print(out *promptWriter) error {
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return out.write(append(line, '\n'))
}

// A batch does the same work on many boards.
type batch struct {
	*input
	timeout  time.Duration // The timeout applies to each board separately.
	atOnce   int
	boardsOf parserOfMany
	// work fills in the entry for one board. It must apply the timeout itself.
	work func(context.Context, backtrack.Answer, *entry) error
}

// run prints an entry for each board, in the order of the input.
func (b batch) run(args []string) error {
	if len(args) == 0 {
		return b.usageError("-each needs at least one BOARD")
	}
	if err := b.checkUsed(args); err != nil {
		return err
	}
	ctx, stop := b.console.interruptible(0)
	defer stop()
	entries := make(chan *entry, maxWaiting)
	go b.start(ctx, args, entries)

	out := newPromptWriter(b.console.out, stop)
	var seen batchTotals
	for e := range entries {
		<-e.done
		if e.failure != nil {
			return cmp.Or(out.flush(), e.failure)
		}
		if err := e.print(out); err != nil {
			stop()
		}
		for _, note := range e.Notes {
			seen.notes++
			if seen.notes <= maxNoteLines {
				b.console.note(fmt.Sprintf("%s, board %d", inputName(e.File), e.Board), note)
			}
		}
		seen.add(e)
	}
	if seen.notes > maxNoteLines {
		b.console.say("note: the output has " + plural(seen.notes-maxNoteLines, "more note"))
	}
	if err := out.flush(); err != nil {
		return err
	}
	return seen.outcome(ctx)
}

// batchTotals counts the entries and notes that a batch has printed.
type batchTotals struct{ boards, refusals, faulty, stops, notes uint64 }

func (t *batchTotals) add(e *entry) {
	t.boards++
	switch {
	case e.Status == refused:
		t.refusals++
	case e.Status == wrong:
		t.faulty++
	case e.stopped:
		t.stops++
	}
}

// outcome returns the error that sets the batch's exit status. A refused board takes precedence
// over a board with faults, which takes precedence over a board that was stopped early.
func (t *batchTotals) outcome(ctx context.Context) error {
	boards := plural(t.boards, "board")
	switch {
	case t.refusals > 0:
		return badInput("refused %d of %s", t.refusals, boards)
	case t.faulty > 0 && ctx.Err() == nil:
		return verdict(fmt.Sprintf("found faults in %d of %s", t.faulty, boards))
	case t.stops > 0 && ctx.Err() == nil:
		return fmt.Errorf("%w on %d of %s", errStopped, t.stops, boards)
	}
	return explainStop(ctx.Err(), "after "+boards)
}

// start reads the boards and starts the work on each. It sends each entry on the channel, in the
// order of the input, just before the work on that entry begins.
func (b batch) start(ctx context.Context, args []string, entries chan<- *entry) {
	defer close(entries)
	var group errgroup.Group
	group.SetLimit(b.atOnce)
	for _, arg := range args {
		number := 0
		for reading, err := range b.boards(ctx, arg) {
			if ctx.Err() != nil {
				return
			}
			number++
			e := &entry{File: arg, Board: number, Line: reading.Line, Notes: reading.Notes, done: make(chan struct{})}
			entries <- e
			group.Go(func() error {
				defer close(e.done)
				if err == nil {
					err = b.work(ctx, reading, e)
				}
				e.end(b.withFlagAdvice(err))
				return nil
			})
		}
	}
}

// boards yields the boards that arg stands for.
func (b batch) boards(ctx context.Context, arg string) iter.Seq2[backtrack.Answer, error] {
	if isNumber(arg) {
		board, err := emptyBoard(arg)
		return only(backtrack.Answer{Board: board}, err)
	}
	text, err := b.readUnlessStalled(ctx, arg)
	if err != nil {
		return only(backtrack.Answer{}, err)
	}
	return b.boardsOf(text)
}

// readUnlessStalled returns the text of a file or of standard input. It gives up if no data arrives
// for as long as the timeout of one board.
func (b batch) readUnlessStalled(ctx context.Context, arg string) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	patience := cmp.Or(b.timeout, forever)
	stall := watchdog{time.AfterFunc(patience, cancel), patience}
	defer stall.Stop()
	return await(ctx, func() (string, error) { return b.console.readText(arg, stall) })
}

const forever = time.Duration(math.MaxInt64)

// A watchdog is a timer that restarts whenever something is written to it.
type watchdog struct {
	*time.Timer
	patience time.Duration
}

func (w watchdog) Write(p []byte) (int, error) {
	w.Reset(w.patience)
	return len(p), nil
}
