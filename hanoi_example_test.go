package backtrack_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/backtrack/backtrack"
)

func ExampleNewHanoi() {
	h, _ := backtrack.NewHanoi(2)
	for move := range h.Moves() {
		fmt.Println("disk", move.Disk, h.PegName(move.From), "->", h.PegName(move.To))
	}
	// Output:
	// disk 1 L -> C
	// disk 2 L -> R
	// disk 1 C -> R
}

// The moves are those of a short recursion. A Hanoi can also hand them out one at
// a time, and start anywhere.
func ExampleHanoi_recursion() {
	var moveTower func(disks int, from, to, via string)
	moveTower = func(disks int, from, to, via string) {
		if disks == 0 {
			return
		}
		moveTower(disks-1, from, via, to)
		fmt.Print(" ", from, to)
		moveTower(disks-1, via, to, from)
	}
	fmt.Print("recursion:")
	moveTower(3, "L", "R", "C")

	fmt.Print("\nMoves:    ")
	h, _ := backtrack.NewHanoi(3)
	for move := range h.Moves() {
		fmt.Print(" ", h.PegName(move.From), h.PegName(move.To))
	}
	// Output:
	// recursion: LR LC RC LR CL CR LR
	// Moves:     LR LC RC LR CL CR LR
}

// A game's hint button: the best move from wherever the player has got to.
func Example_hanoiHint() {
	player, _ := backtrack.ParsePosition("[[3],[2],[1]]")
	goal, _ := backtrack.NewTower(3, 3, backtrack.Right)

	way, _ := backtrack.NewHanoiBetween(context.Background(), player, goal)
	if hint, err := way.Move(1); err == nil {
		fmt.Printf("move disk %d to %s; %d moves to go\n", hint.Disk, player.PegName(hint.To), way.Len())
	}
	// Output: move disk 1 to C; 5 moves to go
}

// The largest disk sometimes moves twice.
func ExampleNewHanoiBetween() {
	start, _ := backtrack.ParsePosition("[[3],[],[2,1]]")
	goal, _ := backtrack.ParsePosition("[[2,1],[],[3]]")
	h, _ := backtrack.NewHanoiBetween(context.Background(), start, goal)
	fmt.Println(h.List())
	// Output: [{3 0 1} {1 2 1} {2 2 0} {1 1 0} {3 1 2}] <nil>
}

// With more pegs, a search finds the way.
func ExampleNewHanoiBetween_fourPegs() {
	player, _ := backtrack.ParsePosition("[[8,5],[7,2,1],[6,3],[4]]")
	goal, _ := backtrack.NewTower(8, 4, 3)
	way, _ := backtrack.NewHanoiBetween(context.Background(), player, goal)
	hint, _ := way.Move(1)
	fmt.Printf("move disk %d to %s; %d moves to go\n", hint.Disk, way.PegName(hint.To), way.Len())
	// Output: move disk 3 to D; 23 moves to go
}

func ExamplePosition_Play() {
	position, _ := backtrack.NewTower(3, 3, backtrack.Left)
	moves, err := position.Play(strings.NewReader("L -> R, L -> C, L -> R"))
	fmt.Println(moves, "moves led to", position)
	fmt.Println(err)
	// Output:
	// 2 moves led to [[3],[2],[1]]
	// move 3, L -> R, is illegal: disk 3 cannot lie on the smaller disk 1 on peg R
}

func ExamplePosition_SetPegNames() {
	start, _ := backtrack.NewTower(2, 3, backtrack.Left)
	goal, _ := backtrack.NewTower(2, 3, backtrack.Right)
	_ = start.SetPegNames("source", "spare", "target")
	h, _ := backtrack.NewHanoiBetween(context.Background(), start, goal)
	_ = h.Write(os.Stdout, backtrack.NotationLines)
	// Output:
	// source -> spare
	// source -> target
	// spare -> target
}

func ExampleNewTower() {
	start, _ := backtrack.NewTower(15, 4, 0)
	goal, _ := backtrack.NewTower(15, 4, 3)
	h, _ := backtrack.NewHanoiBetween(context.Background(), start, goal)
	fmt.Println(start.NumDisks(), "disks on", start.NumPegs(), "pegs take", h.Len(), "moves")
	// Output: 15 disks on 4 pegs take 129 moves
}

func ExampleHanoi_Move() {
	h, _ := backtrack.NewHanoi(64)
	move, _ := h.Move(1 << 63)
	fmt.Printf("%+v\n", move)
	// Output: {Disk:64 From:0 To:2}
}

func ExampleHanoi_After() {
	h, _ := backtrack.NewHanoi(5)
	fmt.Println(h.After(16))
	// Output: [[],[4,3,2,1],[5]] <nil>
}

func ExampleHanoi_Write() {
	h, _ := backtrack.NewHanoi(2)
	_ = h.Write(os.Stdout, backtrack.NotationList)
	_ = h.Write(os.Stdout, backtrack.NotationPrinted)
	// Output:
	// ((L C) (L R) (C R))
	// L -> C
	// L -> R, C -> R
}

func ExampleHanoi_WriteSVG() {
	h, _ := backtrack.NewHanoi(4)
	file, err := os.Create("hanoi.svg")
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(h.WriteSVG(file), file.Close()); err != nil {
		log.Fatal(err)
	}
}

func ExamplePosition_WriteSVG() {
	position, _ := backtrack.ParsePosition("[[3],[2,1],[]]")
	file, err := os.Create("position.svg")
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(position.WriteSVG(file), file.Close()); err != nil {
		log.Fatal(err)
	}
}

func ExampleNewPosition() {
	position, _ := backtrack.NewPosition([][]int{{3, 2}, {1}, {}})
	data, _ := json.Marshal(position)
	fmt.Println(position.Stacks()[backtrack.Left], string(data))
	// Output: [3 2] [[3,2],[1],[]]
}

func ExampleParsePosition() {
	_, err := backtrack.ParsePosition("[[1,2,3],[],[]]")
	fmt.Println(err)
	// Output: disk 2 lies on the smaller disk 1 on peg L; write each stack with its bottom disk first, as in [3,2,1]
}

func ExamplePosition_Apply() {
	position, _ := backtrack.ParsePosition("[[3,2],[1],[]]")
	before := position.Clone()

	err := position.Apply(backtrack.Move{From: backtrack.Left, To: backtrack.Center})
	fmt.Println(err, position.Equal(before))

	err = position.Apply(backtrack.Move{From: backtrack.Left, To: backtrack.Right})
	fmt.Println(err, position)
	// Output:
	// disk 2 cannot lie on the smaller disk 1 on peg C true
	// <nil> [[3],[1],[2]]
}

func ExamplePosition_LegalMoves() {
	position, _ := backtrack.ParsePosition("[[3,2],[1],[]]")
	fmt.Printf("%+v\n", position.LegalMoves())
	// Output: [{Disk:2 From:0 To:2} {Disk:1 From:1 To:0} {Disk:1 From:1 To:2}]
}
