package count

import (
	"math"
	"math/big"
	"slices"

	"github.com/backtrack/backtrack/internal/colors"
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/lanes"
	"github.com/backtrack/backtrack/internal/legal"
)

// An engine is a way to count. The colors count the tasks of plan-2, and the
// other two those of plan-1.
type engine int

const (
	bySearch engine = iota // any board
	byLanes                // hundreds of times faster for each node, but only in row order
	byColors               // far fewer steps, but no fewer on a sparse board
)

// chooseEngine returns the fastest engine for b, up to the last one allowed. It
// looks at the board alone, so that all the parts of a count agree on a plan.
func chooseEngine(b *Board, last engine, watch *halt.Watch) engine {
	// Costs are in nodes of the lanes, by measurement. That of the colors is
	// doubled, to leave a close call to the lanes, which have the widest kernel.
	const searchNode, colorsLeaf, minColorsRows = 1000, 14, 14
	colorsFit := last >= byColors && b.Size <= colors.MaxSize && b.numOpen() >= minColorsRows
	switch {
	case b.Size > lanes.Width:
		return bySearch
	case b.Empty && colorsFit:
		return byColors
	case b.Empty || b.numOpen() < minColorsRows:
		return byLanes
	}
	costs := []float64{bySearch: math.Inf(1), byLanes: float64(estimateNodes(b, topRow, watch)), byColors: math.Inf(1)}
	if b.numOpen() >= 16 { // or the estimate costs more than it can save
		costs[bySearch] = searchNode * float64(estimateNodes(b, quickTightestLine, watch)+1)
	}
	if colorsFit {
		costs[byColors] = colorsLeaf * colors.Effort(b.forColors())
	}
	return engine(slices.Index(costs, slices.Min(costs)))
}

func (p *plan1) counter(o Options, watch *halt.Watch) taskCounter {
	count := func(b *Board) uint64 { return countBySearch(b, watch) }
	if p.engine == byLanes {
		kernel := pickKernel(lanes.Kernels(), o.Kernel, func(k lanes.Kernel) (string, bool) { return k.Name, k.Supported })
		counter := lanes.NewCounter(kernel, watch)
		count = func(b *Board) uint64 { return counter.Count(b.forLanes()) }
	}
	var factor big.Int
	return func(task uint64, sum *big.Int) {
		b, weight := p.task(task, watch)
		if b == nil {
			sum.SetUint64(0)
			return
		}
		found := count(b) // one by one, so 64 bits outlast any machine
		if o.Unique {
			found += countSymmetric(b, watch)
		}
		sum.Mul(sum.SetUint64(found), factor.SetUint64(weight))
	}
}

func (p *plan2) counter(o Options, watch *halt.Watch) taskCounter {
	kernel := pickKernel(colors.Kernels(), o.Kernel, func(k colors.Kernel) (string, bool) { return k.Name, k.Supported })
	counter := colors.NewCounter(p.board.forColors(), kernel, watch)
	return func(task uint64, sum *big.Int) {
		counter.Count(p.box(task), sum)
		if o.Unique {
			for b := range p.openings(task) {
				sum.Add(sum, new(big.Int).SetUint64(countSymmetric(b, watch)))
			}
		}
	}
}

// pickKernel returns the kernel with a name, or else the first that this
// processor can run. The last one runs anywhere.
func pickKernel[K lanes.Kernel | colors.Kernel](kernels []K, name string, about func(K) (name string, supported bool)) K {
	var chosen K
	for _, k := range slices.Backward(kernels) {
		if own, supported := about(k); own == name {
			return k
		} else if supported {
			chosen = k
		}
	}
	return chosen
}

func (b *Board) forLanes() lanes.Board {
	board := lanes.Board{Free: mask(b.Squares.Open(legal.Cols)), Rows: make([]lanes.Row, 0, b.numOpen())}
	for row := range b.Squares.Open(legal.Rows).All() {
		board.Rows = append(board.Rows, lanes.Row{Index: row, Legal: mask(b.legalSquares(line{legal.Rows, row}))})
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
