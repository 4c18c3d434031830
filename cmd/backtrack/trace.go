package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

const traceHelp = `Usage: backtrack trace [flags] BOARD

Trace shows the search tree: each queen placed, as row,column, with the dead ends
and solutions marked. The animation is an SVG that plays the search on the board.
Min-conflicts has no tree, so it takes text or animation only. A search past
-max-nodes is cut off, and the exit status is 3.

` + aboutBoard + `
Examples:
  backtrack trace -all 4
  backtrack trace -strategy mrv -format svg 8 > tree.svg
  backtrack trace -constraint forward-checking -format animation 8 > search.svg
  backtrack trace -format dot 6 | dot -Tpdf > tree.pdf
`

const (
	defaultTraceNodes = 2_500 // enough for the whole tree of N=8
	maxTraceNodes     = 100_000
	maxAnimationNodes = defaultTraceNodes // which play for eight minutes
)

type traceFlags struct {
	searchFlags
	in       *input
	format   *string
	maxNodes *uint64
}

func (f flags) trace() traceFlags {
	strategies := append(strategyNames(), minConflicts)
	aboutMaxNodes := fmt.Sprintf("cut the search off after this `many` nodes or steps;\n"+
		"0 is the most: %d, or %d for an animation", maxTraceNodes, maxAnimationNodes)
	return traceFlags{
		searchFlags: f.search(strategies...),
		in:          f.input(),
		format:      f.format("text", "dot", "svg", "animation"),
		maxNodes:    f.Uint64("max-nodes", defaultTraceNodes, aboutMaxNodes),
	}
}

func (c console) trace(args []string) error {
	f := c.newFlags("trace", traceHelp).trace()
	arg, err := f.in.parseOne(args)
	if err != nil {
		return err
	}
	trace, err := f.tracer()
	if err != nil {
		return err
	}
	ctx, stop := interruptible(0)
	defer stop()
	board, err := f.in.board(ctx, arg)
	if err != nil {
		return err
	}
	if board.Size() > draw.MaxBoardSize {
		return badInput("the board size is %d; the limit for a trace is %d", board.Size(), draw.MaxBoardSize)
	}
	output, traceErr := trace(ctx, board, boardTitle(arg, board))
	if err := c.print(output); err != nil {
		return err
	}
	return traceErr
}

// A tracer returns the output for a board, even if it is cut off.
type tracer func(ctx context.Context, b *backtrack.Board, name string) (string, error)

// tracer returns the one that the flags ask for.
func (f traceFlags) tracer() (tracer, error) {
	maxNodes, err := f.nodeLimit()
	if err != nil {
		return nil, err
	}
	if *f.strategy == minConflicts {
		return f.minConflictsTracer(maxNodes)
	}
	return f.searchTracer(maxNodes)
}

func (f traceFlags) nodeLimit() (uint64, error) {
	limit := uint64(maxTraceNodes)
	kind := "a trace"
	if *f.format == "animation" {
		limit = maxAnimationNodes
		kind = "an animation"
	}
	if *f.maxNodes > limit {
		return 0, f.usageError("-max-nodes is %d; the limit for %s is %d", *f.maxNodes, kind, limit)
	}
	return cmp.Or(*f.maxNodes, limit), nil
}

func (f traceFlags) minConflictsTracer(maxSteps uint64) (tracer, error) {
	format := *f.format
	if format != "text" && format != "animation" {
		const noTree = "-format %s draws a tree, and min-conflicts has none: choose text or animation"
		return nil, f.usageError(noTree, format)
	}
	if err := f.checkMinConflicts(); err != nil {
		return nil, err
	}
	solver := backtrack.MinConflicts{Seed: *f.seed, MaxSteps: maxSteps}
	return func(ctx context.Context, b *backtrack.Board, name string) (string, error) {
		recorder := newStepRecorder()
		solver.OnStep = recorder.step
		result, err := solver.Solve(ctx, b)
		film := recorder.film(b, result, err)
		film.Title = fmt.Sprintf("%s, min-conflicts, seed %d", name, solver.Seed)
		if format == "text" {
			return film.Text(), f.explainEnd(result, err)
		}
		return film.SVG(), f.explainEnd(result, err)
	}, nil
}

func (f traceFlags) searchTracer(maxNodes uint64) (tracer, error) {
	search, err := f.search()
	if err != nil {
		return nil, err
	}
	search.MaxNodes = maxNodes
	about := fmt.Sprintf(", strategy %s, order %s", *f.strategy, *f.order)
	if search.Constraint != nil {
		about += ", constraint " + *f.constraint
	}
	return func(ctx context.Context, b *backtrack.Board, name string) (string, error) {
		if *f.format == "animation" {
			film, err := filmSearch(ctx, search, b)
			film.Title = name + about
			return film.SVG(), explainStop(err, "so the animation is cut off")
		}
		tree, err := growTree(ctx, search, b)
		tree.Title = name + about
		return renderTree(tree, *f.format), explainStop(err, "so the tree is cut off")
	}, nil
}

func renderTree(tree draw.Tree, format string) string {
	switch format {
	case "dot":
		return tree.DOT()
	case "svg":
		return tree.SVG()
	}
	return tree.Text()
}

// growTree records a search through its callbacks.
func growTree(ctx context.Context, search backtrack.Search, board *backtrack.Board) (draw.Tree, error) {
	nodes := []draw.Node{{Label: "start"}}
	var deadEnds uint64
	// The search finds a dead end just after a node, so it shows in the next event.
	noteDeadEnd := func(stats backtrack.Stats) {
		if stats.DeadEnds > deadEnds {
			nodes[len(nodes)-1].Fate = draw.DeadEnd
			deadEnds = stats.DeadEnds
		}
	}
	search.OnNode = func(e backtrack.Event) {
		nodes = append(nodes, draw.Node{Depth: e.Depth, Label: fmt.Sprintf("%d,%d", e.Square.Row, e.Square.Col)})
	}
	search.OnBacktrack = func(e backtrack.Event) { noteDeadEnd(e.Stats) }
	search.OnSolution = func(backtrack.Event) { nodes[len(nodes)-1].Fate = draw.Solution }

	result, err := search.Run(ctx, board)
	noteDeadEnd(result.Stats)
	return draw.Tree{Nodes: nodes, Notice: searchNotice(result, err)}, err
}

func searchNotice(result backtrack.Result, err error) string {
	notice := strings.Join([]string{
		plural(result.Nodes, "node"),
		plural(result.DeadEnds, "dead end"),
		plural(result.Solutions, "solution"),
	}, ", ")
	if err != nil {
		notice = "cut off after " + notice
	}
	return notice
}
