package backtrack_test

import (
	"context"
	"fmt"

	"github.com/backtrack/backtrack"
)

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
