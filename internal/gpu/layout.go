//go:build opencl && cgo

package gpu

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/backtrack/backtrack/internal/colors"
)

// A layout is one worker's share of a device, for one board. pairs.cl has the terms.
type layout struct {
	threads, groups int
	mostSets        int // of odd columns, all of one size
	level, batches  int // the room of a work-group
	tableBytes      int64
}

const (
	groupsPerComputeUnit = 4
	bytesPerPlacement    = 2 * (8 + 2) // in both levels: its diagonals and its columns
	bytesPerBatch        = 32*8 + 4    // its placements, and its entry in the list
	bytesPerCell         = 4
	mostCells            = maxSets * maxSets * maxSets // of a table, for each set of odd columns
	smallBuffers         = 2 << 20                     // the jobs, the sums and so on
	smallLocals          = 512                         // all of local memory but the planes
)

// numWorkers is enough to keep a device busy while one prepares its next box.
func (l Limits) numWorkers(limit int) int {
	const plenty = 16 << 30
	if l.Memory < plenty {
		return min(limit, 2)
	}
	return min(limit, 3)
}

// usableMemory leaves a quarter to the driver and the screen, and takes no more than is enough for every board.
func (l Limits) usableMemory() int64 {
	const enough = 6_000_000_000
	return min(l.Memory/4*3, enough)
}

func (l Limits) withHalfTheMemory() Limits {
	l.Memory = l.usableMemory() / 3 * 2
	return l
}

func (l Limits) layOut(b *colors.Board, workers int) (layout, error) {
	odd := int64((b.Cols & colors.Odd).Len())
	y := layout{threads: 128, groups: groupsPerComputeUnit * l.ComputeUnits}
	y.mostSets = int(new(big.Int).Binomial(odd, odd/2).Int64())
	for y.threads > l.Threads || y.localBytes(b.Size) > l.LocalMemory {
		y.threads /= 2
		if y.threads < multiplyThreads {
			const tooSmall = "its work-groups are too small for this board: %d threads, with %d bytes of local memory"
			return y, fmt.Errorf(tooSmall, l.Threads, l.LocalMemory)
		}
	}

	share := l.usableMemory()/int64(workers) - smallBuffers
	y.tableBytes = min(y.bytesOfCells(mostCells), share/8, l.Allocation) / bytesPerCell * bytesPerCell
	scratch := min(share-2*y.tableBytes, l.Allocation)

	// The largest passes double with each open row. A level past 2^21 would delay a cancel.
	y.setLevel(cmp.Or(l.Level, 1<<min(max(b.Rows.Len()-5, 10), 21)))
	const worthwhile = 1 << 16 // below this, fewer work-groups are better than smaller ones
	for y.level > worthwhile && y.scratchBytes() > scratch {
		y.setLevel(y.level / 8 * 7)
	}
	y.groups = int(min(int64(y.groups), scratch/y.groupBytes()))
	if y.groups < 1 || y.tableBytes < y.bytesOfCells(maxSets*maxSets) {
		const tooLittle = "it has too little memory for this board: %d MiB, in buffers of up to %d MiB"
		return y, fmt.Errorf(tooLittle, l.Memory>>20, l.Allocation>>20)
	}
	return y, nil
}

// setLevel keeps both numbers multiples of 8, so that each work-group's scratch is aligned.
// Every unit must have room for a batch.
func (y *layout) setLevel(level int) {
	const batchesPerUnit = 4
	y.level = level / 8 * 8
	y.batches = (max(level/8, min(level/16, batchesPerUnit)*y.mostSets) + 7) / 8 * 8
}

func (y layout) bytesOfCells(cells int) int64 { return int64(cells) * int64(y.mostSets) * bytesPerCell }

func (y layout) groupBytes() int64 {
	return int64(y.level)*bytesPerPlacement + int64(y.batches)*bytesPerBatch
}

func (y layout) scratchBytes() int64 { return int64(y.groups) * y.groupBytes() }

func (y layout) localWords(size int) int   { return max(2*size*y.threads, y.mostSets) }
func (y layout) localBytes(size int) int64 { return int64(4*y.localWords(size) + smallLocals) }

// options returns what the compiler must know.
func (y layout) options(size, free int) string {
	return fmt.Sprintf("-DSIZE=%d -DFREE=%d -DTHREADS=%d -DLOCAL_WORDS=%d -DLEVEL=%d -DBATCHES=%d",
		size, free, y.threads, y.localWords(size), y.level, y.batches)
}
