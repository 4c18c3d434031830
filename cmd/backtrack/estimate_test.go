package main

import (
	"strings"
	"testing"
)

func TestEstimate(t *testing.T) {
	t.Parallel()
	wantOutputs(t, []example{
		{"estimate -probes 64 2", "probes     64, of which 0 reached a solution\nnodes      2 ± 0\n" +
			"solutions  unknown, since no probe reached one\ndepth 1    2 ± 0\n"},
		{"estimate -probes 1 -format json 2", `{"probes":1,"hits":0,"nodes":2,"nodes_error":null,"solutions":null,` +
			`"solutions_error":null,"nodes_by_depth":[2],"nodes_by_depth_error":[null]}` + "\n"},
	})
	rough := run("estimate -probes 300 27").out
	if !strings.Contains(rough, "(rough)\ndepth 1 ") || !strings.Contains(rough, "More probes") {
		t.Errorf("got %s", rough)
	}
	wantRefusals(t, []example{
		{"estimate -probes 0 8", "at least 1"},
		{"estimate -strategy min-conflicts 8", "choose from"},
		{"estimate 20001", "open rows"},
	})
	if got := run("estimate -probes 2 -format json 300"); !strings.Contains(got.out, `"nodes":"`) {
		t.Errorf("a number past float64 is not a string: %.200s", got.out)
	}
	got := runToTimeout(prints("\nnodes "), "estimate", "-probes", "2000000000", "8")
	if got.status != exitStopped || !strings.Contains(got.out, "\nnodes ") {
		t.Errorf("got %+v", got)
	}
}
