package backtrack_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"log"
	"os"
	"slices"

	"github.com/backtrack/backtrack"
)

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
		fmt.Printf("%s: %d nodes for all solutions, %d for the first\n", series.Name, series.SumAll.Nodes,
			series.SumFirst.Nodes)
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

func ExampleSearch_Estimate() {
	board, _ := backtrack.NewBoard(16)
	estimate, _ := backtrack.Search{Strategy: backtrack.MRV{}}.Estimate(context.Background(), board, 10_000, 1)
	fmt.Printf("%.3g ± %.1g nodes\n", estimate.Nodes, estimate.NodesError)
	fmt.Printf("%.3g ± %.1g solutions, where a count gives 1.477e+07\n", estimate.Solutions, estimate.SolutionsError)
	// Output:
	// 4.43e+08 ± 4e+06 nodes
	// 1.48e+07 ± 6e+05 solutions, where a count gives 1.477e+07
}

// bottomUp is a strategy of one's own.
type bottomUp struct{}

func (bottomUp) Next(b *backtrack.Board) backtrack.Line {
	rows := slices.Collect(b.OpenRows())
	return rows[len(rows)-1]
}

func ExampleSearch_Trace() {
	board, _ := backtrack.NewBoard(4)
	trace, _ := backtrack.Search{Strategy: bottomUp{}, MaxSolutions: 1}.Trace(context.Background(), board)
	_ = trace.WriteText(os.Stdout)
	// Output:
	// start
	//   3,0
	//     2,2  dead end
	//     2,3
	//       1,1  dead end
	//   3,1
	//     2,3
	//       1,0
	//         0,2  solution
	// 8 nodes, 2 dead ends, 1 solution
}

func ExampleSearch_TraceToDepth() {
	board, _ := backtrack.NewBoard(5)
	trace, _ := backtrack.Search{}.TraceToDepth(context.Background(), board, 1)
	_ = trace.WriteText(os.Stdout)
	// Output:
	// start
	//   0,0  + 10 nodes, 1 dead end, 2 solutions
	//   0,1  + 10 nodes, 1 dead end, 2 solutions
	//   0,2  + 8 nodes, 0 dead ends, 2 solutions
	//   0,3  + 10 nodes, 1 dead end, 2 solutions
	//   0,4  + 10 nodes, 1 dead end, 2 solutions
	// 53 nodes, 4 dead ends, 10 solutions
}

func ExampleTrace_WriteSVG() {
	board, _ := backtrack.NewBoard(6)
	trace, _ := backtrack.Search{Strategy: bottomUp{}}.Trace(context.Background(), board)
	trace.Title = "From the bottom up"
	file, err := os.Create("tree.svg")
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(trace.WriteSVG(file), file.Close()); err != nil {
		log.Fatal(err)
	}
}

func ExampleTrace_WriteAnimation() {
	board, _ := backtrack.NewBoard(6)
	search := backtrack.Search{Strategy: backtrack.MRV{}, Constraint: backtrack.ForwardChecking{}}
	trace, _ := search.Trace(context.Background(), board)
	file, err := os.Create("search.svg")
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(trace.WriteAnimation(file), file.Close()); err != nil {
		log.Fatal(err)
	}
}

func ExampleTrace_WriteDOT() {
	board, _ := backtrack.NewBoard(1)
	trace, _ := backtrack.Search{}.Trace(context.Background(), board)
	_ = trace.WriteDOT(os.Stdout)
	// Output:
	// digraph search {
	// 	label="N=1\n1 node, 0 dead ends, 1 solution";
	// 	ordering=out;
	// 	node [shape=box, style=rounded, height=0.3, width=0.5];
	// 	n0 [label="start"];
	// 	n1 [label="0,0", style=filled, fillcolor="#15703a", fontcolor=white, tooltip="solution"];
	// 	n0 -> n1;
	// }
}

func ExampleTrace_WriteJSON() {
	board, _ := backtrack.NewBoard(2)
	trace, _ := backtrack.Search{Constraint: backtrack.ForwardChecking{}}.Trace(context.Background(), board)
	_ = trace.WriteJSON(os.Stdout)
	// Output:
	// {"status":"exhausted","nodes":0,"dead_ends":1,"solutions":0,"nodes_by_depth":[0,0],"tree":{"dead_end":true,"refused":[[0,0],[0,1]]}}
}
