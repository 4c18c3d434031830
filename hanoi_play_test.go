package backtrack_test

import (
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

func TestTheRefereeReadsWhatIsWritten(t *testing.T) {
	for _, names := range [][]string{
		{"L", "C", "R"}, {"a", "A", "aa"}, {"ab", "c", "de"}, {"tower", "tower-2", "tower-3"}, {"1", "2", "10"}, {"left peg", "<b>&", `"é"`, "peg 4"}, {"from", "to", "disk"}, {"{", "x,", strings.Repeat("y", 100)},
	} {
		start, goal := towers(13, len(names), 0, 2)
		check(start.SetPegNames(names...))
		h := must(backtrack.NewHanoiBetween(start, goal))
		for notation := range backtrack.NotationPrinted + 1 {
			var text strings.Builder
			check(h.Write(&text, notation))
			position := start.Clone()
			if moves, err := position.Play(strings.NewReader(text.String())); moves != h.Len() || err != nil || !position.Equal(goal) {
				t.Errorf("%q, notation %d: %d moves, %v", names, notation, moves, err)
			}
		}
	}
}

func TestTheReferee(t *testing.T) {
	for text, c := range map[string]struct {
		moves uint64
		kind  error
		words string
	}{
		"":                                   {0, nil, ""},
		"\ufeffl->c\r\n\r\nL → R;C to R\r\n": {3, nil, ""},
		"[('L', 'C'), ('L', 'R')]":           {2, nil, ""},
		"1. Move disk 1 from peg L to peg C.\n2) disc 2: L => R":                 {2, nil, ""},
		`{"count": "9", "moves": [{"disk": 1, "from": "L", "to": "C"}], "a": 1}`: {1, nil, ""},
		` [ {"from": "L", "to": "C"}]`:                                           {1, nil, ""},
		"\xff\xfeL\x00 \x00C\x00":                                                {1, nil, ""},

		"L -> C\nL -> C\nL -> X":                {1, backtrack.ErrIllegal, "move 2, L -> C, is illegal: disk 2 cannot lie on the smaller disk 1"},
		"C -> R":                                {0, backtrack.ErrIllegal, "move 1, C -> R, is illegal: peg C has no disk"},
		"Move disk 2 from L to C":               {0, backtrack.ErrIllegal, "is 1, not 2"},
		`[{"disk": 2, "from": "L", "to": "C"}]`: {0, backtrack.ErrIllegal, "is 1, not 2"},
		"L -> C\r\nL -> X":                      {1, backtrack.ErrInvalid, `line 2 has "X"`},
		"R from L":                              {0, backtrack.ErrInvalid, `"from L"`},
		"(L, C, R)":                             {0, backtrack.ErrInvalid, "not two pegs"},
		"L C\n2. Move from":                     {1, backtrack.ErrInvalid, "line 2"},
		"L C\ndisk 2":                           {1, backtrack.ErrInvalid, "line 2"},
		"disk 0 L C":                            {0, backtrack.ErrInvalid, "count from 1"},
		"disk 2 disk 1 L C":                     {0, backtrack.ErrInvalid, "line 1"},
		"disk 0000000012 L C":                   {0, backtrack.ErrIllegal, "not 12"},
		"- L C\n* L R":                          {2, nil, ""},
		`[{"disk": 0, "from": "L", "to": "C"}]`: {0, backtrack.ErrInvalid, "count from 1"},
		`[{"disc": 2, "from": "L", "to": "C"}]`: {0, backtrack.ErrIllegal, "not 2"},
		`{"moves": [["L", "C"]]}`:               {0, backtrack.ErrInvalid, "must be such as"},
		"L -> C -> R -> L":                      {0, backtrack.ErrInvalid, "line 1 has"},
		"C <- L":                                {0, backtrack.ErrInvalid, "line 1 has"},
		"LC":                                    {0, backtrack.ErrInvalid, "line 1 has"},
		"L\nC":                                  {0, backtrack.ErrInvalid, "line 1 has a move that is not"},
		"L -> C\nL ->":                          {1, backtrack.ErrInvalid, "line 2 has a move that is not"},
		`{"moves": [{"from": "L", "to": "C"}`:   {1, backtrack.ErrInvalid, "JSON"},
		`{"moves": [{"from": "L", "to": "C R"}]}`: {0, backtrack.ErrInvalid, "the pegs are L, C, R"},
		`{"count": "3"}`:             {0, backtrack.ErrInvalid, `one list of "moves"`},
		`{"moves": [], "moves": []}`: {0, backtrack.ErrInvalid, ""},
		`{"moves": 3}`:               {0, backtrack.ErrInvalid, ""},
		`{"moves": []} L -> C`:       {0, backtrack.ErrInvalid, "goes on after"},
	} {
		moves, err := must(backtrack.NewTower(3, 3, 0)).Play(strings.NewReader(text))
		if expect(t, text, c.moves, moves); c.kind != nil {
			wantError(t, err, c.kind, c.words)
		} else if err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestTheRefereeKeepsNoMoves(t *testing.T) {
	var text strings.Builder
	check(must(backtrack.NewHanoi(16)).Write(&text, backtrack.NotationList))
	if allocations := testing.AllocsPerRun(1, func() { must(must(backtrack.NewTower(16, 3, 0)).Play(strings.NewReader(text.String()))) }); allocations > 150 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestPegNamesThatAreRefused(t *testing.T) {
	p := must(backtrack.NewTower(1, 3, 0))
	for names, words := range map[string]string{"a,b": "number of names is 2", "a,,c": "name 2 is empty", "a,b,a": "repeated", "a,b,c\nd": "one line", "a,b,\xff": "UTF-8"} {
		wantError(t, p.SetPegNames(strings.Split(names, ",")...), backtrack.ErrInvalid, words)
	}
	wantError(t, p.SetPegNames("a", "b", strings.Repeat("c", 101)), backtrack.ErrTooLarge, "limit is 100")
	expect(t, "name", "L", p.PegName(0))
	names := []string{"a", "b", "a b"}
	check(p.SetPegNames(names...))
	names[2] = "c"
	wantError(t, errOf(p.Play(strings.NewReader("a b"))), backtrack.ErrInvalid, "cannot be told from")
}
