package naive

// Tests compare the results on these puzzles with stored hashes, so each function in this file must
// keep drawing the same random numbers in the same order.

import (
	"math/rand/v2"
	"slices"
)

// Empty returns a puzzle with no queen and no blocked square.
func Empty(size int) Puzzle {
	return Puzzle{slices.Repeat([]int{-1}, size), map[Square]bool{}}
}

// Random returns a random puzzle of at most maxSize rows. It favors larger sizes and few queens,
// which give larger search trees.
func Random(random *rand.Rand, maxSize int) Puzzle {
	size := max(random.IntN(maxSize+1), random.IntN(maxSize+1))
	p := Empty(size).Place(random, min(size, random.IntN(3)))
	return p.Block(random, random.IntN(2*size+1))
}

// BlockedAtRandom returns a puzzle with no queen, in which each square is blocked with the given
// probability.
func BlockedAtRandom(size int, chance float64, seed uint64) Puzzle {
	random := rand.New(rand.NewPCG(seed, 9))
	p := Empty(size)
	p.Blocked = make(map[Square]bool, int(chance*float64(size*size)))
	for row := range size {
		for col := range size {
			if random.Float64() < chance {
				p.Blocked[Square{row, col}] = true
			}
		}
	}
	return p
}

// Place adds count queens to p on random legal squares, and returns p. It adds fewer if 20 tries
// for each queen are not enough.
func (p Puzzle) Place(random *rand.Rand, count int) Puzzle {
	size := len(p.Columns)
	for tries := 20 * count; count > 0 && tries > 0; tries-- {
		row, col := random.IntN(size), random.IntN(size)
		if p.Allows(row, col) {
			p.Columns[row] = col
			count--
		}
	}
	return p
}

// Block picks a random square count times, and blocks the square unless it has a queen. It returns
// p.
func (p Puzzle) Block(random *rand.Rand, count int) Puzzle {
	size := len(p.Columns)
	for range count {
		row, col := random.IntN(size), random.IntN(size)
		if p.Columns[row] != col {
			p.Blocked[Square{row, col}] = true
		}
	}
	return p
}
