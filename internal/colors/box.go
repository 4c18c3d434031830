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
// The unit of work is a [Box], which is a set of terms of that sum. This file defines a box, and
// colors.go computes its sum. reference_test.go computes the same sum in the simplest way.
package colors

import "math/bits"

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
