package backtrack

import (
	"math"

	"github.com/backtrack/backtrack/internal/legal"
)

// MRV is the minimum-remaining-values heuristic: fill the row with the fewest legal squares. A row
// with no legal square ends the branch at once, and a row with only one is a forced move, so the
// search meets its failures early, where they are cheap.
type MRV struct{}

// plainMRV is the definition of MRV.
func plainMRV(b *Board) Line {
	best, fewest := 0, math.MaxInt
	for row := range b.OpenRows() {
		if n := b.NumLegal(row); n < fewest {
			best, fewest = row.Index, n
		}
	}
	return Row(best)
}

// MRVLines is [MRV] over rows and columns. Each column needs a queen too, so MRVLines sees dead
// ends and forced moves that MRV misses. On boards with many blocked squares that saves most of the
// nodes.
type MRVLines struct{}

// plainMRVLines is the definition of MRVLines.
func plainMRVLines(b *Board) Line {
	best := MRV{}.Next(b)
	fewest := b.NumLegal(best)
	for col := range b.OpenCols() {
		if fewest == 0 {
			break
		}
		if n := b.NumLegal(col); n < fewest {
			best, fewest = col, n
		}
	}
	return best
}

// The rest of this file is only for speed. On a board of up to 64 columns, the same answers can
// usually be read straight from the bit masks. TestWidePathAgreesWithNarrow checks those answers
// against the definitions above.

// Next returns the open row with the fewest legal squares. On a tie, the lowest-numbered row wins.
func (MRV) Next(b *Board) Line {
	if b != nil {
		if row, ok := b.squares.TightestRow(); ok {
			return Row(row)
		}
	}
	return plainMRV(b)
}

// Next returns the open line with the fewest legal squares. On a tie a row wins over a column, and
// after that the lower index wins.
func (MRVLines) Next(b *Board) Line {
	if b != nil {
		if line, ok := b.squares.TightestShortLine(); ok {
			return Line{line.Index, line.Axis == legal.Cols}
		}
	}
	return plainMRVLines(b)
}
