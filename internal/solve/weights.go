package solve

// This file computes a weight for each legal square. Think of the weights as fractions of queens,
// spread over the board so that each row and column holds one queen in all, and each diagonal at
// most one.
//
// Each line has a factor, and the weight of a legal square is the product of the factors of its
// four lines. A sweep rescales the factors so that the weights on each line add up to one. A
// diagonal may stay empty, so it has an imaginary spare square, which lies on no other line and
// takes up the slack. Rescaling one line disturbs the lines that cross it, so many sweeps are
// needed. The sweeps end in one of two ways:
//
//   - The factors settle, that is, converge. A square's weight is then about the fraction of
//     the solutions that use it. A search that draws squares by weight fills the hard lines
//     in good time, whereas a search that draws uniformly is left with them at the end.
//   - No such spread exists, so the factors of the crowded lines fall for ever.
//     The rate at which a factor falls gives its line a price, and those prices prove that
//     there is no solution. proof.go checks the proof in integer arithmetic.
//
// The algorithm is known as iterative scaling, and the proof is an instance of duality in linear
// programming. There is no such proof for an unsolvable board that fractions of queens could fill,
// such as the empty board of size 3.
//
// The results must be the same on every platform. So this package does not use math.Log, and it
// converts each product to float64 before adding it, which forbids a fused multiply-add.

import (
	"math"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// The kinds of line that cross a row.
const (
	column = iota
	rising
	falling
	numKinds
)

// Every factor stays between this bound and its inverse, so that a product of three is never zero or
// infinite.
const maxFactor = 0x1p+320

const (
	// sweepsPerProof is the number of sweeps before each attempt at a proof.
	sweepsPerProof = 4

	// The factors have settled when the excess is less than settledExcess queens. On a board
	// that the weights can prove dead, the excess stays near 1 or above.
	settledExcess = 0.25
)

type weights struct {
	board spanned
	meter *meter

	// If cuts is not nil, the diagonals have no spare squares. Each is to hold its share of a queen in
	// a chain that keeps to those cuts.
	cuts  *[2]cuts
	chain *chain

	rows    []float64           // the factors of the rows
	factors [numKinds][]float64 // the factors of the columns and diagonals
	before  [numKinds][]float64 // the same factors before the last sweep
	loads   []float64           // the total weight on each line of one kind

	hasMomentum bool    // whether the last two sweeps moved the factors the same way
	isHot       bool    // whether a factor has reached the end of its range
	excess      float64 // the sum of what the lines hold beyond their shares, in the last sweep
	prices      prices

	weights []float64 // scratch space for one row
}

// newWeights returns nil if the context ends first.
func newWeights(b Board, m *meter) *weights {
	size, watch := b.Size, &m.watch
	w := &weights{board: newSpanned(b), meter: m}
	w.rows = halt.Make[float64](watch, size)
	w.loads = halt.Make[float64](watch, 2*size)
	w.weights = halt.Make[float64](watch, size)
	for kind, lines := range [numKinds]int{size, 2 * size, 2 * size} {
		w.factors[kind] = halt.Make[float64](watch, lines)
		w.prices[kind] = halt.Make[int32](watch, lines)
		w.before[kind] = halt.Make[float64](watch, lines)
		for i := range w.factors[kind] {
			if watch.Ended() {
				return nil
			}
			w.factors[kind][i] = 1
		}
	}
	if watch.EndedNow() {
		return nil
	}
	return w
}

// copyFrom takes over the factors of other.
func (w *weights) copyFrom(other *weights) {
	copy(w.rows, other.rows)
	for kind := range numKinds {
		copy(w.factors[kind], other.factors[kind])
	}
}

// moveTo switches to a board with different queens, and keeps the factors as a starting point.
func (w *weights) moveTo(board *legal.Tracker) {
	w.board.Tracker = board
	w.hasMomentum = false
}

// isSettled reports whether the factors have converged: the last sweep found almost no line
// overloaded.
func (w *weights) isSettled() bool { return w.excess < settledExcess }

// of returns the weight of a legal square.
func (w *weights) of(row, col int) float64 {
	lines := w.board.linesOf(row, col)
	return w.factors[column][col] * w.factors[rising][lines[rising]] * w.factors[falling][lines[falling]] * w.rows[row]
}

// sweep rescales every line the given number of times. Each sweep counts as one node for every open
// row, because it places fractions of a queen in all of those rows.
func (w *weights) sweep(times int) Outcome {
	for range times {
		depths := len(w.meter.NodesByDepth)
		for depth := depths - w.board.numOpen(); depth < depths; depth++ {
			if w.meter.isSpent() {
				return Halted
			}
			w.meter.countNode(depth)
		}

		w.applyMomentum()
		gain := 0.0
		w.excess = 0
		for kind := range numKinds {
			w.weigh(kind)
			gain += w.rescale(kind)
			if w.meter.watch.EndedNow() {
				return Halted
			}
		}
		w.hasMomentum = gain > 0
	}
	return Undecided
}

// applyMomentum multiplies each factor once more by its last change, as long as the sweeps keep
// moving in the same direction. Without momentum, a board that is short of one line in a thousand
// would take a thousand sweeps.
func (w *weights) applyMomentum() {
	for kind, factors := range w.factors {
		for i, factor := range factors {
			if w.meter.watch.Ended() {
				return
			}
			if w.hasMomentum {
				factors[i] = w.bounded(kind, factor*(factor/w.before[kind][i]))
			}
			w.before[kind][i] = factor
		}
	}
}

// bounded clamps a factor to its range. If a diagonal has a spare square, its factor is also the
// weight of that square, so it cannot be more than 1.
func (w *weights) bounded(kind int, factor float64) float64 {
	switch {
	case kind != column && w.cuts == nil && factor > 1:
		return 1
	case factor > maxFactor, factor < 1/maxFactor:
		w.isHot = true
		return min(max(factor, 1/maxFactor), maxFactor)
	}
	return factor
}

// cool takes the square root of every factor, if one has reached the end of its range. The factors
// could not drift any further there, and so would never give a proof.
func (w *weights) cool() {
	for kind := 0; w.isHot && kind < numKinds; kind++ {
		for i, factor := range w.factors[kind] {
			w.factors[kind][i] = math.Sqrt(factor)
		}
		w.hasMomentum = false
	}
	w.isHot = false
}

// weigh rescales each row to one queen, and sets the loads of one kind of line.
func (w *weights) weigh(kind int) {
	clear(w.loads)
	for row := range w.board.Open(legal.Rows).All() {
		if w.meter.watch.Ended() {
			return
		}
		spans, first := w.board.spansOf(row), w.board.linesOf(row, 0)
		total := 0.0
		for _, span := range spans {
			total += multiply(w.weights[span.First:span.End],
				w.factors[column][span.First:],
				w.factors[rising][span.First+first[rising]:],
				w.factors[falling][span.First+first[falling]:])
		}
		w.rows[row] = 1 / total
		for _, span := range spans {
			addScaled(w.loads[span.First+first[kind]:], w.weights[span.First:span.End], w.rows[row])
		}
	}
}

// multiply sets products to the elementwise product of a, b and c, and returns the sum of the
// products.
func multiply(products, a, b, c []float64) (sum float64) {
	a, b, c = a[:len(products)], b[:len(products)], c[:len(products)]
	for i := range products {
		product := float64(a[i] * b[i] * c[i])
		products[i] = product
		sum += product
	}
	return sum
}

func addScaled(sums, terms []float64, scale float64) {
	sums = sums[:len(terms)]
	for i, term := range terms {
		sums[i] += float64(scale * term)
	}
}

// rescale changes the factors of one kind of line so that each line holds its share. It returns the
// dot product of what the lines lacked and of how their factors changed over the whole sweep. A
// positive result means that momentum helps.
func (w *weights) rescale(kind int) (gain float64) {
	if kind != column && w.cuts != nil {
		w.chain.spread(&w.cuts[kind-rising], w.factors[kind])
	}
	for i, factor := range w.factors[kind] {
		if w.meter.watch.Ended() {
			break
		}
		load, share := w.loads[i], 1.0
		if load == 0 {
			continue // the line has no legal square
		}
		divisor := load
		switch {
		case kind == column:
		case w.cuts == nil:
			load += factor // the weight of the diagonal's spare square
			divisor = load
		default:
			// A larger factor raises the diagonal's load and lowers its share. This makes the two meet.
			const least = 1e-12
			load, share = load+least, min(w.chain.shares[i]+least, 1)
			both := float64(load * share)
			divisor = (both + math.Sqrt(float64(both*both)+float64(4*both*(1-share)))) / (2 * share)
		}
		scaled := w.bounded(kind, factor/divisor)
		w.factors[kind][i] = scaled
		w.excess += max(load-share, 0)
		gain += (share - load) * (scaled - w.before[kind][i]) / (scaled + w.before[kind][i])
	}
	return gain
}

// tryProof makes a few sweeps, and sees if they prove that there is no solution.
func (w *weights) tryProof() Outcome {
	outcome := w.sweep(sweepsPerProof)
	if outcome != Undecided {
		return outcome
	}
	w.setPrices()
	if w.prices.prove(&w.board, &w.meter.watch) {
		return Impossible
	}
	return Undecided
}

// setPrices prices each line by how far its factor fell in the last sweep.
func (w *weights) setPrices() {
	watch := &w.meter.watch
	fall := func(kind, i int) float64 { return w.before[kind][i] / w.factors[kind][i] }
	steepest := 1.001 // more than 1, so that its logarithm is not zero
	for kind := range numKinds {
		for i := 0; i < len(w.factors[kind]) && !watch.Ended(); i++ {
			steepest = max(steepest, fall(kind, i), 1/fall(kind, i))
		}
	}

	const dearest = 1 << 30 // the highest price; it is large so that rounding loses little
	scale := dearest / logarithm(steepest)
	for kind, prices := range w.prices {
		for i := 0; i < len(prices) && !watch.Ended(); i++ {
			prices[i] = int32(scale * logarithm(fall(kind, i)))
			if kind != column && w.cuts == nil { // A diagonal that may stay empty must not pay its queen.
				prices[i] = max(prices[i], 0)
			}
		}
	}
}

// logarithm returns the natural logarithm of a positive number, to about nine digits.
func logarithm(x float64) float64 {
	fraction, exponent := math.Frexp(x * math.Sqrt2)
	// The logarithm of fraction / (√2/2) is 2(y + y³/3 + y⁵/5 + ...).
	y, series := (fraction-math.Sqrt2/2)/(fraction+math.Sqrt2/2), 0.0
	for _, coefficient := range [...]float64{2.0 / 9, 2.0 / 7, 2.0 / 5, 2.0 / 3, 2} {
		series = float64(series*y*y) + coefficient
	}
	return float64(series*y) + float64(float64(exponent-1)*math.Ln2)
}
