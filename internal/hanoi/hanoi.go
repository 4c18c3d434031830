// Package hanoi solves the Tower of Hanoi. It uses formulas where they are known, and breadth-first
// search where they are not (see search.go).
//
// A solution is represented as a short list of legs. A leg moves one tower of consecutive disks
// from one peg to another. A leg of several disks splits into three smaller legs: the top of the
// tower goes to a spare peg, the rest goes to the target peg, and then the top follows. With three
// pegs, the top is all but one disk. With more pegs, the Frame-Stewart rule gives the size of the
// top. The same split gives the length of a solution, and finds any one move without playing the
// moves before it.
package hanoi

import (
	"math/bits"
	"slices"
)

// A Leg moves a tower of Count consecutive disks, starting with disk number Smallest, from one peg
// to another. Disks are numbered from 1.
type Leg struct {
	Smallest, Count int
	From, To        int
	Spares          uint32 // Spares has a bit for each other peg that the leg may use.
}

// Tower returns the leg that moves disks 1 to count with the use of every peg.
func Tower(count, from, to, pegs int) Leg {
	return Leg{1, count, from, to, (1<<pegs - 1) &^ (1<<from | 1<<to)}
}

// Pegs returns the number of pegs that the leg may use.
func (l Leg) Pegs() int { return 2 + bits.OnesCount32(l.Spares) }

// Via returns the first spare peg.
func (l Leg) Via() int { return bits.TrailingZeros32(l.Spares) }

// nextReach returns the reach for t, given the reach for t-1. The reach is the number of disks that
// the pegs can move if no disk moves more than 2^t times. It equals the binomial coefficient
// C(t+pegs-2, t).
func nextReach(reach uint64, t, pegs int) uint64 { return reach * uint64(t+pegs-2) / uint64(t) }

// Len returns the number of moves in the leg. It reports false if that number does not fit in 64
// bits.
func (l Leg) Len() (uint64, bool) {
	if l.Pegs() <= 3 {
		return 1<<l.Count - 1, l.Count <= 64
	}
	var total, placed uint64
	count := uint64(l.Count)
	for t, reach := 0, uint64(1); placed < count; t++ {
		if t >= 64 {
			return 0, false
		}
		high, moves := bits.Mul64(min(reach, count)-placed, 1<<t)
		sum, carry := bits.Add64(total, moves, 0)
		if high|carry != 0 {
			return 0, false
		}
		total = sum
		placed = reach
		reach = nextReach(reach, t+1, l.Pegs())
	}
	return total, true
}

// Len returns the number of moves in all the legs. It reports false if that number does not fit in
// 64 bits.
func Len(legs []Leg) (uint64, bool) {
	var total, carry uint64
	for _, leg := range legs {
		moves, ok := leg.Len()
		total, carry = bits.Add64(total, moves, 0)
		if !ok || carry != 0 {
			return 0, false
		}
	}
	return total, true
}

// Split returns the three legs that make up a leg of two disks or more.
func (l Leg) Split() [3]Leg { return l.splitVia(l.Via()) }

// splitVia is Split with the top of the tower waiting on the given spare peg.
func (l Leg) splitVia(via int) [3]Leg {
	top := l.Count - 1
	if l.Pegs() > 3 {
		// Split the tower so that no disk, in the top or in the rest, moves more often than the
		// whole tower requires. See nextReach.
		var before, reach uint64 = 0, 1
		for t := 1; nextReach(reach, t, l.Pegs()) < uint64(l.Count); t++ {
			before, reach = reach, nextReach(reach, t, l.Pegs())
		}
		top = min(int(reach), l.Count-int(reach-before))
	}
	others := l.Spares &^ (1 << via)
	return [3]Leg{
		{l.Smallest, top, l.From, via, others | 1<<l.To},
		{l.Smallest + top, l.Count - top, l.From, l.To, others},
		{l.Smallest, top, via, l.To, others | 1<<l.From},
	}
}

// Locate returns move number k of legs, counting from 1, as a leg of one disk. The slice pegOf
// gives the peg of each disk, from the smallest. If pegOf is not nil, it must hold the starting
// position, and Locate updates it to the position after move k.
func Locate(legs []Leg, k uint64, pegOf []uint8) Leg {
	for _, leg := range legs {
		moves, _ := leg.Len()
		if k <= moves && leg.Count > 1 {
			parts := leg.Split()
			return Locate(parts[:], k, pegOf)
		}
		for i := 0; pegOf != nil && i < leg.Count; i++ {
			pegOf[leg.Smallest-1+i] = uint8(leg.To)
		}
		if k <= moves {
			return leg
		}
		k -= moves
	}
	return Leg{}
}

// Rest reports whether a position occurs in the standard solution that moves a whole tower to the
// peg to. If so, Rest returns the remaining legs of that solution. The tower may have started on
// any other peg. If it is too large to search, each part of it may also have waited on any spare peg.
// If several starting pegs fit, Rest returns the shortest remainder.
func Rest(pegOf []uint8, to, pegs int) (shortest []Leg, isOnWay bool) {
	var fewest uint64
	misses := map[Leg]bool{}
	for from := range pegs {
		// The largest disk moves only once.
		if largest := int(pegOf[len(pegOf)-1]); from == to || largest != from && largest != to {
			continue
		}
		rest, ok := Tower(len(pegOf), from, to, pegs).rest(pegOf, pegs, misses)
		moves, fits := Len(rest)
		if ok && (!isOnWay || fits && (moves < fewest || fewest == 0)) {
			shortest, fewest, isOnWay = rest, moves, true
		}
	}
	return shortest, isOnWay
}

// rest is the inverse of Locate: it finds a position within the leg, and returns the legs that
// remain after that position. It looks only at the leg's own disks. The legs in misses are known
// not to pass the position.
func (l Leg) rest(pegOf []uint8, pegs int, misses map[Leg]bool) (_ []Leg, isOnWay bool) {
	areAllOn := func(l Leg, peg int) bool {
		return !slices.ContainsFunc(pegOf[l.Smallest-1:][:l.Count], func(on uint8) bool { return int(on) != peg })
	}
	switch {
	case misses[l]:
		return nil, false
	case areAllOn(l, l.From):
		return []Leg{l}, true
	case areAllOn(l, l.To):
		return nil, true
	case l.Count == 1:
		return nil, false
	}
	current := 1
	if bottom := l.Split()[1]; areAllOn(bottom, l.From) {
		current = 0
	} else if areAllOn(bottom, l.To) {
		current = 2
	}
	spares := l.Spares
	if isSearchable(len(pegOf), pegs) {
		spares = 1 << l.Via()
	}
	for ; spares != 0; spares &= spares - 1 {
		parts := l.splitVia(bits.TrailingZeros32(spares))
		if current == 1 && !areAllOn(parts[0], parts[0].To) {
			continue
		}
		if rest, isOnWay := parts[current].rest(pegOf, pegs, misses); isOnWay {
			return append(rest, parts[current+1:]...), true
		}
	}
	misses[l] = true
	return nil, false
}

// Shortest returns a shortest sequence of moves between two positions on three pegs. Each position
// gives the peg of every disk, from the smallest.
//
// Disks larger than the largest misplaced disk never move. The largest misplaced disk moves either
// once, or twice by way of the third peg. Either choice can be the shorter, so both are tried.
func Shortest(start, goal []uint8) []Leg {
	disk := Movable(start, goal)
	if disk == 0 {
		return nil
	}
	from, to := int(start[disk-1]), int(goal[disk-1])
	via := 3 - from - to
	start, goal = start[:disk-1], goal[:disk-1]

	once := slices.Concat(gather(start, via), []Leg{single(disk, from, to)}, reversed(gather(goal, via)))
	twice := slices.Concat(gather(start, to),
		[]Leg{single(disk, from, via), Tower(disk-1, to, from, 3), single(disk, via, to)},
		reversed(gather(goal, from)))
	onceLen, onceFits := Len(once)
	twiceLen, twiceFits := Len(twice)
	if twiceFits && (!onceFits || twiceLen < onceLen) {
		return twice
	}
	return once
}

func single(disk, from, to int) Leg { return Leg{disk, 1, from, to, 1 << (3 - from - to)} }

// gather returns the shortest way to stack all the disks on one of three pegs.
func gather(pegOf []uint8, target int) []Leg {
	var legs []Leg // The legs are collected in reverse order.
	for disk := len(pegOf); disk > 0; disk-- {
		if from := int(pegOf[disk-1]); from != target {
			via := 3 - from - target
			legs = append(legs, Tower(disk-1, via, target, 3), single(disk, from, target))
			target = via
			if disk > 65 {
				// That leg alone has more moves than fit in 64 bits, so the caller will reject the
				// solution.
				break
			}
		}
	}
	slices.Reverse(legs)
	return legs
}

// reversed changes legs, in place, into the legs that undo them.
func reversed(legs []Leg) []Leg {
	slices.Reverse(legs)
	for i, leg := range legs {
		legs[i].From, legs[i].To = leg.To, leg.From
	}
	return legs
}
