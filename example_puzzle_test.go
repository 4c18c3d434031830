package backtrack_test

import (
	"context"
	"fmt"

	"github.com/backtrack/backtrack"
)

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

func ExampleSolver_Explain() {
	board, _ := backtrack.ParseBoard("0, 2, 4, 1, _, _, _, _")
	blamed, _ := backtrack.Solver{}.Explain(context.Background(), board)
	fmt.Println(blamed)
	// Output: 0, 2, _, _, _, _, _, _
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

// One slice serves every frame.
func ExampleBoard_AppendColumns() {
	board, _ := backtrack.NewBoard(4)
	var frame []int
	search := backtrack.Search{MaxNodes: 3, OnNode: func(e backtrack.Event) {
		frame = e.Board.AppendColumns(frame[:0])
		fmt.Println(frame)
	}}
	_, _ = search.Run(context.Background(), board)
	// Output:
	// [0 -1 -1 -1]
	// [0 2 -1 -1]
	// [0 3 -1 -1]
}
