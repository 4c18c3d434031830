package hanoi

// This file stores the positions that a search visits. The search needs a mark for each visited
// position, but there are far too many possible positions for one array.
//
// The few smallest disks are never covered by larger ones, so wherever the large disks lie, the
// search soon tries most arrangements of the small disks. The marks are therefore kept in pages. A
// page stands for one arrangement of the large disks, and has a byte for each arrangement of the
// small disks. A page is allocated when the search first reaches it, and most moves stay within
// their page.

import (
	"math/bits"
	"slices"
)

// A position holds the number of a page in its high bits, and an offset within that page in its low
// bits. The offset is a number whose base is the number of pegs. Each digit gives the peg of one
// small disk, and the lowest digit belongs to the smallest disk.
type position uint32

// The number of small disks is chosen to meet both of these minimums, if there are enough disks.
// That keeps a page's links small compared with its marks.
const (
	leastPageSize   = 256
	leastSmallDisks = 3
)

// A page's links may hold these values instead of a page number. The value unknownLink means that
// the link has not been computed yet, and noLink means that there is no such move.
const (
	unknownLink = 0
	noLink      = -1
)

type page struct {
	large string // large holds the peg of each large disk, from the smallest.
	// links gives, for each pair of pegs, the page reached by moving a large disk between them.
	links []int32
}

// A layout says what can move in one arrangement of the small disks.
type layout struct {
	offsets []position // offsets lists the places in the same page that one move of a small disk can reach.
	// pairs lists the pairs of pegs that hold no small disk, as indexes into graph.pairs. A large
	// disk may move between the pegs of such a pair.
	pairs []uint16
}

// A graph is the positions of some disks, and the moves between them.
type graph struct {
	pegs, small int
	pairs       [][2]uint8 // These are all the pairs of pegs.
	offsetBits  uint
	marks       [][]uint8 // marks is indexed by page and offset. A mark is 0 until its position is visited.
	layouts     []layout
	pages       []page // There is no page 0.
	numberOf    map[string]int32
	// room is how many more positions the graph may allocate. If room is negative, the graph has
	// exceeded MaxPositions.
	room int
}

func newGraph(disks, pegs int) *graph {
	g := &graph{
		pegs:     pegs,
		marks:    make([][]uint8, 1),
		pages:    make([]page, 1),
		numberOf: map[string]int32{},
		room:     MaxPositions,
	}
	for high := range uint8(pegs) {
		for low := range high {
			g.pairs = append(g.pairs, [2]uint8{low, high})
		}
	}
	pageSize := 1
	for ; (pageSize < leastPageSize || g.small < leastSmallDisks) && g.small < disks; g.small++ {
		pageSize *= pegs
	}
	g.layouts = make([]layout, pageSize)
	g.offsetBits = uint(bits.Len(uint(pageSize - 1)))
	return g
}

func (g *graph) split(p position) (page int32, offset position) {
	return int32(p >> (g.offsetBits & 31)), p & (1<<(g.offsetBits&31) - 1)
}

func (g *graph) mark(p position) *uint8 {
	page, offset := g.split(p)
	return &g.marks[page][offset]
}

// pack returns the position in which disk i+1 lies on the peg named[i], which is one of pegs.
func (g *graph) pack(named, pegs []uint8) position {
	pegOf := make([]uint8, len(named))
	for disk, peg := range named {
		pegOf[disk] = uint8(slices.Index(pegs, peg))
	}
	offset := 0
	for disk := g.small - 1; disk >= 0; disk-- {
		offset = offset*g.pegs + int(pegOf[disk])
	}
	return position(g.pageOf(pegOf[g.small:]))<<g.offsetBits | position(offset)
}

func (g *graph) unpack(p position) (pegOf []uint8) {
	page, offset := g.split(p)
	for digits := int(offset); len(pegOf) < g.small; digits /= g.pegs {
		pegOf = append(pegOf, uint8(digits%g.pegs))
	}
	return append(pegOf, g.pages[page].large...)
}

// pageOf returns the number of the page for an arrangement of the large disks, and allocates the
// page if it is new. With hundreds of disks the arrangement takes more memory than the page's
// marks, so the larger of the two sizes is subtracted from g.room.
func (g *graph) pageOf(large []uint8) int32 {
	number, ok := g.numberOf[string(large)]
	if !ok {
		number = int32(len(g.pages))
		p := page{string(large), make([]int32, len(g.pairs))}
		g.pages, g.marks = append(g.pages, p), append(g.marks, make([]uint8, len(g.layouts)))
		g.numberOf[p.large] = number
		g.room -= max(len(g.layouts), len(large))
	}
	return number
}

// appendNeighbors appends the positions that are one move from p.
func (g *graph) appendNeighbors(neighbors []position, p position) []position {
	number, offset := g.split(p)
	l := &g.layouts[offset]
	if l.offsets == nil {
		*l = g.layoutOf(int(offset))
	}
	for _, other := range l.offsets {
		neighbors = append(neighbors, p-offset+other)
	}
	links, shift := g.pages[number].links, g.offsetBits&31
	for _, pair := range l.pairs {
		link := links[pair]
		if link == unknownLink {
			link = g.linkOf(number, int(pair))
			links[pair] = link
		}
		if link != noLink {
			neighbors = append(neighbors, position(link)<<shift|offset)
		}
	}
	return neighbors
}

// layoutOf computes the layout for the arrangement of small disks at an offset. It goes through the
// small disks, starting with the smallest. A disk can move if no smaller disk is on its peg, and it
// can go to any other peg that has no smaller disk.
func (g *graph) layoutOf(offset int) layout {
	var offsets []position
	free := uint32(1)<<g.pegs - 1
	for weight := 1; weight < len(g.layouts); weight *= g.pegs {
		peg := offset / weight % g.pegs
		if free&(1<<peg) == 0 {
			continue
		}
		free &^= 1 << peg
		for targets := free; targets != 0; targets &= targets - 1 {
			offsets = append(offsets, position(offset+(bits.TrailingZeros32(targets)-peg)*weight))
		}
	}
	var pairs []uint16
	for i, pair := range g.pairs {
		if free>>pair[0]&(free>>pair[1])&1 != 0 {
			pairs = append(pairs, uint16(i))
		}
	}
	return layout{offsets, pairs}
}

// linkOf returns the page reached from page number by moving a large disk between a pair of pegs,
// or noLink if neither peg has a large disk. Only one such move is legal: the smaller of the two
// top disks goes to the other peg.
func (g *graph) linkOf(number int32, pair int) int32 {
	pegs, large := g.pairs[pair], []uint8(g.pages[number].large)
	for disk, peg := range large {
		if peg == pegs[0] || peg == pegs[1] {
			large[disk] = pegs[0] + pegs[1] - peg
			other := g.pageOf(large)
			g.pages[other].links[pair] = number
			return other
		}
	}
	return noLink
}
