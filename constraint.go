package backtrack

import "slices"

// A Constraint refuses some legal squares. It can prune, as [ForwardChecking]
// does, or change the puzzle: a search finds only the solutions that it allows
// queen by queen.
//
// Strategies and orders still count legal squares, not allowed ones.
type Constraint interface {
	// Allows is asked about a legal square just before the search would put a
	// queen there. A refused square is not a node. The board is read-only, and
	// valid until Allows returns.
	Allows(b *Board, s Square) bool
}

// ConstraintFunc lets a function serve as a [Constraint].
type ConstraintFunc func(b *Board, s Square) bool

// Allows returns f(b, s).
func (f ConstraintFunc) Allows(b *Board, s Square) bool { return f(b, s) }

// ForwardChecking refuses a square if a queen there would leave another open row
// with no legal square. It loses no solution.
type ForwardChecking struct{}

// Allows reports whether every other open row has a legal square that s leaves alone.
func (ForwardChecking) Allows(b *Board, s Square) bool {
	for row := range b.OpenRows() {
		distance, left := row.Index-s.Row, b.NumLegal(row)
		if distance == 0 || left > 3 { // a queen attacks three squares of another row
			continue
		}
		for _, col := range [3]int{s.Col - distance, s.Col, s.Col + distance} {
			if b.IsLegal(Square{row.Index, col}) {
				left--
			}
		}
		if left == 0 {
			return false
		}
	}
	return true
}

// ArcConsistency looks further ahead than [ForwardChecking]. A square is of no
// use if it attacks all that is left of another row, and striking it out may make
// others useless. It refuses a square if that, carried to the end, empties a row.
// It loses no solution. Each call copies the legal squares of every open row, and
// cannot be interrupted, so it suits boards of up to some hundreds of rows.
type ArcConsistency struct{}

// Allows runs AC-3 on the open rows, with a queen on s.
func (ArcConsistency) Allows(b *Board, s Square) bool {
	domains := [][]Square{{s}} // what is left of each open row
	for row := range b.OpenRows() {
		if row.Index != s.Row {
			domains = append(domains, slices.Collect(b.LegalSquares(row)))
		}
	}
	var changed []int // the rows that the others have yet to be checked against
	for i := range domains {
		changed = append(changed, i)
	}
	for ; len(changed) > 0; changed = changed[1:] {
		support := domains[changed[0]]
		if len(support) > 3 {
			continue // no queen attacks them all
		}
		for i, domain := range domains {
			if i == changed[0] {
				continue
			}
			domains[i] = slices.DeleteFunc(domain, func(queen Square) bool {
				return !slices.ContainsFunc(support, queen.leavesAlone)
			})
			if len(domains[i]) == 0 {
				return false
			}
			if len(domains[i]) < len(domain) {
				changed = append(changed, i)
			}
		}
	}
	return true
}

// leavesAlone is for two squares in different rows.
func (s Square) leavesAlone(other Square) bool {
	return s.Col != other.Col && abs(s.Col-other.Col) != abs(s.Row-other.Row)
}
