package solve

// Each open line has a bit field within one word of the state. The field has a bit (s) for each
// square that was legal at the start, and above those a guard bit (G), which is set while the line
// is open. So every square has two bits, one in its row and one in its column. The diagram shows
// three lines, of which the middle one has a queen:
//
//	           line 2       line 1    line 0
//	          G s s s s    G s s    G s s s
//	state     1 0 1 1 0    0 0 0    1 0 0 0
//	guards    1 0 0 0 0    1 0 0    1 0 0 0
//	lowest    0 0 0 0 1    0 0 1    0 0 0 1
//	lessOne   1 0 1 0 1    0 1 1    0 1 1 1
//
// Subtracting 1 from a field that has no square borrows from its guard, and leaves the next field
// alone. In the diagram, lessOne clears the guard of line 0, which shows that the line is open but
// has no square left. The expression x & lessOne(x) removes the lowest square from every field, so
// repeating it counts the squares of all the lines at once.

import (
	"math/bits"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// The limits of a layout.
const (
	maxPerLine    = 63      // legal squares in a line, so that they and the guard fit in a word
	maxSquares    = 1 << 16 // legal squares on the board
	maxTableWords = 1 << 25 // words in layout.attacks, if every square gets an entry
)

// A layout says what each bit of the state stands for.
type layout struct {
	words   []word
	lines   []line // the rows, then the columns
	squares []square
	owner   []int32 // for each bit, the index of its square, or of its line if it is a guard

	attacks [][]uint64 // each entry holds the bits that a queen on one square clears

	// chains has a hash table for each diagonal direction. A chain is a linked list of the squares
	// on the diagonals that have the same hash. Each entry is the index of a chain's first square
	// plus one, or 0 if the chain is empty.
	chains [2][]int32
}

// A word marks the lowest bit and the guard of each of its fields.
type word struct{ lowest, guards uint64 }

// lessOne subtracts 1 from every field of x. A guard stays set if its field had a square.
func (w word) lessOne(x uint64) uint64 { return (x | w.guards) - w.lowest }

type line struct {
	word     int32
	guard    int32  // the bit number of the line's guard
	field    uint64 // the mask of the line's squares in the word
	failures uint64 // how often the line ran out of squares, plus one
}

type square struct {
	row, col int32
	lines    [2]int32 // the indexes in layout.lines of the square's row and column
	bits     [2]int32 // the square's bit number in each of those lines
	next     [2]int32 // the index of the next square in each chain, plus one
	attacks  int32    // the square's index in layout.attacks, plus one; 0 until needed
}

func (s *square) diagonals() [2]int32 { return [2]int32{s.row + s.col, s.row - s.col} }

// lineAt returns the line whose guard is the lowest set bit of guards in the given word.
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

// lineLengths returns the number of legal squares in each open line, and on the whole board. If a
// line has no legal square, only that line is returned, because it alone proves that there is no
// solution. The result is nil if the board exceeds the limits, or if the watch ends first.
func lineLengths(b Board, watch *halt.Watch) (lengths []int32, squares int) {
	lengths = make([]int32, 0, 64)
	total := 0 // counts each square twice, in its row and in its column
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
	used := int32(64) // how many bits of the last word are in use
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
