//go:build linux

package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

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
	files := must(os.ReadDir("."))
	progress := progressIn("count.json")
	if len(files) != 2 || progress != 1 {
		t.Errorf("the files are %v", files)
	}
}

func TestNoWorkIsLostWhereThereAreNoLocks(t *testing.T) {
	t.Chdir(t.TempDir())
	unlocked := func() *checkpoint { return &checkpoint{path: "count.json", ctx: t.Context()} }
	begun, finished := stages(12, 0)
	slow, quick := unlocked(), unlocked()
	must(0, slow.save(begun))
	must(0, quick.save(finished))
	must(0, slow.save(begun))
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
	t.Parallel()
	array := regexp.MustCompile(`\[[\s\d,\[\]]*\]`)
	squeeze := func(text []byte) []byte { return bytes.Join(bytes.Fields(text), nil) }
	for _, board := range []string{"5", "Q.#\n...\n#.."} {
		tally := must(backtrack.Counter{}.Count(t.Context(), must(backtrack.ParseBoard(board))))
		indented := must(json.MarshalIndent(tally, "", "  "))
		want := string(array.ReplaceAllFunc(indented, squeeze)) + "\n"
		file := &checkpoint{path: filepath.Join(t.TempDir(), "count.json"), ctx: t.Context()}
		must(0, file.save(tally))
		if got := text(file.path); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// This test measures the allocations of the whole process, so it cannot run in parallel.
func TestSavingAndOpeningAWideBoardTakeLittleMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	var diagonals strings.Builder
	for k := 0; k < 900; k += 3 {
		fmt.Fprintf(&diagonals, "[%d,1],", k)
	}
	var tallies []backtrack.Tally
	ctx, cancel := context.WithCancel(t.Context())
	counter := backtrack.Counter{OnProgress: func(tally backtrack.Tally) {
		tallies = append(tallies, tally)
		cancel()
	}}
	_, _ = counter.Count(ctx, must(backtrack.ParseBoard("n = 500\ndiags = ["+diagonals.String()+"]")))
	file := &checkpoint{path: "count.json", ctx: t.Context()}
	// encoding/json makes a few copies of the text. Decoding each square into an interface would
	// allocate as much as forty copies.
	for _, step := range []struct {
		name   string
		copies uint64
		do     func()
	}{
		{"saving", 6, func() { must(0, file.update(tallies[0])) }},
		{"opening", 12, func() { must(readTally("count.json")) }},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		step.do()
		runtime.ReadMemStats(&after)
		allocated, size := after.TotalAlloc-before.TotalAlloc, uint64(len(text("count.json")))
		if allocated > step.copies*size {
			t.Errorf("%s took %d bytes for a file of %d", step.name, allocated, size)
		}
	}
}

func TestACheckpointMayHaveTheLongestName(t *testing.T) {
	t.Parallel()
	for _, length := range []int{233, 234, 245, 255} {
		dir := t.TempDir()
		path := filepath.Join(dir, strings.Repeat("n", length))
		runWith("", "count", "-checkpoint", path, "8").want(t, exitDone, "92\n", "")
		runWith("", "merge", path).want(t, exitDone, "92\n", "")
	}
}
