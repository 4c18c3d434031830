package colors

import (
	"math/bits"
	"slices"
)

// A Class is the squares of one color in the columns of one parity. Its
// placements fill one of its sets of rows, in one of its sets of columns.
type Class struct{ Rows, Cols []Lines }

// A Color is a class in even columns and a class in odd ones.
type Color struct{ Listed, Streamed Class }

// Colors returns the lines that a box gives each color, in the order of its shares.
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

// A placement is one of the list:
//
//	 63    59 58                                1    0
//	+--------+-----------------------------------+------+
//	| offset | the diagonals that it leaves free |offset|
//	+--------+-----------------------------------+------+
//
// Its offset in slots has six bits: five at the top, and bit 0. That can be spared, since
// that diagonal has no square in an odd column. Dealing sets it, and it then tells
// a placement from an empty slot.
type placement uint64

const (
	topBits                 = 64 - (2*MaxSize - 1)
	diagonalsMask placement = 1<<(64-topBits) - 2
)

// inLane returns the bits of a placement that say its lane.
func inLane(lane int) placement { return placement(bits.RotateLeft64(uint64(dealtTo(lane)), -topBits)) }

func (p placement) offset() uint { return uint(bits.RotateLeft64(uint64(p), topBits) % lanes) }

// A rowView is what the search of a class needs to know about one row.
type rowView struct {
	cross           diagonals // the two through column 0; for another, shift it
	legal           Lines
	falling, rising uint8  // the bits of those two
	square          square // of column 0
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

// safe returns the legal squares that no diagonal of taken attacks. It means
// something only for the columns of taken's color.
func (r *rowView) safe(taken diagonals) Lines {
	return r.legal &^ Lines(taken>>(r.falling%64)|taken>>(r.rising%64))
}

func (r *rowView) offCenter() int { return int(max(r.falling, r.rising) - min(r.falling, r.rising)) }

func (r *rowView) crossAt(col int) diagonals { return r.cross << (col & 31) }

func (r *rowView) squareAt(col int) square { return r.square + square(col>>1) }

// centerOut returns the views of rows. Central queens attack the most, so they go first.
func (b *Board) centerOut(rows Lines) []rowView {
	views := make([]rowView, 0, rows.Len())
	for ; rows != 0; rows &= rows - 1 {
		views = append(views, b.view(rows.first()))
	}
	slices.SortStableFunc(views, func(r, s rowView) int { return r.offCenter() - s.offCenter() })
	return views
}

// A guide keeps a search within some sets of columns, all of one size. For
// the columns used so far it holds those that may come next. For a whole set it
// holds the set's index.
type guide [numFolded]uint32

func (g *guide) next(used Lines) Lines   { return Lines(g[used.folded()]) }
func (g *guide) index(used Lines) uint32 { return g[used.folded()] }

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

// leadBack makes used reachable.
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

// list returns the placements on one or two sets of rows that keep off the
// diagonals of taken. Those of each lane are together.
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

// place is backtracking, and adds each way to fill the rows to byCols.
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
		// The last row, without a call.
		for cols := j.listGuide.next(used) & rows[1].safe(taken); cols != 0; cols &= cols - 1 {
			add(used|cols.lowest(), taken|rows[1].crossAt(cols.first()))
		}
	}
}
