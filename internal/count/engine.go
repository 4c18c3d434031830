package count

import (
	"math/big"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/lanes"
	"github.com/backtrack/backtrack/internal/legal"
)

// suitsLanes reports whether the lanes will count b sooner than the general
// search. They are hundreds of times faster for each node, but must take the
// rows in order, which on some blocked boards costs far more than that.
func suitsLanes(b *Board, watch *halt.Watch) bool {
	const lanesPerSearchNode = 1000
	if b.Size > lanes.Width {
		return false
	}
	return b.Empty || b.numOpen() < 16 ||
		estimateNodes(b, topRow, watch)/lanesPerSearchNode <= estimateNodes(b, quickTightestLine, watch)
}

func (p *plan1) counter(o Options, watch *halt.Watch) taskCounter {
	count := func(b *Board) uint64 { return countBySearch(b, watch) }
	if suitsLanes(p.board, watch) {
		kernel := lanes.Fastest()
		if i := slices.IndexFunc(lanes.Kernels(), func(k lanes.Kernel) bool { return k.Name == o.Kernel }); i >= 0 {
			kernel = lanes.Kernels()[i]
		}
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

func (b *Board) forLanes() lanes.Board {
	board := lanes.Board{Free: mask(b.Squares.Open(legal.Cols)), Rows: make([]lanes.Row, 0, b.numOpen())}
	for row := range b.Squares.Open(legal.Rows).All() {
		board.Rows = append(board.Rows, lanes.Row{Index: row, Legal: mask(b.legalSquares(line{legal.Rows, row}))})
	}
	return board
}
