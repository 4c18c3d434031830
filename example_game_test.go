package backtrack_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/backtrack/backtrack"
)

// A game makes a puzzle, lets the player add queens, and gives a hint.
func Example_game() {
	ctx := context.Background()
	puzzle, err := backtrack.Generator{Unique: true, Seed: 1}.Board(ctx, 10)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("clues:", puzzle)

	position := puzzle.Clone()
	for _, move := range []backtrack.Square{{Row: 1, Col: 9}, {Row: 9, Col: 7}, {Row: 2, Col: 8}, {Row: 8, Col: 0}} {
		var attack backtrack.Attack
		if err := position.Place(move); errors.As(err, &attack) {
			fmt.Println(move, "is attacked by", attack.A)
		}
	}

	// Is the position still solvable? If not, which of the player's queens have to go?
	for {
		blamed, err := backtrack.Solver{}.Blame(ctx, puzzle, position)
		if err != nil {
			log.Fatal(err)
		}
		if len(blamed) == 0 {
			break
		}
		fmt.Println("no solution has", blamed)
		_ = position.Remove(blamed[0])
	}

	// The hint is the solution's queen in the row with the fewest choices.
	result, _ := backtrack.Solve(ctx, position)
	hint, _ := result.Solution.Queen(backtrack.MRV{}.Next(position))
	fmt.Println("position:", position, "hint:", hint)
	// Output:
	// clues: 3, _, _, 1, _, 2, _, _, _, _
	// (9,7) is attacked by (3,1)
	// (2,8) is attacked by (1,9)
	// no solution has [(8,0)]
	// position: 3, 9, _, 1, _, 2, _, _, _, _ hint: (2,6)
}

// A fault is data, so a page can mark its square or translate its message.
func ExampleFault() {
	puzzle, _ := backtrack.ParseBoard("1, _, _, _")
	answer := backtrack.Answer{Queens: []backtrack.Square{{Row: 1, Col: 3}, {Row: 2, Col: 0}, {Row: 3, Col: 0}}}
	for err := range puzzle.Check(answer) {
		text, _ := json.Marshal(err)
		fmt.Println(string(text))
		var fault backtrack.Fault
		if errors.As(err, &fault) && fault.Kind == backtrack.FaultMissingGiven {
			fmt.Println("Die Dame in Reihe", fault.Square.Row+1, "fehlt.")
		}
	}
	// Output:
	// {"kind":"attack","A":{"Row":2,"Col":0},"B":{"Row":3,"Col":0}}
	// {"kind":"missing-given","square":{"Row":0,"Col":1}}
	// Die Dame in Reihe 1 fehlt.
}
