package colors

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/backtrack/backtrack/internal/halt"
)

func forEachKernel(t *testing.T, test func(*testing.T, Kernel)) {
	for _, kernel := range Kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			if !kernel.Supported {
				t.Skip("this processor cannot run the kernel")
			}
			t.Parallel()
			test(t, kernel)
		})
	}
}

func newCounter(b *Board, kernel Kernel) *Counter {
	watch := halt.New(context.Background())
	return NewCounter(b, kernel, &watch)
}

func (c *Counter) sum(box Box) *big.Int {
	sum := big.NewInt(-1)
	c.Count(box, sum)
	return sum
}

func emptyBoard(size int) *Board {
	b := &Board{Size: size, Rows: 1<<size - 1, Cols: 1<<size - 1}
	for row := range size {
		b.Legal[row] = b.Cols
	}
	return b
}

// some returns so many of the lines, with all those of must among them.
func some(random *rand.Rand, lines, must Lines, count int) Lines {
	must &= lines
	for lines.Len() > count {
		lines &^= 1 << random.IntN(MaxSize) &^ must
		if lines == must {
			must = 0
		}
	}
	return lines
}

// randomBoard keeps its edges open, since their diagonals are the highest and lowest bits.
func randomBoard(random *rand.Rand, size, open int) *Board {
	b, edges := emptyBoard(size), Lines(3|3<<size>>2)
	b.Rows, b.Cols = some(random, b.Rows, edges, open), some(random, b.Cols, edges, open)
	for row := range size {
		b.Legal[row] = b.Cols &^ Lines(random.Uint32()&random.Uint32()&random.Uint32()&random.Uint32())
	}
	return b
}

// randomBox has up to so many sets in each list, and may have none.
func randomBox(random *rand.Rand, b *Board, most [4]int) Box {
	shares := func(lines Lines, size, most int, weights int) (list []Share) {
		for range most {
			if size < 0 || size > lines.Len() {
				break
			}
			set := some(random, lines, 0, size)
			if !slices.ContainsFunc(list, func(s Share) bool { return s.Lines == set }) {
				list = append(list, Share{set, uint8(1 + random.IntN(weights))})
			}
		}
		return list
	}
	x := ((b.Rows&Even).Len()+1)/2 + random.IntN(5)/2*(1-2*random.IntN(2))
	y := x - (b.Cols & Even).Len() + (b.Rows & Odd).Len()
	first := 1 + random.IntN(2)
	return Box{
		EvenRows: shares(b.Rows&Even, x, most[0], first),
		OddRows:  shares(b.Rows&Odd, y, most[1], 3-first),
		EvenCols: shares(b.Cols&Even, x, most[2], 2),
		OddCols:  shares(b.Cols&Odd, y, most[3], 2),
	}
}

// ways are the shortcuts, each turned off or overdone.
var ways = map[string]func(*Counter){
	"as released":         func(*Counter) {},
	"filtered if need be": func(c *Counter) { c.kernel.transposeCost = math.MaxInt32 },
	"filtered always":     func(c *Counter) { c.kernel.filterCost, c.kernel.transposeCost = 0, 0 },
	"flushed too often":   func(c *Counter) { c.leafLimit = 150 },
}

// A trial is some boxes of a board, and their plain sums.
type trial struct {
	board *Board
	boxes []Box
	sums  []*big.Int
}

// randomTrials has one of each size in a round.
func randomTrials(rounds int) (trials []trial) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range rounds * (MaxSize + 1) {
		size := i % (MaxSize + 1)
		b := randomBoard(random, size, min(size, 13+random.IntN(6)))
		most := [4]int{2, 3, 4, 80}
		most[random.IntN(3)] = 45 // more than are counted together
		boxes := []Box{randomBox(random, b, most), randomBox(random, b, [4]int{3, 2, 5, 20})}
		trials = append(trials, trial{b, boxes, []*big.Int{Plain(b, boxes[0]), Plain(b, boxes[1])}})
	}
	return trials
}

func TestKernelsAgreeWithThePlainSum(t *testing.T) {
	rounds := 1
	if os.Getenv("BACKTRACK_SLOW") != "" && !testing.Short() {
		rounds = 2
	}
	trials := sync.OnceValue(func() []trial { return randomTrials(rounds) })
	forEachKernel(t, func(t *testing.T, kernel Kernel) {
		nonzero := 0
		for _, trial := range trials() {
			for name, way := range ways {
				counter := newCounter(trial.board, kernel)
				way(counter)
				for i, box := range trial.boxes {
					if got := counter.sum(box); got.Cmp(trial.sums[i]) != 0 {
						t.Fatalf("%s: got %v, want %v, for %v on %v", name, got, trial.sums[i], box, trial.board)
					}
				}
			}
			nonzero += trial.sums[0].Sign()
		}
		if nonzero < 15*rounds {
			t.Errorf("only %d boxes had a solution", nonzero)
		}
	})
}

func lines(indexes ...int) (set Lines) {
	for _, i := range indexes {
		set |= 1 << i
	}
	return set
}

// These lines of the widest boards, found by search, give the dark color thousands
// of placements in one cell: many carries, and more layers than are streamed at once.
func TestKernelsOnFullCells(t *testing.T) {
	forEachKernel(t, func(t *testing.T, kernel Kernel) {
		for size, dark := range map[int]Lines{
			29: lines(2, 6, 10, 12, 14, 24, 26, 28, 1, 3, 7, 19, 23, 25, 27), // it goes second
			30: lines(0, 2, 4, 8, 12, 22, 28, 1, 5, 11, 17, 23, 25, 27),      // it goes first
		} {
			even, odd := []Share{{dark & Even, 2}}, []Share{{dark & Odd, 1}}
			b, box := emptyBoard(size), Box{even, odd, even, odd}
			box.OddCols = append(box.OddCols, Share{dark&Odd ^ lines(3, 5), 1}) // a carry is then less than a table
			counter, want := newCounter(b, kernel), Plain(b, box)
			for range 2 { // the second time, over what the first left
				if got := counter.sum(box); got.Cmp(want) != 0 || want.Int64() < 4*3000 {
					t.Errorf("N=%d: got %v, want %v", size, got, want)
				}
			}
		}
	})
}

func TestKernelsAtTheEdgesOfTheirWidths(t *testing.T) {
	const bytes = 0x0101010101010101
	filled := func(b uint64) vector { return vector(slices.Repeat([]uint64{b * bytes}, lanes/8)) }
	forEachKernel(t, func(t *testing.T, kernel Kernel) {
		allows := make([]layer, maxLayers)
		for i := range allows {
			allows[i][anywhere] = filled(255)
		}
		table, last := make([]counters, maxTableRows), noSquares.inRow(maxTableRows-1)
		for squares := minLeafRows; squares <= maxLeafRows; squares++ {
			table[maxTableRows-1] = filled(63)
			at := kernel.stream(table, []leaf{last, last, last}, allows, squares)
			if at != 1 || table[maxTableRows-1] != filled(191) {
				t.Errorf("%d squares: stopped at leaf %d with %x", squares, at, table[maxTableRows-1])
			}
			for lane := range lanes { // any one lane calls for a carry
				table[0] = counters{}
				table[0][lane/8] = 120 << (lane % 8 * 8)
				if at := kernel.stream(table, []leaf{noSquares.inRow(0)}, allows[:1], squares); at != 0 {
					t.Errorf("%d squares: byte %d reached 128 unseen", squares, lane)
				}
			}
		}

		const rows = 6435 // the most sets of columns
		first, second := make([]cells, rows), slices.Repeat([]counters{filled(191)}, rows)
		weights := cells(slices.Repeat([]uint32{MaxWeight}, halfLanes))
		for half := range 2 {
			for i := range first {
				first[i] = cells(slices.Repeat([]uint32{math.MaxUint32 - 191*MaxWeight}, halfLanes))
			}
			kernel.widen(first, slices.Clone(second), half, &weights)
			got, want := kernel.multiply(first, second, half), uint64(rows*halfLanes*191*math.MaxUint32)
			if got != want || (second[rows-1] == counters{}) != (half == 1) {
				t.Errorf("half %d: got %d, want %d, and left %x", half, got, want, second[rows-1])
			}
		}
	})
}

func allSets(of Lines, size int) (sets []Share) {
	for set := of; set != 0; set = (set - 1) & of {
		if set.Len() == size {
			sets = append(sets, Share{set, 1})
		}
	}
	return sets
}

func TestABoxWithMoreRowsThanATableHolds(t *testing.T) {
	b, random := emptyBoard(30), rand.New(rand.NewPCG(3, 4))
	solution := []int{
		1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21, 23, 25, 27, 29,
		0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28,
	}
	var rows, cols Lines // of its dark queens
	for row, col := range solution {
		b.Legal[row] &= 1<<col | Lines(random.Uint32()&random.Uint32()&random.Uint32())
		if (row+col)%2 == 0 {
			rows |= 1 << row
			cols |= 1 << col
		}
	}
	odd := allSets(Odd, (rows & Odd).Len())
	others := slices.DeleteFunc(slices.Clone(odd), func(s Share) bool { return s.Lines == rows&Odd })
	// The solution's rows come last, where the table would overflow.
	box := Box{[]Share{{rows & Even, 1}}, append(others[:15], Share{rows & Odd, 1}), []Share{{cols & Even, 1}}, odd}
	counter := newCounter(b, portable())
	got, want := counter.sum(box), Plain(b, box)
	if got.Cmp(want) != 0 || want.Sign() == 0 || len(box.OddRows)*len(box.OddCols) <= maxTableRows {
		t.Errorf("got %v, want %v", got, want)
	}
}

// The width of cells depends on it.
func TestTheSmallerColorGoesFirst(t *testing.T) {
	const four = Lines(1<<0 | 1<<10 | 1<<3 | 1<<5)
	for _, dark := range []Lines{four, 1<<12 - 1 ^ four} {
		var counter *Counter
		kernel, widened := portable(), 0
		kernel.widen = func(_ []cells, from []counters, _ int, _ *cells) {
			clear(from)
			widened = counter.queens()
		}
		counter = newCounter(emptyBoard(12), kernel)
		var box Box
		box.EvenRows, box.OddRows = []Share{{dark & Even, 1}}, []Share{{dark & Odd, 1}}
		box.EvenCols = allSets(Even&counter.Cols, dark.Len()/2)
		box.OddCols = allSets(Odd&counter.Cols, dark.Len()/2)
		counter.sum(box)
		if widened != 4 {
			t.Errorf("with %d dark queens, a color of %d went first", dark.Len(), widened)
		}
	}
}

func TestACancelStopsABoxHalfway(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	watch, kernel, streams := halt.New(ctx), portable(), 0
	kernel.stream = func(_ []counters, leaves []leaf, _ []layer, _ int) int {
		cancel()
		streams++
		return len(leaves)
	}
	kernel.filterCost, kernel.transposeCost = 0, 0 // for many short streams
	b := emptyBoard(24)
	counter := NewCounter(b, kernel, &watch)
	even, odd := allSets(Even&b.Cols, 6)[400:432], allSets(Odd&b.Cols, 6)
	counter.sum(Box{even, odd[400:408], even, odd})
	if streams == 0 || streams > 300 {
		t.Errorf("%d streams were made", streams)
	}
}

func TestASumPastSixtyFourBits(t *testing.T) {
	kernel, products := portable(), new(big.Int)
	kernel.multiply = func(_ []cells, second []counters, _ int) uint64 {
		clear(second)
		products.Add(products, new(big.Int).SetUint64(math.MaxUint64))
		return math.MaxUint64
	}
	b := emptyBoard(12)
	box := randomBox(rand.New(rand.NewPCG(1, 2)), b, [4]int{9, 9, 9, 9})
	if got := newCounter(b, kernel).sum(box); got.Cmp(products) != 0 || got.IsUint64() {
		t.Errorf("got %v, want %v", got, products)
	}
}
