package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestFlagsForReading(t *testing.T) {
	t.Parallel()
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
	wantRefusals(t, []example{
		{"solve -size 0 -", "from 1 to"},
		{"solve -base 2 -", "0 or 1"},
		{"count -pairs kings -", "queens, blocked"},
		{"solve -base 1 8", "no BOARD is a file"},
		{"report -size 4", "no BOARD is a file"},
		{"check", "give one BOARD"},
	})
}

func TestNotesGoToStandardError(t *testing.T) {
	t.Parallel()
	pipe("A title\n1, _, _, _", "count -").
		want(t, exitDone, "1\n", `backtrack: note: standard input: line 1 is skipped: "A title"`)
	pipe("1,3,_,", "count -").want(t, exitBadInput, "", "has an empty field")
}

func TestATimeoutCoversReading(t *testing.T) {
	t.Parallel()
	for commandLine, out := range map[string]string{
		"solve":              "",
		"count":              "",
		"check":              "",
		"report":             "",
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

func TestAdviceNamesOnlyTheFlagsOfTheCommand(t *testing.T) {
	t.Parallel()
	const twoBoards = "1, 3, 0, 2\n2, 0, 3, 1\n"
	pipe(twoBoards, "count -").want(t, exitBadInput, "", "the second on line 2; give -each to process every board")
	pipe(twoBoards, "trace -").want(t, exitBadInput, "", "the second on line 2; give one board at a time")
	pipe("Columns from 1\n2, _, _", "count -").want(t, exitBadInput, "", "; give -base 0 or -base 1\n")
	pipe("..\n.*", "count -").want(t, exitBadInput, "", "; give -queen '*' or -blocked '*' or -empty '*'\n")
	pipe("..\n.*", "count -each -").summary("error").want(t, exitBadInput,
		"line 2 has *, a queen to some and a blocked square to others: "+
			"write Q or #; give -queen '*' or -blocked '*' or -empty '*' ;", "refused")
	// The reading flags apply to the answer, so none is suggested for the puzzle.
	pipe("..\n.*", "check -solves - 1").want(t, exitBadInput, "", "write Q or #\n")
	pipe("6", "check -solves 6 -").want(t, exitBadInput, "", "has to say where the queens are\n")
	pipe("1 2", "hanoi -check - 1").want(t, exitBadInput, "", "; give -names\n")
}

func TestCollectedCases(t *testing.T) {
	t.Parallel()
	data := os.Getenv("BACKTRACK_DATA")
	if data == "" {
		t.Skip("set BACKTRACK_DATA to the folder with the collected cases to run this")
	}
	for _, folder := range []string{"cases", "ambiguous", "misread"} {
		table := string(must(os.ReadFile(filepath.Join(data, folder, "expected.tsv"))))
		for _, row := range strings.Split(strings.TrimSpace(table), "\n")[1:] {
			checkCase(t, filepath.Join(data, folder), strings.Split(row, "\t"))
		}
	}
}

// matches also takes a pattern that starts by saying what the text must not have, as (?!...) does in Perl.
func matches(pattern, text string) bool {
	if rest, ok := strings.CutPrefix(pattern, "(?s)^(?!"); ok {
		unwanted, wanted, _ := strings.Cut(rest, ")")
		return !matches(unwanted, text) && matches(wanted, text)
	}
	return regexp.MustCompile("(?s)" + pattern).MatchString(text)
}

// checkCase runs one row of expected.tsv. The cells are a file, a command, the expected status, a
// pattern for the output, and a pattern for an error message that is also acceptable.
func checkCase(t *testing.T, dir string, cells []string) {
	t.Helper()
	file, status, output, refusal := cells[0], cells[2], cells[3], cells[4]
	args := strings.Fields(cells[1])
	args[slices.Index(args, "FILE")] = filepath.Join(dir, file)
	got := runWith("", args...)

	message := strings.ReplaceAll(got.log, filepath.Join(dir, file), "FILE")
	if slices.Contains(args, "-each") {
		message += got.out
	}
	isExpected := strconv.Itoa(got.status) == status && matches(output, strings.TrimSpace(got.out))
	if got.status == exitBadInput {
		isExpected = refusal != "-" && matches(refusal, message) && (status != "2" || isExpected)
	}
	if !isExpected {
		t.Errorf("%s: got %+v", file, got)
	}
}
