package hanoi

// With four pegs or more, no rule is known for the way between two positions,
// so it is found by breadth-first search from both ends. A position is packed
// into one number, with a digit for each disk, and that indexes a table of marks.

import (
	"math/bits"
	"slices"
)

// MaxPositions limits [Search]. Its table has a byte for each position.
const MaxPositions = 1 << 26

// Movable returns how many of the smallest disks a shortest way may move: those
// up to the largest that is not in its place.
func Movable(start, goal []uint8) int {
	disks := len(start)
	for disks > 0 && start[disks-1] == goal[disks-1] {
		disks--
	}
	return disks
}

// MostDisks returns the most movable disks that Search takes.
func MostDisks(pegs int) (disks int) {
	for positions := pegs; positions <= MaxPositions; positions *= pegs {
		disks++
	}
	return disks
}

// A graph is the positions of some disks, and the moves between them.
type graph struct {
	pegs    uint32
	weights []uint32 // of each disk's digit, from the smallest
	marks   []uint8  // by position; 0 until an end reaches it
}

// An end is the search from the start, or the one from the goal.
type end struct {
	frontier  []uint32 // the positions at its depth
	depth     int
	firstMark uint8
}

// mark keeps only the depth mod 3, which is enough to tell a step back from one aside or on.
func (e *end) mark(depth int) uint8 { return e.firstMark + uint8(depth%3) }

// Search returns a shortest way between two positions, each given as the peg of
// every disk from the smallest. The movable disks must be within [MostDisks].
func Search(start, goal []uint8, pegs int) []Leg {
	g := graph{pegs: uint32(pegs)}
	var from, to uint32
	positions := uint32(1)
	for disk := range Movable(start, goal) {
		from += uint32(start[disk]) * positions
		to += uint32(goal[disk]) * positions
		g.weights = append(g.weights, positions)
		positions *= g.pegs
	}
	if from == to {
		return nil
	}
	g.marks = make([]uint8, positions)
	forward := &end{frontier: []uint32{from}, firstMark: 1}
	backward := &end{frontier: []uint32{to}, firstMark: 4}
	g.marks[from] = forward.mark(0)
	g.marks[to] = backward.mark(0)

	var spare []uint32
	for near, far := forward, backward; ; {
		if len(far.frontier) < len(near.frontier) {
			near, far = far, near
		}
		next, met := g.advance(near, far, spare[:0])
		if !met {
			spare = near.frontier
			near.frontier = next
			near.depth++
			continue
		}
		path := g.wayBack(near, next[0])
		slices.Reverse(path)
		path = append(path, g.wayBack(far, next[1])...)
		if near == backward {
			slices.Reverse(path)
		}
		return g.legs(path)
	}
}

// advance marks and returns the positions one move past near's frontier. If the
// ends meet, it returns instead the two neighbors where they do, near's first.
func (g *graph) advance(near, far *end, next []uint32) (_ []uint32, met bool) {
	reached, meeting := near.mark(near.depth+1), far.mark(far.depth)
	var neighbors []uint32
	for _, position := range near.frontier {
		neighbors = g.appendNeighbors(neighbors[:0], position)
		for _, neighbor := range neighbors {
			switch g.marks[neighbor] {
			case 0:
				g.marks[neighbor] = reached
				next = append(next, neighbor)
			case meeting:
				return []uint32{position, neighbor}, true
			}
		}
	}
	return next, false
}

// appendNeighbors goes through the disks from the smallest. One can move if no
// smaller one is on its peg, and to any other peg without a smaller one.
func (g *graph) appendNeighbors(neighbors []uint32, position uint32) []uint32 {
	free, digits := uint32(1)<<g.pegs-1, position
	for _, weight := range g.weights {
		peg := digits % g.pegs
		digits /= g.pegs
		if free&(1<<peg) == 0 {
			continue
		}
		free &^= 1 << peg
		for targets := free; targets != 0; targets &= targets - 1 {
			neighbors = append(neighbors, position+(uint32(bits.TrailingZeros32(targets))-peg)*weight)
		}
		if free&(free-1) == 0 {
			break
		}
	}
	return neighbors
}

// wayBack returns the positions from one on e's frontier to where e began.
func (g *graph) wayBack(e *end, position uint32) []uint32 {
	path := []uint32{position}
	for depth := e.depth - 1; depth >= 0; depth-- {
		neighbors := g.appendNeighbors(nil, position)
		position = neighbors[slices.IndexFunc(neighbors, func(n uint32) bool { return g.marks[n] == e.mark(depth) })]
		path = append(path, position)
	}
	return path
}

func (g *graph) legs(path []uint32) (legs []Leg) {
	for i, after := range path[1:] {
		for disk, weight := range g.weights {
			if from, to := path[i]/weight%g.pegs, after/weight%g.pegs; from != to {
				leg := Tower(1, int(from), int(to), int(g.pegs))
				leg.Smallest = disk + 1
				legs = append(legs, leg)
			}
		}
	}
	return legs
}
