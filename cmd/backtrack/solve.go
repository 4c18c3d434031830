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

Solve prints a solution as the column of each row's queen, or proves that there
is none and exits with 1. The auto strategy takes the fastest way. The
min-conflicts strategy proves nothing: if its steps run out, it exits with 3.

` + aboutBoard + `
Examples:
  backtrack solve 1000000
  backtrack solve -all -format grid puzzle.txt
  backtrack solve -strategy mrv -order center-out -format json 100
  backtrack solve -strategy mrv -inference mac -order shuffled -search luby 500
  backtrack solve -uniform -seed 7 12
  backtrack solve -explain puzzle.txt
  backtrack solve -each -timeout 10s boards/*.param
`

type solveFlags struct {
	searchFlags
	in                             *input
	timeout                        *time.Duration
	format, driver                 *string
	workers                        *int
	maxNodes                       *uint64
	each, uniform, unique, explain *bool
}

func (f flags) solve() solveFlags {
	strategies := slices.Concat([]string{auto}, strategyNames(), []string{minConflicts})
	aboutMaxNodes := fmt.Sprintf("stop after this `many` nodes (default no limit),\n"+
		"or steps of min-conflicts (default %d)", backtrack.DefaultMaxSteps)
	const (
		aboutSearch  = "how to walk the tree, by `name`; dfs is depth first, luby restarts a shuffled\nsearch, and lds is limited discrepancy"
		aboutUniform = "draw a solution by -seed, each as likely as any other; it takes a count of them all"
		aboutUnique  = "with -all, leave out the rotations and reflections of an earlier one; empty boards only"
		aboutExplain = "if there is no solution, print the given queens that are to blame"
	)
	return solveFlags{
		searchFlags: f.search(strategies...),
		in:          f.input(),
		timeout:     f.timeout(),
		format:      f.format("list", "grid", "json", "svg"),
		driver:      f.oneOf("search", aboutSearch, searchNames()...),
		workers:     f.workers(),
		maxNodes:    f.Uint64("max-nodes", 0, aboutMaxNodes),
		each:        f.Bool("each", false, aboutEach),
		uniform:     f.Bool("uniform", false, aboutUniform),
		unique:      f.Bool("unique", false, aboutUnique),
		explain:     f.Bool("explain", false, aboutExplain),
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

// printSolutions prints each as it is found, and then how the search ended.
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
			p.blamed = nil // nothing there would show that it is unfinished
		}
		err = noSolution(p.blamed, err)
	}
	if *f.uniform {
		err = explainStop(err, "while counting the solutions to draw from")
	}
	writeErr := out.write([]byte(p.end(result)))
	flushErr := out.flush()
	return cmp.Or(writeErr, flushErr, f.explainEnd(result, err))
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
	if err != nil {
		const howFar = "while looking for the reason that there is no solution, so queens may be blamed needlessly"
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
		return "this one given queen has no completion"
	case queens > 1:
		const format = "these %d given queens have no completion together, and would without any one of them"
		return fmt.Sprintf(format, queens)
	case blamed.Size() == 2 || blamed.Size() == 3:
		return "no board of this size has one, so no queen is to blame"
	}
	return "the blocked squares alone are to blame, and no queen"
}

func (f solveFlags) solveEach(find finder, boards []string) error {
	if f.isSet("format") && *f.format != "json" {
		return f.usageError("-each prints JSON, so it does not go with -format %s", *f.format)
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
		e.stopped = true // but the status stays, since the proof is complete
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
