package count

import (
	"context"
	"errors"
	"math/big"
	"math/bits"

	"golang.org/x/sync/errgroup"

	"github.com/backtrack/backtrack/internal/colors"
	"github.com/backtrack/backtrack/internal/gpu"
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/lanes"
)

// There are three engines. The color-split engine (package colors) counts the tasks of plan-2. It
// takes the fewest steps by far, but gains nothing from a sparse board. The other two count the tasks
// of plan-1. The search engine (search.go) works on any board. The lanes engine (package lanes) is
// hundreds of times faster per node, but must fill the rows in order.

// suitsLanes reports whether the lanes engine counts b faster than the search engine does.
func suitsLanes(b *Board, watch *halt.Watch) bool {
	const lanesPerNode = 1000 // the nodes that the lanes engine visits while the search visits one
	switch {
	case b.Size > lanes.Width:
		return false
	case b.Empty || b.numOpen() < 16:
		return true
	}
	return estimateNodes(b, topRow, watch)/lanesPerNode <= b.treeSize(watch)
}

// suitsColors reports whether the color-split engine should count b. Its thresholds were measured
// so that the engine is chosen when it is at least twice as fast. It ignores the kind of processor,
// because the parts of a count must agree on a plan even on different machines.
func suitsColors(b *Board, watch *halt.Watch) bool {
	if b.Size > colors.MaxSize || b.numOpen() < 15 {
		return false
	}
	if b.Empty {
		return true
	}
	effort := colors.Effort(b.forColors())
	if float64(b.treeSize(watch)) <= effort/2 {
		return false
	}
	inRowOrder := estimateNodes(b, topRow, watch)
	return float64(inRowOrder) > 14*effort
}

func (p *plan1) counter(o Options, watch *halt.Watch) taskCounter {
	count := func(b *Board) uint64 { return countBySearch(b, watch) }
	if p.usesLanes {
		counter := lanes.NewCounter(lanes.ChooseKernel(o.Kernel), watch)
		count = func(b *Board) uint64 { return counter.Count(b.forLanes()) }
	}
	var factor big.Int
	return func(task uint64, sum *big.Int) error {
		b, weight := p.task(task, watch)
		if b == nil {
			sum.SetUint64(0)
			return nil
		}
		found := count(b) // no machine can find 2^64 solutions one at a time
		if o.Unique {
			found += countSymmetric(b, watch)
		}
		sum.SetUint64(found)
		sum.Mul(sum, factor.SetUint64(weight))
		return nil
	}
}

func (p *plan2) counter(o Options, watch *halt.Watch) taskCounter {
	cpu := colors.NewCounter(p.board.forColors(), colors.ChooseKernel(o.Kernel), watch)
	return p.counterOver(func(box colors.Box, sum *big.Int) error {
		cpu.Count(box, sum)
		return nil
	}, o, watch)
}

// counterOver returns a counter that leaves the box of each task to count.
func (p *plan2) counterOver(count gpu.BoxCounter, o Options, watch *halt.Watch) taskCounter {
	return func(task uint64, sum *big.Int) error {
		err := count(p.Box(task), sum)
		if err == nil && o.Unique {
			for b := range p.openings(task) {
				sum.Add(sum, new(big.Int).SetUint64(countSymmetric(b, watch)))
			}
		}
		return err
	}
}

// runOnDevices counts the ledger's remaining tasks on o.Devices. If one device fails, all of them
// stop.
func (p *plan2) runOnDevices(ctx context.Context, l *Ledger, o Options) error {
	work := func(ctx context.Context, count gpu.BoxCounter) error {
		watch := halt.New(ctx)
		return l.drain(ctx, p.counterOver(count, o, &watch))
	}
	before := l.Record()
	board := p.board.forColors()
	group, ctx := errgroup.WithContext(ctx)
	for _, device := range o.Devices {
		group.Go(func() error { return device.Run(ctx, board, o.Workers, work) })
	}
	err := group.Wait()
	if errors.Is(err, gpu.ErrWrong) {
		l.revert(before) // only a few sums are checked, so other sums may be wrong too
	}
	return err
}

// KernelNames returns the names of the kernels that the color-split engine and the lanes engine
// choose on this processor.
func KernelNames() (ofColors, ofLanes string) {
	return colors.ChooseKernel("").Name, lanes.ChooseKernel("").Name
}

func (b *Board) forLanes() lanes.Board {
	rows, cols := b.Squares.OpenMasks()
	board := lanes.Board{Free: uint32(cols), Rows: make([]lanes.Row, 0, b.numOpen())}
	for ; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		board.Rows = append(board.Rows, lanes.Row{Index: row, Legal: uint32(b.Squares.RowMask(row))})
	}
	return board
}

func (b *Board) forColors() *colors.Board {
	open := b.forLanes()
	board := &colors.Board{Size: b.Size, Cols: colors.Lines(open.Free)}
	for _, row := range open.Rows {
		board.Rows |= 1 << row.Index
		board.Legal[row.Index] = colors.Lines(row.Legal)
	}
	return board
}
