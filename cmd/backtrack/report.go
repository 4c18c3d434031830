package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/draw"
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
	*flags
	compare    string
	pool       bool
	comparison backtrack.Comparison
}

func defineReport(common *flags) action {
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

	f := &reportFlags{flags: common}
	f.IntVar(&f.comparison.MaxAll, "max-all", 14, aboutMaxAll)
	f.IntVar(&f.comparison.MaxFirst, "max-first", 27, aboutMaxFirst)
	f.IntVar(&f.comparison.Trials, "trials", 1, "run each search `N` times, adding 1 to the seed each time")
	f.Uint64Var(&f.comparison.Seed, "seed", 0, "use `N` as the first seed for the shuffled order and min-conflicts")
	f.Uint64Var(&f.comparison.MaxNodes, "max-nodes", 0, aboutMaxNodes)
	f.BoolVar(&f.comparison.Timed, "time", false, aboutTime)
	f.workersVar(&f.comparison.Workers, "all")
	f.StringVar(&f.compare, "compare", "row,mrv", aboutCompare)
	f.BoolVar(&f.pool, "pool", false, aboutPool)
	f.defineTimeout()
	f.defineFormat("text", "markdown", "csv", "json", "svg")
	return f.run
}

var reportWriters = map[string]func(backtrack.Report, io.Writer) error{
	"text":     backtrack.Report.WriteText,
	"markdown": backtrack.Report.WriteMarkdown,
	"csv":      backtrack.Report.WriteCSV,
	"json":     backtrack.Report.WriteJSON,
	"svg":      backtrack.Report.WriteSVG,
}

func (f *reportFlags) run(ctx context.Context, boards []string) error {
	methods, err := f.addContenders()
	if err != nil {
		return f.usageError("-compare: %v", err)
	}
	// Empty boards are searched by default only if the user asks for nothing else. A BOARD turns off
	// the defaults of -max-all and -max-first, and -trials turns off the default of -max-all.
	if !f.isSet("max-all") && (len(boards) > 0 || f.comparison.Trials > 1) {
		f.comparison.MaxAll = 0
	}
	if !f.isSet("max-first") && len(boards) > 0 {
		f.comparison.MaxFirst = 0
	}
	if err := f.check(methods, boards); err != nil {
		return err
	}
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
	if err := reportWriters[*f.format](report, f.console.out); err != nil {
		return err
	}
	const howFar = "so the report has only the rows that finished; " +
		"-max-nodes keeps a slow search from holding up the rest"
	return explainStop(runErr, howFar)
}

// check returns an error for a flag that is invalid or would have no effect. It prints a note if
// all the trials would give the same result.
func (f *reportFlags) check(methods []method, boards []string) error {
	trials := f.comparison.Trials
	seeded := slices.ContainsFunc(methods, method.isSeeded)
	switch {
	case trials < 1:
		return f.usageError("-trials is %d; it must be at least 1", trials)
	case f.pool && len(boards) == 0:
		return f.usageError("-pool needs a file of boards")
	case !seeded && f.isSet("seed"):
		return f.usageError("-seed has no effect unless -compare has a shuffled order or min-conflicts")
	case f.isSet("max-all") && f.comparison.MaxAll > 0 && !slices.ContainsFunc(methods, method.findsAll):
		return f.usageError("-max-all has no effect, since min-conflicts, luby and lds cannot find all solutions")
	case f.comparison.MaxFirst == 0 && len(boards) == 0 && !slices.ContainsFunc(methods, method.findsAll):
		return f.usageError("there is nothing to compare, since min-conflicts, luby and lds cannot find all solutions")
	case *f.format == "svg" && f.comparison.Timed:
		return f.usageError("-time has no effect on -format svg, which draws nodes only")
	case !seeded && trials > 1 && !f.comparison.Timed:
		const note = "the trials are all alike, since -compare has no shuffled order or min-conflicts"
		f.console.say("note: " + note)
	}
	return nil
}

// addBoards adds the boards of every argument to the comparison. It returns, for each board, the
// name of its row in the report.
func (f *reportFlags) addBoards(ctx context.Context, args []string) (names []string, err error) {
	for _, arg := range args {
		answers, err := f.read(ctx, arg, f.parseBoards)
		if err != nil {
			return nil, err
		}
		boards := slices.Collect(answers)
		for i, given := range boards {
			name := boardLabel(arg, *f.format)
			if len(boards) > 1 && !f.pool {
				name += fmt.Sprint(", board ", i+1)
			}
			names = append(names, name)
			f.comparison.Boards = append(f.comparison.Boards, given.Board)
		}
	}
	if f.pool {
		f.comparison.Pools = names
	}
	return names, nil
}

// boardLabel returns the name of a board in a report. In formats other than JSON, a file name is
// altered if it has a control character, or if a spreadsheet would take it for a formula.
func boardLabel(arg, format string) string {
	switch {
	case isNumber(arg):
		return "N=" + arg
	case arg == "-", format == "json":
		return inputName(arg)
	case strings.ContainsFunc(arg, isControl):
		return strconv.Quote(arg)
	case draw.IsFormula(arg):
		return "./" + arg
	}
	return arg
}
