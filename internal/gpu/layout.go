//go:build opencl && cgo

package gpu

import (
	"cmp"
	"fmt"
	"math/big"

	"github.com/backtrack/backtrack/internal/colors"
)

// A layout is one worker's share of a device, for one board. pairs.cl explains the terms.
type layout struct {
	threads, groups int
	mostSets        int // the most sets of odd columns that have the same size
	level, batches  int // how many placements per level, and batches, a work-group has room for
	tableBytes      int64
}

const (
	groupsPerComputeUnit = 4
	bytesPerPlacement    = 2 * (8 + 2) // the diagonals and the columns, in each of two levels
	bytesPerBatch        = 32*8 + 4    // the placements, and an entry in the list of batches
	bytesPerCell         = 4
	mostCells            = maxSets * maxSets * maxSets // the cells of a table for each set of odd columns
	smallBuffers         = 2 << 20                     // bytes reserved for the job, the sums and so on
	smallLocals          = 512                         // bytes of local memory besides the planes
)

// numWorkers returns how many workers to run, at most limit. A few are enough to keep the device
// busy while one worker prepares its next box.
func (l Limits) numWorkers(limit int) int {
	const plenty = 16 << 30
	if l.Memory < plenty {
		return min(limit, 2)
	}
	return min(limit, 3)
}

// usableMemory returns how much of the device's memory to use. It leaves a quarter for the driver
// and the screen, and takes no more than the largest board needs.
func (l Limits) usableMemory() int64 {
	const enough = 6_000_000_000
	return min(l.Memory/4*3, enough)
}

func (l Limits) layOut(b *colors.Board, workers int) (layout, error) {
	odd := int64((b.Cols & colors.Odd).Len())
	y := layout{threads: 128, groups: groupsPerComputeUnit * l.ComputeUnits}
	y.mostSets = int(new(big.Int).Binomial(odd, odd/2).Int64())
	for y.threads > l.Threads || y.localBytes(b.Size) > l.LocalMemory {
		y.threads /= 2
		if y.threads < multiplyThreads {
			const tooSmall = "the device's work-groups are too small for this board: " +
				"%d threads, with %d bytes of local memory"
			return y, fmt.Errorf(tooSmall, l.Threads, l.LocalMemory)
		}
	}

	share := l.usableMemory()/int64(workers) - smallBuffers
	y.tableBytes = min(y.bytesOfCells(mostCells), share/8, l.Allocation) / bytesPerCell * bytesPerCell
	scratch := min(share-2*y.tableBytes, l.Allocation)

	// The largest pass doubles in size with each open row. A level of more than 2^21 placements
	// would delay a cancellation.
	y.setLevel(cmp.Or(l.Level, 1<<min(max(b.Rows.Len()-5, 10), 21)))
	const worthwhile = 1 << 16 // below this, fewer work-groups are better than smaller ones
	for y.level > worthwhile && y.scratchBytes() > scratch {
		y.setLevel(y.level / 8 * 7)
	}
	y.groups = int(min(int64(y.groups), scratch/y.groupBytes()))
	if y.groups < 1 || y.tableBytes < y.bytesOfCells(maxSets*maxSets) {
		const tooLittle = "the device has too little memory for this board: %d MiB, in buffers of up to %d MiB"
		return y, fmt.Errorf(tooLittle, l.Memory>>20, l.Allocation>>20)
	}
	return y, nil
}

// setLevel sets y.level, and y.batches to match. Both are multiples of 8, so that each work-group's
// scratch memory is aligned. Every unit must have room for at least one batch.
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

// options returns the compiler options that define the macros that pairs.cl needs.
func (y layout) options(size, free int) string {
	return fmt.Sprintf("-DSIZE=%d -DFREE=%d -DTHREADS=%d -DLOCAL_WORDS=%d -DLEVEL=%d -DBATCHES=%d",
		size, free, y.threads, y.localWords(size), y.level, y.batches)
}
