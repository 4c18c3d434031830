package backtrack

import (
	"math/bits"
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

// An Inference draws conclusions from each queen that is placed, by striking out
// squares that can no longer hold one. It can prune the tree, as [ArcConsistency]
// does, or add a rule to the puzzle. Unlike the squares that a [Constraint]
// refuses, struck squares are not legal, so a strategy such as [MRV] sees the rule.
//
// If an open row has no legal square after Infer, the node is a dead end. Striking a square that
// holds another queen makes the node a dead end too. Any other square that is not legal, or not on
// the board, may be struck without effect. So to say that a board is dead, strike every legal
// square of one open row, or on a full board strike a queen other than the one just placed.
//
// Strikes belong to the search. They never show as blocked squares, and [Board.Clone] leaves them
// behind. To combine inferences, let one call the other's Infer with the arguments that it
// received.
type Inference interface {
	// Infer is called after each queen is placed, and at the start for each given queen. A struck
	// square stops being legal at once, until that queen is taken back. The board is read-only.
	// Both b and strike are valid only until Infer returns.
	Infer(b *Board, queen Square, strike func(Square))
}

// InferenceFunc lets a function serve as an [Inference].
type InferenceFunc func(b *Board, queen Square, strike func(Square))

// Infer calls f(b, queen, strike).
func (f InferenceFunc) Infer(b *Board, queen Square, strike func(Square)) { f(b, queen, strike) }

// ForwardChecking rejects a queen that leaves another open row with no legal square. It loses no
// solution.
//
// As the Inference of a [Search] it works as in Russell and Norvig's textbook: the queen is placed
// and counts as a node, and the board is then a dead end. As the Constraint it looks before the
// queen is placed, so the square is refused and does not count as a node.
type ForwardChecking struct{}

// Infer strikes nothing. The squares that a queen attacks are not legal
// anyway, and a search looks for a row with no legal square after every inference.
func (ForwardChecking) Infer(*Board, Square, func(Square)) {}

// Allows reports whether every other open row would still have a legal square with a queen on s.
func (ForwardChecking) Allows(b *Board, s Square) bool { return b.survives(s, false) }

// ArcConsistency looks further ahead than [ForwardChecking]. A square is useless if it attacks
// every legal square of another row, and striking it out may make other squares useless.
// ArcConsistency repeats this until nothing changes, and rejects the queen if a row is left with no
// legal square. It loses no solution.
//
// As the Inference of a [Search] it maintains arc consistency, which the textbook calls MAC: the
// useless squares stay struck out until the queen is taken back, so they are never tried. As the
// Constraint it only refuses a square that would lead to such a dead end.
type ArcConsistency struct{}

// Infer strikes out each square that attacks every legal square of another row, until no such
// square is left.
func (ArcConsistency) Infer(b *Board, _ Square, strike func(Square)) {
	if b != nil && b.squares.IsNarrow() {
		quickArcConsistency(b, strike)
	} else {
		plainArcConsistency(b, strike)
	}
}

// Allows reports whether every other open row would still have a legal square after Infer, with a
// queen on s.
func (ArcConsistency) Allows(b *Board, s Square) bool { return b.survives(s, true) }

// mostAttacked is the largest number of squares that a queen can attack in another row.
const mostAttacked = 3

// plainArcConsistency is the definition of arc consistency. No square attacks more than three
// squares of another row, so only a row with at most three legal squares can rule anything out.
func plainArcConsistency(b *Board, strike func(Square)) {
	for hasStruck := true; hasStruck; {
		hasStruck = false
		for row := range b.OpenRows() {
			switch left := b.NumLegal(row); {
			case left == 0:
				return
			case left <= mostAttacked:
				hasStruck = strikeAttackers(b, row.Index, strike) || hasStruck
			}
		}
	}
}

// strikeAttackers strikes the squares that attack every legal square of the row short, which has at
// most three. It reports whether it struck any.
func strikeAttackers(b *Board, short int, strike func(Square)) (hasStruck bool) {
	cols := b.squares.AppendLegal(make([]int, 0, mostAttacked), short)
	for row := range b.OpenRows() {
		distance := abs(row.Index - short)
		// Only the three squares of this row that attack the short row's first legal square can
		// qualify.
		for _, col := range [mostAttacked]int{cols[0] - distance, cols[0], cols[0] + distance} {
			s := Square{row.Index, col}
			isSafe := func(other int) bool { return other != col && abs(other-col) != distance }
			if distance > 0 && !slices.ContainsFunc(cols, isSafe) && b.IsLegal(s) {
				strike(s)
				hasStruck = hasStruck || !b.IsLegal(s)
			}
		}
	}
	return hasStruck
}

// plainSurvives is the definition of ArcConsistency as a constraint. It does what a search would
// do with the inference, takes it all back, and reports whether no row was emptied.
func (b *Board) plainSurvives(s Square) bool {
	if !b.isLent {
		b = b.Clone() // Other goroutines may be reading it.
	}
	b.put(s)
	b.squares.BeginStrikes()
	plainArcConsistency(b, func(s Square) { b.squares.Strike(s.Row, s.Col) })
	_, isDeadEnd := b.squares.EmptyRow()
	b.squares.RestoreStrikes()
	b.lift(s)
	return !isDeadEnd
}

// The rest of this file is only for speed. A board of up to 64 columns can look ahead on a copy of
// its bit masks. TestWidePathAgreesWithNarrow checks the results against the definitions above.

func (b *Board) survives(s Square, keepsArcs bool) bool {
	if !b.IsLegal(s) {
		return false
	}
	if !b.squares.IsNarrow() {
		return !b.mayEmptyARow(s, keepsArcs) || keepsArcs && b.plainSurvives(s)
	}
	var domains legal.Domains
	survives := b.squares.LoadDomainsWith(&domains, s.Row, s.Col)
	if survives && keepsArcs {
		_, survives = domains.MakeArcsConsistent()
	}
	return survives
}

// mayEmptyARow reports whether a queen on s would leave another row with no legal square. With
// keepsArcs, it reports whether that row would be short enough for arc consistency to look at.
func (b *Board) mayEmptyARow(s Square, keepsArcs bool) bool {
	short := 0
	if keepsArcs {
		short = mostAttacked
	}
	if row, ok := b.squares.TightestRow(); ok && b.NumLegal(Row(row)) > short+mostAttacked {
		return false
	}
	for row := range b.OpenRows() {
		distance, left := row.Index-s.Row, b.NumLegal(row)
		if distance == 0 || left > short+mostAttacked {
			continue
		}
		for _, col := range [mostAttacked]int{s.Col - distance, s.Col, s.Col + distance} {
			if b.IsLegal(Square{row.Index, col}) {
				left--
			}
		}
		if left <= short {
			return true
		}
	}
	return false
}

func quickArcConsistency(b *Board, strike func(Square)) {
	var domains legal.Domains
	if !b.squares.LoadDomains(&domains) {
		return
	}
	rows, _ := domains.MakeArcsConsistent()
	for ; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		for lost := b.squares.RowMask(row) &^ domains.Row(row); lost != 0; lost &= lost - 1 {
			strike(Square{row, bits.TrailingZeros64(lost)})
		}
	}
}
