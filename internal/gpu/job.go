//go:build opencl && cgo

package gpu

import (
	"iter"
	"math/bits"

	"github.com/backtrack/backtrack/internal/colors"
)

// These constants, and the types from status to job, must agree with pairs.cl, which explains their
// terms.
const (
	maxSets         = 32   // the most sets of rows, or of even columns, in a job
	maxUnits        = 6436 // 15 choose 7, rounded up to an even number
	multiplyThreads = 32
	progressBytes   = 4 * (4 + 32)
)

type status struct {
	work                    uint32
	_                       uint32 // the passes begun
	passesDone, mayOverflow uint32
}

// halves holds the number high<<32 + low. Either field may exceed 32 bits.
type halves struct{ low, high uint64 }

type family struct {
	core, size  uint32
	a, b, index [maxSets]uint8
}

type job struct {
	numListed, numStreamed, numU, numV, numUnits, numFamilies, oddCols, mostInAUnit uint32

	listed, u [maxSets]uint32
	legal     [2][32]uint32
	families  [maxSets]family
	unit      [maxUnits]uint16
	place     [1 << 15]int16
}

func (j *job) passes() uint32 { return j.numListed * j.numU * j.numFamilies }

// streamedQueens returns how many queens a color has in odd columns. The kernel needs at least 2.
func streamedQueens(c colors.Color) int { return c.Streamed.Rows[0].Len() }

// freeColumns returns how many open odd columns are not in a unit, and so are free for the last two
// queens.
func freeColumns(b *colors.Board, c colors.Color) int {
	return (b.Cols & colors.Odd).Len() - streamedQueens(c) + 2
}

// describe fills in j as the job for one color. A cell of the color's table can hold a count of at
// most mostInACell.
func (j *job) describe(b *colors.Board, c colors.Color, mostInACell uint32) {
	// A cell receives counts from every unit that lacks two of the cell's columns, and there are
	// two ways to put the last two queens in those columns.
	queens := uint32(streamedQueens(c))
	*j = job{
		numListed:   uint32(len(c.Listed.Rows)),
		numStreamed: uint32(len(c.Streamed.Rows)),
		numU:        uint32(len(c.Listed.Cols)),
		numV:        uint32(len(c.Streamed.Cols)),
		oddCols:     packed(b.Cols & colors.Odd),
		mostInAUnit: mostInACell / (queens * (queens - 1)),
	}
	for i, rows := range c.Listed.Rows {
		j.listed[i] = uint32(rows)
	}
	for i, cols := range c.Listed.Cols {
		j.u[i] = packed(cols)
	}
	for row, legal := range b.Legal {
		j.legal[0][row] = packed(legal & colors.Even)
		j.legal[1][row] = packed(legal & colors.Odd)
	}
	j.numFamilies = uint32(copy(j.families[:], families(c.Streamed.Rows)))
	j.numberColumns(c.Streamed.Cols, b.Size)
}

// numberColumns numbers the sets of odd columns, and their units.
func (j *job) numberColumns(sets []colors.Lines, size int) {
	for i := range 1 << (size / 2) {
		j.place[i] = -1
	}
	for v, cols := range sets {
		set := packed(cols)
		j.place[set] = int16(v)
		for a, b := range pairsOf(set) {
			unit := set ^ 1<<a ^ 1<<b
			if j.place[unit] < 0 {
				j.place[unit] = int16(j.numUnits)
				j.unit[j.numUnits] = uint16(unit)
				j.numUnits++
			}
		}
	}
}

// packed converts a set of columns of one parity to the kernel's form, in which column c is bit
// c/2.
func packed(cols colors.Lines) (set uint32) {
	for ; cols != 0; cols &= cols - 1 {
		set |= 1 << (bits.TrailingZeros32(uint32(cols)) / 2)
	}
	return set
}

// pairsOf yields every pair of members of a set, with the greater member first.
func pairsOf(set uint32) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for ; set != 0; set &= set - 1 {
			for above := set & (set - 1); above != 0; above &= above - 1 {
				if !yield(bits.TrailingZeros32(above), bits.TrailingZeros32(set)) {
					return
				}
			}
		}
	}
}

// families partitions sets of rows into families, whose members share all but two of their rows. It
// is greedy, and forms the largest possible family first.
func families(sets []colors.Lines) (all []family) {
	isTaken := make([]bool, len(sets))
	for left := len(sets); left > 0; {
		f := family{core: commonestCore(sets, isTaken)}
		for i, set := range sets {
			if isTaken[i] || uint32(set)&f.core != f.core {
				continue
			}
			own := uint32(set) ^ f.core
			f.a[f.size] = uint8(bits.Len32(own) - 1)
			f.b[f.size] = uint8(bits.TrailingZeros32(own))
			f.index[f.size] = uint8(i)
			f.size++
			isTaken[i] = true
			left--
		}
		all = append(all, f)
	}
	return all
}

func commonestCore(sets []colors.Lines, isTaken []bool) (best uint32) {
	members := map[uint32]int{}
	for i, set := range sets {
		if isTaken[i] {
			continue
		}
		for a, b := range pairsOf(uint32(set)) {
			core := uint32(set) ^ 1<<a ^ 1<<b
			members[core]++
			if members[core] > members[best] {
				best = core
			}
		}
	}
	return best
}
