package draw

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Table is rows of cells, the heading first.
type Table [][]string

// Widths returns that of each column's longest cell.
func (t Table) Widths() []int {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	return widths
}

// Align pads each cell on the left, or on the right if its width is negative.
func (t Table) Align(widths []int, gapBefore func(column int) string) string {
	lines := make([]string, len(t))
	for i, row := range t {
		for column, cell := range row {
			if column > 0 {
				lines[i] += gapBefore(column)
			}
			lines[i] += fmt.Sprintf("%*s", widths[column], cmp.Or(cell, "-"))
		}
	}
	return strings.Join(lines, "\n")
}

// The alignments of a column in Markdown.
const (
	Left  = ":--"
	Right = "--:"
)

// Markdown keeps each cell from being read as markup. Columns past alignments go right.
func (t Table) Markdown(alignments ...string) string {
	rule := slices.Repeat([]string{Right}, len(t[0]))
	copy(rule, alignments)
	var text strings.Builder
	for _, row := range slices.Insert(slices.Clone(t), 1, rule) {
		for _, cell := range row {
			text.WriteString("| " + escapeMarkdown(cell) + " ")
		}
		text.WriteString("|\n")
	}
	return text.String()
}

func escapeMarkdown(cell string) string {
	var escaped strings.Builder
	for _, c := range printable(cell) {
		if strings.ContainsRune("\\`*_~$&<>|[]", c) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(c)
	}
	return escaped.String()
}

// WriteCSV puts an apostrophe before a cell that a spreadsheet would take for a formula.
func (t Table) WriteCSV(w io.Writer) error {
	var records [][]string
	for _, row := range t {
		record := slices.Clone(row)
		for i, cell := range record {
			record[i] = escapeFormulas(cell)
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

// escapeFormulas looks behind semicolons too, where spreadsheets in many countries start a cell.
func escapeFormulas(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if IsFormula(part) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// IsFormula looks past what a spreadsheet may trim.
func IsFormula(cell string) bool {
	isInvisible := func(c rune) bool { return unicode.IsSpace(c) || !unicode.IsGraphic(c) }
	return strings.IndexAny(strings.TrimLeftFunc(cell, isInvisible), "=+-@＝＋－＠") == 0
}
