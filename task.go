package backtrack

import (
	"context"
	"math/bits"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/lanes"
)

// A taskCounter counts tasks of one plan, on one goroutine.
type taskCounter struct {
	plan   *plan
	unique bool
	watch  *halt.Watch
	lanes  *lanes.Counter // nil if the general search is to count
}

// suitsLanes reports whether the lanes will count b sooner than the general
// search. They are hundreds of times faster for each node, but must take the
// rows in order, which on some blocked boards costs far more than that.
func suitsLanes(b *Board, watch *halt.Watch) bool {
	const lanesPerSearchNode = 1000
	if b.size > lanes.Width {
		return false
	}
	if b.isEmpty() || b.numOpen() < 16 {
		return true
	}
	inOrder, _ := estimateNodes(b, RowOrder{}, watch)
	byMRV, _ := estimateNodes(b, MRVLines{}, watch)
	return inOrder/lanesPerSearchNode <= byMRV
}

// count returns what task i adds to the sum.
func (t taskCounter) count(ctx context.Context, i uint64) (uint64, error) {
	b, weight := t.plan.task(i, t.watch)
	if b == nil {
		return 0, ctx.Err()
	}
	var found uint64
	if t.lanes != nil {
		found, _ = t.lanes.Count(b.forLanes())
	} else {
		run := Search{Strategy: MRVLines{}}.start(b)
		run.proceed(ctx, nil)
		found = run.stats.Solutions
	}
	// By Burnside's lemma the classes are an eighth of the solutions that each
	// symmetry leaves unchanged, summed over all eight.
	for y := symmetry(1); t.unique && y < numSymmetries; y++ {
		found += countSymmetric(b, y, t.watch)
	}
	if err := ctx.Err(); err != nil {
		return 0, err // any of the above may have been cut short
	}
	high, sum := bits.Mul64(found, weight)
	if high != 0 {
		return 0, errOverflow()
	}
	return sum, nil
}

func errOverflow() error { return errorf(ErrTooLarge, "the total does not fit in 64 bits") }

func (b *Board) forLanes() lanes.Board {
	board := lanes.Board{Rows: make([]lanes.Row, 0, b.numOpen())}
	for col := range b.OpenCols() {
		board.Free |= 1 << col.Index
	}
	for row := range b.OpenRows() {
		var legal uint32
		for s := range b.LegalSquares(row) {
			legal |= 1 << s.Col
		}
		board.Rows = append(board.Rows, lanes.Row{Index: row.Index, Legal: legal})
	}
	return board
}

// countSymmetric returns the number of completions of b that y leaves
// unchanged. Each queen brings its images with it, so the tree is tiny.
func countSymmetric(b *Board, y symmetry, watch *halt.Watch) uint64 {
	// complete adds the images of some queens and counts on from there.
	var complete func(queens ...Square) uint64
	complete = func(queens ...Square) (found uint64) {
		for i, queen := range queens {
			if image := y.of(queen, b.size); !b.hasQueen(image) {
				if !b.IsLegal(image) {
					return 0
				}
				b.put(image)
				queens[i] = image
				found = complete(queens[i:]...)
				b.lift(image)
				return found
			}
		}
		if b.numOpen() == 0 {
			return 1
		}
		for s := range b.LegalSquares(MRV{}.Next(b)) {
			if watch.Ended() {
				break
			}
			b.put(s)
			found += complete(s)
			b.lift(s)
		}
		return found
	}
	return complete(b.queens()...)
}
