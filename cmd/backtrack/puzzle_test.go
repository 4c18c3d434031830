package main

import (
	"encoding/json"
	"encoding/xml"
	"slices"
	"strings"
	"testing"
)

func TestFlagsForPuzzleMakers(t *testing.T) {
	run("solve -all -unique 5").want(t, exitDone, "0, 2, 4, 1, 3\n1, 4, 2, 0, 3\n", "")
	run("solve -all -unique -constraint forward-checking 4").want(t, exitDone, "1, 3, 0, 2\n", "")
	if lines := strings.Split(strings.TrimSpace(run("solve -all -unique 9").out), "\n"); len(lines) != 46 || !slices.IsSorted(lines) {
		t.Errorf("got %q", lines)
	}
	if plain, pruned := run("solve -all -unique -format json 6"), run("solve -all -unique -format json -constraint arc-consistency 6"); plain.out == pruned.out {
		t.Error("the constraint saves no node")
	}
	pipe("#.\n..", "solve -all -unique -").want(t, exitBadInput, "", "empty boards only")
	pipe("1, _, _, _", "solve -all -unique -").want(t, exitBadInput, "", "empty boards only")
	// A seed names a puzzle in someone's game, so this never changes.
	run("solve -uniform -seed 7 12").want(t, exitDone, "1, 7, 5, 2, 8, 10, 3, 9, 6, 4, 0, 11\n", "")
	run("solve -uniform 3").want(t, exitNoSolution, "", "no solution")
	run("solve -uniform -timeout 10ms 40").want(t, exitStopped, "", "at the timeout")

	const dead = "0, 2, 4, 1, _, _, _, _"
	pipe(dead, "solve -explain -").want(t, exitNoSolution, "0, 2, _, _, _, _, _, _\n", "these 2 given queens")
	pipe(dead, "solve -explain -format json -").summary("blame").want(t, exitNoSolution, "[0,2,-1,-1,-1,-1,-1,-1] ;", "no solution")
	pipe(dead, "solve -explain -each -").summary("blame").want(t, exitDone, "[0,2,-1,-1,-1,-1,-1,-1] ;", "")
	pipe(dead, "solve -explain -max-nodes 20 -").want(t, exitStopped, "0, 2, _, _, _, _, _, _\n", "looking for the reason")
	pipe(dead, "solve -explain -each -max-nodes 20 -").summary("status", "blame").want(t, exitStopped, "exhausted ;", "1 of 1")
	pipe("0, _, _, _", "solve -explain -").want(t, exitNoSolution, "0, _, _, _\n", "this one given queen")
	if got := pipe(dead, "solve -explain -format svg -"); !strings.Contains(got.out, "the queens to blame") {
		t.Errorf("got %+v", got)
	}
	pipe("####\n....\n....\n..Q.", "solve -explain -").want(t, exitNoSolution, "_, _, _, _\n", "the blocked squares alone")
	run("solve -explain 3").want(t, exitNoSolution, "_, _, _\n", "this size")
	run("solve -explain 4").want(t, exitDone, "1, 3, 0, 2\n", "")

	for commandLine, words := range map[string]string{
		"solve -uniform -all 8": "does not go with -uniform", "solve -unique 8": "needs -all", "solve -explain -strategy min-conflicts 8": "needs a proof",
		"hanoi -after 8 3": "only 7", "hanoi -after -1 3": "give a number", "hanoi -after 1 -count 3": "does not go with", "hanoi -check - -format svg 3": "no effect",
		"hanoi -names a,b 3": "3 pegs", "hanoi -names a,,b 3": "empty", "hanoi -names a,b,a 3": "repeated", "hanoi -names a,b,c -to right 3": "the pegs are a, b, c",
		"hanoi -check missing 3": "missing",
	} {
		run(commandLine).want(t, exitBadInput, "", words)
	}
}

func TestTheReferee(t *testing.T) {
	pipe("L R\nR C\nL R\nC R", "hanoi -check - 2").want(t, exitDone, "solved in 4 moves, 1 more than the shortest way\n", "")
	pipe("L C", "hanoi -check - 2").want(t, exitNoSolution, "after 1 legal move the position is [[2],[1],[]], which is not the goal\n", "no solution")
	pipe("L C, L C", "hanoi -check - -format json 2").summary("status", "moves", "shortest", "position").want(t, exitNoSolution, "illegal 1 3 [[2],[1],[]] ;", "no solution")
	pipe("L C", "hanoi -check - -format json 100").summary("status", "shortest").want(t, exitNoSolution, "unfinished ;", "no solution")
	pipe("A E", "hanoi -check - -pegs 5 1").want(t, exitDone, "solved in 1 move, 0 more than the shortest known way\n", "")
	pipe("A B", "hanoi -check - -from [[14],[],[13,12,11,10,9,8,7,6,5,4,3,2,1],[]] -to [[],[14],[13,12,11,10,9,8,7,6,5,4,3,2,1],[]]").want(t, exitDone,
		"solved in 1 move; the shortest way is not known, since disk 14 has to move; on 4 pegs the limit is disk 13, unless both ends are whole towers\n", "")
	pipe("L X", "hanoi -check - 2").want(t, exitBadInput, "", "standard input: line 1")
}

func TestPegNamesStayText(t *testing.T) {
	names := []string{"hanoi", "-names", `left peg, <&>,"é\`, "-from", "<&>", "-to", "Left Peg", "2"}
	for _, format := range []string{"lines", "list", "printed", "json"} {
		moves := runWith("", append(names, "-format", format)...).out
		runWith(moves, append(names, "-check", "-")...).want(t, exitDone, "solved in 3 moves, 0 more than the shortest way\n", "")
	}
	var object struct{ Pegs []string }
	must(0, json.Unmarshal([]byte(runWith("", append(names, "-format", "json", "-after", "1")...).out), &object))
	var picture svgElement
	must(0, xml.Unmarshal([]byte(runWith("", append(names, "-format", "svg")...).out), &picture))
	if strings.Join(object.Pegs, ",") != `left peg,<&>,"é\` || !slices.ContainsFunc(picture.all("text"), func(e svgElement) bool { return e.Text == "<&>" }) {
		t.Errorf("got %q and %v", object.Pegs, picture.all("text"))
	}
	run("hanoi -after 16 5").want(t, exitDone, "[[],[4,3,2,1],[5]]\n", "")
}
