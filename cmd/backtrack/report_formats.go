package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

// forReaders returns the report with the two classic strategies spelled out.
func forReaders(report backtrack.Report) backtrack.Report {
	spelledOut := map[string]string{"row": "backtracking", "mrv": "MRV"}
	report.Series = slices.Clone(report.Series)
	report.Samples = slices.Clone(report.Samples)
	for i, series := range report.Series {
		report.Series[i].Name = cmp.Or(spelledOut[series.Name], series.Name)
	}
	for i, sample := range report.Samples {
		report.Samples[i].Contender = cmp.Or(spelledOut[sample.Contender], sample.Contender)
	}
	return report
}

const capped = "capped"

// figure returns n, or nil unless the search that counted it finished.
func figure(search backtrack.Result, n uint64) *uint64 {
	if isUnfinished(search) {
		return nil
	}
	return &n
}

func isUnfinished(search backtrack.Result) bool {
	return search.Status == backtrack.Stopped || search.Status == backtrack.Canceled
}

// listFirsts writes a line for each first solution, under a heading for each series.
func listFirsts(report backtrack.Report, heading, line string) string {
	if report.Samples != nil {
		return ""
	}
	var text strings.Builder
	for _, series := range report.Series {
		for i, result := range series.First {
			if i == 0 {
				fmt.Fprintf(&text, heading, series.Name)
			}
			switch result.Status {
			case backtrack.Solved:
				fmt.Fprintf(&text, line, i+1, result.Solution.List())
			case backtrack.Exhausted:
				fmt.Fprintf(&text, line, i+1, "none")
			case backtrack.Stopped:
				fmt.Fprintf(&text, line, i+1, capped)
			}
		}
	}
	return text.String()
}

func reportText(report backtrack.Report) string {
	report = forReaders(report)
	return report.String() + "\n" + listFirsts(report, "\nFirst solutions, %s\n", "%3d: %s\n")
}

func reportMarkdown(report backtrack.Report) string {
	report = forReaders(report)
	table := report.Table()
	rule := slices.Repeat([]string{"--:"}, len(table[0]))
	if report.Samples != nil {
		copy(rule, []string{":--", ":--", ":--"})
	}
	var text strings.Builder
	markup := regexp.MustCompile("[\\\\`*_~$&<>|[\\]]")
	for _, row := range slices.Insert(table, 1, rule) {
		row[0] = markup.ReplaceAllString(row[0], `\$0`) // it may be a file's name
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return text.String() + listFirsts(report, "\n| N | first solution, %s |\n| --: | :-- |\n", "| %d | %s |\n")
}

// A reportRow is one size and strategy. A search that did not finish leaves nil.
type reportRow struct {
	N             int      `json:"n"`
	Solutions     *uint64  `json:"solutions"`
	NodesAll      *uint64  `json:"nodes_all"`
	NodesFirst    *uint64  `json:"nodes_first"`
	FirstSolution []int    `json:"first_solution"`
	Capped        []string `json:"capped,omitempty"` // "all", "first" or both

	firstList string
}

func rowsOf(series backtrack.Series) []reportRow {
	rows := make([]reportRow, max(len(series.All), len(series.First)))
	for i := range rows {
		rows[i].N = i + 1
	}
	for i, result := range series.All {
		rows[i].Solutions = figure(result, result.Solutions)
		rows[i].NodesAll = figure(result, result.Nodes)
		if result.Status == backtrack.Stopped {
			rows[i].Capped = []string{"all"}
		}
	}
	for i, result := range series.First {
		rows[i].NodesFirst = figure(result, result.Nodes)
		if result.Status == backtrack.Stopped {
			rows[i].Capped = append(rows[i].Capped, "first")
		}
		if result.Solution != nil {
			rows[i].FirstSolution = result.Solution.Columns()
			rows[i].firstList = result.Solution.List()
		}
	}
	return slices.DeleteFunc(rows, reportRow.isEmpty)
}

func (r reportRow) isEmpty() bool { return r.NodesAll == nil && r.NodesFirst == nil && r.Capped == nil }

// cell spells one of the row's figures, which the search for that goal counted.
func (r reportRow) cell(n *uint64, goal string) string {
	switch {
	case n != nil:
		return strconv.FormatUint(*n, 10)
	case slices.Contains(r.Capped, goal):
		return capped
	}
	return ""
}

func reportRecords(report backtrack.Report) [][]string {
	records := [][]string{{"n", "strategy", "solutions", "nodes_all", "nodes_first", "first_solution"}}
	for _, series := range report.Series {
		for _, row := range rowsOf(series) {
			records = append(records, []string{
				strconv.Itoa(row.N),
				series.Name,
				row.cell(row.Solutions, "all"),
				row.cell(row.NodesAll, "all"),
				row.cell(row.NodesFirst, "first"),
				row.firstList,
			})
		}
	}
	return records
}

type seriesJSON struct {
	Strategy string             `json:"strategy"`
	Rows     []reportRow        `json:"rows"`
	Sums     map[string]*uint64 `json:"sums"`
}

func reportJSON(report backtrack.Report) map[string][]seriesJSON {
	var all []seriesJSON
	for _, s := range report.Series {
		sums := map[string]*uint64{
			"solutions":   sumFigure(s.All, s.SumAll.Solutions),
			"nodes_all":   sumFigure(s.All, s.SumAll.Nodes),
			"nodes_first": sumFigure(s.First, s.SumFirst.Nodes),
		}
		all = append(all, seriesJSON{s.Name, rowsOf(s), sums})
	}
	return map[string][]seriesJSON{"series": all}
}

// sumFigure returns sum, or nil unless the searches were made and all finished.
func sumFigure(searches []backtrack.Result, sum uint64) *uint64 {
	if searches == nil || slices.ContainsFunc(searches, isUnfinished) {
		return nil
	}
	return &sum
}

func reportChart(report backtrack.Report) string {
	var names []string
	all := draw.Panel{Title: "all solutions"}
	first := draw.Panel{Title: "first solution"}
	for _, series := range forReaders(report).Series {
		names = append(names, series.Name)
		all.Nodes = append(all.Nodes, chartNodes(series.All))
		first.Nodes = append(first.Nodes, chartNodes(series.First))
	}
	isEmpty := func(p draw.Panel) bool { return len(slices.Concat(p.Nodes...)) == 0 }
	panels := slices.DeleteFunc([]draw.Panel{all, first}, isEmpty)
	return draw.Chart("Queens placed on an empty N×N board", names, panels)
}

// chartNodes returns the points of one line, up to the last search that was not canceled.
func chartNodes(results []backtrack.Result) []draw.Count {
	var counts []draw.Count
	for _, r := range results {
		counts = append(counts, draw.Count{
			Nodes:   r.Nodes,
			Capped:  r.Status == backtrack.Stopped,
			Missing: r.Status == backtrack.Canceled,
		})
	}
	for len(counts) > 0 && counts[len(counts)-1].Missing {
		counts = counts[:len(counts)-1]
	}
	return counts
}
