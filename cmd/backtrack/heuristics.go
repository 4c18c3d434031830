package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/backtrack/backtrack"
)

const (
	auto         = "auto"
	minConflicts = "min-conflicts"
	none         = "none"
	depthFirst   = "dfs"
	luby         = "luby"
	shuffled     = "shuffled"
)

// A heuristic pairs a name on the command line with a strategy, an order, a constraint, an
// inference or a driver. Only one of those five fields is set.
type heuristic struct {
	name       string
	strategy   backtrack.Strategy
	order      backtrack.Order
	constraint backtrack.Constraint
	inference  backtrack.Inference
	driver     driver
}

// A driver runs a search until its first solution, exploring the tree in some way other than plain
// depth-first search. The -search flag chooses the driver.
type driver func(context.Context, backtrack.Search, *backtrack.Board) (backtrack.Result, error)

func withRestarts(ctx context.Context, s backtrack.Search, b *backtrack.Board) (backtrack.Result, error) {
	return backtrack.Restarts{Search: s, Cutoffs: backtrack.Luby(100)}.Solve(ctx, b)
}

func withLimitedDiscrepancy(ctx context.Context, s backtrack.Search, b *backtrack.Board) (backtrack.Result, error) {
	return backtrack.LimitedDiscrepancy{Search: s}.Solve(ctx, b)
}

const restartsNeedShuffling = "luby needs the shuffled order, since every run would otherwise be the same"

// heuristics returns all the heuristics, in the order in which the help lists them. The first
// strategy and the first order are the defaults, except that solve defaults to the auto strategy.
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
		{name: "unique", constraint: backtrack.Unique{}},
		{name: "fc", inference: backtrack.ForwardChecking{}},
		{name: "mac", inference: backtrack.ArcConsistency{}},
		{name: luby, driver: withRestarts},
		{name: "lds", driver: withLimitedDiscrepancy},
	}
}

// heuristicNamed returns the heuristic with the given name, or the zero heuristic if there is none.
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

// joinConstraints parses a list of constraint names joined by "+", and combines the constraints
// into one.
func joinConstraints(names string) (backtrack.Constraint, error) {
	var constraints []backtrack.Constraint
	for name := range strings.SplitSeq(names, "+") {
		constraint := constraintNamed(name)
		if constraint == nil && name != none {
			return nil, fmt.Errorf("%q is not one of the constraints; choose from %s", name, constraintChoices())
		}
		constraints = append(constraints, constraint)
	}
	return backtrack.AllOf(constraints...), nil
}

func constraintChoices() string {
	return none + ", " + strings.Join(constraintNames(), ", ") + ", or several joined by +"
}

func strategyNames() []string { return namesOf(func(h heuristic) bool { return h.strategy != nil }) }
func orderNames() []string    { return namesOf(func(h heuristic) bool { return h.order != nil }) }

func constraintNames() []string {
	return namesOf(func(h heuristic) bool { return h.constraint != nil })
}

func inferenceNames() []string { return namesOf(func(h heuristic) bool { return h.inference != nil }) }

func searchNames() []string {
	return append([]string{depthFirst}, namesOf(func(h heuristic) bool { return h.driver != nil })...)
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
