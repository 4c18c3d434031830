package lanes

import (
	"context"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/backtrack/backtrack/internal/halt"
)

func forEachKernel(t *testing.T, test func(*testing.T, Kernel, *rand.Rand)) {
	for _, kernel := range Kernels() {
		t.Run(kernel.Name, func(t *testing.T) {
			if !kernel.Supported {
				t.Skip("this processor cannot run the kernel")
			}
			test(t, kernel, rand.New(rand.NewPCG(1, 2)))
		})
	}
}

// randomBoard has its free columns within a span, both ends included.
func randomBoard(random *rand.Rand, rows, span int, density float64) Board {
	b := Board{Free: 1 | 1<<(span-1)}
	for bits.OnesCount32(b.Free) < rows {
		b.Free |= 1 << random.IntN(span)
	}
	b.Free <<= random.IntN(Width - span + 1)
	for _, index := range slices.Sorted(slices.Values(random.Perm(span)[:rows])) {
		row := Row{Index: index}
		for col := range Width {
			if random.Float64() < density {
				row.Legal |= 1 << col & b.Free
			}
		}
		b.Rows = append(b.Rows, row)
	}
	return b
}

func TestKernelsAgreeWithTheRecursion(t *testing.T) {
	t.Parallel()
	forEachKernel(t, func(t *testing.T, kernel Kernel, random *rand.Rand) {
		watch := halt.New(context.Background())
		counter, solutions := NewCounter(kernel, &watch), uint64(0)
		for _, span := range []int{15, 16, 17, 18, 20, 31, 32} {
			for rows := 9; rows <= 15; rows++ {
				b := randomBoard(random, rows, span, 7.5/float64(rows))
				want := countRecursively(b.Rows, b.Free, 0, 0)
				if got := counter.Count(b); got != want {
					t.Fatalf("%+v: got %d, want %d", b, got, want)
				}
				solutions += want
			}
		}
		if solutions < 100_000 {
			t.Errorf("the boards have only %d solutions between them", solutions)
		}
	})
}

// A placement is one entry of a level.
type placement struct{ free, left, right, untried uint32 }

func put(l *level, p placement) {
	l.free[l.len], l.left[l.len], l.right[l.len], l.untried[l.len] = p.free, p.left, p.right, p.untried
	l.len++
}

// completions counts all that the entries of a level can still become.
func completions(l *level, rows []Row) (total uint64) {
	rows = slices.Clone(rows)
	for i := range l.len {
		rows[0].Legal = l.untried[i]
		total += countRecursively(rows, l.free[i], l.left[i], l.right[i])
	}
	return total
}

// checkBoundaries expands batches of every awkward length between levels of
// every awkward fullness. No completion may be lost or gained.
func checkBoundaries(t *testing.T, expand expandFunc, random *rand.Rand) {
	for _, length := range []int{1, 7, 8, 9, 15, 16, 17, 31, 32, 33, batch - 1, batch, batch + 1, 2*batch - 1} {
		for _, waiting := range []int{0, 1, 31, batch - 1} {
			b := randomBoard(random, 2+random.IntN(7), Width, 0.6)
			b.Rows[0].Legal = b.Free
			levels := make([]level, 2)
			parents, children := &levels[0], &levels[1]
			for parents.len < length {
				left, right := random.Uint32()&random.Uint32(), random.Uint32()&random.Uint32()
				if untried := b.Free & random.Uint32() &^ (left | right); untried != 0 {
					put(parents, placement{b.Free, left, right, untried})
				}
			}
			for children.len < waiting {
				put(children, placement{})
			}
			want := completions(parents, b.Rows)
			expand(parents, children, max(length-batch, 0), &b.appendSteps(nil)[0])
			if got := completions(parents, b.Rows) + completions(children, b.Rows[1:]); got != want {
				t.Fatalf("%d parents and %d children: %d completions became %d", length, waiting, want, got)
			}
		}
	}
}

func TestKernelsAtLaneAndBufferBoundaries(t *testing.T) {
	t.Parallel()
	forEachKernel(t, func(t *testing.T, kernel Kernel, random *rand.Rand) {
		checkBoundaries(t, kernel.expand, random)
	})
}
