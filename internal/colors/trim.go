package colors

import "slices"

// Trim returns the box without the shares that cannot contribute to its sum. It drops a set of
// lines if they are too close together to hold the queens of the larger color, whichever other sets
// of the box they are combined with.
//
// The spread of some numbers is the sum of the squared differences between every two of them. For
// any queens, the spreads of their falling and of their rising diagonals add up to twice the sum of
// the spreads of their rows and of their columns. Parallel diagonals of one color differ by at
// least 2, so each diagonal spread is at least the spread of 0, 2, 4 and so on. That gives a lower
// bound for the spreads of the rows and columns.
func (b *Board) Trim(box Box) Box {
	if len(box.EvenRows) == 0 || len(box.OddRows) == 0 || len(box.EvenCols) == 0 || len(box.OddCols) == 0 {
		return Box{}
	}
	queens := box.EvenRows[0].Lines.Len() + box.OddRows[0].Lines.Len()
	var allRows, allCols Lines // if light is the larger color, an XOR with these gives its lines
	if light := b.Rows.Len() - queens; light > queens {
		queens = light
		allRows, allCols = b.Rows, b.Cols
	}
	x, y := widest(box.EvenRows, box.OddRows, allRows)
	u, v := widest(box.EvenCols, box.OddCols, allCols)
	need := queens * queens * (queens*queens - 1) / 3
	ofRows, ofCols := need-slices.Max(u), need-slices.Max(x)
	return Box{
		EvenRows: atLeast(ofRows, box.EvenRows, x),
		OddRows:  atLeast(ofRows, box.OddRows, y),
		EvenCols: atLeast(ofCols, box.EvenCols, u),
		OddCols:  atLeast(ofCols, box.OddCols, v),
	}
}

// widest returns, for each set, the largest spread of its union with a set of the other parity.
func widest(even, odd []Share, all Lines) (ofEven, ofOdd []int) {
	ofEven, ofOdd = make([]int, len(even)), make([]int, len(odd))
	evenMoments := make([]moments, len(even))
	for i, share := range even {
		evenMoments[i] = momentsOf(share.Lines ^ all&Even)
	}
	for k, share := range odd {
		o := momentsOf(share.Lines ^ all&Odd)
		for i, e := range evenMoments {
			// This equals the sum of the squared distances between every two lines.
			spread := (e.count+o.count)*(e.squares+o.squares) - (e.sum+o.sum)*(e.sum+o.sum)
			ofEven[i], ofOdd[k] = max(ofEven[i], spread), max(ofOdd[k], spread)
		}
	}
	return ofEven, ofOdd
}

type moments struct{ count, sum, squares int }

func momentsOf(l Lines) (m moments) {
	for ; l != 0; l &= l - 1 {
		i := l.first()
		m = moments{m.count + 1, m.sum + i, m.squares + i*i}
	}
	return m
}

func atLeast(least int, shares []Share, spreads []int) (kept []Share) {
	for i, share := range shares {
		if spreads[i] >= least {
			kept = append(kept, share)
		}
	}
	return kept
}
