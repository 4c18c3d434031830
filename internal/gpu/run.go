//go:build opencl && cgo

package gpu

import (
	"context"
	_ "embed"
	"math/big"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/backtrack/backtrack/internal/colors"
)

//go:embed pairs.cl
var pairsSource string

// An engine is an open device, which its workers share.
type engine struct {
	*connection
	device  Device
	source  string
	trusted sync.Map // has a key for each variant for which the CPU has confirmed a nonzero sum
}

func (d Device) open() (*engine, error) {
	c, err := connectAgain(d.ID)
	if err != nil {
		return nil, err
	}
	e := &engine{connection: c, device: d, source: pairsSource}
	if d.Edit != nil {
		e.source = d.Edit(e.source)
	}
	return e, nil
}

func (d Device) run(ctx context.Context, b *colors.Board, workers int, work Worker) error {
	e, err := d.open()
	if err != nil {
		return err
	}
	if err := e.run(ctx, b, d.numWorkers(workers), work); err != nil {
		e.close()
		return err
	}
	e.leaveIdle()
	return nil
}

func (e *engine) run(ctx context.Context, b *colors.Board, workers int, work Worker) error {
	if err := e.selfTest(ctx); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error {
			q, err := e.newQueue(b, e.device.Limits, workers)
			if err != nil {
				return err
			}
			defer func() { q.close() }() // The queue may get a new stream.
			w := worker{queue: q, cpu: newCPUCounter(ctx, b)}
			return work(ctx, func(box colors.Box, sum *big.Int) error { return w.count(ctx, box, sum) })
		})
	}
	return group.Wait()
}

// A worker counts boxes on a device, and checks some of the sums on the CPU.
type worker struct {
	queue     *queue
	cpu       *colors.Counter
	nextCheck time.Time
}

func (w *worker) count(ctx context.Context, box colors.Box, sum *big.Int) error {
	board := w.queue.board
	if min(len(box.EvenRows), len(box.OddRows), len(box.EvenCols), len(box.OddCols)) == 0 {
		sum.SetUint64(0)
		return nil
	}
	dark, light := board.Colors(box)
	if min(streamedQueens(dark), streamedQueens(light)) < 2 {
		w.cpu.Count(box, sum)
		return ctx.Err()
	}
	sums, err := w.queue.count(ctx, box)
	if err != nil {
		return err
	}
	sum.Set(total(sums))
	variant := w.queue.variant(dark) // the dark color's variant determines the light color's
	return w.check(ctx, variant, box, sums)
}

func total(sums []*big.Int) *big.Int {
	all := new(big.Int)
	for _, sum := range sums {
		all.Add(all, sum)
	}
	return all
}
