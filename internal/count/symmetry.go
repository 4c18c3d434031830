package count

import (
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// Symmetries is the number of ways to turn or flip a board. By Burnside's lemma
// the classes of solutions are the solutions that each way leaves unchanged,
// summed over all of them and divided by their number.
const Symmetries = 8

// countSymmetric is that sum over the completions of b, without the way that
// changes nothing. It changes b.
//
// A solution that any other way leaves unchanged is unchanged by a half turn.
// Those are few, since each queen brings its opposite with it.
func countSymmetric(b *Board, watch *halt.Watch) uint64 {
	for row := range b.Size {
		if b.Squares.Open(legal.Rows).Has(row) {
			continue
		}
		if image := b.opposite(square{row, b.Squares.Queen(legal.Rows, row)}); b.isLegal(image) {
			b.flip(image)
		} else if !b.hasQueen(image) {
			return 0
		}
	}
	if center := (square{b.Size / 2, b.Size / 2}); b.Size%2 == 1 && !b.hasQueen(center) {
		if !b.isLegal(center) {
			return 0
		}
		b.flip(center)
	}
	return b.symmetricCompletions(b.Size/2-1, watch)
}

func (b *Board) opposite(s square) square { return square{b.Size - 1 - s.row, b.Size - 1 - s.col} }

// symmetricCompletions fills the rows from this one up, and their opposites.
func (b *Board) symmetricCompletions(row int, watch *halt.Watch) (found uint64) {
	for row >= 0 && !b.Squares.Open(legal.Rows).Has(row) {
		row--
	}
	if row < 0 {
		return b.otherSymmetries()
	}
	var before legal.Mark
	b.Squares.Mark(&before)
	for untried := b.legalSquares(line{legal.Rows, row}); !untried.Empty() && !watch.Ended(); {
		queen := square{row, untried.Pop()}
		// The board is symmetric, so only this queen can attack its opposite.
		if image := b.opposite(queen); abs(queen.row-image.row) != abs(queen.col-image.col) {
			b.flip(queen)
			b.flip(image)
			found += b.symmetricCompletions(row-1, watch)
			b.Squares.Undo(&before, image.row, image.col)
			b.Squares.Undo(&before, queen.row, queen.col)
		}
	}
	return found
}

// otherSymmetries counts the ways that leave b unchanged, given that it is
// solved and that a half turn does.
func (b *Board) otherSymmetries() uint64 {
	if b.Size <= 1 {
		return Symmetries - 1 // on a larger board, a queen attacks its reflection
	}
	for row := range b.Size {
		if !b.hasQueen(square{b.Squares.Queen(legal.Rows, row), b.Size - 1 - row}) {
			return 1
		}
	}
	return 3 // both quarter turns too
}
