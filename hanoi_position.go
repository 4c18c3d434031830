package backtrack

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/backtrack/backtrack/internal/read"
)

// A Position is an arrangement of the Tower of Hanoi. It is always legal: disks
// 1 to n each lie on a peg, none on a smaller one, and a move that fails changes
// nothing. The zero Position and a nil one have no pegs. Copy a Position with
// [Position.Clone], not by assignment.
type Position struct {
	stacks [][]int  // stacks holds the disks of each peg, bottom disk first.
	names  []string // names is nil for the default names. Clones share it, so it never changes.
}

// NewTower returns the position with all the disks on one peg.
func NewTower(disks, pegs int, on Peg) (*Position, error) {
	if err := cmp.Or(checkPuzzleSize(disks, pegs), checkPeg(on, pegs)); err != nil {
		return nil, err
	}
	return stackUp(slices.Repeat([]uint8{uint8(on)}, disks), pegs), nil
}

// NewPosition returns the position with the given stacks, one for each peg and
// each with its bottom disk first: {{3, 2}, {1}, {}}.
func NewPosition(stacks [][]int) (*Position, error) {
	disks := 0
	for _, stack := range stacks {
		disks += len(stack)
	}
	if err := checkPuzzleSize(disks, len(stacks)); err != nil {
		return nil, err
	}
	pegOf, err := findDisks(stacks, disks)
	if err != nil {
		return nil, err
	}
	for peg, stack := range stacks {
		for i := 1; i < len(stack); i++ {
			if stack[i] < stack[i-1] {
				continue
			}
			hint := ""
			if slices.IsSorted(stack) {
				hint = "; write each stack with its bottom disk first, as in [3,2,1]"
			}
			return nil, errorf(ErrIllegal, "disk %d lies on the smaller disk %d on peg %s%s",
				stack[i], stack[i-1], pegName(Peg(peg), len(stacks)), hint)
		}
	}
	return stackUp(pegOf, len(stacks)), nil
}

// findDisks returns the peg of each disk, or an error unless the stacks hold each disk exactly
// once.
func findDisks(stacks [][]int, disks int) ([]uint8, error) {
	const nowhere = MaxPegs
	pegOf := slices.Repeat([]uint8{nowhere}, disks)
	largest := 0
	for peg, stack := range stacks {
		for _, disk := range stack {
			largest = max(largest, disk)
			switch {
			case disk < 1:
				return nil, errorf(ErrInvalid, "there is no disk %d: disks count from 1, the smallest", disk)
			case disk > disks:
				continue // A smaller disk must be missing, and that is reported below.
			case pegOf[disk-1] != nowhere:
				return nil, errorf(ErrInvalid, "disk %d appears twice", disk)
			}
			pegOf[disk-1] = uint8(peg)
		}
	}
	if missing := slices.Index(pegOf, nowhere); missing >= 0 {
		return nil, errorf(ErrInvalid, "disk %d is missing, though disk %d is there", missing+1, largest)
	}
	return pegOf, nil
}

// ParsePosition reads stacks as [Position.String] writes them: [[3,2],[1],[]].
// Spaces may stand for the commas, and round brackets for the square ones.
func ParsePosition(text string) (*Position, error) {
	if err := checkInputLength(text); err != nil {
		return nil, err
	}
	text = strings.NewReplacer("(", "[", ")", "]").Replace(read.Plain(text, ""))
	// Neighboring gaps share a character, so one pass replaces only every second gap.
	for range 2 {
		text = gapBetweenItems().ReplaceAllString(text, "$1,$2")
	}
	var stacks [][]int
	if err := json.Unmarshal([]byte(text), &stacks); err != nil {
		return nil, errorf(ErrInvalid,
			"%.40q is not a position: write a stack for each peg, bottom disk first, as in [[3,2],[1],[]]", text)
	}
	return NewPosition(stacks)
}

var gapBetweenItems = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([\d\]])\s+([\d\[])`) })

func checkPuzzleSize(disks, pegs int) error {
	if err := checkRange("the number of pegs", pegs, 3, MaxPegs); err != nil {
		return err
	}
	return checkRange("the number of disks", disks, 0, MaxDisks)
}

func checkPeg(p Peg, pegs int) error {
	if p < 0 || int(p) >= pegs {
		return errorf(ErrInvalid, "there is no peg %d: the pegs are 0 to %d", p, pegs-1)
	}
	return nil
}

func errNoPosition() error { return errorf(ErrInvalid, "the position is nil or has no pegs") }

// stackUp returns the position in which disk i+1 lies on pegOf[i].
func stackUp(pegOf []uint8, pegs int) *Position {
	p := &Position{stacks: make([][]int, pegs)}
	for i, peg := range slices.Backward(pegOf) {
		p.stacks[peg] = append(p.stacks[peg], i+1)
	}
	return p
}

func (p *Position) restacked(pegOf []uint8) *Position {
	other := stackUp(pegOf, p.NumPegs())
	other.names = p.names
	return other
}

func (p *Position) pegOf() []uint8 {
	pegOf := make([]uint8, p.NumDisks())
	for peg, stack := range p.stacks {
		for _, disk := range stack {
			pegOf[disk-1] = uint8(peg)
		}
	}
	return pegOf
}

// towerPeg returns the first peg that holds every disk, or -1.
func (p *Position) towerPeg() int {
	disks := p.NumDisks()
	return slices.IndexFunc(p.stacks, func(stack []int) bool { return len(stack) == disks })
}

// NumPegs returns the number of pegs.
func (p *Position) NumPegs() int {
	if p == nil {
		return 0
	}
	return len(p.stacks)
}

// NumDisks returns the number of disks.
func (p *Position) NumDisks() int {
	disks := 0
	for peg := range p.NumPegs() {
		disks += len(p.stacks[peg])
	}
	return disks
}

// Stacks returns a copy of each peg's disks, bottom first.
func (p *Position) Stacks() [][]int {
	stacks := make([][]int, p.NumPegs())
	for peg := range stacks {
		stacks[peg] = append([]int{}, p.stacks[peg]...)
	}
	return stacks
}

// Clone returns an independent copy.
func (p *Position) Clone() *Position {
	if p == nil {
		return nil
	}
	return p.restacked(p.pegOf())
}

// Equal reports whether two positions have the same stacks.
func (p *Position) Equal(other *Position) bool {
	if p == nil || other == nil {
		return p == other
	}
	return slices.EqualFunc(p.stacks, other.stacks, slices.Equal)
}

// top returns the top disk of a peg, or 0 if the peg is empty.
func (p *Position) top(peg Peg) int {
	if stack := p.stacks[peg]; len(stack) > 0 {
		return stack[len(stack)-1]
	}
	return 0
}

// Apply makes a move, or says why the rules forbid it. A Disk of 0 stands for whichever disk is on
// top of m.From.
func (p *Position) Apply(m Move) error {
	pegs := p.NumPegs()
	if pegs == 0 {
		return errNoPosition()
	}
	for _, peg := range [2]Peg{m.From, m.To} {
		if err := checkPeg(peg, pegs); err != nil {
			return err
		}
	}
	disk, below := p.top(m.From), p.top(m.To)
	switch {
	case disk == 0:
		return errorf(ErrIllegal, "peg %s has no disk to move", p.PegName(m.From))
	case m.Disk != 0 && m.Disk != disk:
		return errorf(ErrIllegal, "the top disk of peg %s is %d, not %d", p.PegName(m.From), disk, m.Disk)
	case m.From == m.To:
		return errorf(ErrIllegal, "disk %d is on peg %s already", disk, p.PegName(m.To))
	case below != 0 && below < disk:
		return errorf(ErrIllegal, "disk %d cannot lie on the smaller disk %d on peg %s", disk, below, p.PegName(m.To))
	}
	p.stacks[m.From] = p.stacks[m.From][:len(p.stacks[m.From])-1]
	p.stacks[m.To] = append(p.stacks[m.To], disk)
	return nil
}

// LegalMoves returns the moves that Apply would accept, sorted by From and then by To.
func (p *Position) LegalMoves() []Move {
	var moves []Move
	for from := range Peg(p.NumPegs()) {
		for to := range Peg(p.NumPegs()) {
			disk, below := p.top(from), p.top(to)
			if disk != 0 && (below == 0 || below > disk) {
				moves = append(moves, Move{disk, from, to})
			}
		}
	}
	return moves
}

// String returns the stacks, bottom disk first: [[3,2],[1],[]].
func (p *Position) String() string {
	text, _ := json.Marshal(p.Stacks()) // Marshaling numbers cannot fail.
	return string(text)
}

// MarshalText returns [Position.String].
func (p Position) MarshalText() ([]byte, error) {
	if p.NumPegs() == 0 {
		return nil, errNoPosition()
	}
	return []byte(p.String()), nil
}

// UnmarshalText replaces p with the position that [ParsePosition] reads.
func (p *Position) UnmarshalText(text []byte) error {
	if p == nil {
		return errNoPosition()
	}
	parsed, err := ParsePosition(string(text))
	if err == nil {
		*p = *parsed
	}
	return err
}

// MarshalJSON writes the stacks as an array of arrays.
func (p Position) MarshalJSON() ([]byte, error) { return p.MarshalText() }

// UnmarshalJSON reads the stacks as an array of arrays, or from a string.
func (p *Position) UnmarshalJSON(data []byte) error { return unmarshalAsText(data, p) }
