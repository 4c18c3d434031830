// Package colors counts the solutions of a board one color of squares at a time.
//
// A queen on a dark square shares no diagonal with one on a light square, so
// the colors compete for rows and columns only. Settle which lines the dark
// queens get, and the two colors can be counted apart:
//
//	solutions = Σ Dark(rows, columns) × Light(the other rows, the other columns)
//
// Solutions are multiplied, never visited, so the time grows about fivefold
// with each size where that of backtracking grows tenfold. The method is from
// SergeyChere/colorsplit-nqueens and peterallenwebb/pnqueens.
//
// This file is that sum, plainly. colors.go gets the same sum faster.
package colors

import (
	"math/big"
	"math/bits"
)

// MaxSize is the widest board: the diagonals of one color must fit a placement.
const MaxSize = 30

// Lines is a set of rows or of columns. Bit i stands for line i.
type Lines uint32

// The lines of each parity.
const (
	Even Lines = 0x15555555
	Odd  Lines = Even << 1
)

// Len returns the number of lines.
func (l Lines) Len() int { return bits.OnesCount32(uint32(l)) }

func (l Lines) first() int { return bits.TrailingZeros32(uint32(l)) }

// lowest returns the set of the first line alone.
func (l Lines) lowest() Lines { return l & -l }

// folded numbers the sets of one parity from 0 to numFolded.
func (l Lines) folded() int { return int((l | l>>15) % numFolded) }

const numFolded = 1 << 15

// A Board is what is left to fill.
type Board struct {
	Size       int
	Rows, Cols Lines          // those without a queen
	Legal      [MaxSize]Lines // by row: the squares that can take a queen
}

// A Box is some terms of the sum: the dark queens take one set of lines from
// each of its lists, in every way. The dark squares are those whose row and
// column have the same parity, so EvenRows and EvenCols all have one size, and
// OddRows and OddCols another. No list holds a set twice, or a line with a queen.
type Box struct {
	EvenRows, OddRows, EvenCols, OddCols []Share
}

// A Share is lines for the dark queens. Each term counts as often as the
// product of its four weights, which is at most MaxWeight.
type Share struct {
	Lines  Lines
	Weight uint8
}

// MaxWeight is enough for the eight symmetries of a board.
const MaxWeight = 8

// Plain returns the sum of a box.
func Plain(b *Board, box Box) *big.Int {
	var darkOdd, lightOdd Lines // the odd columns that each color may get
	for _, v := range box.OddCols {
		darkOdd |= v.Lines
		lightOdd |= b.Cols & Odd &^ v.Lines
	}
	sum := new(big.Int)
	for _, x := range box.EvenRows {
		for _, y := range box.OddRows {
			for _, u := range box.EvenCols {
				// Each color's ways to fill its rows, by the odd columns that it has left over.
				dark, light := new(table), new(table)
				b.fill(dark, x.Lines, y.Lines, u.Lines|darkOdd, 0, 0)
				b.fill(light, b.Rows&Odd&^y.Lines, b.Rows&Even&^x.Lines, b.Cols&Even&^u.Lines|lightOdd, 0, 0)
				for _, v := range box.OddCols {
					weight := int64(x.Weight) * int64(y.Weight) * int64(u.Weight) * int64(v.Weight)
					term := big.NewInt(weight * dark[(darkOdd&^v.Lines).folded()])
					term.Mul(term, big.NewInt(light[(lightOdd&v.Lines).folded()]))
					sum.Add(sum, term)
				}
			}
		}
	}
	return sum
}

// A table has a number for each set of lines of one parity.
type table [numFolded]int64

// fill is backtracking on one color. It gives the rows inEven a free even
// column each, and then the rows inOdd a free odd one.
func (b *Board) fill(ways *table, inEven, inOdd, free Lines, falling, rising uint64) {
	rows, cols := &inEven, free&Even
	if inEven == 0 {
		rows, cols = &inOdd, free&Odd
	}
	if *rows == 0 {
		ways[free.folded()]++
		return
	}
	row := rows.first()
	*rows &= *rows - 1
	attacked := Lines(falling>>(MaxSize-row) | rising>>row)
	for cols &= b.Legal[row] &^ attacked; cols != 0; cols &= cols - 1 {
		queen := cols.lowest()
		b.fill(ways, inEven, inOdd, free^queen, falling|uint64(queen)<<(MaxSize-row), rising|uint64(queen)<<row)
	}
}
