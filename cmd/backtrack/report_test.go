package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

func TestCappedSearchesInEachFormat(t *testing.T) {
	const sizes = "report -compare row -max-all 2 -max-first 2 -max-nodes 1 -format "
	const trials = "report -compare row:shuffled:none -trials 3 -max-nodes 7 4 -format "
	for commandLine, out := range map[string]string{
		sizes + "csv": "n,strategy,solutions,nodes_all,nodes_first,first_solution\n1,row,1,1,1,0\n2,row,capped,capped,capped,\n",
		sizes + "json": `{"series":[{"strategy":"row","rows":[{"n":1,"solutions":1,"nodes_all":1,"nodes_first":1,"first_solution":[0]},` +
			`{"n":2,"solutions":null,"nodes_all":null,"nodes_first":null,"first_solution":null,"capped":["all","first"]}],` +
			`"sums":{"nodes_all":null,"nodes_first":null,"solutions":null}}]}` + "\n",
		trials + "csv": "board,goal,strategy,trials,finished,solved,min,p25,median,p75,p95,max\nN=4,first,row:shuffled:none,3,1,1,4,4,capped,capped,capped,capped\n",
		trials + "json": `{"samples":[{"board":"N=4","goal":"first","strategy":"row:shuffled:none","trials":3,"finished":1,"capped":2,"solved":1,` +
			`"min":4,"p25":4,"median":null,"p75":null,"p95":null,"max":null,"nodes":[4,null,null]}]}` + "\n",
	} {
		t.Run(commandLine, func(t *testing.T) { run(commandLine).want(t, exitDone, out, "") })
	}
	for commandLine, words := range map[string]string{
		sizes + "text": "  2: capped\n", sizes + "markdown": "| 2 | capped | capped | capped |", sizes + "svg": ">capped<", trials + "svg": ">2 of 3 capped at 7<",
	} {
		if got := run(commandLine); !strings.Contains(got.out, words) || got.status != exitDone {
			t.Errorf("%s: got %+v, want %q", commandLine, got, words)
		}
	}
}

func TestSamplesInJSON(t *testing.T) {
	sample := backtrack.Sample{All: true}
	for nodes := range uint64(100) {
		sample.Trials = append(sample.Trials, backtrack.Result{Stats: backtrack.Stats{Nodes: nodes + 1, Solutions: nodes % 4}, Status: backtrack.Exhausted})
	}
	row := samplesJSON([]backtrack.Sample{sample})["samples"][0]
	if got := fmt.Sprint(row.Solved, *row.Min, *row.P25, *row.Median, *row.P75, *row.P95, *row.Max); got != "75 1 25 50 75 95 100" {
		t.Errorf("got %s", got)
	}
}

func TestAChartDrawsNoLineThroughAnUnfinishedSearch(t *testing.T) {
	for status, lines := range map[backtrack.Status]int{backtrack.Solved: 1, backtrack.Stopped: 2, backtrack.Canceled: 2} {
		first := slices.Repeat([]backtrack.Result{{Stats: backtrack.Stats{Nodes: 5}, Status: backtrack.Solved}}, 5)
		first[2].Status = status
		if chart := reportChart(backtrack.Report{Series: []backtrack.Series{{First: first}}}); strings.Count(chart, "<polyline") != lines {
			t.Errorf("%v: got %s", status, chart)
		}
	}
}

func TestMinConflictsDoesNotHoldUpAReport(t *testing.T) {
	got := run("report -compare min-conflicts -max-first 5 -max-nodes 1000000000000 -trials 64 -timeout 2s -format csv")
	if !strings.Contains(got.out, "\nN=5,") || strings.Contains(got.out, "\nN=3,") {
		t.Errorf("got %+v", got)
	}
}

func TestAReportKeepsItsRowsAtATimeout(t *testing.T) {
	whole := run("report -max-all 3 -max-first 3 -compare row -format csv").out
	got := run("report -max-all 40 -max-first 3 -compare row -format csv -timeout 300ms")
	if !strings.HasPrefix(got.out, whole) || strings.Contains(got.out, "\n40,") || got.status != exitStopped || !strings.Contains(got.log, "at the timeout") {
		t.Errorf("got %+v", got)
	}
	run("report -compare row -timeout 50ms -format json 60").want(t, exitStopped, `{"samples":[]}`+"\n", "at the timeout")
}

func TestABoardsNameStaysTextInAReport(t *testing.T) {
	if got := boardLabel("a\nb", "csv"); got != `"a\nb"` {
		t.Errorf("got %q", got)
	}
	t.Chdir(t.TempDir())
	write(t, "=a_b,c&[d]", "n = 4")
	for format, words := range map[string]string{
		"csv": `"./=a_b,c&[d]",first`, "markdown": `| ./=a\_b,c\&\[d\] | first`, "svg": ">./=a_b,c&amp;[d]<", "json": `"board":"=a_b,c\u0026[d]"`,
	} {
		if got := run("report =a_b,c&[d] -format " + format); !strings.Contains(got.out, words) {
			t.Errorf("got %+v, want %q", got, words)
		}
	}
}
