package main

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/backtrack/backtrack"
)

const traceHelp = `Usage: backtrack trace [flags] BOARD

Trace shows the search tree. Each node is one queen placed, written as
row,column. Dead ends and solutions are marked. The animation format is an SVG
image that plays the search on the board. With -search luby or lds, each run or
round has a tree of its own.

The min-conflicts strategy has no tree, so its only formats are text and
animation. A search that needs more than -max-nodes nodes is cut off, and trace
then exits with status 3.

` + aboutBoard + `
Examples:
  backtrack trace -all 4
  backtrack trace -strategy mrv -format svg 8 > tree.svg
  backtrack trace -all -depth 2 -constraint unique -format svg 8 > top.svg
  backtrack trace -constraint forward-checking -format animation 8 > search.svg
  backtrack trace -search lds -format svg 6 > rounds.svg
  backtrack trace -format dot 6 | dot -Tpdf > tree.pdf
`

const (
	defaultTraceNodes  = 2_500      // This is enough for the whole tree of N=8.
	defaultFoldedNodes = 10_000_000 // This default for -depth is enough for the whole tree of N=13.
)

type traceFlags struct {
	*searchFlags
	depth    int
	maxNodes uint64
}

func defineTrace(common *flags) action {
	aboutMaxNodes := fmt.Sprintf("cut the search off after `N` nodes, or N steps of min-conflicts;\n"+
		"0 means the maximum, which is %d, or %d for an animation;\n"+
		"with -depth, N has no maximum and defaults to %d instead",
		backtrack.MaxTraceNodes, backtrack.MaxAnimationNodes, defaultFoldedNodes)
	f := &traceFlags{searchFlags: common.defineSearch(append(strategies.names(), minConflicts)...)}
	f.IntVar(&f.depth, "depth", 0, "show only the counts of the subtrees below depth `D`; 0 shows every node")
	f.Uint64Var(&f.maxNodes, "max-nodes", defaultTraceNodes, aboutMaxNodes)
	f.defineTimeout()
	f.defineFormat("text", "dot", "svg", "animation", "json")
	return f.run
}

var traceWriters = map[string]func(*backtrack.Trace, io.Writer) error{
	"text":      (*backtrack.Trace).WriteText,
	"dot":       (*backtrack.Trace).WriteDOT,
	"svg":       (*backtrack.Trace).WriteSVG,
	"animation": (*backtrack.Trace).WriteAnimation,
	"json":      (*backtrack.Trace).WriteJSON,
}

func (f *traceFlags) run(ctx context.Context, boards []string) error {
	if f.strategy == minConflicts && (f.depth != 0 || *f.format != "text" && *f.format != "animation") {
		return f.usageError("-depth and the formats dot, svg and json need a tree, and min-conflicts has none")
	}
	maxNodes, err := f.nodeLimit()
	if err := cmp.Or(err, f.checkMethod()); err != nil {
		return err
	}
	board, err := f.board(ctx, boards[0])
	if err != nil {
		return err
	}
	if board.Size() > backtrack.MaxPictureSize {
		return badInput("the board size is %d; the limit for a trace is %d", board.Size(), backtrack.MaxPictureSize)
	}
	trace, traceErr := f.record(ctx, board, maxNodes)
	if trace == nil {
		return traceErr
	}
	trace.Title = boardTitle(boards[0], board) + ", " + f.about()
	if err := traceWriters[*f.format](trace, f.console.out); err != nil {
		return err
	}
	switch {
	case f.strategy == minConflicts:
		return f.explainEnd(trace.Result, traceErr)
	case *f.format == "animation":
		return explainStop(traceErr, "so the animation is cut off")
	}
	return explainStop(traceErr, "so the tree is cut off")
}

// about describes the search, for the title of the trace.
func (f *traceFlags) about() string {
	if f.strategy == minConflicts {
		return fmt.Sprint("min-conflicts, seed ", f.seed)
	}
	about := fmt.Sprintf("strategy %s, order %s", f.strategy, cmp.Or(f.order, orders[0].name))
	for _, part := range [][2]string{{"constraint", f.constraint}, {"inference", f.inference}, {"search", f.driver}} {
		if isChosen(part[1]) {
			about += ", " + part[0] + " " + part[1]
		}
	}
	return about
}

// record runs the search that the flags ask for, and returns its trace.
func (f *traceFlags) record(ctx context.Context, b *backtrack.Board, maxNodes uint64) (*backtrack.Trace, error) {
	switch {
	case f.strategy == minConflicts:
		return backtrack.MinConflicts{Seed: f.seed, MaxSteps: maxNodes}.Trace(ctx, b)
	case isChosen(f.driver):
		return f.drive(f.search(maxNodes)).TraceToDepth(ctx, b, f.depth)
	}
	return f.search(maxNodes).TraceToDepth(ctx, b, f.depth)
}

func (f *traceFlags) nodeLimit() (uint64, error) {
	limit := uint64(backtrack.MaxTraceNodes)
	kind := "a trace"
	if *f.format == "animation" {
		limit = backtrack.MaxAnimationNodes
		kind = "an animation"
	}
	switch {
	case f.depth > 0 && f.isSet("max-nodes"):
		return f.maxNodes, nil
	case f.depth > 0:
		return defaultFoldedNodes, nil
	case f.maxNodes > limit:
		return 0, f.usageError("-max-nodes is %d; the limit for %s is %d", f.maxNodes, kind, limit)
	}
	return cmp.Or(f.maxNodes, limit), nil
}
