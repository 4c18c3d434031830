package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/backtrack/backtrack"
)

// An outcome is what one run of the command printed, and its exit status.
type outcome struct {
	out, log string
	status   int
}

func runWith(input string, args ...string) outcome {
	var out, log strings.Builder
	status := console{in: strings.NewReader(input), out: &out, log: &log}.run(args)
	return outcome{out.String(), log.String(), status}
}

func pipe(input, commandLine string) outcome { return runWith(input, strings.Fields(commandLine)...) }

func run(commandLine string) outcome { return pipe("", commandLine) }

// runToTimeout runs a command that ends only at its timeout. A short timeout nearly always lets the
// command get as far as the test needs. If it does not, as on a busy machine, the command is run
// again with a longer timeout.
func runToTimeout(isFarEnough func(outcome) bool, args ...string) outcome {
	got := runWith("", append(args, "-timeout", "200ms")...)
	if isFarEnough(got) {
		return got
	}
	return runWith("", append(args, "-timeout", "2s")...)
}

// prints returns a function that reports whether standard output contains the given words.
func prints(words string) func(outcome) bool {
	return func(o outcome) bool { return strings.Contains(o.out, words) }
}

// stopACount leaves the checkpoint of an unfinished count at path.
func stopACount(path string) outcome {
	isSaved := func(outcome) bool { return exists(path) }
	return runToTimeout(isSaved, "count", "-checkpoint", path, "25")
}

// want checks the exit status and the whole of standard output. It also checks that standard error
// contains words, or is empty if words is "".
func (o outcome) want(t *testing.T, status int, out, words string) {
	t.Helper()
	if o.status != status {
		t.Errorf("status %d, want %d; message %q", o.status, status, o.log)
	}
	if !strings.Contains(o.log, words) || (words == "" && o.log != "") {
		t.Errorf("message %q, want %q", o.log, words)
	}
	if diff := cmp.Diff(out, o.out); diff != "" {
		t.Errorf("output (-want +got):\n%s", diff)
	}
}

// An example is a command line and the text that the command must print.
type example struct{ commandLine, want string }

// wantOutputs checks that each example succeeds, prints exactly the wanted text, and prints nothing
// on standard error.
func wantOutputs(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.commandLine, func(t *testing.T) { run(e.commandLine).want(t, exitDone, e.want, "") })
	}
}

// wantRefusals checks that each example is rejected as bad input, with the wanted text in its error
// message.
func wantRefusals(t *testing.T, examples []example) {
	for _, e := range examples {
		t.Run(e.commandLine, func(t *testing.T) { run(e.commandLine).want(t, exitBadInput, "", e.want) })
	}
}

// summary returns the chosen fields of each line that -each printed.
func (o outcome) summary(fields ...string) outcome {
	var lines strings.Builder
	for line := range strings.Lines(o.out) {
		var object map[string]json.RawMessage
		must(0, json.Unmarshal([]byte(line), &object))
		for _, field := range fields {
			fmt.Fprintf(&lines, "%s ", string(object[field]))
		}
		lines.WriteString("; ")
	}
	o.out = strings.Join(strings.Fields(strings.ReplaceAll(lines.String(), `"`, "")), " ")
	return o
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func progressIn(path string) float64 {
	tally, _ := readTally(path) // A missing file counts as no progress.
	return tally.Progress()
}

// text returns the content of a file, or "" if the file does not exist.
func text(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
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
