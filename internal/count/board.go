package count

import "github.com/backtrack/backtrack/internal/legal"

// A Board is a board to count.
type Board struct {
	Size    int
	Squares legal.Tracker
	Empty   bool // whether the board was given with no queen and no blocked square

	nodes uint64 // the cached result of treeSize, or 0
}

type square struct{ row, col int }

// clone returns a copy to search on.
func (b *Board) clone() *Board {
	c := &Board{Size: b.Size, Squares: b.Squares.Clone()}
	c.Squares.KeepCounts()
	return c
}

func (b *Board) numOpen() int { return b.Squares.Open(legal.Rows).Len() }

// flip puts a queen on a legal square, or removes the queen that is there.
func (b *Board) flip(s square) { b.Squares.FlipQueen(s.row, s.col) }

func (b *Board) isLegal(s square) bool { return b.Squares.IsLegal(s.row, s.col) }

func (b *Board) hasQueen(s square) bool {
	return !b.Squares.Open(legal.Rows).Has(s.row) && b.Squares.Queen(legal.Rows, s.row) == s.col
}

func (b *Board) numLegal(l legal.Line) int { return b.Squares.Count(l.Axis, l.Index) }

func (b *Board) legalSquares(l legal.Line) legal.Set { return b.Squares.Legal(l.Axis, l.Index) }
