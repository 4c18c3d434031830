// Package colors counts the solutions of a board one color of squares at a time.
//
// A square's color is dark or light, as on a chessboard. A queen on a dark square shares no
// diagonal with a queen on a light square, so the two colors compete only for lines, that is, for
// rows and columns. Once we decide which lines the dark queens get, each color can be counted
// separately:
//
//	solutions = Σ Dark(rows, columns) × Light(the other rows, the other columns)
//
// The counts of the two colors are multiplied, and no solution is ever visited. The time therefore
// grows about fivefold with each board size, where the time of backtracking grows tenfold. The
// method is from SergeyChere/colorsplit-nqueens and peterallenwebb/pnqueens.
//
// The unit of work is a [Box], which is a set of terms of that sum. plain.go computes the sum of a
// box in the simplest way, and colors.go computes the same sum faster.
package colors

import (
	"math/big"
	"math/bits"
)

// MaxSize is the size of the largest board that the package can count. On a larger board, the
// diagonals of one color would not fit in the 64 bits of a placement (see class.go).
const MaxSize = 30

// Lines is a set of rows or of columns. Bit i stands for line i.
type Lines uint32

// Even and Odd are the sets of all even-numbered lines and all odd-numbered lines.
const (
	Even Lines = 0x15555555
	Odd  Lines = Even << 1
)

// Len returns the number of lines.
func (l Lines) Len() int { return bits.OnesCount32(uint32(l)) }

func (l Lines) first() int { return bits.TrailingZeros32(uint32(l)) }

// lowest returns a set that holds only the first line of l.
func (l Lines) lowest() Lines { return l & -l }

// folded maps a set whose lines all have the same parity to an index below numFolded. Different
// sets of one parity get different indexes.
func (l Lines) folded() int { return int((l | l>>15) % numFolded) }

const numFolded = 1 << 15

// A Board describes the part of a board that is still to be filled.
type Board struct {
	Size       int
	Rows, Cols Lines          // the rows and columns that have no queen
	Legal      [MaxSize]Lines // for each row, the columns in which a queen can stand
}

// A Box is a set of terms of the sum. In each term the dark queens take one set of lines from each
// of the four lists, and the box has a term for every such combination.
//
// A square is dark if its row and column have the same parity. So all the sets in EvenRows and
// EvenCols have one size, and all the sets in OddRows and OddCols have another. No list may hold
// the same set twice, or a line that already has a queen.
type Box struct {
	EvenRows, OddRows, EvenCols, OddCols []Share
}

// A Share is a set of lines for the dark queens, with a weight. Each term of a box is multiplied by
// the product of the weights of its four shares. That product must not exceed MaxWeight.
type Share struct {
	Lines  Lines
	Weight uint8
}

// MaxWeight is the largest weight of a term. It lets one term stand for its images under all eight
// symmetries of the board.
const MaxWeight = 8

// Plain returns the sum of a box, computed by ordinary backtracking on each color. It is the
// reference against which the fast code is checked.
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
				// Count each color's ways to fill its rows. The tables are indexed by the odd
				// columns that the color leaves unused.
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

// fill places the queens of one color by backtracking. It gives each row of inEven a free even
// column, and then each row of inOdd a free odd column. It counts every complete placement in ways,
// under the set of columns that remain free.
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
	cols &= b.Legal[row] &^ attacked
	for ; cols != 0; cols &= cols - 1 {
		queen := cols.lowest()
		b.fill(ways, inEven, inOdd, free^queen, falling|uint64(queen)<<(MaxSize-row), rising|uint64(queen)<<row)
	}
}
