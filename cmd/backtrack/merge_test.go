package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/backtrack/backtrack/internal/envelope"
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
	run("merge p0 p1 p2 whole").want(t, exitBadInput, "", "whole cannot be merged with p0")

	stopACount("stopped").want(t, exitStopped, "", "again to resume from stopped")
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
	run("count -plan plan-1 -shard 1/2 -checkpoint new 15").want(t, exitBadInput, "", "new was not changed")
	run("count -plan plan-1 -shard 1/2 -checkpoint again 15").want(t, exitDone, "", "finished")
	run("merge old again").want(t, exitDone, "2279184\n", "")
	run("count -plan 3 15").want(t, exitBadInput, "", "there is no plan")
}

func TestATotalPastSixtyFourBits(t *testing.T) {
	t.Parallel()
	// The file was written by hand, not by a count. Its sum is the total for N=29 that pnqueens
	// reports.
	saved := must(os.ReadFile("../../testdata/count-v1-wide-sum.json"))
	// A count locks its file, so each run of the tests needs its own copy.
	path := filepath.Join(t.TempDir(), "count.json")
	write(t, path, string(saved))
	runWith("", "merge", path).want(t, exitDone, "28898919943828158328\n", "")
	runWith("", "count", "-checkpoint", path, "29").want(t, exitDone, "28898919943828158328\n", "")
}

// forge rewrites a checkpoint with its sum off by one, as a faulty machine would have saved it.
func forge(t *testing.T, from, to string) {
	var file struct{ State map[string]json.RawMessage }
	must(0, json.Unmarshal(must(os.ReadFile(from)), &file))
	state := file.State
	wrong := must(strconv.Atoi(strings.Trim(string(state["sum"]), `"`))) + 1
	state["sum"] = fmt.Appendf(nil, `"%d"`, wrong)
	write(t, to, string(envelope.Format{Name: "backtrack count"}.Seal(1, must(json.Marshal(state)))))
}

func TestAWrongSumIsRefusedAndItsFileKept(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, part := range []string{"0", "1", "2"} {
		run("count -shard "+part+"/3 -checkpoint p"+part+" 13").want(t, exitDone, "", "finished")
	}
	run("count -checkpoint whole 13").want(t, exitDone, "73712\n", "")
	forge(t, "p1", "bad")
	forge(t, "whole", "whole")
	before := string(must(os.ReadFile("whole")))

	run("merge p0 bad p2").want(t, exitBadInput, "", "must be a multiple of 4, and this one leaves 1")
	run("merge whole").want(t, exitBadInput, "", "backtrack: the total of an empty board must be a multiple of 4")
	run("count -checkpoint whole 13").want(t, exitBadInput, "", "whole is kept, but its total cannot be right")
	if after := string(must(os.ReadFile("whole"))); after != before {
		t.Errorf("the file became %s", after)
	}
}

func TestAuditingAPart(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, part := range []string{"0", "1"} {
		run("count -shard "+part+"/2 -checkpoint p"+part+" 12").want(t, exitDone, "", "finished")
	}
	run("count -workers 1 -shard 1/2 -checkpoint audit 12").want(t, exitDone, "", "finished")
	run("merge p0 p1 audit").want(t, exitDone, "14200\n", "p1 and audit have the same sum for part 1")
	run("merge p0 p1 ./p1").want(t, exitDone, "14200\n", "")
	run("merge p1 audit").
		want(t, exitBadInput, "", "p1 and audit have the same sum for part 1\nbacktrack: the count is incomplete")

	forge(t, "p1", "bad")
	run("merge p0 bad audit").want(t, exitBadInput, "", "cannot be merged with")
	run("merge audit bad").want(t, exitBadInput, "", "bad cannot be merged with audit: two tallies of part 1 finished")

	begun, _ := stages(12, 1)
	write(t, "begun", string(must(json.Marshal(begun))))
	run("merge p0 p1 begun").want(t, exitDone, "14200\n", "")
}
