package lanes

import (
	"math/bits"
	"slices"
)

// Width is the most columns that a board may have.
const Width = 32

// Tuning, by measurement; none of it changes a count.
const (
	maxRecursiveRows = 8  // smaller boards cannot fill the lanes
	maxNarrowing     = 4  // each outer column filled first costs about a tenth more nodes
	minNarrowedRows  = 12 // what is left after narrowing must still fill the lanes
	farLookahead     = 2  // high in the tree few rows are dead, so looking costs more than it saves
)

// A Board is what is left to fill. Bit i of a mask stands for column i. Given
// queens and blocked squares appear only as bits missing from the masks.
type Board struct {
	Free uint32 // the columns without a queen, one for each of Rows
	Rows []Row  // the open rows, from the top
}

// A Row is an open row.
type Row struct {
	Index int // below Width
	Legal uint32
}

// countRecursively is the plain way to count. Left and right are the squares of
// rows[0] that the queens placed so far attack along each diagonal.
func countRecursively(rows []Row, free, left, right uint32) uint64 {
	if len(rows) == 0 {
		return 1
	}
	untried := rows[0].Legal & free &^ (left | right)
	if len(rows) == 1 {
		return uint64(bits.OnesCount32(untried))
	}
	var total uint64
	gap := uint(rows[1].Index-rows[0].Index) % Width
	for ; untried != 0; untried &= untried - 1 {
		queen := untried & -untried
		total += countRecursively(rows[1:], free^queen, (left|queen)<<gap, (right|queen)>>gap)
	}
	return total
}

const (
	halfWidth  = Width / 2
	bothHalves = 1<<halfWidth | 1 // times a half-width value, it fills two lanes
)

// outsideHalfWidth returns how many outer columns fillOuterColumn must fill
// before the rest span no more than halfWidth.
func (b Board) outsideHalfWidth() int {
	outside := 0
	for ; b.Free>>bits.TrailingZeros32(b.Free)>>halfWidth != 0; outside++ {
		b.Free ^= b.outerColumn()
	}
	return outside
}

// outerColumn returns the first and the last free column by turns.
func (b Board) outerColumn() uint32 {
	if bits.OnesCount32(b.Free)%2 == 0 {
		return b.Free & -b.Free
	}
	return 1 << (bits.Len32(b.Free) - 1)
}

// fillOuterColumn yields the board after each way to put a queen in the outer
// column. A board is valid until the next.
func (b Board) fillOuterColumn(yield func(Board) bool) {
	queen := b.outerColumn()
	rows := make([]Row, 0, Width)
	for _, chosen := range b.Rows {
		if chosen.Legal&queen == 0 {
			continue
		}
		rows = rows[:0]
		for _, row := range b.Rows {
			if gap := max(row.Index-chosen.Index, chosen.Index-row.Index); gap > 0 {
				rows = append(rows, Row{row.Index, row.Legal &^ (queen | queen<<gap | queen>>gap)})
			}
		}
		if !yield(Board{b.Free ^ queen, rows}) {
			return
		}
	}
}

// shiftedRight makes the first free column bit 0.
func (b Board) shiftedRight() Board {
	shift := bits.TrailingZeros32(b.Free)
	rows := slices.Clone(b.Rows)
	for i := range rows {
		rows[i].Legal >>= shift
	}
	return Board{b.Free >> shift, rows}
}

// appendSteps appends the step from each row to the next, with every value
// multiplied by spread.
func (b Board) appendSteps(steps []step, spread uint32) []step {
	seenFrom := func(from, row Row) rowView {
		return rowView{uint32(row.Index-from.Index) * spread, row.Legal * spread}
	}
	for i, next := range b.Rows[1:] {
		s := step{next: seenFrom(b.Rows[i], next)}
		later := b.Rows[i+2:]
		if len(later) > len(s.ahead) {
			later, s.unseen = later[:farLookahead], ^uint32(0)
		}
		for j, row := range later {
			s.ahead[j] = seenFrom(next, row)
		}
		s.numAhead = len(later)
		steps = append(steps, s)
	}
	return steps
}
