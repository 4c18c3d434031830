package read

// A grid may have margins: labels for its rows and columns, and a spreadsheet's empty rows
// and cells around it. Cells are labels only if they count by one, and only if the grid
// cannot be read with them. The picture is then read as it is drawn.

import (
	"slices"
	"strings"
)

// A frame is what the margins of a grid say.
type frame struct {
	width       int // The heading labels this many columns. It is 0 without a heading.
	first, step int // The rows are labelled from first. The step is 1 or -1, or 0 without such labels.
}

// withoutMargins drops the lines that are no rows of the board.
func withoutMargins(rows []line, o *Options) (_ []line, f frame) {
	isFilled := func(l line) bool { return !isEmptyRow(l.text) }
	first := max(slices.IndexFunc(rows, isFilled), 0)
	isBlank := len(rows) > 2 && rows[1].afterRule && countFields(rows[0].text) == 0
	if f.width = headingWidth(rows[first], o); f.width > 0 && first+1 < len(rows) {
		heading := rows[first].text
		rows = slices.Clone(rows[first+1:])
		for i := range rows { // A second blank cell in the corner means a blank column in front of the labels.
			if isEmptyRow(heading[:2]) && heading[0] == heading[1] {
				rows[i].text = strings.TrimPrefix(rows[i].text, heading[:1])
			}
		}
	} else if isBlank && countCells(rows[0].text) == len(rows)-1 {
		rows = rows[1:] // A table in Markdown needs a heading, even a blank one.
	}
	if width := headingWidth(rows[len(rows)-1], o); width > 0 && len(rows) > 1 {
		f.width, rows = width, rows[:len(rows)-1]
	}
	// Empty rows can go only if there are too many rows, and only if it is clear which they are.
	if width := countCells(rows[0].text); len(rows) > width && width > 0 {
		first = max(slices.IndexFunc(rows, isFilled), 0)
		isInside := first+width <= len(rows) && (first == 0 || isFilled(rows[first+width-1]))
		if isInside && isFilled(rows[first]) && !slices.ContainsFunc(rows[first+width:], isFilled) {
			rows = rows[first : first+width]
		}
	}
	f.findRowLabels(rows, o)
	return rows, f
}

// labelValue reads a label such as 3, "3:", r3 or c. The letter a is 0.
func labelValue(cell string) (n int, ok bool) {
	cell = strings.TrimSuffix(cell, ":")
	if len(cell) == 1 && isLetter(cell[0]) {
		return int(cell[0]|0x20) - 'a', true
	}
	if len(cell) > 1 && isLetter(cell[0]) {
		cell = cell[1:]
	}
	n, ok = value(cell)
	return n, ok && isDigits(cell)
}

// headingWidth returns how many labels a row has if they count up from 0, 1
// or a, and otherwise 0. The first cell of the row may be a corner.
func headingWidth(l line, o *Options) int {
	count, numbers, first := 0, 0, 0
	isCorner, mayBeRow := true, true
	for cell := range row(l.text).cells {
		n, isLabel := labelValue(cell)
		if count == 0 {
			first = n
		}
		switch {
		case cell == "" || isCorner && !isLabel:
			mayBeRow = mayBeRow && (!isCorner || cell != "" && !o.hasWord(cell))
		case !isLabel || n != first+count || first > 1:
			return 0
		case isDigit(cell[0]):
			numbers++
			fallthrough
		default:
			count++
			mayBeRow = mayBeRow && o.meaning(markOf(cell)) != 0
		}
		isCorner = false
	}
	if isOneKind := numbers == 0 || numbers == count; count < 2 || !isOneKind || mayBeRow {
		return 0
	}
	return count
}

// findRowLabels looks for numbers or letters that count by one at either end of every row.
func (f *frame) findRowLabels(rows []line, o *Options) {
	if len(rows) < 2 || countCells(rows[0].text) <= len(rows) || countCells(rows[1].text) <= len(rows) {
		return
	}
	first, second := appendCells(nil, rows[0].text), appendCells(nil, rows[1].text)
	for _, ends := range [][2]string{{first[0], second[0]}, {first[len(first)-1], second[len(second)-1]}} {
		a, isLabel := labelValue(ends[0])
		b, isNext := labelValue(ends[1])
		mayBeSquares := len(rows) == 2 && f.width == 0 && o.isMarks(ends[0]) && o.isMarks(ends[1])
		if isLabel && isNext && (b == a+1 || b == a-1) && !mayBeSquares && f.step == 0 {
			f.first, f.step = a, b-a
		}
	}
	for i := 2; i < len(rows) && f.step != 0; i++ {
		cells := appendCells(first[:0], rows[i].text)
		if len(cells) == 0 || !f.isLabel(cells[0], i) && !f.isLabel(cells[len(cells)-1], i) {
			f.step = 0
		}
	}
}

func (f *frame) isLabel(cell string, row int) bool {
	n, ok := labelValue(cell)
	return f.step != 0 && ok && n == f.first+row*f.step
}

// strip drops the label from each end of a row that is too long, and the blank cells that pad it.
func (f *frame) strip(cells []string, row, size int) []string {
	isLabelled := len(cells) > size && f.isLabel(cells[0], row)
	if isLabelled {
		cells = cells[1:]
	}
	if len(cells) <= size || len(cells) == size+1 && f.isLabel(cells[size], row) {
		return cells[:min(len(cells), size)]
	}
	// Blank cells are padding only if it is clear where the squares are.
	isFilled := func(cell string) bool { return cell != "" }
	start := max(slices.IndexFunc(cells, isFilled), 0)
	if isLabelled && f.width == size {
		start = 0
	} else if start+size > len(cells) || slices.Contains(cells[start:start+size], "") {
		return cells
	}
	if slices.ContainsFunc(cells[start+size:], isFilled) {
		return cells
	}
	return cells[start : start+size]
}
