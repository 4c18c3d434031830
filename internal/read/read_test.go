package read_test

import (
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

type parser = backtrack.Parser

func TestATextIsReadAsItsWriterMeantIt(t *testing.T) {
	t.Parallel()
	const solution = "1, 3, 0, 2"
	queensFromOne := parser{Pairs: "queens", FromOne: true, Size: 4}
	for _, c := range []struct {
		parser
		text, want string
	}{
		{parser{}, "num(0..3). queen(0,1).", "1, _, _, _"},
		{parser{}, "#const n=4.\nrow(0..n-1).\nq(0,1).", "1, _, _, _"},
		{parser{}, "num(0). num(1). num(2). block(0,0).", "#..\n...\n..."},
		{parser{}, "num(1).\nnum(2).\nnum(3).", "_, _, _"},
		{parser{FromZero: true}, "num(4). queen(0,1).", "1, _, _, _"},
		{parser{}, "num(1..4).\n\nqueen(1,2).\n\nqueen(2,4).", "1, 3, _, _"},

		{parser{Pairs: "queens", FromZero: true}, "4 2\n0 1\n1 3", "1, 3, _, _"},
		{parser{Pairs: "blocked", FromZero: true, Size: 2}, "2 1\n0 0", "#.\n.."},
		{queensFromOne, "4 3\n1 2\n2 4\n3 1", solution},
		{parser{Pairs: "blocked", FromOne: true, Size: 2}, "2 1\n1 1\n2 2\n1 2", "##\n##"},

		{parser{}, "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0", solution},
		{parser{}, "[0,1,0,0,0,0,0,1,1,0,0,0,0,0,1,0]", solution},
		{parser{}, ".Q.....QQ.....Q.", solution},
		{parser{}, strings.Join(strings.Split("0100000110000010", ""), "\n"), solution},
		{parser{Size: 2}, "0 1 0 0", "1, _"},

		{parser{}, `{"status":"solved","solutions":[[1,3,0,2]],"nodes":3}`, solution},
		{parser{}, `[{"size":2,"queens":[[0,1]]}]`, "1, _"},
		{parser{}, "array([1, 3, 0, 2], dtype=int32)", solution},
		{parser{}, "Board([1, 3, 0, 2])", solution},
		{parser{}, "Node(state=(1, 3, 0, 2))", solution},
		{parser{}, "array('i', [1, 3, 0, 2])", solution},
		{parser{}, "[np.int64(1), np.int64(3), np.int64(0), np.int64(2)]", solution},
		{parser{}, "<Node (1, 3, 0, 2)>", solution},
		{parser{}, "Qs = [2, 4, 1, 3] .", solution},
		{parser{}, "It's here: _, 3, 0, 2", "_, 3, 0, 2"},
		{parser{}, "<1, 3, 0, 2>", solution},
		{parser{}, "1,3,0,2\r\n,,,\r\n,,,\r\n", solution},
		{parser{}, "Report,,,\r\n,,,\r\n1,3,0,2\r\n", solution},
		{parser{}, "List(1, 3, 0, 2)", solution},
		{parser{}, "- **Solution:** `[1, 3, 0, 2]`", solution},
		{parser{}, "1.0e+00\n3.0e+00\n0.0e+00\n2.0e+00", solution},
		{parser{}, "\t1\t3\t0\t2\t\t", solution},
		{parser{}, `Ann,"[1, 3, 0, 2]"`, solution},
		{parser{}, "Solution # 1\nQ = queen\n. Q . .\n. . . Q\nQ . . .\n. . Q .", solution},
		{parser{}, "Q3: N-Queens\nSolution 1 [1, 3, 0, 2]", solution},
		{parser{}, "1 3 0 2\nN = 4", solution},
		{parser{}, "Q3\nRun 1 of 2\n1 3 0 2\nNodes: 26 Backtracks: 4", solution},
		{parser{}, "Solution found!\nSolution [1, 3, 0, 2]", solution},
		{parser{}, "No.1\n.Q..\n...Q\nQ...\n..Q.", solution},
		{queensFromOne, "Queen: (1, 2)\nQueen: (2, 4)", "1, 3, _, _"},
		{parser{}, "1\t0\t0\t\n0\t0\t1\t\n0\t0\t0\t", "0, 2, _"},
		{parser{}, "#\n# Q = queen, # = blocked\n#\n.Q\n#.", ".Q\n#."},
		{parser{}, "Homework 3 on 4 queens, 12 May 2026\nPuzzle one: 1, _, _, _", "1, _, _, _"},
		{parser{FromOne: true}, "0 0 1 0 0 0 0 0 0", "_, _, 0, _, _, _, _, _, _"},
		{queensFromOne, "Board 7: (1,2), (2,4), (3,1), (4,3)", solution},
		{queensFromOne, "Queen 1: (1, 2)\nQueen 2: (2, 4)", "1, 3, _, _"},
		{parser{}, "Columns 1 and 2:\n\n  2 4\n\nColumns 3 and 4:\n\n  1 3", solution},
		{parser{}, "sep=;\nMine;;;\n;;;\n;Q;;\n;;;Q\nQ;;;\n;;Q;\n;;;", solution},
		{parser{}, "4,,,\n,Q,,\n,,,\n,,,\n,,,", "1, _, _, _"},
		{parser{}, `{"Size": 4, "Queens": [[0,1]]}`, "1, _, _, _"},
		{parser{}, ",,a,b\n,2,,Q\n,1,,", "1, _"},
		{parser{}, ".Q..\n...Q\n\nQ...\n..Q.", solution},
		{parser{}, "# a puzzle from a book\nn = 4\nb4", "1, _, _, _"},
		{parser{}, "### 4 queens\n\n1, _, _, _", "1, _, _, _"},
		{parser{}, "#100\n0001\n1000\n0010", "#Q..\n...Q\nQ...\n..Q."},
		{parser{}, "Date: 05/01/2024\nConflicts: []\n=== N = 4 ===\n#1: 1,3,0,2\n0.003s", solution},
		{parser{}, "# Q is a queen\n.Q\n..", "1, _"},
		{parser{}, "| . | **Q** |\n| . | . |", "1, _"},
		{parser{}, "nil\n3\n?\n2", "_, 3, _, 2"},
		{parser{}, "0E+00,1E+00\n0E+00,0E+00", "1, _"},
		{parser{}, "num(1..2).\nblocked(1,2).", ".#\n.."},
		{parser{Empty: "_"}, "1, 3, _, _", "1, 3, _, _"},
	} {
		reading, err := c.Parse(c.text)
		if err != nil || reading.Board.String() != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.text, reading.Board, err, c.want)
		}
	}
}

func TestBoardsAreNeitherMergedNorLost(t *testing.T) {
	t.Parallel()
	const both = "1, 3, 0, 2|2, 0, 3, 1"
	for _, c := range []struct {
		parser
		text, want string
	}{
		{parser{}, "num(1..3). q(1,1).\nnum(1..3). q(2,3).", "0, _, _|_, 2, _"},
		{parser{Size: 3}, "Board 1: a3\nBoard 2: c2", "0, _, _|_, 2, _"},
		{parser{Size: 3}, "a3\n\nc2", "0, _, _|_, 2, _"},
		{parser{Size: 3}, "a3,\r\n,\r\nc2,", "0, _, _|_, 2, _"},
		{parser{Size: 3}, "['a3']\n['c2']", "0, _, _|_, 2, _"},
		{parser{Size: 3}, `[["a3"],["c2"]]`, "0, _, _|_, 2, _"},
		{parser{}, "1,3,0,2\r\n,,,\r\n2,0,3,1\r\n", both},
		{parser{}, "[]\n[0]\n[]", "[]|0|[]"},
		{parser{}, "[0]\n[]\n[]", "0|[]|[]"},
		{parser{}, "[array([1, 3, 0, 2]), array([2, 0, 3, 1])]", both},
		{parser{}, "[<Node (1, 3, 0, 2)>, <Node (2, 0, 3, 1)>]", both},
		{parser{}, "[[[0,1],[0,0]],[[0,0],[1,0]]]", "1, _|_, 0"},
		{parser{Pairs: "queens", FromZero: true, Size: 2}, "[[[0,1]],[[1,0]]]", "1, _|_, 0"},
		{parser{}, ",\n,\n\n,\n,\n\n,\n,\n", "_, _|_, _|_, _"},
		{parser{}, ",\n,\n\n,\n,\n\n1,3,0,2\n", "_, _|_, _|1, 3, 0, 2"},
		{parser{}, "1,3,0,2\n\n,,\n,,\n,,\n\n2,0,3,1", "1, 3, 0, 2|_, _, _|2, 0, 3, 1"},
		{parser{}, "[[],[]]", "[]|[]"},
		{parser{}, "N = 4\nBoard size: 4x4\n1 3 0 2\n2 0 3 1\nSize: 4", both},
		{parser{Pairs: "queens", FromZero: true, Size: 2}, "Board 1: (0,1)\nBoard 2: (1,0)", "1, _|_, 0"},
		{parser{Pairs: "queens", FromZero: true, Size: 4}, "0 1\n1 3\n2 0\n3 2\n0 2\n1 0\n2 3\n3 1", both},
		{parser{}, "8\n\n9", "_, _, _, _, _, _, _, _|_, _, _, _, _, _, _, _, _"},
		{parser{}, "1\n3\n0\n2\n\n2\n0\n3\n1", both},
		{parser{}, "Seed: 2\nFirst: 1 3 0 2\nSecond: 2 0 3 1\nConflicts: 0", both},
		{parser{}, ",a,b\n2,,Q\n1,,\n,,\n,a,b\n2,,\n1,Q,", "1, _|_, 0"},
		{parser{}, "n = 2\na2\n\nn = 3\n\nn = 2\nb2", "0, _|_, _, _|1, _"},
		{parser{Size: 4}, "2413\n3142", both},
		{parser{Size: 4}, "Case 1:\n2413\nCase 2:\n3142", both},
		{parser{}, "0100000110000010\n0010100000010100", both},
		{parser{}, "_, _, _\n_, _, _", "_, _, _|_, _, _"},
		{parser{}, `{"solutions":[[1,3,0,2],[2,0,3,1]]}`, both},
		{parser{}, "[\n {\"size\": 1},\n {\"size\": 2}\n]", "_|_, _"},
	} {
		var got []string
		for reading, err := range c.All(c.text) {
			if err != nil {
				t.Errorf("%q: %v", c.text, err)
			}
			got = append(got, reading.Board.String())
		}
		if strings.Join(got, "|") != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestALoneNumberIsNotTheSizeOfABoardFurtherDown(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]bool{
		"5\n0 2 4 1 3\n\n1 3 0 2":        false,
		"5\n1 3 0 2\n\n0 2 4 1 3":        true,
		"n = 5\nn = 4\n1 3 0 2\n2 0 3 1": true,
	} {
		isRefused := false
		for _, err := range (parser{}).All(text) {
			isRefused = isRefused || err != nil && strings.Contains(err.Error(), "line 1 has 5, which is neither")
		}
		if isRefused != want {
			t.Errorf("%q: the number is refused: %v, want %v", text, isRefused, want)
		}
	}
}

func TestANameOfTwoLettersIsAWordUnlessItIsASquare(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"Qi\t1 3 0 2", "QA\n1 3 0 2", "# 4 Qs\n1 3 0 2", "n = 4\nQb4 Qd3 Qa2 Qc1"} {
		if board, err := backtrack.ParseBoard(text); err != nil || board.List() != "1, 3, 0, 2" {
			t.Errorf("%q: got %v, %v", text, board, err)
		}
	}
}

func TestARefusalNamesTheRealCause(t *testing.T) {
	t.Parallel()
	for text, words := range map[string]string{
		`{"Solver": "clingo version 5.6.2", "Call": []}`: `unknown field "Call"`,
		`{"size": 4, "about": {"by": "me"}}`:             `unknown field "about"`,
		`{"status":"exhausted","solutions":[]}`:          "has no board",
		`{"solutions":[[1,3,0,2]],"blocked":[[0,1]]}`:    `unknown field "solutions"`,
		`[{"size":4},null]`:                              "line 1",
		"row(1..8). col(1..6).":                          "ranges differ",
		"num(1..8). num(1..6).":                          "one num(1..8)",
		"num(8). num(6).":                                "one num(1..8)",
		"15863724\n16837425":                             "Parser.Size = 8",
		`{}`:                                             `without a "size"`,
		`{"solutions":[[0]],"solutions":[[1,3,0,2]]}`:    `"solutions" twice`,
		"x, x, x, 0, 2, 4, 1, 3":                         "line 1 has x where a number belongs",
		"3\t\t\t\t\t\t\t":                                "line 1 has an empty field",
		"7\n1 3 0 2":                                     "line 1 has 7, which is neither",
		"n = 8\n# blocked\n\nd5":                         "line 2 may say what the squares are",
		"n = 8\nd5 # blocked":                            "line 2 may say what the squares are",
		"1\x003\x00":                                     "byte order mark",
		"\xb7 Q\n\xb7 \xb7":                              "save the file as UTF-8",
		",,,\n,,,\n,,,\n,,,Q\n,Q,,":                      "4 squares wide, and which is 5 high",
		"a b c d\n. Q .\n. . .\n. . .":                   "4 labelled columns, but 3 rows",
		"`\n1 3 0 2":                                     "line 1",
		"3) 2\n4) 4\n1) 1\n2) 3":                         "line 2 has a label that is not",
		"1\n3\n0\n2\n#REF!":                              "line 5",
		"-\n1\n3\n0\n2":                                  "line 1",
		"# blocked squares\nn = 4\nb4":                   "line 1 may say what the squares are",
		"# columns 1-4\n2, _, _, _":                      "line 1 may say what the numbers count from",
		"Board 1-based\n2, _, _, _":                      "line 1 may say what the numbers count from",
		"Queens 1-4\n2, _, _, _":                         "line 1 may say what the numbers count from",
		"Al: 1 3 0 2\nBo: none at all\nCy: 2 0 3 1":      "line 2 mixes words",
		"1. [1, 3, 0, 2]\n2. error":                      "line 2 mixes words",
		"n = 4\n{0: 1, 4: 2}":                            "a key that is off a board of size 4",
		"{0: 1, 0: 1}":                                   "has a key twice",
		"n = 6\n# forbidden positions\nc2":               "line 2 may say what the squares are",
		"# represents a queen\n.#.\n...\n...":            "line 1 may say what # means",
		".Q\n..\nBlocked:1,0":                            "line 3 may say that the board has more",
		".Q\n..\nBlocked: 1-0":                           "line 3 may say that the board has more",
		"d4 =\nnum(1..5). q(2,4)":                        "line 2 may say that the board has more",
		"Puzzle for 5 queens\n2, _, _, _":                "line 1 may say what the numbers count from",
		"# is a queen\n.#.\n...\n...":                    "line 1 may say what # means",
		"n = 8\n# queens\nc2\n# forbidden\nf6":           "line 4 may say what the squares are",
		"n = 8\nQueens\n# not\nc2\n# test\nf6":           "line 3 may say what the squares are",
		".Q\n..\nNot row 1, column 0":                    "line 3 may say that the board has more",
		"1,3,0,2\n0,1,#REF!,3":                           "line 2 mixes words",
		"1 2 4 1 3\n2 3 1 4 2":                           "line 1 may start with the number of its list",
		"id,row 1,row 2,row 3,row 4\n0,2,4,1,3":          "line 2 may start with the number of its list",
		"0 1 0\n0 0 1\n1 0 0\nTrue":                      "line 4 is unlike the line above",
		"num(2..7).":                                     "do not start at 0 or 1",
		"[[1, 3, 0, 2], [2, 0, 3, 1]":                    "a list holds only numbers",
		"num(1..4).\nnum(1..4).":                         "more than one board",
		"04/4/4/4 w":                                     "04, which is no number of empty squares",
		"[1\n3\n0\n2":                                    "line 4 does not end with the bracket",
		"1\n3\n\n0":                                      "line 4 follows a blank line inside a list",
		`{"size": 4, "blocked": [[1,4]]}`:                "line 1: square (1,4): column 4 is off a board of size 4",
		"num(1..4). block(0,1).":                         "row -1 is off a board of size 4",
		"n = 8\n# mine\nQueens:\n# Board\nc2\n# not\nf6": "line 6 may say what the squares are",
		"n = 4\ne4":                                      "e4, which is off a board of size 4",
		"n = 4\nd5":                                      "d5, which is off a board of size 4",
	} {
		if _, err := backtrack.ParseBoard(text); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: got %v, want %q", text, err, words)
		}
	}
}
