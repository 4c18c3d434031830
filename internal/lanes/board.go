package lanes

import "math/bits"

// Width is the most columns that a board may have.
const Width = 32

// These constants were tuned by measurement. They affect the speed, and never a count.
const (
	// A board with at most maxRecursiveRows open rows cannot fill the lanes, so it is counted
	// by recursion.
	maxRecursiveRows = 8

	// High in the tree, a kernel checks only farLookahead later rows for a legal square. Few
	// rows run out of squares so early, so checking more would cost more than it saves.
	farLookahead = 2
)

// A Board describes the part of a board that is still to be filled. Bit i of a mask stands for
// column i. Given queens and blocked squares appear only as bits missing from the masks.
type Board struct {
	Free uint32 // the columns without a queen, one for each of Rows
	Rows []Row  // the open rows, from the top
}

// A Row is an open row.
type Row struct {
	Index int // the row's number, which is less than Width
	Legal uint32
}

// countRecursively counts completions by ordinary backtracking. The masks left and right hold the
// squares of rows[0] that the queens placed so far attack along each diagonal direction.
func countRecursively(rows []Row, free, left, right uint32) uint64 {
	if len(rows) == 0 {
		return 1
	}
	untried := rows[0].Legal & free &^ (left | right)
	if len(rows) == 1 {
		return uint64(bits.OnesCount32(untried))
	}
	var total uint64
	gap := uint(rows[1].Index-rows[0].Index) % Width
	for ; untried != 0; untried &= untried - 1 {
		queen := untried & -untried
		total += countRecursively(rows[1:], free^queen, (left|queen)<<gap, (right|queen)>>gap)
	}
	return total
}

// appendSteps appends the step from each row to the next.
func (b Board) appendSteps(steps []step) []step {
	seenFrom := func(from, row Row) rowView {
		return rowView{uint32(row.Index - from.Index), row.Legal}
	}
	for i, next := range b.Rows[1:] {
		s := step{next: seenFrom(b.Rows[i], next)}
		later := b.Rows[i+2:]
		if len(later) > len(s.ahead) {
			later = later[:farLookahead]
			s.unseen = ^uint32(0)
		}
		for j, row := range later {
			s.ahead[j] = seenFrom(next, row)
		}
		s.numAhead = len(later)
		steps = append(steps, s)
	}
	return steps
}
