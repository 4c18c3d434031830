package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/draw"
)

func TestReportResults(t *testing.T) {
	t.Parallel()
	wantOutputs(t, []example{
		{
			"report -max-all 1 -max-first 2 -format csv -compare mrv:center-out",
			"n,strategy,solutions,nodes_all,nodes_first,first_solution\n" +
				"1,mrv:center-out,1,1,1,0\n" +
				"2,mrv:center-out,,,2,\n",
		},
		{
			"report -max-all 0 -max-first 1 -format json -compare row",
			`{"series":[{"strategy":"row",` +
				`"rows":[{"n":1,"solutions":null,"nodes_all":null,"nodes_first":1,` +
				`"first_solution":[0]}],` +
				`"sums":{"nodes_all":0,"nodes_first":1,"solutions":0}}]}` + "\n",
		},
		{
			"report -max-all 1 -max-first 1 -format markdown -compare mrv",
			"| N | MRV solutions | MRV nodes, all | MRV nodes, first |\n" +
				"| --: | --: | --: | --: |\n" +
				"| 1 | 1 | 1 | 1 |\n" +
				"| sum | 1 | 1 | 1 |\n" +
				"\n" +
				"| N | first solution, MRV |\n" +
				"| --: | :-- |\n" +
				"| 1 | 0 |\n",
		},
	})
}

func TestReportRefusesBadInput(t *testing.T) {
	t.Parallel()
	wantRefusals(t, []example{
		{"report no-such-file", "no-such-file"},
		{"report -trials 0", "at least 1"},
		{"report -compare row:ascending:x", `"x" is not an order, a constraint`},
		{"report -compare row:fc:mac", "takes only one"},
		{"report -compare mrv:luby", "needs the shuffled order"},
		{"report -compare mrv:lds -max-all 4", "cannot find all"},
		{"report -compare row:lds -max-first 0", "nothing to compare"},
		{"report -time -format svg", "draws nodes only"},
		{"report -workers -1", "at least 0"},
		{"report -compare min-conflicts:shuffled", "takes no order"},
		{"report -max-all 0 -max-first 0", "nothing to compare"},
		{"report -max-all -1", "at least 0"},
		{"report -compare auto", "not one of the strategies"},
		{"report -compare row:", `"" is not an order`},
		{"report -compare row,row", "twice"},
		{"report -compare row::unique+none,row::unique+none", "twice"},
		{"report -pool", "needs a file"},
		{"report -seed 1", "-seed has no effect"},
	})
}

func TestReportEqualsTheReference(t *testing.T) {
	t.Parallel()
	dir := os.Getenv("BACKTRACK_DATA")
	if dir == "" {
		t.Skip("set BACKTRACK_DATA to the folder with the reference report to run this")
	}
	reference := must(os.ReadFile(filepath.Join(dir, "reference", "report.csv")))
	run("report -format csv").want(t, exitDone, string(reference), "")
}

func TestCappedSearchesInEachFormat(t *testing.T) {
	t.Parallel()
	const sizes = "report -compare row -max-all 2 -max-first 2 -max-nodes 1 -format "
	const trials = "report -compare row:shuffled:none -trials 3 -max-nodes 7 4 -format "
	wantOutputs(t, []example{
		{
			sizes + "csv",
			"n,strategy,solutions,nodes_all,nodes_first,first_solution\n" +
				"1,row,1,1,1,0\n" +
				"2,row,capped,capped,capped,\n",
		},
		{
			sizes + "json",
			`{"series":[{"strategy":"row","rows":[` +
				`{"n":1,"solutions":1,"nodes_all":1,"nodes_first":1,"first_solution":[0]},` +
				`{"n":2,"solutions":null,"nodes_all":null,"nodes_first":null,"first_solution":null,` +
				`"capped":["all","first"]}],` +
				`"sums":{"nodes_all":null,"nodes_first":null,"solutions":null}}]}` + "\n",
		},
		{
			trials + "csv",
			"board,goal,strategy,trials,finished,solved,min,p25,median,p75,p95,max\n" +
				"N=4,first,row:shuffled:none,3,1,1,4,4,capped,capped,capped,capped\n",
		},
		{
			trials + "json",
			`{"samples":[{"board":"N=4","goal":"first","strategy":"row:shuffled:none",` +
				`"trials":3,"finished":1,"capped":2,"solved":1,` +
				`"min":4,"p25":4,"median":null,"p75":null,"p95":null,"max":null,"nodes":[4,null,null]}]}` + "\n",
		},
	})
	for commandLine, words := range map[string]string{
		sizes + "text":     "  2: capped\n",
		sizes + "markdown": "| 2 | capped | capped | capped |",
		sizes + "svg":      ">capped<",
		trials + "svg":     ">2 of 3 capped at 7<",
	} {
		if got := run(commandLine); !strings.Contains(got.out, words) || got.status != exitDone {
			t.Errorf("%s: got %+v, want %q", commandLine, got, words)
		}
	}
}

func TestAReportTakesAFileOfManyBoards(t *testing.T) {
	t.Parallel()
	const boards = "1, _, _, _\n0, _, _, _\n_, _, _, _\n"
	const heading = "board,goal,strategy,trials,finished,solved,min,p25,median,p75,p95,max"
	pipe(boards, "report -compare row -format csv -").want(t, exitDone, heading+`
"standard input, board 1",first,row,1,1,1,3,3,3,3,3,3
"standard input, board 2",first,row,1,1,0,3,3,3,3,3,3
"standard input, board 3",first,row,1,1,1,8,8,8,8,8,8
`, "")
	pipe(boards, "report -compare row,mrv -pool -format csv - 3").want(t, exitDone, heading+`,boards,share
standard input,first,row,3,3,2,3,3,3,8,8,8,3,0.667
standard input,first,mrv,3,3,2,3,3,3,8,8,8,3,0.667
N=3,first,row,1,1,0,5,5,5,5,5,5,1,0.000
N=3,first,mrv,1,1,0,5,5,5,5,5,5,1,0.000
`, "")
	got := pipe(boards, "report -compare row -pool -format json -")
	if !strings.Contains(got.out, `"nodes":[3,3,8],"boards":3,"share":0.66`) {
		t.Errorf("got %+v", got)
	}
	pipe(boards+"0, 1, _, _", "report -pool -").want(t, exitBadInput, "", "line 4")
}

func TestMinConflictsDoesNotHoldUpAReport(t *testing.T) {
	t.Parallel()
	const commandLine = "report -compare min-conflicts -max-first 5 -max-nodes 1000000000000 -trials 64 -format csv"
	got := runToTimeout(prints("\nN=5,"), strings.Fields(commandLine)...)
	if !strings.Contains(got.out, "\nN=5,") || strings.Contains(got.out, "\nN=3,") {
		t.Errorf("got %+v", got)
	}
}

func TestAReportKeepsItsRowsAtATimeout(t *testing.T) {
	t.Parallel()
	whole := run("report -max-all 3 -max-first 3 -compare row -format csv").out
	got := runToTimeout(prints(whole), strings.Fields("report -max-all 40 -max-first 3 -compare row -format csv")...)
	hasFinishedRows := strings.HasPrefix(got.out, whole) && !strings.Contains(got.out, "\n40,")
	if !hasFinishedRows || got.status != exitStopped || !strings.Contains(got.log, "at the timeout") {
		t.Errorf("got %+v", got)
	}
	run("report -compare row -timeout 50ms -format json 60").
		want(t, exitStopped, `{"samples":[]}`+"\n", "at the timeout")
}

func TestABoardsNameStaysTextInAReport(t *testing.T) {
	t.Chdir(t.TempDir())
	if got := boardLabel("a\nb", "csv"); got != `"a\nb"` {
		t.Errorf("got %q", got)
	}
	if got := (draw.Table{{"a;=1+1;b", "=2"}}).CSV(); got != "a;'=1+1;b,'=2\n" {
		t.Errorf("got %s", got)
	}
	if got := boardLabel(" =1+1", "csv"); got != "./ =1+1" {
		t.Errorf("got %q", got)
	}
	write(t, "=a_b,c&[d]", "n = 4")
	for format, words := range map[string]string{
		"csv":      `"./=a_b,c&[d]",first`,
		"markdown": `| ./=a\_b,c\&\[d\] | first`,
		"svg":      ">./=a_b,c&amp;[d]<",
		"json":     `"board":"=a_b,c\u0026[d]"`,
	} {
		if got := run("report =a_b,c&[d] -format " + format); !strings.Contains(got.out, words) {
			t.Errorf("got %+v, want %q", got, words)
		}
	}
}

func TestAContendersPartsComeInAnyOrder(t *testing.T) {
	t.Parallel()
	nodesOf := func(contender string) string {
		got := run("report -max-first 0 -format csv -seed 3 -compare row:shuffled," + contender + " 30")
		return got.out[strings.LastIndex(got.out, ",")+1 : len(got.out)-1]
	}
	for contender, flags := range map[string]string{
		"mrv:mac":                            "-strategy mrv -inference mac",
		"mrv:luby:fc:shuffled":               "-strategy mrv -inference fc -order shuffled -seed 3 -search luby",
		"mrv:lds":                            "-strategy mrv -search lds",
		"mrv:mac:lds":                        "-strategy mrv -inference mac -search lds",
		"mrv::forward-checking":              "-strategy mrv -constraint forward-checking",
		"mrv:arc-consistency:descending:dfs": "-strategy mrv -constraint arc-consistency -order descending",
	} {
		if got, want := nodesOf(contender), run("solve -format json 30 "+flags).summary("nodes").out; got+" ;" != want {
			t.Errorf("%s: %s nodes, but solve has %s", contender, got, want)
		}
	}
	run("report -max-all 1 -max-first 1 -compare row,row:lds -format csv").want(t, exitDone,
		"n,strategy,solutions,nodes_all,nodes_first,first_solution\n1,row,1,1,1,0\n1,row:lds,,,1,0\n", "")
}

func TestADriverKeepsItsContendersInference(t *testing.T) {
	t.Parallel()
	board := must(backtrack.NewBoard(12))
	plain := backtrack.Search{Inference: backtrack.ArcConsistency{}}
	random := backtrack.Search{Inference: backtrack.ArcConsistency{}, Order: backtrack.Shuffled{}}
	for contender, d := range map[string]driver{
		"row:mac:lds":           backtrack.LimitedDiscrepancy{Search: plain},
		"row:mac:shuffled:luby": backtrack.Restarts{Search: random},
	} {
		want := fmt.Sprintf(`"nodes":[%d]`, must(d.Solve(t.Context(), board)).Nodes)
		if got := run("report -format json -compare " + contender + " 12"); !strings.Contains(got.out, want) {
			t.Errorf("%s: got %+v, want %s", contender, got, want)
		}
	}
}

func TestTimeAddsColumns(t *testing.T) {
	t.Parallel()
	for flags, words := range map[string]string{
		"-max-all 2 -max-first 2":                  "seconds, first",
		"-max-all 2 -max-first 2 -format markdown": "MRV seconds, all",
		"-max-all 2 -max-first 2 -format csv":      "first_solution,seconds_all,seconds_first\n1,row,1,1,1,0,",
		"-max-all 2 -max-first 2 -format json":     `"first_solution":[0],"seconds_all":`,
		"-trials 3 8":                              "median_seconds  total_seconds",
		"-trials 3 8 -format json":                 `"seconds":[`,
	} {
		if got := run("report -time " + flags); !strings.Contains(got.out, words) || got.log != "" {
			t.Errorf("%s: got %+v, want %q", flags, got, words)
		}
	}
}
