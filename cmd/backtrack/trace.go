package main

import (
	"cmp"
	"fmt"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

const traceHelp = `Usage: backtrack trace [flags] BOARD

Trace shows the search tree: each queen placed, as row,column, with the dead ends
and solutions marked. A tree past -max-nodes is cut off, and the exit status is 3.

` + aboutBoard + `
Examples:
  backtrack trace -all 4
  backtrack trace -strategy mrv -format svg 8 > tree.svg
  backtrack trace -format dot 6 | dot -Tpdf > tree.pdf
`

const (
	defaultTraceNodes = 2_500 // enough for the whole tree of N=8
	maxTraceNodes     = 100_000
)

func (c console) trace(args []string) error {
	f := c.newFlags("trace", traceHelp).search(strategyNames()...)
	maxNodes := f.Uint64("max-nodes", defaultTraceNodes, fmt.Sprintf("cut the tree off after this `many` nodes; 0 is the most, %d", maxTraceNodes))
	format := f.format("text", "dot", "svg")
	arg, err := f.parseOne(args)
	if err != nil {
		return err
	}
	if *maxNodes > maxTraceNodes {
		return f.usageError("-max-nodes is %d; the limit for a trace is %d", *maxNodes, maxTraceNodes)
	}
	search, err := f.search()
	if err != nil {
		return err
	}
	board, err := c.readBoard(arg)
	if err != nil {
		return err
	}
	if board.Size() > draw.MaxBoardSize {
		return badInput("the board size is %d; the limit for a trace is %d", board.Size(), draw.MaxBoardSize)
	}

	search.MaxNodes = cmp.Or(*maxNodes, maxTraceNodes)
	tree, err := growTree(search, board)
	tree.Title = fmt.Sprintf("%s, strategy %s, order %s", boardTitle(arg, board), *f.strategy, *f.order)
	if search.Constraint != nil {
		tree.Title += ", constraint " + *f.constraint
	}
	render := map[string]func() string{"text": tree.Text, "dot": tree.DOT, "svg": tree.SVG}[*format]
	return cmp.Or(c.print(render()), explainStop(err, "so the tree is cut off"))
}

// growTree records a search through its callbacks.
func growTree(search backtrack.Search, board *backtrack.Board) (draw.Tree, error) {
	nodes := []draw.Node{{Label: "start"}}
	var deadEnds uint64
	// The search finds a dead end just after a node, so it shows in the next event.
	noteDeadEnd := func(stats backtrack.Stats) {
		if stats.DeadEnds > deadEnds {
			nodes[len(nodes)-1].Fate, deadEnds = draw.DeadEnd, stats.DeadEnds
		}
	}
	search.OnNode = func(e backtrack.Event) {
		nodes = append(nodes, draw.Node{Depth: e.Depth, Label: fmt.Sprintf("%d,%d", e.Square.Row, e.Square.Col)})
	}
	search.OnBacktrack = func(e backtrack.Event) { noteDeadEnd(e.Stats) }
	search.OnSolution = func(backtrack.Event) { nodes[len(nodes)-1].Fate = draw.Solution }

	ctx, stop := interruptible(0)
	defer stop()
	result, err := search.Run(ctx, board)
	noteDeadEnd(result.Stats)
	notice := fmt.Sprintf("%s, %s, %s", plural(result.Nodes, "node"), plural(result.DeadEnds, "dead end"), plural(result.Solutions, "solution"))
	if err != nil {
		notice = "cut off after " + notice
	}
	return draw.Tree{Nodes: nodes, Notice: notice}, err
}
