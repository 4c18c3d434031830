package solve

import (
	"math"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// Prices make a queen pay for its column and its two diagonals. Their types keep
// a diagonal's from being negative, and any sum of them within 64 bits.
type prices struct {
	cols    []int32
	rising  []uint32 // at col + row
	falling []uint32 // at col - row + size - 1
}

// prove reports whether the prices show that b has no solution. It trusts nothing
// about where they came from, and is false if the watch ends first.
//
// The queens of a solution take every open column, and no diagonal twice, so they
// pay at most what all those lines cost. There is one in every open row, so they
// pay at least what the cheapest squares of the rows cost. If that is more, there
// are no such queens.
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
