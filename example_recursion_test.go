package backtrack_test

import (
	"context"
	"fmt"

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
