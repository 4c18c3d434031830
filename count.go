package backtrack

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/backtrack/backtrack/internal/count"
	"github.com/backtrack/backtrack/internal/gpu"
	"github.com/backtrack/backtrack/internal/solve"
)

// Count returns the number of solutions of b, using every core. It is far
// faster than a [Search], because it makes no solution and counts no node.
// With an error the number is 0. For a total past 64 bits, see [MergeBig].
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

	// Plan names the rules that cut the count into tasks, "plan-1" or "plan-2".
	// All the parts of a count must follow one. The default is that of a saved
	// tally, or else the fastest for the board, which a later release may
	// change. So name it to start a missing part of an older count; see [Tally.Plan].
	Plan string

	// Device counts through OpenCL: on every GPU if it is "gpu", and otherwise on
	// each of the [Devices] that has this in its name, in any case. The tally is the
	// same, so a count may change devices. A board that follows "plan-1", as a small
	// or sparse one does, is still counted on the CPU. Without the build tag opencl,
	// the error wraps [errors.ErrUnsupported]. The CPU checks a sample of the sums,
	// and if one is wrong, the tally beside the error has none from this call.
	Device string

	// OnProgress is called on the caller's goroutine as the count begins, about
	// ten times a second, and as it ends. The count goes on meanwhile.
	OnProgress func(Tally)

	kernel string // for tests
}

// Devices returns the names of the OpenCL devices that a [Counter] can use. Without
// the build tag opencl, the error wraps [errors.ErrUnsupported].
func Devices(ctx context.Context) ([]string, error) {
	if err := checkContext(ctx); err != nil {
		return nil, err
	}
	devices, err := gpu.List(ctx)
	var names []string
	for _, device := range devices {
		names = append(names, device.Name)
	}
	return names, err
}

func (c Counter) devices(ctx context.Context) ([]gpu.Device, error) {
	if c.Device == "" {
		return nil, nil
	}
	devices, err := gpu.Find(ctx, c.Device)
	if errors.Is(err, gpu.ErrNoDevice) {
		return nil, errorf(ErrInvalid, "%v", err)
	}
	return devices, err
}

// Count counts the solutions of b. If ctx ends first, it returns the work done
// so far, for [Counter.Resume], with the context's error.
func (c Counter) Count(ctx context.Context, b *Board) (Tally, error) {
	return c.Resume(ctx, b, Tally{})
}

// Resume goes on from saved, which may be the zero Tally. If saved is from a
// count with another board, Unique, Part, Parts or Plan, the error is [ErrMismatch].
// Whatever the error, the tally returned holds all the work in saved.
func (c Counter) Resume(ctx context.Context, b *Board, saved Tally) (Tally, error) {
	c.Parts = cmp.Or(c.Parts, 1)
	workers, err := c.check(ctx, b)
	if err != nil {
		return saved, err
	}
	devices, err := c.devices(ctx)
	if err != nil {
		return saved, err
	}
	board := b.Clone()
	plan, record, err := c.plan(ctx, board, saved.state)
	if err != nil {
		return saved, err
	}
	ledger := count.NewLedger(record)
	tally := func() Tally { return Tally{&countState{board, c.Unique, ledger.Record()}} }
	c.report(tally)
	if record.Remaining() == 0 {
		return tally(), nil
	}

	options := count.Options{
		Unique:  c.Unique,
		Workers: int(min(record.Remaining(), uint64(workers))),
		Kernel:  c.kernel,
		Devices: devices,
	}
	work := func(ctx context.Context) error {
		if board.isPlainlyDead(ctx, plan) {
			ledger.FinishEmpty()
			return nil
		}
		return count.Run(ctx, plan, ledger, options)
	}
	err = c.reportDuring(ctx, tally, work)
	c.report(tally)
	return tally(), err
}

// isPlainlyDead looks for a short proof that b has no solution, for a small part
// of the time that its plan would take.
func (b *Board) isPlainlyDead(ctx context.Context, plan count.Plan) bool {
	const nodesPerTask = 100 // a low guess, so that the proof costs a fraction of the count
	if b.isEmpty() {
		return false
	}
	tasks := plan.Tasks() - 1 // a plan of one task is too small to gain
	return solve.IsDead(ctx, b.forSolving(), nodesPerTask*float64(tasks))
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

// plan returns the plan to follow, and how far it has got. Saved may be nil.
func (c Counter) plan(ctx context.Context, b *Board, saved *countState) (count.Plan, count.Record, error) {
	name := c.Plan
	if name == "" && saved != nil {
		name = saved.Plan
	}
	fresh := countState{Board: b, Unique: c.Unique}
	if saved != nil {
		if err := saved.checkSameBoard(&fresh); err != nil {
			return nil, count.Record{}, err
		}
	}
	board := &count.Board{Size: b.size, Squares: b.squares, Empty: b.isEmpty()}
	plan, err := count.NewPlan(ctx, name, board, c.Parts)
	switch {
	case errors.Is(err, count.ErrNoPlan) && c.Plan == "":
		return nil, count.Record{}, errorf(ErrMismatch, "the tally follows %s, and %v", name, err)
	case errors.Is(err, count.ErrNoPlan):
		return nil, count.Record{}, errorf(ErrInvalid, "%v", err)
	case err != nil:
		return nil, count.Record{}, err
	}
	fresh.Record = count.NewRecord(plan.Name(), plan.Tasks(), c.Part, c.Parts)
	if saved == nil {
		return plan, fresh.Record, nil
	}
	return plan, saved.Record, saved.checkSamePart(&fresh)
}

func (c Counter) report(tally func() Tally) {
	if c.OnProgress != nil {
		c.OnProgress(tally())
	}
}

const progressEvery = 100 * time.Millisecond

// reportDuring runs work, and reports meanwhile.
func (c Counter) reportDuring(ctx context.Context, tally func() Tally, work func(context.Context) error) error {
	if c.OnProgress == nil {
		return work(ctx)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // OnProgress may panic
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()
	ticker := time.NewTicker(progressEvery)
	defer ticker.Stop()
	for {
		select {
		case err := <-done:
			return err
		case <-ticker.C:
			c.report(tally)
		}
	}
}

// numWorkers returns how many goroutines to run for a limit, where 0 is none.
// More than one per core would only slow the reply to a cancellation.
func numWorkers(limit int) (int, error) {
	cores := runtime.GOMAXPROCS(0)
	if limit < 0 {
		return 0, errorf(ErrInvalid, "the number of workers is %d; it must be at least 0", limit)
	}
	if limit == 0 {
		return cores, nil
	}
	return min(limit, cores), nil
}
