package backtrack

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/backtrack/backtrack/internal/draw"
)

// Table returns the report as cells: a heading, a row for each size, and the sums. After the size,
// each contender has three columns: its solutions, its nodes for all solutions, and its nodes to
// the first solution. A Timed report adds the seconds of both searches. The cell of a capped search
// is "capped", and the cell of a search that was not run or was canceled is "". A sum covers the
// sizes up to MaxAll or MaxFirst. It is "" if one of those searches was skipped or canceled, and
// otherwise "capped" if one was capped.
//
// A report with Samples has a row for each sample instead: how many trials finished,
// how many of those found a solution, and six percentiles of their nodes. Pools add the
// number of boards and the share solved. A Timed report adds the median and the total seconds.
func (r Report) Table() [][]string { return r.view().table() }

// String returns [Report.Table] in aligned columns. In the table of sizes, each
// contender's name stands above its own columns.
func (r Report) String() string { return r.view().aligned() }

// WriteText writes [Report.String]. Unless the report has Samples, it then lists each contender's
// first solution for each size.
func (r Report) WriteText(w io.Writer) error { return writeString(w, r.view().text()) }

// WriteMarkdown is [Report.WriteText] as Markdown tables.
func (r Report) WriteMarkdown(w io.Writer) error { return writeString(w, r.view().markdown()) }

// WriteCSV writes a record for each contender and size, or [Report.Table] if there are Samples. A
// name that a spreadsheet would take for a formula is prefixed with an apostrophe.
func (r Report) WriteCSV(w io.Writer) error { return writeString(w, r.view().records().CSV()) }

// WriteJSON writes the report as one line of JSON: an object with "series", or with "samples"
// if the report has Samples. The figures of a search that did not finish are null.
// The page docs/report.md lists the fields.
func (r Report) WriteJSON(w io.Writer) error {
	text, _ := json.Marshal(r.view().forJSON()) // Marshaling these types cannot fail.
	return writeString(w, string(text)+"\n")
}

// WriteSVG writes a chart of the number of nodes against the board size N, or box plots if there
// are Samples. Both have a log scale.
func (r Report) WriteSVG(w io.Writer) error { return writeString(w, r.view().svg()) }

// A reportView shows either the Series or the Samples of a report, in every format.
type reportView interface {
	table() draw.Table
	aligned() string
	text() string
	markdown() string
	records() draw.Table
	forJSON() fields
	svg() string
}

func (r Report) view() reportView {
	if r.Samples != nil {
		return bySample(r)
	}
	return bySize(r)
}

const (
	capped    = "capped"
	columnGap = "  "
)

// A field is one figure of a report. The tables and the JSON are made from the same fields.
type field struct {
	name  string
	value any    // value is written in JSON. It is nil if the figure is unknown.
	cell  string // cell is shown in a table.
}

func figure(name string, value any) field { return field{name, value, fmt.Sprint(value)} }

func seconds(name string, took time.Duration) field {
	return field{name, took.Seconds(), fmt.Sprintf("%.6f", took.Seconds())}
}

func (f field) cappedUnless(ok bool) field {
	if !ok {
		return field{name: f.name, cell: capped}
	}
	return f
}

// A value of type fields is a row of a table, or an object in JSON.
type fields []field

func (row fields) namesAndCells() (names, cells []string) {
	for _, f := range row {
		names, cells = append(names, f.name), append(cells, f.cell)
	}
	return names, cells
}

// MarshalJSON writes an object with the fields in order.
func (row fields) MarshalJSON() ([]byte, error) {
	var members []string
	for _, f := range row {
		value, _ := json.Marshal(f.value) // Marshaling the figures cannot fail.
		members = append(members, fmt.Sprintf("%q:%s", f.name, value))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// bySize is the view that has a row for each size of the empty board.
type bySize Report

func (r bySize) table() draw.Table {
	sizes := 0
	heading, sums := []string{"N"}, []string{"sum"}
	for _, s := range r.Series {
		sizes = max(sizes, len(s.All), len(s.First))
		for _, title := range r.headings() {
			heading = append(heading, s.Name+" "+title)
		}
		sums = append(sums, r.cells(s.sums())...)
	}
	table := draw.Table{heading}
	for size := 1; size <= sizes; size++ {
		var cells []string
		for _, s := range r.Series {
			cells = append(cells, r.cells(s.at(size))...)
		}
		if cmp.Or(cells...) != "" {
			table = append(table, slices.Insert(cells, 0, strconv.Itoa(size)))
		}
	}
	return append(table, sums)
}

func (r bySize) headings() []string {
	headings := []string{"solutions", "nodes, all", "nodes, first"}
	if r.Timed {
		headings = append(headings, "seconds, all", "seconds, first")
	}
	return headings
}

// figures returns one contender's counts in a row, and its times if the report is Timed.
func (r bySize) figures(all, first timedResult) (counts, times fields) {
	counts = fields{
		all.show(figure("solutions", all.Solutions)),
		all.show(figure("nodes_all", all.Nodes)),
		first.show(figure("nodes_first", first.Nodes)),
	}
	if r.Timed {
		times = fields{all.show(seconds("seconds_all", all.took)), first.show(seconds("seconds_first", first.took))}
	}
	return counts, times
}

// cells returns one contender's cells of a row.
func (r bySize) cells(all, first timedResult) []string {
	_, cells := slices.Concat(r.figures(all, first)).namesAndCells()
	return cells
}

// show returns f if the search has finished. Otherwise the figure is unknown, and its cell is
// "capped" if the search was capped, or else "".
func (r timedResult) show(f field) field {
	if !r.Status.wasMade() {
		return field{name: f.name}
	}
	return f.cappedUnless(r.Status.isFinished())
}

func (r bySize) aligned() string {
	const rule = " | "
	table, headings := r.table(), r.headings()
	table[0] = append(table[0][:1], slices.Repeat(headings, len(r.Series))...)
	widths := table.Widths()
	names := strings.Repeat(" ", widths[0])
	for i, s := range r.Series {
		own := widths[1+len(headings)*i:][:len(headings)]
		span := sum(own) + len(columnGap)*(len(own)-1)
		own[0] += max(0, utf8.RuneCountInString(s.Name)-span) // A long name widens the first column.
		names += fmt.Sprintf("%s%-*s", rule, span, s.Name)
	}
	ruleBeforeEachSeries := func(column int) string {
		if column%len(headings) == 1 {
			return rule
		}
		return columnGap
	}
	return strings.TrimRight(names, " ") + "\n" + table.Align(widths, ruleBeforeEachSeries)
}

func (r bySize) text() string {
	var text strings.Builder
	text.WriteString(r.aligned() + "\n")
	for name, rows := range r.firstSolutions {
		fmt.Fprintf(&text, "\nFirst solutions, %s\n", name)
		for _, row := range rows {
			fmt.Fprintf(&text, "%3s: %s\n", row[0], row[1])
		}
	}
	return text.String()
}

func (r bySize) markdown() string {
	text := r.table().Markdown()
	for name, rows := range r.firstSolutions {
		text += "\n" + append(draw.Table{{"N", "first solution, " + name}}, rows...).Markdown(draw.Right, draw.Left)
	}
	return text
}

// firstSolutions yields the name of each series, and its rows of N and a solution.
func (r bySize) firstSolutions(yield func(string, draw.Table) bool) {
	for _, s := range r.Series {
		var rows draw.Table
		for i, first := range s.First {
			texts := map[Status]string{Solved: cmp.Or(first.Solution.List(), "not given"), Exhausted: "none",
				Stopped: capped}
			if text, ok := texts[first.Status]; ok {
				rows = append(rows, []string{strconv.Itoa(i + 1), text})
			}
		}
		if len(s.First) > 0 && !yield(s.Name, rows) {
			return
		}
	}
}

func (r bySize) records() draw.Table {
	table := draw.Table{{"n", "strategy", "solutions", "nodes_all", "nodes_first", "first_solution"}}
	if r.Timed {
		table[0] = append(table[0], "seconds_all", "seconds_first")
	}
	for _, s := range r.Series {
		for size := 1; size <= max(len(s.All), len(s.First)); size++ {
			all, first := s.at(size)
			if cells := r.cells(all, first); cmp.Or(cells...) != "" {
				cells = slices.Insert(cells, 3, first.Solution.List()) // The solution precedes the times.
				table = append(table, append([]string{strconv.Itoa(size), s.Name}, cells...))
			}
		}
	}
	return table
}

func (r bySize) forJSON() fields {
	list := []fields{}
	for _, s := range r.Series {
		rows := []fields{}
		for size := 1; size <= max(len(s.All), len(s.First)); size++ {
			if all, first := s.at(size); all.Status.wasMade() || first.Status.wasMade() {
				rows = append(rows, r.rowJSON(size, all, first))
			}
		}
		counts, times := r.figures(s.sums())
		sums := slices.Concat(counts[1:], counts[:1], times) // Here the solutions follow the nodes.
		series := fields{figure("strategy", s.Name), {name: "rows", value: rows}, {name: "sums", value: sums}}
		list = append(list, series)
	}
	return fields{{name: "series", value: list}}
}

func (r bySize) rowJSON(size int, all, first timedResult) fields {
	solution := field{name: "first_solution"}
	if first.Solution != nil {
		solution.value = first.Solution.Columns()
	}
	counts, times := r.figures(all, first)
	row := slices.Concat(fields{figure("n", size)}, counts, fields{solution})
	var goals []string
	if all.Status == Stopped {
		goals = append(goals, "all")
	}
	if first.Status == Stopped {
		goals = append(goals, "first")
	}
	if goals != nil {
		row = append(row, figure("capped", goals))
	}
	return append(row, times...)
}

func (r bySize) svg() string {
	var names []string
	all := draw.Panel{Title: "all solutions"}
	first := draw.Panel{Title: "first solution"}
	for _, series := range r.Series {
		names = append(names, series.Name)
		all.Nodes = append(all.Nodes, chartNodes(series.All))
		first.Nodes = append(first.Nodes, chartNodes(series.First))
	}
	isEmpty := func(p draw.Panel) bool { return len(slices.Concat(p.Nodes...)) == 0 }
	return draw.Chart("Queens placed on an empty N×N board", names,
		slices.DeleteFunc([]draw.Panel{all, first}, isEmpty))
}

// chartNodes returns the points of one curve of the chart, up to the last search that was not
// canceled.
func chartNodes(results []Result) []draw.Count {
	var counts []draw.Count
	for _, r := range results {
		counts = append(counts, draw.Count{Nodes: r.Nodes, Capped: r.Status == Stopped, Missing: !r.Status.wasMade()})
	}
	for len(counts) > 0 && counts[len(counts)-1].Missing {
		counts = counts[:len(counts)-1]
	}
	return counts
}

// bySample is the view that has a row for each sample.
type bySample Report

func (r bySample) text() string        { return r.aligned() + "\n" }
func (r bySample) markdown() string    { return r.table().Markdown(draw.Left, draw.Left, draw.Left) }
func (r bySample) records() draw.Table { return r.table() }

// figures returns all that the report says about a sample. The figures of a pool are included only
// if isPool is true.
func (r bySample) figures(s Sample, isPool bool) fields {
	row := fields{
		figure("board", s.Name),
		figure("goal", s.goal()),
		figure("strategy", s.Contender),
		figure("trials", len(s.Trials)),
		figure("finished", s.Finished()),
		figure("capped", len(s.Trials)-s.Finished()),
		figure("solved", s.Solved()),
	}
	names := []string{"min", "p25", "median", "p75", "p95", "max"}
	for i, p := range []int{0, 25, 50, 75, 95, 100} {
		nodes, ok := s.Percentile(p)
		row = append(row, figure(names[i], nodes).cappedUnless(ok))
	}
	var nodes []*uint64
	for i, trial := range s.Trials {
		nodes = append(nodes, nil)
		if trial.Status.isFinished() {
			nodes[i] = &s.Trials[i].Nodes
		}
	}
	row = append(row, field{name: "nodes", value: nodes})
	if isPool {
		share := s.ShareSolved()
		row = append(row, figure("boards", max(s.Pooled, 1)), field{"share", share, fmt.Sprintf("%.3f", share)})
	}
	if !r.Timed {
		return row
	}
	var times []float64
	for _, took := range s.Times {
		times = append(times, took.Seconds())
	}
	median, ok := s.medianTime()
	row = append(row, seconds("median_seconds", median).cappedUnless(ok), seconds("total_seconds", sum(s.Times)))
	return append(row, field{name: "seconds", value: times})
}

func (r bySample) table() draw.Table {
	hasPools := slices.ContainsFunc(r.Samples, func(s Sample) bool { return s.Pooled > 0 })
	isOnlyInJSON := func(f field) bool { return f.name == "capped" || f.name == "nodes" || f.name == "seconds" }
	heading, _ := slices.DeleteFunc(r.figures(Sample{}, hasPools), isOnlyInJSON).namesAndCells()
	table := draw.Table{heading}
	for _, s := range r.Samples {
		_, cells := slices.DeleteFunc(r.figures(s, hasPools), isOnlyInJSON).namesAndCells()
		table = append(table, cells)
	}
	return table
}

func (r bySample) aligned() string {
	table := r.table()
	widths := table.Widths()
	for i := range 3 {
		widths[i] = -widths[i] // A negative width aligns these columns of words on the left.
	}
	return table.Align(widths, func(int) string { return columnGap })
}

func (r bySample) forJSON() fields {
	list := []fields{}
	for _, s := range r.Samples {
		list = append(list, r.figures(s, s.Pooled > 0))
	}
	return fields{{name: "samples", value: list}}
}

func (r bySample) svg() string {
	var boxes []draw.Box
	for _, s := range r.Samples {
		box := draw.Box{Group: s.Name, Name: s.Contender, Remark: s.remark()}
		if s.All {
			box.Group += ", all solutions"
		}
		for i, p := range []int{0, 25, 50, 75, 100} {
			nodes, ok := s.Percentile(p)
			box.Quartiles[i] = draw.Count{Nodes: nodes, Capped: !ok}
		}
		boxes = append(boxes, box)
	}
	return draw.BoxPlot("Nodes in each trial: the range, the middle half and the median", boxes)
}

// remark returns the note for a sample's box plot: the share of a pool's trials that were solved,
// and how many trials were capped, at how many nodes.
func (s Sample) remark() string {
	var remarks []string
	if s.Pooled > 0 {
		remarks = append(remarks, fmt.Sprintf("%.0f%% solved", 100*s.ShareSolved()))
	}
	if i := slices.IndexFunc(s.Trials, func(r Result) bool { return r.Status == Stopped }); i >= 0 {
		trials := len(s.Trials)
		remarks = append(remarks, fmt.Sprintf("%d of %d capped at %d", trials-s.Finished(), trials, s.Trials[i].Nodes))
	}
	return strings.Join(remarks, "; ")
}
