package read

import (
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	emptyMarks  = "._-0"
	squareMarks = "Qq1#" + emptyMarks

	// maxGridLines is more than the largest grid has, with a rule under each row.
	maxGridLines = 10_000
)

// readGrid reads a picture of the board, with a symbol or a blank cell for
// each square.
func (r *reader) readGrid(lines []line) error {
	first := lines[0]
	if lines = oneRowPerLine(lines); len(lines) > maxGridLines {
		return first.blame(r.board.Start(len(lines), true))
	}
	if i := slices.IndexFunc(lines, func(l line) bool { return len(l.text) > 100*(len(lines)+maxTitle) }); i >= 0 {
		return lines[i].fail("is too long for a row of a grid, and is no other known form: %s", short(lines[i].text))
	}
	lines, err := withoutFrame(lines)
	if err != nil {
		return err
	}
	rows := splitRows(lines)
	for i := 0; i < len(rows) && strings.ContainsAny(r.marks(), digits); i++ {
		rows[i].text = strings.Map(r.digitMeaning, rows[i].text)
	}
	if len(rows) == 0 || len(rows) == 1 && len(rows[0].text) > 4 && hasWords(first.text) {
		return first.fail("is not a board in any known form: %s", short(first.text))
	}
	if err := checkSymbols(rows); err != nil {
		return err
	}
	if err := checkSquare(rows); err != nil {
		return err
	}
	const sayOnes = "if 1 is no queen, give -blocked 1, or -empty 1 -blocked 0"
	hasOnes := rowsHave(rows, "1")
	if hasOnes {
		if err := r.checkHeading(sayOnes); err != nil {
			return err
		}
	}
	r.doubtHashes(rows)
	if err := r.start(rows[0], len(rows), true); err != nil {
		return err
	}
	for row, l := range rows {
		for col := range len(l.text) {
			if err := r.putSymbol(l, l.text[col:col+1], row, col); err != nil && hasOnes {
				return advise(err, sayOnes)
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}

func (o Options) digitMeaning(c rune) rune {
	if c < '0' || c > '9' {
		return c
	}
	return o.meaning(c)
}

func rowsHave(rows []line, symbols string) bool {
	return slices.ContainsFunc(rows, func(l line) bool { return strings.ContainsAny(l.text, symbols) })
}

// doubtHashes notes a grid whose # may not be blocked squares.
func (r *reader) doubtHashes(rows []line) {
	if len(rows) < 2 || r.Blocked != "" || !rowsHave(rows, "#") {
		return
	}
	if !rowsHave(rows, emptyMarks) {
		r.doubt("every square without a queen is read as blocked; if # is an empty square, give -empty '#'")
	}
	rays := map[[2]int]bool{}
	for row, l := range rows {
		if col := strings.Index(l.text, "#"); countAny(l.text, "#Qq1") == 1 && col >= 0 {
			rays[[2]int{0, col}], rays[[2]int{1, row + col}], rays[[2]int{2, row - col}] = true, true, true
		}
	}
	if len(rays) == 3*len(rows) {
		r.doubt("the # marks are read as blocked squares, but would be a solution; if they are queens, give -queen '#'")
	}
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
		} else if strings.Contains(l.text, delimiter) || !isBlank(l) {
			for cell := range strings.SplitSeq(withoutBorder(l.text, delimiter), delimiter) {
				if cell = strings.TrimFunc(cell, isSeparator); cell == "" {
					cell = "."
				}
				squares.WriteString(symbolsOf(cell))
			}
		}
		if squares.Len() > 0 {
			rows = append(rows, l.with(data, squares.String()))
		}
	}
	return rows
}

// blankCellDelimiter returns what separates the cells of a grid that leaves its
// empty squares blank. It returns "" if the grid has a mark for them, since then
// the symbols alone tell the squares.
func blankCellDelimiter(lines []line) string {
	isMarked := isFull(lines)
	for _, token := range tokens(lines...) {
		if isMarked = isMarked || strings.ContainsAny(symbolsOf(token), emptyMarks); isMarked {
			break
		}
	}
	// One row with several cells is no board of size 1.
	if isMarked && (len(lines) > 1 || !hasEmptyField(lines[0].text) && !strings.HasSuffix(lines[0].text, ",")) {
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
	case len(token) == 1:
		return token
	case strings.EqualFold(token, "true"):
		return "1"
	case strings.EqualFold(token, "false"), len(token) > 2 && isOpenRow(token):
		return "0"
	}
	if whole := wholePart(token); whole == "0" || whole == "1" {
		return whole
	}
	return token
}

func checkSymbols(rows []line) error {
	lettered, underscored := rowsHave(rows, "Qq"), rowsHave(rows, "_")
	for _, l := range rows {
		if rest := strings.TrimLeft(l.text, squareMarks); rest != "" {
			return l.noSquare(firstRune(rest))
		}
		if underscored && strings.Contains(l.text, "0") {
			return l.fail("has 0 in a grid whose empty squares are _; put brackets around a list that spans lines")
		}
		if lettered && strings.Contains(l.text, "1") {
			return l.fail("has 1 in a grid whose queens are Q: say what it is with -blocked 1 or -empty 1")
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
	why := "which is no square: write Q for a queen, . for an empty square or # for a blocked one"
	switch symbol {
	case "*", "@":
		why = "a queen to some and a blocked square to others: write Q or #"
	case "X", "x":
		why = "an empty square to some and a blocked one or a queen to others: write . or # or Q"
	case "O", "o":
		why = "an empty square to some and a queen to others: write . or Q"
	}
	return l.fail("has %s, %s, or say which with -queen, -blocked or -empty", short(symbol), why)
}

func firstRune(s string) string {
	_, width := utf8.DecodeRuneInString(s)
	return s[:width]
}
