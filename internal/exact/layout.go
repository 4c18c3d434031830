package exact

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

// A layout gives each open line a field of a word: a bit for each of its legal
// squares, and above them a guard, which is set while the line is open. So a
// square has two bits, one in its row and one in its column.
type layout struct {
	words   []word
	lines   []line // the rows, then the columns
	squares []square
	at      []int32 // by bit: its square, or for a guard its line

	attacks [][]uint64 // every bit that a queen on some square clears

	// The squares on each diagonal, chained. Diagonals may share a chain.
	firstOn [2][]int32
}

// A word marks the lowest bit and the guard of each of its fields.
type word struct{ lowest, guards uint64 }

type line struct {
	word   int32
	guard  int32 // its bit
	field  uint64
	weight uint64
}

type square struct {
	row, col int32
	lines    [2]int32
	bits     [2]int32
	nextOn   [2]int32 // in firstOn's chains, plus one
	attacks  int32    // its place in layout.attacks, plus one; 0 until needed
}

func (s *square) diagonals() [2]int32 { return [2]int32{s.row + s.col, s.row - s.col} }

// newLayout returns nil if the board is past the limits, or if the watch ends first.
func newLayout(board *legal.Tracker, size int, watch *halt.Watch) *layout {
	lengths, squares := make([]int32, 0, 64), 0
	for axis := range 2 {
		for index := range board.Open(axis).All() {
			n := board.Count(axis, index)
			if squares += n; n > maxPerLine || squares > 2*maxSquares || watch.Ended() {
				return nil
			}
			if lengths = append(lengths, int32(n)); n == 0 {
				l := new(layout)
				l.packLines([]int32{0}) // that line is proof enough
				return l
			}
		}
	}
	l := &layout{squares: make([]square, 0, squares/2)}
	nextBit := l.packLines(lengths)
	if squares/2 > maxTableWords/len(l.words) {
		return nil
	}

	cols := slices.AppendSeq(make([]int, 0, len(lengths)/2), board.Open(legal.Cols).All())
	chains := 2 << bits.Len(uint(len(cols)))
	l.firstOn = [2][]int32{make([]int32, chains), make([]int32, chains)}
	legalCols, rowLine := legal.NewSet(size), int32(0)
	for row := range board.Open(legal.Rows).All() {
		if watch.Ended() {
			return nil
		}
		board.Fill(&legalCols, legal.Rows, row)
		for col := range legalCols.All() {
			colLine, _ := slices.BinarySearch(cols, col)
			l.add(square{row: int32(row), col: int32(col), lines: [2]int32{rowLine, int32(len(cols) + colLine)}}, nextBit)
		}
		rowLine++
	}
	return l
}

// add gives a square the next bit of each of its lines, and a place in its chains.
func (l *layout) add(s square, nextBit []int32) {
	i := int32(len(l.squares))
	for k, diagonal := range s.diagonals() {
		s.bits[k] = nextBit[s.lines[k]]
		nextBit[s.lines[k]]++
		l.at[s.bits[k]] = i
		first := &l.firstOn[k][int(diagonal)&(len(l.firstOn[k])-1)]
		s.nextOn[k], *first = *first, i+1
	}
	l.squares = append(l.squares, s)
}

// packLines lays out the fields, and returns the lowest bit of each.
func (l *layout) packLines(lengths []int32) []int32 {
	lowest, used := make([]int32, len(lengths)), int32(64)
	l.lines = make([]line, len(lengths))
	for i, length := range lengths {
		if used+length >= 64 {
			l.words, used = append(l.words, word{}), 0
		}
		last := int32(len(l.words) - 1)
		l.words[last].lowest |= 1 << used
		l.words[last].guards |= 1 << (used + length)
		lowest[i] = 64*last + used
		l.lines[i] = line{word: last, guard: lowest[i] + length, field: (1<<length - 1) << used, weight: 1}
		used += length + 1
	}
	l.at = make([]int32, 64*len(l.words))
	for i, line := range l.lines {
		l.at[line.guard] = int32(i)
	}
	return lowest
}

// start returns the state with every line open and every square legal.
func (l *layout) start() []uint64 {
	state := make([]uint64, len(l.words))
	for _, line := range l.lines {
		state[line.word] |= line.field | 1<<(line.guard%64)
	}
	return state
}

func (l *layout) findAttacks(queen *square) {
	attacks := make([]uint64, len(l.words))
	l.attacks = append(l.attacks, attacks)
	queen.attacks = int32(len(l.attacks))
	add := func(bit int32) { attacks[bit/64] |= 1 << (bit % 64) }
	for k, diagonal := range queen.diagonals() {
		line := &l.lines[queen.lines[k]]
		add(line.guard)
		attacks[line.word] |= line.field
		for field := line.field; field != 0; field &= field - 1 {
			add(l.squares[l.at[64*int(line.word)+bits.TrailingZeros64(field)]].bits[1-k])
		}
		for i := l.firstOn[k][int(diagonal)&(len(l.firstOn[k])-1)]; i > 0; i = l.squares[i-1].nextOn[k] {
			if other := &l.squares[i-1]; other.diagonals()[k] == diagonal {
				add(other.bits[0])
				add(other.bits[1])
			}
		}
	}
}
