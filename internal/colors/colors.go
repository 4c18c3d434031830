package colors

// This file and the files that it names compute the sum of a box quickly. They use these terms:
//
//	class      The squares of one color in the columns of one parity.
//	placement  A way to put non-attacking queens of one class in a given set of rows.
//	list       The placements in even columns. They are kept in memory (class.go).
//	vector     64 bytes that the processor handles together.
//	lane       The listed placements that have the same rows and the same columns.
//	           Each lane has one byte of a vector.
//	slot       The position of one placement in its lane. It is one bit of the lane's byte.
//	layer      Eight slots of every lane. A layer is stored as one vector for each square.
//	stream     The placements in odd columns. They are compared with the list one by one.
//	leaf       One streamed placement. The leaves form a tree, in which placements that
//	           begin with the same queens share a node.
//	table      The counts of one color. A table has a row for each pair of a set of
//	           streamed rows and a set of streamed columns, and a cell in it for each lane.
//	kernel     The inner loops, written for one kind of processor (kernel.go).
//
// The algorithm, in outline:
//
//  1. The two classes of a color share no row and no column, so a placement of one
//     class is compatible with a placement of the other unless they share a diagonal.
//  2. The placements in even columns are listed, and dealt to 64 lanes: two
//     sets of rows, with 32 sets of columns each.
//  3. The list is transposed. Each square then has a vector, with a bit for each
//     listed placement that does not attack the square (join.go).
//  4. The placements in odd columns are streamed. The AND of the vectors of a leaf's
//     squares marks the listed placements that are compatible with the leaf. Counting
//     those bits byte by byte updates 64 cells of the table at once (kernel.go).
//  5. The first few queens of the tree (tree.go) filter the list before it is
//     transposed. Sets of rows that begin with the same rows share the filtered list.
//  6. The two colors' tables are multiplied, in this file.

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
)

// maxRowSets is how many sets of rows of each parity are counted together. A larger number shares
// more work, but the first color's table grows with the square of the number.
const maxRowSets = 32

// A Counter computes the sums of boxes, one after another. It is not safe for concurrent use.
type Counter struct {
	joiner

	// The color with fewer queens is counted first, and its whole table is kept. The second color's
	// table arrives in installments, and each installment is multiplied as it arrives.
	first     [maxRowSets][]cells // the first color's table for each set of listed rows
	isCurrent [maxRowSets]bool    // false if that table is left over from an earlier box

	// These are the shares of the box, named for what the first color does with them. The second
	// color does the opposite with the rows: it lists the complements of streamedRows, and streams
	// the complements of listedRows.
	listedRows, streamedRows, streamedCols []Share

	// weights[w] holds the weight of each lane when the other three shares together weigh w.
	weights [MaxWeight + 1]cells

	high, low uint64 // the two words of the sum, which is under MaxWeight × 30! < 2^111
}

// NewCounter returns a counter for b. The counter stops early when the watch ends.
func NewCounter(b *Board, kernel Kernel, watch *halt.Watch) *Counter {
	return &Counter{joiner: joiner{Board: b, kernel: kernel, watch: watch}}
}

// Count sets sum to the sum of a box. If the watch ends first, sum is meaningless.
func (c *Counter) Count(box Box, sum *big.Int) {
	c.high, c.low = 0, 0
	if len(box.OddCols) > 0 {
		together := min(maxRowSets, maxTableRows/len(box.OddCols))
		for x := range slices.Chunk(box.EvenRows, together) {
			for y := range slices.Chunk(box.OddRows, together) {
				for u := range slices.Chunk(box.EvenCols, halfLanes) {
					c.add(Box{x, y, u, box.OddCols})
				}
			}
		}
	}
	sum.SetUint64(c.high)
	sum.Lsh(sum, 64)
	sum.Add(sum, new(big.Int).SetUint64(c.low))
}

// add adds the terms of a box to the sum. The box must be small enough to count in one piece.
func (c *Counter) add(box Box) {
	dark, light := c.Colors(box)
	first, second := dark, light
	c.listedRows, c.streamedRows = box.EvenRows, box.OddRows
	if dark.queens() > light.queens() {
		first, second = light, dark
		c.listedRows, c.streamedRows = box.OddRows, box.EvenRows
	}
	c.streamedCols = box.OddCols
	for others := range c.weights {
		for lane, u := range box.EvenCols {
			c.weights[others][lane] = uint32(others) * uint32(u.Weight)
		}
	}

	clear(c.isCurrent[:])
	c.join(first, c.byHalves(c.keep))
	// The first color has a whole table, unless it has no leaf or the watch has ended.
	if !slices.Contains(c.isCurrent[:len(c.listedRows)], false) {
		c.join(second, c.byHalves(c.multiply))
	}
}

// byHalves returns a delivery that calls take for each of the one or two sets of listed rows in an
// installment. Each set has one half of the lanes.
func (c *Counter) byHalves(take func(listed, row int, found []counters)) delivery {
	return func(listing, row int, found []counters) {
		for listed := listing; listed < min(listing+2, len(c.Listed.Rows)); listed++ {
			take(listed, row, found)
		}
	}
}

// keep adds an installment of the first color's counts to its table, multiplied by the weights.
func (c *Counter) keep(listed, row int, found []counters) {
	numCols := len(c.streamedCols)
	numRows := len(c.streamedRows) * numCols
	if len(c.first[listed]) < numRows {
		c.first[listed] = make([]cells, numRows+numRows/2)
	}
	table := c.first[listed][:numRows]
	if !c.isCurrent[listed] {
		clear(table)
		c.isCurrent[listed] = true
	}

	for len(found) > 0 {
		rows, cols := c.streamedRows[row/numCols], c.streamedCols[row%numCols:]
		n := sameWeight(cols[:min(len(cols), len(found))])
		weight := c.listedRows[listed].Weight * rows.Weight * cols[0].Weight
		c.kernel.widen(table[row:], found[:n], listed%2, &c.weights[weight])
		row += n
		found = found[n:]
	}
}

// multiply multiplies an installment of the second color's counts by the matching cells of the
// first color's table, and adds the products to the sum.
func (c *Counter) multiply(listed, row int, found []counters) {
	numCols := len(c.streamedCols)
	for len(found) > 0 {
		streamed, cols := row/numCols, row%numCols
		n := min(len(found), numCols-cols)
		var carry uint64
		products := c.kernel.multiply(c.first[streamed][listed*numCols+cols:], found[:n], listed%2)
		c.low, carry = bits.Add64(c.low, products, 0)
		c.high += carry
		row += n
		found = found[n:]
	}
}

// sameWeight returns how many shares at the start of the slice have the same weight.
func sameWeight(shares []Share) int {
	for i, share := range shares {
		if share.Weight != shares[0].Weight {
			return i
		}
	}
	return len(shares)
}

func taken(shares []Share) []Lines { return leftOver(shares, 0) }

func leftOver(shares []Share, all Lines) []Lines {
	sets := make([]Lines, len(shares))
	for i, share := range shares {
		sets[i] = share.Lines ^ all
	}
	return sets
}
