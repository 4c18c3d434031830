package backtrack_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/backtrack/backtrack"
)

// A puzzle maker asks whether a board has exactly one completion. Two are
// enough to know that it does not.
func Example_isUnique() {
	for _, text := range []string{"n = 8; b4 d5", "n = 8; b4 d5 a7"} {
		board, _ := backtrack.ParseBoard(text)
		search := backtrack.Search{Strategy: backtrack.MRVLines{}, MaxSolutions: 2}
		result, _ := search.Run(context.Background(), board)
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
	tightest := backtrack.MRVLines{}.Next(board)
	hint, _ := result.Solution.Queen(tightest)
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

// Each of the four solutions of N=6 comes about equally often.
func ExampleSolver_uniform() {
	board, _ := backtrack.NewBoard(6)
	drawn := map[string]int{}
	for seed := range uint64(400) {
		result, _ := backtrack.Solver{Seed: seed, Uniform: true}.Solve(context.Background(), board)
		drawn[result.Solution.String()]++
	}
	fmt.Println(drawn)
	// Output: map[1, 3, 5, 0, 2, 4:99 2, 5, 1, 4, 0, 3:99 3, 0, 4, 1, 5, 2:111 4, 2, 0, 5, 3, 1:91]
}

// This is the solution that row order would find first, if it did not get stuck on the way.
func ExampleSolver_least() {
	board, _ := backtrack.NewBoard(40)
	result, _ := backtrack.Solver{Least: true}.Solve(context.Background(), board)
	fmt.Println(result.Solution.Columns()[:20])
	// Output: [0 2 4 1 3 8 10 12 14 5 7 18 20 22 29 31 33 35 37 39]
}

func ExampleSolver_Explain() {
	board, _ := backtrack.ParseBoard("0, 2, 4, 1, _, _, _, _")
	blamed, _ := backtrack.Solver{}.Explain(context.Background(), board)
	fmt.Println(blamed)
	// Output: 0, 2, _, _, _, _, _, _
}

func ExampleMinConflicts() {
	board, _ := backtrack.NewBoard(8)
	watch := func(s backtrack.Step) { fmt.Println(s.From, "->", s.To, "leaves", s.Conflicts) }
	result, _ := backtrack.MinConflicts{Seed: 48, OnStep: watch}.Solve(context.Background(), board)
	fmt.Println(result.Solution, "in", result.Nodes, "steps")
	// Output:
	// (1,0) -> (1,0) leaves 2
	// (3,5) -> (3,0) leaves 2
	// (1,0) -> (1,7) leaves 0
	// 4, 7, 3, 0, 2, 5, 1, 6 in 3 steps
}

func ExampleMinConflicts_Trace() {
	board, _ := backtrack.NewBoard(8)
	trace, _ := backtrack.MinConflicts{Seed: 48}.Trace(context.Background(), board)
	_ = trace.WriteText(os.Stdout)
	// Output:
	// start [(0,4) (1,0) (2,3) (3,5) (4,2) (5,5) (6,1) (7,6)]
	// keep (1,0); 2 conflicts
	// move (3,5) to (3,0); 2 conflicts
	// move (1,0) to (1,7); 0 conflicts
	// solved in 3 steps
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

// This needs a GPU, and a build with the tag opencl.
func ExampleDevices() {
	names, err := backtrack.Devices(context.Background())
	if errors.Is(err, errors.ErrUnsupported) {
		fmt.Println(err)
		return
	}
	board, _ := backtrack.NewBoard(22)
	tally, err := backtrack.Counter{Device: "gpu"}.Count(context.Background(), board)
	fmt.Println(names, tally, err)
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

// The tasks that a short run finishes tell how long the whole count will take.
func ExampleTally_Tasks() {
	board, _ := backtrack.NewBoard(16)
	tally, _ := backtrack.Counter{Part: 0, Parts: 4}.Count(context.Background(), board)
	done, all := tally.Tasks()
	fmt.Println(done, "of", all)
	// Output: 22 of 22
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
