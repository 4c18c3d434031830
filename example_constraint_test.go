package backtrack_test

import (
	"context"
	"fmt"

	"github.com/backtrack/backtrack"
)

// noKnights refuses a square that is a knight's move from a queen.
var noKnights = backtrack.ConstraintFunc(func(b *backtrack.Board, s backtrack.Square) bool {
	for _, rows := range []int{-2, -1, 1, 2} {
		queen, ok := b.Queen(backtrack.Row(s.Row + rows))
		if !ok {
			continue
		}
		// A knight's move spans one square by two.
		area := rows * (queen.Col - s.Col)
		if area == 2 || area == -2 {
			return false
		}
	}
	return true
})

// An amazon moves as a queen and as a knight. The numbers are OEIS A051223.
func ExampleConstraint() {
	for size := 9; size <= 12; size++ {
		board, _ := backtrack.NewBoard(size)
		result, _ := backtrack.Search{Constraint: noKnights}.Run(context.Background(), board)
		fmt.Println(size, result.Solutions)
	}
	// Output:
	// 9 0
	// 10 4
	// 11 44
	// 12 156
}

// Branch and bound refuses a square unless the best that could follow would beat
// the heaviest solution so far.
func ExampleConstraint_branchAndBound() {
	weight := func(s backtrack.Square) int { return (7*s.Row + 3) * (5*s.Col + 1) % 23 }
	// bound is the weight of the queens, and of the heaviest legal square of each other row.
	bound := func(b *backtrack.Board, skip int) (sum int) {
		for row := range b.Size() {
			heaviest := 0
			if queen, ok := b.Queen(backtrack.Row(row)); ok {
				heaviest = weight(queen)
			}
			for s := range b.LegalSquares(backtrack.Row(row)) {
				heaviest = max(heaviest, weight(s))
			}
			if row != skip {
				sum += heaviest
			}
		}
		return sum
	}

	board, _ := backtrack.NewBoard(10)
	for _, prune := range []bool{false, true} {
		best := 0
		mayBeatBest := backtrack.ConstraintFunc(func(b *backtrack.Board, s backtrack.Square) bool {
			if !prune {
				return true
			}
			return weight(s)+bound(b, s.Row) > best
		})
		keepBest := func(e backtrack.Event) { best = max(best, bound(e.Board, -1)) }
		search := backtrack.Search{Constraint: mayBeatBest, OnSolution: keepBest}
		result, _ := search.Run(context.Background(), board)
		fmt.Println("weight", best, "in", result.Nodes, "nodes")
	}
	// Output:
	// weight 163 in 35538 nodes
	// weight 163 in 3057 nodes
}

func ExampleUnique() {
	board, _ := backtrack.NewBoard(7)
	run, _ := backtrack.Search{Constraint: backtrack.Unique{}}.Start(board)
	for solution := range run.Solutions(context.Background()) {
		fmt.Println(solution)
	}
	// Output:
	// 0, 2, 4, 6, 1, 3, 5
	// 0, 3, 6, 2, 5, 1, 4
	// 1, 3, 0, 6, 4, 2, 5
	// 1, 4, 0, 3, 6, 2, 5
	// 1, 4, 6, 3, 0, 2, 5
	// 1, 5, 2, 6, 3, 0, 4
}

// Symmetry breaking and forward checking each prune the 2,056 nodes of N=8, and they add up.
func ExampleAllOf() {
	board, _ := backtrack.NewBoard(8)
	for _, constraint := range []backtrack.Constraint{
		backtrack.Unique{},
		backtrack.AllOf(backtrack.Unique{}, backtrack.ForwardChecking{}),
	} {
		result, _ := backtrack.Search{Constraint: constraint}.Run(context.Background(), board)
		fmt.Println(result.Solutions, "solutions in", result.Nodes, "nodes")
	}
	// Output:
	// 12 solutions in 679 nodes
	// 12 solutions in 386 nodes
}

func ExampleEvent_Line() {
	board, _ := backtrack.NewBoard(4)
	search := backtrack.Search{
		Constraint: backtrack.ForwardChecking{},
		OnRefuse:   func(e backtrack.Event) { fmt.Println(e.Square, "is refused") },
		OnDeadEnd:  func(e backtrack.Event) { fmt.Println(e.Line(), "is a dead end after", e.Square) },
	}
	_, _ = search.First(context.Background(), board)
	// Output:
	// (1,2) is refused
	// (2,1) is refused
	// row 2 is a dead end after (1,3)
}

// A backjumper does conflict-directed backjumping (Prosser, 1993) in row order. When a row has no
// square left, it goes straight back to the lowest of the queens that are to blame for that.
type backjumper struct {
	blamed  []uint64 // For each row, blamed has a bit for each earlier row that has cost it a square.
	skipped []bool   // skipped marks the rows whose other squares are being jumped over.
}

// Allows refuses the squares that are jumped over.
func (j backjumper) Allows(_ *backtrack.Board, s backtrack.Square) bool { return !j.skipped[s.Row] }

// enter blames the first attacker of each square in the next row.
func (j backjumper) enter(e backtrack.Event) {
	row := e.Depth
	j.blamed[row], j.skipped[row] = 0, false
	if e.Board.IsSolved() {
		j.blamed[row] = 1<<row - 1 // After a solution, every row must be tried further.
		return
	}
	for col := range e.Board.Size() {
		for above, queen := range e.Board.Columns()[:row] {
			if queen == col || queen-col == row-above || col-queen == row-above {
				j.blamed[row] |= 1 << above
				break
			}
		}
	}
}

// leave passes the blame up from a finished row. If the queen above it has no share in the blame,
// moving that queen would not help.
func (j backjumper) leave(e backtrack.Event) {
	row, below := e.Square.Row, j.blamed[e.Depth]
	if below&(1<<row) != 0 {
		j.blamed[row] |= below &^ (1 << row)
	} else {
		j.blamed[row], j.skipped[row] = below, true
	}
}

// A method with memory keeps its state in one value, which serves as a hook and gets the callbacks.
func ExampleConstraint_backjumping() {
	board, _ := backtrack.NewBoard(8)
	j := backjumper{blamed: make([]uint64, 9), skipped: make([]bool, 9)}
	search := backtrack.Search{Constraint: j, OnNode: j.enter, OnBacktrack: j.leave}
	result, _ := search.Run(context.Background(), board)
	fmt.Println(result.Solutions, "solutions in", result.Nodes, "nodes, not 2056")
	// Output: 92 solutions in 1947 nodes, not 2056
}
