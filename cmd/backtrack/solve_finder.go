package main

import (
	"cmp"
	"context"

	"github.com/backtrack/backtrack"
)

// A finder looks for solutions of a board, and hands them to found until that fails.
type finder func(ctx context.Context, b *backtrack.Board, found func(*backtrack.Board) error) (backtrack.Result, error)

// finder returns the one that the flags ask for.
func (f solveFlags) finder() (finder, error) {
	switch {
	case *f.unique && !*f.all:
		return nil, f.usageError("-unique needs -all")
	case *f.uniform:
		err := f.refuseWith("uniform", "all", "strategy", "order", "constraint", "max-nodes")
		return solverFinder(backtrack.Solver{Seed: *f.seed, Uniform: true}.Solve), err
	case *f.strategy == minConflicts && *f.explain:
		return nil, f.usageError("-explain needs a proof that there is no solution, and min-conflicts gives none")
	case *f.strategy == minConflicts:
		return solverFinder(backtrack.MinConflicts{Seed: *f.seed, MaxSteps: *f.maxNodes}.Solve), f.checkMinConflicts()
	case *f.strategy == auto && !*f.all && *f.constraint == noConstraint:
		if f.isSet("order") {
			return nil, f.usageError("-order has no effect on the auto strategy: name a -strategy too, one that searches")
		}
		return solverFinder(backtrack.Solver{Seed: *f.seed, MaxNodes: *f.maxNodes}.Solve), nil
	}
	search, err := f.search()
	if search.MaxNodes = *f.maxNodes; !*f.unique {
		return searchFinder(search), err
	}
	if *f.strategy == auto {
		search.Strategy = backtrack.RowOrder{} // so that they come sorted
	}
	return uniqueFinder(search), err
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

func uniqueFinder(search backtrack.Search) finder {
	other := search.Constraint
	search.Constraint = backtrack.ConstraintFunc(func(b *backtrack.Board, s backtrack.Square) bool {
		return backtrack.Unique{}.Allows(b, s) && (other == nil || other.Allows(b, s))
	})
	return func(ctx context.Context, b *backtrack.Board, found func(*backtrack.Board) error) (backtrack.Result, error) {
		if b.NumQueens() > 0 || b.Blocked() != nil {
			return backtrack.Result{Status: backtrack.Failed}, badInput("solutions up to symmetry are listed on empty boards only")
		}
		return searchFinder(search)(ctx, b, found)
	}
}
