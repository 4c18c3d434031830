package backtrack_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/backtrack/backtrack"
)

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

func ExampleSearch_Run() {
	board, _ := backtrack.NewBoard(6)
	result, _ := backtrack.Search{}.Run(context.Background(), board)
	fmt.Printf("%v %+v\n", result.Status, result.Stats)
	fmt.Println(result.NodesByDepth)
	// Output:
	// exhausted {Nodes:152 Backtracks:152 DeadEnds:46 Solutions:4}
	// [6 20 36 46 40 4]
}

func ExampleSearch_First() {
	board, _ := backtrack.NewBoard(8)
	for _, limit := range []uint64{112, 113} {
		result, err := backtrack.Search{MaxNodes: limit}.First(context.Background(), board)
		if errors.Is(err, backtrack.ErrNodeLimit) {
			fmt.Println(result.Status, "after", result.Nodes)
		} else {
			fmt.Println(result.Status, "after", result.Nodes, "with", result.Solution)
		}
	}
	// Output:
	// stopped after 112
	// solved after 113 with 0, 4, 7, 5, 2, 6, 1, 3
}

func ExampleEvent() {
	board, _ := backtrack.ParseBoard("_, _, _, 2")
	search := backtrack.Search{
		OnNode:      func(e backtrack.Event) { fmt.Println("node", e.Nodes, "places", e.Square) },
		OnBacktrack: func(e backtrack.Event) { fmt.Println("back from", e.Square) },
		OnSolution:  func(e backtrack.Event) { fmt.Println("solution", e.Board) },
	}
	_, _ = search.First(context.Background(), board)
	// Output:
	// node 1 places (0,0)
	// node 2 places (1,3)
	// back from (1,3)
	// back from (0,0)
	// node 3 places (0,1)
	// node 4 places (1,3)
	// node 5 places (2,0)
	// solution 1, 3, 0, 2
}

func ExampleSearch_Start() {
	board, _ := backtrack.NewBoard(4)
	run, err := backtrack.Search{}.Start(board)
	if err != nil {
		log.Fatal(err)
	}
	for solution := range run.Solutions(context.Background()) {
		fmt.Println(solution)
	}
	fmt.Println(run.Result().Status, run.Err())
	// Output:
	// 1, 3, 0, 2
	// 2, 0, 3, 1
	// exhausted <nil>
}

// Each loop goes on where the last one left off.
func ExampleRun_Solutions() {
	board, _ := backtrack.NewBoard(6)
	run, _ := backtrack.Search{}.Start(board)
	for range 2 {
		for solution := range run.Solutions(context.Background()) {
			fmt.Println(solution)
			break
		}
		fmt.Println(run.Result().Status)
	}
	// Output:
	// 1, 3, 5, 0, 2, 4
	// paused
	// 2, 5, 1, 4, 0, 3
	// paused
}

func ExampleSearch_Resume() {
	ctx := context.Background()
	board, _ := backtrack.NewBoard(8)
	run, _ := backtrack.Search{MaxSolutions: 10}.Start(board)
	for range run.Solutions(ctx) {
		fmt.Print(".")
	}
	file, _ := json.Marshal(run.Save())

	// Later, perhaps in another process.
	var saved backtrack.SavedSearch
	if err := json.Unmarshal(file, &saved); err != nil {
		log.Fatal(err)
	}
	run, err := backtrack.Search{}.Resume(ctx, board, saved)
	if err != nil {
		log.Fatal(err)
	}
	more := 0
	for range run.Solutions(ctx) {
		more++
	}
	fmt.Println(" and", more, "more, in", run.Result().Nodes, "nodes in all")
	// Output: .......... and 82 more, in 2056 nodes in all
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

func ExampleForwardChecking() {
	board, _ := backtrack.NewBoard(8)
	result, _ := backtrack.Search{Constraint: backtrack.ForwardChecking{}}.Run(context.Background(), board)
	fmt.Println(result.Solutions, "solutions in", result.Nodes, "nodes, not 2056")
	// Output:
	// 92 solutions in 1164 nodes, not 2056
}

func ExampleArcConsistency() {
	board, _ := backtrack.NewBoard(8)
	result, _ := backtrack.Search{Constraint: backtrack.ArcConsistency{}}.Run(context.Background(), board)
	fmt.Println(result.Solutions, "solutions in", result.Nodes, "nodes")
	// Output:
	// 92 solutions in 582 nodes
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
func ExampleConstraint_amazons() {
	for size := 9; size <= 13; size++ {
		board, _ := backtrack.NewBoard(size)
		result, _ := backtrack.Search{Constraint: noKnights}.Run(context.Background(), board)
		fmt.Println(size, result.Solutions)
	}
	// Output:
	// 9 0
	// 10 4
	// 11 44
	// 12 156
	// 13 1876
}

// On a torus the diagonals wrap round. The numbers are OEIS A051906.
func ExampleConstraint_torus() {
	wrapped := backtrack.ConstraintFunc(func(b *backtrack.Board, s backtrack.Square) bool {
		for row := range b.Size() {
			queen, ok := b.Queen(backtrack.Row(row))
			if !ok {
				continue
			}
			rows, cols := queen.Row-s.Row, queen.Col-s.Col
			if (rows+cols)%b.Size() == 0 || (rows-cols)%b.Size() == 0 {
				return false
			}
		}
		return true
	})
	for _, size := range []int{5, 6, 7, 11} {
		board, _ := backtrack.NewBoard(size)
		result, _ := backtrack.Search{Constraint: wrapped}.Run(context.Background(), board)
		fmt.Println(size, result.Solutions)
	}
	// Output:
	// 5 10
	// 6 0
	// 7 28
	// 11 88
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

// MRV counts legal squares, and knows nothing of a constraint. A strategy that
// asks the constraint can count the allowed ones.
func Example_fewestAllowed() {
	fewestAllowed := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		best, fewest := backtrack.Line{}, math.MaxInt
		for row := range b.OpenRows() {
			allowed := 0
			for s := range b.LegalSquares(row) {
				if noKnights.Allows(b, s) {
					allowed++
				}
			}
			if allowed < fewest {
				best, fewest = row, allowed
			}
		}
		return best
	})
	board, _ := backtrack.NewBoard(11)
	for _, strategy := range []backtrack.Strategy{backtrack.MRV{}, fewestAllowed} {
		result, _ := backtrack.Search{Strategy: strategy, Constraint: noKnights}.Run(context.Background(), board)
		fmt.Println(result.Solutions, "solutions in", result.Nodes, "nodes")
	}
	// Output:
	// 44 solutions in 4875 nodes
	// 44 solutions in 3699 nodes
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

func ExampleComparison_Run() {
	report, err := backtrack.Comparison{
		Contenders: []backtrack.Contender{
			{Name: "outside in", Strategy: outsideIn{}},
			{Name: "MRV", Strategy: backtrack.MRV{}},
		},
		MaxAll:   6,
		MaxFirst: 8,
	}.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report)
	// Output:
	// | outside in                          | MRV
	//   N | solutions  nodes, all  nodes, first | solutions  nodes, all  nodes, first
	//   1 |         1           1             1 |         1           1             1
	//   2 |         0           2             2 |         0           2             2
	//   3 |         0           7             7 |         0           5             5
	//   4 |         2          24            11 |         2          16             8
	//   5 |        10          85             9 |        10          53             5
	//   6 |         4         242            69 |         4         118            27
	//   7 |         -           -            38 |         -           -             7
	//   8 |         -           -           109 |         -           -            75
	// sum |        17         361           246 |        17         195           130
}

// Which heuristic wins, and how heavy is its tail?
func ExampleComparison_trials() {
	board, _ := backtrack.NewBoard(40)
	report, _ := backtrack.Comparison{
		Contenders: []backtrack.Contender{
			{Name: "row order", Order: backtrack.Shuffled{}},
			{Name: "MRV", Strategy: backtrack.MRV{}, Order: backtrack.Shuffled{}},
			{Name: "min-conflicts", MinConflicts: true},
		},
		Boards:   []*backtrack.Board{board},
		Trials:   100,
		MaxNodes: 10_000,
	}.Run(context.Background())
	fmt.Println(report)
	// Output:
	// board    goal   strategy       trials  finished  solved  min  p25  median   p75   p95     max
	// board 1  first  row order         100        96      96   41  267     567  1646  8235  capped
	// board 1  first  MRV               100       100     100   40   52      90   149   526    1276
	// board 1  first  min-conflicts     100       100     100    1   24      51    89   142     240
}

// Vary gives each trial's seed to a random heuristic of your own.
func ExampleComparison_vary() {
	report, _ := backtrack.Comparison{
		Contenders: []backtrack.Contender{{Name: "any row"}},
		MaxAll:     6,
		Trials:     20,
		Vary: func(c backtrack.Contender, seed uint64) backtrack.Contender {
			random := rand.New(rand.NewPCG(seed, 0))
			c.Strategy = backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
				rows := slices.Collect(b.OpenRows())
				return rows[random.IntN(len(rows))]
			})
			return c
		},
	}.Run(context.Background())
	sample := report.Samples[5]
	median, _ := sample.Percentile(50)
	fmt.Println(sample.Name, "takes", median, "nodes in the median of", sample.Finished(), "trials")
	// Output:
	// N=6 takes 194 nodes in the median of 20 trials
}

func ExampleReport_Table() {
	comparison := backtrack.Comparison{Contenders: []backtrack.Contender{{Name: "row"}}, MaxAll: 4, MaxFirst: 5}
	report, _ := comparison.Run(context.Background())
	fmt.Printf("%q\n", report.Table()[4:])
	// Output: [["4" "2" "16" "8"] ["5" "" "" "5"] ["sum" "3" "24" "21"]]
}
