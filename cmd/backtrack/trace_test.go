package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTraceResults(t *testing.T) {
	t.Parallel()
	wantOutputs(t, []example{
		{"trace 2", "start\n  0,0  dead end\n  0,1  dead end\n2 nodes, 2 dead ends, 0 solutions\n"},
		{"trace -search lds 2", "round 0\n  0,0  dead end\nround 1\n  0,0  dead end\n  0,1  dead end\n" +
			"3 nodes, 3 dead ends, 0 solutions\n"},
		{"trace -search luby -order shuffled 1", "run 1\n  0,0  solution\n1 node, 0 dead ends, 1 solution\n"},
		{"trace 1", "start\n  0,0  solution\n1 node, 0 dead ends, 1 solution\n"},
		{"trace -depth 1 2 -format json", `{"status":"exhausted","nodes":2,"dead_ends":2,"solutions":0,` +
			`"nodes_by_depth":[2,0],"tree":{"children":[{"square":[0,0],"dead_end":true},` +
			`{"square":[0,1],"dead_end":true}]}}` + "\n"},
	})
	for commandLine, end := range map[string]string{
		"trace -all -constraint unique 8":                  "\n679 nodes, ",
		"trace -all -constraint forward-checking+unique 8": " 12 solutions\n",
		"trace -search lds -depth 1 6":                     "round 2\n  0,0  + ",
		"trace -all -depth 1 10":                           "\n35538 nodes, ",
	} {
		if got := run(commandLine); !strings.Contains(got.out, end) || got.status != exitDone {
			t.Errorf("%s: got %+v", commandLine, got)
		}
	}
}

func TestTraceRefusesBadInput(t *testing.T) {
	t.Parallel()
	wantRefusals(t, []example{
		{"trace -strategy auto 4", "choose from row"},
		{"trace -max-nodes 100001 4", "limit for a trace"},
		{"trace -depth -1 4", "at least 0"},
		{"trace -depth 1 -strategy min-conflicts 4", "min-conflicts has none"},
		{"trace -constraint unique+ 4", "not one of the constraints"},
		{"trace -search lds -all 4", "one solution only"},
		{"trace -search luby 4", "needs the shuffled order"},
		{"trace -search lds -strategy min-conflicts 4", "needs a backtracking search"},
		{"trace 201", "limit for a trace"},
		{"trace -format animation -max-nodes 2501 4", "limit for an animation"},
		{"trace -strategy min-conflicts -format dot 4", "min-conflicts has none"},
		{"trace -constraint mrv 8", "choose from none, forward-checking, arc-consistency"},
	})
	pipe("1, _, _, _", "trace -constraint unique -").want(t, exitBadInput, "", "empty boards only")
}

func TestATraceIsCutOffAtItsNodeLimit(t *testing.T) {
	t.Parallel()
	const tree = "start\n  0,0  dead end\ncut off after 1 node, 1 dead end, 0 solutions\n"
	run("trace -max-nodes 1 2").want(t, exitStopped, tree, "cut off")
}

func TestADOTTitleStaysText(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a\u00a0b\u200b&lt;\x01\\N\".txt")
	if err := os.WriteFile(path, []byte("1"), 0o600); err != nil {
		t.Skip("no such name here")
	}
	got := runWith("", "trace", "-format", "dot", path).out
	if !strings.Contains(got, "label=\"a\u00a0b\u200b&amp;lt;\ufffd\\\\N\\\".txt, ") {
		t.Errorf("got %s", got)
	}
}
