package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/backtrack/backtrack"
)

// contenderChoices lists the names that a contender can be made of. A contender is one entry of
// -compare: a strategy and its options, joined by colons.
func contenderChoices(separator string) string {
	return strings.Join([]string{
		"strategies: " + contenderStrategies(),
		"orders: " + strings.Join(orderNames(), ", "),
		"constraints: " + constraintChoices(),
		"inferences: " + strings.Join(inferenceNames(), ", "),
		"searches: " + strings.Join(searchNames(), ", "),
	}, separator)
}

func contenderStrategies() string { return strings.Join(strategyNames(), ", ") + ", " + minConflicts }

func parseContenders(list string) ([]backtrack.Contender, error) {
	var contenders []backtrack.Contender
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		if slices.ContainsFunc(contenders, func(c backtrack.Contender) bool { return c.Name == name }) {
			return nil, fmt.Errorf("%q is listed twice", name)
		}
		contender, err := parseContender(name)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, contender)
	}
	return contenders, nil
}

// canFindAll reports whether one of the contenders is a depth-first search, which can find all solutions.
func canFindAll(contenders []backtrack.Contender) bool {
	return slices.ContainsFunc(contenders, func(c backtrack.Contender) bool { return c.Strategy != nil })
}

func parseContender(name string) (backtrack.Contender, error) {
	parts := strings.Split(name, ":")
	c := backtrack.Contender{Name: name, MinConflicts: parts[0] == minConflicts, Strategy: strategyNamed(parts[0])}
	switch {
	case c.MinConflicts && len(parts) > 1:
		return c, fmt.Errorf("%q: min-conflicts takes no order, constraint, inference or search", name)
	case !c.MinConflicts && c.Strategy == nil:
		return c, fmt.Errorf("%q is not one of the strategies %s", parts[0], contenderStrategies())
	}
	chosen := map[string]string{} // chosen maps a kind of part, such as "order", to the name given for it.
	for i, part := range parts[1:] {
		if part == "" && i == 0 && len(parts) > 2 {
			continue // The order is left out, as in row::forward-checking.
		}
		kind := kindOfPart(part)
		if kind == "" {
			return c, fmt.Errorf("%q: %q is not an order, a constraint, an inference or a search. The choices are %s",
				name, part, contenderChoices("; "))
		}
		if chosen[kind] != "" {
			const repeated = "%q has the %s %s and also %s; a contender takes only one"
			return c, fmt.Errorf(repeated, name, kind, chosen[kind], part)
		}
		chosen[kind] = part
	}
	if chosen["search"] == luby && chosen["order"] != shuffled {
		return c, fmt.Errorf("%q: %s", name, restartsNeedShuffling)
	}
	c.Order = orderNamed(chosen["order"], 0)
	c.Constraint, _ = joinConstraints(chosen["constraint"]) // The result is nil if none was chosen.
	c.Inference = heuristicNamed(chosen["inference"], 0).inference
	if drive := heuristicNamed(chosen["search"], 0).driver; drive != nil {
		return drivenContender(c, chosen["order"], drive), nil
	}
	return c, nil
}

// kindOfPart says whether name is an "order", a "constraint", an "inference" or a "search". It
// returns "" for an unknown name.
func kindOfPart(name string) string {
	_, constraintErr := joinConstraints(name)
	switch {
	case slices.Contains(orderNames(), name):
		return "order"
	case constraintErr == nil:
		return "constraint"
	case slices.Contains(inferenceNames(), name):
		return "inference"
	case slices.Contains(searchNames(), name):
		return "search"
	}
	return ""
}

// drivenContender returns a contender that runs c's search under a driver. A driver finds only one
// solution, so the contender skips the trials that ask for all solutions.
func drivenContender(c backtrack.Contender, order string, drive driver) backtrack.Contender {
	run := func(ctx context.Context, t backtrack.Trial) (backtrack.Result, error) {
		if t.All {
			return backtrack.Result{}, errors.ErrUnsupported
		}
		search := backtrack.Search{
			Strategy:   c.Strategy,
			Order:      orderNamed(order, t.Seed),
			Constraint: c.Constraint,
			Inference:  c.Inference,
			MaxNodes:   t.MaxNodes,
		}
		return drive(ctx, search, t.Board)
	}
	return backtrack.Contender{Name: c.Name, Run: run}
}
