package main

import (
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	t.Parallel()
	pipe("1, 3, 0, 2", "check -").want(t, exitDone, "solved\n", "")
	pipe("1, 3, _, 2", "check -").want(t, exitDone, "legal\n", "")
	pipe(`{"size": 3, "queens": [[0,0],[0,2]], "blocked": [[0,2]]}`, "check -").want(t, exitNoSolution,
		"the queen on (0,2) stands on a blocked square\nthe queen on (0,0) attacks (0,2) along row 0\n", "2 faults")
	pipe("1, 3, 0, 9", "check -").want(t, exitBadInput, "", "off a board")
}

func TestCheckGradesAnAnswer(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "puzzle", "1, _, _, _")
	write(t, "blocked", ".#..\n....\n....\n....")
	for _, c := range []struct {
		answer, flags string
		status        int
		out           string
	}{
		{"1 3 0 2", "-solves 4", exitDone, "solved\n"},
		{"2 4 1 3", "-solves puzzle -base 1", exitDone, "solved\n"},
		{"a2 b4 c1 d3", "-solves 4", exitDone, "solved\n"},
		{"2413", "-solves 4", exitDone, "solved\n"},
		{"4 3\n1 2\n2 4\n3 1", "-solves 4 -pairs queens -base 1", exitDone, "solved\n"},
		{"n = 2", "-solves 2", exitNoSolution, "row 0 has no queen\nrow 1 has no queen\n"},
		{"1 3 0 2", "-solves 5", exitNoSolution, "the board has size 4, not 5\n"},
		{"2 0 3 1", "-solves puzzle", exitNoSolution, "the given queen on (0,1) is missing\n"},
		{"1 3 0 2", "-solves blocked", exitNoSolution, "the queen on (0,1) stands on a blocked square\n"},
		{"1, 3, _, 2", "-format json", exitDone, `{"faults":[],"details":[],"status":"legal"}` + "\n"},
		{"n = 2", "-solves 2 -format json", exitNoSolution,
			`{"faults":["row 0 has no queen","row 1 has no queen"],"details":[` +
				`{"kind":"open-row","square":[0,-1]},{"kind":"open-row","square":[1,-1]}],"status":"wrong"}` + "\n"},

		{"2 0 3 1\n1 3 0 2", "-solves 4 -all", exitDone, "solved\n"},
		{"1 3 0 2", "-solves puzzle -all -format json", exitDone,
			`{"faults":[],"details":[],"missing":0,"status":"solved"}` + "\n"},
		{"", "-solves 3 -all", exitDone, "solved\n"},
		{"[]", "-solves 3 -all", exitDone, "solved\n"},
		{"0", "-solves 3 -all", exitDone, "solved\n"},
		{"0", "-solves 1 -all", exitDone, "solved\n"},
		{"2\r\n2413\r\n3142\r\n", "-solves 4 -all", exitDone, "solved\n"},
		{"2413\n3142", "-solves 4 -all", exitDone, "solved\n"},
		{`{"solutions":[]}`, "-solves 4 -all", exitNoSolution, "2 solutions are missing\n"},
		{"1 3 0 2\n\n1 3 0 2\n1, 3, 0, _", "-solves 4 -all", exitNoSolution,
			"board 2, line 3: it repeats board 1\nboard 3, line 4: row 3 has no queen\n1 solution is missing\n"},

		{"1 3 0 2\n1 3 0 9", "-solves 4 -all", exitBadInput, ""},
		{"", "-solves 4", exitBadInput, ""},
		{"1234", "", exitBadInput, ""},
		{"6", "-solves 6", exitBadInput, ""},
		{"4", "-solves no-such-file", exitBadInput, ""},
		{"4", "-solves -", exitBadInput, ""},
		{"4", "-all", exitBadInput, ""},
		{"4", "-solves 4 -all -each", exitBadInput, ""},
		{"n = 201", "-format svg", exitBadInput, ""},
	} {
		if got := pipe(c.answer, "check - "+c.flags); got.status != c.status || got.out != c.out {
			t.Errorf("%q with %s: got %+v", c.answer, c.flags, got)
		}
	}
	got := pipe("0 1 3 2", "check -format svg -")
	if got.status != exitNoSolution || !strings.Contains(got.out, "<title>N=4: 2 faults</title>") {
		t.Errorf("got %+v", got)
	}
}

func TestCheckGivesTheFaultsAsData(t *testing.T) {
	t.Parallel()
	for _, flag := range []string{"-format json", "-each"} {
		pipe("0, 1, _", "check - "+flag).summary("details").
			want(t, exitNoSolution, "[{kind:attack,a:[0,0],b:[1,1]}] ;", "fault")
	}
	pipe("1 3 0 2\n\n1 3 0 2", "check -solves 4 -all -format json -").summary("details", "missing").
		want(t, exitNoSolution, "[{board:2,line:3,kind:repeat,square:[-1,-1],earlier:1}] 1 ;", "2 faults")

	out := run("check -solves 1001 -format json 1001").out
	texts, data := strings.Count(out, "has no queen"), strings.Count(out, "open-row")
	if texts != 1001 || data != 1000 {
		t.Errorf("got %d texts and %d details", texts, data)
	}
}

func TestCheckEach(t *testing.T) {
	t.Parallel()
	const answers = "1 3 0 2\n1, 3, 0, _\n"
	pipe(answers, "check -each -").summary("status").want(t, exitDone, "solved ; legal ;", "")
	pipe(answers, "check -each -solves 4 -").summary("status", "faults").
		want(t, exitNoSolution, "solved ; wrong [row 3 has no queen] ;", "faults in 1 of 2 boards")
	pipe(answers+"1 3 0 9", "check -each -solves 4 -").summary("status").
		want(t, exitBadInput, "solved ; wrong ; refused ;", "refused 1 of 3")
	pipe(`{"solutions":[]}`+"\n"+`{"solutions":[[0]]}`, "check -each -").summary("status").
		want(t, exitBadInput, "refused ; solved ;", "refused 1 of 2")
	pipe("", "check -each -").summary("status").want(t, exitBadInput, "refused ;", "refused 1 of 1")
	run("check -each -solves 1001 1001").summary("more_faults").want(t, exitNoSolution, "true ;", "faults in")
}
