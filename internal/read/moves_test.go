package read

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// playText plays on a tower of two disks. It returns the pegs of each legal move, as "01 02".
func playText(text io.Reader, names string) (moves string, err error) {
	stacks := [3][]int{{0, 2, 1}, {0}, {0}}
	top := func(peg int) int { return stacks[peg][len(stacks[peg])-1] }
	var played []string
	largest := func() int { return slices.IndexFunc(stacks[:], func(s []int) bool { return slices.Contains(s, 2) }) }
	game := Game{Disks: 2, Largest: largest, Play: func(m Move, _ []string) error {
		disk := top(m.From)
		if disk == 0 || m.Disk != 0 && m.Disk != disk || top(m.To) != 0 && top(m.To) <= disk {
			return errors.New("illegal")
		}
		stacks[m.From] = stacks[m.From][:len(stacks[m.From])-1]
		stacks[m.To] = append(stacks[m.To], disk)
		played = append(played, fmt.Sprintf("%d%d", m.From, m.To))
		return nil
	}}
	for _, set := range strings.Fields(names) {
		game.Names = append(game.Names, strings.Split(set, ""))
	}
	err = Moves(text, game)
	return strings.Join(played, " "), err
}

const usualNames = "LCR ABC"

func wantSolved(t *testing.T, text, names string) {
	t.Helper()
	moves, err := playText(iotest.HalfReader(strings.NewReader(text)), names)
	if moves != "01 02 12" || err != nil {
		t.Errorf("%.200q: %q, %v", text, moves, err)
	}
}

func TestMovesInAnyWording(t *testing.T) {
	t.Parallel()
	for _, c := range [][2]string{
		{"", "F-T"},
		{"", "Move the disk from the stack named F to T"},
		{"", "N) F T"},
		{"", "**Step N:** Disk D: F → T"},
		{"", "N. Move a disc from post F to post T."},
		{"", "Move disk #D to T from F"},
		{"", "move D from F to T // why"},
		{"", "F -> T (disk D)"},
		{"", "\x1b[32mF -> T\x1b[0m\r"},
		{"", "N,D,F,T"},
		{"", "{'disk': D, 'from': 'F', 'to': 'T'},"},
		{"", `{"disk": D, "from_peg": "F", "to_peg": "T"}`},
		{"3", "F T"},
		{"2", "F T"},
		{"Disk count: 2\nIllegal moves: 0", "F T"},
		{"Steps to move 2 disks from A to C:", "Move 1 disk from F to T"},
		{"<answer>", "Move disk D from F to T"},
		{"| Step | Move |\n|---|---|", "| N | F → T |"},
		{"from,to,time", "F,T,0.N"},
		{"(n = 2)\nTime: <5 ms", "F-T"},
		{"Here is a way to solve it:", "> F -> T"},
		{"Each move is [disk, from, to]:", "[D, F, T],  # step N"},
		{"sep=;\nMy moves;;\n;;\nFrom Peg;To Peg;Remark", "F;T;fine"},
		{",disk,from,to", "N,D.0,F,T"},
		{"\ufeffto;from;disk\r", "T;F;D\r"},
		{"Step From To\n---- ---- --", "N F T"},
		{"STEP,DISK,FROM,TO", "N,D,F,T"},
		{"NO TO FROM", "N T F"},
		{"| # | Move |\n|---|:-:|", "| N | Disk D: F → T |"},
	} {
		for _, names := range []string{"ABC", "123", "012"} {
			text := strings.NewReplacer(" A ", " "+names[:1]+" ", " C", " "+names[2:]).Replace(c[0]) + "\n"
			for i, m := range []Move{{1, 0, 1}, {2, 0, 2}, {1, 1, 2}} {
				values := strings.NewReplacer("Disk", "Disk", "N", fmt.Sprint(i+1), "D", fmt.Sprint(m.Disk),
					"F", names[m.From:][:1], "T", names[m.To:][:1])
				text += values.Replace(c[1]) + "\n"
			}
			wantSolved(t, text+"Total: 3", names)
		}
	}
}

func TestMovesAsOneValue(t *testing.T) {
	t.Parallel()
	for text, names := range map[string]string{
		"A B\nA: [2] B: [1] C: []\nA C\nB C\nPeg C: 2 1": usualNames,
		`{"moves": [[0,1], [0,2], "1 -> 2"]}`:            "012",
		"α -> β\nα -> γ, β -> γ":                         "αβγ",
		"[1] A => B\n[2] A => C\n[3] B => C":             usualNames,
		"ToPole,FromPole\nB,A\nC,A\nC,B":                 usualNames,
		"ToPeg,FromPeg\nB,A\nC,A\nC,B":                   usualNames,
		"moves = [[1, 0, 1],\n [2, 0, 2], [1, 1, 2]]":    "012",
		"[\n[\n1,\n0,\n1\n],\n[2, 0, 2], [1, 1, 2]\n]":   "012",

		"So:\n```json\n{\n\"moves\": [\"A-B\", \"A-C\", \"B-C\"]}\n```\nDone!": usualNames,
	} {
		wantSolved(t, text, names)
	}
}

func TestMovesThatAreRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ text, names, words string }{
		{"A -> B\nB -> D", usualNames, "line 2 is not one move"},
		{"Each move is [disk, to, from]:\n[1, B, A]", usualNames, "line 1 may be a header"},
		{"Move disk 1 from A to B\nMove disk 1 back", usualNames, "line 2"},
		{"Move disk 1 from A to B\nMove 2 disks from B to C", usualNames, "line 2 moves several disks"},
		{"Move 2 disks from A to B\nA -> B\nA -> C\nB -> C", usualNames, "line 1 moves several disks"},
		{"Move 2 disk from A to B", usualNames, "line 1"},
		{"A -> B\nA -> C\nB -> C\nTotal moves: 4", usualNames, "line 4 gives another number of moves than the 3"},
		{"A -> B\nA -> C\nB -> C\n**Number of moves made:** 5 (optimal)", usualNames, "line 4 gives another number"},
		{`{"count": "3", "moves": [["A", "B"], ["A", "C"]]}`, usualNames, "line 1 gives another number"},
		{"{\"moves\": [[\"A\", \"B\"]],\n\"count\": 2}", usualNames, "line 2 gives another number"},
		{"A B\nA C\nB C\nC", usualNames, "line 4 may be a mistyped move"},
		{"Enter number of disks Move disk from A to B\nMove disk from A to C", usualNames, "line 1 is worded"},
		{"In 7 moves:\nA -> B\nA -> C\nB -> C", usualNames, "line 1 gives another number"},
		{"Disk 1: A -> B\nDisk 2: A -> C\nDisk 1: B -> C\nSo disk 2 went from A to C.", usualNames, "line 4 is worded"},
		{"Enter the number of disks: A -> C\nA -> B", usualNames, "line 1 is worded unlike"},
		{"Move it all from A to C\nMove disk 1 from A to B", usualNames, "line 1 is worded unlike"},
		{"A -> B\nL -> R", usualNames, "line 2"},
		{"A -> B\nAtoC", usualNames, "line 2"},
		{"A -> B, X Y", usualNames, "line 1"},
		{"A -> B\nMove disk 2 from A", usualNames, "line 2"},
		{"1 2\n1 3", usualNames, "pegs L, C, R"},
		{"left nach right", usualNames, "other names"},
		{"B <- A", usualNames, "points back"},
		{"B := A", usualNames, "points back"},
		{"nach;von\nB;A", usualNames, "line 1 may be a header"},
		{"{\"columns\": [\n\"to\",\n\"from\"], \"moves\": [[\"B\", \"A\"]]}", usualNames, "may be a header"},
		{"AB", usualNames, "is not a move"},
		{"A -> B\nA: D", usualNames, "line 2"},
		{"[2, 1] [] []", "123", "position"},
		{"1 2\n1 3 2", "123", "line 2"},
		{"1 2\n1\n2 3", "123", "line 2"},
		{"1 2\n103\n2 3", "123", "line 2"},
		{"1 A B\n2 A C\n3 B C", usualNames, "may be steps"},
		{"Goal: A to C\nA B\nA C\nB C", usualNames, "line 1 is worded unlike"},
		{"Pegs: 1, 2, 3\nMove 1 from 1 to 2", "123", "line 1 is worded unlike"},
		{"A B\nA C\nB C\nOnce more:\nA B", usualNames, "stands between moves"},
		{"{\"moves\": []}\nA B", usualNames, "after the end of the JSON"},
		{"# from to disk\n1 2 1", "123", "line 1 may be a header"},
		{"Step,Size,End,Start\n1,1,B,A", usualNames, "line 1 may be a header"},
		{"from,to,ring\n1,2,1", "123", "line 2"},
		{"Put on B the top of A", usualNames, "line 1"},
		{"1 --2--> 3", "123", "inside an arrow"},
		{"1 -> 3 (2)", "123", "line 1"},
		{"B ⬅ A", usualNames, "points back"},
		{`[{"from": "A", "to": "B", "to": "C"}]`, usualNames, "not one move"},
		{`{"from": "A", "to": "B", "to": "C"}`, usualNames, "not one move"},
		{`[{"disk": 1, "disk": "A", "to": "B"}]`, usualNames, "not one move"},
		{"A B\nA X", usualNames, "line 2 may be a mistyped move"},
		{"1 2\n13", "123", "line 2 gives another number of moves"},
		{"Move 1 from A to B\nMove 2 frm A", usualNames, "line 2 may be a mistyped move"},
		{"Move disk 1 from X to Y\nMove disk 2 from A to C", usualNames, "line 1 may be a mistyped move"},
		{"Source: A, Spare: B, Target: C\nA B", usualNames, "line 1"},
		{"Ring,From,To\n2,A,B", usualNames, "not the first step"},
		{"end start\nB A", usualNames, "line 1 may be a header"},
		{"1,A,B\n1,C,DD", usualNames, "line 2 may be a mistyped move"},
		{"L-C\nA-B", usualNames, "line 2 may be a mistyped move"},
		{"Move X to Y\nMove A to B", usualNames, "line 1 may be a mistyped move"},
		{`{"from": "A", "to": "C", "steps": [["A", "B"]]}`, usualNames, `no "moves"`},
		{"A\x00 \x00B\x00", usualNames, "byte order mark"},
	} {
		_, err := playText(strings.NewReader(c.text), c.names)
		if !errors.As(err, new(*Error)) || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%q: got %v, want %q", c.text, err, c.words)
		}
	}
}

func TestAWrongListStaysIllegal(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"3\n1 2\n1 2\n2 3",
		"moves = [[1, 1, 2],\n[2, 1, 2]]",
		"Take the top one from 1 to 2\nTake the top one from 1 to 2",
	} {
		_, err := playText(strings.NewReader(text), "123")
		if fmt.Sprint(err) != "illegal" {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestMovesOnALongLine(t *testing.T) {
	t.Parallel()
	const times = 9000
	for _, pair := range []string{
		"(1 2) (2 1) ", "[1, 1, 2], [1, 2, 1], ", "1 → 2 (disk 1), \x1b[1m2 → 1\x1b[0m (disk 1), ",
		"Move disk 1 from 1 to 2. Move disk 1 to 1 from 2. ",
	} {
		moves, err := playText(strings.NewReader(strings.Repeat(pair, times)), "123")
		if moves+" " != strings.Repeat("01 10 ", times) || err != nil {
			t.Errorf("%q: %d moves, %v", pair, (len(moves)+1)/3, err)
		}
	}
}

func TestMovesAreCutAnywhere(t *testing.T) {
	t.Parallel()
	const tail = "A -> B (disk 1), A -> C (disk 2), B -> C (disk 1)"
	const there = "A -> B (disk 1), B -> A (disk 1), "
	for shift := range len(tail) + len(there) {
		start := strings.Repeat(there, maxRecord/len(there)-2) + strings.Repeat(" ", shift)
		moves, err := playText(strings.NewReader(start+tail), usualNames)
		if !strings.HasSuffix(moves, "10 01 02 12") || err != nil {
			t.Errorf("shift %d: %v", shift, err)
		}
	}
}

func TestANameWithACommaIsNotCutAtTheEndOfTheBuffer(t *testing.T) {
	t.Parallel()
	const pair = "x,1 -> x,2, x,2 -> x,1, "
	const times = 3 * maxRecord / len(pair)
	for shift := range len(pair) {
		moves := 0
		game := Game{Names: [][]string{{"x,1", "x,2", "x,3"}}, Largest: func() int { return 0 }}
		game.Play = func(Move, []string) error { moves++; return nil }
		err := Moves(strings.NewReader(strings.Repeat(" ", shift)+strings.Repeat(pair, times)), game)
		if moves != 2*times || err != nil {
			t.Errorf("shift %d: %d moves, %v", shift, moves, err)
		}
	}
}

func TestSpacesInJSONCountTowardTheLimitOfAValue(t *testing.T) {
	t.Parallel()
	wantSolved(t, strings.Repeat(" ", 1<<20)+"L-C, L-R, C-R", usualNames)
	for _, space := range []string{" ", "\n"} {
		withGap := func(length int) string {
			return `{"moves": [["L", "C"],` + strings.Repeat(space, length) + `["L", "R"], ["C", "R"]]}`
		}
		wantSolved(t, withGap(4<<20), usualNames)
		_, err := playText(strings.NewReader(withGap(18<<20)), usualNames)
		if !errors.As(err, new(*Error)) || !strings.Contains(err.Error(), "16 MiB") {
			t.Errorf("%q: got %v", space, err)
		}
	}
}

// FuzzMoves holds the reader to one opinion of a text, however the text arrives.
func FuzzMoves(f *testing.F) {
	for _, text := range []string{
		"A -> B\nA -> C, B -> C", "step,disk,from,to\n1,1,1,2", `{"moves": [["A", "B"], {"from": "A", "to": "C"}]}`,
		"Title\n1. Move disk 1 from A to B # why\nA: [2]\nTotal: 1", "((L C) (L R))", "| Step | Move |\n| 1 | A → B |",
	} {
		f.Add(text, false)
	}
	f.Fuzz(func(t *testing.T, text string, hasNumbers bool) {
		names := usualNames
		if hasNumbers {
			names = "123"
		}
		whole, wholeErr := playText(strings.NewReader(text), names)
		pieces, piecesErr := playText(iotest.OneByteReader(strings.NewReader(text)), names)
		if whole != pieces || (wholeErr == nil) != (piecesErr == nil) {
			t.Errorf("%q and %v, or %q and %v", whole, wholeErr, pieces, piecesErr)
		}
	})
}
