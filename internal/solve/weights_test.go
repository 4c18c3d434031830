package solve

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/naive"
)

// smallPuzzle is random, or has a shape, or lacks some rectangles; and may have queens.
func smallPuzzle(random *rand.Rand) naive.Puzzle {
	size := 1 + random.IntN(9)
	shapes := slices.Concat(naive.Shapes(), naive.MoreShapes())
	p := naive.Empty(size)
	switch random.IntN(3) {
	case 0:
		p.Block(random, random.IntN(size*size))
	case 1:
		p = shapes[random.IntN(len(shapes))].Puzzle(size)
	default:
		for range 1 + random.IntN(3) {
			top, left := random.IntN(size), random.IntN(size)
			bottom, right := top+random.IntN(size-top), left+random.IntN(size-left)
			for row := top; row <= bottom; row++ {
				for col := left; col <= right; col++ {
					p.Blocked[naive.Square{Row: row, Col: col}] = true
				}
			}
		}
	}
	return p.Place(random, random.IntN(3))
}

func TestTheWeightsNeverCondemnABoardWithASolution(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var alive, dead, condemned int
	for range 1500 {
		p := smallPuzzle(random)
		isCondemned := IsDead(t.Context(), boardOf(p), math.MaxUint32)
		switch hasSolution := len(p.Solutions()) > 0; {
		case hasSolution && isCondemned:
			t.Fatalf("%v has a solution", p)
		case hasSolution:
			alive++
		case isCondemned:
			condemned++
		default:
			dead++
		}
	}
	if alive < 200 || condemned < 3*dead {
		t.Errorf("%d were alive, %d condemned, and %d dead without a proof", alive, condemned, dead)
	}
}

// A solution pays exactly what its lines cost, so it takes little to tip the balance.
func TestNoPricesProveABoardWithASolutionDead(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		size := 4 + random.IntN(5)
		solutions := naive.Empty(size).Solutions()
		solution := solutions[random.IntN(len(solutions))]
		b := boardWith(size, func(row, col int) bool { return col == solution[row] })
		p := prices{make([]int32, size), make([]int32, 2*size), make([]int32, 2*size)}
		for row, col := range solution {
			p[column][col] = int32(random.Uint32())
			if random.IntN(4) == 0 {
				b.FlipQueen(row, col)
				continue
			}
			p[rising][col+row] = int32(random.Uint32())
			p[falling][col-row+size-1] = int32(random.Uint32())
		}
		if isProof(p, b) {
			t.Fatalf("%v condemn %v", p, solution)
		}
	}
}

func TestPricesProveTwoRowsOnOneLineDead(t *testing.T) {
	const size = 5
	for kind, onLine := range [numKinds]func(row, col int) bool{
		column:  func(_, col int) bool { return col == 3 },
		rising:  func(row, col int) bool { return col+row == 3 },
		falling: func(row, col int) bool { return col-row+size-1 == 3 },
	} {
		b := boardWith(size, func(row, col int) bool { return row < 1 || row > 2 || onLine(row, col) })
		p := prices{make([]int32, size), make([]int32, 2*size), make([]int32, 2*size)}
		if isProof(p, b) {
			t.Errorf("kind %d: lines that are free are a proof", kind)
		}
		switch kind {
		case column:
			p[column][3] = 1
		case rising:
			p[rising][3] = 1
		case falling:
			p[falling][3] = 1
		}
		if !isProof(p, b) {
			t.Errorf("kind %d: the price of the line is no proof", kind)
		}
	}
}

func TestSettledWeightsPutAQueenOnEachLine(t *testing.T) {
	b := withQueens(shaped(naive.Shapes()[0], 100), 5, 1)
	w := newWeights(b, newMeter(b))
	w.sweep(100)
	var inRow, inCol [100]float64
	var onRising, onFalling [200]float64
	for row := range b.Size {
		for col := range b.Size {
			if b.IsLegal(row, col) {
				inRow[row] += w.of(row, col)
				inCol[col] += w.of(row, col)
				onRising[row+col] += w.of(row, col)
				onFalling[row-col+b.Size] += w.of(row, col)
			}
		}
	}
	for axis, loads := range [2][100]float64{inRow, inCol} {
		for line := range b.Open(axis).All() {
			if math.Abs(loads[line]-1) > 0.01 {
				t.Errorf("line %d of axis %d holds %.3f", line, axis, loads[line])
			}
		}
	}
	if most := slices.Max(slices.Concat(onRising[:], onFalling[:])); most > 1.01 || !w.isSettled() {
		t.Errorf("a diagonal holds %.3f, and the excess is %.3f", most, w.excess)
	}
	if want := uint64(100 * b.Open(legal.Rows).Len()); w.meter.Nodes != want {
		t.Errorf("the sweeps counted as %d nodes, not %d", w.meter.Nodes, want)
	}
}

// The other builds of the tests show that no platform fuses or rounds otherwise.
func TestTheWeightsAreTheSameToTheLastBit(t *testing.T) {
	digest := sha256.New()
	for seed, shape := range naive.Shapes() {
		b := shaped(shape, 70)
		w := newWeights(b, newMeter(b))
		w.sweep(8)
		w.tryProof()
		_, _ = fmt.Fprintln(digest, w.factors, w.prices, w.excess, solve(b, uint64(seed)).Work)
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil)[:8]); got != "27011975a218fc9c" {
		t.Errorf("the digest is %s", got)
	}
}

// The factors of a dead board run off, and must stay numbers.
func TestFactorsStayWithinTheirBounds(t *testing.T) {
	for _, shape := range naive.Shapes() {
		b := shaped(shape, 20)
		w := newWeights(b, newMeter(b))
		w.sweep(300)
		for row := range b.Size {
			for col := range b.Size {
				if weight := w.of(row, col); b.IsLegal(row, col) && !(weight > 0 && weight <= math.MaxFloat64) {
					t.Fatalf("%s: (%d,%d) weighs %v", shape.Name, row, col, weight)
				}
			}
		}
	}
}

func isProof(p prices, b Board) bool {
	board := newSpanned(b)
	return p.prove(&board, new(halt.Watch))
}
