package backtrack_test

import (
	"context"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/backtrack/backtrack"
)

// With a shuffled order, a few seeds take far longer than the rest. Restarts cut that heavy tail off.
func ExampleRestarts() {
	board, _ := backtrack.NewBoard(200)
	var plain, restarted []uint64
	for seed := range uint64(50) {
		search := backtrack.Search{Strategy: backtrack.MRV{}, Order: backtrack.Shuffled{Seed: seed}, MaxNodes: 100_000}
		result, _ := search.First(context.Background(), board)
		plain = append(plain, result.Nodes)
		result, _ = backtrack.Restarts{Search: search, Cutoffs: backtrack.Luby(100)}.Solve(context.Background(), board)
		restarted = append(restarted, result.Nodes)
	}
	slices.Sort(plain)
	slices.Sort(restarted)
	fmt.Println("the worst seeds, capped at 100000 nodes:", plain[44:])
	fmt.Println("the worst seeds with restarts:", restarted[44:])
	// Output:
	// the worst seeds, capped at 100000 nodes: [59832 100000 100000 100000 100000 100000]
	// the worst seeds with restarts: [1077 1217 1295 1544 1601 2127]
}

// weightedDegree is the dom/wdeg heuristic (Boussemart, Hemery, Lecoutre and Sais, 2004).
// It counts the dead ends of each row, and takes the row with the fewest legal squares for its count.
type weightedDegree struct{ deadEnds []int }

func (w weightedDegree) Next(b *backtrack.Board) backtrack.Line {
	return slices.MinFunc(slices.Collect(b.OpenRows()), func(x, y backtrack.Line) int {
		return b.NumLegal(x)*(1+w.deadEnds[y.Index]) - b.NumLegal(y)*(1+w.deadEnds[x.Index])
	})
}

func (w weightedDegree) learn(e backtrack.Event) { w.deadEnds[e.Line().Index]++ }

// The strategy lives on from run to run, so each run begins with what the earlier ones have learned.
// Without that, the order here would make every run the same.
func ExampleRestarts_learning() {
	for _, size := range []int{88, 90, 97} {
		board, _ := backtrack.NewBoard(size)
		plain, _ := backtrack.Search{Strategy: backtrack.MRV{}, MaxNodes: 100_000}.First(context.Background(), board)

		learner := weightedDegree{deadEnds: make([]int, size)}
		search := backtrack.Search{Strategy: learner, OnDeadEnd: learner.learn}
		learned, _ := backtrack.Restarts{Search: search}.Solve(context.Background(), board)
		fmt.Printf("N=%d: MRV %v after %d nodes, dom/wdeg %v after %d\n",
			size, plain.Status, plain.Nodes, learned.Status, learned.Nodes)
	}
	// Output:
	// N=88: MRV stopped after 100000 nodes, dom/wdeg solved after 542
	// N=90: MRV solved after 1669 nodes, dom/wdeg solved after 1402
	// N=97: MRV stopped after 100000 nodes, dom/wdeg solved after 1855
}

func ExampleLuby() {
	next, stop := iter.Pull(backtrack.Luby(10))
	defer stop()
	var cutoffs []uint64
	for range 15 {
		cutoff, _ := next()
		cutoffs = append(cutoffs, cutoff)
	}
	fmt.Println(cutoffs)
	// Output: [10 10 20 10 10 20 40 10 10 20 10 10 20 40 80]
}

// Depth-first search gets stuck below an early mistake of the order. Limited discrepancy goes back to it.
func ExampleLimitedDiscrepancy() {
	board, _ := backtrack.NewBoard(150)
	search := backtrack.Search{Strategy: backtrack.MRV{}, Order: backtrack.LeastConstraining{}, MaxNodes: 100_000}
	result, _ := search.First(context.Background(), board)
	fmt.Println("depth-first:", result.Status, "after", result.Nodes, "nodes")
	result, _ = backtrack.LimitedDiscrepancy{Search: search}.Solve(context.Background(), board)
	fmt.Println("limited discrepancy:", result.Status, "after", result.Nodes, "nodes")
	// Output:
	// depth-first: stopped after 100000 nodes
	// limited discrepancy: solved after 9135 nodes
}

// Other costs give other methods of the literature.
func ExampleLimitedDiscrepancy_cost() {
	// Iterative broadening (Ginsberg and Harvey, 1992) tries one more square of every line in each round.
	broadening := slices.Max[[]int]
	// Depth-bounded discrepancy (Walsh, 1997) lets round k depart from the order in the first k lines only.
	depthBounded := func(ranks []int) int {
		for len(ranks) > 0 && ranks[len(ranks)-1] == 0 {
			ranks = ranks[:len(ranks)-1]
		}
		return len(ranks)
	}
	board, _ := backtrack.NewBoard(30)
	search := backtrack.Search{Strategy: backtrack.MRV{}}
	for _, cost := range []func([]int) int{nil, broadening, depthBounded} {
		result, _ := backtrack.LimitedDiscrepancy{Search: search, Cost: cost}.Solve(context.Background(), board)
		fmt.Println(result.Status, "after", result.Nodes, "nodes")
	}
	// Output:
	// solved after 538 nodes
	// solved after 147 nodes
	// solved after 250 nodes
}

func ExampleLimitedDiscrepancy_Trace() {
	board, _ := backtrack.NewBoard(4)
	trace, _ := backtrack.LimitedDiscrepancy{}.Trace(context.Background(), board)
	_ = trace.WriteText(os.Stdout)
	// Output:
	// round 0
	//   0,0
	//     1,2  dead end
	// round 1
	//   0,0
	//     1,2  dead end
	//     1,3
	//       2,1  dead end
	//   0,1
	//     1,3
	//       2,0
	//         3,2  solution
	// 10 nodes, 3 dead ends, 1 solution
}

// A method that learns needs fresh state and its callbacks in every trial, so it builds its search in
// a Run function.
func ExampleTrial_Search() {
	domWdeg := func(ctx context.Context, t backtrack.Trial) (backtrack.Result, error) {
		learner := weightedDegree{deadEnds: make([]int, t.Board.Size())}
		return t.Search(ctx, backtrack.Search{Strategy: learner, OnDeadEnd: learner.learn})
	}
	report, _ := backtrack.Comparison{
		Contenders: []backtrack.Contender{{Name: "MRV", Strategy: backtrack.MRV{}}, {Name: "dom/wdeg", Run: domWdeg}},
		MaxAll:     9,
		MaxFirst:   40,
	}.Run(context.Background())
	for _, series := range report.Series {
		fmt.Printf("%s: %d nodes for all solutions, %d for the first\n", series.Name, series.SumAll.Nodes, series.SumFirst.Nodes)
	}
	// Output:
	// MRV: 7347 nodes for all solutions, 3309 for the first
	// dom/wdeg: 6954 nodes for all solutions, 3261 for the first
}

// Several workers give the same result as one.
func ExampleSearch_workers() {
	board, _ := backtrack.NewBoard(11)
	for _, workers := range []int{1, 4} {
		result, _ := backtrack.Search{Workers: workers, MaxSolutions: 2000}.Run(context.Background(), board)
		fmt.Println(result.Stats, result.Solution)
	}
	// Output:
	// {114539 114528 39918 2000} 0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9
	// {114539 114528 39918 2000} 0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9
}
