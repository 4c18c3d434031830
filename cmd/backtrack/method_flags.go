package main

import (
	"cmp"
	"fmt"

	"github.com/backtrack/backtrack"
)

// searchFlags are the flags that solve, trace and estimate share.
type searchFlags struct {
	*flags
	method
	seed uint64
	all  bool
}

// defineHooks defines -seed and the flags of the four hooks. The first of the strategies is the default.
func (f *flags) defineHooks(strategies ...string) *searchFlags {
	const aboutInference = "after placing each queen, rule out squares with the inference `NAME`;\n" +
		"fc is forward checking, and mac maintains arc consistency"
	m := &searchFlags{flags: f, method: method{strategy: strategies[0]}}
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
	f.Uint64Var(&m.seed, "seed", 0, "use `N` as the seed for random choices")
	return m
}

// defineSearch defines the flags of solve and trace, whose search ends at the first solution unless
// -all is given.
func (f *flags) defineSearch(strategies ...string) *searchFlags {
	const aboutSearch = "explore the tree with the search `NAME`; dfs is depth-first search, luby\n" +
		"restarts a shuffled search, and lds is limited discrepancy search"
	m := f.defineHooks(strategies...)
	f.oneOfVar(&m.driver, "search", aboutSearch, drivers...)
	f.BoolVar(&m.all, "all", false, "find all solutions, not just the first")
	return m
}

// checkMethod returns an error if a flag is set that the chosen method cannot honor.
func (f *searchFlags) checkMethod() error {
	const needsTree = "%s needs a backtracking search, which min-conflicts is not"
	isLocal := f.strategy == minConflicts
	switch {
	case isLocal && isChosen(f.driver):
		return f.usageError(needsTree, "-search")
	case isLocal && isChosen(f.constraint):
		return f.usageError(needsTree, "-constraint")
	case isLocal && isChosen(f.inference):
		return f.usageError(needsTree, "-inference")
	case isLocal && f.order != "":
		return f.usageError("-order has no effect on min-conflicts")
	case f.all && !f.findsAll():
		return f.usageError("-all needs a depth-first search, since min-conflicts, luby and lds find one solution only")
	case f.isSet("seed") && !f.isSeeded():
		return f.usageError("-seed has no effect here without -order shuffled")
	case f.checkRestarts() != nil:
		return f.usageError("-search %v", f.checkRestarts())
	}
	return nil
}

// search returns the search that the flags describe. The auto strategy becomes MRVLines, which
// usually needs the fewest nodes.
func (f *searchFlags) search(maxNodes uint64) backtrack.Search {
	search := f.hooks(f.seed)
	search.Strategy = cmp.Or[backtrack.Strategy](search.Strategy, backtrack.MRVLines{})
	search.MaxNodes = maxNodes
	if !f.all {
		search.MaxSolutions = 1
	}
	return search
}

// explainEnd is like explainStop, and says how many nodes or steps the search took and how many
// solutions it found.
func (f *searchFlags) explainEnd(result backtrack.Result, err error) error {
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
