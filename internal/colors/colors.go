package colors

// The terms:
//
//	class      the squares of one color in the columns of one parity
//	placement  queens of one class, one in each of some rows
//	list       the placements in even columns, kept in memory (class.go)
//	lane       the part of a list that has one set of rows and one of columns; a
//	           byte of a vector
//	slot       a place in a lane; a bit of that byte
//	layer      eight slots of each lane, so one vector for each square
//	stream     the placements in odd columns, which pass the list one by one
//	leaf       one of those. They form a tree, by the queens that they begin with
//	table      a color's counts, by its streamed rows and columns and by lane
//
// The fast way, in outline:
//
//  1. The two classes of a color share no row and no column, so a placement of
//     one goes with a placement of the other unless they share a diagonal.
//  2. The placements in even columns are listed, and dealt to 64 lanes: two
//     sets of rows, with 32 sets of columns each.
//  3. The list is transposed. Each square then has a vector, with a bit for each
//     listed placement that leaves it alone (join.go).
//  4. The placements in odd columns stream past. The AND of a leaf's vectors
//     marks its partners, and counting the bits byte by byte gives 64 cells of
//     the table at once (kernel.go).
//  5. The first few queens of the tree (tree.go) filter the list before it is
//     transposed, and sets of rows that begin alike share that.
//  6. The two colors' tables are multiplied, in this file.

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
)

// maxRowSets is how many sets of rows of each parity are counted together.
// More share more work, but the first color's table grows as their square.
const maxRowSets = 32

// A Counter sums one box after another, on one goroutine.
type Counter struct {
	joiner

	// The color with fewer queens goes first, and its whole table is kept. The
	// other's comes in installments, each multiplied as it comes. The rows that one
	// color lists, the other streams.
	first     [maxRowSets][]cells // by the first color's listed rows
	isCurrent [maxRowSets]bool    // otherwise that table is left from an earlier box

	// The shares of the box, by what the first color does with them. So the second
	// color lists streamedRows, and streams listedRows.
	listedRows, streamedRows, streamedCols []Share

	weights   [MaxWeight + 1]cells // of each lane, by what the other three shares weigh
	high, low uint64               // the sum, which is under MaxWeight × 30! < 2^111

	untrimmed bool // for tests
}

// NewCounter returns a counter for b that gives up when watch says so.
func NewCounter(b *Board, kernel Kernel, watch *halt.Watch) *Counter {
	return &Counter{joiner: joiner{Board: b, kernel: kernel, watch: watch}}
}

// Count sets sum to the sum of a box. If the watch ends first, it means nothing.
func (c *Counter) Count(box Box, sum *big.Int) {
	c.high, c.low = 0, 0
	if !c.untrimmed {
		box = c.Trim(box)
	}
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

// add adds a box that is small enough to be counted in one piece.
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
	if slices.Contains(c.isCurrent[:], true) {
		c.join(second, c.byHalves(c.multiply))
	}
}

// byHalves returns the delivery that hands take each set of listed rows in turn.
func (c *Counter) byHalves(take func(listed, row int, found []counters)) delivery {
	return func(listing, row int, found []counters) {
		for listed := listing; listed < min(listing+2, len(c.Listed.Rows)); listed++ {
			take(listed, row, found)
		}
	}
}

// keep is for the first color. It adds to its table, with the weights.
func (c *Counter) keep(listed, row int, found []counters) {
	numCols := len(c.streamedCols)
	numRows := len(c.streamedRows) * numCols
	if len(c.first[listed]) < numRows {
		c.first[listed] = make([]cells, numRows+numRows/2)
	}
	table := c.first[listed][:numRows]

	// A whole table can overwrite what is left there, which saves a pass.
	old := ^uint32(0)
	if !c.isCurrent[listed] && len(found) == numRows {
		old = 0
	} else if !c.isCurrent[listed] {
		clear(table)
	}
	c.isCurrent[listed] = true

	for len(found) > 0 {
		rows, cols := c.streamedRows[row/numCols], c.streamedCols[row%numCols:]
		n := sameWeight(cols[:min(len(cols), len(found))])
		weight := c.listedRows[listed].Weight * rows.Weight * cols[0].Weight
		c.kernel.widen(table[row:], found[:n], listed%2, &c.weights[weight], old)
		row += n
		found = found[n:]
	}
}

// multiply is for the second color. It adds the products to the sum.
func (c *Counter) multiply(listed, row int, found []counters) {
	numCols := len(c.streamedCols)
	for len(found) > 0 {
		streamed, cols := row/numCols, row%numCols
		n := min(len(found), numCols-cols)
		if c.isCurrent[streamed] {
			var carry uint64
			products := c.kernel.multiply(c.first[streamed][listed*numCols+cols:], found[:n], listed%2)
			c.low, carry = bits.Add64(c.low, products, 0)
			c.high += carry
		} else {
			for i := range n { // the first color has no placement there
				clear(found[i].half(listed % 2)[:])
			}
		}
		row += n
		found = found[n:]
	}
}

// sameWeight returns how many of the first shares weigh the same.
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
