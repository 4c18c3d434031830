package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/backtrack/backtrack"
)

// contenderChoices lists the names that a contender can be made of. A contender is one entry of
// -compare: a strategy and the other parts of a method, joined by colons.
func contenderChoices(separator string) string {
	shortInferences := slices.DeleteFunc(inferences.names(), func(name string) bool {
		return constraints.named(name) != nil
	})
	return strings.Join([]string{
		"strategies: " + contenderStrategies(),
		"orders: " + strings.Join(orders.names(), ", "),
		"constraints: " + constraintChoices(),
		"inferences: " + strings.Join(shortInferences, ", "),
		"searches: " + strings.Join(drivers, ", "),
	}, separator)
}

func contenderStrategies() string {
	return strings.Join(append(strategies.names(), minConflicts), ", ")
}

// addContenders adds the contenders of -compare to the comparison, and returns the method of each.
func (f *reportFlags) addContenders() (methods []method, _ error) {
	spelledOut := map[string]string{"row": "backtracking", "mrv": "MRV"}
	if *f.format == "csv" || *f.format == "json" {
		spelledOut = nil // Only the formats that people read spell these names out.
	}
	isListed := map[string]bool{}
	for name := range strings.SplitSeq(f.compare, ",") {
		name = strings.TrimSpace(name)
		if isListed[name] {
			return nil, fmt.Errorf("%q is listed twice", name)
		}
		isListed[name] = true
		m, err := parseMethod(name)
		if err != nil {
			return nil, err
		}
		methods = append(methods, m)
		f.comparison.Contenders = append(f.comparison.Contenders, m.contender(cmp.Or(spelledOut[name], name)))
	}
	return methods, nil
}

func parseMethod(name string) (method, error) {
	parts := strings.Split(name, ":")
	m := method{strategy: parts[0]}
	switch {
	case m.strategy == minConflicts && len(parts) > 1:
		return m, fmt.Errorf("%q: min-conflicts takes no order, constraint, inference or search", name)
	case m.strategy != minConflicts && strategies.named(m.strategy) == nil:
		return m, fmt.Errorf("%q is not one of the strategies %s", m.strategy, contenderStrategies())
	}
	for i, part := range parts[1:] {
		if part == "" && i == 0 && len(parts) > 2 {
			continue // The order is left out, as in row::forward-checking.
		}
		kind, field := m.fieldFor(part)
		if field == nil {
			return m, fmt.Errorf("%q: %q is not an order, a constraint, an inference or a search. The choices are %s",
				name, part, contenderChoices("; "))
		}
		if *field != "" {
			return m, fmt.Errorf("%q has the %s %s and also %s; a contender takes only one", name, kind, *field, part)
		}
		*field = part
	}
	if err := m.checkRestarts(); err != nil {
		return m, fmt.Errorf("%q: %w", name, err)
	}
	return m, nil
}

// fieldFor says which part of the method a name is for. The field is nil if the name is unknown.
func (m *method) fieldFor(name string) (kind string, field *string) {
	_, constraintErr := joinConstraints(name)
	switch {
	case orders.named(name) != nil:
		return "order", &m.order
	case constraintErr == nil:
		return "constraint", &m.constraint
	case inferences.named(name) != nil:
		return "inference", &m.inference
	case slices.Contains(drivers, name):
		return "search", &m.driver
	}
	return "", nil
}

func (m method) contender(name string) backtrack.Contender {
	if !isChosen(m.driver) {
		s := m.hooks(0)
		return backtrack.Contender{
			Name: name, MinConflicts: m.strategy == minConflicts,
			Strategy: s.Strategy, Order: s.Order, Constraint: s.Constraint, Inference: s.Inference,
		}
	}
	run := func(ctx context.Context, t backtrack.Trial) (backtrack.Result, error) {
		if t.All {
			return backtrack.Result{}, errors.ErrUnsupported
		}
		search := m.hooks(t.Seed)
		search.MaxNodes = t.MaxNodes
		return m.drive(search).Solve(ctx, t.Board)
	}
	return backtrack.Contender{Name: name, Run: run}
}
