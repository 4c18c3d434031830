package main

import (
	"fmt"

	"github.com/backtrack/backtrack"
)

// heuristicFlags are the flags that solve, trace and estimate share.
type heuristicFlags struct {
	flags
	strategy, order, constraint, inference *string
	seed                                   *uint64
}

func (f flags) heuristics(strategies ...string) heuristicFlags {
	const aboutInference = "what to infer after each queen, by `name`; fc is forward checking,\nand mac maintains arc consistency"
	constraint := none
	about := "`names` of rules that refuse a square before a queen is placed: " + constraintChoices() + " (default none)"
	f.Func("constraint", about, func(names string) error {
		constraint = names
		_, err := joinConstraints(names)
		return err
	})
	return heuristicFlags{
		flags:      f,
		strategy:   f.oneOf("strategy", "how to choose the next line, by `name`", strategies...),
		order:      f.oneOf("order", "which square of that line to try first, by `name`", orderNames()...),
		constraint: &constraint,
		inference:  f.oneOf("inference", aboutInference, append([]string{none}, inferenceNames()...)...),
		seed:       f.Uint64("seed", 0, "start random choices from this `number`"),
	}
}

func (f heuristicFlags) wholeSearch() backtrack.Search {
	constraint, _ := joinConstraints(*f.constraint) // the flag has checked them
	return backtrack.Search{
		Strategy:   strategyNamed(*f.strategy),
		Order:      orderNamed(*f.order, *f.seed),
		Constraint: constraint,
		Inference:  heuristicNamed(*f.inference, 0).inference,
	}
}

// searchFlags are for a search that may end at its first solution.
type searchFlags struct {
	heuristicFlags
	all *bool
}

func (f flags) search(strategies ...string) searchFlags {
	return searchFlags{f.heuristics(strategies...), f.Bool("all", false, "go on past the first solution")}
}

// checkMinConflicts refuses the flags that only a search can honor.
func (f searchFlags) checkMinConflicts() error {
	switch {
	case *f.all:
		return f.usageError("-all needs a search, and min-conflicts finds one solution only")
	case *f.constraint != none:
		return f.usageError("-constraint needs a backtracking search, which min-conflicts is not")
	case *f.inference != none:
		return f.usageError("-inference needs a backtracking search, which min-conflicts is not")
	case f.isSet("order"):
		return f.usageError("-order has no effect on min-conflicts")
	}
	return nil
}

// search returns the search that the flags describe. Auto stands for the
// strategy that needs the fewest nodes.
func (f searchFlags) search() (backtrack.Search, error) {
	search := f.wholeSearch()
	if *f.strategy == auto {
		search.Strategy = backtrack.MRVLines{}
	}
	if !*f.all {
		search.MaxSolutions = 1
	}
	if f.isSet("seed") && *f.order != shuffled {
		return search, f.usageError("-seed has no effect here without -order shuffled")
	}
	return search, nil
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
	howFar := fmt.Sprintf("after %s and %s", plural(result.Nodes, work), plural(result.Solutions, "solution"))
	return explainStop(err, howFar)
}
