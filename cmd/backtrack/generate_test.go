package main

import "testing"

func TestGeneratedBoardsFeedTheOtherCommands(t *testing.T) {
	t.Parallel()
	puzzles := run("generate -unique -blocked 5 -count 3 -seed 4 9").out
	pipe(puzzles, "count -each -").summary("total").want(t, exitDone, "1 ; 1 ; 1 ;", "")
	later := run("generate -unique -blocked 5 -count 2 -seed 5 9").out
	run("generate -unique -blocked 5 -seed 4 9").want(t, exitDone, puzzles[:len(puzzles)-len(later)], "")
	wantRefusals(t, []example{
		{"generate", "give one number"},
		{"generate -count 0 8", "at least 1"},
		{"generate -unique 3", "no board of size 3"},
		{"generate -queens 9 8", "do not fit"},
	})
	run("generate -queens 100 -timeout 10ms 100").want(t, exitStopped, "", "after 0 boards")
}
