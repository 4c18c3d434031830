package count

import (
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// Symmetries is the number of rotations and reflections of a board, including the identity.
// Burnside's lemma gives the number of solutions that are distinct up to symmetry: count the
// solutions that each symmetry leaves unchanged, add those counts, and divide by Symmetries.
const Symmetries = 8

// countSymmetric counts the completions of b that each symmetry other than the identity leaves
// unchanged, and returns the sum of those counts. It modifies b.
//
// A solution that any of those symmetries leaves unchanged is also unchanged by a half turn, so the
// search visits only such solutions. They are few, because each queen forces another queen on the
// opposite square.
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

// symmetricCompletions continues the search of countSymmetric. It fills the open rows from the
// given row up to row 0, together with the rows opposite them.
func (b *Board) symmetricCompletions(row int, watch *halt.Watch) (found uint64) {
	for row >= 0 && !b.Squares.Open(legal.Rows).Has(row) {
		row--
	}
	if row < 0 {
		return b.otherSymmetries()
	}
	var before legal.Mark
	b.Squares.Mark(&before)
	for untried := b.Squares.Legal(legal.Rows, row); !untried.Empty() && !watch.Ended(); {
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

// otherSymmetries returns how many symmetries other than the identity leave b unchanged. The board
// must be a solution that a half turn leaves unchanged.
func (b *Board) otherSymmetries() uint64 {
	if b.Size <= 1 {
		return Symmetries - 1 // on a larger board, a queen attacks its reflection
	}
	for row := range b.Size {
		if !b.hasQueen(square{b.Squares.Queen(legal.Rows, row), b.Size - 1 - row}) {
			return 1
		}
	}
	return 3 // the half turn and both quarter turns
}
