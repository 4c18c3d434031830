package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/halt"
)

const (
	aboutEach = "process every board in every BOARD, and print one line of JSON for each"
	refused   = "refused"

	maxWaiting = 1 << 14 // This many entries may queue up behind a slow one.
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

// A batch does the same work on many boards, for -each.
type batch struct {
	*flags
	atOnce int
	parse  func(text string) readings
	// work fills in the entry for one board. It must apply the timeout itself.
	work func(context.Context, backtrack.Answer, *entry) error
}

// run prints an entry for each board, in the order of the input. In the error that it returns, a
// refused board takes precedence over a board with faults, and that over a board that was stopped.
func (b batch) run(ctx context.Context, args []string) error {
	entries := make(chan *entry, maxWaiting)
	go b.start(ctx, args, entries)

	out := json.NewEncoder(b.console.out)
	notes := noteLog{console: b.console}
	var printed, stops uint64
	byStatus := map[string]uint64{}
	for e := range entries {
		<-e.done
		if e.failure != nil {
			return e.failure
		}
		if err := out.Encode(e); err != nil {
			return err
		}
		notes.add(fmt.Sprintf("%s, board %d", inputName(e.File), e.Board), e.Notes)
		printed++
		byStatus[e.Status]++
		if e.stopped {
			stops++
		}
	}
	notes.end("the output")

	boards := plural(printed, "board")
	switch {
	case byStatus[refused] > 0:
		return badInput("refused %d of %s", byStatus[refused], boards)
	case ctx.Err() != nil:
		return explainStop(ctx.Err(), "after "+boards)
	case byStatus[wrong] > 0:
		return verdict(fmt.Sprintf("found faults in %d of %s", byStatus[wrong], boards))
	case stops > 0:
		return fmt.Errorf("%w on %d of %s", errStopped, stops, boards)
	}
	return nil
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

// boards yields the boards that arg stands for. It gives up on a file if no data arrives for as long
// as the timeout of one board.
func (b batch) boards(ctx context.Context, arg string) readings {
	if isNumber(arg) {
		board, err := emptyBoard(arg)
		return only(backtrack.Answer{Board: board}, err)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stall := watchdog{time.AfterFunc(b.timeout, cancel), b.timeout}
	defer stall.Stop()
	text, err := halt.Await(ctx, 0, func() (string, error) { return b.console.readText(arg, stall) })
	if err != nil {
		return only(backtrack.Answer{}, err)
	}
	return b.parse(text)
}

// A watchdog is a timer that restarts whenever something is written to it.
type watchdog struct {
	*time.Timer
	patience time.Duration
}

func (w watchdog) Write(p []byte) (int, error) {
	w.Reset(w.patience)
	return len(p), nil
}
