package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/backtrack/backtrack"
)

const (
	auto         = "auto"
	minConflicts = "min-conflicts"
	none         = "none"
	shuffled     = "shuffled"
	depthFirst   = "dfs"
	luby         = "luby"
	discrepancy  = "lds"
)

// A method is a way to search, given by the names of its parts. The flags of solve, trace and
// estimate describe one, and so does each entry of "report -compare". A part that was not chosen is "".
type method struct{ strategy, order, constraint, inference, driver string }

// A menu lists the values of one part by name, in the order in which the help shows them.
type menu[T any] []struct {
	name  string
	value T
}

var (
	strategies = menu[backtrack.Strategy]{
		{"row", backtrack.RowOrder{}},
		{"mrv", backtrack.MRV{}},
		{"mrv-lines", backtrack.MRVLines{}},
		{"right-to-left", backtrack.RightToLeft{}},
	}
	orders = menu[backtrack.Order]{
		{"ascending", backtrack.Ascending{}},
		{"descending", backtrack.Descending{}},
		{"center-out", backtrack.CenterOut{}},
		{"least-constraining", backtrack.LeastConstraining{}},
		{shuffled, backtrack.Shuffled{}},
	}
	constraints = menu[backtrack.Constraint]{
		{"forward-checking", backtrack.ForwardChecking{}},
		{"arc-consistency", backtrack.ArcConsistency{}},
		{"unique", backtrack.Unique{}},
	}
	// In a contender the long names mean the constraints, so there an inference needs its short name.
	inferences = menu[backtrack.Inference]{
		{"fc", backtrack.ForwardChecking{}},
		{"mac", backtrack.ArcConsistency{}},
		{"forward-checking", backtrack.ForwardChecking{}},
		{"arc-consistency", backtrack.ArcConsistency{}},
	}
	drivers = []string{depthFirst, luby, discrepancy}
)

func (m menu[T]) names() (names []string) {
	for _, item := range m {
		names = append(names, item.name)
	}
	return names
}

// named returns the value that has a name, or nil.
func (m menu[T]) named(name string) (value T) {
	if i := slices.Index(m.names(), name); i >= 0 {
		return m[i].value
	}
	return value
}

// joinConstraints parses a list of constraint names joined by "+", and combines the constraints
// into one.
func joinConstraints(names string) (backtrack.Constraint, error) {
	var joined []backtrack.Constraint
	for name := range strings.SplitSeq(names, "+") {
		constraint := constraints.named(name)
		if constraint == nil && name != none {
			return nil, fmt.Errorf("%q is not one of the constraints; choose from %s", name, constraintChoices())
		}
		joined = append(joined, constraint)
	}
	return backtrack.AllOf(joined...), nil
}

func constraintChoices() string {
	return none + ", " + strings.Join(constraints.names(), ", ") + ", or several joined by +"
}

// isChosen reports whether the name of a part asks for more than a plain depth-first search.
func isChosen(name string) bool { return name != "" && name != none && name != depthFirst }

// isSeeded reports whether the method makes random choices.
func (m method) isSeeded() bool { return m.order == shuffled || m.strategy == minConflicts }

// findsAll reports whether the method can go on past its first solution.
func (m method) findsAll() bool { return m.strategy != minConflicts && !isChosen(m.driver) }

func (m method) checkRestarts() error {
	if m.driver == luby && m.order != shuffled {
		return errors.New("luby needs the shuffled order, since every run would otherwise be the same")
	}
	return nil
}

// hooks returns a search that has the method's four hooks.
func (m method) hooks(seed uint64) backtrack.Search {
	constraint, _ := joinConstraints(m.constraint) // The names have been checked. The result is nil for "".
	search := backtrack.Search{
		Strategy:   strategies.named(m.strategy),
		Order:      orders.named(m.order),
		Constraint: constraint,
		Inference:  inferences.named(m.inference),
	}
	if m.order == shuffled {
		search.Order = backtrack.Shuffled{Seed: seed}
	}
	return search
}

// A driver runs a search until its first solution, in several runs or rounds.
type driver interface {
	Solve(context.Context, *backtrack.Board) (backtrack.Result, error)
	TraceToDepth(ctx context.Context, b *backtrack.Board, depth int) (*backtrack.Trace, error)
}

// drive returns the method's driver for a search. The method must not be depth-first.
func (m method) drive(search backtrack.Search) driver {
	if m.driver == luby {
		return backtrack.Restarts{Search: search}
	}
	return backtrack.LimitedDiscrepancy{Search: search}
}
