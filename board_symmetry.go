package backtrack

import (
	"cmp"
	"slices"
)

// A symmetry is one of the eight ways to turn or flip a board. Values 0 to 3 are that many quarter
// turns clockwise. Values 4 to 7 mirror the board from left to right, and then make 0 to 3 quarter
// turns.
type symmetry int

const numSymmetries = 8

func (y symmetry) of(s Square, size int) Square {
	last := size - 1
	if y >= 4 {
		s.Col = last - s.Col
	}
	if y&1 != 0 {
		s = Square{s.Col, last - s.Row}
	}
	if y&2 != 0 {
		s = Square{last - s.Row, last - s.Col}
	}
	return s
}

// Images returns the eight rotations and reflections of the board, which are called its images. The
// first four are the board turned clockwise by 0, 90, 180 and 270 degrees. The last four are its
// left-right mirror image, turned in the same way. Some images are equal if the board is symmetric.
func (b *Board) Images() [8]*Board {
	var images [numSymmetries]*Board
	if b == nil {
		return images
	}
	queens, blocked := b.queens(), b.Blocked()
	for y := range symmetry(numSymmetries) {
		image := emptyBoard(b.size)
		for _, s := range queens {
			image.put(y.of(s, b.size))
		}
		for _, s := range blocked {
			image.block(y.of(s, b.size))
		}
		images[y] = image
	}
	return images
}

// Canonical returns the one of [Board.Images] whose [Board.Columns] sort first, with the blocked
// squares breaking a tie. Two boards are images of each other exactly when their canonical boards
// are equal.
func (b *Board) Canonical() *Board {
	images := b.Images()
	return slices.MinFunc(images[:], func(x, y *Board) int {
		return cmp.Or(
			slices.Compare(x.Columns(), y.Columns()),
			slices.CompareFunc(x.Blocked(), y.Blocked(), compareSquares),
		)
	})
}

func compareSquares(a, b Square) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// Unique is a [Constraint] that finds solutions up to symmetry. Of the solutions that are rotations
// or reflections of each other, it keeps only the one that equals its own [Board.Canonical]. With
// [RowOrder], the solutions come in sorted order, and take about a third of the nodes that all
// solutions take.
//
// Unique works only where every image of a solution is also a solution. So on a board that is not
// empty, a search with Unique returns an error. For the same reason, any constraint or inference
// beside it must be symmetric, as a knight's move is. If such a rule accepts a solution but refuses
// the image that Unique keeps, that solution is lost.
type Unique struct{}

// Allows refuses a square that would let an image of the solution sort before the solution itself.
func (Unique) Allows(b *Board, s Square) bool {
	if !b.IsLegal(s) || b.beatsTopQueen(s) {
		return false
	}
	return b.numOpen() > 1 || b.isCanonicalWith(s)
}

// beatsTopQueen reports whether some symmetry takes s to the top row, left of
// the queen there. Only a square on the edge can get there.
func (b *Board) beatsTopQueen(s Square) bool {
	top, known := b.Queen(Row(0))
	if s.Row == 0 {
		top, known = s, true
	}
	if !known {
		return false
	}
	for y := range symmetry(numSymmetries) {
		image := y.of(s, b.size)
		if image.Row == 0 && image.Col < top.Col {
			return true
		}
	}
	return false
}

// isCanonicalWith reports whether no image sorts before the solution that s completes.
func (b *Board) isCanonicalWith(s Square) bool {
	columns, image := b.Columns(), make([]int, b.size)
	columns[s.Row] = s.Col
	for y := range symmetry(numSymmetries) {
		for row, col := range columns {
			queen := y.of(Square{row, col}, b.size)
			image[queen.Row] = queen.Col
		}
		if slices.Compare(image, columns) < 0 {
			return false
		}
	}
	return true
}
