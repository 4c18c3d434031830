package backtrack

import (
	"fmt"

	"github.com/backtrack/backtrack/internal/legal"
)

// A Square is a place on a board. Row and Col count from 0, and row 0 is on top.
type Square struct{ Row, Col int }

// String returns the square as (row,col).
func (s Square) String() string { return fmt.Sprintf("(%d,%d)", s.Row, s.Col) }

// A Line is a row or a column. It is open while it has no queen.
type Line struct {
	Index int
	IsCol bool
}

// Row returns the line for row i.
func Row(i int) Line { return Line{Index: i} }

// Col returns the line for column i.
func Col(i int) Line { return Line{Index: i, IsCol: true} }

// String returns the line as "row 3" or "column 3".
func (l Line) String() string {
	if l.IsCol {
		return fmt.Sprintf("column %d", l.Index)
	}
	return fmt.Sprintf("row %d", l.Index)
}

// square returns the i-th square of the line.
func (l Line) square(i int) Square {
	if l.IsCol {
		return Square{Row: i, Col: l.Index}
	}
	return Square{Row: l.Index, Col: i}
}

func (l Line) axis() int {
	if l.IsCol {
		return legal.Cols
	}
	return legal.Rows
}

// A packedLine is a Line stored in one machine word, which keeps an Event cheap to pass.
type packedLine int

func (l Line) pack() packedLine   { return packedLine(l.Index<<1 | l.axis()) }
func (p packedLine) unpack() Line { return Line{Index: int(p >> 1), IsCol: p&1 == legal.Cols} }
