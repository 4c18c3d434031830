package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/backtrack/backtrack"
)

const solveHelp = `Usage: backtrack solve [flags] BOARD
       backtrack solve -each [flags] BOARD...

Solve prints a solution as the column of each row's queen, or proves that there
is none and exits with 1. The auto strategy takes the fastest way. The
min-conflicts strategy proves nothing: if its steps run out, it exits with 3.

` + aboutBoard + `
Examples:
  backtrack solve 1000000
  backtrack solve -all -format grid puzzle.txt
  backtrack solve -strategy mrv -order center-out -format json 100
  backtrack solve -each -timeout 10s boards/*.param
`

// A finder looks for solutions of a board, and hands them to found until that fails.
type finder func(ctx context.Context, b *backtrack.Board, found func(*backtrack.Board) error) (backtrack.Result, error)

func (c console) solve(args []string) error {
	f := c.newFlags("solve", solveHelp).search(slices.Concat([]string{auto}, strategyNames(), []string{minConflicts})...)
	maxNodes := f.Uint64("max-nodes", 0, fmt.Sprintf("stop after this `many` nodes (default no limit),\nor steps of min-conflicts (default %d)", backtrack.DefaultMaxSteps))
	in, timeout, format := f.input(), f.timeout(), f.format("list", "grid", "json", "svg")
	each := f.Bool("each", false, aboutEach)
	boards, err := f.parse(args)
	if err != nil {
		return err
	}
	find, err := f.finder(*maxNodes)
	switch {
	case err != nil:
		return err
	case *each && f.isSet("format") && *format != "json":
		return f.usageError("-each prints JSON, so it does not go with -format %s", *format)
	case *each:
		return batch{in, *timeout, runtime.GOMAXPROCS(0), find.fill(*timeout)}.run(boards)
	}
	arg, err := in.one(boards)
	if err != nil {
		return err
	}

	ctx, stop := interruptible(*timeout)
	defer stop()
	board, err := in.board(ctx, arg)
	if errors.Is(err, errStopped) && *format == "json" {
		return cmp.Or(c.print((&printer{format: *format}).end(backtrack.Result{Status: backtrack.Canceled})), err)
	} else if err != nil {
		return err
	}
	printer, err := c.newPrinter(*format, boardTitle(arg, board), board)
	if err != nil {
		return err
	}
	out := newPromptWriter(c.out, stop)
	result, err := find(ctx, board, func(solution *backtrack.Board) error {
		text, err := printer.solution(solution)
		return cmp.Or(err, out.write(text))
	})
	if result.Status == backtrack.Failed {
		return err
	}
	if err == nil && result.Solutions == 0 {
		err = errNoSolution
	}
	return cmp.Or(out.write(printer.end(result)), out.flush(), f.explainEnd(result, err))
}

// fill returns the work of -each.
func (find finder) fill(timeout time.Duration) func(context.Context, *backtrack.Board, *entry) error {
	return func(ctx context.Context, b *backtrack.Board, e *entry) error {
		ctx, cancel := within(ctx, timeout)
		defer cancel()
		list := []byte("[")
		result, err := find(ctx, b, func(solution *backtrack.Board) error {
			list = append(append(list, jsonColumns(solution)...), ',')
			return nil
		})
		e.Status, e.Nodes, e.Solutions = result.Status.String(), &result.Nodes, append(bytes.TrimSuffix(list, []byte(",")), ']')
		return err
	}
}

// explainEnd is explainStop with the work that the strategy did.
func (f searchFlags) explainEnd(result backtrack.Result, err error) error {
	work := "node"
	if *f.strategy == minConflicts {
		work = "step"
		if result.Status == backtrack.Stopped && result.Nodes == 0 { // no limit would help
			return fmt.Errorf("%w: %s", errStopped, err.Error())
		}
	}
	return explainStop(err, fmt.Sprintf("after %s and %s", plural(result.Nodes, work), plural(result.Solutions, "solution")))
}

func (f searchFlags) finder(maxNodes uint64) (finder, error) {
	if *f.strategy == minConflicts {
		return solverFinder(backtrack.MinConflicts{Seed: *f.seed, MaxSteps: maxNodes}.Solve), f.checkMinConflicts()
	}
	if *f.strategy == auto && !*f.all && *f.constraint == noConstraint {
		if f.isSet("order") {
			return nil, f.usageError("-order has no effect on the auto strategy: name a -strategy too, one that searches")
		}
		return solverFinder(backtrack.Solver{Seed: *f.seed, MaxNodes: maxNodes}.Solve), nil
	}
	search, err := f.search()
	search.MaxNodes = maxNodes
	return searchFinder(search), err
}

func solverFinder(solve func(context.Context, *backtrack.Board) (backtrack.Result, error)) finder {
	return func(ctx context.Context, b *backtrack.Board, found func(*backtrack.Board) error) (backtrack.Result, error) {
		result, err := solve(ctx, b)
		if result.Solution != nil {
			err = found(result.Solution)
		}
		return result, err
	}
}

func searchFinder(search backtrack.Search) finder {
	return func(ctx context.Context, b *backtrack.Board, found func(*backtrack.Board) error) (backtrack.Result, error) {
		run, err := search.Start(b)
		if err != nil {
			return run.Result(), err
		}
		for solution := range run.Solutions(ctx) {
			if err = found(solution); err != nil {
				break
			}
		}
		return run.Result(), cmp.Or(err, run.Err())
	}
}
