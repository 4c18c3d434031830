// Package count divides the counting of a board's solutions into tasks, and adds up their results.
//
// A plan is a set of rules that divides a board into numbered tasks. An engine is an algorithm that
// counts one task, and every engine that can count a task gets the same result for it. A kernel is
// an engine's inner loop, written for one kind of processor. A ledger keeps the sum so far, and
// knows which tasks are included in it. A count can also be split into parts, which are ranges of
// tasks that run separately.
//
// A saved count holds the name of its plan and a record of its ledger, but no description of the
// tasks. So a plan must never change once it is released. Engines may change.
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

// A Plan divides the count of one board into numbered tasks. The tasks depend only on the board and
// the number of parts, and a plan can construct any task from its number.
type Plan interface {
	Name() string

	// Tasks returns how many tasks there are, from 1 to MaxTasks.
	Tasks() uint64

	// counter returns a function that counts tasks, for use by one goroutine.
	counter(o Options, watch *halt.Watch) taskCounter
}

// MaxTasks is the most tasks that a plan may have. It is small enough that a JSON reader that uses
// floating point still reads every task number exactly.
const MaxTasks = 1 << 52

// A taskCounter sets sum to what a task adds to the count. If the counter's watch ends first, sum
// is meaningless. Only a device can return an error.
type taskCounter func(task uint64, sum *big.Int) error

// ErrNoPlan reports that no plan has the given name, or that the plan cannot handle the board.
var ErrNoPlan = errors.New("there is no plan")

// NewPlan returns the named plan for b. The board must not change afterwards. If name is empty,
// NewPlan chooses the plan of the engine that is fastest for b. An error either wraps ErrNoPlan or
// is the error of ctx.
func NewPlan(ctx context.Context, name string, b *Board, parts int) (Plan, error) {
	watch := halt.New(ctx)
	switch {
	case name == Plan1, name == "" && !suitsColors(b, &watch):
		return newPlan1(b, &watch), ctx.Err()
	case name != Plan2 && name != "":
		return nil, fmt.Errorf("%w %q; this release has %s and %s", ErrNoPlan, name, Plan1, Plan2)
	case b.Size > maxPlan2Size:
		const tooLarge = "%w %q for a board of size %d; that plan only goes up to %d"
		return nil, fmt.Errorf(tooLarge, ErrNoPlan, name, b.Size, maxPlan2Size)
	}
	return newPlan2(b, parts, shortcuts{flips: b.Empty, transposition: b.Empty}), ctx.Err()
}

// Options say how to count.
type Options struct {
	// Unique also adds, for each rotation and reflection, the solutions that it leaves unchanged.
	// The total is then Symmetries times the number of solutions that are distinct up to symmetry.
	Unique  bool
	Workers int // the number of goroutines; at least 1

	// Kernel lets tests choose a kernel by name. An engine that has no kernel of that name uses its
	// fastest one.
	Kernel string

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
		return l.drain(ctx, p.counter(o, &watch))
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

// drain counts the ledger's remaining tasks, one after another. A task that fails or is interrupted
// stays pending.
func (l *Ledger) drain(ctx context.Context, count taskCounter) error {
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
