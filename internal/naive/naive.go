// Package naive is a slow, simple N-Queens solver and checker that the tests compare the library
// with. It shares no code with the library. Only tests import it.
package naive

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// A Square is a row and a column, both counted from 0.
type Square struct{ Row, Col int }

func (s Square) String() string { return fmt.Sprintf("(%d,%d)", s.Row, s.Col) }

// A Puzzle is a board stored in the simplest way. Copies of a Puzzle share their contents; use
// Clone for an independent copy.
type Puzzle struct {
	Columns []int // Columns has the column of each row's queen, or -1 for a row without one.
	Blocked map[Square]bool
}

// Clone returns a copy that shares nothing with p.
func (p Puzzle) Clone() Puzzle {
	return Puzzle{slices.Clone(p.Columns), maps.Clone(p.Blocked)}
}

// Queens returns the squares that have a queen, from the top down.
func (p Puzzle) Queens() []Square {
	var queens []Square
	for row, col := range p.Columns {
		if col >= 0 {
			queens = append(queens, Square{row, col})
		}
	}
	return queens
}

// Blocks returns the blocked squares in reading order.
func (p Puzzle) Blocks() []Square {
	return slices.SortedFunc(maps.Keys(p.Blocked), func(a, b Square) int {
		return cmp.Or(a.Row-b.Row, a.Col-b.Col)
	})
}

func (p Puzzle) String() string {
	return fmt.Sprintf("{size %d, queens %v, blocked %v}", len(p.Columns), p.Queens(), p.Blocks())
}

// Allows reports whether a queen may be added on a square.
func (p Puzzle) Allows(row, col int) bool {
	for r, c := range p.Columns {
		if c >= 0 && (r == row || c == col || r+c == row+col || r-c == row-col) {
			return false
		}
	}
	return !p.Blocked[Square{row, col}]
}

// Solutions returns all the solutions of p in sorted order. It modifies p while it runs, and
// restores p before it returns.
func (p Puzzle) Solutions() [][]int {
	row := slices.Index(p.Columns, -1)
	if row < 0 {
		return [][]int{slices.Clone(p.Columns)}
	}
	var all [][]int
	for col := range p.Columns {
		if p.Allows(row, col) {
			p.Columns[row] = col
			all = append(all, p.Solutions()...)
			p.Columns[row] = -1
		}
	}
	return all
}

// Fault says why columns is not a solution of p. It returns "" if columns is a solution.
func (p Puzzle) Fault(columns []int) string {
	if len(columns) != len(p.Columns) || !IsSolution(columns) {
		return "not a solution"
	}
	for row, col := range columns {
		if given := p.Columns[row]; given >= 0 && given != col {
			return fmt.Sprintf("row %d lost its queen", row)
		}
		if p.Blocked[Square{row, col}] {
			return fmt.Sprintf("row %d has its queen on a blocked square", row)
		}
	}
	return ""
}

// IsSolution reports whether every row has a queen and no two attack each
// other. It takes linear time, for huge boards.
func IsSolution(columns []int) bool {
	n := len(columns)
	// taken has n entries for the columns, and then 2n entries for the diagonals of each direction.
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
