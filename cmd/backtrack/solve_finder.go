package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/backtrack/backtrack"
)

// A finder looks for solutions of a board, and calls found for each one. It stops if found returns
// an error. The board that found receives is valid only during the call.
type finder func(ctx context.Context, b *backtrack.Board, found onSolution) (backtrack.Result, error)

type onSolution func(*backtrack.Board) error

// finder returns the finder that the flags ask for.
func (f solveFlags) finder() (finder, error) {
	switch {
	case *f.unique && !*f.all:
		return nil, f.usageError("-unique needs -all")
	case f.isSet("max-solutions") && !*f.all:
		return nil, f.usageError("-max-solutions needs -all")
	case *f.explain && *f.format == "positions":
		return nil, f.usageError("-explain prints a board with open columns, which -format positions cannot show")
	case *f.least:
		return f.leastFinder()
	case *f.uniform:
		return f.uniformFinder()
	case f.strategy == minConflicts:
		return f.minConflictsFinder()
	case f.strategy == auto && !*f.all && !isChosen(f.constraint) && !isChosen(f.inference) && !isChosen(f.driver):
		return f.autoFinder()
	}
	search, err := f.search(*f.maxNodes)
	if err != nil {
		return nil, err
	}
	if driver := f.drive(search); driver != nil {
		return solverFinder(driver.Solve), nil
	}
	if *f.all {
		search.MaxSolutions = *f.maxSolutions
	}
	if *f.unique {
		search.Constraint = backtrack.AllOf(backtrack.Unique{}, search.Constraint)
	}
	if *f.unique && f.strategy == auto {
		search.Strategy = backtrack.RowOrder{} // Row order yields the solutions sorted.
	}
	// With -each, every worker has a board of its own, so no single search is split among workers.
	if !*f.each && (*f.all || f.isSet("workers")) {
		search.Workers = *f.workers
	}
	return searchFinder(search), nil
}

func (f solveFlags) leastFinder() (finder, error) {
	err := f.refuseWith("least", "all", "uniform", "seed", "strategy", "order", "constraint", "inference", "search")
	solver := backtrack.Solver{Least: true, MaxNodes: *f.maxNodes}
	if *f.each {
		return solverFinder(solver.Solve), err
	}
	return solverFinder(func(ctx context.Context, b *backtrack.Board) (backtrack.Result, error) {
		line := progressBar{console: f.console}
		defer line.erase()
		return solver.SolveWithProgress(ctx, b, func(row int) {
			if row%(b.Size()/1000+1) == 0 { // A huge board would spend its time on drawing.
				line.draw(fmt.Sprintf("at row %d of %d", row, b.Size()))
			}
		})
	}), err
}

func (f solveFlags) uniformFinder() (finder, error) {
	err := f.refuseWith("uniform", "all", "strategy", "order", "constraint", "inference", "search", "max-nodes")
	if err != nil {
		return nil, err
	}
	solver := backtrack.Solver{Seed: *f.seed, Uniform: true}
	return solverFinder(solver.Solve), nil
}

func (f solveFlags) minConflictsFinder() (finder, error) {
	if *f.explain {
		return nil, f.usageError("-explain needs a proof that there is no solution, and min-conflicts gives none")
	}
	solver, err := f.minConflicts(*f.maxNodes)
	return solverFinder(solver.Solve), err
}

func (f solveFlags) autoFinder() (finder, error) {
	if f.isSet("order") {
		return nil, f.usageError("-order has no effect on the auto strategy; also give a -strategy such as mrv")
	}
	solver := backtrack.Solver{Seed: *f.seed, MaxNodes: *f.maxNodes}
	return solverFinder(solver.Solve), nil
}

func solverFinder(solve func(context.Context, *backtrack.Board) (backtrack.Result, error)) finder {
	return func(ctx context.Context, b *backtrack.Board, found onSolution) (backtrack.Result, error) {
		result, err := solve(ctx, b)
		if result.Solution != nil {
			err = found(result.Solution)
		}
		return result, err
	}
}

func searchFinder(search backtrack.Search) finder {
	return func(ctx context.Context, b *backtrack.Board, found onSolution) (backtrack.Result, error) {
		ctx, stop := context.WithCancel(ctx)
		defer stop()
		var foundErr error
		search := search // Copy the search, since several boards may be searched at once.
		search.OnSolution = func(e backtrack.Event) {
			foundErr = found(e.Board)
			if foundErr != nil {
				stop()
			}
		}
		result, err := search.Run(ctx, b)
		return result, cmp.Or(foundErr, err)
	}
}
