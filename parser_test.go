package backtrack_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

type parser = backtrack.Parser

func TestAParserSaysWhatATextLeavesOpen(t *testing.T) {
	for _, c := range []struct {
		parser
		text, want string
	}{
		{parser{Size: 4}, "b4 d3", "1, 3, _, _"},
		{parser{Size: 4}, "Answer: 1\nq(1,2) q(2,4)\nSATISFIABLE", "1, 3, _, _"},
		{parser{Size: 4}, "2413", "1, 3, 0, 2"},
		{parser{Size: 4}, "4\n1\n3\n0\n2", "1, 3, 0, 2"},
		{parser{Size: 4}, "{3: 2, 0: 1}", "1, _, _, 2"},
		{parser{Size: 2}, "block(1,2).", ".#\n.."},
		{parser{Size: 4, FromZero: true}, "queen(0,1)", "1, _, _, _"},
		{parser{FromOne: true}, "[2, _, _, _]", "1, _, _, _"},
		{parser{FromOne: true}, "2 4 0 0", "1, 3, _, _"},
		{parser{ByColumn: true}, "(2, 0, -1, -1)", "1, _, 0, _"},
		{parser{ByColumn: true}, "{0: 2, 1: 0, 2: 3, 3: 1}", "1, 3, 0, 2"},
		{parser{Queen: "*"}, ".*\n..", "1, _"},
		{parser{Queen: "#"}, "0#\n00", "1, _"},
		{parser{Queen: "X", Empty: "oO"}, "Box of two\no X\nO o", "1, _"},
		{parser{Empty: "#"}, "# Q\n# #", "1, _"},
		{parser{Empty: "⬜⬛"}, "⬜👑\n⬛⬜", "1, _"},
		{parser{Blocked: "*"}, "Q*\n..", "Q#\n.."},
		{parser{Empty: "1", Blocked: "0"}, "2\n1 0\n1 1", ".#\n.."},
		{parser{Blocked: "1"}, "Walls:\n  0 1\n0 0 1\n1 0 0", ".#\n.."},
		{parser{Pairs: "queens", FromZero: true, Size: 4}, "[[0, 1], [3, 2]]", "1, _, _, 2"},
		{parser{Pairs: "queens", FromOne: true}, "n = 4\nrow,col\n1,2\n4,3", "1, _, _, 2"},
		{parser{Pairs: "queens", FromZero: true, Size: 2}, "x,y\n0,1", "1, _"},
		{parser{Pairs: "blocked", FromZero: true, Size: 2}, "blocked = [(0,1), (1,1)]", ".#\n.#"},
		{parser{Size: 2}, `{"queens": [[0,1]]}`, "1, _"},
		{parser{FromOne: true}, "{1: 2, 2: 0}", "1, _"},
		{parser{Pairs: "blocked", FromOne: true, Size: 2}, "Blocked:\n(1,2) (2,2)", ".#\n.#"},
	} {
		for name, disguise := range disguises {
			if got, err := c.Parse(disguise(c.text)); err != nil || got.Board.String() != c.want {
				t.Errorf("%+v, %s: got %q, %v", c, name, got.Board, err)
			}
		}
	}
}

func TestAParserRefuses(t *testing.T) {
	for _, c := range []struct {
		parser
		text, words string
	}{
		{parser{Size: 5}, "1, 3, 0, 2", "4 rows, but -size is 5"},
		{parser{Size: 5}, "n = 4", "gives the size as 4, but -size is 5"},
		{parser{Size: -1}, "4", "size is -1"},
		{parser{FromZero: true}, "2 4 1 3", "column 4 is off"},
		{parser{FromZero: true, FromOne: true}, "4", "both"},
		{parser{Queen: "*", Blocked: "*"}, "*", "two meanings"},
		{parser{Queen: "x,y"}, "x", "separates squares"},
		{parser{Pairs: "kings"}, "4", `not "kings"`},
		{parser{Pairs: "queens", Size: 4}, "0 1", "give -base"},
		{parser{Pairs: "queens", FromZero: true}, "0 1", "-size"},
		{parser{Pairs: "queens", FromOne: true, Size: 4}, "0 1", "see -base and -size"},
		{parser{Pairs: "queens", FromZero: true, Size: 4}, "0 1 3", "not a pair"},
		{parser{Pairs: "queens", FromZero: true, Size: 4}, "Blocked:\n0 1", "give -pairs blocked"},
	} {
		if _, err := c.Parse(c.text); err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestNothingIsSkippedOrGuessedInSilence(t *testing.T) {
	for text, c := range map[string]struct{ board, note string }{
		"1, 3, 0, 2":                             {"1, 3, 0, 2", ""},
		"n = 4\nQueens: b4":                      {"1, _, _, _", ""},
		"1, 3, 0, 2, ":                           {"1, 3, 0, 2", ""},
		"1,3,0,2,":                               {"1, 3, 0, 2", "separator at the edge of line 1"},
		"Columns from 1\n2, _, _":                {"2, _, _", "-base 1"},
		"2\nThe corners are taken":               {"_, _", `line 2 is skipped: "The corners are taken"`},
		"n = 4\nRocks:\nb4":                      {"1, _, _, _", `line 2 is skipped: "Rocks:"`},
		"Keep out: [1, _, _]":                    {"1, _, _", `label on line 1 is skipped: "Keep out:"`},
		"n = 4\nForbidden to queens:\nb4":        {"1, _, _, _", "line 2 speaks of blocked squares"},
		"n = 4\nBlocked: none\nQueens:\nb4":      {"1, _, _, _", "line 2 is skipped"},
		"1, _ // from 1":                         {"1, _", "comment on line 1"},
		"1\n3\n\n0\n2":                           {"1, 3, 0, 2", "blank line above line 4"},
		"1\t\n3\t\n\t\n0\t\n2\t":                 {"1, 3, 0, 2", "blank line above line 4"},
		"\t\n1\n3\n0\n2":                         {"1, 3, 0, 2", "empty row above line 2"},
		"1,3,\n0,2":                              {"1, 3, 0, 2", "read as one list"},
		"4\n1\n3\n0\n2":                          {"4, 1, 3, 0, 2", "give -size 4"},
		"2413":                                   {strings.Repeat("_, ", 2412) + "_", "give -size 4"},
		".#..\n...#\n#...\n..#.":                 {".#..\n...#\n#...\n..#.", "-queen '#'"},
		"#Q\n##":                                 {"#Q\n##", "-empty '#'"},
		strings.Repeat("Some words\n", 99) + "1": {"_", "96 more lines are skipped, from line 4 to line 99"},
	} {
		reading, err := parser{}.Parse(text)
		notes := strings.Join(reading.Notes, "\n")
		if err != nil || reading.Board.String() != c.board || !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") || len(reading.Notes) > 4 {
			t.Errorf("%.40q: got %.40q, %v, with notes %q", text, reading.Board, err, notes)
		}
	}
}

// Each holds the two solutions of N=4, and between them perhaps a bad board.
var severalBoards = map[string]int{
	"1, 3, 0, 2\n2, 0, 3, 1":                                                   0,
	"1, 3, 0, 2\n0, 1, 2, 3\n2, 0, 3, 1":                                       1,
	"1, 3, 0, 2, \n2, 0, 3, 1, ":                                               0,
	"4\nq = [2,4,1,3]\n4\nq = [3,1,4,2]\n0":                                    0,
	"placed: 1 3 0 2\nplaced: 0 0 2 1\nplaced: 2 0 3 1":                        1,
	"# board 1\n.Q..\n...Q\nQ...\n..Q.\n# board 2\n..Q.\nQ...\n...Q\n.Q..":     0,
	"No. 1\n.Q..\n...Q\nQ...\n..Q.\n#2\n..Q.\nQ...\n...Q\n.Q..":                0,
	"0100\n0001\n1000\n0010\n\n0010\n1000\n0001\n0100":                         0,
	"['.Q..', '...Q', 'Q...', '..Q.']\n['..Q.', 'Q...', '...Q', '.Q..']":       0,
	"[2 4 1 3 ] [3 1 4 2 ]":                                                    0,
	"[[2,4,1,3],[3,1,4,2]]":                                                    0,
	"q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n==========": 0,
	"?- queens(4, Qs).\nQs = [2, 4, 1, 3] ;\nQs = [3, 1, 4, 2] ;\nfalse.":      0,
	"> q\n[[1]]\n[1] 2 4 1 3\n\n[[2]]\n[1] 3 1 4 2":                            0,
	".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..":                         0,
	".Q..\n...Q\nQ...\n..Q.\n\n.W\n..\n\n..Q.\nQ...\n...Q\n.Q..":               1,
	"4\n.Q..\n...Q\nQ...\n..Q.\n4\n..Q.\nQ...\n...Q\n.Q..":                     0,
	"Solution 0, time = 0.2 s\n_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _\nSolution 1, time = 0.3 s\n_ _ Q _\nQ _ _ _\n_ _ _ Q\n_ Q _ _\n\nconflicts: 12": 0,
	`[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]`:                                                                               0,
	"1Q2/3Q/Q3/2Q1 w - - id \"a\";\n2Q1/Q3/3Q/1Q2 w - - id \"b\";":                                                                                0,
	"[{0: 1, 1: 3, 2: 0, 3: 2}, {0: 2, 1: 0, 2: 3, 3: 1}]":                                                                                        0,
	"n = 4\nb4 d3 a2 c1\n\nn = 4\nc4 a3 d2 b1":                                                                                                    0,
	"{\"size\": 4, \"queens\": [[0,1],[1,3],[2,0],[3,2]]}\n{\"size\": x}\n{\"size\": 4, \"queens\": [[0,2],[1,0],[2,3],[3,1]]}":                   1,
}

func TestSeveralBoards(t *testing.T) {
	for text, bad := range severalBoards {
		for name, disguise := range disguises {
			var got []string
			for reading, err := range (parser{}).All(disguise(text)) {
				if errors.As(err, new(*backtrack.ParseError)) {
					got = append(got, "bad")
				} else {
					got = append(got, reading.Board.String())
				}
			}
			expect(t, name+": "+text, slices.Concat([]string{"1, 3, 0, 2"}, slices.Repeat([]string{"bad"}, bad), []string{"2, 0, 3, 1"}), got)
		}
		if _, err := backtrack.ParseBoard(text); err == nil || bad == 0 && !strings.Contains(err.Error(), "more than one board") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestBoardsThatWouldBeLegalTogetherStayApart(t *testing.T) {
	for _, c := range []struct {
		parser
		text, want string
	}{
		{parser{Size: 4}, "Solution 1: b4\nSolution 2: a2", "1, _, _, _|_, _, 0, _|"},
		{parser{Size: 4}, "Queen 1: b4\nQueen 2: a2", "1, _, 0, _|"},
		{parser{Size: 4}, "q(1,2)\n----------\nq(3,1)\n----------", "1, _, _, _|_, _, 0, _|"},
		{parser{Size: 4}, "q(1,2) q(2,4) q(3,1) q(4,3)\nq(1,3) q(2,1) q(3,4) q(4,2)", "1, 3, 0, 2|2, 0, 3, 1|"},
		{parser{}, "Board 1:\n-1,3,-1,-1,\nBoard 2:\n2,-1,-1,-1,", "_, 3, _, _|2, _, _, _|"},
		{parser{Size: 2, Pairs: "blocked", FromZero: true}, "[[0,0],[0,1]]\n[[1,0],[1,1]]", "##\n..|..\n##|"},
		{parser{Size: 8}, "Blocked:\nb4 d5 h8\nc1 e2 g3", "<nil>|<nil>|"},
	} {
		got := ""
		for reading, err := range c.All(c.text) {
			expect(t, "an error in place of a board", reading.Board == nil, err != nil)
			got += fmt.Sprint(reading.Board, "|")
		}
		expect(t, c.text, c.want, got)
	}
}

func TestAWideLabelledTable(t *testing.T) {
	const size = 400
	heading, rows := "", ""
	for i := range size {
		heading, rows = heading+fmt.Sprint(",", i), rows+fmt.Sprintf("\n%d%s", i, strings.Repeat(",", size))
	}
	expect(t, "queens", []int{size - 1}, parse(heading + rows + "Q").Columns()[size-1:])
	expect(t, "cells", empty(size), parse(strings.Repeat(strings.Repeat("[ ]", size)+"\n", size)))
}

func TestALabelledTableWithBlankCellsReadsBack(t *testing.T) {
	forEach(t, 1500, puzzlesUpTo(14), func(p puzzle, random *rand.Rand) string {
		size, pick := len(p.columns), func(words ...string) string { return words[random.IntN(len(words))] }
		delimiter, queen, corner, style := pick(",", ";", "\t"), pick("Q", "Q", "1", `"Q"`), pick("", "", "row"), random.IntN(4)
		rows := [][]string{{corner}}
		for i := range size {
			rows[0] = append(rows[0], []string{fmt.Sprint(i), fmt.Sprint(i + 1), string(rune('a' + i)), string(rune('A' + i))}[style])
			rows = append(rows, append([]string{fmt.Sprint([]int{i, i + 1, size - i, i + 1}[style])}, make([]string, size)...))
		}
		for _, s := range p.blocks() {
			rows[s.Row+1][s.Col+1] = "#"
		}
		for _, s := range p.queens() {
			rows[s.Row+1][s.Col+1] = queen
		}
		text, end := "", pick("\n", "\r\n")
		for _, row := range rows {
			text += strings.Join(row, delimiter) + end
		}
		if got, err := backtrack.ParseBoard(text); size > 1 && !p.board().Equal(got) {
			return fmt.Sprintf("%q gives %v, %v", text, got, err)
		}
		return ""
	})
}

func TestCheckListsEveryFault(t *testing.T) {
	forAll(t, 300, func(random *rand.Rand) string {
		size := 1 + random.IntN(6)
		var queens []square
		for _, i := range random.Perm(size * size)[:random.IntN(size+1)] {
			queens = append(queens, square{Row: i / size, Col: i % size})
		}
		blocked, want := square{Row: random.IntN(size), Col: random.IntN(size)}, 0
		text := fmt.Sprintf("num(%d). block(%d,%d).", size, blocked.Row+1, blocked.Col+1)
		for i, a := range queens {
			if text += fmt.Sprintf(" q(%d,%d).", a.Row+1, a.Col+1); a == blocked {
				want++
			}
			for _, b := range queens[:i] {
				if down, across := a.Row-b.Row, a.Col-b.Col; down == 0 || across == 0 || down*down == across*across {
					want++
				}
			}
		}
		reading, faults, err := parser{}.Check(text)
		if got := slices.Collect(faults); err != nil || len(got) != want || (reading.Board == nil) != (want > 0) {
			return fmt.Sprintf("%s gives %v, %v; want %d faults", text, got, err, want)
		}
		return ""
	})
}
