package main

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"
	"time"

	"github.com/backtrack/backtrack"
)

func (f countFlags) countEach(boards []string) error {
	if err := f.refuseWith("each", "checkpoint", "shard"); err != nil {
		return err
	}
	workers := f.counter.Workers
	if workers < 0 { // the library would say so for every board
		return f.usageError("-workers is %d; it must be at least 0", workers)
	}
	if f.counter.Device != "" {
		return f.countEachOnDevice(boards)
	}
	atOnce := runtime.GOMAXPROCS(0)
	if workers > 0 {
		atOnce = min(atOnce, workers)
	}
	shared := &sharedCounter{counter: *f.counter, timeout: cmp.Or(*f.timeout, forever)}
	b := batch{input: f.in, timeout: *f.timeout, atOnce: atOnce, boardsOf: f.in.parseBoards, work: shared.fillEntry}
	return b.run(boards)
}

// countEachOnDevice takes one board at a time, since each may use all of a device's memory.
func (f countFlags) countEachOnDevice(boards []string) error {
	ctx, stop := f.console.interruptible(*f.timeout)
	defer stop()
	// A name that matches no device is refused once, and not for every board.
	if _, err := (backtrack.Counter{Device: f.counter.Device}).Count(ctx, new(backtrack.Board)); err != nil {
		return explainStop(err, "while looking for the device")
	}
	b := batch{input: f.in, timeout: *f.timeout, atOnce: 1, boardsOf: f.in.parseBoards}
	b.work = func(ctx context.Context, given backtrack.Answer, e *entry) error {
		ctx, cancel := within(ctx, *f.timeout)
		defer cancel()
		tally, err := f.counter.Count(ctx, given.Board)
		if note := deviceNote(*f.counter, tally); note != "" {
			e.Notes = append(e.Notes, note)
		}
		if err != nil {
			return err
		}
		return e.setTotal(tally)
	}
	return b.run(boards)
}

// A sharedCounter counts small boards side by side, on a core each. One that proves
// large waits for all the cores, since its share of the work is not known before.
type sharedCounter struct {
	counter backtrack.Counter
	timeout time.Duration // for each board, not counting the wait for cores
	cores   sync.RWMutex  // a reader has one core, and the writer has all
}

// oneCoreTime is how long a board is taken for a small one.
const oneCoreTime = 100 * time.Millisecond

func (s *sharedCounter) fillEntry(ctx context.Context, given backtrack.Answer, e *entry) error {
	board := given.Board
	tally, err := s.begin(ctx, board)
	if errors.Is(err, context.DeadlineExceeded) && s.timeout > oneCoreTime {
		tally, err = s.finish(ctx, board, tally)
	}
	if err != nil {
		return err
	}
	return e.setTotal(tally)
}

func (e *entry) setTotal(tally backtrack.Tally) error {
	total, err := backtrack.MergeBig(tally)
	e.Status = "counted"
	e.Total = total.String()
	return err
}

// begin counts on one core, for a moment.
func (s *sharedCounter) begin(ctx context.Context, board *backtrack.Board) (backtrack.Tally, error) {
	s.cores.RLock()
	defer s.cores.RUnlock()
	ctx, cancel := context.WithTimeout(ctx, min(oneCoreTime, s.timeout))
	defer cancel()
	alone := s.counter
	alone.Workers = 1
	return alone.Resume(ctx, board, backtrack.Tally{})
}

// finish goes on with all the cores, for the rest of the time.
func (s *sharedCounter) finish(ctx context.Context, b *backtrack.Board, t backtrack.Tally) (backtrack.Tally, error) {
	s.cores.Lock()
	defer s.cores.Unlock()
	ctx, cancel := context.WithTimeout(ctx, s.timeout-oneCoreTime)
	defer cancel()
	return s.counter.Resume(ctx, b, t)
}
