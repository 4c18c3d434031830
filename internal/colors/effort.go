package colors

import "math/big"

// Effort estimates how long it takes to count b without using symmetry. The unit is the time to
// stream one leaf.
//
// The estimate decides how package count divides a count into tasks, and all machines must agree on
// that. So the estimate does not depend on the kernel, and the float64 conversions forbid fused
// arithmetic, which would differ between platforms.
func Effort(b *Board) float64 {
	const leavesPerTableRow = 6 // the cost of widening and multiplying one row of a table
	const colSetsPerRow = 32
	evenRows, oddRows := (b.Rows & Even).Len(), (b.Rows & Odd).Len()
	evenCols, oddCols := (b.Cols & Even).Len(), (b.Cols & Odd).Len()
	var effort float64
	for x := range min(evenRows, evenCols) + 1 {
		// The dark color has x queens in even lines, and y in odd ones.
		y := x - evenCols + oddRows
		if y < 0 || y > oddCols {
			continue
		}
		vectors := (choose(evenCols, x) + colSetsPerRow - 1) / colSetsPerRow
		tableRows := float64(choose(evenRows, x)*choose(oddRows, y)) * float64(choose(oddCols, y)*vectors)
		leaves := b.placements(Odd, y) + b.placements(Even, evenRows-x)
		effort += float64(tableRows * (leaves + leavesPerTableRow))
	}
	return effort
}

// placements estimates the number of ways to place the given number of queens in a typical set of
// rows of one parity and a typical set of odd columns.
func (b *Board) placements(parity Lines, queens int) float64 {
	rows, legal := b.Rows&parity, 0
	for rest := rows; rest != 0; rest &= rest - 1 {
		legal += (b.Legal[rest.first()] & Odd).Len()
	}
	fits := float64(legal) / float64(max(1, rows.Len()*(b.Cols&Odd).Len()))
	apart := 1 - 2.4/float64(b.Size) // the chance that two queens share no diagonal
	ways := 1.0
	for placed := range queens {
		ways = float64(ways * float64(queens-placed) * fits)
		fits *= apart
	}
	return ways
}

func choose(n, k int) int { return int(new(big.Int).Binomial(int64(n), int64(k)).Int64()) }
