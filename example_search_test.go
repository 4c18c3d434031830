package backtrack_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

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

// Russell and Norvig assign first and infer afterwards, so they count a square that
// forward checking refuses.
func Example_textbookForwardChecking() {
	board, _ := backtrack.NewBoard(8)
	for _, strategy := range []backtrack.Strategy{backtrack.RowOrder{}, backtrack.MRV{}} {
		assignments := 0
		count := func(backtrack.Event) { assignments++ }
		search := backtrack.Search{
			Strategy:   strategy,
			Constraint: backtrack.ForwardChecking{},
			OnNode:     count,
			OnRefuse:   count,
		}
		_, _ = search.Run(context.Background(), board)
		all := assignments
		assignments = 0
		_, _ = search.First(context.Background(), board)
		fmt.Printf("%T: %d for all, %d for the first\n", strategy, all, assignments)
	}
	// Output:
	// backtrack.RowOrder: 1724 for all, 88 for the first
	// backtrack.MRV: 1360 for all, 75 for the first
}

// prunedDomains returns what arc consistency leaves of each open row. If one
// row empties, they all do.
func prunedDomains(b *backtrack.Board) map[int][]backtrack.Square {
	domains := map[int][]backtrack.Square{}
	var changed []int // the queue of AC-3
	for row := range b.OpenRows() {
		domains[row.Index] = slices.Collect(b.LegalSquares(row))
		changed = append(changed, row.Index)
	}
	for ; len(changed) > 0; changed = changed[1:] {
		lacksSupport := func(s backtrack.Square) bool {
			return !slices.ContainsFunc(domains[changed[0]], func(t backtrack.Square) bool {
				return s.Col != t.Col && s.Row+s.Col != t.Row+t.Col && s.Row-s.Col != t.Row-t.Col
			})
		}
		for row, domain := range domains {
			if row != changed[0] && slices.ContainsFunc(domain, lacksSupport) {
				domains[row] = slices.DeleteFunc(domain, lacksSupport)
				changed = append(changed, row)
			}
		}
	}
	return domains
}

// The textbook's arc consistency tries every square that is still in its row's pruned
// domain, and only then infers. Its MRV ranks the rows by those domains.
func Example_textbookArcConsistency() {
	inDomain := backtrack.ConstraintFunc(func(b *backtrack.Board, s backtrack.Square) bool {
		return slices.Contains(prunedDomains(b)[s.Row], s)
	})
	smallestDomain := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		domains := prunedDomains(b)
		return slices.MinFunc(slices.Collect(b.OpenRows()), func(x, y backtrack.Line) int {
			return len(domains[x.Index]) - len(domains[y.Index])
		})
	})
	board, _ := backtrack.NewBoard(8)
	for _, strategy := range []backtrack.Strategy{backtrack.RowOrder{}, smallestDomain} {
		search := backtrack.Search{Strategy: strategy, Constraint: inDomain}
		all, _ := search.Run(context.Background(), board)
		first, _ := search.First(context.Background(), board)
		fmt.Println(all.Nodes, "for all,", first.Nodes, "for the first")
	}
	// Output:
	// 768 for all, 20 for the first
	// 738 for all, 20 for the first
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

// printTitle stands in for a file: it prints the title of an SVG.
func printTitle(write func(io.Writer) error) {
	var svg strings.Builder
	if err := write(&svg); err != nil {
		log.Fatal(err)
	}
	_, rest, _ := strings.Cut(svg.String(), "<title>")
	title, _, _ := strings.Cut(rest, "</title>")
	fmt.Println(title)
}

func ExampleTrace_WriteSVG() {
	board, _ := backtrack.NewBoard(6)
	trace, _ := backtrack.Search{Strategy: bottomUp{}}.Trace(context.Background(), board)
	trace.Title = "From the bottom up"
	printTitle(trace.WriteSVG)
	// Output: From the bottom up
}

func ExampleTrace_WriteAnimation() {
	board, _ := backtrack.NewBoard(6)
	search := backtrack.Search{Strategy: backtrack.MRV{}, Constraint: backtrack.ForwardChecking{}}
	trace, _ := search.Trace(context.Background(), board)
	printTitle(trace.WriteAnimation)
	// Output: N=6, MRV, ForwardChecking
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

// smallReport has one strategy, up to N=2.
func smallReport() backtrack.Report {
	report, _ := backtrack.Comparison{
		Contenders: []backtrack.Contender{{Name: "mine", Strategy: bottomUp{}}},
		MaxAll:     2,
		MaxFirst:   2,
	}.Run(context.Background())
	return report
}

func ExampleReport_WriteText() {
	_ = smallReport().WriteText(os.Stdout)
	// Output:
	// | mine
	//   N | solutions  nodes, all  nodes, first
	//   1 |         1           1             1
	//   2 |         0           2             2
	// sum |         1           3             3
	//
	// First solutions, mine
	//   1: 0
	//   2: none
}

func ExampleReport_WriteCSV() {
	_ = smallReport().WriteCSV(os.Stdout)
	// Output:
	// n,strategy,solutions,nodes_all,nodes_first,first_solution
	// 1,mine,1,1,1,0
	// 2,mine,0,2,2,
}

func ExampleReport_WriteMarkdown() {
	_ = smallReport().WriteMarkdown(os.Stdout)
	// Output:
	// | N | mine solutions | mine nodes, all | mine nodes, first |
	// | --: | --: | --: | --: |
	// | 1 | 1 | 1 | 1 |
	// | 2 | 0 | 2 | 2 |
	// | sum | 1 | 3 | 3 |
	//
	// | N | first solution, mine |
	// | --: | :-- |
	// | 1 | 0 |
	// | 2 | none |
}

func ExampleReport_WriteSVG() {
	printTitle(smallReport().WriteSVG)
	// Output: Queens placed on an empty N×N board
}

// randomPuzzle places queens on legal squares at random, and starts again if none is left.
func randomPuzzle(random *rand.Rand, size, queens int) *backtrack.Board {
	board, _ := backtrack.NewBoard(size)
	for range queens {
		var legal []backtrack.Square
		for row := range board.OpenRows() {
			legal = slices.AppendSeq(legal, board.LegalSquares(row))
		}
		if len(legal) == 0 {
			return randomPuzzle(random, size, queens)
		}
		_ = board.Place(legal[random.IntN(len(legal))])
	}
	return board
}

// With few queens given, nearly every board has a completion, and with many nearly none.
// The search works hardest in between (Gent, Jefferson and Nightingale, 2017).
func Example_phaseTransition() {
	random := rand.New(rand.NewPCG(1, 0))
	comparison := backtrack.Comparison{Contenders: []backtrack.Contender{{Strategy: backtrack.MRV{}}}}
	for queens := 10; queens <= 26; queens += 2 {
		for range 100 {
			comparison.Boards = append(comparison.Boards, randomPuzzle(random, 36, queens))
			comparison.Pools = append(comparison.Pools, fmt.Sprint(queens, " given"))
		}
	}
	report, _ := comparison.Run(context.Background())
	for _, pool := range report.Samples {
		median, _ := pool.Percentile(50)
		fmt.Printf("%s: %.0f%% solved, %d nodes\n", pool.Name, 100*pool.ShareSolved(), median)
	}
	// Output:
	// 10 given: 100% solved, 52 nodes
	// 12 given: 100% solved, 66 nodes
	// 14 given: 100% solved, 58 nodes
	// 16 given: 100% solved, 52 nodes
	// 18 given: 100% solved, 69 nodes
	// 20 given: 98% solved, 99 nodes
	// 22 given: 66% solved, 47 nodes
	// 24 given: 12% solved, 7 nodes
	// 26 given: 1% solved, 0 nodes
}
