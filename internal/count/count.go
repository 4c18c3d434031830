// Package count cuts a count of solutions into tasks, and adds them up.
//
// A plan numbers the tasks of a board. An engine counts one task, and any
// engine gives a task the same number. The ledger knows which tasks are in the
// sum. A saved count is a ledger's record and the name of its plan, so a plan
// never changes once it is released. Engines may.
package count

import (
	"context"
	"math/big"

	"golang.org/x/sync/errgroup"

	"github.com/backtrack/backtrack/internal/halt"
)

// A Plan cuts the count of one board into numbered tasks. It depends on the
// board alone, and finds any task from its number.
type Plan interface {
	// Tasks returns how many tasks there are, from 1 to MaxTasks.
	Tasks() uint64

	// counter returns an engine for one goroutine.
	counter(o Options, watch *halt.Watch) taskCounter
}

// MaxTasks keeps a task's number exact in any reader of JSON.
const MaxTasks = 1 << 52

// A taskCounter sets sum to what a task adds to the count. If its watch ends
// first, the sum means nothing.
type taskCounter func(task uint64, sum *big.Int)

// NewPlan returns the plan of that name for b, which must not change
// afterwards. The plan is nil if there is no such name. If ctx ends first, the
// error is its own.
func NewPlan(ctx context.Context, name string, b *Board) (Plan, error) {
	if name != Plan1 {
		return nil, nil
	}
	watch := halt.New(ctx)
	return newPlan1(b, &watch), ctx.Err()
}

// Options say how to count.
type Options struct {
	// Unique adds the solutions that each turn or flip leaves unchanged, so
	// that the whole count is Symmetries times the number of classes.
	Unique  bool
	Workers int    // at least 1
	Kernel  string // one of Kernels, for tests; "" is the fastest
}

// Run counts the tasks that the ledger has left, until ctx ends.
func Run(ctx context.Context, p Plan, l *Ledger, o Options) error {
	work := func() error {
		watch := halt.New(ctx)
		count, sum := p.counter(o, &watch), new(big.Int)
		for task, ok := l.take(); ok; task, ok = l.take() {
			count(task, sum)
			if err := ctx.Err(); err != nil {
				return err // the task may have been cut short
			}
			l.finish(task, sum)
			if watch.Ended() {
				return ctx.Err()
			}
		}
		return nil
	}
	if o.Workers == 1 {
		return work()
	}
	var group errgroup.Group
	for range o.Workers {
		group.Go(work)
	}
	return group.Wait()
}
