package hanoi

// A search needs a mark for each position that it visits, out of far more than memory could hold.
// The few smallest disks are never covered by others, so wherever the larger disks lie, the search soon
// tries most arrangements of the small ones. So the marks are kept in pages. A page stands for one
// arrangement of the large disks, and has a byte for each arrangement of the small ones. A page is made
// when the search first gets to it, and most moves stay within their page.

import "math/bits"

// A position is the number of a page, followed by the bits of an offset in that page.
// The offset has a digit for the peg of each small disk, the smallest disk lowest.
type position uint32

// There are enough small disks for both of these, so that the links are a small part of a page.
const (
	leastPageSize   = 256
	leastSmallDisks = 3
)

// These stand in place of a page's number in its links.
const (
	unknownLink = 0
	noLink      = -1
)

type page struct {
	large string  // It has the peg of each large disk, from the smallest.
	links []int32 // For each pair of pegs, this is the page that a large disk's move between them leads to.
}

// A layout says what can move in one arrangement of the small disks.
type layout struct {
	offsets []position // One move of a small disk leads to these places in the page.
	pairs   []uint16   // These of the graph's pairs have no small disk, so a large disk may move between their pegs.
}

// A graph is the positions of some disks, and the moves between them.
type graph struct {
	pegs, small int
	pairs       [][2]uint8          // These are all the pairs of pegs.
	pairsAmong  map[uint32][]uint16 // Layouts with the same free pegs share their list of pairs.
	offsetBits  uint
	marks       [][]uint8 // By page and offset, a mark is 0 until the search has been there.
	layouts     []layout
	pages       []page // There is no page 0.
	numberOf    map[string]int32
	room        int // The graph may take in this many more positions. Below 0, it is too large.
}

func newGraph(disks, pegs int) *graph {
	g := &graph{pegs: pegs, pages: make([]page, 1), marks: make([][]uint8, 1), numberOf: map[string]int32{}, room: MaxPositions}
	g.pairsAmong = map[uint32][]uint16{}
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

func (g *graph) join(page int32, offset position) position {
	return position(page)<<(g.offsetBits&31) | offset
}

func (g *graph) split(p position) (page int32, offset position) {
	return int32(p >> (g.offsetBits & 31)), p & (1<<(g.offsetBits&31) - 1)
}

func (g *graph) mark(p position) *uint8 {
	page, offset := g.split(p)
	return &g.marks[page][offset]
}

// pack returns the position in which disk i+1 lies on pegOf[i].
func (g *graph) pack(pegOf []uint8) position {
	offset := 0
	for disk := g.small - 1; disk >= 0; disk-- {
		offset = offset*g.pegs + int(pegOf[disk])
	}
	return g.join(g.pageOf(pegOf[g.small:]), position(offset))
}

func (g *graph) unpack(p position) (pegOf []uint8) {
	page, offset := g.split(p)
	for digits := int(offset); len(pegOf) < g.small; digits /= g.pegs {
		pegOf = append(pegOf, uint8(digits%g.pegs))
	}
	return append(pegOf, g.pages[page].large...)
}

// pageOf makes the page if it is new. With hundreds of disks, a page's name takes more room than its marks.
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

// layoutOf goes through the small disks from the smallest. A disk can move if no
// smaller one is on its peg, and it can go to any other peg without a smaller one.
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
	pairs, ok := g.pairsAmong[free]
	if !ok {
		for i, pair := range g.pairs {
			if free>>pair[0]&(free>>pair[1])&1 != 0 {
				pairs = append(pairs, uint16(i))
			}
		}
		g.pairsAmong[free] = pairs
	}
	return layout{offsets, pairs}
}

// linkOf finds the one move between a pair of pegs: the smaller of their top disks goes to the other peg.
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
