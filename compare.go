package backtrack

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode/utf8"
)

// A Comparison runs several strategies on the empty boards from size 1 up.
type Comparison struct {
	Contenders []Contender
	MaxAll     int // the largest size for which to find all solutions
	MaxFirst   int // the largest size for which to find the first

	// Workers limits how many searches run at once; 0 is one for each core. Set
	// it to 1 if a strategy or an order has state of its own.
	Workers int
}

// A Contender is a named way to search.
type Contender struct {
	Name     string
	Strategy Strategy // nil is RowOrder
	Order    Order    // nil is Ascending
}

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

// Run makes every search, and returns an empty report if one fails or ctx ends.
func (c Comparison) Run(ctx context.Context) (Report, error) {
	workers, err := c.check(ctx)
	if err != nil {
		return Report{}, err
	}
	series := make([]Series, len(c.Contenders))
	for i, contender := range c.Contenders {
		series[i] = Series{Name: contender.Name, All: make([]Result, c.MaxAll), First: make([]Result, c.MaxFirst)}
	}

	// Long searches go first, so that the workers finish together.
	var jobs []func(context.Context) error
	for _, goal := range []struct {
		largest   int
		solutions uint64
	}{{c.MaxAll, 0}, {c.MaxFirst, 1}} {
		for size := goal.largest; size > 0; size-- {
			for i, contender := range c.Contenders {
				results := series[i].All
				if goal.solutions == 1 {
					results = series[i].First
				}
				search := Search{Strategy: contender.Strategy, Order: contender.Order, MaxSolutions: goal.solutions}
				jobs = append(jobs, func(ctx context.Context) (err error) {
					if results[size-1], err = search.Run(ctx, emptyBoard(size)); err != nil {
						return fmt.Errorf("%s at N=%d: %w", contender.Name, size, err)
					}
					return nil
				})
			}
		}
	}
	var taken atomic.Int64
	if err := <-startWorkers(ctx, workers, func(ctx context.Context) error {
		for i := taken.Add(1) - 1; i < int64(len(jobs)); i = taken.Add(1) - 1 {
			if err := jobs[i](ctx); err != nil {
				return err
			}
		}
		return nil
	}); err != nil {
		return Report{}, err
	}

	for i := range series {
		series[i].SumAll, series[i].SumFirst = sumStats(series[i].All), sumStats(series[i].First)
	}
	return Report{series}, nil
}

func (c Comparison) check(ctx context.Context) (workers int, err error) {
	if err := checkContext(ctx); err != nil {
		return 0, err
	}
	if len(c.Contenders) == 0 {
		return 0, errorf(ErrInvalid, "the comparison has no contenders")
	}
	if err := checkRange("the largest size for all solutions", c.MaxAll, 0, MaxSearchSize); err != nil {
		return 0, err
	}
	if err := checkRange("the largest size for a first solution", c.MaxFirst, 0, MaxSearchSize); err != nil {
		return 0, err
	}
	if c.MaxAll == 0 && c.MaxFirst == 0 {
		return 0, errorf(ErrInvalid, "there is nothing to compare: both largest sizes are 0")
	}
	return numWorkers(c.Workers)
}

func sumStats(results []Result) Stats {
	var sum Stats
	for _, r := range results {
		sum.Nodes += r.Nodes
		sum.Backtracks += r.Backtracks
		sum.DeadEnds += r.DeadEnds
		sum.Solutions += r.Solutions
	}
	return sum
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
