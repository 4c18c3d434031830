package backtrack_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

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
