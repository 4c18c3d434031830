package backtrack

import "math"

// MRV is the minimum-remaining-values heuristic: fill the row with the fewest
// legal squares. A row with none ends the branch at once, and a row with one is
// a forced move, so the search meets its failures early, where they are cheap.
type MRV struct{}

// Next returns the open row with the fewest legal squares, the lowest on a tie.
func (MRV) Next(b *Board) Line {
	if row, ok := b.tightestRow(); ok {
		return row // the same answer as below, found with fewer instructions
	}
	best, fewest := 0, math.MaxInt
	for row := range b.OpenRows() {
		if n := b.NumLegal(row); n < fewest {
			best, fewest = row.Index, n
		}
	}
	return Row(best)
}

// MRVLines is [MRV] over rows and columns. Each column needs a queen too, so it
// sees dead ends and forced moves that MRV misses. On boards with many blocked
// squares that saves most of the nodes.
type MRVLines struct{}

// Next returns the open line with the fewest legal squares. On a tie a row goes
// before a column, then the lower index.
func (MRVLines) Next(b *Board) Line {
	if line, ok := b.tightestLine(); ok {
		return line // again the same answer, sooner
	}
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
