package read

// Rules, the edges of boxes, a spreadsheet's empty rows and blank lines all stand between
// boards or between the rows of one. Some rules and empty rows are rows of a grid themselves.

import (
	"slices"
	"strings"
)

// isRule reports whether a line is a rule or the edge of a box. Spaced dashes are a row.
func isRule(text string) bool {
	if isDigit(text[0]) || text == "-" || strings.TrimLeft(text, "-=+*~|:"+spaces) != "" ||
		!strings.ContainsAny(text, "-=+*~") {
		return false
	}
	isSpaced := strings.ContainsAny(strings.TrimSpace(text), spaces)
	return !isSpaced || strings.Contains(text, "--") || strings.Contains(text, "==")
}

// isEmptyRow reports whether a line is a spreadsheet's row with nothing in its cells.
func isEmptyRow(text string) bool {
	return !isDigits(text) && strings.TrimLeft(text, `,;"`+spaces) == "" && strings.ContainsAny(text, ",;\t")
}

// withoutRules drops the rules and the empty rows from a run, except those that are rows of its grid.
func withoutRules(run []line, o *Options) []line {
	if i := slices.IndexFunc(top(run, 3), func(l line) bool { return strings.Contains(l.text, "|_") }); i > 0 {
		if strings.Trim(run[i-1].text, "_"+spaces) == "" {
			run[i-1].text = "=" // These underscores are the top of the box.
		}
	}
	isGap := func(l line) bool { return isRule(l.text) || isEmptyRow(l.text) }
	if !slices.ContainsFunc(run, isGap) {
		return run
	}
	// The model is a row to compare with. If there are only rules or empty rows, they have to make a square.
	first := slices.IndexFunc(run, func(l line) bool { return !isGap(l) && (len(l.text) > 2 || !isDigits(l.text)) })
	model := run[len(run)-1]
	if first >= 0 {
		model = run[first]
	}
	isSquare := first >= 0 || countCells(model.text) == len(run) || isDigits(run[0].text)
	// Below a heading with a corner, each row has its label, so none is empty.
	hasLabel := headingWidth(model, o) > 0 && headingWidth(model, o) < countCells(strings.TrimRight(model.text, ",;\t"))
	keepsEmptyRows := isSquare && !hasLabel && (first < 0 && isGap(model) || slices.ContainsFunc(run, o.hasBlankCells))

	kept := run[:0]
	afterRule := false
	for _, l := range run {
		if isRule(l.text) && (!isSquare || !isRowLike(l.text, model.text, o)) || isEmptyRow(l.text) && !keepsEmptyRows {
			afterRule = true
			continue
		}
		l.afterBreak, l.afterRule = l.afterBreak || afterRule, l.afterRule || afterRule
		afterRule = false
		kept = append(kept, l)
	}
	return kept
}

// isRowLike reports whether a rule such as "----" is a row of the grid that has the model for a row.
func isRowLike(rule, model string, o *Options) bool {
	mark := strings.TrimLeft(rule, "|"+spaces)[0]
	isAlike := len(rule) == len(model) && !strings.ContainsAny(model, " ,")
	return isAlike && o.meaning(rune(mark)) != 0 && (mark != '-' || strings.Contains(model, "-"))
}

// hasBlankCells reports whether a line is the row of a grid that leaves its empty squares blank.
func (o *Options) hasBlankCells(l line) bool {
	cells := appendCells(nil, l.text)
	isMarkedEmpty := func(cell string) bool { return cell != "" && o.meaning(markOf(cell)) == '.' }
	isRow := !isEmptyRow(l.text) && (o.looksLikeRow(l.text) || strings.ContainsAny(l.text, "Q#"))
	return isRow && slices.Contains(cells, "") && !slices.ContainsFunc(cells[1:], isMarkedEmpty)
}

// mayBeOneBoard reports whether the line below a blank line may go on with the run above it: as the next
// value of a column, or as the next row of a grid that is not yet square.
func mayBeOneBoard(run []line, next line, o *Options) bool {
	last := run[len(run)-1]
	isValues := next.label == "" && isValue(unquote(last.text)) && isValue(unquote(next.text))
	if isValues {
		return true
	}
	if isRule(run[0].text) && !isRowLike(run[0].text, last.text, o) {
		run = run[1:] // It underlines a title.
	}
	width := countCells(next.text)
	if len(run) >= width {
		return false
	}
	isRow := o.looksLikeRow(next.text) && strings.Count(next.text, "[") < 2
	isFlat := strings.Count(next.text, "Q") > 1 || strings.Count(next.text, "1") > 3 // A label may have ones too.
	isAlike := countCells(last.text) == width && o.looksLikeRow(last.text) || len(run) == 1 && headingWidth(last, o) > 0
	return isRow && !isFlat && isAlike
}
