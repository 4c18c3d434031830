// Package count cuts a count of solutions into tasks, and adds them up.
//
// A plan numbers the tasks of a board. An engine counts one task, and any
// engine gives a task the same number. The ledger knows which tasks are in the
// sum. A saved count is a ledger's record and the name of its plan, so a plan
// never changes once it is released. Engines may.
package count

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"golang.org/x/sync/errgroup"

	"github.com/backtrack/backtrack/internal/gpu"
	"github.com/backtrack/backtrack/internal/halt"
)

// A Plan cuts the count of one board into numbered tasks. It depends only
// on the board and the number of parts, and finds any task from its number.
type Plan interface {
	Name() string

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

// ErrNoPlan is a name that no plan has, or a plan that cannot cut the board.
var ErrNoPlan = errors.New("there is no plan")

// NewPlan returns the plan of that name for b, which must not change
// afterwards. For "" it is the plan of the fastest engine. The error is
// ErrNoPlan, or that of ctx.
func NewPlan(ctx context.Context, name string, b *Board, parts int) (Plan, error) {
	watch := halt.New(ctx)
	engine := byColors
	switch {
	case name == "":
		engine = chooseEngine(b, byColors, &watch)
	case name == Plan1:
		engine = chooseEngine(b, byLanes, &watch)
	case name != Plan2:
		return nil, fmt.Errorf("%w %q; this release has %s and %s", ErrNoPlan, name, Plan1, Plan2)
	case b.Size > maxPlan2Size:
		return nil, fmt.Errorf("%w %q for a board of size %d; it goes up to %d", ErrNoPlan, name, b.Size, maxPlan2Size)
	}
	if engine == byColors {
		return newPlan2(b, parts, shortcuts{flips: b.Empty, transposition: b.Empty}), ctx.Err()
	}
	p := newPlan1(b, &watch)
	p.engine = engine
	return p, ctx.Err()
}

// Options say how to count.
type Options struct {
	// Unique adds the solutions that each turn or flip leaves unchanged, so
	// that the whole count is Symmetries times the number of classes.
	Unique  bool
	Workers int    // at least 1
	Kernel  string // for tests; an engine without a kernel of that name takes its fastest

	// Devices count the tasks of plan-2 in place of the CPU, each with up to Workers goroutines.
	Devices []gpu.Device
}

// Run counts the tasks that the ledger has left, until ctx ends or a device fails.
func Run(ctx context.Context, p Plan, l *Ledger, o Options) error {
	if byColors, ok := p.(*plan2); ok && len(o.Devices) > 0 {
		return byColors.runOnDevices(ctx, l, o)
	}
	work := func() error {
		watch := halt.New(ctx)
		count := p.counter(o, &watch)
		return l.drain(ctx, func(task uint64, sum *big.Int) error {
			count(task, sum)
			return nil
		})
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

// drain counts one task after another. One that fails or is cut short stays pending.
func (l *Ledger) drain(ctx context.Context, count func(task uint64, sum *big.Int) error) error {
	sum := new(big.Int)
	for ctx.Err() == nil {
		task, ok := l.take()
		if !ok {
			return nil
		}
		if err := count(task, sum); err != nil {
			return err
		}
		if ctx.Err() == nil {
			l.finish(task, sum)
		}
	}
	return ctx.Err()
}
