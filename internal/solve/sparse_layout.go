package solve

// Each open line has a field of a word: a bit for each square that was legal at
// the start, and above them a guard, which is set while the line is open. So a
// square has two bits, one in its row and one in its column. Here are three lines,
// of which the middle one has a queen:
//
//	           line 2       line 1    line 0
//	          G s s s s    G s s    G s s s
//	state     1 0 1 1 0    0 0 0    1 0 0 0
//	guards    1 0 0 0 0    1 0 0    1 0 0 0
//	lowest    0 0 0 0 1    0 0 1    0 0 0 1
//	lessOne   1 0 1 0 1    0 1 1    0 1 1 1
//
// Subtracting 1 from a field with no square borrows its guard, and nothing beyond.
// So lessOne shows that line 0 is open but has no square left. And x & lessOne(x)
// takes the lowest square off every field, so repeating it counts them.

import (
	"math/bits"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// The limits of a layout.
const (
	maxPerLine    = 63      // legal squares, so that a line and its guard fit a word
	maxSquares    = 1 << 16 // where to stop counting
	maxTableWords = 1 << 25 // squares times words, should every square get its turn
)

// A layout says what each bit of the state stands for.
type layout struct {
	words   []word
	lines   []line // the rows, then the columns
	squares []square
	owner   []int32 // by bit: its square, or for a guard its line

	attacks [][]uint64 // every bit that a queen on some square clears

	// By direction, the first square of each chain, plus one. A chain has the
	// squares of one diagonal, and maybe of others that hash alike.
	chains [2][]int32
}

// A word marks the lowest bit and the guard of each of its fields.
type word struct{ lowest, guards uint64 }

// lessOne subtracts 1 from every field of x. A guard stays set if its field had a square.
func (w word) lessOne(x uint64) uint64 { return (x | w.guards) - w.lowest }

type line struct {
	word     int32
	guard    int32  // its bit
	field    uint64 // its squares in the word
	failures uint64 // how often it ran out of squares, plus one
}

type square struct {
	row, col int32
	lines    [2]int32 // its row and its column
	bits     [2]int32 // in each of those
	next     [2]int32 // in each of its chains, plus one
	attacks  int32    // its place in layout.attacks, plus one; 0 until needed
}

func (s *square) diagonals() [2]int32 { return [2]int32{s.row + s.col, s.row - s.col} }

// lineAt returns the line of the lowest of some guards of a word.
func (l *layout) lineAt(word int, guards uint64) *line {
	return &l.lines[l.owner[64*word+bits.TrailingZeros64(guards)]]
}

func (l *layout) chainOf(direction int, diagonal int32) *int32 {
	chains := l.chains[direction]
	return &chains[int(diagonal)&(len(chains)-1)]
}

// newLayout returns nil if the board is past the limits, or if the watch ends first.
func newLayout(b Board, watch *halt.Watch) *layout {
	lengths, squares := lineLengths(b, watch)
	if lengths == nil {
		return nil
	}
	l := &layout{squares: make([]square, 0, squares)}
	nextBit := l.packLines(lengths)
	if squares == 0 {
		return l
	}
	if squares > maxTableWords/len(l.words) {
		return nil
	}

	cols := slices.AppendSeq(make([]int, 0, len(lengths)/2), b.Open(legal.Cols).All())
	for direction := range l.chains {
		l.chains[direction] = make([]int32, 2<<bits.Len(uint(len(cols))))
	}
	legalCols := legal.NewSet(b.Size)
	rowLine := int32(0)
	for row := range b.Open(legal.Rows).All() {
		if watch.Ended() {
			return nil
		}
		b.Fill(&legalCols, legal.Rows, row)
		for col := range legalCols.All() {
			place, _ := slices.BinarySearch(cols, col)
			colLine := int32(len(cols) + place)
			l.add(square{row: int32(row), col: int32(col), lines: [2]int32{rowLine, colLine}}, nextBit)
		}
		rowLine++
	}
	return l
}

// lineLengths returns the number of legal squares in each open line, and on the
// board. A line with none is proof enough, and is returned alone. Past the limits,
// or if the watch ends first, it returns nil.
func lineLengths(b Board, watch *halt.Watch) (lengths []int32, squares int) {
	lengths = make([]int32, 0, 64)
	total := 0 // has each square twice
	for _, axis := range [2]int{legal.Rows, legal.Cols} {
		for index := range b.Open(axis).All() {
			length := b.Count(axis, index)
			total += length
			switch {
			case length > maxPerLine || total > 2*maxSquares || watch.Ended():
				return nil, 0
			case length == 0:
				return []int32{0}, 0
			}
			lengths = append(lengths, int32(length))
		}
	}
	return lengths, total / 2
}

// packLines lays out the fields, and returns the lowest bit of each.
func (l *layout) packLines(lengths []int32) []int32 {
	lowest := make([]int32, len(lengths))
	l.lines = make([]line, len(lengths))
	used := int32(64) // bits of the last word
	for i, length := range lengths {
		if used+length >= 64 {
			l.words = append(l.words, word{})
			used = 0
		}
		last := int32(len(l.words) - 1)
		l.words[last].lowest |= 1 << used
		l.words[last].guards |= 1 << (used + length)
		lowest[i] = 64*last + used
		l.lines[i] = line{word: last, guard: lowest[i] + length, field: (1<<length - 1) << used, failures: 1}
		used += length + 1
	}
	l.owner = make([]int32, 64*len(l.words))
	for i, line := range l.lines {
		l.owner[line.guard] = int32(i)
	}
	return lowest
}

// add gives a square the next bit of each of its lines, and a place in its chains.
func (l *layout) add(s square, nextBit []int32) {
	index := int32(len(l.squares))
	for axis, line := range s.lines {
		s.bits[axis] = nextBit[line]
		l.owner[nextBit[line]] = index
		nextBit[line]++
	}
	for direction, diagonal := range s.diagonals() {
		first := l.chainOf(direction, diagonal)
		s.next[direction] = *first
		*first = index + 1
	}
	l.squares = append(l.squares, s)
}

// start returns the state with every line open and every square legal.
func (l *layout) start() []uint64 {
	state := make([]uint64, len(l.words))
	for _, line := range l.lines {
		state[line.word] |= line.field | 1<<(line.guard%64)
	}
	return state
}

// findAttacks adds a square's entry to l.attacks.
func (l *layout) findAttacks(queen *square) {
	attacks := make([]uint64, len(l.words))
	l.attacks = append(l.attacks, attacks)
	queen.attacks = int32(len(l.attacks))
	add := func(bit int32) { attacks[bit/64] |= 1 << (bit % 64) }

	for axis, index := range queen.lines {
		line := &l.lines[index]
		add(line.guard)
		attacks[line.word] |= line.field
		for field := line.field; field != 0; field &= field - 1 {
			bit := 64*int(line.word) + bits.TrailingZeros64(field)
			add(l.squares[l.owner[bit]].bits[1-axis])
		}
	}
	for direction, diagonal := range queen.diagonals() {
		for link := *l.chainOf(direction, diagonal); link > 0; {
			other := &l.squares[link-1]
			if other.diagonals()[direction] == diagonal {
				add(other.bits[0])
				add(other.bits[1])
			}
			link = other.next[direction]
		}
	}
}
