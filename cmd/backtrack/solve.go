package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/backtrack/backtrack"
)

const solveHelp = `Usage: backtrack solve [flags] BOARD
       backtrack solve -each [flags] BOARD...

Solve prints a solution as a list that gives the column of each row's queen. If
solve proves that there is no solution, it exits with status 1. The positions
format gives the row of each column's queen instead, counted from 1 at the
bottom, as in (5 7 2 6 3 1 4 8).

The default strategy, auto, picks the fastest method for the board. The
min-conflicts strategy cannot prove that there is no solution: if it runs out of
steps, solve exits with status 3.

` + aboutBoard + `
Examples:
  backtrack solve 1000000
  backtrack solve -all -format grid puzzle.txt
  backtrack solve -strategy mrv -order center-out -format json 100
  backtrack solve -strategy mrv -inference mac -order shuffled -search luby 500
  backtrack solve -uniform -seed 7 12
  backtrack solve -least 62
  backtrack solve -explain puzzle.txt
  backtrack solve -each -timeout 10s boards/*.param
`

type solveFlags struct {
	searchFlags
	in                             *input
	timeout                        *time.Duration
	format                         *string
	workers                        *int
	maxNodes, maxSolutions         *uint64
	each, uniform, unique, explain *bool
	least                          *bool
}

func (f flags) solve() solveFlags {
	aboutMaxNodes := fmt.Sprintf("stop after `N` nodes, where a node is one queen placed (default no limit),\n"+
		"or after N steps of min-conflicts (default %d)", backtrack.DefaultMaxSteps)
	const (
		aboutUniform = "choose a solution uniformly at random, using -seed; this has to count\nall the solutions first"
		aboutUnique  = "with -all, leave out rotations and reflections of earlier solutions\n(empty boards only)"
		aboutExplain = "if there is no solution, print a minimal set of the given queens that\ncannot be completed"
	)
	workers := new(int)
	f.workersVar(workers, "all with -all or -each, and otherwise 1")
	return solveFlags{
		searchFlags:  f.searchFlags(slices.Concat([]string{auto}, strategies.names(), []string{minConflicts})...),
		in:           f.input(),
		timeout:      f.timeout(),
		format:       f.format("list", "grid", "json", "svg", "positions"),
		workers:      workers,
		maxNodes:     f.Uint64("max-nodes", 0, aboutMaxNodes),
		maxSolutions: f.Uint64("max-solutions", 0, "with -all, stop after `K` solutions (default no limit)"),
		each:         f.Bool("each", false, aboutEach),
		uniform:      f.Bool("uniform", false, aboutUniform),
		least:        f.Bool("least", false, "find the solution that sorts first, which is the first in row order"),
		unique:       f.Bool("unique", false, aboutUnique),
		explain:      f.Bool("explain", false, aboutExplain),
	}
}

func (c console) solve(args []string) error {
	f := c.newFlags("solve", solveHelp).solve()
	boards, err := f.parse(args)
	if err != nil {
		return err
	}
	find, err := f.finder()
	if err != nil {
		return err
	}
	if *f.each {
		return f.solveEach(find, boards)
	}
	arg, err := f.in.one(boards)
	if err != nil {
		return err
	}
	return c.solveOne(f, find, arg)
}

func (c console) solveOne(f solveFlags, find finder, arg string) error {
	ctx, stop := c.interruptible(*f.timeout)
	defer stop()
	board, err := f.in.board(ctx, arg)
	if errors.Is(err, errStopped) && *f.format == "json" {
		// A program that reads the output still gets its object.
		empty := printer{format: "json"}
		printErr := c.print(empty.end(backtrack.Result{Status: backtrack.Canceled}))
		return cmp.Or(printErr, err)
	}
	if err != nil {
		return err
	}
	printer, err := c.newPrinter(*f.format, boardTitle(arg, board), board)
	if err != nil {
		return err
	}
	return f.printSolutions(ctx, find, printer, newPromptWriter(c.out, stop))
}

// printSolutions prints each solution as it is found, and then prints how the search ended.
func (f solveFlags) printSolutions(ctx context.Context, find finder, p *printer, out *promptWriter) error {
	result, err := find(ctx, p.start, func(solution *backtrack.Board) error {
		text, err := p.solution(solution)
		if err != nil {
			return err
		}
		return out.write(text)
	})
	if result.Status == backtrack.Failed {
		return err
	}
	if err == nil && result.Solutions == 0 {
		p.blamed, err = f.blame(ctx, p.start)
		if err != nil && p.format == "json" {
			p.blamed = nil // The JSON has no way to show that the explanation is unfinished.
		}
		err = noSolution(p.blamed, err)
	}
	if *f.uniform {
		err = explainStop(err, "while counting the solutions to choose from")
	}
	writeErr := out.write([]byte(p.end(result)))
	flushErr := out.flush()
	return cmp.Or(writeErr, flushErr, f.explainEnd(result, err))
}

// blame takes a board that has no solution, and returns a board with a minimal set of its queens
// that cannot be completed. It returns nil unless -explain is set.
func (f solveFlags) blame(ctx context.Context, b *backtrack.Board) (*backtrack.Board, error) {
	if !*f.explain {
		return nil, nil
	}
	return backtrack.Solver{MaxNodes: *f.maxNodes}.Explain(ctx, b)
}

// noSolution returns the error that says that there is no solution, and why. Its arguments are the
// results of blame.
func noSolution(blamed *backtrack.Board, err error) error {
	if err != nil {
		const howFar = "while looking for the reason that there is no solution, " +
			"so more queens may be blamed than necessary"
		return explainStop(err, howFar)
	}
	if blamed == nil {
		return errNoSolution
	}
	return errNoSolution + ": " + verdict(reason(blamed))
}

func reason(blamed *backtrack.Board) string {
	queens := blamed.NumQueens()
	switch {
	case queens == 1:
		return "this one given queen cannot be part of any solution"
	case queens > 1:
		which := "any one of them"
		if queens == 2 {
			which = "either one"
		}
		const format = "these %d given queens cannot be completed together; removing %s makes the board solvable"
		return fmt.Sprintf(format, queens, which)
	case blamed.Size() == 2 || blamed.Size() == 3:
		return "no board of this size has a solution, so no queen is to blame"
	}
	return "the blocked squares alone make the board unsolvable, so no queen is to blame"
}

func (f solveFlags) solveEach(find finder, boards []string) error {
	if f.isSet("format") && *f.format != "json" {
		return f.usageError("-each prints JSON, so it cannot be used with -format %s", *f.format)
	}
	b := batch{input: f.in, timeout: *f.timeout, atOnce: *f.workers, boardsOf: f.in.parseBoards}
	b.work = func(ctx context.Context, given backtrack.Answer, e *entry) error {
		return f.fillEntry(ctx, find, given.Board, e)
	}
	return b.run(boards)
}

func (f solveFlags) fillEntry(ctx context.Context, find finder, b *backtrack.Board, e *entry) error {
	ctx, cancel := within(ctx, *f.timeout)
	defer cancel()
	list := []byte("[")
	result, err := find(ctx, b, func(solution *backtrack.Board) error {
		if len(list) > 1 {
			list = append(list, ',')
		}
		list = appendJSONColumns(list, solution)
		return nil
	})
	list = append(list, ']')
	e.Status = result.Status.String()
	e.Nodes = &result.Nodes
	e.Solutions = list
	if err != nil || result.Solutions > 0 {
		return err
	}

	blamed, err := f.blame(ctx, b)
	if _, isStop := stopCause(err); isStop {
		e.stopped = true // Only the explanation was stopped. The proof is complete, so the status stays.
		return nil
	}
	if err != nil {
		return err
	}
	if blamed != nil {
		e.Blame = blamed.Columns()
	}
	return nil
}
