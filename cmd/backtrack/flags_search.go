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
	const aboutInference = "after placing each queen, rule out squares with the inference `NAME`;\n" +
		"fc is forward checking, and mac maintains arc consistency"
	constraint := none
	about := "before placing a queen, test its square with the constraints `NAMES`\n" +
		"(" + constraintChoices() + "; default none)"
	f.Func("constraint", about, func(names string) error {
		constraint = names
		_, err := joinConstraints(names)
		return err
	})
	return heuristicFlags{
		flags:      f,
		strategy:   f.oneOf("strategy", "use the strategy `NAME` to choose the next row or column", strategies...),
		order:      f.oneOf("order", "try the squares of a row or column in the order `NAME`", orderNames()...),
		constraint: &constraint,
		inference:  f.oneOf("inference", aboutInference, append([]string{none}, inferenceNames()...)...),
		seed:       f.Uint64("seed", 0, "use `N` as the seed for random choices"),
	}
}

func (f heuristicFlags) wholeSearch() backtrack.Search {
	constraint, _ := joinConstraints(*f.constraint) // The names were checked when the flag was parsed.
	return backtrack.Search{
		Strategy:   strategyNamed(*f.strategy),
		Order:      orderNamed(*f.order, *f.seed),
		Constraint: constraint,
		Inference:  heuristicNamed(*f.inference, 0).inference,
	}
}

// searchFlags are the flags of solve and trace, whose search ends at the first solution unless -all
// is given.
type searchFlags struct {
	heuristicFlags
	all *bool
}

func (f flags) search(strategies ...string) searchFlags {
	return searchFlags{f.heuristics(strategies...), f.Bool("all", false, "find all solutions, not just the first")}
}

// checkMinConflicts returns an error if a flag is set that only a backtracking search can honor.
func (f searchFlags) checkMinConflicts() error {
	switch {
	case *f.all:
		return f.usageError("-all needs a backtracking search, since min-conflicts finds one solution only")
	case *f.constraint != none:
		return f.usageError("-constraint needs a backtracking search, which min-conflicts is not")
	case *f.inference != none:
		return f.usageError("-inference needs a backtracking search, which min-conflicts is not")
	case f.isSet("order"):
		return f.usageError("-order has no effect on min-conflicts")
	}
	return nil
}

// search returns the search that the flags describe. The auto strategy becomes MRVLines, which
// usually needs the fewest nodes.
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

// explainEnd is like explainStop, and says how many nodes or steps the search took and how many
// solutions it found.
func (f searchFlags) explainEnd(result backtrack.Result, err error) error {
	work := "node"
	if *f.strategy == minConflicts {
		work = "step"
		// Min-conflicts could not even start, so the message must not blame the limit on steps.
		if result.Status == backtrack.Stopped && result.Nodes == 0 {
			return fmt.Errorf("%w: %s", errStopped, err.Error())
		}
	}
	howFar := fmt.Sprintf("after %s and %s", plural(result.Nodes, work), plural(result.Solutions, "solution"))
	return explainStop(err, howFar)
}
