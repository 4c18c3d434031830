package solve

// Weighing the lines spreads fractions of queens over the board.
//
// Each line has a factor, and each legal square weighs the product of its four. A
// sweep rescales the factors so that every line holds one queen's worth. A diagonal
// may stay empty, so it has a spare square for that, which lies on no other line.
// Each rescaling upsets the others, so it takes many sweeps, and they end in one
// of two ways:
//
//   - The factors settle. A square's weight is then about its share of the
//     solutions, so a search that draws squares by weight uses up the scarce lines
//     in time, where one that draws them evenly is left with them at the end.
//   - No such spread exists, so the factors of the crowded lines fall for ever.
//     How fast each falls is a price for it, and those prices are a proof that
//     there is no solution. proof.go checks it in integers.
//
// This is iterative scaling, and the proof is duality in linear programming. It
// cannot see why a board fails that fractions of queens could fill, such as N=3.
//
// The results must be the same on every platform. So there is no math.Log, and
// each product that is added to something is converted, which forbids fusing the two.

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

// A factor stays within these, so that no weight is zero or infinite.
const (
	minFactor = 0x1p-200
	maxFactor = 0x1p+200
)

const (
	sweepsPerProof = 4    // before each try at one
	settledExcess  = 0.25 // in queens; on a board that can be proved dead it stays near 1 or above
)

type weights struct {
	board Board
	meter *meter

	rows    []float64           // the factors of the rows
	factors [numKinds][]float64 // and of the other lines
	before  [numKinds][]float64 // as they were before the last sweep
	loads   []float64           // what each line of one kind weighs

	hasMomentum bool    // the last sweep went on the way that the one before had gone
	excess      float64 // the queens that the last sweep found too many on their lines
	prices      prices

	// Room for one row.
	squares legal.Set
	spans   []legal.Span
	weights []float64
}

// newWeights returns nil if the context ends first.
func newWeights(b Board, m *meter) *weights {
	size, watch := b.Size, &m.watch
	w := &weights{board: b, meter: m, squares: legal.NewSet(size)}
	w.rows = halt.Make[float64](watch, size)
	w.loads = halt.Make[float64](watch, 2*size)
	w.weights = halt.Make[float64](watch, size)
	w.prices.cols = halt.Make[int32](watch, size)
	w.prices.rising = halt.Make[uint32](watch, 2*size)
	w.prices.falling = halt.Make[uint32](watch, 2*size)
	for kind, lines := range [numKinds]int{size, 2 * size, 2 * size} {
		w.factors[kind] = halt.Make[float64](watch, lines)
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

// moveTo goes on with the same factors on a board with other queens.
func (w *weights) moveTo(board *legal.Tracker) {
	w.board.Tracker = board
	w.hasMomentum = false
}

// isSettled reports whether the last sweep found the lines about right.
func (w *weights) isSettled() bool { return w.excess < settledExcess }

// firstLines returns the lines through column 0 of a row. For another square, add its column.
func (w *weights) firstLines(row int) [numKinds]int {
	return [numKinds]int{column: 0, rising: row, falling: w.board.Size - 1 - row}
}

// of returns the weight of a legal square.
func (w *weights) of(row, col int) float64 {
	weight := w.rows[row]
	for kind, first := range w.firstLines(row) {
		weight *= w.factors[kind][first+col]
	}
	return weight
}

// sweep rescales every line so many times. Each counts as a node for every open
// row, since it gives them all their fractions of a queen.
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

// applyMomentum multiplies each factor once more by its last change, as long as the
// sweeps keep their direction. Without it, a board that is short of one line in a
// thousand takes a thousand sweeps.
func (w *weights) applyMomentum() {
	for kind, factors := range w.factors {
		for i, factor := range factors {
			if w.meter.watch.Ended() {
				return
			}
			if w.hasMomentum {
				factors[i] = bounded(kind, factor*(factor/w.before[kind][i]))
			}
			w.before[kind][i] = factor
		}
	}
}

// bounded keeps a factor in range. A diagonal's is also the weight of its spare
// square, which cannot be more than one queen.
func bounded(kind int, factor float64) float64 {
	most := maxFactor
	if kind != column {
		most = 1
	}
	return min(max(factor, minFactor), most)
}

// weigh rescales each row to one queen, and sets the loads of one kind of line.
func (w *weights) weigh(kind int) {
	clear(w.loads)
	for row := range w.board.Open(legal.Rows).All() {
		if w.meter.watch.Ended() {
			return
		}
		w.board.Fill(&w.squares, legal.Rows, row)
		w.spans = w.squares.AppendSpans(w.spans[:0])
		first := w.firstLines(row)
		total := 0.0
		for _, span := range w.spans {
			total += multiply(w.weights[span.First:span.End],
				w.factors[column][span.First:],
				w.factors[rising][span.First+first[rising]:],
				w.factors[falling][span.First+first[falling]:])
		}
		w.rows[row] = 1 / total
		for _, span := range w.spans {
			addScaled(w.loads[span.First+first[kind]:], w.weights[span.First:span.End], w.rows[row])
		}
	}
}

// multiply sets the products of three lists, and returns their sum.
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

// rescale divides the factors of one kind by their loads. It returns the dot product
// of that step and their change in the whole sweep. If that is positive, momentum helps.
func (w *weights) rescale(kind int) (gain float64) {
	for i, factor := range w.factors[kind] {
		if w.meter.watch.Ended() {
			break
		}
		load := w.loads[i]
		if load == 0 {
			continue // it has no legal square
		}
		if kind != column {
			load += factor // its spare square
		}
		scaled := bounded(kind, factor/load)
		w.factors[kind][i] = scaled
		w.excess += max(load-1, 0)
		gain += float64((scaled/factor - 1) * (scaled/w.before[kind][i] - 1))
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
	if w.prices.prove(w.board, &w.meter.watch) {
		return Impossible
	}
	return Undecided
}

// setPrices prices each line by how far its factor fell in the last sweep.
func (w *weights) setPrices() {
	watch := &w.meter.watch
	fall := func(kind, i int) float64 { return w.before[kind][i] / w.factors[kind][i] }
	steepest := 1.001 // over 1, so that its logarithm can divide
	for kind := range numKinds {
		for i := 0; i < len(w.factors[kind]) && !watch.Ended(); i++ {
			steepest = max(steepest, fall(kind, i), 1/fall(kind, i))
		}
	}

	const dearest = 1 << 30 // so that rounding loses little
	scale := dearest / logarithm(steepest)
	price := func(kind, i int) float64 { return scale * logarithm(fall(kind, i)) }
	for i := 0; i < len(w.prices.cols) && !watch.Ended(); i++ {
		w.prices.cols[i] = int32(price(column, i))
	}
	for i := 0; i < len(w.prices.rising) && !watch.Ended(); i++ {
		w.prices.rising[i] = uint32(max(price(rising, i), 0))
		w.prices.falling[i] = uint32(max(price(falling, i), 0))
	}
}

// logarithm returns about ln(x)/128. Eight square roots divide ln(x) by 256, and
// near 1, x - 1/x is about 2 ln(x).
func logarithm(x float64) float64 {
	for range 8 {
		x = math.Sqrt(x)
	}
	return x - 1/x
}
