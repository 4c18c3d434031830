package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

func TestMergeRefusesBadInput(t *testing.T) {
	t.Parallel()
	wantRefusals(t, []example{
		{"merge", "FILE"},
		{"merge no-such-file", "no-such-file"},
	})
}

func TestShardsAndMerge(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, part := range []string{"0", "1", "2"} {
		run("count -shard "+part+"/3 -checkpoint p"+part+" 13").want(t, exitDone, "", "part "+part+"/3 is finished")
	}
	run("merge p2 p0 p1 p0").want(t, exitDone, "73712\n", "")
	run("merge p0 p0 p2").want(t, exitBadInput, "", "missing parts of 3: 1")

	run("count -checkpoint whole 12").want(t, exitDone, "14200\n", "")
	run("count -checkpoint whole 12").want(t, exitDone, "14200\n", "")
	run("merge whole").want(t, exitDone, "14200\n", "")
	run("merge p0 p1 p2 whole").want(t, exitBadInput, "", "whole does not go with p0")

	stopACount("stopped").want(t, exitStopped, "", "goes on, using stopped")
	run("merge stopped").want(t, exitBadInput, "", "incomplete: 0% done")
	if data := must(os.ReadFile("stopped")); len(data) > 1000 || !json.Valid(data) {
		t.Errorf("the checkpoint is %s", data)
	}
}

func TestFinishingACountUnderItsOwnPlan(t *testing.T) {
	t.Chdir(t.TempDir())
	run("count -plan plan-1 -shard 0/2 -checkpoint old 15").want(t, exitDone, "", "finished")
	run("count -shard 1/2 -checkpoint new 15").want(t, exitDone, "", "finished")
	run("merge old new").
		want(t, exitBadInput, "", "follows plan-2, not plan-1; all the parts of a count need one plan, which -plan")
	run("count -plan plan-1 -shard 1/2 -checkpoint new 15").want(t, exitBadInput, "", "new is left as it was")
	run("count -plan plan-1 -shard 1/2 -checkpoint again 15").want(t, exitDone, "", "finished")
	run("merge old again").want(t, exitDone, "2279184\n", "")
	run("count -plan 3 15").want(t, exitBadInput, "", "there is no plan")
}

func TestATotalPastSixtyFourBits(t *testing.T) {
	t.Parallel()
	// The file was written, not counted: its sum is the total of N=29 that pnqueens reports.
	saved := must(os.ReadFile("../../testdata/count-v1-wide-sum.json"))
	// A count locks its file, so another run of the tests needs another copy.
	path := filepath.Join(t.TempDir(), "count.json")
	write(t, path, string(saved))
	runWith("", "merge", path).want(t, exitDone, "28898919943828158328\n", "")
	runWith("", "count", "-checkpoint", path, "29").want(t, exitDone, "28898919943828158328\n", "")
}
