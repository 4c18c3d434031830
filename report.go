package backtrack

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/backtrack/backtrack/internal/draw"
)

// A Report is the outcome of a [Comparison].
type Report struct {
	Series []Series // one for each contender, in order

	// Samples is nil unless the comparison had Boards or several Trials. It goes
	// board by board: the sizes for all solutions, those for the first, and then
	// the Boards. One with a trial that the context cut short is left out.
	Samples []Sample
}

// A Series holds one contender's searches.
type Series struct {
	Name string

	// Element i is the first trial on the empty board of size i+1. Its status is
	// [Stopped] if it was capped, and [Canceled] if the context ended first.
	// All is nil for min-conflicts.
	All, First       []Result
	SumAll, SumFirst Stats // of those that are neither
}

func anyHas(results []Result, status Status) bool {
	return slices.ContainsFunc(results, func(r Result) bool { return r.Status == status })
}

func (s Status) isFinished() bool { return s == Solved || s == Exhausted }

func sumStats(results []Result) Stats {
	var sum Stats
	for _, r := range results {
		if r.Status.isFinished() {
			sum.Nodes += r.Nodes
			sum.Backtracks += r.Backtracks
			sum.DeadEnds += r.DeadEnds
			sum.Solutions += r.Solutions
		}
	}
	return sum
}

// A Sample is the trials of one contender on one board.
type Sample struct {
	Name      string   // "N=8" or "board 1", for the board; change it to suit the table
	Contender string   // its name
	Board     int      // the index in Comparison.Boards, or -1
	Size      int      // of the board
	All       bool     // the trials went on past the first solution
	Trials    []Result // in the order of their seeds, with Stats and Status only

	// Pooled is the number of boards in one of Comparison.Pools, or 0. Board and
	// Size are then those of the first, and the Trials go board by board.
	Pooled int
}

// Finished returns the number of trials that were not capped.
func (s Sample) Finished() int { return len(s.finishedNodes()) }

// Solved returns the number of trials that finished with a solution.
func (s Sample) Solved() (n int) {
	for _, trial := range s.Trials {
		if trial.Status.isFinished() && trial.Solutions > 0 {
			n++
		}
	}
	return n
}

// ShareSolved returns [Sample.Solved] as a share of all the trials, from 0 to 1.
func (s Sample) ShareSolved() float64 { return float64(s.Solved()) / float64(max(len(s.Trials), 1)) }

// Percentile returns the fewest nodes within which p percent of the trials
// finished: 0 gives the best trial, 50 the median and 100 the worst. A capped
// trial ranks after all others. If it is the one asked for, ok is false.
func (s Sample) Percentile(p int) (nodes uint64, ok bool) {
	finished := s.finishedNodes()
	slices.Sort(finished)
	p = min(max(p, 0), 100)
	rank := max(1, (p*len(s.Trials)+99)/100) // rounded up
	if rank > len(finished) {
		return 0, false
	}
	return finished[rank-1], true
}

func (s Sample) finishedNodes() (nodes []uint64) {
	for _, trial := range s.Trials {
		if trial.Status.isFinished() {
			nodes = append(nodes, trial.Nodes)
		}
	}
	return nodes
}

const capped = "capped"

// Table returns the report as cells: a heading, a row for each size, and the
// sums. After N each contender has three columns: its solutions, its nodes for
// all solutions, and its nodes to the first. A search that was not made or was
// cut short is "", one that was capped is "capped", and their sums are likewise.
//
// A report with Samples has a row for each of those instead: how many
// trials finished, how many of those found a solution, and six percentiles of their nodes.
// With pools it ends in two more columns: the number of boards, and the share solved.
func (r Report) Table() [][]string {
	if r.Samples != nil {
		return r.sampleTable()
	}
	sizes := 0
	heading, sums := []string{"N"}, []string{"sum"}
	for _, s := range r.Series {
		sizes = max(sizes, len(s.All), len(s.First))
		heading = append(heading, s.Name+" solutions", s.Name+" nodes, all", s.Name+" nodes, first")
		sums = append(sums, s.sumCells()...)
	}
	table := [][]string{heading}
	for size := 1; size <= sizes; size++ {
		var cells []string
		for _, s := range r.Series {
			cells = append(cells, s.cellsOf(size)...)
		}
		if cmp.Or(cells...) != "" {
			table = append(table, slices.Insert(cells, 0, strconv.Itoa(size)))
		}
	}
	return append(table, sums)
}

// cellsOf returns the three cells of a series for one size.
func (s Series) cellsOf(size int) []string {
	var solutions, nodesAll, nodesFirst string
	if size <= len(s.All) {
		all := s.All[size-1]
		solutions = cell(all.Solutions, all)
		nodesAll = cell(all.Nodes, all)
	}
	if size <= len(s.First) {
		first := s.First[size-1]
		nodesFirst = cell(first.Nodes, first)
	}
	return []string{solutions, nodesAll, nodesFirst}
}

func (s Series) sumCells() []string {
	var solutions, nodesAll string
	if s.All != nil {
		solutions = cell(s.SumAll.Solutions, s.All...)
		nodesAll = cell(s.SumAll.Nodes, s.All...)
	}
	return []string{solutions, nodesAll, cell(s.SumFirst.Nodes, s.First...)}
}

// cell shows a figure only if the searches behind it all finished.
func cell(figure uint64, searches ...Result) string {
	switch {
	case anyHas(searches, Canceled):
		return ""
	case anyHas(searches, Stopped):
		return capped
	}
	return strconv.FormatUint(figure, 10)
}

func (r Report) sampleTable() [][]string {
	table := [][]string{
		{"board", "goal", "strategy", "trials", "finished", "solved", "min", "p25", "median", "p75", "p95", "max"},
	}
	hasPools := slices.ContainsFunc(r.Samples, func(s Sample) bool { return s.Pooled > 0 })
	if hasPools {
		table[0] = append(table[0], "boards", "share")
	}
	for _, row := range r.Samples {
		goal := "first"
		if row.All {
			goal = "all"
		}
		cells := []string{row.Name, goal, row.Contender}
		for _, trials := range []int{len(row.Trials), row.Finished(), row.Solved()} {
			cells = append(cells, strconv.Itoa(trials))
		}
		for _, p := range []int{0, 25, 50, 75, 95, 100} {
			if nodes, ok := row.Percentile(p); ok {
				cells = append(cells, strconv.FormatUint(nodes, 10))
			} else {
				cells = append(cells, capped)
			}
		}
		if hasPools {
			cells = append(cells, strconv.Itoa(max(row.Pooled, 1)), fmt.Sprintf("%.3f", row.ShareSolved()))
		}
		table = append(table, cells)
	}
	return table
}

// String returns [Report.Table] in aligned columns. In the table of sizes, each
// contender's name stands above its three.
func (r Report) String() string {
	const gap, rule = "  ", " | "
	table := draw.Table(r.Table())
	if r.Samples != nil {
		widths := table.Widths()
		for i := range 3 {
			widths[i] = -widths[i] // words go on the left
		}
		return table.Align(widths, func(int) string { return gap })
	}
	headings := []string{"solutions", "nodes, all", "nodes, first"}
	table[0] = append(table[0][:1], slices.Repeat(headings, len(r.Series))...)
	widths := table.Widths()
	names := strings.Repeat(" ", widths[0])
	for i, s := range r.Series {
		three := widths[1+3*i:][:3]
		span := three[0] + three[1] + three[2] + 2*len(gap)
		three[0] += max(0, utf8.RuneCountInString(s.Name)-span) // a long name widens the first
		names += fmt.Sprintf("%s%-*s", rule, span, s.Name)
	}
	ruleBeforeEachSeries := func(column int) string {
		if column%3 == 1 {
			return rule
		}
		return gap
	}
	return strings.TrimRight(names, " ") + "\n" + table.Align(widths, ruleBeforeEachSeries)
}

// WriteText writes [Report.String], and under a table of sizes each first solution.
func (r Report) WriteText(w io.Writer) error {
	var text strings.Builder
	text.WriteString(r.String() + "\n")
	for name, rows := range r.firstSolutions() {
		fmt.Fprintf(&text, "\nFirst solutions, %s\n", name)
		for _, row := range rows {
			fmt.Fprintf(&text, "%3s: %s\n", row[0], row[1])
		}
	}
	return writeString(w, text.String())
}

// WriteMarkdown is [Report.WriteText] as Markdown tables.
func (r Report) WriteMarkdown(w io.Writer) error {
	table := draw.Table(r.Table())
	if r.Samples != nil {
		return writeString(w, table.Markdown(draw.Left, draw.Left, draw.Left))
	}
	text := table.Markdown()
	for name, rows := range r.firstSolutions() {
		firsts := append(draw.Table{{"N", "first solution, " + name}}, rows...)
		text += "\n" + firsts.Markdown(draw.Right, draw.Left)
	}
	return writeString(w, text)
}

// firstSolutions yields the name of each series, and its rows of N and a solution.
func (r Report) firstSolutions() iter.Seq2[string, [][]string] {
	return func(yield func(string, [][]string) bool) {
		for _, s := range r.Series {
			if r.Samples != nil || len(s.First) == 0 {
				continue
			}
			var rows [][]string
			for i, first := range s.First {
				texts := map[Status]string{Solved: first.Solution.List(), Exhausted: "none", Stopped: capped}
				if text, ok := texts[first.Status]; ok {
					rows = append(rows, []string{strconv.Itoa(i + 1), text})
				}
			}
			if !yield(s.Name, rows) {
				return
			}
		}
	}
}

// WriteCSV writes a record for each contender and size, or [Report.Table] if there
// are Samples. A name that a spreadsheet would take for a formula gets an apostrophe.
func (r Report) WriteCSV(w io.Writer) error {
	if err := checkWriter(w); err != nil {
		return err
	}
	if r.Samples != nil {
		return draw.Table(r.Table()).WriteCSV(w)
	}
	table := draw.Table{{"n", "strategy", "solutions", "nodes_all", "nodes_first", "first_solution"}}
	for _, s := range r.Series {
		for size := 1; size <= max(len(s.All), len(s.First)); size++ {
			cells := s.cellsOf(size)
			first := ""
			if size <= len(s.First) {
				first = s.First[size-1].Solution.List()
			}
			if cmp.Or(cells...) != "" {
				table = append(table, slices.Concat([]string{strconv.Itoa(size), s.Name}, cells, []string{first}))
			}
		}
	}
	return table.WriteCSV(w)
}
