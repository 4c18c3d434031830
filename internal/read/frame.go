package read

// This file strips what surrounds the squares of a grid: brackets, rules and labels.

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

var (
	bracketedCells = pattern(`^\s*(\[.\] ?)+$`)
	rowLabel       = pattern(`^(?i)[\s|"]*(?:row ?|r)?(\d+)"?(?: ?[:)]|\. )? *[,;\t]?`)
)

// oneRowPerLine lays out a grid that is written as nested lists, or as strings
// on one line.
func oneRowPerLine(lines []line) []line {
	body := filled(lines)
	if len(body) <= maxGridLines && bracketedCells().MatchString(body[0].text[:strings.LastIndex(head(body[0].text), "]")+1]) && (len(body[0].text) > maxTitle || strings.HasSuffix(body[0].text, "]")) {
		body = slices.Clone(body)
		bars := strings.NewReplacer("] [", "|", "][", "|", "[", "|", "]", "|")
		for i := range body {
			body[i].text = bars.Replace(body[i].text)
		}
		return body
	}
	if hasSemicolonRows(body) {
		body = []line{body[0].with(data, strings.ReplaceAll(body[0].text, ";", "]["))}
	}
	if groups := innermostLists(body); len(groups) > 1 {
		for i, group := range groups {
			groups[i].text = group.text[1 : len(group.text)-1]
		}
		return groups
	}
	if size := countTokens(body...); size > 1 && size <= maxGridLines && len(body) < size {
		var rows []line
		for l, token := range tokens(body...) {
			if len(token) != size {
				return lines
			}
			rows = append(rows, l.with(data, token))
		}
		return rows
	}
	return lines
}

// hasSemicolonRows reports whether lines are a matrix such as [0 1; 0 0].
func hasSemicolonRows(lines []line) bool {
	rows := strings.Count(lines[0].text, ";") + 1
	return len(lines) == 1 && rows > 1 && strings.LastIndex(lines[0].text, "[") == 0 && countTokens(lines...) == rows*rows
}

// innermostLists returns each list that holds no other, or nil if anything
// stands outside them or there are too many.
func innermostLists(lines []line) []line {
	var lists []line
	var contents []byte
	var opened int32 // the line on which the current list began, or 0 outside one
	for _, l := range lines {
		for _, c := range l.text + " " {
			switch {
			case c == '[' || c == '(' || c == '{':
				if opened > 0 && len(bytes.TrimFunc(contents, isSeparator)) > 0 {
					return nil
				}
				opened, contents = l.number, utf8.AppendRune(contents[:0], c)
			case opened > 0 && (c == ']' || c == ')' || c == '}'):
				if lists, opened = append(lists, line{number: opened, text: string(contents) + string(c)}), 0; len(lists) > MaxWordLines {
					return nil
				}
			case opened > 0:
				contents = utf8.AppendRune(contents, c)
			case !isSeparator(c):
				return nil
			}
		}
	}
	if opened > 0 {
		return nil
	}
	return lists
}

// withoutFrame drops the rules and the labels.
func withoutFrame(lines []line) ([]line, error) {
	lines = withoutRules(lines)
	for _, top := range []bool{true, false} {
		body := slices.DeleteFunc(slices.Clone(lines), isBlank)
		if len(body) < 2 {
			break
		}
		edge := body[len(body)-1]
		if top {
			edge = body[0]
		}
		labels := columnLabels(edge.text)
		isLoneOne := strings.TrimFunc(edge.text, isSeparator) == "1" && (len(lines) > 2 || !top) && rowsHave(lines, "|,;\t")
		if len(labels) >= len(lines) || isLoneOne {
			continue // too many to be labels, or a queen or a row's label among blank cells
		}
		if isCountdown(labels) && len(labels) > 2 {
			return nil, edge.fail("labels the columns from right to left: turn the board round, or drop the labels")
		}
		if isCount(labels) {
			lines = slices.DeleteFunc(lines, func(l line) bool { return l.number == edge.number })
		}
	}
	if moved := withLabelsOnTheLeft(lines); !hasRowLabels(lines) && hasRowLabels(moved) {
		lines = moved
	}
	if hasRowLabels(lines) {
		lines = slices.DeleteFunc(lines, isBlank)
		for i, l := range lines {
			lines[i].text = withoutRowLabel(l.text)
		}
	}
	return lines, nil
}

// withLabelsOnTheLeft moves a number that follows the last bar of each row to its start.
func withLabelsOnTheLeft(lines []line) (moved []line) {
	for _, l := range filled(lines) {
		end := strings.LastIndex(l.text, "|") + 1
		if end == 0 || !isDigits(strings.TrimSpace(l.text[end:])) {
			return nil
		}
		moved = append(moved, l.with(data, l.text[end:]+" "+l.text[:end]))
	}
	return moved
}

// withoutRules drops lines such as +---+ and |:--|, but keeps rows that use
// - for an empty square.
func withoutRules(lines []line) []line {
	isDashes := func(l line) bool {
		return strings.Trim(l.text, "-+=|: \t") == "" && strings.ContainsAny(l.text, "-+=")
	}
	otherRows, dashSquares, dashRuns := false, false, false
	for _, l := range filled(lines) {
		if !isDashes(l) && !isColumnLabels(l.text) {
			otherRows = true
			dashSquares = dashSquares || strings.Contains(l.text, "-")
			dashRuns = dashRuns || strings.Contains(l.text, "--")
		}
	}
	isRule := func(l line) bool {
		return isDashes(l) && (strings.ContainsAny(l.text, "+=:") || otherRows && !dashSquares ||
			strings.Contains(l.text, "--") && !dashRuns && (otherRows || strings.Count(l.text, "|") > 2))
	}
	kept := slices.DeleteFunc(slices.Clone(lines), isRule)
	if len(kept) > 2 && strings.Trim(kept[0].text, "_ \t") == "" && strings.Contains(kept[1].text, "|") && strings.Contains(kept[0].text, "_") {
		return kept[1:] // the lid of a box such as |_|Q|
	}
	// A Markdown table must have a heading, which may be blank.
	if len(kept) > 1 && len(kept) == len(lines)-1 && isRule(lines[1]) && countTokens(lines[0]) == 0 &&
		strings.Count(withoutBorder(lines[0].text, "|"), "|")+1 < len(kept) {
		return kept[1:]
	}
	return kept
}

// columnLabels returns the numbers in a line such as "a b c" or "row c0 c1 c2",
// or nil if it is no such line.
func columnLabels(text string) []int {
	if last := strings.TrimRightFunc(text, isSeparator); last == "" || !isLetter(last[len(last)-1]) && !isDigits(last[len(last)-1:]) {
		return nil // which spares most prose the rest
	}
	words := strings.FieldsFunc(head(text), isSeparator)
	if len(text) > maxTitle && len(text) < 20*maxGridLines && len(words) > 3 && (words[2] != words[0]) {
		words = strings.FieldsFunc(text, isSeparator)
	}
	if len(words) == 1 && !hasEmptyField(strings.TrimSpace(text)) && !strings.HasSuffix(text, "\t\t") {
		words = strings.Split(words[0], "")
	}
	var labels []int
	for i, word := range words {
		word = strings.ToLower(word[:min(len(word), 20)]) // no label is that long
		switch number := strings.TrimLeft(word, "columnv"); {
		case len(word) == 1 && isLetter(word[0]):
			labels = append(labels, int(word[0]-'a'))
		case isDigits(number) && slices.Contains([]string{"", "c", "col", "column", "v"}, word[:len(word)-len(number)]):
			n, _ := strconv.Atoi(number) // too large a number fits no count
			labels = append(labels, n)
		case i > 0 || len(words) <= 2 || !isLetter(word[0]): // it is not the heading of the row labels
			return nil
		}
	}
	return labels
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isColumnLabels(text string) bool {
	labels := columnLabels(text)
	return len(labels) > 2 && (isCount(labels) || isCountdown(labels))
}

// labelledTable returns lines if they have a label for each column and row, and
// otherwise nil. It drops the empty rows and last columns that have no label.
func labelledTable(lines []line) []line {
	if len(lines) > maxGridLines {
		return nil
	}
	table := slices.DeleteFunc(slices.Clone(lines), isEmptyRow)
	if len(table) < 3 || len(columnLabels(table[0].text)) != len(table)-1 {
		return nil
	}
	excess := table[0].text[len(strings.TrimRight(table[0].text, ",;\t")):]
	for i, l := range table {
		table[i].text = strings.TrimSuffix(l.text, excess)
	}
	if !hasRowLabels(table[1:]) {
		return nil
	}
	return table
}

// hasRowLabels reports whether the rows are numbered, and have enough squares
// left without their numbers.
func hasRowLabels(lines []line) bool {
	body := filled(lines)
	var labels []int
	for _, l := range body {
		match := rowLabel().FindStringSubmatch(head(l.text))
		if match == nil {
			return false
		}
		n, _ := strconv.Atoi(match[1])
		labels = append(labels, n)
	}
	if !isCount(labels) && !isCountdown(labels) {
		return false
	}
	longest, rests := 0, []line{}
	for _, l := range lines {
		if !isBlank(l) {
			rests = append(rests, l.with(data, withoutRowLabel(l.text)))
		}
	}
	for _, row := range splitRows(rests) {
		longest = max(longest, len(row.text))
	}
	return longest >= len(body) && (len(body) > 1 || strings.ContainsAny(body[0].text, "Qq#."))
}

// withoutRowLabel drops the number at the start of a row, and its twin at the end.
func withoutRowLabel(text string) string {
	match := rowLabel().FindStringSubmatch(head(text))
	text = text[len(match[0]):]
	if rest, ok := strings.CutSuffix(strings.TrimRight(text, "| "), match[1]); ok &&
		strings.ContainsAny(rest, "Qq.-_|") && !strings.ContainsAny(rest, digits) {
		return rest
	}
	return text
}

// isCount reports whether labels go up in steps of one from 0 or 1.
func isCount(labels []int) bool {
	for i, label := range labels {
		if label != labels[0]+i {
			return false
		}
	}
	return len(labels) > 0 && labels[0] <= 1
}

func isCountdown(labels []int) bool {
	reversed := slices.Clone(labels)
	slices.Reverse(reversed)
	return isCount(reversed)
}
