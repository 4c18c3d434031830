package solve

import (
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// lower turns a solution of b into the least one, which sorts first. It fills the rows from the top,
// and gives each the first square with which the board can still be solved. The last solution that
// was found shows such a square, so only the squares before that one need to be tried.
func (o Options) lower(b Board, m *meter, queen func(i int) (row, col int)) (Outcome, func(int) (int, int)) {
	depths := m.NodesByDepth
	defer func() { m.NodesByDepth = depths }()
	board := b.Clone()
	colOf, rows := halt.Make[int](&m.watch, b.Size), halt.Make[int](&m.watch, len(depths))
	if m.watch.EndedNow() {
		return Halted, nil
	}
	b.Tracker, rows = &board, slices.AppendSeq(rows[:0], b.Open(legal.Rows).All())
	note := func(queen func(int) (int, int)) {
		for i := 0; i < len(m.NodesByDepth) && !m.watch.Ended(); i++ {
			row, col := queen(i)
			colOf[row] = col
		}
	}
	note(queen)

	for depth, row := range rows {
		if o.OnRow != nil {
			o.OnRow(row)
		}
		m.NodesByDepth = depths[depth+1:]
		for col := range b.Legal(legal.Rows, row).All() {
			if m.watch.EndedNow() {
				return Halted, nil
			}
			b.FlipQueen(row, col)
			if col == colOf[row] {
				break
			}
			outcome, queen := o.solve(b, m)
			if outcome == Solved {
				colOf[row] = col
				note(queen)
				break
			}
			if outcome != Impossible {
				return outcome, nil
			}
			b.FlipQueen(row, col)
		}
	}
	return Solved, func(i int) (int, int) { return rows[i], colOf[rows[i]] }
}
