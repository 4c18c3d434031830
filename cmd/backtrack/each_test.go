package main

import (
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestEach(t *testing.T) {
	t.Parallel()
	const three = "1, _, _, _\n0, 1, _, _\n0, _, _, _\n"
	const solved = "- 1 solved [[1,3,0,2]] ; - 2 refused ; - 3 exhausted [] ; " +
		"4 1 solved [[1,3,0,2]] ; missing 1 refused ;"
	pipe(three, "solve -each - 4 missing").summary("file", "board", "status", "solutions").
		want(t, exitBadInput, solved, "refused 2 of 5")
	run("solve -each -all 3 4").summary("solutions").want(t, exitDone, "[] ; [[1,3,0,2],[2,0,3,1]] ;", "")
	run("solve -each -strategy row -max-nodes 20 8 4").summary("status", "nodes").
		want(t, exitStopped, "stopped 20 ; solved 8 ;", "1 of 2")
	pipe(three, "count -each -").summary("status", "total").
		want(t, exitBadInput, "counted 1 ; refused ; counted 0 ;", "refused 1 of 3")
	run("count -each -unique 8 0").summary("total").want(t, exitDone, "12 ; 1 ;", "")
}

func TestEachRefusesBadFlags(t *testing.T) {
	t.Parallel()
	wantRefusals(t, []example{
		{"solve -each", "needs at least one BOARD"},
		{"solve -each -format svg 4", "prints JSON"},
		{"count -each -checkpoint x 4", "cannot be used with -each"},
	})
}

func TestEachBoardHasItsOwnTimeout(t *testing.T) {
	t.Parallel()
	// The first board gets all the cores, and still ends last.
	counts := runToTimeout(prints("counted"), "count", "-each", "25", "4")
	counts.summary("status", "total").want(t, exitStopped, "canceled ; counted 2 ;", "1 of 2")
	searches := runToTimeout(prints("solved"), "solve", "-each", "-strategy", "row", "60", "4")
	searches.summary("status").want(t, exitStopped, "canceled ; solved ;", "1 of 2")
}

func TestEachLogsOnlyTheFirstNotes(t *testing.T) {
	t.Parallel()
	got := pipe(strings.Repeat("A title\n1, _, _, _\n", 50), "count -each -")
	if strings.Count(got.out, `"notes":["line`) != 50 || strings.Count(got.log, "\n") != maxNoteLines+1 {
		t.Errorf("got %+v", got)
	}
}

func TestEachKeepsTheNameOfAFile(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a'b&c")
	write(t, path, "4")
	line := runWith("", "count", "-each", path).out
	var e entry
	must(0, json.Unmarshal([]byte(line), &e))
	if e.File != path {
		t.Errorf("got %+v", e)
	}
}

// A trickle delivers its text a byte at a time, with a pause before each.
type trickle struct {
	text  io.Reader
	pause time.Duration
}

func (t trickle) Read(p []byte) (int, error) {
	time.Sleep(t.pause)
	return t.text.Read(p[:1])
}

func TestEachWaitsForASlowPipeThatKeepsSending(t *testing.T) {
	t.Parallel()
	var out, log strings.Builder
	in := trickle{strings.NewReader("1, _, _, _" + strings.Repeat("\n", 150)), 10 * time.Millisecond}
	status := console{in: in, out: &out, log: &log}.run(strings.Fields("solve -each -timeout 1s -"))
	outcome{out.String(), log.String(), status}.summary("status").want(t, exitDone, "solved ;", "")
}
