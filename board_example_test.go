package backtrack_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/backtrack/backtrack"
)

func ExampleNewBoard() {
	board, _ := backtrack.NewBoard(4)
	fmt.Println(board.Size(), board.NumQueens(), board)
	_, err := backtrack.NewBoard(-1)
	fmt.Println(err)
	// Output:
	// 4 0 _, _, _, _
	// the board size is -1; it must be at least 0
}

func ExampleFromColumns() {
	board, _ := backtrack.FromColumns([]int{1, 3, -1, 2})
	fmt.Println(board.List(), board.Columns())
	// Output: 1, 3, _, 2 [1 3 -1 2]
}

func ExampleParseBoard() {
	for _, text := range []string{"[2 4 1 3]", "n = 4; b4 d3", "1Q2/4/4/4", ".Q\n.*"} {
		board, err := backtrack.ParseBoard(text)
		var fault *backtrack.ParseError
		if errors.As(err, &fault) {
			fmt.Println(fault)
			continue
		}
		fmt.Println(board)
	}
	// Output:
	// 1, 3, 0, 2
	// 1, 3, _, _
	// 1, _, _, _
	// line 2 has *, a queen to some and a blocked square to others: write Q or #; use Parser.Queen = "*" or Parser.Blocked = "*" or Parser.Empty = "*"
}

// A Parser says what a text leaves open, and reports what it skipped.
func ExampleParser() {
	parser := backtrack.Parser{Pairs: "queens", FromOne: true, Size: 4}
	reading, _ := parser.Parse("My two queens\n(1, 2), (4, 3)")
	fmt.Println(reading.Board)
	fmt.Println(reading.Notes)
	// Output:
	// 1, _, _, 2
	// [line 1 is skipped: "My two queens"]
}

func ExampleParser_All() {
	log := `Qs = [2, 4, 1, 3] ;
Qs = [1, 2, 3, 4] ;
Qs = [3, 1, 4, 2].`
	for reading, err := range (backtrack.Parser{}).All(log) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(reading.Board)
	}
	// Output:
	// 1, 3, 0, 2
	// line 2: counting the list from 1 and squares from 0: the queen on (0,0) attacks (1,1) along a diagonal
	// 2, 0, 3, 1
}

// A ParseError lists the options that would settle its doubt, so that a program can offer them in its own words.
func ExampleParseError() {
	_, err := backtrack.ParseBoard("Columns counted from 1\n3, _, _, _")
	var refusal *backtrack.ParseError
	if errors.As(err, &refusal) {
		fmt.Println("line", refusal.Line, refusal.Remedies)
	}
	reading, _ := backtrack.Parser{FromOne: true}.Parse("Columns counted from 1\n3, _, _, _")
	fmt.Println(reading.Board, reading.Notes)
	// Output:
	// line 1 [Parser.FromZero Parser.FromOne]
	// 2, _, _, _ [line 1 is skipped: "Columns counted from 1"]
}

func ExampleAnswer_Faults() {
	answer, _ := backtrack.Parser{}.Answer("1, 3, 0, 0")
	for fault := range answer.Faults() {
		fmt.Println(fault)
	}
	// Output: the queen on (2,0) attacks (3,0) along column 0
}

func ExampleBoard_Check() {
	puzzle, _ := backtrack.ParseBoard("1, _, _, _")
	answer, _ := backtrack.Parser{}.Answer("2, 0, 3, _")
	for fault := range puzzle.Check(answer) {
		fmt.Println(fault)
	}
	// Output:
	// the given queen on (0,1) is missing
	// row 3 has no queen
}

func ExampleBoard_CheckAll() {
	var answers []backtrack.Answer
	for answer, err := range (backtrack.Parser{}).Answers("1 3 0 2\n1 3 0 2") {
		if err != nil {
			log.Fatal(err)
		}
		answers = append(answers, answer)
	}
	puzzle, _ := backtrack.NewBoard(4)
	missing, _ := puzzle.CheckAll(context.Background(), slices.Values(answers), func(number int, fault error) {
		fmt.Printf("board %d: %v\n", number, fault)
	})
	fmt.Println(missing, "missing")
	// Output:
	// board 2: it repeats board 1
	// 1 missing
}

func ExampleBoard_WriteSVG() {
	board, _ := backtrack.ParseBoard("1, 3, 0, 2")
	file, err := os.Create("board.svg")
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(board.WriteSVG(file), file.Close()); err != nil {
		log.Fatal(err)
	}
}

func ExamplePicture() {
	puzzle, _ := backtrack.ParseBoard("1, _, _, _")
	result, _ := backtrack.Solve(context.Background(), puzzle)
	picture := backtrack.Picture{Puzzle: puzzle, Answers: []backtrack.Answer{{Board: result.Solution}}}
	_ = picture.WriteText(os.Stdout)
	// Output:
	// ┌─────────┐
	// │ · ♕ · · │
	// │ · · · ♛ │
	// │ ♛ · · · │
	// │ · · ♛ · │
	// └─────────┘
}

func ExamplePicture_WriteSVG() {
	puzzle, _ := backtrack.ParseBoard("1, _, _, _")
	answer, _ := backtrack.Parser{}.Answer("1, 3, 0, 0")
	picture := backtrack.Picture{Title: "What is wrong?", Puzzle: puzzle, Answers: []backtrack.Answer{answer}}
	file, err := os.Create("faults.svg")
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(picture.WriteSVG(file), file.Close()); err != nil {
		log.Fatal(err)
	}
}

func ExampleBoard_Place() {
	board, _ := backtrack.NewBoard(4)
	fmt.Println(board.Place(backtrack.Square{Row: 0, Col: 1}))
	err := board.Place(backtrack.Square{Row: 2, Col: 3})
	fmt.Println(err)
	var attack backtrack.Attack
	if errors.As(err, &attack) {
		fmt.Println("highlight", attack.A)
	}
	// Output:
	// <nil>
	// the queen on (0,1) attacks (2,3) along a diagonal
	// highlight (0,1)
}

func ExampleBoard_Remove() {
	board, _ := backtrack.ParseBoard("1, 3, 0, 2")
	before := board.Clone()
	_ = board.Remove(backtrack.Square{Row: 1, Col: 3})
	fmt.Println(board, board.Equal(before), board.IsSolved(), before.IsSolved())
	// Output: 1, _, 0, 2 false false true
}

func ExampleBoard_Block() {
	board, _ := backtrack.ParseBoard("1, _, _")
	corner := backtrack.Square{Row: 2, Col: 2}
	_ = board.Block(corner)
	grid, _ := board.Grid()
	fmt.Print(grid)
	fmt.Println(board.Blocked(), board.IsBlocked(corner), board.IsLegal(corner))
	_ = board.Unblock(corner)
	fmt.Println(board.IsLegal(corner))
	// Output:
	// .Q.
	// ...
	// ..#
	// [(2,2)] true false
	// true
}

func ExampleBoard_LegalSquares() {
	board, _ := backtrack.ParseBoard("1, _, _, _")
	for row := range board.OpenRows() {
		fmt.Println(row, "has", board.NumLegal(row), slices.Collect(board.LegalSquares(row)))
	}
	// Output:
	// row 1 has 1 [(1,3)]
	// row 2 has 2 [(2,0) (2,2)]
	// row 3 has 3 [(3,0) (3,2) (3,3)]
}

func ExampleBoard_Queen() {
	board, _ := backtrack.ParseBoard("1, 3, _, _")
	fmt.Println(board.Queen(backtrack.Col(3)))
	fmt.Println(board.IsOpen(backtrack.Row(2)), slices.Collect(board.OpenCols()))
	// Output:
	// (1,3) true
	// true [column 0 column 2]
}

func ExampleBoard_PositionList() {
	board, _ := backtrack.ParseBoard("n = 8; f1 g4 h8")
	fmt.Println(board.PositionList())
	// Output: (1 4 8) <nil>
}

func ExampleBoard_MarshalJSON() {
	board, _ := backtrack.ParseBoard(".Q.\n...\n..#")
	data, _ := json.Marshal(board)
	fmt.Println(string(data))
	var again backtrack.Board
	err := json.Unmarshal(data, &again)
	fmt.Println(err, again.Equal(board))
	// Output:
	// {"version":1,"size":3,"queens":[[0,1]],"blocked":[[2,2]]}
	// <nil> true
}

func ExampleBoard_Images() {
	board, _ := backtrack.ParseBoard("1, _, _")
	fmt.Printf("%q\n", board.Images())
	// Output: ["1, _, _" "_, 2, _" "_, _, 1" "_, 0, _" "1, _, _" "_, 2, _" "_, _, 1" "_, 0, _"]
}

func ExampleBoard_Canonical() {
	board, _ := backtrack.ParseBoard("7, 3, 0, 2, 5, 1, 6, 4")
	fmt.Println(board.Canonical())
	// Output: 0, 4, 7, 5, 2, 6, 1, 3
}

func ExampleAttacks() {
	queens := []backtrack.Square{{Row: 0, Col: 0}, {Row: 1, Col: 2}, {Row: 2, Col: 2}}
	for attack := range backtrack.Attacks(queens) {
		fmt.Println(attack)
	}
	// Output:
	// the queen on (1,2) attacks (2,2) along column 2
	// the queen on (0,0) attacks (2,2) along a diagonal
}

// One slice serves every frame.
func ExampleBoard_AppendColumns() {
	board, _ := backtrack.NewBoard(4)
	var frame []int
	search := backtrack.Search{MaxNodes: 3, OnNode: func(e backtrack.Event) {
		frame = e.Board.AppendColumns(frame[:0])
		fmt.Println(frame)
	}}
	_, _ = search.Run(context.Background(), board)
	// Output:
	// [0 -1 -1 -1]
	// [0 2 -1 -1]
	// [0 3 -1 -1]
}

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
	// {"kind":"attack","a":[2,0],"b":[3,0]}
	// {"kind":"missing-given","square":[0,1]}
	// Die Dame in Reihe 1 fehlt.
}
