package backtrack_test

// The checker in this file shares no code with the package.

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/backtrack/backtrack"
)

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

// fault says what keeps b from being a solution of p, or "".
func (p puzzle) fault(b *backtrack.Board) string {
	columns := b.Columns()
	if len(columns) != len(p.columns) || !isSolution(columns) {
		return "not a solution"
	}
	for row, col := range columns {
		if given := p.columns[row]; given >= 0 && given != col || p.blocked[square{Row: row, Col: col}] {
			return fmt.Sprintf("row %d lost its queen, or has one on a blocked square", row)
		}
	}
	return ""
}

// blockedAtRandom blocks each square with some chance.
func blockedAtRandom(size int, chance float64, seed uint64) puzzle {
	p, random := emptyPuzzle(size), rand.New(rand.NewPCG(seed, 9))
	for i := range size * size {
		if random.Float64() < chance {
			p.blocked[square{Row: i / size, Col: i % size}] = true
		}
	}
	return p
}
