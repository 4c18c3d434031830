package main

// A report of trials has forms of its own in JSON and as a chart.

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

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
	for _, trial := range s.Trials {
		row.Nodes = append(row.Nodes, figure(trial, trial.Nodes))
	}
	return row
}

func samplesChart(samples []backtrack.Sample) string {
	var boxes []draw.Box
	for _, s := range samples {
		box := draw.Box{Group: s.Name, Name: s.Contender, Remark: capRemark(s)}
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

// capRemark says how many trials were capped and where, if any was.
func capRemark(s backtrack.Sample) string {
	for _, trial := range s.Trials {
		if trial.Status == backtrack.Stopped {
			return fmt.Sprintf("%d of %d capped at %d", len(s.Trials)-s.Finished(), len(s.Trials), trial.Nodes)
		}
	}
	return ""
}

// boardLabel names a board in a report. Outside JSON the name keeps to one line,
// and no spreadsheet takes it for a formula.
func boardLabel(arg, format string) string {
	switch {
	case isNumber(arg):
		return "N=" + arg
	case arg == "-", format == "json":
		return inputName(arg)
	case strings.ContainsFunc(arg, unicode.IsControl):
		return strconv.Quote(arg)
	case strings.IndexAny(arg, "=+-@") == 0:
		return "./" + arg
	}
	return arg
}

// labelSamples names the samples of given boards after their arguments.
func labelSamples(samples []backtrack.Sample, boards []string, format string) {
	for i, sample := range samples {
		if sample.Board >= 0 {
			samples[i].Name = boardLabel(boards[sample.Board], format)
		}
	}
}
