package solve

import (
	"math"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// prices gives each column and each diagonal a price. A queen pays for its column and its two
// diagonals. The element types ensure that no diagonal has a negative price, and that any sum of
// prices fits in 64 bits.
type prices struct {
	cols    []int32
	rising  []uint32 // indexed by col + row
	falling []uint32 // indexed by col - row + size - 1
}

// prove reports whether the prices show that b has no solution. The check is sound for any prices,
// however they were computed. It returns false if the watch ends first.
//
// The queens of a solution take every open column, and no diagonal twice, so they pay at most the
// total price of all those lines. Every open row has a queen, so they also pay at least the sum of
// the cheapest legal square of each row. If this lower bound exceeds the upper bound, there can be
// no solution.
func (p prices) prove(b Board, watch *halt.Watch) bool {
	var atMost, atLeast int64
	for col := range b.Open(legal.Cols).All() {
		atMost += int64(p.cols[col])
	}
	for i := range p.rising {
		atMost += int64(p.rising[i]) + int64(p.falling[i])
	}

	squares := legal.NewSet(b.Size)
	for row := range b.Open(legal.Rows).All() {
		if watch.Ended() {
			return false
		}
		b.Fill(&squares, legal.Rows, row)
		if squares.Empty() {
			return true
		}
		cheapest := int64(math.MaxInt64)
		for col := range squares.All() {
			price := int64(p.cols[col]) + int64(p.rising[col+row]) + int64(p.falling[col-row+b.Size-1])
			cheapest = min(cheapest, price)
		}
		atLeast += cheapest
	}
	return atLeast > atMost
}
