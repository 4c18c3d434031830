package solve

import "slices"

// A cuts holds what is known about the diagonals of one direction. Cut t lies just before the t-th
// diagonal that still has a legal square, and there is one more cut after the last. The count of a
// cut is how many of the queens that are yet to be placed will stand before it.
type cuts struct {
	diagonals []diagonal
	counts    []bounds // counts has the bounds of each cut's count
}

type diagonal struct {
	index    int  // the diagonal's place among the factors and the prices of its kind
	isNeeded bool // whether it is known to get a queen
}

// bounds is the range of whole numbers from lo to hi, inclusive.
type bounds struct{ lo, hi int }

// newCuts returns the cuts of a board on which nothing is known yet.
func newCuts(b Board) cuts {
	c := cuts{make([]diagonal, 2*b.Size-1), slices.Repeat([]bounds{{0, b.numOpen()}}, 2*b.Size)}
	for i := range c.diagonals {
		c.diagonals[i].index = i
	}
	c.counts[0].hi, c.counts[2*b.Size-1].lo = 0, b.numOpen()
	return c
}

func (c cuts) clone() cuts { return cuts{slices.Clone(c.diagonals), slices.Clone(c.counts)} }

// fewest returns the fewest queens that the diagonal can get.
func (d diagonal) fewest() int {
	if d.isNeeded {
		return 1
	}
	return 0
}

// needed returns the indexes of the diagonals that are known to get a queen, in order.
func (c *cuts) needed() (indexes []int) {
	for _, d := range c.diagonals {
		if d.isNeeded {
			indexes = append(indexes, d.index)
		}
	}
	return indexes
}

// gap returns the distance between the two diagonals beside cut t, or 0 for the first and last cuts.
func (c *cuts) gap(t int) int {
	if t == 0 || t == len(c.diagonals) {
		return 0
	}
	return c.diagonals[t].index - c.diagonals[t-1].index
}

// fill records that the diagonal with an index has got its queen.
func (c *cuts) fill(index int) {
	c.remove(slices.IndexFunc(c.diagonals, func(d diagonal) bool { return d.index == index }), 1)
}

// remove takes out diagonal t, which has got the given number of queens, and joins the cuts on its
// two sides. If that contradicts what was known, the joined cut has no count left.
func (c *cuts) remove(t, queens int) {
	for u := t + 1; u < len(c.counts) && queens > 0; u++ {
		c.counts[u] = bounds{c.counts[u].lo - queens, c.counts[u].hi - queens}
	}
	before, after := c.counts[t], c.counts[t+1]
	c.counts[t] = bounds{max(before.lo, after.lo), min(before.hi, after.hi)}
	if queens < c.diagonals[t].fewest() {
		c.counts[t].hi = -1
	}
	c.counts = slices.Delete(c.counts, t+1, t+2)
	c.diagonals = slices.Delete(c.diagonals, t, t+1)
}

// keep removes the diagonals that have no square. It then narrows each cut by its neighbors, since a
// diagonal holds one queen at most, and reports whether every cut has a count left.
func (c *cuts) keep(hasSquare []bool) bool {
	for t := len(c.diagonals) - 1; t >= 0; t-- {
		if !hasSquare[c.diagonals[t].index] {
			c.remove(t, 0)
		}
	}
	for t, d := range c.diagonals {
		before, after := c.counts[t], &c.counts[t+1]
		after.lo, after.hi = max(after.lo, before.lo+d.fewest()), min(after.hi, before.hi+1)
	}
	for t, d := range slices.Backward(c.diagonals) {
		before, after := &c.counts[t], c.counts[t+1]
		before.lo, before.hi = max(before.lo, after.lo-1), min(before.hi, after.hi-d.fewest())
	}
	return !slices.ContainsFunc(c.counts, func(b bounds) bool { return b.lo > b.hi })
}
