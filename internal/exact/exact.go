// Package exact has the complete searches of Solve: Search for a board with few
// legal squares, whatever its size, and Dense for any other.
//
// A Search is backtracking with three additions. A line with one square left takes it
// at once. A square that fails is struck out, and the next line is chosen
// afresh. And a line gains weight each time it runs out of squares, so the
// search learns where the board is hard and goes there first.
//
// A board's state is a few words (layout.go), in which some subtractions test
// all the lines at once.
package exact

import (
	"math/bits"

	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/meter"
)

// A Search can be run a little at a time.
type Search struct {
	*layout
	meter *meter.Meter

	state   []uint64
	queens  []int32  // their squares, in the order placed
	choices []int    // those of them that were not forced
	before  []uint64 // the state before each choice, one after another
	forced  []int32
}

// New returns nil if the board has too many legal squares, or if the meter's
// watch ends first. The board must have an open row.
func New(board *legal.Tracker, size int, m *meter.Meter) *Search {
	l := newLayout(board, size, &m.Watch)
	if l == nil {
		return nil
	}
	return &Search{layout: l, meter: m, state: l.start()}
}

// Run goes on for about so many nodes.
func (s *Search) Run(nodes uint64) meter.Outcome {
	for start := s.meter.Nodes; s.meter.Nodes-start < nodes; {
		if !s.findForced() {
			s.meter.DeadEnds++
			if !s.backtrack() {
				return meter.Impossible
			}
			continue
		}
		if len(s.forced) == 0 {
			if 2*len(s.queens) == len(s.lines) {
				return meter.Solved
			}
			s.choices, s.before = append(s.choices, len(s.queens)), append(s.before, s.state...)
			s.forced = append(s.forced, s.chooseSquare(s.chooseLine()))
		}
		for _, bit := range s.forced {
			// An earlier one may have struck it out, or be the same square.
			if s.state[bit>>6]>>(bit&63)&1 != 0 && !s.place(s.at[bit]) {
				return meter.Halted
			}
		}
	}
	return meter.Undecided
}

// Queen returns the i-th queen of the solution.
func (s *Search) Queen(i int) (row, col int) {
	queen := &s.squares[s.queens[i]]
	return int(queen.row), int(queen.col)
}

func (s *Search) place(i int32) bool {
	if !s.meter.Place(len(s.queens)) {
		return false
	}
	queen := &s.squares[i]
	if queen.attacks == 0 {
		s.findAttacks(queen)
	}
	s.queens = append(s.queens, i)
	attacks := s.attacks[queen.attacks-1]
	state := s.state[:len(attacks)]
	for w, attacked := range attacks {
		state[w] &^= attacked
	}
	return true
}

// lessOne subtracts 1 from every field of x. A field that was 0 borrows its guard.
func (w word) lessOne(x uint64) uint64 { return (x | w.guards) - w.lowest }

// findForced lists the bit of each square that is the last of its line. It
// reports false if an open line has none, and adds to that line's weight.
func (s *Search) findForced() bool {
	forced, words := s.forced[:0], s.words[:len(s.state)]
	for i, x := range s.state {
		w := words[i]
		some := w.lessOne(x)
		for few := x & w.guards &^ w.lessOne(x&some); few != 0; few &= few - 1 {
			guard := few & -few
			if some&guard == 0 {
				s.lines[s.at[64*i+bits.TrailingZeros64(guard)]].weight++
				return false
			}
			forced = append(forced, int32(64*i+bits.Len64(x&(guard-1))-1))
		}
	}
	s.forced = forced
	return true
}

// chooseLine returns the heaviest of the open lines that have the fewest squares.
func (s *Search) chooseLine() (best *line) {
	for skipped := 2; best == nil; skipped++ {
		for i, x := range s.state {
			w, rest := s.words[i], x
			for range skipped {
				rest &= w.lessOne(rest)
			}
			for few := x & w.guards &^ w.lessOne(rest); few != 0; few &= few - 1 {
				if l := &s.lines[s.at[64*i+bits.TrailingZeros64(few)]]; best == nil || l.weight > best.weight {
					best = l
				}
			}
		}
	}
	return best
}

// chooseSquare returns the bit of the square of l whose other line needs it
// most: that has the most weight for each square it has to spare.
func (s *Search) chooseSquare(l *line) (best int32) {
	bestWeight, bestSpare := uint64(0), uint64(1)
	for field := s.state[l.word] & l.field; field != 0; field &= field - 1 {
		bit := 64*l.word + int32(bits.TrailingZeros64(field))
		lines := s.squares[s.at[bit]].lines
		other := &s.lines[lines[0]+lines[1]-s.at[l.guard]]
		if spare := uint64(bits.OnesCount64(s.state[other.word]&other.field) - 1); other.weight*bestSpare > bestWeight*spare {
			best, bestWeight, bestSpare = bit, other.weight, spare
		}
	}
	return best
}

// backtrack takes back the last choice and strikes its square out. It reports
// false if there is none.
func (s *Search) backtrack() bool {
	if len(s.choices) == 0 {
		s.meter.Backtracks += uint64(len(s.queens))
		return false
	}
	last := len(s.choices) - 1
	depth := s.choices[last]
	copy(s.state, s.before[last*len(s.state):])
	for _, bit := range s.squares[s.queens[depth]].bits {
		s.state[bit>>6] &^= 1 << (bit & 63)
	}
	s.meter.Backtracks += uint64(len(s.queens) - depth)
	s.choices, s.before, s.queens = s.choices[:last], s.before[:last*len(s.state)], s.queens[:depth]
	return true
}
