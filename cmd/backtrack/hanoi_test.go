package main

import (
	"encoding/json"
	"encoding/xml"
	"slices"
	"strings"
	"testing"
)

func TestHanoiResults(t *testing.T) {
	t.Parallel()
	wantOutputs(t, []example{
		{"hanoi 0", ""},
		{"hanoi 2", "L -> C\nL -> R\nC -> R\n"},
		{"hanoi 2 -format list", "((L C) (L R) (C R))\n"},
		{"hanoi 2 -format printed", "L -> C\nL -> R, C -> R\n"},
		{"hanoi -from r -to C 1", "R -> C\n"},
		{"hanoi -to [[1],[],[2]]", "L -> C\nL -> R\nC -> L\n"},
		{"hanoi -from [[],[2,1],[],[]]", "B -> A\nB -> D\nA -> D\n"},
		{"hanoi -count 64", "18446744073709551615\n"},
		{"hanoi -count -pegs 4 15", "129\n"},
		{
			"hanoi -count -format json 1",
			`{"pegs":["L","C","R"],"from":[[1],[],[]],"to":[[],[],[1]],` +
				`"count":"1"}` + "\n",
		},
		{
			"hanoi -format json -from [[2],[1],[]] -to C",
			`{"pegs":["L","C","R"],"from":[[2],[1],[]],"to":[[],[2,1],[]],` +
				`"count":"3",` +
				`"moves":[{"disk":1,"from":"C","to":"R"},` +
				`{"disk":2,"from":"L","to":"C"},` +
				`{"disk":1,"from":"R","to":"C"}]}` + "\n",
		},
	})
	run("hanoi -after 16 5").want(t, exitDone, "[[],[4,3,2,1],[5]]\n", "")
}

func TestHanoiRefusesBadInput(t *testing.T) {
	t.Parallel()
	wantRefusals(t, []example{
		{"hanoi", "DISKS"},
		{"hanoi -1", "disks is -1"},
		{"hanoi 65", "64 bits"},
		{"hanoi -pegs 2 3", "pegs is 2"},
		{"hanoi -from X 3", "the pegs are L, C, R"},
		{"hanoi -from [[1,2],[],[]]", "bottom disk first"},
		{"hanoi -from [[1],[],[]] 2", "position has 1"},
		{"hanoi -from [[1],[],[]] -pegs 4", "position has 3"},
		{"hanoi -count -format list 3", "no effect"},
		{"hanoi -format svg 11", "in a picture is 11; the limit is 10"},
		{"hanoi -after 8 3", "only 7"},
		{"hanoi -after -1 3", "give a number"},
		{"hanoi -after 1 -count 3", "cannot be used with"},
		{"hanoi -check - -format svg 3", "no effect"},
		{"hanoi -names a,b 3", "3 pegs"},
		{"hanoi -names a,,b 3", "empty"},
		{"hanoi -names a,b,a 3", "repeated"},
		{"hanoi -names a,b,c -to right 3", "the pegs are a, b, c"},
		{"hanoi -check missing 3", "missing"},
	})
}

func TestTheReferee(t *testing.T) {
	t.Parallel()
	pipe("L R\nR C\nL R\nC R", "hanoi -check - 2").
		want(t, exitDone, "solved in 4 moves, 1 more than the shortest way\n", "")
	const unfinished = "after 1 legal move the position is [[2],[1],[]], which is not the goal\n"
	pipe("L C", "hanoi -check - 2").want(t, exitNoSolution, unfinished, "not a solution")
	pipe("L-C, L-C", "hanoi -check - -format json 2").summary("status", "moves", "shortest", "position").
		want(t, exitNoSolution, "illegal 1 3 [[2],[1],[]] ;", "not a solution")
	pipe("L C", "hanoi -check - -format json 100").summary("status", "shortest").
		want(t, exitNoSolution, "unfinished ;", "not a solution")
	pipe("A E", "hanoi -check - -pegs 5 1").
		want(t, exitDone, "solved in 1 move, 0 more than the shortest known way\n", "")
	pipe("Answer:\nA C", "hanoi -check - 1").want(t, exitDone, "solved in 1 move, 0 more than the shortest way\n", "")
	pipe("A C", "hanoi -check - -to C 1").want(t, exitBadInput, "", "-names")
	pipe("L X", "hanoi -check - 2").want(t, exitBadInput, "", "standard input: line 1")

	const unknown = "after 1 legal move the position is"
	got := pipe("A B", "hanoi -check - -pegs 4 -format json 2000")
	if !strings.Contains(got.out, unknown) || strings.Contains(got.out, "shortest") {
		t.Errorf("a puzzle that is too large to solve: got %.200s", got.out)
	}
	const from = "[[20],[19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2],[1],[]]"
	const to = "[[],[1],[20,19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2],[]]"
	run("hanoi -timeout 20ms -count -from "+from+" -to "+to).want(t, exitStopped, "", "at the timeout")
}

func TestPegNamesStayText(t *testing.T) {
	t.Parallel()
	hanoi := func(input string, flags ...string) outcome {
		named := []string{"hanoi", "-names", `left peg, <&>,"é\`, "-from", "<&>", "-to", "Left Peg", "2"}
		return runWith(input, append(named, flags...)...)
	}
	for _, format := range []string{"lines", "list", "printed", "json"} {
		moves := hanoi("", "-format", format).out
		hanoi(moves, "-check", "-").want(t, exitDone, "solved in 3 moves, 0 more than the shortest way\n", "")
	}

	var object struct{ Pegs []string }
	must(0, json.Unmarshal([]byte(hanoi("", "-format", "json", "-after", "1").out), &object))
	if strings.Join(object.Pegs, ",") != `left peg,<&>,"é\` {
		t.Errorf("the pegs are %q", object.Pegs)
	}

	var picture struct {
		Labels []string `xml:"text"`
	}
	must(0, xml.Unmarshal([]byte(hanoi("", "-format", "svg").out), &picture))
	if !slices.Contains(picture.Labels, "<&>") {
		t.Errorf("the labels are %v", picture.Labels)
	}
}

func TestTheRefereeTakesTheGameFromItsOwnJSON(t *testing.T) {
	t.Parallel()
	moves := run("hanoi -format json -pegs 4 -names w,x,y,z -from x -to y 3").out
	pipe(moves, "hanoi -check -").want(t, exitDone, "solved in 5 moves, 0 more than the shortest way\n", "")
	pipe(moves, "hanoi -check - 3").want(t, exitDone, "solved in 5 moves, 0 more than the shortest way\n", "")
	pipe(moves, "hanoi -check - 4").want(t, exitBadInput, "", "DISKS is 4, but the position has 3")
	easy := run("hanoi -format json -to [[2],[1],[]]").out
	pipe(easy, "hanoi -check -").want(t, exitDone, "solved in 1 move, 0 more than the shortest way\n", "")
	pipe(easy, "hanoi -check - 2").want(t, exitBadInput, "", "does not move a whole tower")
	if got := pipe(moves, "hanoi -from x -to z -check - 3"); !strings.Contains(got.out, "not the goal") {
		t.Errorf("the flag is overruled: %+v", got)
	}
}
