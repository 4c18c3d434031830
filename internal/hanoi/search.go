package hanoi

// With four pegs or more, no formula is known for the shortest path between two arbitrary
// positions. This file finds the path by breadth-first search from both ends. The visited positions
// are stored as graph.go describes.

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
)

// MaxPositions limits the number of positions that [Search] allocates memory for. Each position
// takes one byte.
const MaxPositions = 1 << 26

// ErrTooFar means that a search would need more than [MaxPositions] positions.
var ErrTooFar = errors.New("too many positions")

// Movable returns the number of the largest disk that is not on its goal peg, or 0 if there is
// none. A shortest solution moves only the disks up to that one.
func Movable(start, goal []uint8) int {
	disks := len(start)
	for disks > 0 && start[disks-1] == goal[disks-1] {
		disks--
	}
	return disks
}

// An end is one half of the search: either the half that begins at the start, or the half that
// begins at the goal.
type end struct {
	frontier  []position // These positions are exactly depth moves from where this end began.
	depth     int
	firstMark uint8
}

// mark returns the mark for a position that this end reaches at the given depth. The mark records
// only the depth mod 3. That is enough, because the depths of neighboring positions differ by at
// most 1.
func (e *end) mark(depth int) uint8 { return e.firstMark + uint8(depth%3) }

type search struct {
	*graph
	ctx   context.Context
	watch halt.Watch
}

// Search returns a shortest sequence of moves between two different positions. Each position gives
// the peg of every disk, from the smallest. The error is either [ErrTooFar] or the context's error.
func Search(ctx context.Context, start, goal []uint8, pegs int) ([]Leg, error) {
	disks := Movable(start, goal)
	start, goal = start[:disks], goal[:disks]
	var used, spares []uint8 // A spare peg has none of these disks at either end.
	for peg := range uint8(pegs) {
		if slices.Contains(start, peg) || slices.Contains(goal, peg) {
			used = append(used, peg)
		} else {
			spares = append(spares, peg)
		}
	}
	if len(spares) < disks || isSearchable(disks, pegs) {
		return searchOn(ctx, start, goal, slices.Sorted(slices.Values(append(used, spares...))))
	}

	// The spare pegs are all alike, and most of them are not needed. Each one that a way uses costs it
	// a move beyond one for each misplaced disk. So a way with one spare peg limits how many a shorter
	// way could use.
	legs, err := searchOn(ctx, start, goal, append(used, spares[0]))
	useful := len(legs) - 1
	for disk := range disks {
		if start[disk] != goal[disk] {
			useful--
		}
	}
	if err != nil || useful <= 1 {
		return legs, err
	}
	return searchOn(ctx, start, goal, append(used, spares[:min(useful, disks-1)]...))
}

// isSearchable reports whether there is room for every position.
func isSearchable(disks, pegs int) bool {
	return math.Pow(float64(pegs), float64(disks)) <= MaxPositions
}

// searchOn is Search with the use of only the listed pegs, which the graph numbers from 0.
func searchOn(ctx context.Context, start, goal, pegs []uint8) ([]Leg, error) {
	s := search{newGraph(len(start), len(pegs)), ctx, halt.New(ctx)}
	forward := &end{frontier: []position{s.pack(start, pegs)}, firstMark: 1}
	backward := &end{frontier: []position{s.pack(goal, pegs)}, firstMark: 4}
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
		return s.legs(path, pegs), nil
	}
}

// advance marks and returns the new positions that are one move past near's frontier. If the two
// ends meet, advance instead returns the two neighboring positions where they meet, with near's
// position first.
func (s *search) advance(near, far *end, next []position) (_ []position, met bool, _ error) {
	reached, meeting := near.mark(near.depth+1), far.mark(far.depth)
	var neighbors []position
	for _, p := range near.frontier {
		pages := len(s.pages)
		neighbors = s.appendNeighbors(neighbors[:0], p)
		if s.room < 0 {
			return nil, false, ErrTooFar
		}
		// With many disks a new page is slow to make, so the context is checked after each new page.
		hasNewPage := len(s.pages) > pages
		if s.watch.Ended() || hasNewPage && s.watch.EndedNow() {
			return nil, false, s.ctx.Err()
		}
		for _, neighbor := range neighbors {
			switch mark := s.mark(neighbor); *mark {
			case 0:
				*mark = reached
				next = append(next, neighbor)
			case meeting:
				return []position{p, neighbor}, true, nil
			}
		}
	}
	return next, false, nil
}

// wayBack returns the path from p, which is on e's frontier, back to the position where e began.
func (g *graph) wayBack(e *end, p position) []position {
	path := []position{p}
	for depth := e.depth - 1; depth >= 0; depth-- {
		neighbors := g.appendNeighbors(nil, p)
		p = neighbors[slices.IndexFunc(neighbors, func(n position) bool { return *g.mark(n) == e.mark(depth) })]
		path = append(path, p)
	}
	return path
}

func (g *graph) legs(path []position, pegs []uint8) (legs []Leg) {
	before := g.unpack(path[0])
	for _, p := range path[1:] {
		after := g.unpack(p)
		disk := Movable(before, after)
		legs = append(legs, Leg{disk, 1, int(pegs[before[disk-1]]), int(pegs[after[disk-1]]), 0})
		before = after
	}
	return legs
}
