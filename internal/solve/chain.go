package solve

import "slices"

// A chain is a random choice of the diagonals that get a queen, among the choices that keep to the
// cuts. The odds that it takes a diagonal are 1 to that diagonal's factor. Its numbers only guide
// the search, and never rule anything out.
type chain struct {
	// forward[t][count+1] is the total chance of the ways to reach that count at cut t, and backward
	// is that of the ways to go on from there. Each cut has a scale of its own.
	forward, backward [][]float64

	shares []float64 // for each diagonal by its index, the chance that it is taken
}

func newChain(b Board) *chain {
	width := b.numOpen() + 3
	cells := slices.Collect(slices.Chunk(make([]float64, 4*b.Size*width), width))
	return &chain{forward: cells[:2*b.Size], backward: cells[2*b.Size:], shares: make([]float64, 2*b.Size)}
}

// odds returns the chances that a diagonal is left and that it is taken, if there were no cuts.
func (d diagonal) odds(factors []float64) (left, taken float64) {
	if d.isNeeded {
		return 0, 1
	}
	taken = 1 / (1 + factors[d.index])
	return float64(factors[d.index] * taken), taken
}

// spread computes the chain of some cuts.
func (ch *chain) spread(c *cuts, factors []float64) {
	copy(ch.forward[0], []float64{0, 1, 0})
	for t, d := range c.diagonals {
		left, taken := d.odds(factors)
		b := c.counts[t+1]
		from, to := ch.forward[t][b.lo:b.hi+2], ch.forward[t+1][b.lo:b.hi+3]
		sum := 0.0
		for i := 1; i < len(from); i++ {
			to[i] = float64(from[i]*left) + float64(from[i-1]*taken)
			sum += to[i]
		}
		fence(to, sum)
	}
	last := len(c.diagonals)
	copy(ch.backward[last][c.counts[last].lo:], []float64{0, 1, 0})
	for t, d := range slices.Backward(c.diagonals) {
		left, taken := d.odds(factors)
		b := c.counts[t]
		reach, from, to := ch.forward[t][b.lo:b.hi+2], ch.backward[t+1][b.lo:b.hi+3], ch.backward[t][b.lo:b.hi+3]
		sum, all, with := 0.0, tiny, 0.0
		for i := 1; i < len(reach); i++ {
			taking := float64(from[i+1] * taken)
			to[i] = float64(from[i]*left) + taking
			sum += to[i]
			all += float64(reach[i] * to[i])
			with += float64(reach[i] * taking)
		}
		ch.shares[d.index] = with / all
		fence(to, sum)
	}
}

// tiny keeps a sum of chances above zero.
const tiny = 0x1p-1000

// fence zeroes the two end cells, which lie just outside a cut's bounds. If the sum of the other
// cells is getting too small, it divides them by that sum.
func fence(cells []float64, sum float64) {
	cells[0], cells[len(cells)-1] = 0, 0
	for i := 0; sum < 0x1p-64 && i < len(cells); i++ {
		cells[i] /= sum + tiny
	}
}

// A split divides the counts of a cut into those up to count and those above it.
type split struct {
	cut, count     int
	isMoreLikelier bool
	score          float64 // 0 if there is nothing to split
}

// bestSplit looks for a cut whose mean count is far from a whole number, and hard to change. To
// change a count, a queen has to move past the cut to a free diagonal. That is a long way if the
// diagonals nearby are gone, or are almost surely taken or left.
func (ch *chain) bestSplit(c *cuts, factors []float64) (best split) {
	ch.spread(c, factors)
	// onward returns the part of a distance that carries on past diagonal t.
	onward := func(t int, distance float64) float64 {
		const fading = 0.95
		doubt := float64(2*ch.shares[c.diagonals[t].index]) - 1
		return float64(fading * doubt * doubt * distance)
	}
	behind, ahead := make([]float64, len(c.counts)), 0.0
	for t := range c.diagonals {
		behind[t+1] = onward(t, behind[t]+float64(c.gap(t)))
	}
	for t := len(c.diagonals) - 1; t > 0; t-- {
		ahead = onward(t, ahead+float64(c.gap(t+1)))
		b := c.counts[t]
		if b.lo == b.hi {
			continue
		}
		mean := ch.meanCount(t, b)
		count := min(max(int(mean), b.lo), b.hi-1)
		above := min(max(mean-float64(count), 0), 1)
		if score := above * (1 - above) * (behind[t] + float64(c.gap(t)) + ahead); score > best.score {
			best = split{t, count, above > 0.5, score}
		}
	}
	return best
}

func (ch *chain) meanCount(t int, b bounds) (mean float64) {
	all := tiny
	for count := b.lo; count <= b.hi; count++ {
		chance := float64(ch.forward[t][count+1] * ch.backward[t][count+1])
		all += chance
		mean += float64(chance * float64(count))
	}
	return mean / all
}
