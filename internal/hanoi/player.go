package hanoi

import (
	"math/bits"
	"slices"
)

// A Move takes one disk from peg to peg.
type Move[Peg ~int] struct {
	Disk     int
	From, To Peg
}

// A block is a run of up to blockLen consecutive moves. All but the last move of a full block are
// made by the leg's blockDisks smallest disks.
const (
	blockDisks = 6
	blockLen   = 1 << blockDisks
)

// A Player turns legs into moves, a block at a time.
//
// The player splits each leg until the leg uses only three pegs. Such a leg needs no recursion: the
// lowest set bit of k gives the disk of move k, and k mod 3 gives the pegs. So a block is the same
// as the block three before it, except for its last move, and most moves are reused instead of
// computed.
type Player[Peg ~int] struct {
	Moves []Move[Peg] // Moves is the current block. It is valid until the next call to Next.

	pending  []Leg // pending is a stack of the legs still to play, with the next leg last.
	smallest int
	// ring lists the pegs in the order in which the smallest disk visits them. Each larger disk
	// circles in the opposite direction to the disk one size smaller.
	ring         [3]Peg
	played, last uint64 // These count the current leg's moves: those played, and all.
	blocks       [3][blockLen]Move[Peg]
}

// Start readies a new player to play legs.
func (p *Player[Peg]) Start(legs []Leg) {
	p.pending = slices.Clone(legs)
	slices.Reverse(p.pending)
}

// Next sets Moves to the next block, and reports whether there is one.
func (p *Player[Peg]) Next() bool {
	for p.played == p.last {
		if len(p.pending) == 0 {
			return false
		}
		p.nextLeg()
	}
	number := p.played / blockLen
	p.Moves = p.blocks[number%3][:min(blockLen, p.last-p.played)]
	first := len(p.Moves) - 1
	if number < 3 {
		first = 0
	}
	for i := first; i < len(p.Moves); i++ {
		p.Moves[i] = p.move(p.played + uint64(i) + 1)
	}
	p.played += uint64(len(p.Moves))
	return true
}

func (p *Player[Peg]) nextLeg() {
	leg := p.pending[len(p.pending)-1]
	p.pending = p.pending[:len(p.pending)-1]
	for leg.Count > 1 && leg.Pegs() > 3 {
		parts := leg.Split()
		leg = parts[0]
		p.pending = append(p.pending, parts[2], parts[1])
	}
	p.smallest = leg.Smallest
	p.played = 0
	p.last = 1<<leg.Count - 1
	p.ring = [3]Peg{Peg(leg.From), Peg(leg.Via()), Peg(leg.To)}
	if leg.Count%2 == 0 {
		p.ring[1], p.ring[2] = p.ring[2], p.ring[1]
	}
}

// move returns move number k of the current leg, counting from 1.
func (p *Player[Peg]) move(k uint64) Move[Peg] {
	level := bits.TrailingZeros64(k)
	from, to := p.ring[(k%3+2)%3], p.ring[(k%3+1)%3]
	if level%2 == 1 {
		from, to = to, from
	}
	return Move[Peg]{p.smallest + level, from, to}
}
