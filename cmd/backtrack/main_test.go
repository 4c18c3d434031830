package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/backtrack/backtrack"
)

type outcome struct {
	out, log string
	status   int
}

func runWith(input string, args ...string) outcome {
	var out, log strings.Builder
	status := console{in: strings.NewReader(input), out: &out, log: &log}.run(args)
	return outcome{out.String(), log.String(), status}
}

func run(commandLine string) outcome { return runWith("", strings.Fields(commandLine)...) }

// want checks the whole output, and that the messages have some words.
func (o outcome) want(t *testing.T, status int, out, words string) {
	t.Helper()
	if diff := cmp.Diff(out, o.out); diff != "" || o.status != status || !strings.Contains(o.log, words) || (o.log == "") != (words == "") {
		t.Errorf("status %d, want %d; message %q, want %q; output (-want +got):\n%s", o.status, status, o.log, words, diff)
	}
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

func TestResults(t *testing.T) {
	for commandLine, out := range map[string]string{
		"solve 4":                                     "1, 3, 0, 2\n",
		"solve -constraint none 8":                    "1, 3, 5, 7, 2, 0, 6, 4\n",
		"solve 1":                                     "0\n",
		"solve 0":                                     "\n",
		"solve 4 -all --strategy=row":                 "1, 3, 0, 2\n2, 0, 3, 1\n",
		"solve -all 4 -order descending":              "2, 0, 3, 1\n1, 3, 0, 2\n",
		"solve -all -format grid -- 4":                ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n",
		"solve -strategy right-to-left 8":             "7, 1, 3, 0, 6, 4, 2, 5\n",
		"solve -all -format json -strategy row 4":     `{"solutions":[[1,3,0,2],[2,0,3,1]],"nodes":16,"status":"exhausted"}` + "\n",
		"count 12":                                    "14200\n",
		"count 12 -unique -workers 1":                 "1787\n",
		"count 3":                                     "0\n",
		"trace 2":                                     "start\n  0,0  dead end\n  0,1  dead end\n2 nodes, 2 dead ends, 0 solutions\n",
		"trace 1":                                     "start\n  0,0  solution\n1 node, 0 dead ends, 1 solution\n",
		"hanoi 0":                                     "",
		"hanoi 2":                                     "L -> C\nL -> R\nC -> R\n",
		"hanoi 2 -format list":                        "((L C) (L R) (C R))\n",
		"hanoi 2 -format printed":                     "L -> C\nL -> R, C -> R\n",
		"hanoi -from r -to C 1":                       "R -> C\n",
		"hanoi -to [[1],[],[2]]":                      "L -> C\nL -> R\nC -> L\n",
		"hanoi -from [[],[2,1],[],[]]":                "B -> A\nB -> D\nA -> D\n",
		"hanoi -count 64":                             "18446744073709551615\n",
		"hanoi -count -pegs 4 15":                     "129\n",
		"hanoi -count -format json 1":                 `{"pegs":["L","C","R"],"from":[[1],[],[]],"to":[[],[],[1]],"count":"1"}` + "\n",
		"hanoi -format json -from [[2],[1],[]] -to C": `{"pegs":["L","C","R"],"from":[[2],[1],[]],"to":[[],[2,1],[]],"count":"3","moves":[{"disk":1,"from":"C","to":"R"},{"disk":2,"from":"L","to":"C"},{"disk":1,"from":"R","to":"C"}]}` + "\n",

		"solve -strategy row -order shuffled -seed 1 8": "6, 0, 2, 7, 5, 3, 1, 4\n",
		"solve -strategy row -order shuffled -seed 2 8": "7, 1, 3, 0, 6, 4, 2, 5\n",

		"report -max-all 1 -max-first 2 -format csv -compare mrv:center-out": "n,strategy,solutions,nodes_all,nodes_first,first_solution\n1,mrv:center-out,1,1,1,0\n2,mrv:center-out,,,2,\n",
		"report -max-all 0 -max-first 1 -format json -compare row":           `{"series":[{"strategy":"row","rows":[{"n":1,"solutions":null,"nodes_all":null,"nodes_first":1,"first_solution":[0]}],"sums":{"nodes_all":0,"nodes_first":1,"solutions":0}}]}` + "\n",
		"report -max-all 1 -max-first 1 -format markdown -compare mrv":       "| N | MRV solutions | MRV nodes, all | MRV nodes, first |\n| --: | --: | --: | --: |\n| 1 | 1 | 1 | 1 |\n| sum | 1 | 1 | 1 |\n\n| N | first solution, MRV |\n| --: | :-- |\n| 1 | 0 |\n",
	} {
		t.Run(commandLine, func(t *testing.T) { run(commandLine).want(t, exitDone, out, "") })
	}
	runWith("n=8\nb4 d5", "count", "-").want(t, exitDone, "2\n", "")
}

func TestReportEqualsTheReference(t *testing.T) {
	dir := os.Getenv("BACKTRACK_DATA")
	if dir == "" {
		t.Skip("set BACKTRACK_DATA to the folder with the reference report to run this")
	}
	run("report -format csv").want(t, exitDone, string(must(os.ReadFile(filepath.Join(dir, "reference", "report.csv")))), "")
}

func TestNoSolutionIsNotStoppedEarly(t *testing.T) {
	run("solve 3").want(t, exitNoSolution, "", "no solution")
	run("solve -all 3").want(t, exitNoSolution, "", "no solution")
	run("solve -strategy row -max-nodes 5 -format json 3").want(t, exitNoSolution, `{"solutions":[],"nodes":5,"status":"exhausted"}`+"\n", "no solution")
	run("solve -strategy row -max-nodes 4 -format json 3").want(t, exitStopped, `{"solutions":[],"nodes":4,"status":"stopped"}`+"\n", "node limit, after 4 nodes")
	run("solve -strategy row -all -max-nodes 113 8").want(t, exitStopped, "0, 4, 7, 5, 2, 6, 1, 3\n", "and 1 solution")
	run("solve -strategy row -timeout 10ms 60").want(t, exitStopped, "", "timeout")
	run("count -timeout 10ms 25").want(t, exitStopped, "", "timeout")
	run("trace -max-nodes 1 2").want(t, exitStopped, "start\n  0,0  dead end\ncut off after 1 node, 1 dead end, 0 solutions\n", "cut off")
}

func TestBadInput(t *testing.T) {
	for commandLine, words := range map[string]string{
		"":                                            "Usage:",
		"sovle 8":                                     `no command "sovle"`,
		"solve":                                       "give one BOARD",
		"solve 8 9":                                   "not 2",
		"solve -8":                                    "size is -8",
		"solve 99999999999999999999":                  "from 0 to 5000000",
		"solve no-such-file":                          "no-such-file",
		"solve .":                                     "directory",
		"solve -":                                     "standard input: the input is empty",
		"solve -fast 8":                               "-fast",
		"solve 8 -format":                             "needs an argument",
		"solve -strategy best 8":                      "choose from auto, row",
		"solve -max-nodes -1 8":                       "-max-nodes",
		"solve -timeout -1s 8":                        "such as 90s",
		"solve -order center-out 8":                   "-order has no effect",
		"solve -strategy mrv -seed 1 8":               "-seed has no effect",
		"solve -format grid 4001":                     "limit for -format grid is 4000",
		"solve -format svg 201":                       "limit for -format svg is 200",
		"solve -all -format json 20001":               "limit is 20000",
		"trace -strategy auto 4":                      "choose from row",
		"trace -max-nodes 100001 4":                   "limit for a trace",
		"trace 201":                                   "limit for a trace",
		"report no-such-file":                         "no-such-file",
		"report -trials 0":                            "at least 1",
		"report -compare row:ascending:x":             "not one of the constraints",
		"report -compare row:arc-consistency":         "write row::arc-consistency",
		"report -compare min-conflicts:shuffled":      "takes no order",
		"trace -format animation -max-nodes 2501 4":   "limit for an animation",
		"trace -strategy min-conflicts -format dot 4": "min-conflicts has none",
		"report -max-all 0 -max-first 0":              "nothing to compare",
		"report -max-all -1":                          "at least 0",
		"report -compare auto":                        "not one of the strategies",
		"report -compare row:":                        "not one of the orders",
		"report -compare row,row":                     "twice",
		"report -seed 1":                              "-seed has no effect",
		"count -workers -1 8":                         "workers is -1",
		"count -shard 0/2 8":                          "-shard needs -checkpoint",
		"count -shard 2/2 -checkpoint x 8":            "I from 0 to K-1",
		"count -checkpoint . 8":                       "not a regular file",
		"solve -strategy mrv 20001":                   "limit is 20000",
		"merge":                                       "FILE",
		"merge no-such-file":                          "no-such-file",
		"hanoi":                                       "DISKS",
		"hanoi -1":                                    "disks is -1",
		"hanoi 65":                                    "64 bits",
		"hanoi -pegs 2 3":                             "pegs is 2",
		"hanoi -from X 3":                             "the pegs are L, C, R",
		"hanoi -from [[1,2],[],[]]":                   "bottom disk first",
		"hanoi -from [[1],[],[]] 2":                   "position has 1",
		"hanoi -from [[1],[],[]] -pegs 4":             "position has 3",
		"hanoi -from [[14],[13,12,11,10,9,8,7,6,5,4,3,2,1],[],[]]": "the limit is disk 13",
		"hanoi -count -format list 3":                              "no effect",
		"hanoi -format svg 11":                                     "limit for -format svg is 10",
	} {
		t.Run(commandLine, func(t *testing.T) { run(commandLine).want(t, exitBadInput, "", words) })
	}
	runWith("1, _, _, _", "count", "-unique", "-").want(t, exitBadInput, "", "empty boards only")
}

func TestHelp(t *testing.T) {
	for _, command := range []string{"report", "solve", "check", "trace", "count", "merge", "hanoi"} {
		help := run(command + " -h")
		if !strings.HasPrefix(help.out, "Usage: backtrack "+command) || !strings.Contains(run("-h").out, "backtrack "+command) {
			t.Errorf("%s: got %+v", command, help)
		}
		run("help "+command).want(t, exitDone, help.out, "")
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAFailedWriteIsAFailure(t *testing.T) {
	for _, commandLine := range []string{
		"solve 8", "solve -all 20", "count 8", "trace 4", "hanoi 60", "hanoi -format json 60", "report -max-all 4 -max-first 4 -format csv", "solve -h",
	} {
		var log strings.Builder
		status := console{out: fullDisk{}, log: &log}.run(strings.Fields(commandLine))
		outcome{log: log.String(), status: status}.want(t, exitFailure, "", "no space left")
	}
}

func TestPicturesAreWellFormedAndEscapeText(t *testing.T) {
	path := filepath.Join(t.TempDir(), `<b>&"x'.txt`)
	write(t, path, "....#\n.....\nQ....\n.....\n.....")
	for _, args := range [][]string{
		{"solve", path}, {"solve", "-all", path}, {"solve", "0"}, {"solve", "3"}, {"solve", "-all", "9"}, {"trace", path}, {"trace", "0"},
		{"hanoi", "0"}, {"hanoi", "-pegs", "5", "10"}, {"report", "-max-all", "1", "-max-first", "0"},
		{"report", "-compare", "row::arc-consistency,min-conflicts", "-max-nodes", "9", "-max-all", "5"}, {"report", path, "0"},
	} {
		out := runWith("", append(args, "-format", "svg")...).out
		var picture struct {
			Title string `xml:"title"`
		}
		if err := xml.Unmarshal([]byte(out), &picture); err != nil || picture.Title == "" || strings.Contains(out, "NaN") || strings.Contains(out, "%!") {
			t.Errorf("%q: %v in %.300s", args, err, out)
		}
		if args[len(args)-1] == path && args[0] != "report" && !strings.HasPrefix(picture.Title, filepath.Base(path)) {
			t.Errorf("%q: the title is %q", args, picture.Title)
		}
	}
	if dot := runWith("", "trace", "-format", "dot", path).out; !strings.Contains(dot, `label="<b>&\"x'.txt`) || !strings.Contains(dot, "n0 -> n1;") {
		t.Errorf("got %s", dot)
	}
}

func TestTheTerminalGridReadsBack(t *testing.T) {
	for text, want := range map[string]string{"1": "0", "#...\n....\n....\n..Q.": "#Q..\n...Q\nQ...\n..Q."} {
		var out strings.Builder
		console{in: strings.NewReader(text), out: &out, log: io.Discard, outIsScreen: true}.run([]string{"solve", "-format", "grid", "-"})
		if got, err := backtrack.ParseBoard(out.String()); !strings.Contains(out.String(), "♛") || got.String() != want {
			t.Errorf("%s reads as %v, %v", out.String(), got, err)
		}
	}
}

func TestProgressLine(t *testing.T) {
	for want, got := range map[string]string{
		"[                              ]   0.0%":             progressLine(0, timeLeft(0, 0, time.Second), 79),
		"[###############               ]  50.0%  1m40s left": progressLine(0.5, timeLeft(0.5, 0.1, 20*time.Second), 79),
		"[#####     ]  50.0%  1m40s left":                     progressLine(0.5, "  1m40s left", 31),
		" 50.0%  1m40s left":                                  progressLine(0.5, "  1m40s left", 25),
		" 50.0%":                                              progressLine(0.5, "  1m40s left", 17),
		"":                                                    progressLine(0.5, "  1m40s left", 0),
		"[                              ]   0.0%  317 years left": progressLine(1e-10, timeLeft(1e-10, 1e-10, time.Second), 79),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAClosedPipeOnWindows(t *testing.T) {
	for _, number := range []syscall.Errno{109, 232} {
		if err := (&os.PathError{Op: "write", Err: number}); !isClosedPipe("windows", err) || isClosedPipe("linux", err) {
			t.Errorf("error %d", number)
		}
	}
}

func TestADOTTitleStaysText(t *testing.T) {
	const name = "a\u00a0b\u200b&lt;\x01\\N\".txt"
	if t.Chdir(t.TempDir()); os.WriteFile(name, []byte("1"), 0o600) != nil {
		t.Skip("no such name here")
	}
	if got := runWith("", "trace", "-format", "dot", name).out; !strings.Contains(got, "label=\"a\u00a0b\u200b&amp;lt;\ufffd\\\\N\\\".txt, ") {
		t.Errorf("got %s", got)
	}
}

func TestConstraints(t *testing.T) {
	run("solve -strategy row -constraint forward-checking -format json 4").want(t, exitDone, `{"solutions":[[1,3,0,2]],"nodes":6,"status":"solved"}`+"\n", "")
	run("solve -constraint arc-consistency -format json 3").want(t, exitNoSolution, `{"solutions":[],"nodes":0,"status":"exhausted"}`+"\n", "no solution")
	run("solve -strategy min-conflicts -constraint arc-consistency 8").want(t, exitBadInput, "", "-constraint needs a search")
	run("trace -constraint mrv 8").want(t, exitBadInput, "", "choose from none, forward-checking, arc-consistency")
}

func TestMinConflicts(t *testing.T) {
	runWith("n = 4; b4", "solve", "-strategy", "min-conflicts", "-seed", "3", "-").want(t, exitDone, "1, 3, 0, 2\n", "")
	run("solve -strategy min-conflicts -max-nodes 40 -format json 3").want(t, exitStopped, `{"solutions":[],"nodes":40,"status":"stopped"}`+"\n", "after 40 steps")
	run("solve -strategy min-conflicts 2").want(t, exitStopped, "", "after 1000000 steps")
	runWith("Q...\n..##\n....\n....", "solve", "-strategy", "min-conflicts", "-").want(t, exitStopped, "", "no legal square to start on in row 1")
	run("solve -strategy min-conflicts -all 8").want(t, exitBadInput, "", "one solution only")
	run("solve -strategy min-conflicts -order descending 8").want(t, exitBadInput, "", "-order has no effect")
	if one, other := run("solve -strategy min-conflicts -seed 1 30"), run("solve -strategy min-conflicts -seed 2 30"); one == other {
		t.Errorf("two seeds gave %v", one)
	}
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

	run("count -checkpoint stopped -timeout 1s 25").want(t, exitStopped, "", "goes on, using stopped")
	run("merge stopped").want(t, exitBadInput, "", "incomplete: 0% done")
	if data := must(os.ReadFile("stopped")); len(data) > 1000 || !json.Valid(data) {
		t.Errorf("the checkpoint is %s", data)
	}
}

func TestFinishingACountUnderItsOwnPlan(t *testing.T) {
	t.Chdir(t.TempDir())
	run("count -plan plan-1 -shard 0/2 -checkpoint old 15").want(t, exitDone, "", "finished")
	run("count -shard 1/2 -checkpoint new 15").want(t, exitDone, "", "finished")
	run("merge old new").want(t, exitBadInput, "", "follows plan-2, not plan-1; all the parts of a count need one plan, which -plan")
	run("count -plan plan-1 -shard 1/2 -checkpoint new 15").want(t, exitBadInput, "", "new is left as it was")
	run("count -plan plan-1 -shard 1/2 -checkpoint again 15").want(t, exitDone, "", "finished")
	run("merge old again").want(t, exitDone, "2279184\n", "")
	run("count -plan 3 15").want(t, exitBadInput, "", "there is no plan")
}

func TestATotalPastSixtyFourBits(t *testing.T) {
	// The file was written, not counted: its sum is the total of N=29 that pnqueens reports.
	run("merge ../../testdata/count-v1-wide-sum.json").want(t, exitDone, "28898919943828158328\n", "")
	run("count -checkpoint ../../testdata/count-v1-wide-sum.json 29").want(t, exitDone, "28898919943828158328\n", "")
}

func TestARefusedCheckpointIsLeftAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	run("count -shard 1/2 -checkpoint file 12").want(t, exitDone, "", "finished")
	good := string(must(os.ReadFile("file")))
	for _, c := range []struct{ content, flags, words string }{
		{good, "-shard 1/2 13", "size 12, not 13"},
		{good, "-shard 0/2 12", "part 1/2, not 0/2"},
		{good, "-shard 1/2 -unique 12", "up to symmetry"},
		{good[:len(good)/2], "-shard 1/2 12", "not a usable checkpoint"},
		{strings.Replace(good, `"sum": "`, `"sum": "1`, 1), "-shard 1/2 12", "checksum"},
		{"", "12", "not a usable checkpoint"},
		{"null", "12", "holds no count"},
		{`{"name": "my thesis"}`, "12", "not a usable checkpoint"},
	} {
		write(t, "file", c.content)
		refused := run("count -checkpoint file " + c.flags)
		refused.want(t, exitBadInput, "", c.words)
		if string(must(os.ReadFile("file"))) != c.content || !strings.HasPrefix(refused.log, "backtrack: file ") {
			t.Errorf("%+v: the file changed, or is not named in %q", c, refused.log)
		}
	}
	run("count -checkpoint no/such/folder 27").want(t, exitFailure, "", "cannot save the checkpoint no/such/folder")
}
