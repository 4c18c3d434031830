package colors

// The fast way, in outline:
//
//  1. A color has two classes of squares: those in even columns and those in odd
//     ones. They share no row and no column, so a placement of one class goes
//     with a placement of the other unless they share a diagonal.
//  2. The placements in even columns are listed (class.go), and dealt to 32
//     lanes, one for each set of columns.
//  3. The lanes are turned on their side. Each square then has a vector, with a
//     bit for each listed placement that leaves it alone (join.go).
//  4. The placements in odd columns stream past. The AND of their squares'
//     vectors marks their partners, and counting its bits byte by byte gives 32
//     cells of the color's table at once (kernel.go).
//  5. The streamed placements form a tree (tree.go). Their first few queens thin
//     the list before it is turned, and sets of rows that begin alike share that.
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
	first     [maxRowSets][]cells // by the first color's listed rows; then its streamed rows and the odd columns
	high, low uint64              // the sum, which is under MaxWeight × 30! < 2^111

	untrimmed bool // for tests
}

// NewCounter returns a counter for b that gives up when watch says so.
func NewCounter(b *Board, kernel Kernel, watch *halt.Watch) *Counter {
	c := new(Counter)
	c.Board, c.kernel, c.watch = b, kernel, watch
	return c
}

// Count sets sum to the sum of a box. If the watch ends first, it means nothing.
func (c *Counter) Count(box Box, sum *big.Int) {
	c.high, c.low = 0, 0
	if !c.untrimmed {
		box = c.trim(box)
	}
	if len(box.OddCols) > 0 {
		together := min(maxRowSets, maxTableRows/len(box.OddCols))
		for x := range slices.Chunk(box.EvenRows, together) {
			for y := range slices.Chunk(box.OddRows, together) {
				for u := range slices.Chunk(box.EvenCols, lanes) {
					c.add(Box{x, y, u, box.OddCols})
				}
			}
		}
	}
	sum.Lsh(sum.SetUint64(c.high), 64).Add(sum, new(big.Int).SetUint64(c.low))
}

// add adds a box that is small enough to be counted in one piece.
//
// The color with fewer queens goes first, and its whole table is kept. The
// other's comes in installments, each multiplied as it comes. The rows that one
// color lists, the other streams; as and bs are those of the first.
func (c *Counter) add(box Box) {
	first := color{
		listed:   class{taken(box.EvenRows), taken(box.EvenCols)},
		streamed: class{taken(box.OddRows), taken(box.OddCols)},
	}
	second := color{
		listed:   class{leftOver(box.OddRows, c.Rows&Odd), leftOver(box.EvenCols, c.Cols&Even)},
		streamed: class{leftOver(box.EvenRows, c.Rows&Even), leftOver(box.OddCols, c.Cols&Odd)},
	}
	as, bs := box.EvenRows, box.OddRows
	if first.queens() > second.queens() {
		first, second, as, bs = second, first, bs, as
	}

	cols := len(box.OddCols)
	perTable := len(bs) * cols
	var weights [MaxWeight + 1]cells // by what the other three sets weigh
	for w := range weights {
		for lane, u := range box.EvenCols {
			weights[w][byteOf(lane)] = uint32(w) * uint32(u.Weight)
		}
	}
	var keep [maxRowSets]uint32 // by a: all ones once its table holds nothing of the last box

	c.join(first, func(a, row int, found []counters) {
		if len(c.first[a]) < perTable {
			c.first[a] = make([]cells, perTable+perTable/2)
		}
		table := c.first[a][:perTable]
		if keep[a] == 0 && len(found) < perTable {
			clear(table)
			keep[a] = ^uint32(0)
		}
		for n := 0; len(found) > 0; row, found = row+n, found[n:] {
			b, vs := row/cols, box.OddCols[row%cols:]
			n = sameWeight(vs[:min(len(vs), len(found))])
			c.kernel.widen(table[row:], found[:n], &weights[as[a].Weight*bs[b].Weight*vs[0].Weight], keep[a])
		}
		keep[a] = ^uint32(0)
	})
	if keep == [maxRowSets]uint32{} {
		return
	}
	c.join(second, func(b, row int, found []counters) {
		for n := 0; len(found) > 0; row, found = row+n, found[n:] {
			a, v := row/cols, row%cols
			if n = min(len(found), cols-v); keep[a] == 0 {
				clear(found[:n])
				continue
			}
			low, carry := bits.Add64(c.low, c.kernel.multiply(c.first[a][b*cols+v:], found[:n]), 0)
			c.high, c.low = c.high+carry, low
		}
	})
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
