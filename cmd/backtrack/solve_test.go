package main

import (
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

func TestSolveResults(t *testing.T) {
	t.Parallel()
	wantOutputs(t, []example{
		{"solve 4", "1, 3, 0, 2\n"},
		{"solve -constraint none 8", "1, 3, 5, 7, 2, 0, 6, 4\n"},
		{"solve -least 8", "0, 4, 7, 5, 2, 6, 1, 3\n"},
		{"solve 1", "0\n"},
		{"solve 0", "\n"},
		{"solve 4 -all --strategy=row", "1, 3, 0, 2\n2, 0, 3, 1\n"},
		{"solve -all 4 -order descending", "2, 0, 3, 1\n1, 3, 0, 2\n"},
		{"solve -all -format grid -- 4", ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"},
		{"solve -strategy right-to-left -format positions 8", "(5 7 2 6 3 1 4 8)\n"},
		{"solve -all -strategy row -format positions 4", "(2 4 1 3)\n(3 1 4 2)\n"},
		{"solve -all -max-solutions 2 -strategy row 8", "0, 4, 7, 5, 2, 6, 1, 3\n0, 5, 7, 2, 6, 3, 1, 4\n"},
		{"solve -all -max-solutions 9 -strategy row 4", "1, 3, 0, 2\n2, 0, 3, 1\n"},
		{"solve -strategy right-to-left 8", "7, 1, 3, 0, 6, 4, 2, 5\n"},
		{
			"solve -all -format json -strategy row 4",
			`{"solutions":[[1,3,0,2],[2,0,3,1]],"nodes":16,"status":"exhausted"}` + "\n",
		},
		{"solve -strategy row -order shuffled -seed 1 8", "6, 0, 2, 7, 5, 3, 1, 4\n"},
		{"solve -strategy row -order shuffled -seed 2 8", "7, 1, 3, 0, 6, 4, 2, 5\n"},
	})
}

func TestSolveRefusesBadInput(t *testing.T) {
	t.Parallel()
	wantRefusals(t, []example{
		{"solve", "give one BOARD"},
		{"solve 8 9", "not 2"},
		{"solve -8", "size is -8"},
		{"solve 99999999999999999999", "from 0 to 5000000"},
		{"solve no-such-file", "no-such-file"},
		{"solve .", "directory"},
		{"solve -", "standard input: the input is empty"},
		{"solve -fast 8", "-fast"},
		{"solve 8 -format", "needs an argument"},
		{"solve -strategy best 8", "choose from auto, row"},
		{"solve -max-nodes -1 8", "-max-nodes"},
		{"solve -timeout -1s 8", "such as 90s"},
		{"solve -order center-out 8", "-order has no effect"},
		{"solve -strategy mrv -seed 1 8", "-seed has no effect"},
		{"solve -format grid 4001", "limit for -format grid is 4000"},
		{"solve -format svg 201", "limit for -format svg is 200"},
		{"solve -all -format json 20001", "limit is 20000"},
		{"solve -strategy mrv 20001", "limit is 20000"},
		{"solve -uniform -all 8", "cannot be used with -uniform"},
		{"solve -strategy mrv -search luby 8", "needs the shuffled order"},
		{"solve -all -search lds 8", "one solution only"},
		{"solve -strategy min-conflicts -inference fc 8", "needs a backtracking search"},
		{"solve -strategy min-conflicts -search lds 8", "needs a backtracking search"},
		{"solve -max-solutions 2 8", "needs -all"},
		{"solve -explain -format positions 3", "cannot show"},
		{"solve -least -seed 0 8", "cannot be used with -least"},
		{"solve -least -uniform 8", "cannot be used with -least"},
		{"solve -least -all 8", "cannot be used with -least"},
		{"solve -unique 8", "needs -all"},
		{"solve -explain -strategy min-conflicts 8", "needs a proof"},
	})
}

func TestNoSolutionIsNotStoppedEarly(t *testing.T) {
	t.Parallel()
	run("solve 3").want(t, exitNoSolution, "", "no solution")
	run("solve -all 3").want(t, exitNoSolution, "", "no solution")
	run("solve -strategy row -max-nodes 5 -format json 3").
		want(t, exitNoSolution, `{"solutions":[],"nodes":5,"status":"exhausted"}`+"\n", "no solution")
	run("solve -strategy row -max-nodes 4 -format json 3").
		want(t, exitStopped, `{"solutions":[],"nodes":4,"status":"stopped"}`+"\n", "node limit, after 4 nodes")
	run("solve -strategy row -all -max-nodes 113 8").want(t, exitStopped, "0, 4, 7, 5, 2, 6, 1, 3\n", "and 1 solution")
	run("solve -strategy row -timeout 10ms 60").want(t, exitStopped, "", "timeout")
}

func TestTheTerminalGridReadsBack(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"1": "0", "#...\n....\n....\n..Q.": "#Q..\n...Q\nQ...\n..Q."} {
		var out strings.Builder
		screen := console{in: strings.NewReader(text), out: &out, log: io.Discard, outIsScreen: true}
		screen.run([]string{"solve", "-format", "grid", "-"})
		got, err := backtrack.ParseBoard(out.String())
		if !strings.Contains(out.String(), "♛") || got.String() != want {
			t.Errorf("%s reads as %v, %v", out.String(), got, err)
		}
	}
}

func TestConstraints(t *testing.T) {
	t.Parallel()
	run("solve -strategy row -constraint forward-checking -format json 4").
		want(t, exitDone, `{"solutions":[[1,3,0,2]],"nodes":6,"status":"solved"}`+"\n", "")
	run("solve -constraint arc-consistency -format json 3").
		want(t, exitNoSolution, `{"solutions":[],"nodes":0,"status":"exhausted"}`+"\n", "no solution")
	run("solve -strategy min-conflicts -constraint arc-consistency 8").
		want(t, exitBadInput, "", "-constraint needs a backtracking search")
}

func TestAnInferenceHasTwoNames(t *testing.T) {
	t.Parallel()
	for name, nodes := range map[string]string{"fc": "88", "forward-checking": "88", "mac": "20",
		"arc-consistency": "20"} {
		run("solve -strategy row -format json 8 -inference "+name).summary("nodes").want(t, exitDone, nodes+" ;", "")
	}
}

func TestMinConflicts(t *testing.T) {
	t.Parallel()
	const solve = "solve -strategy min-conflicts "
	pipe("n = 4; b4", solve+"-seed 3 -").want(t, exitDone, "1, 3, 0, 2\n", "")
	run(solve+"-max-nodes 40 -format json 3").
		want(t, exitStopped, `{"solutions":[],"nodes":40,"status":"stopped"}`+"\n", "after 40 steps")
	run(solve+"2").want(t, exitStopped, "", "after 1000000 steps")
	pipe("Q...\n..##\n....\n....", solve+"-").want(t, exitStopped, "", "no legal square to start on in row 1")
	run(solve+"-all 8").want(t, exitBadInput, "", "one solution only")
	run(solve+"-order descending 8").want(t, exitBadInput, "", "-order has no effect")
	one := run(solve + "-seed 1 30")
	other := run(solve + "-seed 2 30")
	if one == other {
		t.Errorf("two seeds gave %v", one)
	}
}

func TestUniqueSolutions(t *testing.T) {
	t.Parallel()
	run("solve -all -unique 5").want(t, exitDone, "0, 2, 4, 1, 3\n1, 4, 2, 0, 3\n", "")
	run("solve -all -unique -constraint forward-checking 4").want(t, exitDone, "1, 3, 0, 2\n", "")
	lines := slices.Collect(strings.Lines(run("solve -all -unique 9").out))
	if len(lines) != 46 || !slices.IsSorted(lines) {
		t.Errorf("got %q", lines)
	}
	plain := run("solve -all -unique -format json 6")
	pruned := run("solve -all -unique -format json -constraint arc-consistency 6")
	if plain.out == pruned.out {
		t.Error("the constraint saves no node")
	}
	pipe("#.\n..", "solve -all -unique -").want(t, exitBadInput, "", "empty boards only")
	pipe("1, _, _, _", "solve -all -unique -").want(t, exitBadInput, "", "empty boards only")
}

func TestTheLeastSolution(t *testing.T) {
	t.Parallel()
	run("solve -least 3").want(t, exitNoSolution, "", "no solution")
	run("solve -least -max-nodes 3000 -format json 40").
		want(t, exitStopped, `{"solutions":[],"nodes":3000,"status":"stopped"}`+"\n", "node limit")
	run("solve -least -each 4 5").summary("solutions").want(t, exitDone, "[[1,3,0,2]] ; [[0,2,4,1,3]] ;", "")

	var log strings.Builder
	screen := console{in: strings.NewReader("_, 3, _, _"), out: io.Discard, log: &log,
		logWidth: func() int { return 80 }}
	screen.run([]string{"solve", "-least", "-"})
	if want := "\rat row 0 of 4\rat row 2 of 4\rat row 3 of 4\r" + strings.Repeat(" ",
		13) + "\r"; log.String() != want {
		t.Errorf("the terminal got %q", log.String())
	}
}

func TestUniformSolutions(t *testing.T) {
	t.Parallel()
	// Users rely on a seed always giving the same solution, so this output must never change.
	run("solve -uniform -seed 7 12").want(t, exitDone, "1, 7, 5, 2, 8, 10, 3, 9, 6, 4, 0, 11\n", "")
	run("solve -uniform 3").want(t, exitNoSolution, "", "no solution")
	run("solve -uniform -timeout 10ms 40").want(t, exitStopped, "", "at the timeout")
}

func TestExplain(t *testing.T) {
	t.Parallel()
	const dead = "0, 2, 4, 1, _, _, _, _"
	const blamed = "0, 2, _, _, _, _, _, _\n"
	const blamedInJSON = "[0,2,-1,-1,-1,-1,-1,-1] ;"
	pipe(dead, "solve -explain -").want(t, exitNoSolution, blamed, "these 2 given queens")
	pipe(dead, "solve -explain -format json -").summary("blame").want(t, exitNoSolution, blamedInJSON, "no solution")
	pipe(dead, "solve -explain -each -").summary("blame").want(t, exitDone, blamedInJSON, "")
	pipe(dead, "solve -explain -max-nodes 20 -").want(t, exitStopped, blamed, "looking for the reason")
	pipe(dead, "solve -explain -each -max-nodes 20 -").summary("status", "blame").
		want(t, exitStopped, "exhausted ;", "1 of 1")
	pipe("0, _, _, _", "solve -explain -").want(t, exitNoSolution, "0, _, _, _\n", "this one given queen")
	if got := pipe(dead, "solve -explain -format svg -"); !strings.Contains(got.out, "the queens to blame") {
		t.Errorf("got %+v", got)
	}
	pipe("####\n....\n....\n..Q.", "solve -explain -").
		want(t, exitNoSolution, "_, _, _, _\n", "the blocked squares alone")
	run("solve -explain 3").want(t, exitNoSolution, "_, _, _\n", "this size")
	run("solve -explain 4").want(t, exitDone, "1, 3, 0, 2\n", "")
}

func TestAnExplanationThatFailsIsRefused(t *testing.T) {
	t.Parallel()
	// In the first two rows, every square is blocked except in column 0. With the given queens, a
	// search sees at once that there is no solution. Without those queens, there are too many open
	// rows to search.
	const size = backtrack.MaxSearchSize + 2
	solution := must(backtrack.Solve(t.Context(), must(backtrack.NewBoard(size)))).Solution.Columns()
	var queens, blocked [][2]int
	for row := 2; row < size; row++ {
		queens = append(queens, [2]int{row, solution[row]})
	}
	for col := 1; col < size; col++ {
		blocked = append(blocked, [2]int{0, col}, [2]int{1, col})
	}
	board := string(must(json.Marshal(map[string]any{"size": size, "queens": queens, "blocked": blocked})))

	pipe(board, "solve -each -").summary("status").want(t, exitDone, "exhausted ;", "")
	got := pipe(board, "solve -each -explain -")
	got.summary("status").want(t, exitBadInput, "refused ;", "refused 1 of 1")
	if !strings.Contains(got.out, "the number of open rows to search") {
		t.Errorf("got %s", got.out)
	}
}

func TestWorkersDoNotChangeTheOutput(t *testing.T) {
	t.Parallel()
	for _, flags := range []string{
		"10",
		"-format json -inference mac 10",
		"-unique 11",
		"-max-nodes 5000 -format grid 12",
	} {
		want := run("solve -all -workers 1 " + flags)
		run("solve -all "+flags).want(t, want.status, want.out, want.log)
	}
}
