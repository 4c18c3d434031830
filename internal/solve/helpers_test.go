package solve

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/naive"
)

// boardWith returns a board whose open squares are those that a rule allows.
func boardWith(size int, isOpen func(row, col int) bool) Board {
	tracker := legal.New(size)
	b := Board{Tracker: &tracker, Size: size}
	for row := range size {
		for col := range size {
			if !isOpen(row, col) {
				b.FlipBlock(row, col)
				b.NumBlocked++
			}
		}
	}
	return b
}

func shaped(shape naive.Shape, size int) Board {
	return boardWith(size, func(row, col int) bool { return shape.IsOpen(size, row, col) })
}

func boardOf(p naive.Puzzle) Board {
	b := boardWith(len(p.Columns), func(row, col int) bool { return !p.Blocked[naive.Square{Row: row, Col: col}] })
	for _, queen := range p.Queens() {
		b.FlipQueen(queen.Row, queen.Col)
	}
	return b
}

func emptyBoard(size int) Board { return boardWith(size, func(int, int) bool { return true }) }

func blockedAtRandom(size int, chance float64, seed uint64) Board {
	random := rand.New(rand.NewPCG(seed, 9))
	return boardWith(size, func(int, int) bool { return random.Float64() >= chance })
}

// withQueens adds legal queens at random, until there are so many or the tries run out.
func withQueens(b Board, queens int, seed uint64) Board {
	random := rand.New(rand.NewPCG(seed, 0))
	for tries := 20 * queens; queens > 0 && tries > 0; tries-- {
		row, col := random.IntN(b.Size), random.IntN(b.Size)
		if b.IsLegal(row, col) {
			b.FlipQueen(row, col)
			queens--
		}
	}
	return b
}

func newMeter(b Board) *meter {
	return &meter{Work: Work{NodesByDepth: make([]uint64, b.numOpen())}, maxNodes: math.MaxUint64}
}

func solveWithin(b Board, seed, maxNodes uint64) Result {
	return Run(context.Background(), b, Options{Seed: seed, MaxNodes: maxNodes, MaxSearchRows: 20_000})
}

func solve(b Board, seed uint64) Result { return solveWithin(b, seed, math.MaxUint64) }
