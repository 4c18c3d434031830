package backtrack_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/backtrack/backtrack"
)

func ExampleComparison_Run() {
	outsideIn := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		rows := slices.Collect(b.OpenRows())
		return rows[b.NumQueens()%2*(len(rows)-1)] // The top and the bottom row take turns.
	})
	report, err := backtrack.Comparison{
		Contenders: []backtrack.Contender{
			{Name: "outside in", Strategy: outsideIn},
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

// Row order is slow on even boards only because of the queens that it always begins with.
func Example_evenSizes() {
	ctx := context.Background()
	for size := 21; size <= 25; size++ {
		open := slices.Repeat([]int{-1}, size-7)
		opening, _ := backtrack.FromColumns(append([]int{0, 2, 4, 1, 3, 8, 10}, open...))
		completions, _ := backtrack.Count(ctx, opening)

		const seeds = 200
		board, _ := backtrack.NewBoard(size)
		var nodes uint64
		for seed := range uint64(seeds) {
			result, _ := backtrack.Search{Order: backtrack.Shuffled{Seed: seed}}.First(ctx, board)
			nodes += result.Nodes
		}
		fmt.Printf("N=%d: the opening has %4d completions; shuffled, the mean is %d nodes\n",
			size, completions, nodes/seeds)
	}
	// Output:
	// N=21: the opening has    4 completions; shuffled, the mean is 447 nodes
	// N=22: the opening has    0 completions; shuffled, the mean is 345 nodes
	// N=23: the opening has   79 completions; shuffled, the mean is 510 nodes
	// N=24: the opening has   26 completions; shuffled, the mean is 550 nodes
	// N=25: the opening has 2605 completions; shuffled, the mean is 617 nodes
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

// A Run function enters any algorithm. Each call gets the seed and the cap of its trial.
func ExampleContender_run() {
	restarts := func(ctx context.Context, t backtrack.Trial) (backtrack.Result, error) {
		if t.All {
			return backtrack.Result{}, errors.ErrUnsupported
		}
		order := backtrack.Shuffled{Seed: t.Seed}
		search := backtrack.Search{Strategy: backtrack.MRV{}, Order: order, MaxNodes: t.MaxNodes}
		return backtrack.Restarts{Search: search}.Solve(ctx, t.Board)
	}
	board, _ := backtrack.NewBoard(100)
	report, _ := backtrack.Comparison{
		Contenders: []backtrack.Contender{
			{Name: "MRV", Strategy: backtrack.MRV{}, Order: backtrack.Shuffled{}},
			{Name: "restarts", Run: restarts},
		},
		Boards:   []*backtrack.Board{board},
		Trials:   50,
		MaxNodes: 10_000,
	}.Run(context.Background())
	fmt.Println(report)
	// Output:
	// board    goal   strategy  trials  finished  solved  min  p25  median  p75   p95     max
	// board 1  first  MRV           50        49      49  100  106     139  388  2351  capped
	// board 1  first  restarts      50        50      50  100  106     139  388   826    1171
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
		Contenders: []backtrack.Contender{{Name: "MRV", Strategy: backtrack.MRV{}}},
		MaxAll:     2,
		MaxFirst:   2,
	}.Run(context.Background())
	return report
}

func ExampleReport_WriteText() {
	_ = smallReport().WriteText(os.Stdout)
	// Output:
	// | MRV
	//   N | solutions  nodes, all  nodes, first
	//   1 |         1           1             1
	//   2 |         0           2             2
	// sum |         1           3             3
	//
	// First solutions, MRV
	//   1: 0
	//   2: none
}

func ExampleReport_WriteCSV() {
	_ = smallReport().WriteCSV(os.Stdout)
	// Output:
	// n,strategy,solutions,nodes_all,nodes_first,first_solution
	// 1,MRV,1,1,1,0
	// 2,MRV,0,2,2,
}

func ExampleReport_WriteMarkdown() {
	_ = smallReport().WriteMarkdown(os.Stdout)
	// Output:
	// | N | MRV solutions | MRV nodes, all | MRV nodes, first |
	// | --: | --: | --: | --: |
	// | 1 | 1 | 1 | 1 |
	// | 2 | 0 | 2 | 2 |
	// | sum | 1 | 3 | 3 |
	//
	// | N | first solution, MRV |
	// | --: | :-- |
	// | 1 | 0 |
	// | 2 | none |
}

func ExampleReport_WriteSVG() {
	file, err := os.Create("report.svg")
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(smallReport().WriteSVG(file), file.Close()); err != nil {
		log.Fatal(err)
	}
}

func ExampleGenerator() {
	puzzle, _ := backtrack.Generator{Unique: true, Seed: 1}.Board(context.Background(), 10)
	solutions, _ := backtrack.Count(context.Background(), puzzle)
	fmt.Println(puzzle, "has", solutions, "solution")
	// Output:
	// 3, _, _, 1, _, 2, _, _, _, _ has 1 solution
}

// With few queens given, nearly every board has a completion, and with many nearly none.
// The change between the two is abrupt (Gent, Jefferson and Nightingale, 2017).
func Example_phaseTransition() {
	comparison := backtrack.Comparison{Contenders: []backtrack.Contender{{Strategy: backtrack.MRV{}}}}
	for queens := 10; queens <= 26; queens += 2 {
		for seed := range uint64(100) {
			board, _ := backtrack.Generator{Queens: queens, Seed: seed}.Board(context.Background(), 36)
			comparison.Boards = append(comparison.Boards, board)
			comparison.Pools = append(comparison.Pools, fmt.Sprint(queens, " given"))
		}
	}
	report, _ := comparison.Run(context.Background())
	for _, pool := range report.Samples {
		median, _ := pool.Percentile(50)
		fmt.Printf("%s: %.0f%% solved, %d nodes\n", pool.Name, 100*pool.ShareSolved(), median)
	}
	// Output:
	// 10 given: 100% solved, 59 nodes
	// 12 given: 100% solved, 50 nodes
	// 14 given: 100% solved, 50 nodes
	// 16 given: 100% solved, 57 nodes
	// 18 given: 100% solved, 72 nodes
	// 20 given: 96% solved, 59 nodes
	// 22 given: 56% solved, 53 nodes
	// 24 given: 14% solved, 11 nodes
	// 26 given: 0% solved, 1 nodes
}
