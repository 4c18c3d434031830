package backtrack_test

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/backtrack/backtrack"
)

// Every one of these is the same board, which has no symmetry.
var spellings = []string{
	"_, 3, 0, _, _",
	"-1 3 0 -1 -1",
	"[null,3,0,null,null]",
	"(None, 3, 0, None, None,)",
	"{_;3;0;_;_}",
	"(_ 3 0 _ _)",
	`["-1","3","0","-1","-1"]`,
	"-1.0 3.0 0.0 -1.0 -1.0",
	"−1, 3, 0, −1, −1",
	"-1\n3\n0\n-1\n-1",
	"[\n  -1,\n  3,\n  0,\n  -1,\n  -1\n]",
	"Solution 1: _, 3, 0, _, _",
	"queens = [-1, 3, 0, -1, -1];",
	"x = [-1, 3, 0, -1, -1]",
	"Answer: _, 3, 0, _, _",
	"<-1, 3, 0, -1, -1>",
	"array([-1, 3, 0, -1, -1])",
	"[-1, 3, 0, -1, -1] # n=5",
	"np.array([[0,0,0,0,0],\n[0,0,0,1,0],\n[1,0,0,0,0],\n[0,0,0,0,0],\n[0,0,0,0,0]], dtype=int8)",
	"[0 0 0 0 0; 0 0 0 1 0; 1 0 0 0 0; 0 0 0 0 0; 0 0 0 0 0]",
	"5\n-1 3 0 -1 -1",
	"| _ | 3 | 0 | _ | _ |",
	"_, 3, 0, _, _  // from the book",

	".....\n...Q.\nQ....\n.....\n.....",
	"_ _ _ _ _\n_ _ _ q _\nq _ _ _ _\n_ _ _ _ _\n_ _ _ _ _",
	"-----\n---Q-\nQ----\n-----\n-----",
	"00000\n00010\n10000\n00000\n00000",
	"5\n.....\n...Q.\nQ....\n.....\n.....",
	"□□□□□\n□□□♛□\n♕□□□□\n□□□□□\n□□□□□",
	"…..\n…Q.\nQ….\n…..\n…..",
	".....\n\n...Q.\n\nQ....\n\n.....\n\n.....",
	"0,0,0,0,0,\n0,0,0,1,0,\n1,0,0,0,0,\n0,0,0,0,0,\n0,0,0,0,0,",
	",,,,\n,,,Q,\nQ,,,,\n,,,,\n,,,,",
	"\"\";\"\";\"\";\"\";\"\"\n;;;\"Q\";\n\"Q\";;;;\n;;;;\n;;;;",
	",,,,\n,,,1,\n1,,,,\n,,,,\n,,,,",
	"[[0. 0. 0. 0. 0.]\n [0. 0. 0. 1. 0.]\n [1. 0. 0. 0. 0.]\n [0. 0. 0. 0. 0.]\n [0. 0. 0. 0. 0.]]",
	"0e+00 0e+00 0e+00 0e+00 0e+00\n0 0 0 1.00e+00 0\n1 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0",
	"[[0,0,0,0,0],[0,0,0,1,0],[1,0,0,0,0],[0,0,0,0,0],[0,0,0,0,0]]",
	"[[False,False,False,False,False],\n" +
		"[false,false,false,true,false],[true,false,false,false,false],[0,0,0,0,0],[0,0,0,0,0]]",
	`[".....","...Q.","Q....",".....","....."]`,
	"[['.....', '...Q.', 'Q....', '.....', '.....']]",
	"[\n\".....\",\n\"...Q.\",\n\"Q....\",\n\".....\",\n\".....\"\n]",
	"[ ][ ][ ][ ][ ]\n[ ][ ][ ][Q][ ]\n[Q][ ][ ][ ][ ]\n[ ][ ][ ][ ][ ]\n[ ][ ][ ][ ][ ]",
	"+-----+\n|.....|\n|...Q.|\n|Q....|\n|.....|\n|.....|\n+-----+",
	"-----------\n| | | | | |\n-----------\n| | | |Q| |\n-----------\n|Q| | | | |\n-----------\n" +
		"| | | | | |\n| | | | | |\n-----------",
	"┌─┬─┬─┬─┬─┐\n│ │ │ │ │ │\n├─┼─┼─┼─┼─┤\n│ │ │ │♛│ │\n│♛│ │ │ │ │\n│ │ │ │ │ │\n│ │ │ │ │ │\n└─┴─┴─┴─┴─┘",
	"  a b c d e\n5 . . . . . 5\n4 . . . Q . 4\n3 Q . . . . 3\n2 . . . . . 2\n1 . . . . . 1\n  a b c d e",
	"5 | | | | | |\n4 | | | |Q| |\n3 |Q| | | | |\n2 | | | | | |\n1 | | | | | |\n   A B C D E",
	"  01234\n0 .....\n1 ...Q.\n2 Q....\n3 .....\n4 .....",
	"1: .....\n2: ...Q.\n3: Q....\n4: .....\n5: .....",
	",0,1,2,3,4\n0,0,0,0,0,0\n1,0,0,0,1,0\n2,1,0,0,0,0\n3,0,0,0,0,0\n4,0,0,0,0,0",
	",A,B,C,D,E\n1,,,,,\n2,,,,Q,\n3,Q,,,,\n4,,,,,\n5,,,,,",
	"| row | c0 | c1 | c2 | c3 | c4 |\n|:-:|:-:|:-:|:-:|:-:|:-:|\n| r0 | | | | | |\n| r1 | | | | Q | |\n" +
		"| r2 | Q | | | | |\n| r3 | | | | | |\n| r4 | | | | | |",
	"| | | | | |\n|-|-|-|-|-|\n| | | | | |\n| | | |Q| |\n|Q| | | | |\n| | | | | |\n| | | | | |",
	"| a | b | c | d | e |\n|---|---|---|---|---|\n| - | - | - | - | - |\n| - | - | - | Q | - |\n" +
		"| Q | - | - | - | - |\n| - | - | - | - | - |\n| - | - | - | - | - |",

	"n = 5\nd4 a3",
	"Size: 5x5\nQd4, Qa3",
	"5x5 D4;A3",
	"a3\nd4\nN=5",
	"5\nd4 a3",
	"5/3Q1/Q4/5/5",
	"FEN: 5/3q1/q4/5/5 b - - 0 1",
	"...../...Q./Q..../...../.....",
	"letting n = 5\nletting init = [[1,3],\n[2,0],\n]",
	"language ESSENCE' 1.0\n$ two queens\nletting n be 5\nletting init be [[1, 3], [2, 0]]",
	"{\"size\"\n: 5, \"queens\"\n:\n[[1,3],[2,0]]}",
	"#const n=5.\nqueen(2,4). queen(3,1).",
	"num(1..5). q(2,4) q(3,1)",
	"n = 5\n{2: 0, 1: 3}",
	`{"0": null, "1": 3, "2": 0, "3": null, "4": null}`,
	"NaN, 3, 0, nan, NA",
	"[1] NA 3 0\n[4] NA NA",
	"ans =\n\n  -1 3 0 -1 -1",
	"Solving...\n  0: obj = 1.5e+00 (36)\nplaced it at: [-1, 3, 0, -1, -1]\n----------\nnodes: 40",
	`5/3Q1/Q4/5/5 w - - bm Qa1; id "x";`,
	"[Event \"?\"]\n[FEN \"5/3Q1/Q4/5/5 w - - 0 1\"]\n\n*",
	"⭘ ⭘ ⭘ ⭘ ⭘\n⭘ ⭘ ⭘ ♕ ⭘\n♕ ⭘ ⭘ ⭘ ⭘\n⭘ ⭘ ⭘ ⭘ ⭘\n⭘ ⭘ ⭘ ⭘ ⭘",
	" _ _ _ _ _\n|_|_|_|_|_|\n|_|_|_|Q|_|\n|Q|_|_|_|_|\n|_|_|_|_|_|\n|_|_|_|_|_|",
	"| | | | | | 5\n| | | |1| | 4\n|1| | | | | 3\n| | | | | | 2\n| | | | | | 1\n a b c d e",
	"  [,1] [,2] [,3] [,4] [,5]\n[1,] 0 0 0 0 0\n[2,] 0 0 0 1 0\n[3,] 1 0 0 0 0\n[4,] 0 0 0 0 0\n[5,] 0 0 0 0 0",
	"Title,,,,,,\n,,,,,,\n,a,b,c,d,e,\n5,,,,,,\n4,,,,Q,,\n,,,,,,\n3,Q,,,,,\n2,,,,,,\n1,,,,,,\n,,,,,,",
	"q4 = -1\nq2 = 0\nq0 = -1\nq1 = 3\nq3 = -1",
	"Queen 1: -1\nQueen 2: 3\nQueen 3: 0\nQueen 4: -1\nQueen 5: -1",
	"0: -1\n1: 3\n2: 0\n3: -1\n4: -1",
	`{"Q3": 0, "Q1": null, "Q2": 3, "Q4": null, "Q5": null}`,
	"#const n=5.\nnum(1..n).\nq(2,4). q(3,1).",
	"#N/A\n3\n0\nN/A\n#N/A",
	"q = [-1, 3, 0, -1, -1];\n_objective = 0;\n----------",
	"12:00:01 INFO found: [-1, 3, 0, -1, -1]\n2024-01-02 12:00:01 INFO done",
	"Unblocked:\n_, 3, 0, _, _",
	"Blocks world\n_, 3, 0, _, _",
	"\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\"\n\"1\",0,0,0,0,0\n\"2\",0,0,0,1,0\n\"3\",1,0,0,0,0\n" +
		"\"4\",0,0,0,0,0\n\"5\",0,0,0,0,0",
	"// dashes\n-----\n---Q-\nQ----\n-----\n----- // the last row",
	`{"size": 5, "queens": [[1,3],[2,0]]}`,
	"{\n  \"version\": 1,\n  \"size\": 5,\n  \"queens\": [[1,3],[2,0]],\n  \"blocked\": []\n}",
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
	"UTF-16BE":     func(s string) string { return inUTF16("\ufeff\n"+s, binary.BigEndian) },
	"spaces":       func(s string) string { return strings.ReplaceAll("\n"+s, "\n", "\n    ") + "\n\n" },
	"tabs":         func(s string) string { return strings.ReplaceAll("\n"+s, "\n", "\n\t") + "\n" },
	"web page":     func(s string) string { return strings.ReplaceAll(s, " ", "\u00a0") + "\u200b" },
	"quoted":       func(s string) string { return strings.ReplaceAll("\n"+s, "\n", "\n> ") },
	"fenced":       func(s string) string { return "```text\n" + s + "\n```" },
	"titled":       func(s string) string { return "# Puzzle 12, by Müller\n\n" + s },
	"in a console": func(s string) string { return "\x1b[1;32m" + s + "\x1b[0m" },
}

// titles are words around a board. They put a board in doubt if it rests on a convention.
var titles = map[string]func(string) string{
	"in a chat":  func(s string) string { return "Try this:\n\n```text\n" + s + "\n```\nGood luck!" },
	"underlined": func(s string) string { return "Five queens\n===========\n" + s },
}

func TestATitleMattersOnlyToAConvention(t *testing.T) {
	t.Parallel()
	want := must(backtrack.FromColumns([]int{-1, 3, 0, -1, -1}))
	hasSquareOrMatrix := regexp.MustCompile(`(?i)a3|0.?0.?0.?0.?0|0\. 0\.|false|,1,|\|1\|`)
	for _, text := range spellings {
		for name, title := range titles {
			got, err := backtrack.ParseBoard(title(text))
			if hasSquareOrMatrix.MatchString(text) && err != nil {
				wantError(t, err, backtrack.ErrInvalid, "may say what")
			} else if !want.Equal(got) {
				t.Errorf("%q, %s: got %v, %v", text, name, got, err)
			}
		}
	}
}

func TestEverySpellingReadsTheSame(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	for text, want := range map[string]string{
		"0":                      "0",
		"1":                      "_",
		"4":                      "_, _, _, _",
		"n = 2":                  "_, _",
		"_\t3\t0\t_\t_":          "_, 3, 0, _, _",
		"[]":                     "[]",
		"[0]":                    "0",
		"[1]":                    "0",
		"(1)":                    "0",
		"Q":                      "0",
		".":                      "_",
		"#":                      "#",
		"##\n##":                 "##\n##",
		"#.\n..":                 "#.\n..",
		"# #\n# Q":               "##\n#Q",
		"Q,#\n#,#":               "Q#\n##",
		"[2 4 1 3]":              "1, 3, 0, 2",
		"(2, 4, 1, 3)":           "1, 3, 0, 2",
		"2\n4\n1\n3":             "1, 3, 0, 2",
		"(1 3 0 2)":              "1, 3, 0, 2",
		"(5 7 2 6 3 1 4 8)":      "7, 1, 3, 0, 6, 4, 2, 5",
		"n = 8\n(1 4 8)":         "7, _, _, _, 6, _, _, 5",
		"0 1\n0 0":               "1, _",
		"00\n10":                 "_, 0",
		"- -\n- -":               "_, _",
		"----\n----\n----\n----": "_, _, _, _",
		"\t\t\n\tQ\t\n\t\t\n":    "_, 1, _",
		"Q\t\t\n\t\t\n\tQ\t":     "0, _, 1",
		"[0, _,\n _, _]":         "0, _, _, _",
		"10\nj1\nc9":             "_, 2, _, _, _, _, _, _, _, 9",
		"letting n = 3\nletting blocks = [[1,2],\n[3,3],\n]": ".#.\n...\n..#",
		"n = 2\nblocks = []": "_, _",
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
	"-3":                             "neither a size nor a list",
	"-1":                             "neither a size nor a list",
	"99999999999999999999":           "too large a number",
	"6000000":                        "limit is 5000000",
	"..\n.*":                         "line 2 has *, a queen to some and a blocked square to others: write Q or #",
	"XQ\nXX":                         "line 1 has X, an empty square to some",
	".W..\n....\n....\n....":         "line 1 has W, which is no square",
	".W..\n....\n....\n....\n....":   "line 1 has W",
	".WE.\n....\n....\n....\n....":   "line 1 mixes words",
	"..\n...\n...":                   "line 1 has 2 squares, not 3",
	"...\n\n...\n..":                 "line 4 has 2 squares, not 3",
	"...\n...":                       "3 squares wide, and which is 2 high",
	",,Q,\n,,,\n,,,":                 "4 squares wide, and which is 3 high",
	"Q.1\n...\n...":                  "both '1' and 'Q'",
	"Q.\n.Q":                         "line 2: the queen on (0,0) attacks (1,1) along a diagonal",
	"c b a\n. . .\n. . .\n. . Q":     "line 1 has c",
	"1, 3, 0, 7":                     "column 7 is off a board of size 4",
	"1, 3, 0, -2":                    "column -2 is off",
	"1, 3, O, 2":                     "line 1 has O where a number belongs",
	"1, 3.5, 0, 2":                   "has 3.5 where",
	"1,,0,2":                         "empty field",
	",3,0,2":                         "empty field",
	"[1, 3, 0, 2":                    "bracket",
	"1, 3, 0, 2\n2, 0, 3, 1":         "more than one board, the second on line 2; use Parser.All",
	"n = 8\n[[4,1],[3,3]]":           "may be pairs",
	"n = 5\n1, 3, 0, 2":              "4 rows, but the size is given as 5",
	"n = 5\nn = 6":                   "more than one board",
	"8x9":                            "a board is square",
	"(1 4 8)":                        `add a line such as "n = 8"`,
	"n = 4\n(9)":                     "row 9, which is off",
	"b4 d5":                          "not given (add a line such as \"n = 8\")",
	"n = 8\nb4 j5":                   "line 2 has j5, which is off",
	"n = 8\nb4 Kd5":                  "line 2 may say",
	"n = 8\nb4 b6":                   "line 2: the queen on (4,1) attacks (2,1)",
	"n = 8\nput them on b4 and d5":   "line 2 mixes words",
	"n = 8\nb4\nblocked: d5":         "line 3 may say",
	"..\n..\nBlocked squares: a1":    "3 high",
	"n = 8\nWhite: Qb4, Qd5":         "line 2 may say",
	"n = 8\nqueen at row 4 column 1": "line 2 may say",
	"n = 4\nEQEE\nEEEQ\nQEEE\nEEQE":  "line 2 may say",
	"n = 8\nb4\nplus Qd5":            "line 3 may say that the board has more",
	"..\n..\nplus a queen on a1":     "line 3 may say that the board has more",
	"blocked (1,1)\n..\n..":          "line 1 may say that the board has more",
	"{\"size\": 4}\nblocked: c3":     "line 2",
	"1, 3, 0, 2\nanother solution: 2, 0, 3, 1": "more than one board",
	"n = 4\n1,3\n0,2":                          "may be pairs",
	"n = 8\n{\"size\": 4}":                     "4 rows, but the size is given as 8",
	"n = 1,000":                                "line 1",
	"2/2, 1Q/2":                                "line 1 is not a board",
	"2/2 a1":                                   "line 1 is not a board",
	".1/..":                                    "mixes FEN's numbers",
	`{"size": 4, "queens": [], "queens": []}`: `"queens" twice`,
	"3/1K1/3":                                  "has K",
	"3/4/3":                                    "rank 2 does not have 3 squares",
	"n = 4\nblocks = [[0,1]]":                  "[0,1]: blocks count from 1 to 4",
	"n = 4\ninit = [[4,0]]":                    "row 4 is off",
	"n = 4\ninit = [[1,0],\n[2":                "line 2 does not start a whole list",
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
	`{"size": 4, "queens": [1,3,0,2]}`:         "not [row, column]",
	"{\"size\": 4,\n\"queens\": [,]}":          "line 2 is not JSON",
	`{"size": 4, "\u0073ize": 5}`:              `"size" twice`,
	"n = 8\nBlocked:\nb4 d5":                   "line 2 may say",
	"n = 8\nWalls\n(as in chess)\nb4 d5":       "line 3 may say",
	"n = 8\nQueens:\nb4\nReserved:\nd5":        "line 5",
	"obstacles = [\n[0,0],\n[0,1]]":            "what 1 means",
	"1\n,\n0\n2":                               "blank line inside a list",
	"1,\n3,\n,\n0,\n2,":                        "line 3 has an empty field",
	"|1|3|0|2| |":                              "empty field",
	"['1','3',' ','0','2']":                    "empty field",
	"1\n3\n\" \"\n0\n2":                        "empty field",
	"n = 1 000 queens":                         "line 1 is not a board",
	"size: 1 000 000":                          "between the thousands",
	"n = 4\nnot_blocked(1,2).":                 "line 2",
	"n = 8\nQueens:\nb4\n# blocked\nd5":        "line 4 may say",
	"n = 8\nb4\n\nn = 8\nd5":                   "more than one board, the second on line 4",
	"q1 = 1\nq3 = 3\nq4 = 0\nq6 = 2":           "Parser.Size",
	`["1","3","","0","2"]`:                     "empty field",
	"n = 1 000":                                "nothing between the thousands",
	",Q,,":                                     "line 1 is not a board",
	"Qs = [2, 4, 6, 8, 10|...].":               "cut short",
	"[3, 6, 8, 1, 0, 0, 0, 0]":                 "Parser.FromOne",
	"[[0, 1], [1, 3]]":                         "Parser.Pairs",
	"queen(1,2)":                               "Parser.Size",
	"n = 4\nqueen(1,2) king(2,4)":              "only plain facts",
	"n = 4\n{1: 2, 2: 1}":                      "may count from 0 or from 1",
	"{0: 1, 1: x}":                             "which is no entry",
	"[FEN \"4/4/4/Q3 w - - 0 1\"]\n\n1. Qb1 *": "line 3",
	`{"size": 4} {"size": 5}`:                  "more than one board",
}

func TestParseRefusals(t *testing.T) {
	t.Parallel()
	for text, words := range refusals {
		board, err := backtrack.ParseBoard(text)
		if board != nil || !errors.As(err, new(*backtrack.ParseError)) || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: got %v, %v; want %q", text, board, err, words)
		}
	}
	var fault *backtrack.ParseError
	_, err := backtrack.ParseBoard("\nQ.\n.Q")
	if !errors.As(err, &fault) {
		t.Fatalf("got %#v", err)
	}
	if fault.Line != 3 || !errors.As(err, new(backtrack.Attack)) {
		t.Errorf("got %#v", err)
	}
	tooLong := strings.Repeat(" ", backtrack.MaxInputBytes+1)
	wantError(t, errOf(backtrack.ParseBoard(tooLong)), backtrack.ErrTooLarge, "limit")
}

func TestJunkIsRefusedInLittleMemory(t *testing.T) {
	slow(t) // it reads millions of lines
	for _, text := range []string{strings.Repeat(".\n", backtrack.MaxInputBytes/2), strings.Repeat("a\n", 15<<20)} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantError(t, errOf(backtrack.ParseBoard(text)), backtrack.ErrTooLarge, "too many lines")
		runtime.ReadMemStats(&after)
		if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 400<<20 {
			t.Errorf("%.2q took %d bytes", text, allocated)
		}
	}
}

func TestUnmarshalJSONTakesEveryJSONForm(t *testing.T) {
	t.Parallel()
	var boards []*backtrack.Board
	check(json.Unmarshal([]byte(`[2, [1,null], [".Q",".."], "n=2; b2", null]`), &boards))
	expect(t, "boards", []*backtrack.Board{empty(2), parse("1, _"), parse("1, _"), parse("1, _"), nil}, boards)
}

type parser = backtrack.Parser

func TestAParserSaysWhatATextLeavesOpen(t *testing.T) {
	t.Parallel()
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
		{parser{Pairs: "queens", FromZero: true, Size: 4}, "[[0, 1], [3, 2]]", "1, _, _, 2"},
		{parser{Pairs: "queens", FromOne: true}, "n = 4\nrow,col\n1,2\n4,3", "1, _, _, 2"},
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
	t.Parallel()
	for _, c := range []struct {
		parser
		text, words string
	}{
		{parser{Size: 5}, "1, 3, 0, 2", "4 rows, but the size is given as 5"},
		{parser{Size: 5}, "n = 4", "gives the size as 4, but a size of 5 is asked for"},
		{parser{Size: -1}, "4", "size is -1"},
		{parser{FromZero: true}, "2 4 1 3", "column 4 is off"},
		{parser{FromZero: true, FromOne: true}, "4", "both"},
		{parser{Queen: "*", Blocked: "*"}, "*", "two meanings"},
		{parser{Queen: "x,y"}, "x", "separates squares"},
		{parser{Pairs: "kings"}, "4", `not "kings"`},
		{parser{Pairs: "queens", Size: 4}, "0 1", "Parser.FromZero"},
		{parser{Pairs: "queens", FromZero: true}, "0 1", "Parser.Size"},
		{parser{Pairs: "queens", FromOne: true, Size: 4}, "0 1", "size 4 that counts from 1"},
		{parser{Pairs: "queens", FromZero: true, Size: 4}, "0 1 3", "not a pair"},
		{parser{Pairs: "queens", FromZero: true, Size: 4}, "Blocked:\n0 1", `Parser.Pairs = "blocked"`},
		{
			parser{Pairs: "queens", FromZero: true, Size: 4}, "col,row\n0,1",
			"line 1 may say that the column comes first",
		},
		{
			parser{Pairs: "queens", FromZero: true, Size: 4}, "# col row\n0 1",
			"line 1 may say that the column comes first",
		},
		{parser{Pairs: "blocked", FromOne: true, Size: 4}, "4 1\n1 2", `a header "N M"`},
		{parser{Size: 6}, "24613\n246135", "line 1 has 24613"},
	} {
		if _, err := c.Parse(c.text); err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestNotesListTheSkippedLines(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][]string{
		"1, 3, 0, 2":                    nil,
		"n = 4\nQueens: b4":             nil,
		"4\nAnswer: 1,3,0,2,":           nil,
		"Mine\n0, _, _ // easy\n# done": {`line 1 is skipped: "Mine"`, `line 3 is skipped: "# done"`},
		"\x1b]0;Title\a\n.Q\n..":        {`line 1 is skipped: "\x1b]0;Title\a"`},
		strings.Repeat("Hello\n", 99) + "Q": {
			`line 1 is skipped: "Hello"`, `line 2 is skipped: "Hello"`, `line 3 is skipped: "Hello"`,
			"in all, 99 lines are skipped, the last of them line 99",
		},
	} {
		expect(t, text, want, must(parser{}.Parse(text)).Notes)
	}
	var notes [][]string
	for reading, err := range (parser{}).All("# first\n0 2 _\n# second\n0 _ _\n0 _ 1\nDone") {
		check(err)
		notes = append(notes, reading.Notes)
	}
	want := [][]string{
		{`line 1 is skipped: "# first"`}, {`line 3 is skipped: "# second"`}, {`line 6 is skipped: "Done"`},
	}
	expect(t, "the notes of each board", want, notes)
}

// Each text is refused, and each remedy that its error offers gives the board beside it.
func TestEachRemedySettlesItsDoubt(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]map[string]string{
		"Columns from 1\n2, _, _":   {"Parser.FromZero": "2, _, _", "Parser.FromOne": "1, _, _"},
		"# columns from 1\n2, _, _": {"Parser.FromZero": "2, _, _", "Parser.FromOne": "1, _, _"},
		"2, _, _ // 1-based":        {"Parser.FromZero": "2, _, _", "Parser.FromOne": "1, _, _"},
		"q =\n\n  2 -1 -1":          {"Parser.FromZero": "2, _, _", "Parser.FromOne": "1, _, _"},
		"{1: 2, 2: null, 3: null}":  {"Parser.FromZero": "2, _, _", "Parser.FromOne": "1, _, _"},
		"3, _, _":                   {"Parser.FromOne": "2, _, _"},
		"4\n1\n3\n0\n2":             {"Parser.Size = 4": "1, 3, 0, 2", "Parser.Size = 5": "4, 1, 3, 0, 2"},
		"2413":                      {"Parser.Size = 4": "1, 3, 0, 2", "Parser.Size = 2413": empty(2413).List()},
		"Alice,1,3,0,2":             {"Parser.Size = 4": "1, 3, 0, 2"},
		"Walls\n0 1\n0 0":           {`Parser.Queen = "1"`: "1, _", `Parser.Blocked = "1"`: ".#\n.."},
		"# walls\n0 1\n0 0":         {`Parser.Queen = "1"`: "1, _", `Parser.Blocked = "1"`: ".#\n.."},
		".*\n..": {
			`Parser.Queen = "*"`:   "1, _",
			`Parser.Blocked = "*"`: ".#\n..",
			`Parser.Empty = "*"`:   "_, _",
		},
		".#..\n...#\n#...\n..#.": {
			`Parser.Queen = "#"`:   "1, 3, 0, 2",
			`Parser.Blocked = "#"`: ".#..\n...#\n#...\n..#.",
		},
		"#Q##\n####\n####\n####": {
			`Parser.Empty = "#"`:   "1, _, _, _",
			`Parser.Blocked = "#"`: "#Q##\n####\n####\n####",
		},
	} {
		var refusal *backtrack.ParseError
		if _, err := backtrack.ParseBoard(text); !errors.As(err, &refusal) || len(refusal.Remedies) != len(want) {
			t.Errorf("%q: got %v", text, err)
			continue
		}
		for _, remedy := range refusal.Remedies {
			wantError(t, refusal, backtrack.ErrInvalid, remedy.String())
			var settled backtrack.Board
			check(settled.UnmarshalText([]byte(want[remedy.String()])))
			expect(t, text+" with "+remedy.String(), &settled, must(parserWith(remedy).Parse(text)).Board)
		}
	}
}

func parserWith(remedy backtrack.Remedy) (p parser) {
	switch field := reflect.ValueOf(&p).Elem().FieldByName(strings.TrimPrefix(remedy.Name, "Parser.")); field.Kind() {
	case reflect.Bool:
		field.SetBool(true)
	case reflect.Int:
		field.SetInt(int64(must(strconv.Atoi(remedy.Value))))
	default:
		field.SetString(remedy.Value)
	}
	return p
}

func TestADoubtfulGridIsSavedAsJSONAndStillOpens(t *testing.T) {
	t.Parallel()
	for _, grid := range []string{".#..\n...#\n#...\n..#.", "#Q##\n####\n####\n####", ".Q.#\n#.#.\n.#.#\n#.#."} {
		var board backtrack.Board
		check(board.UnmarshalText([]byte(grid)))
		expect(t, "the grid", grid+"\n", must(board.Grid()))
		expect(t, "the text", string(must(board.MarshalJSON())), board.String())
		expect(t, "the board", &board, parse(board.String()))
	}
}

func TestFENHasAnySize(t *testing.T) {
	t.Parallel()
	const size = 2 * backtrack.MaxGridSize
	solution := must(backtrack.Solve(ctx, empty(size))).Solution
	expect(t, "the board", true, solution.Equal(parse(fen(solution.Columns()))))
}

func TestAllHoldsOnToNoBoard(t *testing.T) {
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	const boards = 100
	for _, board := range []string{`{"size":5000000}`, "n = 400\ndiags = [[1,1]]\n", "n = 5000000"} {
		before, count := heap(), 0
		for _, err := range (parser{}).Answers(strings.Repeat(board+"\n", boards)) {
			check(err)
			count++
			if count == boards && heap()-before > 20<<20 {
				t.Errorf("%q: the boards take %d bytes", board, heap()-before)
			}
		}
		expect(t, "boards", boards, count)
	}
}

// Each holds the two solutions of N=4, and between them perhaps a bad board.
var severalBoards = map[string]int{
	"1, 3, 0, 2\n2, 0, 3, 1":                                                   0,
	"1, 3, 0, 2\n0, 1, 2, 3\n2, 0, 3, 1":                                       1,
	"1, 3, 0, 2, \n2, 0, 3, 1, ":                                               0,
	"4\nq = [2,4,1,3]\n4\nq = [3,1,4,2]":                                       0,
	"placed: 1 3 0 2\nplaced: 0 0 2 1\nplaced: 2 0 3 1":                        1,
	"# board 1\n.Q..\n...Q\nQ...\n..Q.\n# board 2\n..Q.\nQ...\n...Q\n.Q..":     0,
	"No. 1\n.Q..\n...Q\nQ...\n..Q.\n#2\n..Q.\nQ...\n...Q\n.Q..":                0,
	"0100\n0001\n1000\n0010\n\n0010\n1000\n0001\n0100":                         0,
	"['.Q..', '...Q', 'Q...', '..Q.']\n['..Q.', 'Q...', '...Q', '.Q..']":       0,
	"[2 4 1 3 ] [3 1 4 2 ]":                                                    0,
	"[[2,4,1,3],[3,1,4,2]]":                                                    0,
	"q = [2, 4, 1, 3];\n----------\nq = [3, 1, 4, 2];\n----------\n==========": 0,
	"?- queens(4, Qs).\nQs = [2, 4, 1, 3] ;\nQs = [3, 1, 4, 2] ;\nfalse.":      0,
	".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..":                         0,
	".Q..\n...Q\nQ...\n..Q.\n\n.W\n..\n\n..Q.\nQ...\n...Q\n.Q..":               1,
	"4\n.Q..\n...Q\nQ...\n..Q.\n4\n..Q.\nQ...\n...Q\n.Q..":                     0,

	"Solution 0, time = 0.2 s\n_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _\n" +
		"Solution 1, time = 0.3 s\n_ _ Q _\nQ _ _ _\n_ _ _ Q\n_ Q _ _\n\nconflicts: 12": 0,

	`[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]`: 0,
	"1Q2/3Q/Q3/2Q1 w - - id \"a\";\n2Q1/Q3/3Q/1Q2 w - - id \"b\";":  0,
	"[{0: 1, 1: 3, 2: 0, 3: 2}, {0: 2, 1: 0, 2: 3, 3: 1}]":          0,
	"n = 4\nb4 d3 a2 c1\n\nn = 4\nc4 a3 d2 b1":                      0,

	`{"size": 4, "queens": [[0,1],[1,3],[2,0],[3,2]]}` + "\n" +
		`{"size": x}` + "\n" +
		`{"size": 4, "queens": [[0,2],[1,0],[2,3],[3,1]]}`: 1,
}

func TestSeveralBoards(t *testing.T) {
	t.Parallel()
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
			want := slices.Concat([]string{"1, 3, 0, 2"}, slices.Repeat([]string{"bad"}, bad), []string{"2, 0, 3, 1"})
			expect(t, name+": "+text, want, got)
		}
		_, err := backtrack.ParseBoard(text)
		if err == nil || bad == 0 && !strings.Contains(err.Error(), "more than one board") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestBoardsThatWouldBeLegalTogetherStayApart(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		parser
		text, want string
	}{
		{parser{Size: 4}, "q(1,2)\n----------\nq(3,1)\n----------", "1, _, _, _|_, _, 0, _|"},
		{parser{Size: 4}, "q(1,2) q(2,4) q(3,1) q(4,3)\nq(1,3) q(2,1) q(3,4) q(4,2)", "1, 3, 0, 2|2, 0, 3, 1|"},
		{parser{}, "Board 1:\n-1,3,0,-1\nBoard 2:\n0,-1,-1,-1", "_, 3, 0, _|0, _, _, _|"},
		{parser{Size: 2, Pairs: "blocked", FromZero: true}, "[[0,0],[0,1]]\n[[1,0],[1,1]]", "##\n..|..\n##|"},
		{parser{Size: 8}, "Blocked:\nb4 d5 h8\n\nc1 e2 g3", "<nil>|<nil>|"},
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
	t.Parallel()
	const size = 400
	heading, rows := "", ""
	for i := range size {
		heading += fmt.Sprint(",", i)
		rows += fmt.Sprintf("\n%d%s", i, strings.Repeat(",", size))
	}
	expect(t, "queens", []int{size - 1}, parse(heading + rows + "Q").Columns()[size-1:])
	expect(t, "cells", empty(size), parse(strings.Repeat(strings.Repeat("[ ]", size)+"\n", size)))
}

func TestALabelledTableWithBlankCellsReadsBack(t *testing.T) {
	t.Parallel()
	forEach(t, 1500, puzzlesUpTo(14), func(p puzzle, random *rand.Rand) string {
		size := len(p.Columns)
		delimiter := pick(random, []string{",", ";", "\t"})
		queen := pick(random, []string{"Q", "Q", "1", `"Q"`})
		corner := pick(random, []string{"", "", "row"})
		style := random.IntN(4) // of the labels: from 0, from 1, as in chess, or as in a spreadsheet
		rows := [][]string{{corner}}
		for i := range size {
			colLabels := []string{fmt.Sprint(i), fmt.Sprint(i + 1), string(rune('a' + i)), string(rune('A' + i))}
			rowLabels := []int{i, i + 1, size - i, i + 1}
			rows[0] = append(rows[0], colLabels[style])
			row := make([]string, 1+size)
			row[0] = fmt.Sprint(rowLabels[style])
			rows = append(rows, row)
		}
		for _, s := range p.Blocks() {
			rows[s.Row+1][s.Col+1] = "#"
		}
		for _, s := range p.Queens() {
			rows[s.Row+1][s.Col+1] = queen
		}
		text := ""
		end := pick(random, []string{"\n", "\r\n"})
		for _, row := range rows {
			text += strings.Join(row, delimiter) + end
		}
		if got, err := backtrack.ParseBoard(text); size > 1 && !boardOf(p).Equal(got) {
			return fmt.Sprintf("%q gives %v, %v", text, got, err)
		}
		return ""
	})
}

func TestCheckListsEveryFault(t *testing.T) {
	t.Parallel()
	forAll(t, 300, func(random *rand.Rand) string {
		size := 1 + random.IntN(6)
		var queens []square
		for _, i := range random.Perm(size * size)[:random.IntN(size+1)] {
			queens = append(queens, square{Row: i / size, Col: i % size})
		}
		blocked, want := square{Row: random.IntN(size), Col: random.IntN(size)}, 0
		text := fmt.Sprintf("num(%d). block(%d,%d).", size, blocked.Row+1, blocked.Col+1)
		for i, a := range queens {
			text += fmt.Sprintf(" q(%d,%d).", a.Row+1, a.Col+1)
			if a == blocked {
				want++
			}
			for _, b := range queens[:i] {
				if down, across := a.Row-b.Row, a.Col-b.Col; down == 0 || across == 0 || down*down == across*across {
					want++
				}
			}
		}
		answer, err := parser{}.Answer(text)
		if got := slices.Collect(answer.Faults()); err != nil || len(got) != want {
			return fmt.Sprintf("%s gives %v, %v; want %d faults", text, got, err, want)
		}
		return ""
	})
}

func TestSampleInputs(t *testing.T) {
	t.Parallel()
	refusals := map[string]string{
		"stars.txt":               "write Q or #",
		"crosses.txt":             "write . or #",
		"ragged.txt":              "line 6 has 7 squares, not 8",
		"attacking.txt":           "(0,0) attacks (1,1) along a diagonal",
		"list-off-board.txt":      "column 7 is off a board of size 4",
		"algebraic-no-size.txt":   `"n = 8"`,
		"grid-typo-first-row.txt": "line 1 has W, which is no square",
	}
	for _, row := range dataRows(t, "inputs/expected.tsv") {
		board, err := backtrack.ParseBoard(dataFile(t, "inputs/"+row[0]))
		if row[1] == "refused" || err != nil {
			if err == nil || refusals[row[0]] == "" || !strings.Contains(err.Error(), refusals[row[0]]) {
				t.Errorf("%s: got %v, want: %s", row[0], err, row[2])
			}
			continue
		}
		got := fmt.Sprint(drain(must(backtrack.Search{}.Start(board))))
		expect(t, row[0], row[2], strings.ReplaceAll(strings.Trim(got, "[]"), "] [", " | "))
	}
}

func TestPrintedInputs(t *testing.T) {
	t.Parallel()
	doubts := map[string]string{
		"hash-is-queen.txt":         `Parser.Queen = "#"`,
		"hash-is-empty-partial.txt": `Parser.Empty = "#"`,
		"digit-string-6.txt":        "Parser.Size = 6",
		"size-then-column.txt":      "Parser.Size = 4",
		"prose-above.txt":           "line 1 may say",
		"prose-below.txt":           "line 2 may say",
		"one-based.txt":             "Parser.FromOne",
		"col-blank.csv":             "blank line inside a list",
	}
	for _, row := range dataRows(t, "printed/expected.tsv") {
		p, text := printedParser(strings.Fields(row[1])), dataFile(t, "printed/"+row[0])
		reading, err := p.Parse(text)
		switch row[2] {
		case "board":
			check(err)
			var queens []square
			for r, c := range reading.Board.Columns() {
				if c >= 0 {
					queens = append(queens, square{Row: r, Col: c})
				}
			}
			spell := func(squares []square) string {
				noBrackets := strings.NewReplacer("(", "", ")", "", "[", "", "]", "")
				return cmp.Or(noBrackets.Replace(fmt.Sprint(squares)), "none")
			}
			size, blocked := reading.Board.Size(), reading.Board.Blocked()
			got := fmt.Sprintf("size %d; queens %s; blocked %s", size, spell(queens), spell(blocked))
			expect(t, row[0], row[3], got)
		case "several":
			boards := 0
			for _, err := range p.All(text) {
				check(err)
				boards++
			}
			expect(t, row[0], row[3], fmt.Sprint(boards))
			wantError(t, err, backtrack.ErrInvalid, "more than one")
		case "doubt":
			wantError(t, err, backtrack.ErrInvalid, doubts[row[0]])
		default:
			isAsMeant := err == nil && row[0] == "col-nan.csv" && reading.Board.Size() == 6
			expect(t, row[0]+" is refused, or read as meant", true, err != nil || isAsMeant)
		}
	}
}

func printedParser(flags []string) backtrack.Parser {
	value := func(flag string) string {
		if i := slices.Index(flags, flag); i >= 0 {
			return flags[i+1]
		}
		return ""
	}
	return backtrack.Parser{
		Size:     must(strconv.Atoi("0" + value("-size"))),
		FromZero: value("-base") == "0",
		FromOne:  value("-base") == "1",
		ByColumn: slices.Contains(flags, "-by-column"),
		Queen:    value("-queen"),
		Blocked:  value("-blocked"),
		Empty:    value("-empty"),
		Pairs:    value("-pairs"),
	}
}

// FuzzParseBoard also holds Parse, All and Answer to one opinion of each text.
func FuzzParseBoard(f *testing.F) {
	refused, several := slices.Sorted(maps.Keys(refusals)), slices.Sorted(maps.Keys(severalBoards))
	for _, text := range slices.Concat(spellings, refused, several) {
		f.Add(text, uint8(0))
	}
	f.Add("\n-----\n"+strings.Repeat("\xdd", 67), uint8(0)) // The sample of its row ends within a character.
	parsers := []backtrack.Parser{
		{},
		{Size: 5},
		{FromOne: true},
		{FromZero: true, ByColumn: true},
		{Queen: "*#", Blocked: "x0", Empty: "1o"},
		{Pairs: "queens", FromOne: true, Size: 5},
		{Pairs: "blocked", FromZero: true},
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		parser := parsers[int(choice)%len(parsers)]
		reading, err := parser.Parse(text)
		board := reading.Board
		switch {
		case err != nil:
			kinds := []error{backtrack.ErrInvalid, backtrack.ErrIllegal, backtrack.ErrTooLarge}
			if !slices.ContainsFunc(kinds, func(kind error) bool { return errors.Is(err, kind) }) {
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
			yielded++
			if (other.Board == nil) == (otherErr == nil) || err == nil && !board.Equal(other.Board) {
				t.Errorf("Parse gives %v, and All %v, %v", board, other.Board, otherErr)
			}
		}
		if yielded == 0 || err == nil && yielded > 1 {
			t.Errorf("Parse gives %v, and All %d boards", board, yielded)
		}
		// A lone number is a size only in a board, and an answer that is read must have the same queens.
		if answer, answerErr := parser.Answer(text); err == nil && answerErr == nil {
			for _, queen := range answer.Queens {
				check(answer.Board.Place(queen))
			}
			if !board.Equal(answer.Board) {
				t.Errorf("Parse gives %v, and Answer %v", board, answer.Board)
			}
		}
	})
}

// A writer writes a board in one form. It returns "" if the form cannot show that board.
type writer func(p puzzle, random *rand.Rand) string

func joinEach[T any](items []T, separator string, write func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = write(item)
	}
	return strings.Join(texts, separator)
}

func withoutBlocks(write writer) writer {
	return func(p puzzle, random *rand.Rand) string {
		if len(p.Blocked) > 0 {
			return ""
		}
		return write(p, random)
	}
}

func writeList(p puzzle, random *rand.Rand) string {
	open := pick(random, []string{"_", "-1", "null", "NaN"})
	separator := pick(random, []string{", ", " ", ",", ";", "\t", "\n"})
	list := joinEach(p.Columns, separator, func(col int) string {
		return strings.Replace(fmt.Sprint(col), "-1", open, 1)
	})
	if len(p.Columns) > 2 && len(p.Queens()) == 0 || open == "_" && separator != ", " && separator != "," {
		return "" // Without a comma, _ is also an empty square of a grid.
	}
	return fmt.Sprintf(pick(random, []string{"%s", "%s", "[%s]", "array([%s])", "q = [%s];"}), list)
}

func gridRows(p puzzle, queen, empty, separator string) []string {
	rows := strings.Fields(must(boardOf(p).Grid()))
	marks := strings.NewReplacer("Q", queen, ".", empty)
	for i, row := range rows {
		rows[i] = joinEach(strings.Split(row, ""), separator, marks.Replace)
	}
	return rows
}

func writeGrid(p puzzle, random *rand.Rand) string {
	marks := pick(random, [][2]string{{"Q", "."}, {"Q", "_"}, {"Q", "-"}, {"♛", "·"}, {"1", "0"}, {"Q", ""}})
	separator := pick(random, []string{"", " ", ",", ";", "\t", "|"})
	if marks[1] == "" && strings.Trim(separator, " |") == "" || marks[0] == "1" && len(p.Columns) == 1 {
		return "" // A lone 0 or 1 is a list or a size.
	}
	rows := gridRows(p, marks[0], marks[1], separator)
	if separator != "" && len(rows) > 1 && random.IntN(3) == 0 {
		heading := ""
		for i := range rows {
			heading += separator + string(rune('a'+i))
			rows[i] = fmt.Sprint(len(rows)-i, separator, rows[i])
		}
		rows = append([]string{heading}, rows...)
	}
	return strings.Join(rows, pick(random, []string{"\n", "\n", "\n\n"}))
}

func fen(columns []int) string {
	gap := func(length int) string { return strings.TrimPrefix(fmt.Sprint(length), "0") }
	return joinEach(columns, "/", func(col int) string {
		if col < 0 {
			return gap(len(columns))
		}
		return gap(col) + "Q" + gap(len(columns)-1-col)
	})
}

func writeSquares(format string, base int, separator string, squares []square) string {
	return joinEach(squares, separator, func(s square) string { return fmt.Sprintf(format, s.Row+base, s.Col+base) })
}

var writers = map[string]writer{
	"String": func(p puzzle, _ *rand.Rand) string { return boardOf(p).String() },
	"JSON":   func(p puzzle, _ *rand.Rand) string { return string(must(json.MarshalIndent(boardOf(p), "", " "))) },
	"list":   withoutBlocks(writeList),
	"grid":   writeGrid,
	"rows in JSON": func(p puzzle, _ *rand.Rand) string {
		return string(must(json.Marshal(gridRows(p, "Q", ".", ""))))
	},
	"flat grid": func(p puzzle, random *rand.Rand) string {
		if len(p.Columns) < 3 {
			return ""
		}
		separator := pick(random, []string{"", " ", ","})
		return strings.Join(gridRows(p, "Q", ".", separator), separator)
	},
	"position list": withoutBlocks(func(p puzzle, _ *rand.Rand) string {
		list, _ := boardOf(p).PositionList()
		if list == "" || list == "()" {
			return ""
		}
		return fmt.Sprintf("n = %d\n%s", len(p.Columns), list)
	}),
	"dictionary": withoutBlocks(func(p puzzle, _ *rand.Rand) string {
		return fmt.Sprintf("n = %d\n{%s}", len(p.Columns), writeSquares("%d: %d", 0, ", ", queensOf(p)))
	}),
	"algebraic": withoutBlocks(func(p puzzle, random *rand.Rand) string {
		name := func(s square) string { return fmt.Sprintf("%c%d", 'a'+s.Col, len(p.Columns)-s.Row) }
		return fmt.Sprintf("n = %d\n%s", len(p.Columns), joinEach(queensOf(p), pick(random, []string{" ", "\n"}), name))
	}),
	"FEN": withoutBlocks(func(p puzzle, _ *rand.Rand) string { return fen(p.Columns) + " w - - 0 1" }),
	"facts": func(p puzzle, _ *rand.Rand) string {
		queens := writeSquares("queen(%d,%d).", 1, " ", queensOf(p))
		blocks := writeSquares("block(%d,%d).", 1, "\n", boardOf(p).Blocked())
		return fmt.Sprintf("num(1..%d).\n%s\n%s", len(p.Columns), queens, blocks)
	},
	"CSPLib": func(p puzzle, _ *rand.Rand) string {
		queens := writeSquares("[%d,%d]", 0, ",\n", queensOf(p))
		blocks := writeSquares("[%d,%d]", 1, ",", boardOf(p).Blocked())
		return fmt.Sprintf("letting n = %d\nletting init = [%s]\nletting blocks = [%s]", len(p.Columns), queens, blocks)
	},
}

func queensOf(p puzzle) (queens []square) {
	for _, s := range p.Queens() {
		queens = append(queens, square(s))
	}
	return queens
}

func TestABoardIsReadBackOrRefusedButIsNeverAnother(t *testing.T) {
	t.Parallel()
	harmless := []string{"", "", "My puzzle\n", "Puzzle 1\n\n", "# from a book\n", "Board\n-----\n", "Title,,,\n"}
	for name, write := range writers {
		written, read := 0, 0
		forEach(t, 600, puzzlesUpTo(10), func(p puzzle, random *rand.Rand) string {
			if len(p.Columns) == 0 {
				return ""
			}
			if random.IntN(2) == 0 {
				p = p.Clone()
				clear(p.Blocked)
			}
			text := write(p, random)
			if text == "" {
				return ""
			}
			// Words above a board may put it in doubt, so only the bare texts must mostly be read.
			heading := pick(random, harmless)
			if heading == "" {
				written++
			}
			text = heading + text
			for reading, err := range (backtrack.Parser{}).All(text) {
				if err != nil {
					continue
				}
				if heading == "" {
					read++
				}
				if !boardOf(p).Equal(reading.Board) {
					return fmt.Sprintf("%s: %q is read as %q", name, text, reading.Board)
				}
			}
			return ""
		})
		if 2*read < written || written == 0 {
			t.Errorf("%s: only %d texts of %d are read", name, read, written)
		}
	}
}

// styles write the record of a solution, which has the given number in its text.
var styles = map[string]func(number int, solution []int) string{
	"list":      func(_ int, s []int) string { return joinEach(s, ", ", strconv.Itoa) },
	"spaced":    func(_ int, s []int) string { return joinEach(s, " ", strconv.Itoa) },
	"bracketed": func(_ int, s []int) string { return fmt.Sprint(s) },
	"labelled": func(n int, s []int) string {
		return fmt.Sprint("Solution ", n, ": ", joinEach(s, " ", strconv.Itoa))
	},
	"no colon": func(n int, s []int) string { return fmt.Sprint("Solution ", n, " ", s) },
	"named": func(n int, s []int) string {
		return fmt.Sprintf("Pupil%c,%s", 'a'+n, joinEach(s, ",", strconv.Itoa))
	},
	"FEN": func(_ int, s []int) string { return fen(s) },
	"grid": func(_ int, s []int) string {
		return must(must(backtrack.FromColumns(s)).Grid())
	},
}

func TestADamagedRecordIsNeverSkipped(t *testing.T) {
	t.Parallel()
	solutions := drain(must(backtrack.Search{}.Start(empty(7))))
	for name, style := range styles {
		forAll(t, 400, func(random *rand.Rand) string {
			records := make([]string, 3)
			for i := range records {
				records[i] = style(i+1, pick(random, solutions))
			}
			// The damage spares the start of a record, since a label alone is a title.
			damaged, want := random.IntN(len(records)), len(records)
			record := records[damaged]
			at := len(record) - 1 - random.IntN(9)
			switch random.IntN(3) {
			case 0:
				records[damaged] = record[:at]
			case 1:
				records[damaged], want = record+"\n"+record, want+1
			default:
				records[damaged] = record[:at] + pick(random, []string{" oops ", ",#REF!,", " 9 ", "WE"}) + record[at:]
			}
			text, got := strings.Join(records, "\n"), 0
			for _, err := range (parser{Size: 7}).Answers(text) {
				if got++; err != nil {
					return ""
				}
			}
			return diff(fmt.Sprintf("%s: the boards of %q", name, text), want, got)
		})
	}
}

func TestFollowingTheAdviceGivesTheBoardThatWasWritten(t *testing.T) {
	t.Parallel()
	advised := 0
	for name, write := range writers {
		forEach(t, 300, puzzlesUpTo(8), func(p puzzle, random *rand.Rand) string {
			if len(p.Columns) < 2 { // FEN needs a slash.
				return ""
			}
			text := write(p, random)
			remark := pick(random, []string{"", "As agreed\n", "# columns 0-7\n"})
			var refusal *backtrack.ParseError
			if _, err := backtrack.ParseBoard(remark + text); text == "" || !errors.As(err, &refusal) {
				return ""
			}
			isMet := refusal.Remedies == nil
			for _, remedy := range refusal.Remedies {
				if remedy.Name == "Parser.Size" && remedy.Value == "" {
					remedy.Value = fmt.Sprint(len(p.Columns))
				}
				if remedy.Name != "Parser.All" {
					reading, _ := parserWith(remedy).Parse(remark + text)
					isMet = isMet || boardOf(p).Equal(reading.Board)
					advised++
				}
			}
			return diff(fmt.Sprintf("%s: %q is refused with advice that works: %v", name, remark+text, refusal), true,
				isMet)
		})
	}
	expect(t, "many texts get advice", true, advised > byEffort(5, 50, 50))
}
