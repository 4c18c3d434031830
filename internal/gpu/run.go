//go:build opencl && cgo

package gpu

import (
	"context"
	_ "embed"
	"errors"
	"math/big"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/backtrack/backtrack/internal/colors"
	"github.com/backtrack/backtrack/internal/halt"
)

//go:embed pairs.cl
var pairsSource string

var errWrong = errors.New("it gave a wrong result in a check, so none of its sums is believed")

// An engine is an open device, which its workers share.
type engine struct {
	*connection
	device Device
	kernel colors.Kernel // of the CPU
	source string

	mu       sync.Mutex
	programs map[string]program // by their options
	trusted  sync.Map           // the variants that have had a sum confirmed
}

func (d Device) open(kernel colors.Kernel) (*engine, error) {
	c, err := connect(d.ID)
	if err != nil {
		return nil, err
	}
	return &engine{connection: c, device: d, kernel: kernel, source: pairsSource, programs: map[string]program{}}, nil
}

func (d Device) run(ctx context.Context, b *colors.Board, kernel colors.Kernel, workers int, work Worker) error {
	e, err := d.open(kernel)
	if err != nil {
		return err
	}
	defer e.releaseAll()
	return e.run(ctx, b, d.numWorkers(workers), work)
}

func (e *engine) run(ctx context.Context, b *colors.Board, workers int, work Worker) error {
	if err := e.selfTest(ctx); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error {
			q, err := e.newQueue(b, workers)
			if err != nil {
				return err
			}
			defer q.close()
			watch := halt.New(ctx)
			cpu := colors.NewCounter(b, e.kernel, &watch)
			return work(ctx, func(box colors.Box, sum *big.Int) error { return e.count(ctx, q, cpu, box, sum) })
		})
	}
	return group.Wait()
}

// program compiles each variant once.
func (e *engine) program(options string) (program, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if p, ok := e.programs[options]; ok {
		return p, nil
	}
	p, err := e.build(e.source, options)
	if err == nil {
		e.programs[options] = p
	}
	return p, err
}

// count also has the CPU confirm a term, the first time that a variant of the kernel
// finds something. The self-test cannot vouch for a variant that is compiled apart.
func (e *engine) count(ctx context.Context, q *queue, cpu *colors.Counter, box colors.Box, sum *big.Int) error {
	box = q.board.Trim(box)
	if min(len(box.EvenRows), len(box.OddRows), len(box.EvenCols), len(box.OddCols)) == 0 {
		sum.SetUint64(0)
		return nil
	}
	dark, light := q.board.Colors(box)
	if min(streamedQueens(dark), streamedQueens(light)) < 2 {
		cpu.Count(box, sum)
		return ctx.Err()
	}
	largest, err := q.count(ctx, box, sum)
	variant := freeColumns(q.board, dark) // which settles that of light
	if _, isTrusted := e.trusted.Load(variant); err != nil || isTrusted {
		return err
	}
	want := new(big.Int)
	cpu.Count(largest.box, want)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case want.Cmp(largest.sum) != 0:
		return errWrong
	case want.Sign() > 0:
		e.trusted.Store(variant, true)
	}
	return nil
}

// selfTest counts a small box on the device and by the plain sum.
func (e *engine) selfTest(ctx context.Context) error {
	b, box := smallBox()
	q, err := e.newQueue(b, 1)
	if err != nil {
		return err
	}
	defer q.close()
	got := new(big.Int)
	if _, err := q.count(ctx, box, got); err != nil {
		return err
	}
	if got.Cmp(colors.Plain(b, box)) != 0 {
		return errWrong
	}
	return nil
}

// smallBox has three of the six lines of each kind on an empty board of size 12, so
// that both colors need the same variant of the kernel.
func smallBox() (*colors.Board, colors.Box) {
	const all = 1<<12 - 1
	b := &colors.Board{Size: 12, Rows: all, Cols: all}
	for row := range b.Size {
		b.Legal[row] = all
	}
	var even, odd []colors.Share
	for set := colors.Lines(0); set < all; set++ {
		if set&colors.Odd == 0 && set.Len() == 3 {
			even = append(even, colors.Share{Lines: set, Weight: 1})
			odd = append(odd, colors.Share{Lines: set << 1, Weight: 2})
		}
	}
	return b, colors.Box{EvenRows: even[5:10], OddRows: odd[8:14], EvenCols: even[10:14], OddCols: odd}
}
