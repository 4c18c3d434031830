package backtrack_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"

	"github.com/backtrack/backtrack"
)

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
		Boards: []*backtrack.Board{board}, Trials: 100, MaxNodes: 10_000,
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
		MaxAll:     6, Trials: 20,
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
