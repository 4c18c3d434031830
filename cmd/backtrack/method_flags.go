package main

import (
	"cmp"
	"fmt"

	"github.com/backtrack/backtrack"
)

// hookFlags are the flags that solve, trace and estimate share.
type hookFlags struct {
	flags
	*method
	seed *uint64
}

// hookFlags defines the flags. The first of the strategies is the default.
func (f flags) hookFlags(strategies ...string) hookFlags {
	const aboutInference = "after placing each queen, rule out squares with the inference `NAME`;\n" +
		"fc is forward checking, and mac maintains arc consistency"
	m := &method{strategy: strategies[0]}
	about := "before placing a queen, test its square with the constraints `NAMES`\n" +
		"(" + constraintChoices() + "; default none)"
	f.Func("constraint", about, func(names string) error {
		m.constraint = names
		_, err := joinConstraints(names)
		return err
	})
	f.oneOfVar(&m.strategy, "strategy", "use the strategy `NAME` to choose the next row or column", strategies...)
	f.oneOfVar(&m.order, "order", "try the squares of a row or column in the order `NAME`", orders.names()...)
	f.oneOfVar(&m.inference, "inference", aboutInference, append([]string{none}, inferences.names()...)...)
	return hookFlags{f, m, f.Uint64("seed", 0, "use `N` as the seed for random choices")}
}

// searchFlags are the flags of solve and trace, whose search ends at the first solution unless -all
// is given.
type searchFlags struct {
	hookFlags
	all *bool
}

func (f flags) searchFlags(strategies ...string) searchFlags {
	const aboutSearch = "explore the tree with the search `NAME`; dfs is depth-first search, luby\n" +
		"restarts a shuffled search, and lds is limited discrepancy search"
	hooks := f.hookFlags(strategies...)
	f.oneOfVar(&hooks.driver, "search", aboutSearch, drivers...)
	return searchFlags{hooks, f.Bool("all", false, "find all solutions, not just the first")}
}

// minConflicts returns the local search that the flags describe, or an error if a flag is set that
// only a backtracking search can honor.
func (f searchFlags) minConflicts(maxSteps uint64) (local backtrack.MinConflicts, err error) {
	const needsTree = "%s needs a backtracking search, which min-conflicts is not"
	switch {
	case isChosen(f.driver):
		err = f.usageError(needsTree, "-search")
	case *f.all:
		err = f.usageError("-all needs a backtracking search, since min-conflicts finds one solution only")
	case isChosen(f.constraint):
		err = f.usageError(needsTree, "-constraint")
	case isChosen(f.inference):
		err = f.usageError(needsTree, "-inference")
	case f.order != "":
		err = f.usageError("-order has no effect on min-conflicts")
	}
	return backtrack.MinConflicts{Seed: *f.seed, MaxSteps: maxSteps}, err
}

// search returns the search that the flags describe. The auto strategy becomes MRVLines, which
// usually needs the fewest nodes.
func (f searchFlags) search(maxNodes uint64) (search backtrack.Search, err error) {
	search = f.hooks(*f.seed)
	search.Strategy = cmp.Or[backtrack.Strategy](search.Strategy, backtrack.MRVLines{})
	search.MaxNodes = maxNodes
	if !*f.all {
		search.MaxSolutions = 1
	}
	switch {
	case f.isSet("seed") && !f.isSeeded():
		err = f.usageError("-seed has no effect here without -order shuffled")
	case *f.all && !f.findsAll():
		err = f.usageError("-all needs -search dfs, since %s finds one solution only", f.driver)
	case f.checkRestarts() != nil:
		err = f.usageError("-search %v", f.checkRestarts())
	}
	return search, err
}

// explainEnd is like explainStop, and says how many nodes or steps the search took and how many
// solutions it found.
func (f searchFlags) explainEnd(result backtrack.Result, err error) error {
	work := "node"
	if f.strategy == minConflicts {
		work = "step"
		// Min-conflicts could not even start, so the message must not blame the limit on steps.
		if result.Status == backtrack.Stopped && result.Nodes == 0 {
			return fmt.Errorf("%w: %s", errStopped, err.Error())
		}
	}
	howFar := fmt.Sprintf("after %s and %s", plural(result.Nodes, work), plural(result.Solutions, "solution"))
	return explainStop(err, howFar)
}
