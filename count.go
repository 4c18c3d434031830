package backtrack

import (
	"cmp"
	"context"
	"time"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/lanes"
)

// Count returns the number of solutions of b, using every core. It is far
// faster than a [Search], because it makes no solution and counts no node.
// With an error the number is 0.
func Count(ctx context.Context, b *Board) (uint64, error) {
	tally, err := Counter{}.Count(ctx, b)
	if err != nil {
		return 0, err
	}
	return tally.Total()
}

// A Counter is [Count] with options. The zero value counts every solution on
// every core.
type Counter struct {
	// Unique counts as one the solutions that are images of each other. The
	// board must be empty.
	Unique bool

	// Workers limits the goroutines that count; 0 is one for each core.
	Workers int

	// Part, from 0, is which of Parts about equal shares to count, for [Merge]
	// to add up. The shares are the same on every machine. Parts of 0 means 1.
	Part, Parts int

	// OnProgress is called on the caller's goroutine as the count begins, about
	// ten times a second, and as it ends. The count goes on meanwhile.
	OnProgress func(Tally)

	kernel *lanes.Kernel // for tests; nil is the fastest
}

// Count counts the solutions of b. If ctx ends first, it returns the work done
// so far, for [Counter.Resume], with the context's error.
func (c Counter) Count(ctx context.Context, b *Board) (Tally, error) {
	return c.Resume(ctx, b, Tally{})
}

// Resume goes on from saved, which may be the zero Tally. If saved is from a
// count with another board, Unique, Part or Parts, the error is [ErrMismatch].
// Whatever the error, the tally returned holds all the work in saved.
func (c Counter) Resume(ctx context.Context, b *Board, saved Tally) (Tally, error) {
	c.Parts = cmp.Or(c.Parts, 1)
	workers, err := c.check(ctx, b)
	if err != nil {
		return saved, err
	}
	watch := halt.New(ctx)
	plan, ok := newPlan(b.Clone(), &watch)
	if !ok {
		return saved, ctx.Err()
	}
	state := countState{Board: plan.board, Unique: c.Unique, Plan: planName, Tasks: plan.tasks, Part: c.Part, Parts: c.Parts}
	state.Next, _ = state.span()
	if saved.state != nil {
		if err := saved.state.checkSamePart(&state); err != nil {
			return saved, err
		}
		state = saved.state.clone()
	}
	ledger := &ledger{state: state}
	c.report(ledger)
	if left := state.left(); left > 0 {
		err = c.work(ctx, plan, ledger, int(min(left, uint64(workers))), suitsLanes(b, &watch))
		c.report(ledger)
	}
	return ledger.tally(), err
}

func (c Counter) check(ctx context.Context, b *Board) (workers int, err error) {
	if err := cmp.Or(checkContext(ctx), b.checkSearchable()); err != nil {
		return 0, err
	}
	switch {
	case c.Unique && !b.isEmpty():
		return 0, errorf(ErrInvalid, "solutions up to symmetry are counted on empty boards only")
	case c.Part < 0 || c.Part >= c.Parts:
		return 0, errorf(ErrInvalid, "there is no part %d of %d: parts count from 0", c.Part, c.Parts)
	case ctx.Err() != nil:
		return 0, ctx.Err()
	}
	return numWorkers(c.Workers)
}

func (c Counter) report(l *ledger) {
	if c.OnProgress != nil {
		c.OnProgress(l.tally())
	}
}

const progressEvery = 100 * time.Millisecond

// work counts the tasks that the ledger has left, and reports meanwhile.
func (c Counter) work(ctx context.Context, p *plan, l *ledger, workers int, useLanes bool) error {
	worker := func(ctx context.Context) error {
		watch := halt.New(ctx)
		counter := taskCounter{plan: p, unique: c.Unique, watch: &watch}
		if useLanes {
			counter.lanes = lanes.NewCounter(c.chosenKernel(), &watch)
		}
		for task, ok := l.take(); ok; task, ok = l.take() {
			sum, err := counter.count(ctx, task)
			if err == nil {
				err = l.finish(task, sum)
			}
			if err != nil {
				return err
			}
			if watch.Ended() {
				return ctx.Err()
			}
		}
		return nil
	}
	if workers == 1 && c.OnProgress == nil {
		return worker(ctx)
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // OnProgress may panic
	done := startWorkers(ctx, workers, worker)
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	for {
		select {
		case err := <-done:
			return err
		case <-ticker.C:
			c.report(l)
		}
	}
}

func (c Counter) chosenKernel() lanes.Kernel {
	if c.kernel != nil {
		return *c.kernel
	}
	return lanes.Fastest()
}
