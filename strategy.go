package backtrack

// A Strategy chooses which line the search fills next. Every line needs a
// queen, so any choice finds the same solutions; a good one finds them in
// fewer nodes.
type Strategy interface {
	// Next returns an open line of b. The search calls it only while there is
	// one. The board is read-only, and valid until Next returns.
	Next(b *Board) Line
}

// StrategyFunc lets a function serve as a [Strategy].
type StrategyFunc func(b *Board) Line

// Next returns f(b).
func (f StrategyFunc) Next(b *Board) Line { return f(b) }

// RowOrder fills the rows from the top down. It is plain backtracking, and the
// default.
type RowOrder struct{}

// Next returns the lowest-numbered open row.
func (RowOrder) Next(b *Board) Line { return b.firstOpenRow() }

// RightToLeft fills the columns from the right, as a Scheme program does that adds each queen to
// the front of a list. [Board.PositionList] writes a board as such a list.
type RightToLeft struct{}

// Next returns the rightmost open column.
func (RightToLeft) Next(b *Board) Line {
	for col := b.Size() - 1; col >= 0; col-- {
		if b.IsOpen(Col(col)) {
			return Col(col)
		}
	}
	return Line{}
}
