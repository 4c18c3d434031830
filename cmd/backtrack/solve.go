package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
	*searchFlags
	workers                         int
	maxNodes, maxSolutions          uint64
	uniform, least, unique, explain bool
}

func defineSolve(common *flags) action {
	aboutMaxNodes := fmt.Sprintf("stop after `N` nodes, where a node is one queen placed (default no limit),\n"+
		"or after N steps of min-conflicts (default %d)", backtrack.DefaultMaxSteps)
	const (
		aboutUniform = "choose a solution uniformly at random, using -seed; this has to count\nall the solutions first"
		aboutUnique  = "with -all, leave out rotations and reflections of earlier solutions\n(empty boards only)"
		aboutExplain = "if there is no solution, print a minimal set of the given queens that\ncannot be completed"
	)
	choices := slices.Concat([]string{auto}, strategies.names(), []string{minConflicts})
	f := &solveFlags{searchFlags: common.defineSearch(choices...)}
	f.workersVar(&f.workers, "all with -all or -each, and otherwise 1")
	f.Uint64Var(&f.maxNodes, "max-nodes", 0, aboutMaxNodes)
	f.Uint64Var(&f.maxSolutions, "max-solutions", 0, "with -all, stop after `K` solutions (default no limit)")
	f.BoolVar(&f.each, "each", false, aboutEach)
	f.BoolVar(&f.uniform, "uniform", false, aboutUniform)
	f.BoolVar(&f.least, "least", false, "find the solution that sorts first, which is the first in row order")
	f.BoolVar(&f.unique, "unique", false, aboutUnique)
	f.BoolVar(&f.explain, "explain", false, aboutExplain)
	f.defineTimeout()
	f.defineFormat("list", "grid", "json", "svg", "positions")
	return f.run
}

// check returns an error if the flags do not go together.
func (f *solveFlags) check() error {
	switch {
	case f.unique && !f.all:
		return f.usageError("-unique needs -all")
	case f.isSet("max-solutions") && !f.all:
		return f.usageError("-max-solutions needs -all")
	case f.explain && *f.format == "positions":
		return f.usageError("-explain prints a board with open columns, which -format positions cannot show")
	case f.least:
		return f.refuseWith("least", "all", "uniform", "seed", "strategy", "order", "constraint", "inference", "search")
	case f.uniform:
		return f.refuseWith("uniform", "all", "strategy", "order", "constraint", "inference", "search", "max-nodes")
	case f.explain && f.strategy == minConflicts:
		return f.usageError("-explain needs a proof that there is no solution, and min-conflicts gives none")
	case !f.usesSolver():
		return f.checkMethod()
	case f.isSet("order"):
		return f.usageError("-order has no effect on the auto strategy; also give a -strategy such as mrv")
	}
	return nil
}

// usesSolver reports whether the flags leave the choice of a method to the library's Solver.
func (f *solveFlags) usesSolver() bool {
	return f.strategy == auto && !f.all && !isChosen(f.constraint) && !isChosen(f.inference) && !isChosen(f.driver)
}

func (f *solveFlags) run(ctx context.Context, boards []string) error {
	if err := f.check(); err != nil {
		return err
	}
	if f.each {
		return batch{flags: f.flags, atOnce: f.workers, parse: f.parseBoards, work: f.fillEntry}.run(ctx, boards)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	p := printer{console: f.console, format: *f.format, stop: stop}
	board, err := f.board(ctx, boards[0])
	if errors.Is(err, errStopped) && p.format == "json" {
		// A program that reads the output still gets its object.
		p.end(backtrack.Result{Status: backtrack.Canceled}, nil)
	}
	if err != nil {
		return err
	}
	// A board that is too large for the format is refused before any time is spent on the search.
	limits := map[string]int{"grid": backtrack.MaxGridSize, "svg": backtrack.MaxPictureSize}
	if limit, limited := limits[p.format]; limited && board.Size() > limit {
		return badInput("the board size is %d; the limit for -format %s is %d", board.Size(), p.format, limit)
	}
	p.picture = backtrack.Picture{Title: boardTitle(boards[0], board), Puzzle: board}

	result, err := f.find(ctx, board, p.print)
	if result.Status == backtrack.Failed {
		return err
	}
	var blamed *backtrack.Board
	switch {
	case errors.Is(context.Cause(ctx), errStopped): // The printer stopped the search.
		err = context.Cause(ctx)
	case err == nil && result.Solutions == 0:
		blamed, err = f.blame(ctx, board)
		if err != nil && p.format == "json" {
			blamed = nil // The JSON has no way to show that the explanation is unfinished.
		}
		err = noSolution(blamed, err)
	case f.uniform:
		err = explainStop(err, "while counting the solutions to choose from")
	}
	p.end(result, blamed)
	return f.explainEnd(result, err)
}

// find looks for solutions of a board, and calls found for each one. The board that found receives
// is valid only during the call.
func (f *solveFlags) find(
	ctx context.Context, b *backtrack.Board, found func(*backtrack.Board),
) (result backtrack.Result, err error) {
	search := f.search(f.maxNodes)
	solver := backtrack.Solver{Seed: f.seed, MaxNodes: f.maxNodes, Least: f.least, Uniform: f.uniform}
	switch {
	case f.least && !f.each:
		line := progressBar{console: f.console}
		result, err = solver.SolveWithProgress(ctx, b, func(row int) {
			if row%(b.Size()/1000+1) == 0 { // A huge board would spend its time on drawing.
				line.draw(fmt.Sprintf("at row %d of %d", row, b.Size()))
			}
		})
		line.erase()
	case f.usesSolver():
		result, err = solver.Solve(ctx, b)
	case f.strategy == minConflicts:
		result, err = backtrack.MinConflicts{Seed: f.seed, MaxSteps: f.maxNodes}.Solve(ctx, b)
	case isChosen(f.driver):
		result, err = f.drive(search).Solve(ctx, b)
	default:
		search.OnSolution = func(e backtrack.Event) { found(e.Board) }
		return f.depthFirst(search).Run(ctx, b)
	}
	if result.Solution != nil {
		found(result.Solution)
	}
	return result, err
}

// depthFirst applies to a search the flags that only a depth-first search honors.
func (f *solveFlags) depthFirst(search backtrack.Search) backtrack.Search {
	if f.all {
		search.MaxSolutions = f.maxSolutions
	}
	if f.unique {
		search.Constraint = backtrack.AllOf(backtrack.Unique{}, search.Constraint)
	}
	if f.unique && f.strategy == auto {
		search.Strategy = backtrack.RowOrder{} // Row order yields the solutions sorted.
	}
	// With -each, every worker has a board of its own, so no single search is split among workers.
	if !f.each && (f.all || f.isSet("workers")) {
		search.Workers = f.workers
	}
	return search
}

// blame takes a board that has no solution, and returns a board with a minimal set of its queens
// that cannot be completed. It returns nil unless -explain is set.
func (f *solveFlags) blame(ctx context.Context, b *backtrack.Board) (*backtrack.Board, error) {
	if !f.explain {
		return nil, nil
	}
	return backtrack.Solver{MaxNodes: f.maxNodes}.Explain(ctx, b)
}

// noSolution returns the error that says that there is no solution, and why. Its arguments are the
// results of blame.
func noSolution(blamed *backtrack.Board, err error) error {
	const howFar = "while looking for the reason that there is no solution, so more queens may be blamed than necessary"
	const several = ": these %d given queens cannot be completed together; removing %s makes the board solvable"
	switch queens := blamed.NumQueens(); {
	case err != nil:
		return explainStop(err, howFar)
	case blamed == nil:
		return errNoSolution
	case queens == 1:
		return errNoSolution + ": this one given queen cannot be part of any solution"
	case queens == 2:
		return errNoSolution + verdict(fmt.Sprintf(several, queens, "either one"))
	case queens > 2:
		return errNoSolution + verdict(fmt.Sprintf(several, queens, "any one of them"))
	case blamed.Size() == 2 || blamed.Size() == 3:
		return errNoSolution + ": no board of this size has a solution, so no queen is to blame"
	}
	return errNoSolution + ": the blocked squares alone make the board unsolvable, so no queen is to blame"
}

func (f *solveFlags) fillEntry(ctx context.Context, given backtrack.Answer, e *entry) error {
	ctx, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()
	list := []byte("[")
	result, err := f.find(ctx, given.Board, func(solution *backtrack.Board) {
		if len(list) > 1 {
			list = append(list, ',')
		}
		list = appendJSONColumns(list, solution)
	})
	list = append(list, ']')
	e.Status = result.Status.String()
	e.Nodes = &result.Nodes
	e.Solutions = list
	if err != nil || result.Solutions > 0 {
		return err
	}

	blamed, err := f.blame(ctx, given.Board)
	if isStop(err) {
		e.stopped = true // Only the explanation was stopped. The proof is complete, so the status stays.
		return nil
	}
	if err == nil {
		e.Blame = blamed.Columns()
	}
	return err
}
