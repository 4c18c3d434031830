package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/backtrack/backtrack"
)

const reportHelp = `Usage: backtrack report [flags]

Report compares strategies on empty boards: their solutions, their nodes for all
solutions, and their nodes to the first. A node is one queen placed. Every figure
is counted by the search that it describes.

Examples:
  backtrack report
  backtrack report -max-all 10 -compare mrv,mrv:center-out,mrv-lines -format svg > nodes.svg
`

func (c console) report(args []string) error {
	f := c.newFlags("report", reportHelp)
	maxAll := f.Int("max-all", 14, "the largest `N` for which to find all solutions")
	maxFirst := f.Int("max-first", 27, "the largest `N` for which to find the first")
	compare := f.String("compare", "row,mrv", "a `list` of STRATEGY or STRATEGY:ORDER\nstrategies: "+
		strings.Join(strategyNames(), ", ")+"\norders: "+strings.Join(orderNames(), ", ")+"\n")
	seed := f.Uint64("seed", 0, "the `number` that the shuffled order starts from")
	format := f.format("text", "markdown", "csv", "json", "svg")
	others, err := f.parse(args)
	if err != nil {
		return err
	}
	if len(others) > 0 {
		return f.usageError("report takes flags only, not %q", others[0])
	}
	contenders, err := parseContenders(*compare, *seed)
	if err != nil {
		return f.usageError("-compare: %v", err)
	}
	if f.isSet("seed") && !strings.Contains(*compare, shuffled) {
		return f.usageError("-seed has no effect unless -compare has a shuffled order")
	}

	ctx, stop := interruptible(0)
	defer stop()
	report, err := backtrack.Comparison{Contenders: contenders, MaxAll: *maxAll, MaxFirst: *maxFirst}.Run(ctx)
	if err != nil {
		return explainStop(err, "so there is no report")
	}
	switch *format {
	case "markdown":
		return c.print(reportMarkdown(report))
	case "csv":
		return csv.NewWriter(c.out).WriteAll(reportRecords(report))
	case "json":
		return json.NewEncoder(c.out).Encode(reportJSON(report))
	case "svg":
		return c.print(reportChart(report))
	}
	return c.print(reportText(report))
}

func parseContenders(list string, seed uint64) ([]backtrack.Contender, error) {
	var contenders []backtrack.Contender
	for name := range strings.SplitSeq(list, ",") {
		name = strings.TrimSpace(name)
		strategy, order, hasOrder := strings.Cut(name, ":")
		contender := backtrack.Contender{Name: name, Strategy: strategyNamed(strategy), Order: orderNamed(order, seed)}
		switch {
		case contender.Strategy == nil:
			return nil, fmt.Errorf("%q is not one of the strategies %s", strategy, strings.Join(strategyNames(), ", "))
		case hasOrder && contender.Order == nil:
			return nil, fmt.Errorf("%q is not one of the orders %s", order, strings.Join(orderNames(), ", "))
		case slices.Contains(contenders, contender):
			return nil, fmt.Errorf("%q is there twice", name)
		}
		contenders = append(contenders, contender)
	}
	return contenders, nil
}
