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
// Disk n moves once, in the middle, and the same pattern stands on both sides of it. So move k
// takes the disk that is numbered by the position of the lowest 1 bit of k. Each call swaps two
// pegs for the calls below it, so each disk circles the pegs, in the opposite direction to the next
// larger disk, and k mod 3 says which two pegs move k uses. So Hanoi.Moves only has to count k
// upward, and Hanoi.Move can compute any move directly.
//
// The way between any other two positions is a short list of legs, where a leg moves a whole tower
// of disks as above. Package internal/hanoi finds the legs, and its player.go turns them into
// moves.

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/backtrack/backtrack/internal/hanoi"
	"github.com/backtrack/backtrack/internal/read"
)

// These constants limit the Tower of Hanoi. Exceeding a limit gives [ErrTooLarge].
const (
	// MaxPegs is the largest number of pegs. The smallest is 3.
	MaxPegs = 26
	// MaxDisks is the largest number of disks. The number of moves must also fit in 64 bits, so a
	// tower on three pegs can be moved only if it has at most 64 disks.
	MaxDisks = 1_000_000
	// MaxListedMoves is the largest number of moves that Hanoi.List returns.
	MaxListedMoves = 1 << 24

	// MaxHanoiPositions limits the positions that a search on four pegs or more may allocate memory
	// for. That is enough for any two positions of 13 disks on four pegs, 11 on five or 10 on six,
	// and for more disks if the positions are near each other. The search allocates for hundreds or
	// thousands of similar positions at a time, so it visits fewer positions than the limit.
	MaxHanoiPositions = hanoi.MaxPositions
	// MaxPegName is the greatest length of a peg's name, in bytes.
	MaxPegName = read.MaxPegName
)

// A Peg is the number of a peg, from 0.
type Peg int

// These are the pegs of a puzzle with three pegs.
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

// A Hanoi is the shortest known sequence of moves, or way, from one [Position] to another. It
// stores no moves and never changes, so goroutines may share it. The zero Hanoi and a nil one have
// no moves.
type Hanoi struct {
	start  *Position
	legs   []hanoi.Leg
	length uint64

	// isConjectured is true if the way comes from the Frame-Stewart algorithm on five pegs or more,
	// and so is not proved to be shortest.
	isConjectured bool
}

// NewHanoi returns the classic puzzle: a tower of up to 64 disks goes from
// [Left] to [Right].
func NewHanoi(disks int) (*Hanoi, error) {
	start, err := NewTower(disks, 3, Left)
	if err != nil {
		return nil, err
	}
	goal, _ := NewTower(disks, 3, Right) // The number of disks has just been checked.
	return NewHanoiBetween(context.Background(), start, goal)
}

// NewHanoiBetween returns the way from start to goal.
//
// With three pegs the way is a shortest one. With more pegs, a whole tower goes to another peg by
// the Frame-Stewart algorithm. If start is a position on that algorithm's way to the goal, the
// answer is the rest of the same way, so a player who follows the hints always gets the next hint.
// In a game too large to search, that way may use any of the spare pegs. Between any other positions
// a search finds a shortest way, within [MaxHanoiPositions]. Past that limit, and for a way of 2^64
// moves or more, the error is [ErrTooLarge]. If ctx ends first, the error is the context's.
//
// The pegs have the names that they have in start.
func NewHanoiBetween(ctx context.Context, start, goal *Position) (*Hanoi, error) {
	if err := checkContext(ctx); err != nil {
		return nil, err
	}
	pegs, disks := start.NumPegs(), start.NumDisks()
	switch {
	case pegs == 0 || goal.NumPegs() == 0:
		return nil, errNoPosition()
	case pegs != goal.NumPegs():
		return nil, errorf(ErrInvalid, "the start has %d pegs and the goal has %d", pegs, goal.NumPegs())
	case disks != goal.NumDisks():
		return nil, errorf(ErrInvalid, "the start has %d disks and the goal has %d", disks, goal.NumDisks())
	}

	if err := ctx.Err(); err != nil {
		return nil, err
	}
	h := &Hanoi{start: start.Clone()}
	if err := h.findLegs(ctx, goal); err != nil {
		return nil, err
	}
	var fits bool
	h.length, fits = hanoi.Len(h.legs)
	if !fits {
		return nil, errorf(ErrTooLarge, "%d disks on %d pegs take more moves than fit in 64 bits", disks, pegs)
	}
	return h, nil
}

// findLegs picks a method that suits the two positions, and uses it to set h.legs.
func (h *Hanoi) findLegs(ctx context.Context, goal *Position) (err error) {
	pegs, from, to := goal.NumPegs(), h.start.pegOf(), goal.pegOf()
	switch tower := goal.towerPeg(); {
	case slices.Equal(from, to):
		return nil
	case pegs == 3:
		h.legs = hanoi.Shortest(from, to)
		return nil
	case tower >= 0:
		var isOnWay bool
		h.legs, isOnWay = hanoi.Rest(from, tower, pegs)
		if isOnWay {
			h.isConjectured = pegs > 4
			return nil
		}
	}
	h.legs, err = hanoi.Search(ctx, from, to, pegs)
	if errors.Is(err, hanoi.ErrTooFar) {
		return errorf(ErrTooLarge,
			"the start and the goal are too far apart: the search reached its limit of %d positions", MaxHanoiPositions)
	}
	return err
}

// IsShortest reports whether the way is proved to be a shortest one. It is false only for the
// Frame-Stewart algorithm on five pegs or more, whose way is believed but not proved to be
// shortest.
func (h *Hanoi) IsShortest() bool { return !h.orZero().isConjectured }

// orZero lets a nil Hanoi be read as the zero Hanoi.
func (h *Hanoi) orZero() *Hanoi { return cmp.Or(h, &Hanoi{}) }

// Len returns the number of moves.
func (h *Hanoi) Len() uint64 { return h.orZero().length }

// Moves yields the moves in order, in memory that does not grow with their number.
func (h *Hanoi) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		var player hanoi.Player[Peg]
		player.Start(h.orZero().legs)
		for player.Next() {
			for _, move := range player.Moves {
				if !yield(Move(move)) {
					return
				}
			}
		}
	}
}

// List returns all the moves. It returns [ErrTooLarge] if there are more than [MaxListedMoves].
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
	case h.orZero().start == nil:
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
func (h *Hanoi) PegName(p Peg) string { return h.pegs().PegName(p) }

// pegs returns a position that has the puzzle's pegs. The zero Hanoi has three.
func (h *Hanoi) pegs() *Position {
	return cmp.Or(h.orZero().start, &Position{stacks: make([][]int, 3)})
}
