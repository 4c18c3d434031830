package backtrack

import (
	"github.com/backtrack/backtrack/internal/scramble"
)

// An Order decides which square of the chosen line the search tries first. It
// changes how soon a solution appears, not the size of the whole tree.
type Order interface {
	// Rank scores s, a legal square of the chosen line l. The square with the lowest rank is tried
	// first; on a tie, the square with the lower index is. Each time the search returns to the
	// line, it ranks the remaining squares again. The board is read-only, and valid until Rank
	// returns.
	Rank(b *Board, l Line, s Square) int
}

// OrderFunc lets a function serve as an [Order].
type OrderFunc func(b *Board, l Line, s Square) int

// Rank returns f(b, l, s).
func (f OrderFunc) Rank(b *Board, l Line, s Square) int { return f(b, l, s) }

// indexIn returns the place of s along l.
func (s Square) indexIn(l Line) int {
	if l.IsCol {
		return s.Row
	}
	return s.Col
}

// Ascending tries a row from the left and a column from the top. It is the default.
type Ascending struct{}

// Rank returns the index of s along l.
func (Ascending) Rank(_ *Board, l Line, s Square) int { return s.indexIn(l) }

// Descending tries a row from the right and a column from the bottom.
type Descending struct{}

// Rank returns the index of s along l, negated.
func (Descending) Rank(_ *Board, l Line, s Square) int { return -s.indexIn(l) }

// CenterOut tries the middle of a line first. With [MRV] it solves most empty boards almost without
// backtracking. With [MRVLines] it does badly on large boards; use [Shuffled] there.
type CenterOut struct{}

// Rank returns the distance of s from the middle of l, in half squares.
func (CenterOut) Rank(b *Board, l Line, s Square) int {
	return abs(2*s.indexIn(l) - (b.Size() - 1))
}

// LeastConstraining tries first the square that leaves the most legal squares.
type LeastConstraining struct{}

// Rank returns the number of other legal squares that a queen on s would attack.
func (LeastConstraining) Rank(b *Board, _ Line, s Square) int {
	inLines := b.NumLegal(Row(s.Row)) - 1 + b.NumLegal(Col(s.Col)) - 1
	if b == nil {
		return inLines
	}
	return inLines + b.squares.CountOnDiagonals(s.Row, s.Col, b.size)
}

// Shuffled tries squares in a pseudo-random order that depends on Seed alone,
// and is the same on every platform and in every release.
type Shuffled struct{ Seed uint64 }

// Rank returns a hash of the seed and the square, which fits a 32-bit int.
func (o Shuffled) Rank(_ *Board, _ Line, s Square) int {
	return scramble.NewShuffle(o.Seed).Rank(s.Row, s.Col)
}
