package main

import (
	"cmp"
	"context"
	"fmt"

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

func (c console) trace(args []string) error {
	f := c.newFlags("trace", traceHelp).search(append(strategyNames(), minConflicts)...)
	maxNodes := f.Uint64("max-nodes", defaultTraceNodes, fmt.Sprintf("cut the search off after this `many` nodes or steps;\n0 is the most: %d, or %d for an animation", maxTraceNodes, maxAnimationNodes))
	in, format := f.input(), f.format("text", "dot", "svg", "animation")
	arg, err := in.parseOne(args)
	if err != nil {
		return err
	}
	limit, limited := uint64(maxTraceNodes), "a trace"
	if *format == "animation" {
		limit, limited = maxAnimationNodes, "an animation"
	}
	if *maxNodes > limit {
		return f.usageError("-max-nodes is %d; the limit for %s is %d", *maxNodes, limited, limit)
	}
	trace, err := f.tracer(*format, cmp.Or(*maxNodes, limit))
	if err != nil {
		return err
	}
	ctx, stop := interruptible(0)
	defer stop()
	board, err := in.board(ctx, arg)
	if err != nil {
		return err
	}
	if board.Size() > draw.MaxBoardSize {
		return badInput("the board size is %d; the limit for a trace is %d", board.Size(), draw.MaxBoardSize)
	}
	output, err := trace(ctx, board, boardTitle(arg, board))
	return cmp.Or(c.print(output), err)
}

// A tracer returns the output for a board, even if it is cut off.
type tracer func(ctx context.Context, b *backtrack.Board, name string) (string, error)

func (f searchFlags) tracer(format string, maxNodes uint64) (tracer, error) {
	if *f.strategy == minConflicts {
		render := map[string]func(draw.Film) string{"text": draw.Film.Text, "animation": draw.Film.SVG}[format]
		if render == nil {
			return nil, f.usageError("-format %s draws a tree, and min-conflicts has none: choose text or animation", format)
		}
		return func(ctx context.Context, b *backtrack.Board, name string) (string, error) {
			film, result, err := filmMinConflicts(ctx, backtrack.MinConflicts{Seed: *f.seed, MaxSteps: maxNodes}, b)
			film.Title = fmt.Sprintf("%s, min-conflicts, seed %d", name, *f.seed)
			return render(film), f.explainEnd(result, err)
		}, f.checkMinConflicts()
	}

	search, err := f.search()
	search.MaxNodes = maxNodes
	about := fmt.Sprintf(", strategy %s, order %s", *f.strategy, *f.order)
	if search.Constraint != nil {
		about += ", constraint " + *f.constraint
	}
	return func(ctx context.Context, b *backtrack.Board, name string) (string, error) {
		if format == "animation" {
			film, err := filmSearch(ctx, search, b)
			film.Title = name + about
			return film.SVG(), explainStop(err, "so the animation is cut off")
		}
		tree, err := growTree(ctx, search, b)
		tree.Title = name + about
		render := map[string]func() string{"text": tree.Text, "dot": tree.DOT, "svg": tree.SVG}[format]
		return render(), explainStop(err, "so the tree is cut off")
	}, err
}

// growTree records a search through its callbacks.
func growTree(ctx context.Context, search backtrack.Search, board *backtrack.Board) (draw.Tree, error) {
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

	result, err := search.Run(ctx, board)
	noteDeadEnd(result.Stats)
	return draw.Tree{Nodes: nodes, Notice: searchNotice(result, err)}, err
}

func searchNotice(result backtrack.Result, err error) string {
	notice := fmt.Sprintf("%s, %s, %s", plural(result.Nodes, "node"), plural(result.DeadEnds, "dead end"), plural(result.Solutions, "solution"))
	if err != nil {
		notice = "cut off after " + notice
	}
	return notice
}
