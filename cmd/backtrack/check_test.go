package main

import "testing"

func TestCheck(t *testing.T) {
	t.Parallel()
	pipe("1, 3, 0, 2", "check -").want(t, exitDone, "solved\n", "")
	pipe("1, 3, _, 2", "check -").want(t, exitDone, "legal\n", "")
	pipe(`{"size": 3, "queens": [[0,0],[0,2]], "blocked": [[0,2]]}`, "check -").want(t, exitNoSolution,
		"the queen on (0,2) stands on a blocked square\nthe queen on (0,0) attacks (0,2) along row 0\n", "2 faults")
	pipe("1, 3, 0, 9", "check -").want(t, exitBadInput, "", "off a board")
}
