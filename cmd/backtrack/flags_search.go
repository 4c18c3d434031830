package main

import (
	"fmt"

	"github.com/backtrack/backtrack"
)

// searchFlags are the flags that solve and trace share.
type searchFlags struct {
	flags
	strategy, order, constraint *string
	seed                        *uint64
	all                         *bool
}

func (f flags) search(strategies ...string) searchFlags {
	constraints := append([]string{noConstraint}, constraintNames()...)
	return searchFlags{
		flags:      f,
		strategy:   f.oneOf("strategy", "the `name` of the way to choose a line", strategies...),
		order:      f.oneOf("order", "the `name` of the order to try its squares in", orderNames()...),
		constraint: f.oneOf("constraint", "the `name` of the way to refuse squares", constraints...),
		seed:       f.Uint64("seed", 0, "the `number` that random choices start from"),
		all:        f.Bool("all", false, "go on past the first solution"),
	}
}

// checkMinConflicts refuses the flags that only a search can honor.
func (f searchFlags) checkMinConflicts() error {
	switch {
	case *f.all:
		return f.usageError("-all needs a search, and min-conflicts finds one solution only")
	case *f.constraint != noConstraint:
		return f.usageError("-constraint needs a search, and min-conflicts is none")
	case f.isSet("order"):
		return f.usageError("-order has no effect on min-conflicts")
	}
	return nil
}

// search returns the search that the flags describe. Auto stands for the
// strategy that needs the fewest nodes.
func (f searchFlags) search() (backtrack.Search, error) {
	search := backtrack.Search{
		Strategy:   strategyNamed(*f.strategy),
		Order:      orderNamed(*f.order, *f.seed),
		Constraint: constraintNamed(*f.constraint),
	}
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
