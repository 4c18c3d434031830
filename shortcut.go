package backtrack

import "github.com/backtrack/backtrack/internal/legal"

// firstOpenRow is the first of OpenRows, without the cost of an iterator.
func (b *Board) firstOpenRow() Line {
	if b == nil {
		return Line{}
	}
	return Line{Index: b.squares.FirstOpenRow()}
}

// The next two give the answers of MRV and MRVLines straight from the bit masks
// of a narrow board. They report false where the plain code must decide. The test
// that compares narrow boards with wide ones holds both to the same answers.

func (b *Board) tightestRow() (Line, bool) {
	if b == nil {
		return Line{}, false
	}
	row, ok := b.squares.TightestRow()
	return Row(row), ok
}

func (b *Board) tightestLine() (Line, bool) {
	if b == nil {
		return Line{}, false
	}
	axis, index, ok := b.squares.TightestLine()
	return Line{index, axis == legal.Cols}, ok
}
