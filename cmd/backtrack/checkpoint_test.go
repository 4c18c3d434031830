//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
)

func TestASecondCountOnAFileIsRefused(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.Symlink("count.json", "link"))
	first, _, err := openCheckpoint(t.Context(), "link")
	must(0, err)
	run("count -checkpoint count.json 8").want(t, exitBadInput, "", "count.json is in use by another count")
	first.close()
	run("count -checkpoint link 8").want(t, exitDone, "92\n", "")
	if files := must(os.ReadDir(".")); len(files) != 2 || progressIn("count.json") != 1 {
		t.Errorf("the files are %v", files)
	}
}

// stages returns a part's tally at its start and at its end.
func stages(size, part int) (begun, finished backtrack.Tally) {
	counter := backtrack.Counter{Part: part, Parts: 2, OnProgress: func(tally backtrack.Tally) {
		if begun.Plan() == "" {
			begun = tally
		}
	}}
	finished = must(counter.Count(context.Background(), must(backtrack.NewBoard(size))))
	return begun, finished
}

func TestNoWorkIsLostWhereThereAreNoLocks(t *testing.T) {
	t.Chdir(t.TempDir())
	unlocked := func() *checkpoint { return &checkpoint{path: "count.json", ctx: t.Context()} }
	begun, finished := stages(12, 0)
	slow, quick := unlocked(), unlocked()
	for _, err := range []error{slow.save(begun), quick.save(finished), slow.save(begun)} {
		must(0, err)
	}
	_, otherPart := stages(12, 1)
	_, otherBoard := stages(11, 0)
	for _, other := range []backtrack.Tally{otherPart, otherBoard} {
		if err := unlocked().update(other); exitStatus(err) != exitBadInput {
			t.Errorf("got %v", err)
		}
	}
	if got := must(readTally("count.json")); got.String() != "part 0/2, 100% done" {
		t.Errorf("the file holds %v", got)
	}
}

func TestACheckpointHasEachArrayOnOneLine(t *testing.T) {
	for _, board := range []string{"5", "Q.#\n...\n#.."} {
		tally := must(backtrack.Counter{}.Count(t.Context(), must(backtrack.ParseBoard(board))))
		want := regexp.MustCompile(`\[[\s\d,\[\]]*\]`).ReplaceAllFunc(must(json.MarshalIndent(tally, "", "  ")), func(array []byte) []byte {
			return bytes.Join(bytes.Fields(array), nil)
		})
		if got := bytes.Join(layOut(must(tally.MarshalJSON())), nil); string(got) != string(want)+"\n" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSavingAWideBoardTakesLittleMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	var diagonals strings.Builder
	for k := 0; k < 900; k += 3 {
		fmt.Fprintf(&diagonals, "[%d,1],", k)
	}
	var tallies []backtrack.Tally
	ctx, cancel := context.WithCancel(t.Context())
	counter := backtrack.Counter{OnProgress: func(tally backtrack.Tally) { tallies = append(tallies, tally); cancel() }}
	_, _ = counter.Count(ctx, must(backtrack.ParseBoard("n = 500\ndiags = ["+diagonals.String()+"]")))
	file := &checkpoint{path: "count.json", ctx: t.Context()}
	for i, copies := range []float64{2.5, 1.2} { // the board is encoded for the first only
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		file.due = time.Time{}
		must(0, file.update(tallies[i]))
		runtime.ReadMemStats(&after)
		if size := must(os.Stat("count.json")).Size(); float64(after.TotalAlloc-before.TotalAlloc) > copies*float64(size) {
			t.Errorf("save %d took %d bytes for a file of %d", i+1, after.TotalAlloc-before.TotalAlloc, size)
		}
	}
	must(readTally("count.json"))
}
