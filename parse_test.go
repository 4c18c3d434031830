package backtrack_test

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/backtrack/backtrack"
)

// Every one of these is the same board, which has no symmetry.
var spellings = []string{
	"_, 3, 0, _, _", "-1 3 0 -1 -1", "[null,3,0,null,null]", "(None, 3, 0, None, None,)", "{_;3;0;_;_}", "(_ 3 0 _ _)",
	"_\t3\t0\t_\t_", `["-1","3","0","-1","-1"]`, "-1.0 3.0 0.0 -1.0 -1.0", "−1, 3, 0, −1, −1", "-1\n3\n0\n-1\n-1",
	"[\n  -1,\n  3,\n  0,\n  -1,\n  -1\n]", "-1, 3, 0,\n-1, -1", "Solution 1: _, 3, 0, _, _", "queens = [-1, 3, 0, -1, -1];",
	"x = [-1, 3, 0, -1, -1]", "Answer: _, 3, 0, _, _", "<-1, 3, 0, -1, -1>", "array([-1, 3, 0, -1, -1])", "[-1, 3, 0, -1, -1] # n=5",
	"a = np.array([[0,0,0,0,0],\n[0,0,0,1,0],\n[1,0,0,0,0],\n[0,0,0,0,0],\n[0,0,0,0,0]], dtype=int8)",
	"[0 0 0 0 0; 0 0 0 1 0; 1 0 0 0 0; 0 0 0 0 0; 0 0 0 0 0]",
	"5\n-1 3 0 -1 -1", "| _ | 3 | 0 | _ | _ |", "_, 3, 0, _, _  // from the book",

	".....\n...Q.\nQ....\n.....\n.....", "_ _ _ _ _\n_ _ _ q _\nq _ _ _ _\n_ _ _ _ _\n_ _ _ _ _",
	"-----\n---Q-\nQ----\n-----\n-----", "00000\n00010\n10000\n00000\n00000", "5\n.....\n...Q.\nQ....\n.....\n.....",
	"□□□□□\n□□□♛□\n♕□□□□\n□□□□□\n□□□□□", "…..\n…Q.\nQ….\n…..\n…..", ".....\n\n...Q.\n\nQ....\n\n.....\n\n.....",
	"0,0,0,0,0,\n0,0,0,1,0,\n1,0,0,0,0,\n0,0,0,0,0,\n0,0,0,0,0,", ",,,,\n,,,Q,\nQ,,,,\n,,,,\n,,,,",
	"\"\";\"\";\"\";\"\";\"\"\n;;;\"Q\";\n\"Q\";;;;\n;;;;\n;;;;", ",,,,\n,,,1,\n1,,,,\n,,,,\n,,,,",
	"[[0. 0. 0. 0. 0.]\n [0. 0. 0. 1. 0.]\n [1. 0. 0. 0. 0.]\n [0. 0. 0. 0. 0.]\n [0. 0. 0. 0. 0.]]",
	"0e+00 0e+00 0e+00 0e+00 0e+00\n0 0 0 1.00e+00 0\n1 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0",
	"[[0,0,0,0,0],[0,0,0,1,0],[1,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]]",
	"[[False,False,False,False,False],\n[false,false,false,true,false],[true,false,false,false,false],[0,0,0,0,0],[0,0,0,0,0]]",
	`[".....","...Q.","Q....",".....","....."]`, "[['.....', '...Q.', 'Q....', '.....', '.....']]",
	"[\n\".....\",\n\"...Q.\",\n\"Q....\",\n\".....\",\n\".....\"\n]",
	"[ ][ ][ ][ ][ ]\n[ ][ ][ ][Q][ ]\n[Q][ ][ ][ ][ ]\n[ ][ ][ ][ ][ ]\n[ ][ ][ ][ ][ ]",
	"+-----+\n|.....|\n|...Q.|\n|Q....|\n|.....|\n|.....|\n+-----+",
	"-----------\n| | | | | |\n-----------\n| | | |Q| |\n-----------\n|Q| | | | |\n-----------\n| | | | | |\n| | | | | |\n-----------",
	"┌─┬─┬─┬─┬─┐\n│ │ │ │ │ │\n├─┼─┼─┼─┼─┤\n│ │ │ │♛│ │\n│♛│ │ │ │ │\n│ │ │ │ │ │\n│ │ │ │ │ │\n└─┴─┴─┴─┴─┘",
	"  a b c d e\n5 . . . . . 5\n4 . . . Q . 4\n3 Q . . . . 3\n2 . . . . . 2\n1 . . . . . 1\n  a b c d e",
	"5 | | | | | |\n4 | | | |Q| |\n3 |Q| | | | |\n2 | | | | | |\n1 | | | | | |\n   A B C D E",
	"  01234\n0 .....\n1 ...Q.\n2 Q....\n3 .....\n4 .....", "1: .....\n2: ...Q.\n3: Q....\n4: .....\n5: .....",
	",0,1,2,3,4\n0,0,0,0,0,0\n1,0,0,0,1,0\n2,1,0,0,0,0\n3,0,0,0,0,0\n4,0,0,0,0,0",
	",A,B,C,D,E\n1,,,,,\n2,,,,Q,\n3,Q,,,,\n4,,,,,\n5,,,,,",
	"| row | c0 | c1 | c2 | c3 | c4 |\n|:-:|:-:|:-:|:-:|:-:|:-:|\n| r0 | | | | | |\n| r1 | | | | Q | |\n| r2 | Q | | | | |\n| r3 | | | | | |\n| r4 | | | | | |",
	"| | | | | |\n|-|-|-|-|-|\n| | | | | |\n| | | |Q| |\n|Q| | | | |\n| | | | | |\n| | | | | |",
	"| a | b | c | d | e |\n|---|---|---|---|---|\n| - | - | - | - | - |\n| - | - | - | Q | - |\n| Q | - | - | - | - |\n| - | - | - | - | - |\n| - | - | - | - | - |",

	"n = 5\nd4 a3", "Size: 5x5\nQd4, Qa3", "5x5 D4;A3", "a3\nd4\nN=5", "n=5\nQueens: d4 and a3.", "5\nd4 a3",
	"5/3Q1/Q4/5/5", "FEN: 5/3q1/q4/5/5 b - - 0 1", "...../...Q./Q..../...../.....",
	"letting n = 5\nletting init = [[1,3],\n[2,0],\n]", "language ESSENCE' 1.0\n$ two queens\nletting n be 5\nletting init be [[1, 3], [2, 0]]",
	"{\"size\"\n: 5, \"queens\"\n:\n[[1,3],[2,0]]}", "#const n=5.\nqueen(2,4). queen(3,1).", "num(1..5). q(2,4) q(3,1)", "n = 5\n{2: 0, 1: 3}",
	`{"0": null, "1": 3, "2": 0, "3": null, "4": null}`, "NaN, 3, 0, nan, NA", "[1] NA 3 0\n[4] NA NA", "ans =\n\n  -1 3 0 -1 -1",
	"Solving...\n  0: obj = 1.5e+00 (36)\nplaced it at: [-1, 3, 0, -1, -1]\n----------\nnodes: 40",
	`5/3Q1/Q4/5/5 w - - bm Qa1; id "x";`, "[Event \"?\"]\n[FEN \"5/3Q1/Q4/5/5 w - - 0 1\"]\n\n*",
	"⭘ ⭘ ⭘ ⭘ ⭘\n⭘ ⭘ ⭘ ♕ ⭘\n♕ ⭘ ⭘ ⭘ ⭘\n⭘ ⭘ ⭘ ⭘ ⭘\n⭘ ⭘ ⭘ ⭘ ⭘", " _ _ _ _ _\n|_|_|_|_|_|\n|_|_|_|Q|_|\n|Q|_|_|_|_|\n|_|_|_|_|_|\n|_|_|_|_|_|",
	"| | | | | | 5\n| | | |1| | 4\n|1| | | | | 3\n| | | | | | 2\n| | | | | | 1\n a b c d e",
	"  [,1] [,2] [,3] [,4] [,5]\n[1,] 0 0 0 0 0\n[2,] 0 0 0 1 0\n[3,] 1 0 0 0 0\n[4,] 0 0 0 0 0\n[5,] 0 0 0 0 0",
	"Title,,,,,,\n,,,,,,\n,a,b,c,d,e,\n5,,,,,,\n4,,,,Q,,\n,,,,,,\n3,Q,,,,,\n2,,,,,,\n1,,,,,,\n,,,,,,",
	"q4 = -1\nq2 = 0\nq0 = -1\nq1 = 3\nq3 = -1", "Queen 1: -1\nQueen 2: 3\nQueen 3: 0\nQueen 4: -1\nQueen 5: -1", "0: -1\n1: 3\n2: 0\n3: -1\n4: -1",
	`{"Q3": 0, "Q1": null, "Q2": 3, "Q4": null, "Q5": null}`, "#const n=5.\nnum(1..n).\nq(2,4). q(3,1).", "#N/A\n3\n0\nN/A\n#N/A",
	"q = [-1, 3, 0, -1, -1];\n_objective = 0;\n----------", "Solution: [-1, 3, 0, -1, -1] (12 nodes)\nOK\n3 ms\n0.0123\n17",
	"12:00:01 INFO found: [-1, 3, 0, -1, -1]\n2024-01-02 12:00:01 INFO done", "queens\t-1, 3, 0, -1, \n\t-1, \nSummary", "Title\n-----\nn = 5\nd4 a3",
	"Unblocked:\n_, 3, 0, _, _", "Blocks world\n_, 3, 0, _, _", "[FEN \"5/3Q1/Q4/5/5 w - - 0 1\"]\n\n1/2-1/2",
	"\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\"\n\"1\",0,0,0,0,0\n\"2\",0,0,0,1,0\n\"3\",1,0,0,0,0\n\"4\",0,0,0,0,0\n\"5\",0,0,0,0,0",
	"// dashes\n-----\n---Q-\nQ----\n-----\n----- // the last row",
	`{"size": 5, "queens": [[1,3],[2,0]]}`, "{\n  \"version\": 1,\n  \"size\": 5,\n  \"queens\": [[1,3],[2,0]],\n  \"blocked\": []\n}",
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

var disguises = map[string]func(string) string{
	"as it is":     func(s string) string { return s },
	"Windows":      func(s string) string { return "\ufeff" + strings.ReplaceAll(s+"\n", "\n", "  \r\n") + "\x1a" },
	"old Mac":      func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
	"UTF-16LE":     func(s string) string { return inUTF16("\ufeff"+s, binary.LittleEndian) },
	"UTF-16BE":     func(s string) string { return inUTF16("\n"+s, binary.BigEndian) },
	"spaces":       func(s string) string { return strings.ReplaceAll("\n"+s, "\n", "\n    ") + "\n\n" },
	"tabs":         func(s string) string { return strings.ReplaceAll("\n"+s, "\n", "\n\t") + "\n" },
	"web page":     func(s string) string { return strings.ReplaceAll(s, " ", "\u00a0") + "\u200b" },
	"quoted":       func(s string) string { return strings.ReplaceAll("\n"+s, "\n", "\n> ") },
	"fenced":       func(s string) string { return "Try this one:\n\n```text\n" + s + "\n```\nGood luck!" },
	"titled":       func(s string) string { return "# Puzzle 12, by Müller\n\n" + s },
	"underlined":   func(s string) string { return "Five queens\n===========\n" + s },
	"in a console": func(s string) string { return "\x1b[1;32m" + s + "\x1b[0m" },
}

func TestEverySpellingReadsTheSame(t *testing.T) {
	want := must(backtrack.FromColumns([]int{-1, 3, 0, -1, -1}))
	for _, text := range spellings {
		for name, disguise := range disguises {
			if got, err := backtrack.ParseBoard(disguise(text)); !want.Equal(got) {
				t.Errorf("%q, %s: got %v, %v", text, name, got, err)
			}
		}
	}
}

func TestParseSpecialCases(t *testing.T) {
	for text, want := range map[string]string{
		"0": "0", "1": "_", "4": "_, _, _, _", "n = 2": "_, _", "[]": "[]", "[0]": "0", "[1]": "0", "(1)": "0",
		"Q": "0", ".": "_", "#": "#", "##\n##": "##\n##", "#.\n..": "#.\n..", "# #\n# Q": "##\n#Q", "Q,#\n#,#": "Q#\n##",
		"[2 4 1 3]": "1, 3, 0, 2", "(2, 4, 1, 3)": "1, 3, 0, 2", "2\n4\n1\n3": "1, 3, 0, 2", "(1 3 0 2)": "1, 3, 0, 2",
		"(5 7 2 6 3 1 4 8)": "7, 1, 3, 0, 6, 4, 2, 5", "n = 8\n(1 4 8)": "7, _, _, _, 6, _, _, 5",
		"0 1\n0 0": "1, _", "00\n10": "_, 0", "- -\n- -": "_, _", "----\n----\n----\n----": "_, _, _, _",
		"\t\t\n\tQ\t\n\t\t\n": "_, 1, _", "Q\t\t\n\t\t\n\tQ\t": "0, _, 1", "\xb7 Q\n\xb7 \xb7": "1, _",
		"[0, _,\n _, _]": "0, _, _, _", "10\nj1\nc9": "_, 2, _, _, _, _, _, _, _, 9", "Queen on b2, 25 May 2026\n.Q\n..": "1, _",
		"letting n = 3\nletting blocks = [[1,2],\n[3,3],\n]": ".#.\n...\n..#", "n = 2\nblocks = []": "_, _",
		"n = 4\nnumdiags = 2\ndiags = [[1, 1], [5, 0], [3, 0]]": ".##.\n#..#\n....\n....",
	} {
		if got, err := backtrack.ParseBoard(text); err != nil || got.String() != want {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

var refusals = map[string]string{
	"":                               "input is empty",
	"hello there":                    "line 1 is not a board",
	"-3":                             "size is -3",
	"-1":                             "size is -1",
	"99999999999999999999":           "too large a number",
	"6000000":                        "limit is 5000000",
	"..\n.*":                         "line 2 has *, a queen to some and a blocked square to others: write Q or #",
	"XQ\nXX":                         "line 1 has X, an empty square to some",
	".W..\n....\n....\n....":         "line 1 has W, which is no square",
	".W..\n....\n....\n....\n....":   "line 1 has W",
	".WE.\n....\n....\n....\n....":   "line 1 has W",
	"..\n...\n...":                   "line 1 has 2 squares, not 3",
	"...\n\n...\n..":                 "line 4 has 2 squares, not 3",
	"...\n...":                       "3 squares wide and 2 high",
	",,Q,\n,,,\n,,,":                 "4 squares wide and 3 high",
	"Q.1\n...\n...":                  "line 1 has 1 in a grid whose queens are Q",
	"Q.\n.Q":                         "line 2: the queen on (0,0) attacks (1,1) along a diagonal",
	"c b a\n. . .\n. . .\n. . Q":     "right to left",
	"1, 3, 0, 7":                     "column 7 is off a board of size 4",
	"1, 3, 0, -2":                    "column -2 is off",
	"1, 3, O, 2":                     "line 1 has O where a number belongs",
	"1, 3.5, 0, 2":                   "has 3.5 where",
	"1,,0,2":                         "empty field",
	",3,0,2":                         "empty field",
	"[1, 3, 0, 2":                    "bracket",
	"1, 3, 0, 2\n2, 0, 3, 1":         "more than one board, the second on line 2: -each",
	"n = 8\n[[4,1],[3,3]]":           "second list",
	"n = 5\n1, 3, 0, 2":              "line 1 gives the size as 5",
	"n = 5\nn = 6":                   "line 2 gives the size as 6",
	"8x9":                            "a board is square",
	"(1 4 8)":                        `add a line such as "n = 8"`,
	"n = 4\n(9)":                     "row 9, which is off",
	"b4 d5":                          `size of the board, which is not given: add a line such as "n = 8"`,
	"n = 8\nb4 j5":                   "line 2 has j5, which is off",
	"n = 8\nb4 Kd5":                  "has Kd5",
	"n = 8\nb4 b6":                   "b6: the queen on (4,1) attacks (2,1)",
	"n = 8\nput them on b4 and d5":   "line 2 is not a board",
	"n = 8\nb4\nblocked: d5":         "line 3 seems to list blocked squares",
	"..\n..\nBlocked squares: a1":    "line 3 seems to list blocked squares",
	"n = 8\nWhite: Qb4, Qd5":         "line 2 is not a board",
	"n = 8\nqueen at row 4 column 1": "line 2 is not a board",
	"n = 4\nEQEE\nEEEQ\nQEEE\nEEQE":  "line 2 is not a board",
	"n = 8\nb4\nplus Qd5":            "line 3 mixes words and squares",
	"..\n..\nplus a queen on a1":     "line 3 mixes words and squares",
	"blocked (1,1)\n..\n..":          "line 1 seems to list blocked squares",
	"{\"size\": 4}\nblocked: c3":     "line 2 seems to list blocked squares",
	"1, 3, 0, 2\nanother solution: 2, 0, 3, 1": "more than one board",
	"n = 4\n1,3\n0,2":                          "line 3 seems to start a second list",
	"n = 8\n{\"size\": 4}":                     "line 1 gives the size as 8",
	"n = 1,000":                                "line 1",
	"0, _,\n_, _":                              "put brackets around",
	"2/2, 1Q/2":                                "not one FEN record",
	"2/2 a1":                                   "not one FEN record",
	".1/..":                                    "mixes FEN's numbers",
	`{"size": 4, "queens": [], "queens": []}`: `"queens" twice`,
	"3/1K1/3":                                  "has K",
	"3/4/3":                                    "rank 2 does not have 3 squares",
	"n = 4\nblocks = [[0,1]]":                  "[0,1]: blocks count from 1 to 4",
	"n = 4\ninit = [[4,0]]":                    "row 4 is off",
	"n = 4\ninit = [[1,0],\n[2":                "line 3 ends before its list does",
	"n = 4\ninit = [[1,0,2]]":                  "not a pair",
	"n = 4\nnumdiags = 2\ndiags=[[1,1]]":       "but 1 are listed",
	"n = 4\ndiags = [[7,1]]":                   "from 0 to 6",
	"n = 9000\ndiags = [[7,1]]":                "limit is 4000",
	"letting blocks = [[1,1]]":                 "not given",
	"n = 4\nletting given = [[1,1]]":           "line 2",
	`{"size": 4, "queen": []}`:                 `unknown field "queen"`,
	`{"queens": []}`:                           `without a "size"`,
	`{"version": 2, "rows": 4}`:                "version 2",
	`{"size": 4, "queens": [[1,null]]}`:        "not [row, column]",
	`{"size": 4, "queens": [1,3,0,2]}`:         `item 1 of "queens"`,
	"{\"size\": 4,\n\"queens\": [,]}":          "line 2 is not JSON",
	`{"size": 4, "\u0073ize": 5}`:              `"size" twice`,
	"n = 8\nBlocked:\nb4 d5":                   "line 2 says that what follows is blocked squares",
	"n = 8\nWalls\n(as in chess)\nb4 d5":       "line 2 says that what follows is blocked squares",
	"n = 8\nQueens:\nb4\nReserved:\nd5":        "line 4 seems to list blocked squares",
	"obstacles = [\n[0,0],\n[0,1]]":            "-blocked 1",
	"Unavailable: \n1, _, _":                   "line 1 says that what follows is blocked squares",
	"1\n,\n0\n2":                               "line 2 has an empty field",
	"1,\n3,\n,\n0,\n2,":                        "line 3 has an empty field",
	"|1|3|0|2| |":                              "empty field",
	"['1','3',' ','0','2']":                    "empty field",
	"1\n3\n\" \"\n0\n2":                        "empty field",
	"n = 1 000 queens":                         "between the thousands",
	"size: 1 000 000":                          "between the thousands",
	"n = 4\nnot_blocked(1,2).":                 "line 2",
	"n = 8\nQueens:\nb4\n# blocked\nd5":        "line 4 says that what follows is blocked squares",
	"n = 8\nb4\n\nn = 8\nd5":                   "more than one board, the second on line 5",
	"q1 = 1\nq3 = 3\nq4 = 0\nq6 = 2":           "-size",
	`["1","3","","0","2"]`:                     "empty field",
	"n = 1 000":                                "nothing between the thousands",
	",Q,,":                                     "4 squares wide and 1 high",
	"Qs = [2, 4, 6, 8, 10|...].":               "cut short",
	"[3, 6, 8, 1, 0, 0, 0, 0]":                 "-base 1",
	"[[0, 1], [1, 3]]":                         "-pairs, -base and -size",
	"queen(1,2)":                               "-size",
	"n = 4\nqueen(1,2) king(2,4)":              "has king(2,4), which is no fact",
	"n = 4\n{1: 2, 2: 1}":                      "may count from 0 or from 1: give -base",
	"{0: 1, 1: x}":                             "has 1: x, which is no entry",
	"[FEN \"4/4/4/Q3 w - - 0 1\"]\n\n1. Qb1 *": "line 3 follows a position, and moves are not played",
	`{"size": 4} {"size": 5}`:                  "line 1 is not JSON",
}

func TestParseRefusals(t *testing.T) {
	for text, words := range refusals {
		board, err := backtrack.ParseBoard(text)
		if board != nil || !errors.As(err, new(*backtrack.ParseError)) || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: got %v, %v; want %q", text, board, err, words)
		}
	}
	var fault *backtrack.ParseError
	if _, err := backtrack.ParseBoard("\nQ.\n.Q"); !errors.As(err, &fault) || fault.Line != 3 || !errors.As(err, new(backtrack.Attack)) {
		t.Errorf("got %#v", err)
	}
	wantError(t, errOf(backtrack.ParseBoard(strings.Repeat(" ", backtrack.MaxInputBytes+1))), backtrack.ErrTooLarge, "limit")
}

func TestJunkIsRefusedInLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("reads millions of lines")
	}
	for _, text := range []string{strings.Repeat(".\n", backtrack.MaxInputBytes/2), strings.Repeat("a\n", 15<<20)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantError(t, errOf(backtrack.ParseBoard(text)), backtrack.ErrTooLarge, "too many lines")
		if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > 400<<20 {
			t.Errorf("%.2q took %d bytes", text, after.TotalAlloc-before.TotalAlloc)
		}
	}
}

func TestUnmarshalJSONTakesEveryJSONForm(t *testing.T) {
	var boards []*backtrack.Board
	check(json.Unmarshal([]byte(`[2, [1,null], [".Q",".."], "n=2; b2", null]`), &boards))
	expect(t, "boards", []*backtrack.Board{empty(2), parse("1, _"), parse("1, _"), parse("1, _"), nil}, boards)
}

// FuzzParseBoard also holds Parse, All and Check to one opinion of each text.
func FuzzParseBoard(f *testing.F) {
	for _, text := range slices.Concat(spellings, slices.Sorted(maps.Keys(refusals)), slices.Sorted(maps.Keys(severalBoards))) {
		f.Add(text, uint8(0))
	}
	parsers := []backtrack.Parser{
		{}, {Size: 5}, {FromOne: true}, {FromZero: true, ByColumn: true}, {Queen: "*#", Blocked: "x0", Empty: "1o"},
		{Pairs: "queens", FromOne: true, Size: 5}, {Pairs: "blocked", FromZero: true},
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		parser := parsers[int(choice)%len(parsers)]
		reading, err := parser.Parse(text)
		board := reading.Board
		switch {
		case err != nil:
			if !errors.Is(err, backtrack.ErrInvalid) && !errors.Is(err, backtrack.ErrIllegal) && !errors.Is(err, backtrack.ErrTooLarge) {
				t.Errorf("an error of no kind: %v", err)
			}
		case board == nil:
			t.Fatal("neither a board nor an error")
		case board.Size() > 200:
			return
		case !board.Equal(parse(board.String())):
			t.Errorf("%v does not read back", board)
		}
		yielded := 0
		for other, otherErr := range parser.All(text) {
			if yielded++; (other.Board == nil) == (otherErr == nil) || err == nil && !board.Equal(other.Board) {
				t.Errorf("Parse gives %v, and All %v, %v", board, other.Board, otherErr)
			}
		}
		if checked, _, _ := parser.Check(text); yielded == 0 || err == nil && (yielded > 1 || !board.Equal(checked.Board)) {
			t.Errorf("Parse gives %v, All %d boards, and Check %v", board, yielded, checked.Board)
		}
	})
}
