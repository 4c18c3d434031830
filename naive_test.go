package backtrack_test

// The checker in this file shares no code with the package.

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	"github.com/backtrack/backtrack"
)

type square = backtrack.Square

// A puzzle is a board in plain terms.
type puzzle struct {
	columns []int // -1 for an open row
	blocked map[square]bool
}

func (p puzzle) allows(row, col int) bool {
	for r, c := range p.columns {
		if c >= 0 && (r == row || c == col || r+c == row+col || r-c == row-col) {
			return false
		}
	}
	return !p.blocked[square{Row: row, Col: col}]
}

// solutions returns the completions in sorted order.
func (p puzzle) solutions() [][]int {
	row := slices.Index(p.columns, -1)
	if row < 0 {
		return [][]int{slices.Clone(p.columns)}
	}
	var all [][]int
	for col := range p.columns {
		if p.allows(row, col) {
			p.columns[row] = col
			all = append(all, p.solutions()...)
			p.columns[row] = -1
		}
	}
	return all
}

func (p puzzle) board() *backtrack.Board {
	b := must(backtrack.FromColumns(p.columns))
	for s := range p.blocked {
		check(b.Block(s))
	}
	return b
}

func emptyPuzzle(size int) puzzle {
	return puzzle{slices.Repeat([]int{-1}, size), map[square]bool{}}
}

// place adds legal queens at random, until there are count more or tries run out.
func (p puzzle) place(random *rand.Rand, count int) puzzle {
	size := len(p.columns)
	for tries := 20 * count; count > 0 && tries > 0; tries-- {
		if row, col := random.IntN(size), random.IntN(size); p.allows(row, col) {
			p.columns[row] = col
			count--
		}
	}
	return p
}

func (p puzzle) block(random *rand.Rand, count int) puzzle {
	for range count {
		if row, col := random.IntN(len(p.columns)), random.IntN(len(p.columns)); p.columns[row] != col {
			p.blocked[square{Row: row, Col: col}] = true
		}
	}
	return p
}

// randomPuzzle leans to larger sizes and to few queens, where the trees are.
func randomPuzzle(random *rand.Rand, maxSize int) puzzle {
	size := max(random.IntN(maxSize+1), random.IntN(maxSize+1))
	return emptyPuzzle(size).place(random, min(size, random.IntN(3))).block(random, random.IntN(2*size+1))
}

// nearlySolved returns a solution of any size with some of its rows opened.
func nearlySolved(random *rand.Rand, size, open int) puzzle {
	p := emptyPuzzle(size)
	p.columns = must(backtrack.Solver{Seed: random.Uint64()}.Solve(ctx, empty(size))).Solution.Columns()
	for _, row := range random.Perm(size)[:open] {
		p.columns[row] = -1
	}
	return p
}

// isSolution takes linear time, for huge boards.
func isSolution(columns []int) bool {
	n := len(columns)
	taken := make([]bool, 5*n)
	for row, col := range columns {
		if col < 0 || col >= n {
			return false
		}
		for _, line := range [3]int{col, n + row + col, 4*n + row - col} {
			if taken[line] {
				return false
			}
			taken[line] = true
		}
	}
	return true
}

// forAll checks a property on seeded random cases. The property returns what is wrong, or "".
func forAll(t *testing.T, cases int, property func(random *rand.Rand) string) {
	t.Helper()
	checkProperty(t, cases, prop.ForAllNoShrink(func(seed uint64) string {
		return property(rand.New(rand.NewPCG(seed, 0)))
	}, gen.UInt64().WithLabel("seed")))
}

func diff[T any](what string, want, got T) string {
	if d := cmp.Diff(want, got, cmpopts.EquateEmpty()); d != "" {
		return fmt.Sprintf("%s (-want +got):\n%s", what, d)
	}
	return ""
}

func expect[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if d := diff(what, want, got); d != "" {
		t.Error(d)
	}
}

// noLeaks fails the test if it ends with more goroutines than it began with.
func noLeaks(t *testing.T) {
	before := runtime.NumGoroutine()
	t.Cleanup(func() {
		for wait := 0; runtime.NumGoroutine() > before; wait++ {
			if wait == 5000 {
				t.Fatalf("%d goroutines are left over", runtime.NumGoroutine()-before)
			}
			time.Sleep(time.Millisecond)
		}
	})
}
