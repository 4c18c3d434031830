package main

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/backtrack/backtrack"
)

const reportHelp = `Usage: backtrack report [flags] [BOARD...]

Report compares strategies on empty boards: their solutions, their nodes for all
solutions, and their nodes to the first. A node is one queen placed, or one step
of min-conflicts. Every figure is counted by the search that it describes.

With -trials or a BOARD it has a row for each board and strategy: how many trials
finished, and percentiles of their nodes. On a timeout or a signal it prints the
rows that have finished, and exits with 3.

` + aboutBoard + `
Examples:
  backtrack report
  backtrack report -max-all 10 -compare row,row::forward-checking,mrv -format svg > nodes.svg
  backtrack report -compare mrv:shuffled,min-conflicts -trials 100 -max-nodes 100000 50 puzzle.txt
`

func (c console) report(args []string) error {
	var comparison backtrack.Comparison
	f := c.newFlags("report", reportHelp)
	f.IntVar(&comparison.MaxAll, "max-all", 14, "the largest `N` for which to find all solutions; with -trials or a BOARD, none unless given")
	f.IntVar(&comparison.MaxFirst, "max-first", 27, "the largest `N` for which to find the first; with a BOARD, none unless given")
	f.IntVar(&comparison.Trials, "trials", 1, "make each search this `many` times, each with the next seed")
	f.Uint64Var(&comparison.Seed, "seed", 0, "the `number` that the shuffled order and min-conflicts start from")
	f.Uint64Var(&comparison.MaxNodes, "max-nodes", 0, fmt.Sprintf("cap each search at this `many` nodes (default no cap),\nor steps of min-conflicts (default %d)", backtrack.DefaultMaxSteps))
	compare := f.String("compare", "row,mrv", fmt.Sprintf("a `list` of STRATEGY[:ORDER[:CONSTRAINT]]\nstrategies: %s, %s\norders: %s\nconstraints: %s\n",
		strings.Join(strategyNames(), ", "), minConflicts, strings.Join(orderNames(), ", "), strings.Join(constraintNames(), ", ")))
	in, timeout, format := f.input(), f.timeout(), f.format("text", "markdown", "csv", "json", "svg")
	boards, err := f.parse(args)
	if err != nil {
		return err
	}
	if comparison.Contenders, err = parseContenders(*compare); err != nil {
		return f.usageError("-compare: %v", err)
	}
	switch seeded := strings.Contains(*compare, shuffled) || strings.Contains(*compare, minConflicts); {
	case comparison.Trials < 1:
		return f.usageError("-trials is %d; it must be at least 1", comparison.Trials)
	case !seeded && f.isSet("seed"):
		return f.usageError("-seed has no effect unless -compare has a shuffled order or min-conflicts")
	case *compare == minConflicts && f.isSet("max-all") && comparison.MaxAll > 0:
		return f.usageError("-max-all has no effect, since min-conflicts cannot find all solutions")
	case !seeded && comparison.Trials > 1:
		c.logf("backtrack: note: the trials are all alike, since -compare has no shuffled order or min-conflicts\n")
	}
	if err := in.checkUsed(boards); err != nil {
		return err
	}
	if !f.isSet("max-all") && (len(boards) > 0 || comparison.Trials > 1) {
		comparison.MaxAll = 0
	}
	if !f.isSet("max-first") && len(boards) > 0 {
		comparison.MaxFirst = 0
	}

	ctx, stop := interruptible(*timeout)
	defer stop()
	for _, arg := range boards {
		board, err := in.board(ctx, arg)
		if err != nil {
			return err
		}
		comparison.Boards = append(comparison.Boards, board)
	}
	report, err := comparison.Run(ctx)
	if report.Series == nil {
		return err
	}
	for i, sample := range report.Samples {
		if sample.Board >= 0 {
			report.Samples[i].Name = boardLabel(boards[sample.Board], *format)
		}
	}
	return cmp.Or(c.printReport(report, *format), explainStop(err, "so the report has only the rows that finished; -max-nodes keeps a slow search from holding up the rest"))
}

func (c console) printReport(report backtrack.Report, format string) error {
	switch bySize := report.Samples == nil; {
	case format == "text":
		return c.print(reportText(report))
	case format == "markdown":
		return c.print(reportMarkdown(report))
	case format == "csv" && bySize:
		return csv.NewWriter(c.out).WriteAll(reportRecords(report))
	case format == "csv":
		return csv.NewWriter(c.out).WriteAll(report.Table())
	case format == "json" && bySize:
		return json.NewEncoder(c.out).Encode(reportJSON(report))
	case format == "json":
		return json.NewEncoder(c.out).Encode(samplesJSON(report.Samples))
	case bySize:
		return c.print(reportChart(report))
	}
	return c.print(samplesChart(forReaders(report).Samples))
}

func parseContenders(list string) ([]backtrack.Contender, error) {
	var contenders []backtrack.Contender
	for name := range strings.SplitSeq(list, ",") {
		contender, err := parseContender(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		if slices.Contains(contenders, contender) {
			return nil, fmt.Errorf("%q is there twice", contender.Name)
		}
		contenders = append(contenders, contender)
	}
	return contenders, nil
}

func parseContender(name string) (backtrack.Contender, error) {
	strategy, rest, hasOrder := strings.Cut(name, ":")
	order, constraint, hasConstraint := strings.Cut(rest, ":")
	c := backtrack.Contender{
		Name: name, MinConflicts: strategy == minConflicts,
		Strategy: strategyNamed(strategy), Order: orderNamed(order, 0), Constraint: constraintNamed(constraint),
	}
	switch {
	case c.MinConflicts && hasOrder:
		return c, fmt.Errorf("%q: min-conflicts takes no order or constraint", name)
	case !c.MinConflicts && c.Strategy == nil:
		return c, fmt.Errorf("%q is not one of the strategies %s, %s", strategy, strings.Join(strategyNames(), ", "), minConflicts)
	case constraintNamed(order) != nil:
		return c, fmt.Errorf("%q is a constraint, which comes third: write %s::%[1]s", order, strategy)
	case hasOrder && c.Order == nil && (order != "" || !hasConstraint):
		return c, fmt.Errorf("%q is not one of the orders %s", order, strings.Join(orderNames(), ", "))
	case hasConstraint && c.Constraint == nil && constraint != noConstraint:
		return c, fmt.Errorf("%q is not one of the constraints %s", constraint, strings.Join(constraintNames(), ", "))
	}
	return c, nil
}
