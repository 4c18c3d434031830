package backtrack

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Report is the outcome of a [Comparison].
type Report struct {
	Series []Series // one for each contender, in order
}

// A Series holds one contender's searches. Element i is for size i+1.
type Series struct {
	Name             string
	All, First       []Result
	SumAll, SumFirst Stats
}

// Table returns the report as cells: a heading, a row for each size, and the
// sums. After N each contender has three columns: its solutions, its nodes for
// all solutions, and its nodes to the first. A search that was not made is "".
func (r Report) Table() [][]string {
	sizes := 0
	for _, s := range r.Series {
		sizes = max(sizes, len(s.All), len(s.First))
	}
	table := [][]string{{"N"}}
	for size := 1; size <= sizes; size++ {
		table = append(table, []string{strconv.Itoa(size)})
	}
	table = append(table, []string{"sum"})

	for _, s := range r.Series {
		table[0] = append(table[0], s.Name+" solutions", s.Name+" nodes, all", s.Name+" nodes, first")
		for i := range sizes {
			var all, first *Stats
			if i < len(s.All) {
				all = &s.All[i].Stats
			}
			if i < len(s.First) {
				first = &s.First[i].Stats
			}
			table[i+1] = append(table[i+1], statsCells(all, first)...)
		}
		table[sizes+1] = append(table[sizes+1], statsCells(&s.SumAll, &s.SumFirst)...)
	}
	return table
}

func statsCells(all, first *Stats) []string {
	cells := make([]string, 3)
	if all != nil {
		cells[0], cells[1] = strconv.FormatUint(all.Solutions, 10), strconv.FormatUint(all.Nodes, 10)
	}
	if first != nil {
		cells[2] = strconv.FormatUint(first.Nodes, 10)
	}
	return cells
}

// String returns [Report.Table] in aligned columns, each contender's name above its three.
func (r Report) String() string {
	table := r.Table()
	table[0] = table[0][:1]
	for range r.Series {
		table[0] = append(table[0], "solutions", "nodes, all", "nodes, first")
	}
	widths := make([]int, len(table[0]))
	for _, row := range table {
		for i, cell := range row {
			widths[i] = max(widths[i], len(cell))
		}
	}

	var text strings.Builder
	names := strings.Repeat(" ", widths[0])
	for i, s := range r.Series {
		three := widths[1+3*i:][:3]
		span := three[0] + three[1] + three[2] + 4
		three[0] += max(0, utf8.RuneCountInString(s.Name)-span)
		names += fmt.Sprintf(" | %-*s", span, s.Name)
	}
	text.WriteString(strings.TrimRight(names, " "))
	for _, row := range table {
		text.WriteByte('\n')
		for i, cell := range row {
			if cell == "" {
				cell = "-"
			}
			if i%3 == 1 {
				text.WriteString(" | ")
			} else if i > 0 {
				text.WriteString("  ")
			}
			fmt.Fprintf(&text, "%*s", widths[i], cell)
		}
	}
	return text.String()
}
