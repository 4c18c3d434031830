package read

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const emptyMarks = "._-0"

// readGrid reads a picture of the board, with a symbol or a blank cell for
// each square.
func (r *reader) readGrid(lines []line) error {
	first := lines[0]
	lines, err := withoutFrame(oneRowPerLine(lines))
	if err != nil {
		return err
	}
	rows := splitRows(lines)
	if len(rows) == 0 {
		return first.fail("is not a board in any known form: %s", short(first.text))
	}
	if err := checkSymbols(rows); err != nil {
		return err
	}
	if err := checkSquare(rows); err != nil {
		return err
	}
	if err := r.start(rows[0], len(rows), true); err != nil {
		return err
	}
	for row, l := range rows {
		for col := range len(l.text) {
			if err := r.putSymbol(l, l.text[col:col+1], row, col); err != nil {
				return err
			}
		}
	}
	return nil
}

// splitRows returns the rows with one character for each square, and no others.
func splitRows(lines []line) []line {
	delimiter := blankCellDelimiter(lines)
	var rows []line
	for _, l := range lines {
		var squares strings.Builder
		if delimiter == "" {
			for _, token := range tokens(l) {
				squares.WriteString(symbolsOf(token))
			}
		} else if strings.Contains(l.text, delimiter) || strings.TrimSpace(l.text) != "" {
			for cell := range strings.SplitSeq(withoutBorder(l.text, delimiter), delimiter) {
				if cell = strings.TrimFunc(cell, isSeparator); cell == "" {
					cell = "."
				}
				squares.WriteString(symbolsOf(cell))
			}
		}
		if squares.Len() > 0 {
			rows = append(rows, line{l.number, squares.String()})
		}
	}
	return rows
}

// blankCellDelimiter returns what separates the cells of a grid that leaves its
// empty squares blank. It returns "" if the grid has a mark for them, since then
// the symbols alone tell the squares.
func blankCellDelimiter(lines []line) string {
	for _, token := range tokens(lines...) {
		if strings.ContainsAny(symbolsOf(token), emptyMarks) {
			return ""
		}
	}
	if isFull(lines) {
		return ""
	}
	for _, delimiter := range []string{"|", ";", ",", "\t"} {
		if slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.text, delimiter) }) {
			return delimiter
		}
	}
	return ""
}

// isFull reports whether every square has a queen or a block, so that no cell is blank.
func isFull(lines []line) bool {
	for _, l := range lines {
		symbols := 0
		for _, token := range tokens(l) {
			symbols += len(token)
		}
		if symbols != len(lines) {
			return false
		}
	}
	return len(lines) > 0 && !strings.Contains(lines[0].text, "\t\t")
}

// withoutBorder drops the bars at both ends of a boxed row.
func withoutBorder(text, delimiter string) string {
	if delimiter != "|" {
		return text
	}
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
}

// symbolsOf spells a token with one character for each square.
func symbolsOf(token string) string {
	switch {
	case strings.EqualFold(token, "true"):
		return "1"
	case strings.EqualFold(token, "false"), len(token) > 2 && isOpenRow(token):
		return "0"
	case wholePart(token) == "0", wholePart(token) == "1":
		return wholePart(token)
	}
	return token
}

func checkSymbols(rows []line) error {
	lettered := slices.ContainsFunc(rows, func(l line) bool { return strings.ContainsAny(l.text, "Qq") })
	underscored := slices.ContainsFunc(rows, func(l line) bool { return strings.Contains(l.text, "_") })
	for _, l := range rows {
		if rest := strings.TrimLeft(l.text, "Qq1#"+emptyMarks); rest != "" {
			return l.noSquare(firstRune(rest))
		}
		if underscored && strings.Contains(l.text, "0") {
			return l.fail("has 0 in a grid whose empty squares are _; put brackets around a list that spans lines")
		}
		if lettered && strings.Contains(l.text, "1") {
			return l.fail("has 1 in a grid whose queens are Q")
		}
	}
	return nil
}

func checkSquare(rows []line) error {
	width := len(rows[0].text)
	if slices.ContainsFunc(rows, func(l line) bool { return len(l.text) == len(rows) }) {
		width = len(rows)
	}
	for _, l := range rows {
		if len(l.text) != width {
			return l.fail("has %d squares, not %d", len(l.text), width)
		}
	}
	if width != len(rows) {
		return rows[len(rows)-1].fail("ends a grid %d squares wide and %d high, but a board is square: "+
			"look for a lost or extra row, or a separator at the end of each", width, len(rows))
	}
	return nil
}

func (r *reader) putSymbol(l line, symbol string, row, col int) error {
	switch symbol {
	case "Q", "q", "1":
		return l.blame(r.board.Queen(row, col))
	case "#":
		return l.blame(r.board.Block(row, col))
	case ".", "_", "-", "0":
		return nil
	}
	return l.noSquare(symbol)
}

func (l line) noSquare(symbol string) error {
	switch symbol {
	case "*", "@":
		return l.fail("has %s, a queen to some and a blocked square to others: write Q or #", symbol)
	case "X", "x":
		return l.fail("has %s, an empty square to some and a blocked one or a queen to others: write . or # or Q", symbol)
	case "O", "o":
		return l.fail("has %s, an empty square to some and a queen to others: write . or Q", symbol)
	}
	return l.fail("has %s, which is no square: write Q for a queen, . for an empty square or # for a blocked one", short(symbol))
}

func firstRune(s string) string {
	_, width := utf8.DecodeRuneInString(s)
	return s[:width]
}
