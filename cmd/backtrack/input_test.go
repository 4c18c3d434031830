package main

import (
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
)

func pipe(input, commandLine string) outcome { return runWith(input, strings.Fields(commandLine)...) }

func TestFlagsForReading(t *testing.T) {
	for flags, text := range map[string]string{
		"-size 4":                        "b4",
		"-base 1":                        "2, 0, 0, 0",
		"-base 0":                        "1302",
		"-by-column":                     "2, _, _, _",
		"-queen * -empty o":              "o*oo\noooo\noooo\noooo",
		"-blocked *":                     "..*.\n....\n....\n....",
		"-pairs queens -base 1 -size 4":  "1 2",
		"-pairs blocked -base 0 -size 4": "(0, 2)",
	} {
		pipe(text, "solve -all - "+flags).want(t, exitDone, "1, 3, 0, 2\n", "")
		pipe(text, "count - "+flags).want(t, exitDone, "1\n", "")
		for _, command := range []string{"check", "trace", "report"} {
			if got := pipe(text, command+" - "+flags); got.status != exitDone {
				t.Errorf("%s %s: %+v", command, flags, got)
			}
		}
	}
	for commandLine, words := range map[string]string{
		"solve -size 0 -": "from 1 to", "solve -base 2 -": "0 or 1", "count -pairs kings -": "queens, blocked",
		"solve -base 1 8": "no BOARD is one", "report -size 4": "no BOARD is one", "check": "give one BOARD",
		"solve -each": "needs a BOARD", "solve -each -format svg 4": "prints JSON", "count -each -checkpoint x 4": "does not go with -each",
	} {
		run(commandLine).want(t, exitBadInput, "", words)
	}
}

func TestNotesGoToStandardError(t *testing.T) {
	pipe("A title\n1, _, _, _", "count -").want(t, exitDone, "1\n", `backtrack: note: standard input: line 1 is skipped: "A title"`)
	pipe("1,3,0,", "count -").want(t, exitBadInput, "", "separator at the edge")
}

func TestCheck(t *testing.T) {
	pipe("1, 3, 0, 2", "check -").want(t, exitDone, "solved\n", "")
	pipe("1, 3, _, 2", "check -").want(t, exitDone, "legal\n", "")
	pipe(`{"size": 3, "queens": [[0,0],[0,2]], "blocked": [[0,2]]}`, "check -").want(t, exitNoSolution,
		"the queen on (0,2) stands on a blocked square\nthe queen on (0,0) attacks (0,2) along row 0\n", "2 faults")
	pipe("1, 3, 0, 9", "check -").want(t, exitBadInput, "", "off a board")
}

// summary returns the chosen fields of each line that -each printed.
func (o outcome) summary(fields ...string) outcome {
	var lines strings.Builder
	for line := range strings.Lines(o.out) {
		var object map[string]json.RawMessage
		must(0, json.Unmarshal([]byte(line), &object))
		for _, field := range fields {
			fmt.Fprintf(&lines, "%s ", object[field])
		}
		lines.WriteString("; ")
	}
	o.out = strings.Join(strings.Fields(strings.ReplaceAll(lines.String(), `"`, "")), " ")
	return o
}

func TestEach(t *testing.T) {
	const three = "1, _, _, _\n0, 1, _, _\n0, _, _, _\n"
	pipe(three, "solve -each - 4 missing").summary("file", "board", "status", "solutions").want(t, exitBadInput,
		"- 1 solved [[1,3,0,2]] ; - 2 refused ; - 3 exhausted [] ; 4 1 solved [[1,3,0,2]] ; missing 1 refused ;", "refused 2 of 5")
	run("solve -each -all 3 4").summary("solutions").want(t, exitDone, "[] ; [[1,3,0,2],[2,0,3,1]] ;", "")
	run("solve -each -strategy row -max-nodes 20 8 4").summary("status", "nodes").want(t, exitStopped, "stopped 20 ; solved 8 ;", "1 of 2")
	pipe(three, "count -each -").summary("status", "total").want(t, exitBadInput, "counted 1 ; refused ; counted 0 ;", "refused 1 of 3")
	run("count -each -unique 8 0").summary("total").want(t, exitDone, "12 ; 1 ;", "")
	// The first is given all the cores, and still ends last.
	run("count -each -timeout 1s 25 4").summary("status", "total").want(t, exitStopped, "canceled ; counted 2 ;", "1 of 2")
	run("solve -each -timeout 1s -strategy row 60 4").summary("status").want(t, exitStopped, "canceled ; solved ;", "1 of 2")

	many := pipe(strings.Repeat("A title\n1, _, _, _\n", 50), "count -each -")
	if strings.Count(many.out, `"notes":["line`) != 50 || strings.Count(many.log, "\n") != maxNoteLines+1 {
		t.Errorf("got %+v", many)
	}
	odd := filepath.Join(t.TempDir(), "a'b&c")
	write(t, odd, "4")
	var e entry
	if must(0, json.Unmarshal([]byte(runWith("", "count", "-each", odd).out), &e)); e.File != odd {
		t.Errorf("got %+v", e)
	}
}

func TestATimeoutCoversReading(t *testing.T) {
	for commandLine, out := range map[string]string{
		"solve": "", "count": "", "check": "", "report": "",
		"solve -format json": `{"solutions":[],"nodes":0,"status":"canceled"}` + "\n",
		"solve -each":        `{"file":"-","board":1,"status":"canceled"}` + "\n",
	} {
		stalled, feed := io.Pipe()
		var printed, log strings.Builder
		status := console{in: stalled, out: &printed, log: &log}.run(strings.Fields(commandLine + " -timeout 10ms -"))
		outcome{printed.String(), log.String(), status}.want(t, exitStopped, out, "stopped early")
		must(0, feed.Close())
	}
}
