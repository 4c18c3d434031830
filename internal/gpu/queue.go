//go:build opencl && cgo

package gpu

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"time"
	"unsafe"

	"github.com/backtrack/backtrack/internal/colors"
)

// A queue counts one box after another on a device, for one goroutine.
type queue struct {
	*stream
	engine *engine
	board  *colors.Board
	layout

	job, scratch, progress, status, weights, sums buffer
	tables                                        [2]buffer // of the dark color and the light

	next   []job  // on its way to the device
	budget uint32 // of work for one launch
}

func (e *engine) newQueue(b *colors.Board, workers int) (*queue, error) {
	y, err := e.device.layOut(b, workers)
	if err != nil {
		return nil, err
	}
	q := &queue{stream: e.newStream(), engine: e, board: b, layout: y, next: make([]job, 1), budget: firstBudget}
	q.job = q.allocate(int64(unsafe.Sizeof(job{})))
	q.scratch = q.allocate(y.scratchBytes())
	q.progress = q.allocate(int64(y.groups) * progressBytes)
	q.status = q.allocate(int64(unsafe.Sizeof(status{})))
	q.weights = q.allocate(maxUnits)
	q.sums = q.allocate(mostCells * int64(unsafe.Sizeof(halves{})))
	q.zero(q.progress, int64(y.groups)*progressBytes)
	for i := range q.tables {
		q.tables[i] = q.allocate(y.tableBytes)
		q.zero(q.tables[i], y.tableBytes)
	}
	if q.err != nil {
		q.close()
		return nil, q.err
	}
	return q, nil
}

// A term is one set each of even rows, odd rows and even columns with all the sets of
// odd columns, and what the device found it to add.
type term struct {
	box colors.Box
	sum *big.Int
}

// count sets sum to that of a box with at least two streamed queens in each color.
// It also returns one of the largest terms, to be checked.
func (q *queue) count(ctx context.Context, box colors.Box, sum *big.Int) (largest term, _ error) {
	sum.SetUint64(0)
	for x := range slices.Chunk(box.EvenRows, maxSets) {
		for y := range slices.Chunk(box.OddRows, maxSets) {
			bytesPerU := int64(len(x)*len(y)*len(box.OddCols)) * bytesPerCell
			for u := range slices.Chunk(box.EvenCols, int(min(maxSets, q.tableBytes/bytesPerU))) {
				part := colors.Box{EvenRows: x, OddRows: y, EvenCols: u, OddCols: box.OddCols}
				sums, err := q.countTerms(ctx, part)
				if err != nil {
					return term{}, err
				}
				best := addTerms(part, sums, sum)
				if largest.sum == nil || best.sum.Cmp(largest.sum) > 0 {
					largest = best
				}
			}
		}
	}
	return largest, nil
}

// countTerms returns the sums of a box that fits the tables, by u, then x, then y.
func (q *queue) countTerms(ctx context.Context, box colors.Box) ([]halves, error) {
	dark, light := q.board.Colors(box)
	var p program
	for i, color := range []colors.Color{dark, light} {
		var err error
		p, err = q.engine.program(q.options(q.board.Size, freeColumns(q.board, color)))
		if err != nil {
			return nil, err
		}
		if err := q.fill(ctx, p, q.tables[i], color); err != nil {
			return nil, err
		}
	}
	return q.multiply(p, box), q.err
}

var errOverflow = errors.New("a counter of the kernel may have overflowed")

// fill counts a color into its table. It takes many short launches, so that a
// cancel is seen, and so that no driver takes the kernel for hung.
func (q *queue) fill(ctx context.Context, p program, table buffer, color colors.Color) error {
	j := &q.next[0]
	j.describe(q.board, color, q.mostInACell())
	write(q.stream, q.job, q.next)
	q.zero(q.status, int64(unsafe.Sizeof(status{})))
	buffers := []buffer{q.job, q.scratch, q.progress, table, q.status}
	for ctx.Err() == nil {
		began := time.Now()
		q.launch(kernelKey{p, "countColor"}, q.groups, q.threads, buffers, q.budget)
		now := read[status](q.stream, q.status, 1)[0]
		switch {
		case q.err != nil:
			return q.err
		case now.mayOverflow != 0:
			return errOverflow
		case now.passesDone == j.passes():
			return nil
		case now.work < q.budget: // it stopped for no reason, and would do so for ever
			return errWrong
		}
		q.adjustBudget(time.Since(began))
		q.zero(q.status, int64(unsafe.Sizeof(now.work)))
	}
	return ctx.Err()
}

const firstBudget = 1 << 10

// adjustBudget aims at a tenth of a second for a launch.
func (q *queue) adjustBudget(took time.Duration) {
	switch {
	case took < 50*time.Millisecond:
		q.budget = min(2*q.budget, 1<<30)
	case took > 150*time.Millisecond:
		q.budget = max(q.budget/2, 1)
	}
}

func (q *queue) mostInACell() uint32 { return uint32(1)<<cmp.Or(q.engine.device.CounterBits, 32) - 1 }

func (q *queue) multiply(p program, box colors.Box) []halves {
	var weights []uint8
	for _, v := range box.OddCols {
		weights = append(weights, v.Weight)
	}
	write(q.stream, q.weights, weights)
	numX, numY := len(box.EvenRows), len(box.OddRows)
	terms := len(box.EvenCols) * numX * numY
	buffers := []buffer{q.tables[0], q.tables[1], q.weights, q.sums}
	q.launch(kernelKey{p, "multiply"}, terms, multiplyThreads, buffers,
		uint32(numX), uint32(numY), uint32(len(weights)), q.mostInACell())
	return read[halves](q.stream, q.sums, terms)
}

// addTerms adds them to total with their weights, and returns one of the largest.
func addTerms(box colors.Box, sums []halves, total *big.Int) (largest term) {
	var most halves
	for u := range box.EvenCols {
		var ofU halves // under 2^32 × MaxWeight × maxUnits × maxSets², which is under 2^58
		for x := range box.EvenRows {
			for y := range box.OddRows {
				weight := uint64(box.EvenCols[u].Weight * box.EvenRows[x].Weight * box.OddRows[y].Weight)
				weighted := halves{weight * sums[0].low, weight * sums[0].high}
				sums = sums[1:]
				ofU.low += weighted.low
				ofU.high += weighted.high
				if largest.box.OddCols == nil || weighted.low > most.low {
					most = weighted
					largest.box = colors.Box{
						EvenRows: box.EvenRows[x : x+1],
						OddRows:  box.OddRows[y : y+1],
						EvenCols: box.EvenCols[u : u+1],
						OddCols:  box.OddCols,
					}
				}
			}
		}
		total.Add(total, ofU.whole())
	}
	largest.sum = most.whole()
	return largest
}

func (h halves) whole() *big.Int {
	whole := new(big.Int).SetUint64(h.high)
	whole.Lsh(whole, 32)
	return whole.Add(whole, new(big.Int).SetUint64(h.low))
}
