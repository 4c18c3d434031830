package main

import "github.com/backtrack/backtrack"

const (
	auto     = "auto"
	shuffled = "shuffled"
)

var (
	strategyNames = []string{"row", "mrv", "mrv-lines", "right-to-left"}
	orderNames    = []string{"ascending", "descending", "center-out", "least-constraining", shuffled}
)

// strategyNamed returns nil for a name that is not in strategyNames.
func strategyNamed(name string) backtrack.Strategy {
	return map[string]backtrack.Strategy{
		"row":           backtrack.RowOrder{},
		"mrv":           backtrack.MRV{},
		"mrv-lines":     backtrack.MRVLines{},
		"right-to-left": backtrack.RightToLeft{},
	}[name]
}

// orderNamed returns nil for a name that is not in orderNames.
func orderNamed(name string, seed uint64) backtrack.Order {
	return map[string]backtrack.Order{
		"ascending":          backtrack.Ascending{},
		"descending":         backtrack.Descending{},
		"center-out":         backtrack.CenterOut{},
		"least-constraining": backtrack.LeastConstraining{},
		shuffled:             backtrack.Shuffled{Seed: seed},
	}[name]
}

// searchFlags are the flags that solve and trace share.
type searchFlags struct {
	flags
	strategy, order *string
	seed            *uint64
	all             *bool
}

func (f flags) search(strategies ...string) searchFlags {
	return searchFlags{
		flags:    f,
		strategy: f.oneOf("strategy", "the `name` of the way to choose a line", strategies...),
		order:    f.oneOf("order", "the `name` of the order to try its squares in", orderNames...),
		seed:     f.Uint64("seed", 0, "the `number` that random choices start from"),
		all:      f.Bool("all", false, "go on past the first solution"),
	}
}

// search returns the search that the flags describe. Auto stands for the
// strategy that needs the fewest nodes.
func (f searchFlags) search() (backtrack.Search, error) {
	search := backtrack.Search{Strategy: strategyNamed(*f.strategy), Order: orderNamed(*f.order, *f.seed)}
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
