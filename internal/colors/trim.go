package colors

import "slices"

// Trim drops the sets of lines that are too crowded to hold the larger color,
// whatever sets they meet.
//
// For any queens, the spread of their falling diagonals and that of their
// rising ones add up to twice the spread of their rows and of their columns.
// The diagonals of one color differ, by 2 at least, so each of the first two
// spreads is at least that of 0, 2, 4 and so on.
func (b *Board) Trim(box Box) Box {
	if len(box.EvenRows) == 0 || len(box.OddRows) == 0 || len(box.EvenCols) == 0 || len(box.OddCols) == 0 {
		return Box{}
	}
	queens := box.EvenRows[0].Lines.Len() + box.OddRows[0].Lines.Len()
	var allRows, allCols Lines // to take the light color's lines, if it is the larger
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

// widest returns for each set the largest spread that it has with one of the other parity.
func widest(even, odd []Share, all Lines) (ofEven, ofOdd []int) {
	ofEven, ofOdd = make([]int, len(even)), make([]int, len(odd))
	evenMoments := make([]moments, len(even))
	for i, share := range even {
		evenMoments[i] = momentsOf(share.Lines ^ all&Even)
	}
	for k, share := range odd {
		o := momentsOf(share.Lines ^ all&Odd)
		for i, e := range evenMoments {
			// The spread: the sum of the squared distances between every two lines.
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
