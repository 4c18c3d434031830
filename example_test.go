package backtrack_test

import (
	"context"
	"encoding/json"
	"errors"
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

// A puzzle maker asks whether a board has exactly one completion. Two are
// enough to know that it does not.
func Example_isUnique() {
	for _, text := range []string{"n = 8; b4 d5", "n = 8; b4 d5 a7"} {
		board, _ := backtrack.ParseBoard(text)
		result, _ := backtrack.Search{Strategy: backtrack.MRVLines{}, MaxSolutions: 2}.Run(context.Background(), board)
		fmt.Println(text, "unique:", result.Solutions == 1)
	}
	// Output:
	// n = 8; b4 d5 unique: false
	// n = 8; b4 d5 a7 unique: true
}

// A hint is a queen of any solution, in the line that has the fewest choices.
func Example_hint() {
	board, _ := backtrack.ParseBoard("n = 8; b4 d5")
	result, _ := backtrack.Solve(context.Background(), board)
	if result.Solution == nil {
		fmt.Println("take a queen back")
		return
	}
	hint, _ := result.Solution.Queen(backtrack.MRVLines{}.Next(board))
	fmt.Println("try", hint)
	// Output: try (0,4)
}

// A random puzzle with one solution: draw a solution, and remove each queen that
// the others imply. One pass is enough, since a queen that is needed stays needed.
func Example_makeAPuzzle() {
	ctx := context.Background()
	board, _ := backtrack.NewBoard(10)
	result, _ := backtrack.Solver{Seed: 2026, Uniform: true}.Solve(ctx, board)
	puzzle := result.Solution
	for row, col := range puzzle.Columns() {
		queen := backtrack.Square{Row: row, Col: col}
		_ = puzzle.Remove(queen)
		if solutions, _ := backtrack.Count(ctx, puzzle); solutions > 1 {
			_ = puzzle.Place(queen)
		}
	}
	completions, _ := backtrack.Count(ctx, puzzle)
	fmt.Println(puzzle, "has", completions, "completion")
	// Output: _, _, _, _, _, _, 7, _, 8, 5 has 1 completion
}

func ExampleSolve() {
	board, _ := backtrack.NewBoard(1_000_000)
	result, _ := backtrack.Solve(context.Background(), board)
	fmt.Println(result.Status, result.Solution.Columns()[:4])

	board, _ = backtrack.ParseBoard("0, _, _, _")
	result, _ = backtrack.Solve(context.Background(), board)
	fmt.Println(result.Status, result.Solution == nil)
	// Output:
	// solved [1 3 5 7]
	// exhausted true
}

func ExampleSolver_Solve() {
	board, _ := backtrack.NewBoard(8)
	for _, seed := range []uint64{1, 2} {
		result, _ := backtrack.Solver{Seed: seed, MaxNodes: 1e6}.Solve(context.Background(), board)
		fmt.Println(result.Solution)
	}
	// Output:
	// 3, 5, 0, 4, 1, 7, 2, 6
	// 6, 0, 2, 7, 5, 3, 1, 4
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
		if offset := 2*row.Index - (b.Size() - 1); max(offset, -offset) > furthest {
			best, furthest = row, max(offset, -offset)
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

func ExampleCount() {
	board, _ := backtrack.NewBoard(14)
	fmt.Println(backtrack.Count(context.Background(), board))
	// Output: 365596 <nil>
}

func ExampleCounter_Count() {
	board, _ := backtrack.NewBoard(12)
	tally, err := backtrack.Counter{Unique: true, Workers: 1}.Count(context.Background(), board)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(tally.Total())
	// Output: 1787 <nil>
}

func ExampleCounter_Resume() {
	board, _ := backtrack.NewBoard(14)
	ctx, cancel := context.WithCancel(context.Background())
	counter := backtrack.Counter{OnProgress: func(backtrack.Tally) { cancel() }} // as Ctrl-C would
	tally, err := counter.Count(ctx, board)
	fmt.Println(err, tally.Progress() < 1)
	file, _ := json.Marshal(tally)

	// Later, perhaps on another machine.
	var saved backtrack.Tally
	if err := json.Unmarshal(file, &saved); err != nil {
		log.Fatal(err)
	}
	tally, _ = backtrack.Counter{}.Resume(context.Background(), board, saved)
	fmt.Println(tally.Total())
	// Output:
	// context canceled true
	// 365596 <nil>
}

func ExampleMerge() {
	board, _ := backtrack.NewBoard(12)
	parts := make([]backtrack.Tally, 3)
	for i := range parts {
		parts[i], _ = backtrack.Counter{Part: i, Parts: 3}.Count(context.Background(), board)
	}
	fmt.Println(backtrack.Merge(parts[0], parts[2]))
	fmt.Println(backtrack.Merge(parts...))
	// Output:
	// 0 the count is incomplete: missing parts of 3: 1
	// 14200 <nil>
}

// A total may pass 64 bits, as that of N=29 does.
func ExampleMergeBig() {
	board, _ := backtrack.NewBoard(15)
	tally, _ := backtrack.Counter{}.Count(context.Background(), board)
	total, _ := backtrack.MergeBig(tally)
	fmt.Println(total, "by", tally.Plan())
	// Output: 2279184 by plan-2
}
