package main

import "github.com/backtrack/backtrack"

const (
	auto         = "auto"
	minConflicts = "min-conflicts"
	noConstraint = "none"
	shuffled     = "shuffled"
)

// A heuristic is a strategy, an order or a constraint, under its name on the command line.
type heuristic struct {
	name       string
	strategy   backtrack.Strategy
	order      backtrack.Order
	constraint backtrack.Constraint
}

// heuristics lists them as the help does, the default of each kind first.
func heuristics(seed uint64) []heuristic {
	return []heuristic{
		{name: "row", strategy: backtrack.RowOrder{}},
		{name: "mrv", strategy: backtrack.MRV{}},
		{name: "mrv-lines", strategy: backtrack.MRVLines{}},
		{name: "right-to-left", strategy: backtrack.RightToLeft{}},
		{name: "ascending", order: backtrack.Ascending{}},
		{name: "descending", order: backtrack.Descending{}},
		{name: "center-out", order: backtrack.CenterOut{}},
		{name: "least-constraining", order: backtrack.LeastConstraining{}},
		{name: shuffled, order: backtrack.Shuffled{Seed: seed}},
		{name: "forward-checking", constraint: backtrack.ForwardChecking{}},
		{name: "arc-consistency", constraint: backtrack.ArcConsistency{}},
	}
}

// heuristicNamed returns the zero heuristic for an unknown name.
func heuristicNamed(name string, seed uint64) heuristic {
	for _, h := range heuristics(seed) {
		if h.name == name {
			return h
		}
	}
	return heuristic{}
}

func strategyNamed(name string) backtrack.Strategy        { return heuristicNamed(name, 0).strategy }
func orderNamed(name string, seed uint64) backtrack.Order { return heuristicNamed(name, seed).order }
func constraintNamed(name string) backtrack.Constraint    { return heuristicNamed(name, 0).constraint }

func strategyNames() []string { return namesOf(func(h heuristic) bool { return h.strategy != nil }) }
func orderNames() []string    { return namesOf(func(h heuristic) bool { return h.order != nil }) }

func constraintNames() []string {
	return namesOf(func(h heuristic) bool { return h.constraint != nil })
}

func namesOf(isWanted func(heuristic) bool) []string {
	var names []string
	for _, h := range heuristics(0) {
		if isWanted(h) {
			names = append(names, h.name)
		}
	}
	return names
}

// searchFlags are the flags that solve and trace share.
type searchFlags struct {
	flags
	strategy, order, constraint *string
	seed                        *uint64
	all                         *bool
}

func (f flags) search(strategies ...string) searchFlags {
	return searchFlags{
		flags:      f,
		strategy:   f.oneOf("strategy", "the `name` of the way to choose a line", strategies...),
		order:      f.oneOf("order", "the `name` of the order to try its squares in", orderNames()...),
		constraint: f.oneOf("constraint", "the `name` of the way to refuse squares", append([]string{noConstraint}, constraintNames()...)...),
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
	search := backtrack.Search{Strategy: strategyNamed(*f.strategy), Order: orderNamed(*f.order, *f.seed), Constraint: constraintNamed(*f.constraint)}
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
