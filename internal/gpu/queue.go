//go:build opencl && cgo

package gpu

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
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
	limits  Limits // the limits that the layout was made for
	workers int    // the number of workers that share the device

	job, scratch, progress, status, weights, sums buffer
	tables                                        [2]buffer // the counts of the dark color and of the light color

	next   []job  // the host's copy of the job, which is written to the device
	budget uint32 // how much work the kernel may do in one launch
}

// newQueue returns a queue for one worker, or an error if the limits are too low for the board.
func (e *engine) newQueue(b *colors.Board, limits Limits, workers int) (*queue, error) {
	y, err := limits.layOut(b, workers)
	if err != nil {
		return nil, err
	}
	q := &queue{engine: e, board: b, limits: limits, workers: workers, next: make([]job, 1), budget: firstBudget}
	q.open(y)
	return q, nil
}

// open gives q a new stream, with the buffers of a layout. A failure stays in the stream, where
// count finds it.
func (q *queue) open(y layout) {
	q.stream, q.layout = q.engine.newStream(), y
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
	q.zero(q.scratch, bytesPerCell) // some drivers allocate memory only when it is first used
	q.finish()
	if q.err != nil {
		q.close() // The other workers may need the memory.
	}
}

// count returns the sum of a box for each of its sets of even columns. Each color must have at
// least two queens in odd columns, and the box may have at most maxSets sets of rows of each parity.
//
// Some limits of a device become known only when a kernel is compiled or started, and other programs
// may be using some of its memory. If count runs into such a limit, it switches to a smaller layout
// and counts the box again from the start.
func (q *queue) count(ctx context.Context, box colors.Box) ([]*big.Int, error) {
	for {
		before := q.limits
		sums, err := q.countOnce(ctx, box)
		if errors.Is(err, errNoMemory) {
			q.limits.Memory = q.limits.usableMemory() / 3 * 2 // This halves the usable memory.
		}
		if q.limits == before {
			return sums, err
		}
		smaller, layoutErr := q.limits.layOut(q.board, q.workers)
		if layoutErr != nil {
			return nil, err
		}
		q.close()
		q.open(smaller)
		q.budget = min(q.budget, firstBudget)
	}
}

// checkThreads returns an error if a program's kernels cannot have the threads that they need. It
// then lowers q.limits to the threads that they can have.
func (q *queue) checkThreads(p program) error {
	for name, threads := range map[string]int{"countColor": q.threads, "multiply": multiplyThreads} {
		most := min(q.mostThreads(kernelKey{p, name}), cmp.Or(q.limits.KernelThreads, math.MaxInt))
		if q.err == nil && most < threads {
			q.limits.Threads = most
			return fmt.Errorf("the kernel can have only %d threads in a work-group", most)
		}
	}
	return q.err
}

// variant returns the options with which the kernel is compiled for a color.
func (q *queue) variant(color colors.Color) string {
	return q.options(q.board.Size, freeColumns(q.board, color))
}

func (q *queue) countOnce(ctx context.Context, box colors.Box) (sums []*big.Int, _ error) {
	if q.err != nil {
		return nil, q.err
	}
	bytesPerU := int64(len(box.EvenRows)*len(box.OddRows)*len(box.OddCols)) * bytesPerCell
	part := box
	for part.EvenCols = range slices.Chunk(box.EvenCols, int(min(maxSets, q.tableBytes/bytesPerU))) {
		terms, err := q.countTerms(ctx, part)
		if err != nil {
			return nil, err
		}
		sums = append(sums, addTerms(part, terms)...)
	}
	return sums, nil
}

// countTerms counts a box that is small enough for the tables. It returns a sum for each
// combination of even columns (u), even rows (x) and odd rows (y), in that order of nesting.
func (q *queue) countTerms(ctx context.Context, box colors.Box) ([]halves, error) {
	dark, light := q.board.Colors(box)
	var p program
	for i, color := range []colors.Color{dark, light} {
		var err error
		p, err = q.engine.compiled(q.engine.source, q.variant(color))
		if err != nil {
			return nil, err
		}
		if err := q.checkThreads(p); err != nil {
			return nil, err
		}
		if err := q.fill(ctx, p, q.tables[i], color); err != nil {
			return nil, err
		}
	}
	terms := q.multiply(p, box)
	return terms, q.err
}

var errOverflow = errors.New("a counter of the kernel may have overflowed")

// fill counts one color into its table. It uses many short launches, so that a cancellation is
// noticed promptly and no driver concludes that the kernel has hung.
func (q *queue) fill(ctx context.Context, p program, table buffer, color colors.Color) error {
	j := &q.next[0]
	j.describe(q.board, color, q.mostInACell())
	write(q.stream, q.job, q.next)
	q.zero(q.status, int64(unsafe.Sizeof(status{})))
	buffers := []buffer{q.job, q.scratch, q.progress, table, q.status}
	for ctx.Err() == nil {
		took := q.launch(kernelKey{p, "countColor"}, q.groups, q.threads, buffers, q.budget)
		now := read[status](q.stream, q.status, 1)[0]
		switch {
		case q.err != nil:
			return q.err
		case now.mayOverflow != 0:
			return errOverflow
		case now.passesDone == j.passes():
			return nil
		case now.work < q.budget: // the kernel stopped early, so this loop would never end
			return ErrWrong
		}
		q.budget = nextBudget(now.work, took)
		q.zero(q.status, int64(unsafe.Sizeof(now.work)))
	}
	return ctx.Err()
}

const firstBudget = 1 << 10

// nextBudget returns the work budget for the next launch. It aims for a tenth of a second at the
// rate of the last launch, but allows at most twice the work of that launch. A launch always
// finishes the pieces that it has begun, however small its budget is.
func nextBudget(work uint32, took time.Duration) uint32 {
	const aim, mostGrowth = 100 * time.Millisecond, 2
	growth := min(aim.Seconds()/took.Seconds(), mostGrowth)
	return uint32(min(max(float64(work)*growth, 1), 1<<30))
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

// addTerms multiplies the results of countTerms by their weights, and returns their sum for each set
// of even columns.
func addTerms(box colors.Box, terms []halves) (sums []*big.Int) {
	for _, u := range box.EvenCols {
		var high, low uint64 // each is under 2^32 × MaxWeight × maxUnits × maxSets² < 2^58
		for _, x := range box.EvenRows {
			for _, y := range box.OddRows {
				weight := uint64(u.Weight * x.Weight * y.Weight)
				low += weight * terms[0].low
				high += weight * terms[0].high
				terms = terms[1:]
			}
		}
		sum := big.NewInt(int64(high))
		sums = append(sums, sum.Add(sum.Lsh(sum, 32), big.NewInt(int64(low))))
	}
	return sums
}
