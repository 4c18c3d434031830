package solve

import (
	"math"
	"slices"
)

// An auction finds the dearest choice of diagonals in one direction that keeps to the cuts, by
// dynamic programming from cut to cut.
//
// It may also hold the choice to the sum of the diagonals' indexes, which the open rows and columns
// fix. That sum falls as the counts of the cuts rise. So the auction tracks the area, which adds up
// how far each count is above its lower bound, times the gap between the cut's two diagonals.
type auction struct {
	*cuts
	prices   []int32
	areas    int // how many areas are told apart; the last is the one that a solution has
	usesArea bool
	starts   []int // for each cut, the place of its first cell

	// For each cut, count and area, before has the dearest way to get there, and after has the
	// dearest way to go on.
	before, after []int64

	losses [2 * maxTightSize]int64 // for each diagonal by its index, how much of the slack a queen on it uses up
}

const (
	anySum          = -1
	maxAuctionCells = 100_000
)

// dearest returns the price of the dearest choice, or a number far below any slack if there is none.
// The sum of the indexes is ignored if it is anySum, or if it would take too many cells.
func (a *auction) dearest(c *cuts, prices []int32, sum int) int64 {
	a.cuts, a.prices = c, prices
	last := len(c.diagonals)
	area, states := c.counts[last].lo*c.diagonals[last-1].index-sum, 0
	a.starts = a.starts[:0]
	for t, b := range c.counts {
		a.starts = append(a.starts, states)
		area -= b.lo * c.gap(t)
		states += b.hi - b.lo + 1
	}
	a.areas = 1
	a.usesArea = sum != anySum && states*(area+1) <= maxAuctionCells
	if a.usesArea && area < 0 {
		return unreachable
	} else if a.usesArea {
		a.areas = area + 1
	}

	a.before = filled(a.before, states*a.areas)
	a.before[0] = 0
	for t := range c.diagonals {
		a.eachStep(t, func(_, _, from, to, cells int, price int64) {
			raise(a.before[to:][:cells], a.before[from:], price)
		})
	}
	return a.before[len(a.before)-1]
}

// eachStep calls step for each way from a count at cut t to one at the next cut, with 0 or 1 queens
// on the diagonal between them. The way leads from a run of cells to another, one for each area.
func (a *auction) eachStep(t int, step func(count, queens, from, to, cells int, price int64)) {
	d, here, next, gap := a.diagonals[t], a.counts[t], a.counts[t+1], 0
	if a.usesArea {
		gap = a.gap(t + 1)
	}
	for queens := d.fewest(); queens <= 1; queens++ {
		price := int64(queens) * int64(a.prices[d.index])
		for count := max(here.lo, next.lo-queens); count <= min(here.hi, next.hi-queens); count++ {
			above := count + queens - next.lo
			if area := above * gap; area < a.areas {
				from, to := (a.starts[t]+count-here.lo)*a.areas, (a.starts[t+1]+above)*a.areas+area
				step(count, queens, from, to, a.areas-area, price)
			}
		}
	}
}

// narrow keeps only the counts that some choice reaches for a price within the slack of the dearest.
// It marks the diagonals that all those choices take, sets a.losses, and reports whether it changed
// the cuts.
func (a *auction) narrow(slack int64) (hasChanged bool) {
	dearest := a.before[len(a.before)-1]
	a.after = filled(a.after, len(a.before))
	a.after[len(a.after)-1] = 0
	var kept [2 * maxTightSize]bounds
	for t, d := range slices.Backward(a.diagonals) {
		kept[t] = bounds{math.MaxInt, 0}
		least := [2]int64{-unreachable, -unreachable} // the least loss without and with a queen
		a.eachStep(t, func(count, queens, from, to, cells int, price int64) {
			rest, best := a.after[to:][:cells], int64(unreachable)
			raise(a.after[from:][:cells], rest, price)
			for i, paid := range a.before[from:][:cells] {
				best = max(best, paid+rest[i])
			}
			loss := dearest - best - price
			least[queens] = min(least[queens], loss)
			if loss <= slack {
				kept[t] = bounds{min(kept[t].lo, count), max(kept[t].hi, count)}
			}
		})
		a.losses[d.index] = least[1]
		a.diagonals[t].isNeeded = least[0] > slack
		hasChanged = hasChanged || a.diagonals[t] != d || kept[t] != a.counts[t]
	}
	copy(a.counts, kept[:len(a.diagonals)])
	return hasChanged
}

// filled returns n unreachable cells, in the memory of cells if that is large enough.
func filled(cells []int64, n int) []int64 {
	cells = slices.Grow(cells[:0], n)[:n]
	for i := range cells {
		cells[i] = unreachable
	}
	return cells
}

// raise sets each cell of to to the same cell of from plus price, if that is more.
func raise(to, from []int64, price int64) {
	for i, paid := range from[:len(to)] {
		to[i] = max(to[i], paid+price)
	}
}
