package backtrack_test

import (
	"context"
	"fmt"
	"log"

	"github.com/backtrack/backtrack"
)

func Example() {
	board, err := backtrack.NewBoard(8)
	if err != nil {
		log.Fatal(err)
	}
	result, err := backtrack.Search{Strategy: backtrack.MRV{}}.Run(context.Background(), board)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Solutions, "solutions in", result.Nodes, "nodes; the first is", result.Solution)
	// Output: 92 solutions in 1360 nodes; the first is 0, 4, 7, 5, 2, 6, 1, 3
}

// Backtracking is a short recursion. A Search visits the same nodes, and can
// also stop, go on later and tell what it does.
func Example_recursion() {
	board, _ := backtrack.NewBoard(8)
	strategy := backtrack.RowOrder{}
	solutions, nodes := 0, 0

	var search func()
	search = func() {
		if board.IsSolved() {
			solutions++
			return
		}
		for square := range board.LegalSquares(strategy.Next(board)) {
			_ = board.Place(square) // cannot fail: the square is legal
			nodes++
			search()
			_ = board.Remove(square)
		}
	}
	search()
	fmt.Println("recursion:", solutions, "solutions,", nodes, "nodes")

	result, _ := backtrack.Search{Strategy: strategy}.Run(context.Background(), board)
	fmt.Println("Search:   ", result.Solutions, "solutions,", result.Nodes, "nodes")
	// Output:
	// recursion: 92 solutions, 2056 nodes
	// Search:    92 solutions, 2056 nodes
}

// outsideIn fills the open row that is furthest from the middle.
type outsideIn struct{}

func (outsideIn) Next(b *backtrack.Board) backtrack.Line {
	best, furthest := backtrack.Line{}, -1
	for row := range b.OpenRows() {
		offset := 2*row.Index - (b.Size() - 1) // in half squares
		distance := max(offset, -offset)
		if distance > furthest {
			best, furthest = row, distance
		}
	}
	return best
}

func ExampleStrategy() {
	board, _ := backtrack.NewBoard(10)
	for _, strategy := range []backtrack.Strategy{backtrack.RowOrder{}, outsideIn{}, backtrack.MRV{}} {
		result, _ := backtrack.Search{Strategy: strategy}.Run(context.Background(), board)
		fmt.Printf("%T: %d solutions, %d nodes\n", strategy, result.Solutions, result.Nodes)
	}
	// Output:
	// backtrack.RowOrder: 724 solutions, 35538 nodes
	// backtrack_test.outsideIn: 724 solutions, 85120 nodes
	// backtrack.MRV: 724 solutions, 19744 nodes
}

func ExampleStrategyFunc() {
	bottomUp := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		return backtrack.Row(b.Size() - 1 - b.NumQueens())
	})
	board, _ := backtrack.NewBoard(8)
	result, _ := backtrack.Search{Strategy: bottomUp}.First(context.Background(), board)
	fmt.Println(result.Solution)
	// Output: 3, 1, 6, 2, 5, 7, 4, 0
}

func ExampleRowOrder() {
	board, _ := backtrack.ParseBoard("0, _, _, _, 1")
	fmt.Println(backtrack.RowOrder{}.Next(board))
	// Output: row 1
}

func ExampleRowOrder_search() {
	board, _ := backtrack.NewBoard(8)
	result, _ := backtrack.Search{Strategy: backtrack.RowOrder{}}.Run(context.Background(), board)
	fmt.Println(result.Solutions, "solutions in", result.Nodes, "nodes, with", result.DeadEnds, "dead ends")
	// Output: 92 solutions in 2056 nodes, with 644 dead ends
}

func ExampleMRV_search() {
	board, _ := backtrack.NewBoard(8)
	result, _ := backtrack.Search{Strategy: backtrack.MRV{}}.Run(context.Background(), board)
	fmt.Println(result.Solutions, "solutions in", result.Nodes, "nodes, not 2056")
	// Output: 92 solutions in 1360 nodes, not 2056
}

func ExampleMRV() {
	board, _ := backtrack.ParseBoard(`
		...
		.#.
		##.`)
	fmt.Println(backtrack.MRV{}.Next(board))
	// Output: row 2
}

func ExampleMRVLines() {
	board, _ := backtrack.ParseBoard(`
		...
		.#.
		.#.`)
	fmt.Println(backtrack.MRVLines{}.Next(board))
	// Output: column 1
}

func ExampleRightToLeft() {
	board, _ := backtrack.NewBoard(8)
	result, _ := backtrack.Search{Strategy: backtrack.RightToLeft{}}.First(context.Background(), board)
	fmt.Println(result.Solution.PositionList())
	// Output: (5 7 2 6 3 1 4 8) <nil>
}

func ExampleOrder() {
	board, _ := backtrack.NewBoard(20)
	for _, order := range []backtrack.Order{
		backtrack.Ascending{}, backtrack.Descending{}, backtrack.CenterOut{},
		backtrack.LeastConstraining{}, backtrack.Shuffled{Seed: 1},
	} {
		result, _ := backtrack.Search{Strategy: backtrack.MRV{}, Order: order}.First(context.Background(), board)
		fmt.Printf("%T: %d nodes\n", order, result.Nodes)
	}
	// Output:
	// backtrack.Ascending: 145 nodes
	// backtrack.Descending: 145 nodes
	// backtrack.CenterOut: 303 nodes
	// backtrack.LeastConstraining: 31 nodes
	// backtrack.Shuffled: 20 nodes
}

func ExampleOrderFunc() {
	oddFirst := backtrack.OrderFunc(func(_ *backtrack.Board, _ backtrack.Line, s backtrack.Square) int {
		return 1 - s.Col%2
	})
	board, _ := backtrack.NewBoard(6)
	result, _ := backtrack.Search{Order: oddFirst}.First(context.Background(), board)
	fmt.Println(result.Solution, "in", result.Nodes, "nodes")
	// Output: 1, 3, 5, 0, 2, 4 in 6 nodes
}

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
