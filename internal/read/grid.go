package read

// A grid is a picture of the board, with as many rows as each row has cells. The passage is
// first cut into rows, whatever brackets or quotes hold them, and then each row into cells.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/backtrack/backtrack/internal/legal"
)

func cutGrids(lines []line, o *Options) pieces {
	// A lone 0 or 1 is a value of a column.
	isRow := func(l line) bool { return l.text != "0" && l.text != "1" && o.looksLikeRow(l.text) }
	hasRow := slices.ContainsFunc(top(lines, 4), isRow)
	if startsWithBracket(lines[0]) {
		hasRow = o.looksLikeRow(sample(lines, 8))
	}
	if o.Pairs != "" || !hasRow {
		return nil
	}
	rows := rowsOf(lines, o)
	only := unquote(withoutFrame(rows[0].text))
	isOneMark := utf8.RuneCountInString(only) == 1 && !isValue(only) && countFields(only) == 1
	if len(rows) == 1 && countFields(startOf(only)) < 2 && !isOneMark {
		return nil // It is a size, a list, or a flat grid.
	}
	// Grids may be stacked, but only if each ends where the text has a break.
	height := slices.IndexFunc(rows[1:], func(l line) bool { return l.afterBreak }) + 1
	areStacked := height > 1 && len(rows) > countCells(rows[len(rows)/2].text)+1
	return cutBefore(rows, func(i int) bool { return areStacked && rows[i].afterBreak })
}

// looksLikeRow reports whether most of the first cells of a line are marks.
func (o *Options) looksLikeRow(text string) bool {
	text = strings.Trim(startOf(text), openers+closers+" ")
	lead := 0
	for cell := range row(text).cells {
		lead--
		if o.isMarks(strings.TrimFunc(cell, isSeparator)) && cell != "-1" {
			lead += 2
		}
	}
	return text != "" && lead > 0
}

// rowsOf returns a line for each row. A list in brackets is one row, or a list of rows.
func rowsOf(lines []line, o *Options) (rows []line) {
	groups := innerLists(lines)
	if groups == nil && len(lines) > 1 {
		return lines
	}
	if groups == nil {
		return appendRows(nil, lines[0], " ", o)
	}
	_, second := firstTwo(groups)
	for group := range groups {
		glue := " "
		if second == nil && countFields(sample(group, 2)) > 2 && !strings.Contains(sample(group, 2), `"`) {
			glue = ";" // As in Octave, the end of a line is the end of a row.
		}
		text := joined(group, glue)
		text = strings.Trim(text[1:len(text)-1], " ,;")
		separator := separatorOf(text)
		if strings.Contains(text, ";") {
			separator = ";"
		}
		rows = appendRows(rows, group[0].with(text), separator, o)
	}
	return rows
}

// appendRows appends the parts of a line if they are rows, and the line itself if they are cells.
func appendRows(rows []line, l line, separator string, o *Options) []line {
	first, _, hasSeveral := strings.Cut(strings.TrimSpace(l.text), separator)
	if !hasSeveral || markOf(unquote(strings.TrimRight(first, ",;"))) != 0 || !o.looksLikeRow(first) {
		return append(rows, l)
	}
	l.afterBreak = true
	for part := range split(l.text, separator) {
		if part != "" && len(rows) <= maxLines {
			rows = append(rows, l.with(unquote(strings.TrimRight(part, ", "))))
			l.afterBreak = false
		}
	}
	return rows
}

// A row has cells that are parted by a separator, or else that stand side by side, perhaps between two labels.
type row string

// cells yields the cells of a row, with its labels.
func (r row) cells(yield func(string) bool) {
	separator, text := separatorOf(string(r)), withoutFrame(string(r))
	count, squares := 0, "" // If there are few parts, the longest may hold all the squares.
	for part := range split(text, separator) {
		count++
		if len(part) > len(squares) && markOf(part) == 0 {
			squares = part
		}
		if count > 3 || count == 3 && separator != " " && separator != "|" {
			squares = ""
			break
		}
	}
	isSpaced := strings.Contains(squares, " ")
	for part := range split(text, separator) {
		if part != squares || squares == "" {
			if !yield(part) {
				return
			}
			continue
		}
		for cell := range strings.SplitSeq(part, "") {
			if (cell != " " || !isSpaced) && !yield(cell) {
				return
			}
		}
	}
}

func countCells(text string) (count int) {
	for range row(text).cells {
		count++
	}
	return count
}

// appendCells stops once it has more cells than the widest grid and its margins.
func appendCells(cells []string, text string) []string {
	for cell := range row(text).cells {
		if len(cells) > 2*MaxGridSize {
			break
		}
		cells = append(cells, cell)
	}
	return cells
}

func readGrid(lines []line, o *Options) (Board, error) {
	rows, frame := withoutMargins(lines, o)
	size := len(rows)
	if size > MaxGridSize {
		return Board{}, tooManyRows(rows[0].number, MaxGridSize)
	}
	g := picture{Board: Board{Size: size, drawn: legal.NewSet(size * size)}, o: o}
	var buffer []string
	for i := range rows {
		at := &rows[i]
		buffer = appendCells(buffer[:0], at.text)
		cells := frame.strip(buffer, i, size)
		for col, cell := range cells {
			if !g.add(at, i, min(col, size-1), cell) {
				return Board{}, noSquare(cell, at.number)
			}
		}
		switch {
		case len(cells) == size:
		case i == 0 && countCells(rows[size-1].text) == len(buffer):
			const format = "starts a grid whose rows are %d squares wide, and which is %d high"
			return Board{}, refuse(at.number, format, len(cells), size)
		case i == 0 && countCells(rows[1].text) == len(buffer) && unlikeTheOneAbove(rows) != nil:
			return Board{}, unlikeTheOneAbove(rows)
		default:
			return Board{}, refuse(at.number, "has %d squares, not %d", len(cells), size)
		}
	}
	if frame.width > 0 && frame.width != size {
		const format = "starts a grid with %d labelled columns, but %d rows"
		return Board{}, refuse(lines[0].number, format, frame.width, size)
	}
	return g.finish(rows[0].number)
}

// A picture is a board that is being read from the cells of a grid.
type picture struct {
	Board
	o    *Options
	seen [utf8.RuneSelf]byte // It has the meaning of each ASCII mark that has been seen, and 0 for the others.
}

// add takes the cell of a square, and reports whether its mark has a meaning.
func (g *picture) add(at *line, row, col int, cell string) bool {
	mark := markOf(cell)
	meaning := g.o.meaning(mark)
	if mark < utf8.RuneSelf {
		g.seen[mark] = meaning
	}
	if meaning == 'Q' && len(g.Queens) <= MaxSize { // No caller takes more queens than that.
		g.addQueen(at, row, col)
	} else if meaning == '#' {
		g.drawn.Flip(row*g.Size + col)
	}
	return meaning != 0
}

// finish returns the board, with the convention that it rests on. The grid starts on the given line.
func (g *picture) finish(number int32) (Board, error) {
	marks := g.o.marks()
	for _, pair := range [...]string{"1Q", "0_", "0 "} { // A digit beside its own synonym may be a number.
		if marks == "" && g.seen[pair[0]] != 0 && g.seen[pair[1]] != 0 {
			err := refuse(number, "starts a grid with both %q and %q, so the digit is in doubt", pair[0], pair[1])
			return Board{}, err.settledBy(anyMeaning(pair[:1])...)
		}
	}
	isMatrix := g.seen['1'] != 0 || g.seen['0'] != 0 && len(g.Queens) == 0 && g.drawn.Empty()
	if isMatrix && !g.isFull() && !strings.ContainsAny(marks, "01") {
		g.restsOn = onesAreQueens
	}
	g.hasHashes = g.seen['#'] != 0 && !g.o.IsSaved && !strings.Contains(marks, "#")
	if g.hasHashes && len(g.Queens) == 0 && areLegal(g.Size, g.Blocked) {
		g.restsOn = hashesAreBlocked
	}
	return g.Board, nil
}

func noSquare(cell string, number int32) error {
	err := refuse(number, "has %s, which is no square: write Q, . or #", show(cell))
	switch cell {
	case "*":
		err = refuse(number, "has *, a queen to some and a blocked square to others: write Q or #")
	case "X", "x":
		err = refuse(number, "has %s, an empty square to some and a blocked one to others: write . or #", cell)
	}
	if mark := markOf(cell); unicode.IsPrint(mark) && !isSeparator(mark) {
		return err.settledBy(anyMeaning(string(mark))...)
	}
	return err
}
