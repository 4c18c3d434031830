package solve

// This file rules things out by prices. Give each column and each diagonal a price, and let a queen
// pay for its column and its two diagonals. The queens of a solution take every open column, and no
// diagonal twice, so they pay at most the price of those columns and of the dearest choice of
// diagonals. Every open row has a queen, so they also pay at least the sum of the cheapest legal
// square of each row. The first sum minus the second is the slack.
//
// If the slack is negative, there is no solution. Otherwise no solution can use a square or a count
// that would by itself use up more than the slack. That holds for any prices, however they were
// found, and all the sums are in integers.

import (
	"math"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// prices has the price of each line, by its kind. Any sum of such prices fits in 64 bits.
type prices [numKinds][]int32

func (p *prices) of(lines [numKinds]int) int64 {
	return int64(p[column][lines[column]]) + int64(p[rising][lines[rising]]) + int64(p[falling][lines[falling]])
}

// cheapest returns the least that a queen pays in an open row, or MaxInt64 if it has no legal square.
func (p *prices) cheapest(b *spanned, row int) int64 {
	least := int64(math.MaxInt64)
	for col := range b.colsOf(row).All() {
		least = min(least, p.of(b.linesOf(row, col)))
	}
	return least
}

// unreachable is so far below any sum of prices that no slack can make up for it.
const unreachable = math.MinInt64 / 8

// slackBeforeDiagonals returns the slack without the price of the diagonals. It reports false if the
// watch ends first.
func (p *prices) slackBeforeDiagonals(b *spanned, watch *halt.Watch) (slack int64, ok bool) {
	for col := range b.Open(legal.Cols).All() {
		slack += int64(p[column][col])
	}
	for row := range b.Open(legal.Rows).All() {
		cheapest := p.cheapest(b, row)
		if cheapest == math.MaxInt64 {
			return unreachable, true
		}
		if watch.Ended() {
			return 0, false
		}
		slack -= cheapest
	}
	return slack, true
}

// prove reports whether the prices show that b has no solution, if any choice of diagonals is
// allowed. It returns false if the watch ends first.
func (p *prices) prove(b *spanned, watch *halt.Watch) bool {
	slack, ok := p.slackBeforeDiagonals(b, watch)
	for i := range p[rising] {
		slack += int64(max(p[rising][i], 0)) + int64(max(p[falling][i], 0))
	}
	return ok && slack < 0
}

// setMoments sets prices that need no weights. Each diagonal costs minus the square of its number,
// and each column twice the square of its own. Since (col+row)² + (col-row)² = 2col² + 2row², all the
// squares of a row then cost the same. These prices show whether the free diagonals lie as near the
// middle of the board as those of every solution must.
func (p *prices) setMoments(size int) {
	for col := range size {
		p[column][col] = int32(2 * col * col)
	}
	for i := range 2*size - 1 {
		p[rising][i], p[falling][i] = int32(-i*i), int32(-(i-size+1)*(i-size+1))
	}
}
