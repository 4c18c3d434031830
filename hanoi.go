package backtrack

// To move a tower, move all but its largest disk out of the way, move that disk,
// and put the others back on top of it. ExampleHanoi_recursion runs this:
//
//	move(n, from, to, via):
//	    if n is 0: return
//	    move(n-1, from, via, to)
//	    take disk n from "from" to "to"
//	    move(n-1, via, to, from)
//
// That makes 2^n - 1 moves, and no way is shorter. A recursion cannot hand them
// out one at a time, or skip to the millionth. But write out which disk moves:
//
//	move k       1    2    3    4    5    6    7
//	in binary  001  010  011  100  101  110  111
//	disk         1    2    1    3    1    2    1
//	from, to    LR   LC   RC   LR   CL   CR   LR
//
// Disk n moves once, in the middle, and the same pattern stands on both sides of
// it. So move k takes the disk that the lowest 1 bit of k names. Each call swaps
// two pegs for the calls below it, so each disk circles the pegs, the other way
// round than the next larger one, and k mod 3 says where it has got to. Moves
// only has to count k, and Move can start anywhere.
//
// Any other way between positions is a short list of such moves of a whole tower,
// called legs. Package internal/hanoi finds them, and player.go there counts k.

import (
	"iter"
	"slices"

	"github.com/backtrack/backtrack/internal/hanoi"
	"github.com/backtrack/backtrack/internal/read"
)

// Limits on the Tower of Hanoi. Past one, the error is [ErrTooLarge].
const (
	MaxPegs        = 26        // pegs, of which there are at least 3
	MaxDisks       = 1_000_000 // disks; the moves must fit 64 bits too, so three pegs move 64
	MaxListedMoves = 1 << 24   // moves that Hanoi.List returns

	// MaxHanoiPositions limits the search between any two positions on four pegs
	// or more. It bounds the pegs to the power of the disks, leaving out the
	// largest if they are in place: 13 disks on four pegs, 11 on five, 10 on six.
	MaxHanoiPositions = hanoi.MaxPositions
	// MaxPegName is the most bytes in the name of a peg.
	MaxPegName = read.MaxPegName
)

// A Peg is the number of a peg, from 0.
type Peg int

// The pegs of a puzzle that has three.
const (
	Left Peg = iota
	Center
	Right
)

// A Move takes the top disk of one peg to another. Disk 1 is the smallest.
type Move struct {
	Disk     int
	From, To Peg
}

// A Hanoi is the shortest known way from one [Position] to another. It stores
// no moves and never changes, so goroutines may share it. The zero Hanoi and a
// nil one have no moves.
type Hanoi struct {
	start  *Position
	legs   []hanoi.Leg
	length uint64
}

// NewHanoi returns the classic puzzle: a tower of up to 64 disks goes from
// [Left] to [Right].
func NewHanoi(disks int) (*Hanoi, error) {
	start, err := NewTower(disks, 3, Left)
	if err != nil {
		return nil, err
	}
	goal, err := NewTower(disks, 3, Right)
	if err != nil {
		return nil, err
	}
	return NewHanoiBetween(start, goal)
}

// NewHanoiBetween returns the way from start to goal.
//
// With three pegs the way is a shortest one. With more, a whole tower goes to
// another peg by the way of Frame and Stewart, which is proved shortest for four
// pegs and only believed to be for five or more. Between any other positions a
// search finds a shortest way, within [MaxHanoiPositions]. Past that, and for a
// way of 2^64 moves or more, the error is [ErrTooLarge].
//
// The pegs have the names that they have in start.
func NewHanoiBetween(start, goal *Position) (*Hanoi, error) {
	pegs, disks := start.NumPegs(), start.NumDisks()
	switch {
	case pegs == 0 || goal.NumPegs() == 0:
		return nil, errNoPosition()
	case pegs != goal.NumPegs():
		return nil, errorf(ErrInvalid, "the start has %d pegs and the goal has %d", pegs, goal.NumPegs())
	case disks != goal.NumDisks():
		return nil, errorf(ErrInvalid, "the start has %d disks and the goal has %d", disks, goal.NumDisks())
	}

	legs, err := findLegs(start, goal)
	if err != nil {
		return nil, err
	}
	length, fits := hanoi.Len(legs)
	if !fits {
		return nil, errorf(ErrTooLarge, "%d disks on %d pegs take more moves than fit in 64 bits", disks, pegs)
	}
	return &Hanoi{start: start.Clone(), legs: legs, length: length}, nil
}

// findLegs picks the method.
func findLegs(start, goal *Position) ([]hanoi.Leg, error) {
	pegs := start.NumPegs()
	if start.Equal(goal) {
		return nil, nil
	}
	if from, to := start.towerPeg(), goal.towerPeg(); from >= 0 && to >= 0 {
		return []hanoi.Leg{hanoi.Tower(start.NumDisks(), from, to, pegs)}, nil
	}
	from, to := start.pegOf(), goal.pegOf()
	if pegs == 3 {
		return hanoi.Shortest(from, to), nil
	}
	largest, most := hanoi.Movable(from, to), hanoi.MostDisks(pegs)
	if largest > most {
		return nil, errorf(ErrTooLarge,
			"disk %d has to move; on %d pegs the limit is disk %d, unless both ends are whole towers",
			largest, pegs, most)
	}
	return hanoi.Search(from, to, pegs), nil
}

// Len returns the number of moves.
func (h *Hanoi) Len() uint64 {
	if h == nil {
		return 0
	}
	return h.length
}

// Moves yields the moves in order, in memory that does not grow with their number.
func (h *Hanoi) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		var player hanoi.Player[Peg]
		player.Start(h.allLegs())
		for player.Next() {
			for _, move := range player.Moves {
				if !yield(Move(move)) {
					return
				}
			}
		}
	}
}

func (h *Hanoi) allLegs() []hanoi.Leg {
	if h == nil {
		return nil
	}
	return h.legs
}

// List returns all the moves. It refuses more than [MaxListedMoves].
func (h *Hanoi) List() ([]Move, error) {
	if err := checkRange("the number of moves to list", h.Len(), 0, MaxListedMoves); err != nil {
		return nil, err
	}
	return slices.AppendSeq(make([]Move, 0, h.Len()), h.Moves()), nil
}

// Move returns move k, from 1 to [Hanoi.Len], without playing those before it.
// Move 1 is the hint for a player who stands at the start.
func (h *Hanoi) Move(k uint64) (Move, error) {
	if k < 1 || k > h.Len() {
		return Move{}, errorf(ErrInvalid, "there is no move %d: the moves count from 1, and there are %d", k, h.Len())
	}
	leg := hanoi.Locate(h.legs, k, nil)
	return Move{leg.Smallest, Peg(leg.From), Peg(leg.To)}, nil
}

// After returns the position after k moves, from 0 to [Hanoi.Len], without
// playing them.
func (h *Hanoi) After(k uint64) (*Position, error) {
	switch {
	case h == nil || h.start == nil:
		return nil, errorf(ErrInvalid, "the puzzle was not made by NewHanoi or NewHanoiBetween")
	case k > h.length:
		return nil, errorf(ErrInvalid, "there is no position after %d moves: there are only %d", k, h.length)
	case k == 0:
		return h.start.Clone(), nil
	}
	pegOf := h.start.pegOf()
	hanoi.Locate(h.legs, k, pegOf)
	return h.start.restacked(pegOf), nil
}

// PegName is [Position.PegName] for the puzzle's positions.
func (h *Hanoi) PegName(p Peg) string {
	if h == nil || h.start == nil {
		return pegName(p, 3)
	}
	return h.start.PegName(p)
}

func (h *Hanoi) numPegs() int {
	if h == nil || h.start == nil {
		return 3
	}
	return h.start.NumPegs()
}
