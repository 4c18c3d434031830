package colors

import (
	"math/bits"
	"slices"
)

// A Class stands for the squares of one color in the columns of one parity. Each placement of the
// class fills one of the sets in Rows, using one of the sets in Cols.
type Class struct{ Rows, Cols []Lines }

// A Color is the two classes of one color. Listed is the class in even columns, and Streamed is the
// class in odd columns.
type Color struct{ Listed, Streamed Class }

// Colors returns the sets of lines that a box gives to each color. The sets are in the same order
// as the shares of the box.
func (b *Board) Colors(box Box) (dark, light Color) {
	dark = Color{
		Listed:   Class{taken(box.EvenRows), taken(box.EvenCols)},
		Streamed: Class{taken(box.OddRows), taken(box.OddCols)},
	}
	light = Color{
		Listed:   Class{leftOver(box.OddRows, b.Rows&Odd), leftOver(box.EvenCols, b.Cols&Even)},
		Streamed: Class{leftOver(box.EvenRows, b.Rows&Even), leftOver(box.OddCols, b.Cols&Odd)},
	}
	return dark, light
}

func (c Color) queens() int { return c.Listed.Rows[0].Len() + c.Streamed.Rows[0].Len() }

// diagonals is a set of the diagonals of one color. Every second diagonal of a
// board has that color, so the falling ones and the rising ones interleave. The
// highest bit is 2*Size-2 on an even board and 2*Size-1 on an odd one: 58 at most.
type diagonals uint64

// shifts returns the bits of the two diagonals through column 0 of a row.
func (b *Board) shifts(row int) (falling, rising uint) {
	return uint(b.Size-1-row) % 64, uint(row+b.Size%2) % 64
}

// A placement is an entry of the list. Its bits are:
//
//	 63    59 58                                1    0
//	+--------+-----------------------------------+------+
//	| offset | the diagonals that it leaves free |offset|
//	+--------+-----------------------------------+------+
//
// The offset is the placement's position among the 64 placements of a slot, and identifies its
// lane. It has six bits: the top five, and bit 0. Bit 0 is available because its diagonal has no
// square in an odd column. After deal has read the offset, it sets bit 0, which from then on
// distinguishes a placement from an empty slot.
type placement uint64

const (
	topBits                 = 64 - (2*MaxSize - 1)
	diagonalsMask placement = 1<<(64-topBits) - 2
)

// inLane returns the offset bits of a placement that belongs to the given lane.
func inLane(lane int) placement { return placement(bits.RotateLeft64(uint64(dealtTo(lane)), -topBits)) }

func (p placement) offset() uint { return uint(bits.RotateLeft64(uint64(p), topBits) % lanes) }

// A rowView is what the search of a class needs to know about one row.
type rowView struct {
	cross           diagonals // the two diagonals through column 0; see crossAt
	legal           Lines
	falling, rising uint8  // the bit numbers of those two diagonals
	square          square // the square in column 0
}

func (b *Board) view(row int) rowView {
	falling, rising := b.shifts(row)
	return rowView{
		cross:   1<<falling | 1<<rising,
		legal:   b.Legal[row],
		falling: uint8(falling),
		rising:  uint8(rising),
		square:  square(row / 2 * rowSquares),
	}
}

// safe returns the legal squares of the row that lie on no diagonal of taken. The result is
// meaningful only for squares of the same color as those diagonals.
func (r *rowView) safe(taken diagonals) Lines {
	return r.legal &^ Lines(taken>>(r.falling%64)|taken>>(r.rising%64))
}

func (r *rowView) offCenter() int { return int(max(r.falling, r.rising) - min(r.falling, r.rising)) }

func (r *rowView) crossAt(col int) diagonals { return r.cross << (col & 31) }

func (r *rowView) squareAt(col int) square { return r.square + square(col>>1) }

// centerOut returns the views of the rows, the most central first. Central queens attack the most
// squares, so placing them first prunes the search early.
func (b *Board) centerOut(rows Lines) []rowView {
	views := make([]rowView, 0, rows.Len())
	for ; rows != 0; rows &= rows - 1 {
		views = append(views, b.view(rows.first()))
	}
	slices.SortStableFunc(views, func(r, s rowView) int { return r.offCenter() - s.offCenter() })
	return views
}

// A guide restricts a search to certain sets of columns, which all have the same size. It is
// indexed by the columns used so far. The entry for an incomplete set holds the columns that may
// come next, and the entry for a complete set holds the index of that set.
type guide [numFolded]uint32

func (g *guide) next(used Lines) Lines   { return Lines(g[used.folded()]) }
func (g *guide) index(used Lines) uint32 { return g[used.folded()] }

// leadTo resets g so that it leads a search to the given sets of columns.
func (g *guide) leadTo(sets []Lines) {
	var all Lines
	for _, set := range sets {
		all |= set
	}
	for used := all; used != 0; used = (used - 1) & all {
		g[used.folded()] = 0
	}
	g[0] = 0
	for i, set := range sets {
		g[set.folded()] = uint32(i)
		g.leadBack(set)
	}
}

// leadBack fills in the entries for the subsets of used, so that a search can reach used.
func (g *guide) leadBack(used Lines) {
	for cols := used; cols != 0; cols &= cols - 1 {
		last := cols.lowest()
		before := &g[(used ^ last).folded()]
		known := *before != 0
		*before |= uint32(last)
		if !known {
			g.leadBack(used ^ last)
		}
	}
}

// list returns the placements on one or two sets of rows that avoid the diagonals of taken. The
// placements of each lane are adjacent in the result.
func (j *joiner) list(rowSets []Lines, taken diagonals) []placement {
	list := j.lists[0][:0]
	for half, rows := range rowSets {
		j.place(j.centerOut(rows), 0, taken)
		for cols, found := range &j.byCols {
			lane := inLane(half*halfLanes + cols)
			for _, taken := range found {
				list = append(list, lane|placement(^taken)&diagonalsMask)
			}
			j.byCols[cols] = found[:0]
		}
	}
	j.lists[0] = list
	return list
}

// place fills the rows by backtracking, and appends each complete placement to j.byCols.
func (j *joiner) place(rows []rowView, used Lines, taken diagonals) {
	add := func(used Lines, taken diagonals) {
		cols := j.listGuide.index(used) % halfLanes
		j.byCols[cols] = append(j.byCols[cols], taken)
	}
	if len(rows) == 0 {
		add(used, taken)
		return
	}
	if len(rows) > 3 && j.watch.Ended() {
		return
	}
	for cols := j.listGuide.next(used) & rows[0].safe(taken); cols != 0; cols &= cols - 1 {
		used, taken := used|cols.lowest(), taken|rows[0].crossAt(cols.first())
		if len(rows) != 2 {
			j.place(rows[1:], used, taken)
			continue
		}
		// Fill the last row here, to save a recursive call.
		for cols := j.listGuide.next(used) & rows[1].safe(taken); cols != 0; cols &= cols - 1 {
			add(used|cols.lowest(), taken|rows[1].crossAt(cols.first()))
		}
	}
}
