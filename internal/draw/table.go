package draw

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Table is a list of rows of cells. The first row holds the headings.
type Table [][]string

// Widths returns the length of the longest cell in each column, in runes.
func (t Table) Widths() []int {
	widths := make([]int, len(t[0]))
	for _, row := range t {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	return widths
}

// Align returns the table as text, with each cell padded to its column's width. A column is aligned
// to the right, or to the left if its width is negative. An empty cell is shown as "-". The
// function gapBefore gives the text that separates a column from the previous one.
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

// These are the alignments of a column in Markdown.
const (
	Left  = ":--"
	Right = "--:"
)

// Markdown returns the table in Markdown, with any markup in the cells escaped. The alignments
// apply to the first columns, and the remaining columns are aligned to the right.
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

// CSV returns the table as CSV. It puts an apostrophe before any cell that a spreadsheet would take
// for a formula.
func (t Table) CSV() string {
	var text strings.Builder
	w := csv.NewWriter(&text)
	for _, row := range t {
		record := slices.Clone(row)
		for i, cell := range record {
			record[i] = escapeFormulas(cell)
		}
		_ = w.Write(record) // A strings.Builder never fails.
	}
	w.Flush()
	return text.String()
}

// escapeFormulas puts an apostrophe before a formula at the start of a cell or after a semicolon.
// In many countries, spreadsheets start a new cell at each semicolon.
func escapeFormulas(cell string) string {
	parts := strings.Split(cell, ";")
	for i, part := range parts {
		if IsFormula(part) {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// IsFormula reports whether a spreadsheet might take a cell for a formula. It ignores leading
// spaces and invisible characters, which a spreadsheet may trim.
func IsFormula(cell string) bool {
	isInvisible := func(c rune) bool { return unicode.IsSpace(c) || !unicode.IsGraphic(c) }
	return strings.IndexAny(strings.TrimLeftFunc(cell, isInvisible), "=+-@＝＋－＠") == 0
}
