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
	forJSON() reportJSON
	svg() string
}

func (r Report) view() reportView {
	if r.Samples != nil {
		return bySample(r)
	}
	return bySize(r)
}

type reportJSON struct {
	Series  []seriesJSON `json:"series,omitzero"`
	Samples []sampleJSON `json:"samples,omitzero"`
}

const (
	capped    = "capped"
	columnGap = "  "
)

func seconds(took time.Duration) string { return strconv.FormatFloat(took.Seconds(), 'f', 6, 64) }

// known returns a figure if ok is true, and otherwise nil, which JSON writes as null.
func known[T uint64 | float64](figure T, ok bool) *T {
	if !ok {
		return nil
	}
	return &figure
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

// cells returns one contender's cells of a row.
func (r bySize) cells(all, first timedResult) []string {
	cells := []string{all.cell(fmt.Sprint(all.Solutions)), all.cell(fmt.Sprint(all.Nodes)),
		first.cell(fmt.Sprint(first.Nodes))}
	if r.Timed {
		cells = append(cells, all.cell(seconds(all.took)), first.cell(seconds(first.took)))
	}
	return cells
}

// cell returns figure if the search has finished, "capped" if it was capped, and otherwise "".
func (r timedResult) cell(figure string) string {
	switch {
	case r.Status.isFinished():
		return figure
	case r.Status == Stopped:
		return capped
	}
	return ""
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

type seriesJSON struct {
	Strategy string     `json:"strategy"`
	Rows     []sizeJSON `json:"rows"`
	Sums     sumsJSON   `json:"sums"`
}

type sizeJSON struct {
	N             int      `json:"n"`
	Solutions     *uint64  `json:"solutions"`
	NodesAll      *uint64  `json:"nodes_all"`
	NodesFirst    *uint64  `json:"nodes_first"`
	FirstSolution []int    `json:"first_solution"`
	Capped        []string `json:"capped,omitempty"` // Capped lists "all", "first" or both.
	*secondsJSON
}

type sumsJSON struct {
	NodesAll   *uint64 `json:"nodes_all"`
	NodesFirst *uint64 `json:"nodes_first"`
	Solutions  *uint64 `json:"solutions"`
	*secondsJSON
}

type secondsJSON struct {
	All   *float64 `json:"seconds_all"`
	First *float64 `json:"seconds_first"`
}

func (r bySize) forJSON() reportJSON {
	list := []seriesJSON{}
	for _, s := range r.Series {
		rows := []sizeJSON{}
		for size := 1; size <= max(len(s.All), len(s.First)); size++ {
			if all, first := s.at(size); all.Status.wasMade() || first.Status.wasMade() {
				rows = append(rows, r.rowJSON(size, all, first))
			}
		}
		all, first := s.sums()
		sums := r.rowJSON(0, all, first)
		list = append(list, seriesJSON{s.Name, rows,
			sumsJSON{sums.NodesAll, sums.NodesFirst, sums.Solutions, sums.secondsJSON}})
	}
	return reportJSON{Series: list}
}

func (r bySize) rowJSON(size int, all, first timedResult) sizeJSON {
	hasAll, hasFirst := all.Status.isFinished(), first.Status.isFinished()
	row := sizeJSON{
		N:          size,
		Solutions:  known(all.Solutions, hasAll),
		NodesAll:   known(all.Nodes, hasAll),
		NodesFirst: known(first.Nodes, hasFirst),
	}
	if first.Solution != nil {
		row.FirstSolution = first.Solution.Columns()
	}
	if all.Status == Stopped {
		row.Capped = append(row.Capped, "all")
	}
	if first.Status == Stopped {
		row.Capped = append(row.Capped, "first")
	}
	if r.Timed {
		row.secondsJSON = &secondsJSON{known(all.took.Seconds(), hasAll), known(first.took.Seconds(), hasFirst)}
	}
	return row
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

func (r bySample) table() draw.Table {
	table := draw.Table{
		{"board", "goal", "strategy", "trials", "finished", "solved", "min", "p25", "median", "p75", "p95", "max"},
	}
	hasPools := slices.ContainsFunc(r.Samples, func(s Sample) bool { return s.Pooled > 0 })
	if hasPools {
		table[0] = append(table[0], "boards", "share")
	}
	if r.Timed {
		table[0] = append(table[0], "median_seconds", "total_seconds")
	}
	for _, row := range r.Samples {
		cells := []string{row.Name, row.goal(), row.Contender}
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
		if r.Timed {
			median := capped
			if took, ok := row.medianTime(); ok {
				median = seconds(took)
			}
			cells = append(cells, median, seconds(sum(row.Times)))
		}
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

type sampleJSON struct {
	Board    string    `json:"board"`
	Goal     string    `json:"goal"`
	Strategy string    `json:"strategy"`
	Trials   int       `json:"trials"`
	Finished int       `json:"finished"`
	Capped   int       `json:"capped"`
	Solved   int       `json:"solved"`
	Min      *uint64   `json:"min"`
	P25      *uint64   `json:"p25"`
	Median   *uint64   `json:"median"`
	P75      *uint64   `json:"p75"`
	P95      *uint64   `json:"p95"`
	Max      *uint64   `json:"max"`
	Nodes    []*uint64 `json:"nodes"`
	Boards   int       `json:"boards,omitempty"`
	Share    *float64  `json:"share,omitempty"`
	*trialSecondsJSON
}

type trialSecondsJSON struct {
	Median *float64  `json:"median_seconds"`
	Total  float64   `json:"total_seconds"`
	Each   []float64 `json:"seconds"`
}

func (r bySample) forJSON() reportJSON {
	list := []sampleJSON{}
	for _, s := range r.Samples {
		list = append(list, s.forJSON(r.Timed))
	}
	return reportJSON{Samples: list}
}

func (s Sample) forJSON(isTimed bool) sampleJSON {
	row := sampleJSON{
		Board:    s.Name,
		Goal:     s.goal(),
		Strategy: s.Contender,
		Trials:   len(s.Trials),
		Finished: s.Finished(),
		Capped:   len(s.Trials) - s.Finished(),
		Solved:   s.Solved(),
		Min:      known(s.Percentile(0)),
		P25:      known(s.Percentile(25)),
		Median:   known(s.Percentile(50)),
		P75:      known(s.Percentile(75)),
		P95:      known(s.Percentile(95)),
		Max:      known(s.Percentile(100)),
		Boards:   s.Pooled,
		Share:    known(s.ShareSolved(), s.Pooled > 0),
	}
	for _, trial := range s.Trials {
		row.Nodes = append(row.Nodes, known(trial.Nodes, trial.Status.isFinished()))
	}
	if isTimed {
		median, ok := s.medianTime()
		row.trialSecondsJSON = &trialSecondsJSON{
			Median: known(median.Seconds(), ok),
			Total:  sum(s.Times).Seconds(),
		}
		for _, took := range s.Times {
			row.Each = append(row.Each, took.Seconds())
		}
	}
	return row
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
