package colors

import "math/big"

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

// EmptyBoard is for the tests that import package count.
var EmptyBoard = emptyBoard
