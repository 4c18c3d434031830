package solve

// knightsColumn returns the column of a row's queen on an empty board of size 4 or more. The queens
// stand a knight's move apart, first in the odd columns and then in the even ones. If the size
// leaves a remainder of 2 or 3 when divided by 6, a few queens have to be moved.
func knightsColumn(size, row int) int {
	numOdd := size / 2
	if row < numOdd {
		return oddColumn(size, row)
	}
	return evenColumn(size, row-numOdd)
}

// oddColumn returns the i-th odd column in the order in which the rows take them.
func oddColumn(size, i int) int {
	if size%6 == 3 { // 3, 5, ..., 1
		i = (i + 1) % (size / 2)
	}
	return 2*i + 1
}

// evenColumn returns the i-th even column in the order in which the rows take them.
func evenColumn(size, i int) int {
	numEven := (size + 1) / 2
	switch {
	case size%6 == 3: // 4, 6, ..., 0, 2
		return (i + 2) % numEven * 2
	case size%6 != 2: // 0, 2, 4, ...
		return 2 * i
	case i < 2: // 2, 0, 6, 8, ..., 4
		return 2 - 2*i
	case i == numEven-1:
		return 4
	}
	return 2*i + 2
}
