package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

// forReaders returns the report with the two classic strategies spelled out.
func forReaders(report backtrack.Report) backtrack.Report {
	report.Series = slices.Clone(report.Series)
	for i, series := range report.Series {
		if name, ok := map[string]string{"row": "backtracking", "mrv": "MRV"}[series.Name]; ok {
			report.Series[i].Name = name
		}
	}
	return report
}

// listFirsts writes a line for each first solution, under a heading for each series.
func listFirsts(report backtrack.Report, heading, line string) string {
	var text strings.Builder
	for _, series := range report.Series {
		for i, result := range series.First {
			if i == 0 {
				fmt.Fprintf(&text, heading, series.Name)
			}
			solution := "none"
			if result.Solution != nil {
				solution = result.Solution.List()
			}
			fmt.Fprintf(&text, line, i+1, solution)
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
	var text strings.Builder
	for _, row := range slices.Insert(table, 1, slices.Repeat([]string{"--:"}, len(table[0]))) {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return text.String() + listFirsts(report, "\n| N | first solution, %s |\n| --: | :-- |\n", "| %d | %s |\n")
}

// A reportRow is one size and strategy. A search that was not made leaves nil.
type reportRow struct {
	N             int     `json:"n"`
	Solutions     *uint64 `json:"solutions"`
	NodesAll      *uint64 `json:"nodes_all"`
	NodesFirst    *uint64 `json:"nodes_first"`
	FirstSolution []int   `json:"first_solution"`

	firstList string
}

func rowsOf(series backtrack.Series) []reportRow {
	rows := make([]reportRow, max(len(series.All), len(series.First)))
	for i, result := range series.All {
		rows[i].Solutions, rows[i].NodesAll = &result.Solutions, &result.Nodes
	}
	for i, result := range series.First {
		rows[i].NodesFirst = &result.Nodes
		if result.Solution != nil {
			rows[i].FirstSolution, rows[i].firstList = result.Solution.Columns(), result.Solution.List()
		}
	}
	for i := range rows {
		rows[i].N = i + 1
	}
	return rows
}

func reportRecords(report backtrack.Report) [][]string {
	cell := func(n *uint64) string {
		if n == nil {
			return ""
		}
		return strconv.FormatUint(*n, 10)
	}
	records := [][]string{{"n", "strategy", "solutions", "nodes_all", "nodes_first", "first_solution"}}
	for _, series := range report.Series {
		for _, row := range rowsOf(series) {
			records = append(records, []string{
				strconv.Itoa(row.N), series.Name, cell(row.Solutions), cell(row.NodesAll), cell(row.NodesFirst), row.firstList,
			})
		}
	}
	return records
}

type seriesJSON struct {
	Strategy string            `json:"strategy"`
	Rows     []reportRow       `json:"rows"`
	Sums     map[string]uint64 `json:"sums"`
}

func reportJSON(report backtrack.Report) map[string][]seriesJSON {
	var all []seriesJSON
	for _, s := range report.Series {
		sums := map[string]uint64{"solutions": s.SumAll.Solutions, "nodes_all": s.SumAll.Nodes, "nodes_first": s.SumFirst.Nodes}
		all = append(all, seriesJSON{s.Name, rowsOf(s), sums})
	}
	return map[string][]seriesJSON{"series": all}
}

func reportChart(report backtrack.Report) string {
	nodes := func(results []backtrack.Result) (counts []uint64) {
		for _, result := range results {
			counts = append(counts, result.Nodes)
		}
		return counts
	}
	var names []string
	all, first := draw.Panel{Title: "all solutions"}, draw.Panel{Title: "first solution"}
	for _, series := range forReaders(report).Series {
		names = append(names, series.Name)
		all.Nodes, first.Nodes = append(all.Nodes, nodes(series.All)), append(first.Nodes, nodes(series.First))
	}
	panels := slices.DeleteFunc([]draw.Panel{all, first}, func(p draw.Panel) bool { return len(p.Nodes[0]) == 0 })
	return draw.Chart("Queens placed on an empty N×N board", names, panels)
}
