package read

// A picture of the board, with a symbol or a blank cell for each square.

import (
	"cmp"
	"slices"
	"strings"
)

// maxGridLines is more than the largest grid has, with a rule under each row.
const maxGridLines = 10_000

// claimsRow takes column labels, and rows in the user's own marks.
func claimsRow(text string, s settings) bool {
	if s.marks() == "" {
		return isColumnLabels(text)
	}
	row := s.respellRow(head(text))
	isSquares := row != head(text) && strings.Trim(squaresOf(row), squareMarks+digits[2:]+":)") == ""
	return isSquares || isColumnLabels(text)
}

// gridExtent ends a grid at the first place where it could, and is square. A
// grid that never is ends at the first gap after its second line.
func gridExtent(lines []line, s settings) int {
	if len(lines) == 1 {
		return 1
	}
	second := lines[1].text
	width := max(len(squaresOf(second)), countKind(second, delimiter))
	mostLines := min(len(lines), 2*width+6, maxGridLines) // with a rule under each row, and labels
	closed := untilClosed(lines[:mostLines])
	triesLeft := 4 + 100/(width+1)*4
	for n := 1; n < mostLines && triesLeft > 0; n++ {
		isClosed := n == closed && (n > 1 || countKind(head(lines[0].text), opening) > 0)
		isWorthATry := n == 1 || n >= width/4
		if !isWorthATry || !isClosed && !mayEndGrid(lines[n-1], lines[n], s) {
			continue
		}
		triesLeft--
		if !s.isSquare(lines[:n]) {
			continue
		}
		isAlone := n+1 == len(lines) || lines[n+1].afterGap
		if isAlone && s.isSquare(lines[:n+1]) {
			return n + 1 // the frame goes on
		}
		return n
	}

	mayBeLabels := formOf(lines[1:], s).isGrid
	firstGap := countUntil(lines, func(l line) bool { return l.afterGap && (l != lines[1] || !mayBeLabels) })
	if firstGap == len(lines) || len(lines) == mostLines && s.isSquare(lines) {
		return len(lines)
	}
	return firstGap
}

// mayEndGrid reports whether next could start another board.
func mayEndGrid(above, next line, s settings) bool {
	if len(next.text) == len(above.text) && !next.afterGap && !isEmptyRow(next) && !isEmptyRow(above) {
		return false
	}
	isSize := isLoneNumber(next) && len(above.text) > len(next.text)+1
	isAfterEmptyRow := isEmptyRow(above) && !isEmptyRow(next)
	return next.afterGap || isSize || isAfterEmptyRow || isWholeList(next.text, s) || isFEN([]line{next}, s)
}

func (s settings) isSquare(lines []line) bool {
	rows, err := s.gridRows(lines)
	return err == nil && len(rows) > 1 && checkSquare(rows) == nil
}

func (r *reader) readGrid(lines []line) error {
	if len(lines) > maxGridLines && !startsWith(lines[0].text, opening) {
		return lines[0].blame(r.board.Start(len(lines), true))
	}
	rows, err := r.gridRows(lines)
	if err != nil {
		return err
	}
	return r.readRows(rows)
}

// gridRows returns the rows with a usual symbol for each square, and nothing else.
func (s settings) gridRows(lines []line) ([]line, error) {
	first := lines[0]
	lines = oneRowPerLine(lines)
	for _, l := range lines {
		if len(l.text) > 100*(len(lines)+maxProse) || len(lines) > maxGridLines {
			return nil, l.fail("is too long for a row of a grid, and is no other known form: %s", short(l.text))
		}
	}
	if s.marks() != "" {
		lines = slices.Clone(lines)
		for i := range lines {
			lines[i].text = s.respellRow(lines[i].text)
		}
	}
	lines, err := withoutFrame(withoutEmptyRows(lines))
	if err != nil {
		return nil, err
	}
	rows := splitRows(lines)
	if len(rows) == 0 || len(rows) == 1 && len(rows[0].text) > 4 && hasWords(first.text) {
		return nil, first.unknownForm()
	}
	if strings.ContainsAny(s.marks(), digits) {
		digitMarks := Options{Queen: onlyDigits(s.Queen), Blocked: onlyDigits(s.Blocked), Empty: onlyDigits(s.Empty)}
		for i := range rows {
			rows[i].text = digitMarks.usualSymbols(rows[i].text)
		}
	}
	return rows, nil
}

func onlyDigits(marks string) string {
	return strings.Join(strings.FieldsFunc(marks, func(c rune) bool { return c < '0' || c > '9' }), "")
}

func (r *reader) readRows(rows []line) error {
	const sayOnes = "if 1 is no queen, give -blocked 1, or -empty 1 -blocked 0"
	if err := checkSymbols(rows); err != nil {
		return err
	}
	if err := checkSquare(rows); err != nil {
		return err
	}
	hasOnes := anyHas(rows, "1")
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
			err := r.putSymbol(l, l.text[col:col+1], row, col)
			if err != nil && hasOnes {
				return advise(err, sayOnes)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// doubtHashes notes a grid whose # may not be blocked squares.
func (r *reader) doubtHashes(rows []line) {
	if len(rows) < 2 || r.Blocked != "" || !anyHas(rows, "#") {
		return
	}
	if !anyHas(rows, emptyMarks) {
		r.doubt("every square without a queen is read as blocked; if # is an empty square, give -empty '#'")
	}
	rays := map[[2]int]bool{} // the columns and diagonals of the marks that are alone in their rows
	for row, l := range rows {
		if strings.Trim(l.text, emptyMarks) == "#" {
			col := strings.Index(l.text, "#")
			for kind, ray := range [3]int{col, row + col, row - col} {
				rays[[2]int{kind, ray}] = true
			}
		}
	}
	if len(rays) == 3*len(rows) {
		r.doubt("the # marks are read as blocked squares, but would be a solution; if they are queens, give -queen '#'")
	}
}

// splitRows returns the rows with one character for each square, and no others.
func splitRows(lines []line) []line {
	delimiter := blankCellDelimiter(lines)
	rows := make([]line, 0, len(lines))
	for _, l := range lines {
		squares := ""
		if delimiter == "" {
			squares = squaresOf(l.text)
		} else if strings.Contains(l.text, delimiter) || !isBlank(l) {
			squares = cellsOf(l.text, delimiter)
		}
		if squares != "" {
			rows = append(rows, l.with(data, squares))
		}
	}
	return rows
}

// cellsOf is squaresOf for a row whose empty squares are blank.
func cellsOf(text, delimiter string) string {
	var squares strings.Builder
	for cell := range strings.SplitSeq(withoutBorder(text, delimiter), delimiter) {
		squares.WriteString(symbolsOf(cmp.Or(strings.TrimFunc(cell, isSeparator), ".")))
	}
	return squares.String()
}

// blankCellDelimiter returns what separates the cells of a grid that leaves its
// empty squares blank. It returns "" if the grid has a mark for them, since then
// the symbols alone tell the squares.
func blankCellDelimiter(lines []line) string {
	isMarked := marksEmptySquares(lines) || isFull(lines)
	// One row with several cells is no board of size 1.
	if isMarked && (len(lines) > 1 || !hasEmptyField(lines[0].text) && !strings.HasSuffix(lines[0].text, ",")) {
		return ""
	}
	for _, delimiter := range []string{"|", ";", ",", "\t"} {
		if anyHas(lines, delimiter) {
			return delimiter
		}
	}
	return ""
}

func marksEmptySquares(lines []line) bool {
	for _, cell := range items(lines...) {
		if strings.ContainsAny(symbolsOf(cell), emptyMarks) {
			return true
		}
	}
	return false
}

// isFull reports whether every square has a queen or a block, so that no cell is blank.
func isFull(lines []line) bool {
	for _, l := range lines {
		if len(squaresOf(l.text)) != len(lines) {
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

func checkSymbols(rows []line) error {
	lettered, underscored := anyHas(rows, "Qq"), anyHas(rows, "_")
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
