package solve

// Each open line has a bit field within one word of the state. The field has a bit (s) for each
// square that was legal at the start, and above those a guard bit (G), which is set while the line
// is open. So a square has a bit in its row, one in its column, and one in each of its diagonals
// that is known to need a queen. The diagram shows three lines, of which the middle one has a queen:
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
	lines   []line // the rows, the columns, and then the diagonals that need a queen
	squares []square
	owner   []int32 // for each bit, the index of its square, or of its line if it is a guard

	attacks [][]uint64 // each entry holds the bits that a queen on one square clears

	onDiagonal map[[2]int32][]int32 // the squares of each diagonal, by its direction and its number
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
	numLines int32
	lines    [4]int32 // the indexes in layout.lines of the square's row, column and needed diagonals
	bits     [4]int32 // the square's bit number in each of those lines
	attacks  int32    // the square's index in layout.attacks, plus one; 0 until needed
}

func (s *square) diagonals() [2][2]int32 { return [2][2]int32{{0, s.row + s.col}, {1, s.row - s.col}} }

// lineAt returns the line whose guard is the lowest set bit of guards in the given word.
func (l *layout) lineAt(word int, guards uint64) *line {
	return &l.lines[l.owner[64*word+bits.TrailingZeros64(guards)]]
}

// newLayout returns nil if the board is past the limits, or if the watch ends first. The argument
// needed lists the indexes of the rising and of the falling diagonals that need a queen, in order.
func newLayout(b Board, needed [2][]int, watch *halt.Watch) *layout {
	l := &layout{onDiagonal: map[[2]int32][]int32{}}
	lengths, squares := make([]int32, 0, 64), 0
	for row := range b.Open(legal.Rows).All() {
		length := b.Count(legal.Rows, row)
		squares += length
		if length > maxPerLine || squares > maxSquares || watch.Ended() {
			return nil
		}
		if length == 0 { // This row alone proves that there is no solution.
			l.packLines([]int32{0})
			return l
		}
		lengths = append(lengths, int32(length))
	}
	l.squares = make([]square, 0, squares)
	for line, row := range slices.Collect(b.Open(legal.Rows).All()) {
		if watch.Ended() {
			return nil
		}
		for _, col := range b.AppendLegal(make([]int, 0, maxPerLine), row) {
			l.squares = append(l.squares,
				square{row: int32(row), col: int32(col), numLines: 1, lines: [4]int32{int32(line)}})
		}
	}
	for kind, indexes := range [numKinds][]int{slices.Collect(b.Open(legal.Cols).All()), needed[0], needed[1]} {
		first := len(lengths)
		lengths = append(lengths, make([]int32, len(indexes))...)
		for i := 0; i < len(l.squares) && len(indexes) > 0; i++ {
			s := &l.squares[i]
			if place, isLine := slices.BinarySearch(indexes, b.linesOf(int(s.row), int(s.col))[kind]); isLine {
				s.lines[s.numLines] = int32(first + place)
				s.numLines++
				lengths[first+place]++
			}
		}
	}
	if slices.Max(lengths) > maxPerLine {
		return nil
	}
	nextBit := l.packLines(lengths)
	if len(l.squares) > maxTableWords/len(l.words) {
		return nil
	}
	for index := range l.squares {
		l.link(int32(index), nextBit)
	}
	return l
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

// link gives a square the next bit of each of its lines, and a place on its diagonals.
func (l *layout) link(index int32, nextBit []int32) {
	s := &l.squares[index]
	for i, line := range s.lines[:s.numLines] {
		s.bits[i] = nextBit[line]
		l.owner[nextBit[line]] = index
		nextBit[line]++
	}
	for _, diagonal := range s.diagonals() {
		l.onDiagonal[diagonal] = append(l.onDiagonal[diagonal], index)
	}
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
	add := func(bits ...int32) {
		for _, bit := range bits {
			attacks[bit>>6] |= 1 << (bit & 63)
		}
	}
	for _, index := range queen.lines[:queen.numLines] {
		line := &l.lines[index]
		add(line.guard)
		for field := line.field; field != 0; field &= field - 1 {
			other := &l.squares[l.owner[64*int(line.word)+bits.TrailingZeros64(field)]]
			add(other.bits[:other.numLines]...)
		}
	}
	for _, diagonal := range queen.diagonals() {
		for _, index := range l.onDiagonal[diagonal] {
			add(l.squares[index].bits[:l.squares[index].numLines]...)
		}
	}
}
