package backtrack_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/backtrack/backtrack"
)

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
