package solve

// The sparse search is the complete search for a board with few legal squares,
// whatever its size. It is backtracking with four additions:
//
//   - A line with one square left takes it at once.
//   - A square that fails is struck out, and the next line is chosen afresh.
//   - Each line counts how often it has run out of squares. From these counts the search
//     learns where the board is hard, and it branches there first.
//   - Once the squares have weights (weights.go), the search tries heavy squares first.
//     It also prefers lines that have only light squares left, because those lines fail soon.
//
// The search restarts only when it is given weights. Regular restarts are usual in such solvers,
// but gain nothing here.
//
// The state of the board is packed into a few words, so that one subtraction tests many lines at
// once. sparse_layout.go has a diagram.

import (
	"math/bits"
	"slices"
)

type sparseSearch struct {
	*layout
	meter *meter
	open  int // the number of queens to place

	weights []float64 // for each bit of the state, the weight of its square
	state   []uint64
	queens  []int32  // the squares of the queens, in the order placed
	choices []int    // the indexes in queens of the queens that were not forced
	before  []uint64 // the state before each choice, one after another
	pending []int32  // the bits of the squares that get a queen next
}

// newSparseSearch returns nil if the board has too many legal squares, or if the
// context ends first. The board must have an open row. The needed diagonals are as in newLayout.
func newSparseSearch(b Board, m *meter, needed [2][]int) *sparseSearch {
	l := newLayout(b, needed, &m.watch)
	if l == nil {
		return nil
	}
	weights := slices.Repeat([]float64{1}, len(l.owner))
	return &sparseSearch{layout: l, meter: m, open: b.numOpen(), state: l.start(), weights: weights}
}

// restartWith restarts the search, which from then on chooses by the given weights. It takes back
// all the choices so far, because the earliest choices matter most.
func (s *sparseSearch) restartWith(weight func(row, col int) float64) {
	if len(s.choices) > 0 {
		s.takeBack(0)
	}
	const least = 1e-9 // a tiny weight must not drown out the failures in a square's score
	for _, square := range s.squares {
		w := max(weight(int(square.row), int(square.col)), least)
		for _, bit := range square.bits[:square.numLines] {
			s.weights[bit] = w
		}
	}
}

// run searches for the given number of nodes. It may exceed that number in order to finish a round
// of forced moves.
func (s *sparseSearch) run(nodes uint64) Outcome {
	for start := s.meter.Nodes; s.meter.Nodes-start < nodes; {
		if failed := s.findForced(); failed != nil {
			failed.failures++
			s.meter.DeadEnds++
			if len(s.choices) == 0 {
				s.meter.Backtracks += uint64(len(s.queens))
				return Impossible
			}
			s.backtrack()
			continue
		}
		if len(s.queens) == s.open {
			return Solved
		}
		if len(s.pending) == 0 {
			s.choose()
		}
		for _, bit := range s.pending {
			if !s.has(bit) {
				continue // an earlier queen of this round attacks or occupies the square
			}
			if s.meter.isSpent() {
				return Halted
			}
			s.place(s.owner[bit])
		}
	}
	return Undecided
}

func (s *sparseSearch) queen(i int) (row, col int) {
	queen := &s.squares[s.queens[i]]
	return int(queen.row), int(queen.col)
}

func (s *sparseSearch) has(bit int32) bool { return s.state[bit>>6]>>(bit&63)&1 != 0 }

func (s *sparseSearch) place(square int32) {
	s.meter.countNode(len(s.meter.NodesByDepth) - s.open + len(s.queens))
	s.queens = append(s.queens, square)
	queen := &s.squares[square]
	if queen.attacks == 0 {
		s.findAttacks(queen)
	}
	attacks := s.attacks[queen.attacks-1]
	state := s.state[:len(attacks)]
	for w, attacked := range attacks {
		state[w] &^= attacked
	}
}

// findForced sets s.pending to the squares that are the only legal square of their line. If an open
// line has no legal square, findForced returns that line instead.
func (s *sparseSearch) findForced() (failed *line) {
	forced := s.pending[:0]
	words := s.words[:len(s.state)]
	for i, x := range s.state {
		w := words[i]
		hasOne := w.lessOne(x)
		hasTwo := w.lessOne(x & hasOne)
		for few := x & w.guards &^ hasTwo; few != 0; few &= few - 1 {
			guard := few & -few
			if hasOne&guard == 0 {
				return s.lineAt(i, guard)
			}
			// The square is the highest bit below the guard.
			forced = append(forced, int32(64*i+bits.Len64(x&(guard-1))-1))
		}
	}
	s.pending = forced
	return nil
}

// choose picks a square when no move is forced, and saves the state so that the choice can be
// undone.
func (s *sparseSearch) choose() {
	s.choices = append(s.choices, len(s.queens))
	if cap(s.before)-len(s.before) < len(s.state) {
		s.before = slices.Grow(s.before, len(s.before)) // Append alone would grow it in many small steps.
	}
	s.before = append(s.before, s.state...)
	s.pending = append(s.pending, s.chooseSquare(s.chooseLine()))
}

// chooseLine returns the open line with the fewest legal squares. Every open line must have at
// least two. On a tie it takes the line with the highest ratio of failures to remaining weight.
func (s *sparseSearch) chooseLine() (best *line) {
	bestScore := 0.0
	for squares := 2; best == nil; squares++ {
		for i, x := range s.state {
			w := s.words[i]
			rest := x
			for range squares {
				rest &= w.lessOne(rest)
			}
			hasMore := w.lessOne(rest)
			for few := x & w.guards &^ hasMore; few != 0; few &= few - 1 {
				l := s.lineAt(i, few)
				score := float64(l.failures) / s.weightOf(l)
				if best == nil || score > bestScore {
					best, bestScore = l, score
				}
			}
		}
	}
	return best
}

func (s *sparseSearch) weightOf(l *line) (sum float64) {
	for field := s.state[l.word] & l.field; field != 0; field &= field - 1 {
		sum += s.weights[64*int(l.word)+bits.TrailingZeros64(field)]
	}
	return sum
}

// chooseSquare returns the bit of the square of l with the highest score. The score is the square's
// weight squared, times the failures of each line that crosses l there, divided by the number of
// other squares that the crossing line has left.
func (s *sparseSearch) chooseSquare(l *line) (best int32) {
	bestScore := -1.0
	own := s.owner[l.guard]
	for field := s.state[l.word] & l.field; field != 0; field &= field - 1 {
		bit := 64*l.word + int32(bits.TrailingZeros64(field))
		square, score := &s.squares[s.owner[bit]], s.weights[bit]*s.weights[bit]
		for _, index := range square.lines[:square.numLines] {
			if other := &s.lines[index]; index != own {
				score = score * float64(other.failures) / float64(bits.OnesCount64(s.state[other.word]&other.field)-1)
			}
		}
		if score > bestScore {
			best, bestScore = bit, score
		}
	}
	return best
}

// backtrack takes back the last choice, and strikes its square out.
func (s *sparseSearch) backtrack() {
	last := len(s.choices) - 1
	failed := &s.squares[s.queens[s.choices[last]]]
	s.takeBack(last)
	for _, bit := range failed.bits[:failed.numLines] {
		s.state[bit>>6] &^= 1 << (bit & 63)
	}
}

// takeBack restores the board to its state before the given choice.
func (s *sparseSearch) takeBack(choice int) {
	depth := s.choices[choice]
	s.meter.Backtracks += uint64(len(s.queens) - depth)
	s.queens = s.queens[:depth]
	s.choices = s.choices[:choice]
	copy(s.state, s.before[choice*len(s.state):])
	s.before = s.before[:choice*len(s.state)]
}
