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
	aboutEach = "take every board of every BOARD, and print one line of JSON for each"
	refused   = "refused"

	maxWaiting   = 1 << 14 // entries that may wait for a slow one before them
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
	Error     string          `json:"error,omitempty"`
	Notes     []string        `json:"notes,omitempty"`

	stopped bool
	done    chan struct{}
}

// end records why the work on a board was not finished, if it was not.
func (e *entry) end(err error) {
	switch {
	case errors.Is(err, backtrack.ErrNodeLimit):
		e.Status, e.stopped = backtrack.Stopped.String(), true
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		e.Status, e.stopped = backtrack.Canceled.String(), true
	case err != nil:
		e.Status, e.Error, e.Solutions, e.Nodes = refused, err.Error(), nil, nil
	}
}

// A batch does the same work on many boards.
type batch struct {
	*input
	timeout time.Duration // for each board
	atOnce  int
	work    func(context.Context, *backtrack.Board, *entry) error // it keeps the timeout
}

// run prints an entry for each board, in the order of the input.
func (b batch) run(args []string) error {
	if len(args) == 0 {
		return b.usageError("-each needs a BOARD, or several")
	}
	if err := b.checkUsed(args); err != nil {
		return err
	}
	ctx, stop := interruptible(0)
	defer stop()
	entries := make(chan *entry, maxWaiting)
	go b.start(ctx, args, entries)

	out := newPromptWriter(b.console.out, stop)
	var boards, refusals, stops, notes uint64
	for e := range entries {
		<-e.done
		line, err := json.Marshal(e)
		if cmp.Or(err, out.write(string(line)+"\n")) != nil {
			stop()
		}
		for _, note := range e.Notes {
			if notes++; notes <= maxNoteLines {
				b.console.note(fmt.Sprintf("%s, board %d", inputName(e.File), e.Board), note)
			}
		}
		if boards++; e.Status == refused {
			refusals++
		} else if e.stopped {
			stops++
		}
	}
	if notes > maxNoteLines {
		b.console.logf("backtrack: note: the output has %s\n", plural(notes-maxNoteLines, "more note"))
	}
	switch err := out.flush(); {
	case err != nil:
		return err
	case refusals > 0:
		return badInput("refused %d of %s", refusals, plural(boards, "board"))
	case stops > 0 && ctx.Err() == nil:
		return fmt.Errorf("%w on %d of %s", errStopped, stops, plural(boards, "board"))
	}
	return explainStop(ctx.Err(), "after "+plural(boards, "board"))
}

// start sends each entry as its work begins.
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
					err = b.work(ctx, reading.Board, e)
				}
				e.end(err)
				return nil
			})
		}
	}
}

// boards yields the boards that arg stands for. A file is given up if it sends
// nothing for as long as a board may take.
func (b batch) boards(ctx context.Context, arg string) iter.Seq2[backtrack.Reading, error] {
	var reading backtrack.Reading
	var err error
	if isNumber(arg) {
		reading.Board, err = emptyBoard(arg)
	} else {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		patience := cmp.Or(b.timeout, forever)
		stall := watchdog{time.AfterFunc(patience, cancel), patience}
		defer stall.Stop()
		var text string
		if text, err = await(ctx, func() (string, error) { return b.console.readText(arg, stall) }); err == nil {
			return b.parser.All(text)
		}
	}
	return func(yield func(backtrack.Reading, error) bool) { yield(reading, err) }
}

const forever = time.Duration(math.MaxInt64)

// A watchdog is a timer that every write puts off.
type watchdog struct {
	*time.Timer
	patience time.Duration
}

func (w watchdog) Write(p []byte) (int, error) {
	w.Reset(w.patience)
	return len(p), nil
}
