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
  backtrack solve -uniform -seed 7 12
  backtrack solve -explain puzzle.txt
  backtrack solve -each -timeout 10s boards/*.param
`

type solveFlags struct {
	searchFlags
	maxNodes                 *uint64
	uniform, unique, explain *bool
}

func (f flags) solve() solveFlags {
	return solveFlags{
		searchFlags: f.search(slices.Concat([]string{auto}, strategyNames(), []string{minConflicts})...),
		maxNodes:    f.Uint64("max-nodes", 0, fmt.Sprintf("stop after this `many` nodes (default no limit),\nor steps of min-conflicts (default %d)", backtrack.DefaultMaxSteps)),
		uniform:     f.Bool("uniform", false, "draw a solution by -seed, each as likely as any other; it takes a count of them all"),
		unique:      f.Bool("unique", false, "with -all, leave out the rotations and reflections of an earlier one; empty boards only"),
		explain:     f.Bool("explain", false, "if there is no solution, print the given queens that are to blame"),
	}
}

func (c console) solve(args []string) error {
	f := c.newFlags("solve", solveHelp).solve()
	in, timeout, format := f.input(), f.timeout(), f.format("list", "grid", "json", "svg")
	each := f.Bool("each", false, aboutEach)
	boards, err := f.parse(args)
	if err != nil {
		return err
	}
	find, err := f.finder()
	switch {
	case err != nil:
		return err
	case *each && f.isSet("format") && *format != "json":
		return f.usageError("-each prints JSON, so it does not go with -format %s", *format)
	case *each:
		return batch{in, *timeout, runtime.GOMAXPROCS(0), f.fill(find, *timeout)}.run(boards)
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
		printer.blamed, err = f.blame(ctx, board)
		if err != nil && *format == "json" {
			printer.blamed = nil // nothing there would show that it is unfinished
		}
		err = noSolution(printer.blamed, err)
	}
	if *f.uniform {
		err = explainStop(err, "while counting the solutions to draw from")
	}
	return cmp.Or(out.write(printer.end(result)), out.flush(), f.explainEnd(result, err))
}

// blame returns the queens to blame on a board without a solution, if they were asked for.
func (f solveFlags) blame(ctx context.Context, b *backtrack.Board) (*backtrack.Board, error) {
	if !*f.explain {
		return nil, nil
	}
	return backtrack.Solver{MaxNodes: *f.maxNodes}.Explain(ctx, b)
}

// noSolution words the verdict, given what blame returned.
func noSolution(blamed *backtrack.Board, err error) error {
	switch {
	case err != nil:
		return explainStop(err, "while looking for the reason that there is no solution, so queens may be blamed needlessly")
	case blamed == nil:
		return errNoSolution
	case blamed.NumQueens() == 1:
		return errNoSolution + ": this one given queen has no completion"
	case blamed.NumQueens() > 1:
		return errNoSolution + verdict(fmt.Sprintf(": these %d given queens have no completion together, and would without any one of them", blamed.NumQueens()))
	case blamed.Size() < 4 && blamed.Size() > 1:
		return errNoSolution + ": no board of this size has one, so no queen is to blame"
	}
	return errNoSolution + ": the blocked squares alone are to blame, and no queen"
}

// fill returns the work of -each.
func (f solveFlags) fill(find finder, timeout time.Duration) func(context.Context, *backtrack.Board, *entry) error {
	return func(ctx context.Context, b *backtrack.Board, e *entry) error {
		ctx, cancel := within(ctx, timeout)
		defer cancel()
		list := []byte("[")
		result, err := find(ctx, b, func(solution *backtrack.Board) error {
			list = append(append(list, jsonColumns(solution)...), ',')
			return nil
		})
		e.Status, e.Nodes, e.Solutions = result.Status.String(), &result.Nodes, append(bytes.TrimSuffix(list, []byte(",")), ']')
		if err == nil && result.Solutions == 0 {
			blamed, err := f.blame(ctx, b)
			if e.stopped = err != nil; blamed != nil && !e.stopped {
				e.Blame = blamed.Columns()
			}
		}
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
