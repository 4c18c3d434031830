package hanoi

// With four pegs or more, no rule is known for the way between two positions, so
// it is found by breadth-first search from both ends. The positions are in graph.go.

import (
	"context"
	"errors"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
)

// MaxPositions limits the positions that [Search] makes room for. Each takes a byte.
const MaxPositions = 1 << 26

// ErrTooFar is a search that would pass [MaxPositions].
var ErrTooFar = errors.New("too many positions")

// Movable returns how many of the smallest disks a shortest way may move: those
// up to the largest that is not in its place.
func Movable(start, goal []uint8) int {
	disks := len(start)
	for disks > 0 && start[disks-1] == goal[disks-1] {
		disks--
	}
	return disks
}

// An end is the search from the start, or the one from the goal.
type end struct {
	frontier  []position // These are the positions at its depth.
	depth     int
	firstMark uint8
}

// mark keeps only the depth mod 3, which is enough to tell a step back from a step aside or onward.
func (e *end) mark(depth int) uint8 { return e.firstMark + uint8(depth%3) }

type search struct {
	*graph
	ctx   context.Context
	watch halt.Watch
}

// Search returns a shortest way between two different positions, each given as the
// peg of every disk from the smallest. Its error is [ErrTooFar] or the context's.
func Search(ctx context.Context, start, goal []uint8, pegs int) ([]Leg, error) {
	disks := Movable(start, goal)
	s := search{newGraph(disks, pegs), ctx, halt.New(ctx)}
	forward := &end{frontier: []position{s.pack(start[:disks])}, firstMark: 1}
	backward := &end{frontier: []position{s.pack(goal[:disks])}, firstMark: 4}
	*s.mark(forward.frontier[0]) = forward.mark(0)
	*s.mark(backward.frontier[0]) = backward.mark(0)

	var spare []position
	for near, far := forward, backward; ; {
		if len(far.frontier) < len(near.frontier) {
			near, far = far, near
		}
		next, met, err := s.advance(near, far, spare[:0])
		if err != nil {
			return nil, err
		}
		if !met {
			spare = near.frontier
			near.frontier = next
			near.depth++
			continue
		}
		path := s.wayBack(near, next[0])
		slices.Reverse(path)
		path = append(path, s.wayBack(far, next[1])...)
		if near == backward {
			slices.Reverse(path)
		}
		return s.legs(path), nil
	}
}

// advance marks and returns the positions one move past near's frontier. If the
// ends meet, it returns instead the two neighbors where they do, near's first.
func (s *search) advance(near, far *end, next []position) (_ []position, met bool, _ error) {
	reached, meeting := near.mark(near.depth+1), far.mark(far.depth)
	var neighbors []position
	for _, p := range near.frontier {
		pages := len(s.pages)
		neighbors = s.appendNeighbors(neighbors[:0], p)
		switch {
		case s.room < 0:
			return nil, false, ErrTooFar
		case s.watch.Ended(), len(s.pages) > pages && s.watch.EndedNow(): // With many disks, a new page is slow to make.
			return nil, false, s.ctx.Err()
		}
		if cap(next)-len(next) < len(neighbors) {
			next = slices.Grow(next, max(len(next), len(neighbors)))
		}
		count, met := s.markNew(next[len(next):cap(next)], neighbors, reached, meeting)
		if met >= 0 {
			return []position{p, neighbors[met]}, true, nil
		}
		next = next[:len(next)+count]
	}
	return next, false, nil
}

// markNew marks the neighbors that have no mark, and copies them to fresh.
// It stops at one that has the meeting mark, and returns its index, or else -1.
func (g *graph) markNew(fresh, neighbors []position, reached, meeting uint8) (count, met int) {
	marks, shift := g.marks, g.offsetBits&31
	for i, p := range neighbors {
		switch mark := &marks[p>>shift][p&(1<<shift-1)]; *mark {
		case 0:
			*mark = reached
			fresh[count] = p
			count++
		case meeting:
			return count, i
		}
	}
	return count, -1
}

// wayBack returns the positions from one on e's frontier to where e began.
func (g *graph) wayBack(e *end, p position) []position {
	path := []position{p}
	for depth := e.depth - 1; depth >= 0; depth-- {
		neighbors := g.appendNeighbors(nil, p)
		p = neighbors[slices.IndexFunc(neighbors, func(n position) bool { return *g.mark(n) == e.mark(depth) })]
		path = append(path, p)
	}
	return path
}

func (g *graph) legs(path []position) (legs []Leg) {
	before := g.unpack(path[0])
	for _, p := range path[1:] {
		after := g.unpack(p)
		disk := Movable(before, after)
		leg := Tower(1, int(before[disk-1]), int(after[disk-1]), g.pegs)
		leg.Smallest = disk
		legs, before = append(legs, leg), after
	}
	return legs
}
