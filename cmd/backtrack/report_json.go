package main

// A report of sizes and one of trials each have their own form in JSON.

import (
	"slices"

	"github.com/backtrack/backtrack"
)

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

// A reportRow is one size and strategy. A search that did not finish leaves nil.
type reportRow struct {
	N             int      `json:"n"`
	Solutions     *uint64  `json:"solutions"`
	NodesAll      *uint64  `json:"nodes_all"`
	NodesFirst    *uint64  `json:"nodes_first"`
	FirstSolution []int    `json:"first_solution"`
	Capped        []string `json:"capped,omitempty"` // "all", "first" or both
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
		}
	}
	return slices.DeleteFunc(rows, reportRow.isEmpty)
}

func (r reportRow) isEmpty() bool { return r.NodesAll == nil && r.NodesFirst == nil && r.Capped == nil }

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

// A sampleJSON has nil for each figure that is capped.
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
}

func samplesJSON(samples []backtrack.Sample) map[string][]sampleJSON {
	rows := []sampleJSON{} // not nil, which JSON spells null
	for _, s := range samples {
		rows = append(rows, newSampleJSON(s))
	}
	return map[string][]sampleJSON{"samples": rows}
}

func newSampleJSON(s backtrack.Sample) sampleJSON {
	percentile := func(p int) *uint64 {
		if nodes, ok := s.Percentile(p); ok {
			return &nodes
		}
		return nil
	}
	goal := "first"
	if s.All {
		goal = "all"
	}
	row := sampleJSON{
		Board:    s.Name,
		Goal:     goal,
		Strategy: s.Contender,
		Trials:   len(s.Trials),
		Finished: s.Finished(),
		Capped:   len(s.Trials) - s.Finished(),
		Solved:   s.Solved(),
		Min:      percentile(0),
		P25:      percentile(25),
		Median:   percentile(50),
		P75:      percentile(75),
		P95:      percentile(95),
		Max:      percentile(100),
	}
	if s.Pooled > 0 {
		share := s.ShareSolved()
		row.Boards = s.Pooled
		row.Share = &share
	}
	for _, trial := range s.Trials {
		row.Nodes = append(row.Nodes, figure(trial, trial.Nodes))
	}
	return row
}
