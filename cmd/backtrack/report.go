package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/backtrack/backtrack"
)

const reportHelp = `Usage: backtrack report [flags] [BOARD...]

Report compares strategies on empty boards: their solutions, their nodes for all
solutions, and their nodes to the first. A node is one queen placed, or one step
of min-conflicts. Every figure is counted by the search that it describes.

With -trials or a BOARD it has a row for each board and strategy: how many trials
finished, and percentiles of their nodes. A file may hold many boards. On a
timeout or a signal it prints the rows that have finished, and exits with 3.

` + aboutBoard + `
Examples:
  backtrack report
  backtrack report -max-all 10 -compare row,row::forward-checking,mrv -format svg > nodes.svg
  backtrack report -compare mrv:shuffled,min-conflicts -trials 100 -max-nodes 100000 50 puzzle.txt
  backtrack report -pool -compare mrv few-queens.txt many-queens.txt
`

type reportFlags struct {
	flags
	in              *input
	timeout         *time.Duration
	compare, format *string
	pool            *bool
	comparison      *backtrack.Comparison
}

func (f flags) report() reportFlags {
	const (
		aboutMaxAll   = "the largest `N` for which to find all solutions; with -trials or a BOARD, none unless given"
		aboutMaxFirst = "the largest `N` for which to find the first; with a BOARD, none unless given"
	)
	aboutMaxNodes := fmt.Sprintf("cap each search at this `many` nodes (default no cap),\n"+
		"or steps of min-conflicts (default %d)", backtrack.DefaultMaxSteps)
	aboutCompare := "a `list` of STRATEGY[:ORDER[:CONSTRAINT]]\n" +
		"strategies: " + contenderStrategies() + "\n" +
		"orders: " + strings.Join(orderNames(), ", ") + "\n" +
		"constraints: " + constraintChoices() + "\n"

	comparison := new(backtrack.Comparison)
	f.IntVar(&comparison.MaxAll, "max-all", 14, aboutMaxAll)
	f.IntVar(&comparison.MaxFirst, "max-first", 27, aboutMaxFirst)
	f.IntVar(&comparison.Trials, "trials", 1, "make each search this `many` times, each with the next seed")
	f.Uint64Var(&comparison.Seed, "seed", 0, "the `number` that the shuffled order and min-conflicts start from")
	f.Uint64Var(&comparison.MaxNodes, "max-nodes", 0, aboutMaxNodes)
	return reportFlags{
		flags:      f,
		in:         f.input(),
		timeout:    f.timeout(),
		compare:    f.String("compare", "row,mrv", aboutCompare),
		format:     f.format("text", "markdown", "csv", "json", "svg"),
		pool:       f.Bool("pool", false, "give the boards of each file one row, with the share solved"),
		comparison: comparison,
	}
}

func (c console) report(args []string) error {
	f := c.newFlags("report", reportHelp).report()
	boards, err := f.parse(args)
	if err != nil {
		return err
	}
	f.comparison.Contenders, err = parseContenders(*f.compare)
	if err != nil {
		return f.usageError("-compare: %v", err)
	}
	if err := f.check(boards); err != nil {
		return err
	}
	f.dropDefaultSizes(boards)

	ctx, stop := c.interruptible(*f.timeout)
	defer stop()
	names, err := f.addBoards(ctx, boards)
	if err != nil {
		return err
	}
	report, runErr := f.comparison.Run(ctx)
	if report.Series == nil {
		return runErr
	}
	for i, sample := range report.Samples {
		if sample.Board >= 0 {
			report.Samples[i].Name = names[sample.Board]
		}
	}
	if err := c.printReport(report, *f.format); err != nil {
		return err
	}
	const howFar = "so the report has only the rows that finished; " +
		"-max-nodes keeps a slow search from holding up the rest"
	return explainStop(runErr, howFar)
}

// check refuses a flag that would have no effect, and notes trials that cannot differ.
func (f reportFlags) check(boards []string) error {
	trials := f.comparison.Trials
	seeded := strings.Contains(*f.compare, shuffled) || strings.Contains(*f.compare, minConflicts)
	switch {
	case trials < 1:
		return f.usageError("-trials is %d; it must be at least 1", trials)
	case *f.pool && len(boards) == 0:
		return f.usageError("-pool needs a file of boards")
	case !seeded && f.isSet("seed"):
		return f.usageError("-seed has no effect unless -compare has a shuffled order or min-conflicts")
	case *f.compare == minConflicts && f.isSet("max-all") && f.comparison.MaxAll > 0:
		return f.usageError("-max-all has no effect, since min-conflicts cannot find all solutions")
	case !seeded && trials > 1:
		const note = "the trials are all alike, since -compare has no shuffled order or min-conflicts"
		f.console.logf("backtrack: note: %s\n", note)
	}
	return f.in.checkUsed(boards)
}

// dropDefaultSizes leaves out the empty boards that a report on trials or on given boards did not ask for.
func (f reportFlags) dropDefaultSizes(boards []string) {
	hasBoards := len(boards) > 0
	if !f.isSet("max-all") && (hasBoards || f.comparison.Trials > 1) {
		f.comparison.MaxAll = 0
	}
	if !f.isSet("max-first") && hasBoards {
		f.comparison.MaxFirst = 0
	}
}

func (c console) printReport(report backtrack.Report, format string) error {
	switch {
	case format == "text":
		return forReaders(report).WriteText(c.out)
	case format == "markdown":
		return forReaders(report).WriteMarkdown(c.out)
	case format == "svg":
		return forReaders(report).WriteSVG(c.out)
	case format == "csv":
		return report.WriteCSV(c.out)
	case report.Samples == nil:
		return json.NewEncoder(c.out).Encode(reportJSON(report))
	}
	return json.NewEncoder(c.out).Encode(samplesJSON(report.Samples))
}

// forReaders spells out the names of the two classic strategies, in place.
func forReaders(report backtrack.Report) backtrack.Report {
	spelledOut := map[string]string{"row": "backtracking", "mrv": "MRV"}
	for i, series := range report.Series {
		report.Series[i].Name = cmp.Or(spelledOut[series.Name], series.Name)
	}
	for i, sample := range report.Samples {
		report.Samples[i].Contender = cmp.Or(spelledOut[sample.Contender], sample.Contender)
	}
	return report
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
		Name:         name,
		MinConflicts: strategy == minConflicts,
		Strategy:     strategyNamed(strategy),
		Order:        orderNamed(order, 0),
	}
	var constraintErr error
	if hasConstraint {
		c.Constraint, constraintErr = joinConstraints(constraint)
	}
	firstOfOrder, _, _ := strings.Cut(order, "+")
	skipsOrder := order == "" && hasConstraint // as in row::arc-consistency
	switch {
	case c.MinConflicts && hasOrder:
		return c, fmt.Errorf("%q: min-conflicts takes no order or constraint", name)
	case !c.MinConflicts && c.Strategy == nil:
		return c, fmt.Errorf("%q is not one of the strategies %s", strategy, contenderStrategies())
	case constraintNamed(firstOfOrder) != nil:
		return c, fmt.Errorf("%q is a constraint, which comes third: write %s::%[1]s", order, strategy)
	case hasOrder && c.Order == nil && !skipsOrder:
		return c, fmt.Errorf("%q is not one of the orders %s", order, strings.Join(orderNames(), ", "))
	}
	return c, constraintErr
}

func contenderStrategies() string { return strings.Join(strategyNames(), ", ") + ", " + minConflicts }
