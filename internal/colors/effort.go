package colors

// Effort estimates how long b takes to count without symmetry, in leaves
// streamed. It is the same on every platform: the conversions forbid fused
// arithmetic. The choice of a plan depends on it, so it does not follow the kernels.
func Effort(b *Board) float64 {
	const leavesPerTableRow = 6 // what widening and multiplying cost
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

// placements estimates the ways to fill so many rows of one parity in as many odd columns.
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

func choose(n, k int) int {
	ways := 1
	for i := range k {
		ways = ways * (n - i) / (i + 1)
	}
	return ways
}
