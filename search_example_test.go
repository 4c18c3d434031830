package backtrack_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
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

// A rule that is a function cannot be saved, so it needs a name. Resume refuses any other name.
func ExampleSearch_rules() {
	without := func(banned ...backtrack.Square) backtrack.Search {
		allows := func(_ *backtrack.Board, s backtrack.Square) bool { return !slices.Contains(banned, s) }
		return backtrack.Search{Constraint: backtrack.ConstraintFunc(allows), Rules: fmt.Sprint(banned)}
	}
	corner, center := backtrack.Square{Row: 0, Col: 0}, backtrack.Square{Row: 3, Col: 3}
	board, _ := backtrack.NewBoard(8)
	run, _ := without(corner).Start(board)
	for range run.Solutions(context.Background()) {
		break
	}
	for _, search := range []backtrack.Search{without(corner), without(center)} {
		_, err := search.Resume(context.Background(), board, run.Save())
		fmt.Println(search.Rules, "is refused:", errors.Is(err, backtrack.ErrMismatch))
	}
	// Output:
	// [(0,0)] is refused: false
	// [(3,3)] is refused: true
}

// OEIS A140450 counts every square that row order tries, legal or not. A queen is taken
// back after the whole row below it was tried, and one that stays after those to its left.
func Example_squaresTried() {
	board, _ := backtrack.NewBoard(8)
	result, _ := backtrack.Search{}.First(context.Background(), board)
	tried := int(result.Backtracks) * board.Size()
	for _, col := range result.Solution.Columns() {
		tried += col + 1
	}
	fmt.Println(tried, "squares for", result.Nodes, "nodes")
	// Output: 876 squares for 113 nodes
}
