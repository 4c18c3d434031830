package backtrack

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"time"

	"github.com/backtrack/backtrack/internal/count"
	"github.com/backtrack/backtrack/internal/gpu"
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/solve"
)

// Count returns the number of solutions of b, using every core. It is far faster than a [Search],
// because it neither builds the solutions nor counts nodes. If there is an error, the number is 0.
// For a total that does not fit in 64 bits, see [MergeBig].
func Count(ctx context.Context, b *Board) (uint64, error) {
	if err := cmp.Or(checkContext(ctx), b.checkSearchable()); err != nil {
		return 0, err
	}
	if !b.isEmpty() || b.size < 6 { // A larger empty board has a fast plan.
		watch := halt.New(ctx)
		if total, ok := count.Quickly(b.forCounting(), &watch); ok {
			return total, nil
		}
	}
	tally, err := Counter{}.Count(ctx, b)
	if err != nil {
		return 0, err
	}
	return tally.Total()
}

// A Counter is [Count] with options. The zero value counts every solution on every core.
//
// A count is cut into many small tasks, by a set of rules called a plan. The tasks can be shared
// out into parts, to be counted on different machines. A [Tally] records how far a count or a part
// has got.
type Counter struct {
	// Unique counts solutions up to symmetry: those that are rotations or reflections of each other
	// count as one. The board must be empty.
	Unique bool

	// Workers limits the number of goroutines that count; 0 means one for each core.
	Workers int

	// Parts divides the count into that many parts of about equal size; 0 means 1. Part, counted
	// from 0, selects the part to count, and [Merge] adds up the parts. The division is the same on
	// every machine.
	Part, Parts int

	// Plan names the rules that cut the count into tasks, "plan-1" or "plan-2". All the parts of a
	// count must follow the same plan. The default is the plan of the saved tally, if there is one.
	// Otherwise it is the fastest plan for the board, which a later release may change. So set Plan
	// when you start a missing part of an older count; see [Tally.Plan].
	Plan string

	// Device, if set, runs the count through OpenCL. The value "gpu" selects every GPU. Any other
	// value selects each of the [Devices] whose name contains it, ignoring case. Without the build
	// tag opencl, the error wraps [errors.ErrUnsupported].
	//
	// The tally is the same on any device, so a count may be resumed on a different one. A board
	// that follows "plan-1", as a small or sparse board does, is still counted on the CPU. The CPU
	// also checks a sample of the device's sums. If the device fails, the error is [ErrDevice], and
	// if one of its sums is wrong, the error is also [ErrWrongSum].
	Device string

	// OnProgress is called on the caller's goroutine as the count begins, about ten times a second,
	// and as it ends. The count keeps running during the call.
	OnProgress func(Tally)

	kernel string // Tests set kernel to choose the implementation of the inner counting loop.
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

// Count counts the solutions of b. If ctx ends first, it returns the context's error and a tally of
// the work done so far, which [Counter.Resume] can continue.
func (c Counter) Count(ctx context.Context, b *Board) (Tally, error) {
	return c.Resume(ctx, b, Tally{})
}

// Resume continues the count from saved, which may be the zero Tally. If saved is from a count with
// another board, Unique, Part, Parts or Plan, the error is [ErrMismatch]. Whatever the error, the
// tally returned holds all the work in saved.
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

// isPlainlyDead reports whether it finds a short proof that b has no solution. It spends only a
// small fraction of the time that counting by the plan would take.
func (b *Board) isPlainlyDead(ctx context.Context, plan count.Plan) bool {
	// This guess is low, so that the proof costs only a fraction of the count.
	const nodesPerTask = 100
	if b.isEmpty() {
		return false
	}
	tasks := plan.Tasks() - 1 // A plan with one task is too small to gain from a proof.
	return solve.IsDead(ctx, b.forSolving(), nodesPerTask*float64(tasks))
}

func (b *Board) forCounting() *count.Board {
	return &count.Board{Size: b.size, Squares: b.squares, Empty: b.isEmpty()}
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

// plan returns the plan to follow, and the record of how far the count has got. The argument saved
// is nil for a new count.
func (c Counter) plan(ctx context.Context, b *Board, saved *countState) (count.Plan, count.Record, error) {
	name, fresh := c.Plan, countState{Board: b, Unique: c.Unique}
	if saved != nil {
		if err := saved.checkSameBoard(&fresh); err != nil {
			return nil, count.Record{}, err
		}
		name = cmp.Or(name, saved.Plan)
	}
	plan, err := count.NewPlan(ctx, name, b.forCounting(), c.Parts)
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
	err = saved.checkSameCount(&fresh)
	if err == nil && saved.Part != c.Part {
		err = saved.errOtherPart(&fresh)
	}
	return plan, saved.Record, err
}

func (c Counter) report(tally func() Tally) {
	if c.OnProgress != nil {
		c.OnProgress(tally())
	}
}

const progressEvery = 100 * time.Millisecond

// reportDuring runs work, and calls OnProgress at regular intervals until work returns.
func (c Counter) reportDuring(ctx context.Context, tally func() Tally, work func(context.Context) error) error {
	if c.OnProgress == nil {
		return work(ctx)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // This stops the work if OnProgress panics.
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

// numWorkers returns how many goroutines to run under the given limit, where 0 means no limit. More
// than one for each core would only slow the response to a cancellation.
func numWorkers(limit int) (int, error) {
	cores := runtime.GOMAXPROCS(0)
	return min(cmp.Or(limit, cores), cores), checkRange("the number of workers", limit, 0, math.MaxInt)
}
