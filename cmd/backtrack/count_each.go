package main

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/backtrack/backtrack"
)

func (f countFlags) countEach(boards []string) error {
	if err := f.refuseWith("each", "checkpoint", "shard"); err != nil {
		return err
	}
	if f.counter.Device != "" {
		return f.countEachOnDevice(boards)
	}
	shared := &sharedCounter{counter: *f.counter, timeout: cmp.Or(*f.timeout, forever)}
	b := batch{input: f.in, timeout: *f.timeout, atOnce: f.counter.Workers, boardsOf: f.in.parseBoards}
	b.work = shared.fillEntry
	return b.run(boards)
}

// countEachOnDevice counts one board at a time, since one board may use all of a device's memory.
func (f countFlags) countEachOnDevice(boards []string) error {
	ctx, stop := f.console.interruptible(*f.timeout)
	defer stop()
	// Counting a board of size 0 checks the device's name, so that a wrong name is reported once
	// and not for every board.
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

// A sharedCounter shares the CPU cores among many boards. The work that a board needs is not known
// in advance, so each board starts on one core, side by side with other boards. A board that is
// unfinished after oneCoreTime waits until it can have all the cores.
type sharedCounter struct {
	counter backtrack.Counter
	timeout time.Duration // Each board gets this long, not counting its wait for cores.
	cores   sync.RWMutex  // A read lock stands for one core, and the write lock for all of them.
}

// oneCoreTime is how long a board is counted on one core before it asks for all the cores.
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

// begin counts a board on one core, for at most oneCoreTime.
func (s *sharedCounter) begin(ctx context.Context, board *backtrack.Board) (backtrack.Tally, error) {
	s.cores.RLock()
	defer s.cores.RUnlock()
	ctx, cancel := context.WithTimeout(ctx, min(oneCoreTime, s.timeout))
	defer cancel()
	alone := s.counter
	alone.Workers = 1
	return alone.Resume(ctx, board, backtrack.Tally{})
}

// finish resumes a count on all the cores, for what remains of the board's timeout.
func (s *sharedCounter) finish(ctx context.Context, b *backtrack.Board, t backtrack.Tally) (backtrack.Tally, error) {
	s.cores.Lock()
	defer s.cores.Unlock()
	ctx, cancel := context.WithTimeout(ctx, s.timeout-oneCoreTime)
	defer cancel()
	return s.counter.Resume(ctx, b, t)
}
