package backtrack_test

import (
	"context"
	"fmt"

	"github.com/backtrack/backtrack"
)

// lookAhead prints the nodes of N=8 for all solutions and for the first, in row order and with MRV.
func lookAhead(search backtrack.Search) {
	board, _ := backtrack.NewBoard(8)
	for _, search.Strategy = range []backtrack.Strategy{backtrack.RowOrder{}, backtrack.MRV{}} {
		all, _ := search.Run(context.Background(), board)
		first, _ := search.First(context.Background(), board)
		fmt.Printf("%T: %d nodes for all, %d for the first\n", search.Strategy, all.Nodes, first.Nodes)
	}
}

// As the Inference, forward checking counts as Russell and Norvig do.
func ExampleForwardChecking() {
	lookAhead(backtrack.Search{Inference: backtrack.ForwardChecking{}})
	// Output:
	// backtrack.RowOrder: 1724 nodes for all, 88 for the first
	// backtrack.MRV: 1360 nodes for all, 75 for the first
}

// As the Constraint, forward checking refuses a square before it becomes a node.
func ExampleForwardChecking_constraint() {
	lookAhead(backtrack.Search{Constraint: backtrack.ForwardChecking{}})
	// Output:
	// backtrack.RowOrder: 1164 nodes for all, 53 for the first
	// backtrack.MRV: 1068 nodes for all, 52 for the first
}

// As the Inference, arc consistency is the textbook's MAC.
func ExampleArcConsistency() {
	lookAhead(backtrack.Search{Inference: backtrack.ArcConsistency{}})
	// Output:
	// backtrack.RowOrder: 768 nodes for all, 20 for the first
	// backtrack.MRV: 738 nodes for all, 20 for the first
}

func ExampleArcConsistency_constraint() {
	lookAhead(backtrack.Search{Constraint: backtrack.ArcConsistency{}})
	// Output:
	// backtrack.RowOrder: 582 nodes for all, 10 for the first
	// backtrack.MRV: 582 nodes for all, 10 for the first
}

// knightMoves strikes out the squares that are a knight's move from a queen.
// Squares off the board may be struck without effect.
var knightMoves = backtrack.InferenceFunc(func(
	_ *backtrack.Board, queen backtrack.Square, strike func(backtrack.Square),
) {
	for _, move := range [][2]int{{1, 2}, {2, 1}, {2, -1}, {1, -2}} {
		strike(backtrack.Square{Row: queen.Row + move[0], Col: queen.Col + move[1]})
		strike(backtrack.Square{Row: queen.Row - move[0], Col: queen.Col - move[1]})
	}
})

// knightMovesAndArcs is one inference that calls two others.
var knightMovesAndArcs = backtrack.InferenceFunc(
	func(b *backtrack.Board, queen backtrack.Square, strike func(backtrack.Square)) {
		knightMoves.Infer(b, queen, strike)
		backtrack.ArcConsistency{}.Infer(b, queen, strike)
	},
)

// An amazon moves as a queen and as a knight (OEIS A051223). MRV cannot see that rule
// when it is a constraint. It can when the rule is an inference, and so needs fewer nodes.
func ExampleInference_amazons() {
	board, _ := backtrack.NewBoard(12)
	for _, search := range []backtrack.Search{
		{Strategy: backtrack.MRV{}, Constraint: noKnights},
		{Strategy: backtrack.MRV{}, Inference: knightMoves},
		{Strategy: backtrack.MRV{}, Inference: knightMovesAndArcs},
	} {
		result, _ := search.Run(context.Background(), board)
		fmt.Println(result.Solutions, "solutions in", result.Nodes, "nodes")
	}
	// Output:
	// 156 solutions in 23204 nodes
	// 156 solutions in 17790 nodes
	// 156 solutions in 8764 nodes
}

// On a torus the diagonals wrap around the edges of the board (OEIS A051906).
func ExampleInference_torus() {
	wrapped := func(b *backtrack.Board, queen backtrack.Square, strike func(backtrack.Square)) {
		n := b.Size()
		for step := 1; step < n; step++ {
			row := (queen.Row + step) % n
			strike(backtrack.Square{Row: row, Col: (queen.Col + step) % n})
			strike(backtrack.Square{Row: row, Col: (queen.Col - step + n) % n})
		}
	}
	// The same rule as a constraint refuses a square that would strike a queen.
	unseen := func(b *backtrack.Board, s backtrack.Square) bool {
		isAllowed := true
		wrapped(b, s, func(struck backtrack.Square) {
			if queen, ok := b.Queen(backtrack.Row(struck.Row)); ok && queen == struck {
				isAllowed = false
			}
		})
		return isAllowed
	}
	for _, size := range []int{7, 11, 12} {
		board, _ := backtrack.NewBoard(size)
		search := backtrack.Search{Strategy: backtrack.MRV{}, Inference: backtrack.InferenceFunc(wrapped)}
		seen, _ := search.Run(context.Background(), board)
		search = backtrack.Search{Strategy: backtrack.MRV{}, Constraint: backtrack.ConstraintFunc(unseen)}
		blind, _ := search.Run(context.Background(), board)
		fmt.Printf("N=%d: %d solutions in %d nodes, or %d with a constraint\n",
			size, seen.Solutions, seen.Nodes, blind.Nodes)
	}
	// Output:
	// N=7: 28 solutions in 189 nodes, or 223 with a constraint
	// N=11: 88 solutions in 6017 nodes, or 15209 with a constraint
	// N=12: 0 solutions in 29952 nodes, or 73852 with a constraint
}

// Singleton arc consistency (Debruyne and Bessiere, 1997) strikes out each square on which a queen
// would fail arc consistency. It looks ahead on the search's own board, which has the strikes so
// far. A Clone would not have them. When a row has lost all its squares, the board is a dead end.
func ExampleInference_singletonArcConsistency() {
	singleton := func(b *backtrack.Board, _ backtrack.Square, strike func(backtrack.Square)) {
		for hasStruck := true; hasStruck; {
			hasStruck = false
			for row := range b.OpenRows() {
				for s := range b.LegalSquares(row) {
					if !(backtrack.ArcConsistency{}).Allows(b, s) {
						strike(s)
						hasStruck = true
					}
				}
			}
		}
	}
	board, _ := backtrack.NewBoard(9)
	for _, inference := range []backtrack.Inference{backtrack.ArcConsistency{}, backtrack.InferenceFunc(singleton)} {
		result, _ := backtrack.Search{Inference: inference}.Run(context.Background(), board)
		fmt.Println(result.Solutions, "solutions in", result.Nodes, "nodes")
	}
	// Output:
	// 352 solutions in 3137 nodes
	// 352 solutions in 2259 nodes
}
