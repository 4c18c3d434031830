package backtrack

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

// A Square is a place on a board. Row and Col count from 0, and row 0 is on top.
type Square struct{ Row, Col int }

// String returns the square as (row,col).
func (s Square) String() string { return fmt.Sprintf("(%d,%d)", s.Row, s.Col) }

// MarshalJSON writes the square as [row,col], as the JSON of a [Board] does. A struct that embeds
// a Square inherits this method, so give the field a name if the struct has others to save.
func (s Square) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%d,%d]", s.Row, s.Col), nil }

// UnmarshalJSON reads [row,col]. It also reads {"Row":0,"Col":1}, which earlier releases wrote.
func (s *Square) UnmarshalJSON(data []byte) error {
	if s == nil {
		return errorf(ErrInvalid, "the square is nil")
	}
	type object Square // This type has no UnmarshalJSON.
	if err := json.Unmarshal(data, (*object)(s)); err == nil {
		return nil // The data is an object, or null.
	}
	var pair []*int
	if err := json.Unmarshal(data, &pair); err != nil || len(pair) != 2 || slices.Contains(pair, nil) {
		return errorf(ErrInvalid, "a square must be [row, column], with two whole numbers")
	}
	*s = Square{*pair[0], *pair[1]}
	return nil
}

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
