package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/backtrack/backtrack"
)

const reportHelp = `Usage: backtrack report [flags] [BOARD...]

Report compares strategies on empty boards of each size. For each strategy it
prints the number of solutions, the nodes needed to find all solutions, and the
nodes needed to find the first. A node is one queen placed, or one step of
min-conflicts. Every figure comes from running the search that it describes.

With -trials or a BOARD, the report instead has a row for each board and
strategy. The row shows how many trials finished, and percentiles of their node
counts. A file may hold many boards.

After a timeout or a signal, report prints the rows that have finished, and
exits with status 3.

` + aboutBoard + `
Examples:
  backtrack report
  backtrack report -max-all 10 -compare row,row::forward-checking,mrv -format svg > nodes.svg
  backtrack report -compare mrv:shuffled,min-conflicts -trials 100 -max-nodes 100000 50 puzzle.txt
  backtrack report -time -max-all 12 -max-first 0 -compare mrv,mrv:fc,mrv:mac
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
		aboutMaxAll = "find all solutions of the empty boards up to size `N`;\n" +
			"with -trials or a BOARD, this is done only if the flag is given"
		aboutMaxFirst = "find the first solution of the empty boards up to size `N`;\n" +
			"with a BOARD, this is done only if the flag is given"
		aboutTime = "also report the time of each search; the searches then run one at a time\non one core"
		aboutPool = "combine the boards of each file into one row, and show the fraction solved"
	)
	aboutMaxNodes := fmt.Sprintf("stop each search after `N` nodes (default no limit),\n"+
		"or after N steps of min-conflicts (default %d)", backtrack.DefaultMaxSteps)
	aboutCompare := "compare the contenders in `LIST`, such as row,mrv:mac,mrv:shuffled:luby.\n" +
		"A contender is a strategy, optionally followed by an order, a constraint,\n" +
		"an inference and a search, all joined by colons. The choices are:\n" + contenderChoices("\n") + "\n"

	comparison := new(backtrack.Comparison)
	f.IntVar(&comparison.MaxAll, "max-all", 14, aboutMaxAll)
	f.IntVar(&comparison.MaxFirst, "max-first", 27, aboutMaxFirst)
	f.IntVar(&comparison.Trials, "trials", 1, "run each search `N` times, adding 1 to the seed each time")
	f.Uint64Var(&comparison.Seed, "seed", 0, "use `N` as the first seed for the shuffled order and min-conflicts")
	f.Uint64Var(&comparison.MaxNodes, "max-nodes", 0, aboutMaxNodes)
	f.BoolVar(&comparison.Timed, "time", false, aboutTime)
	f.workersVar(&comparison.Workers, "all")
	return reportFlags{
		flags:      f,
		in:         f.input(),
		timeout:    f.timeout(),
		compare:    f.String("compare", "row,mrv", aboutCompare),
		format:     f.format("text", "markdown", "csv", "json", "svg"),
		pool:       f.Bool("pool", false, aboutPool),
		comparison: comparison,
	}
}

func (c console) report(args []string) error {
	f := c.newFlags("report", reportHelp).report()
	boards, err := f.parse(args)
	if err != nil {
		return err
	}
	var methods []method
	f.comparison.Contenders, methods, err = parseContenders(*f.compare)
	if err != nil {
		return f.usageError("-compare: %v", err)
	}
	if err := f.check(methods, boards); err != nil {
		return err
	}
	f.dropDefaultSizes(boards)
	if f.comparison.MaxFirst == 0 && len(boards) == 0 && !slices.ContainsFunc(methods, method.findsAll) {
		return f.usageError("there is nothing to compare, since min-conflicts, luby and lds cannot find all solutions")
	}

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

// check returns an error for a flag that is invalid or would have no effect. It prints a note if
// all the trials would give the same result.
func (f reportFlags) check(methods []method, boards []string) error {
	trials := f.comparison.Trials
	seeded := slices.ContainsFunc(methods, method.isSeeded)
	switch {
	case trials < 1:
		return f.usageError("-trials is %d; it must be at least 1", trials)
	case *f.pool && len(boards) == 0:
		return f.usageError("-pool needs a file of boards")
	case !seeded && f.isSet("seed"):
		return f.usageError("-seed has no effect unless -compare has a shuffled order or min-conflicts")
	case f.isSet("max-all") && f.comparison.MaxAll > 0 && !slices.ContainsFunc(methods, method.findsAll):
		return f.usageError("-max-all has no effect, since min-conflicts, luby and lds cannot find all solutions")
	case *f.format == "svg" && f.comparison.Timed:
		return f.usageError("-time has no effect on -format svg, which draws nodes only")
	case !seeded && trials > 1 && !f.comparison.Timed:
		const note = "the trials are all alike, since -compare has no shuffled order or min-conflicts"
		f.console.say("note: " + note)
	}
	return f.in.checkUsed(boards)
}

// dropDefaultSizes turns off the searches of empty boards that the user did not ask for. A BOARD
// turns off the defaults of -max-all and -max-first, and -trials turns off the default of -max-all.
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
	switch format {
	case "text":
		return forReaders(report).WriteText(c.out)
	case "markdown":
		return forReaders(report).WriteMarkdown(c.out)
	case "svg":
		return forReaders(report).WriteSVG(c.out)
	case "csv":
		return report.WriteCSV(c.out)
	}
	return report.WriteJSON(c.out)
}

// forReaders renames the strategies "row" and "mrv" to "backtracking" and "MRV", for the formats
// that people read. It modifies the report's slices in place.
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
