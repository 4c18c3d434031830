package read

// A dictionary of row to column: {0: 1, 1: 3}, or an entry such as q1 = 2 on each line.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

var (
	dictionary = pattern(`^[{\[]\s*["']?[A-Za-z_-]*\d+["']?\s*[:=]`)
	entry      = pattern(`^(?i)\s*((?:q|queen|x)[_ \[]?)?\d+\]?\s*[:=]\s*(-1|\d+)[,;\s]*$`)
)

func claimsEntry(text string, _ settings) bool {
	return len(text) < 40 && strings.ContainsAny(text, ":=") && entry().MatchString(text)
}

func isDictionary(sample []line, s settings) bool {
	first := head(sample[0].text)
	if !anyHas(sample[:min(len(sample), 2)], ":=") {
		return false
	}
	if first[0] == '{' || first[0] == '[' {
		return dictionary().MatchString(first + head(sample[min(1, len(sample)-1)].text))
	}
	match := entry().FindStringSubmatch(first)
	if match == nil || match[1] != "" {
		return match != nil
	}
	// "1: 0100" is a row of a grid.
	column := strings.TrimPrefix(match[2], "-")
	isRow := len(column) > len(strconv.Itoa(max(len(sample), s.Size))) && strings.Trim(column, "01") == ""
	return len(sample) > 1 && !isRow
}

func dictionaryExtent(lines []line, s settings) int {
	if startsWith(lines[0].text, opening) {
		return untilClosed(lines)
	}
	return countUntil(lines, s.endsSquares)
}

func (r *reader) readDictionary(lines []line) error {
	if !startsWith(lines[0].text, opening) {
		r.doubtBlank(lines)
	} else if _, err := enclosingBracket(lines); err != nil {
		return err
	}
	if err := r.checkHeading(writeBlocks); err != nil {
		return err
	}
	entries, err := entriesOf(lines)
	if err != nil {
		return err
	}
	slices.SortStableFunc(entries, func(a, b square) int { return cmp.Compare(a.row, b.row) })
	keys, values := make([]int, len(entries)), make([]int32, len(entries))
	for i, entry := range entries {
		keys[i], values[i] = int(entry.row), entry.col
	}

	// With every row, it is a list in another order.
	n, largest := len(entries), int(slices.Max(values))
	if isCount(keys) && largest <= n && (r.Size == n || !r.hasSize()) {
		if err := r.start(lines[0], n, false); err != nil {
			return err
		}
		return r.placeList(lines[:1], values)
	}

	seemsFromOne := keys[0] > 0 && !slices.Contains(values, 0)
	if seemsFromOne && max(keys[n-1], largest) < r.Size && !r.hasBase() {
		return lines[0].fail("starts a dictionary that may count from 0 or from 1: give -base")
	}
	base := r.base(seemsFromOne)
	entries = slices.DeleteFunc(entries, func(s square) bool { return s.col == -1 || s.col == 0 && base == 1 })
	if r.ByColumn {
		for i, entry := range entries {
			entries[i].row, entries[i].col = entry.col, entry.row
		}
	}
	return r.place(lines[0], entries, base)
}

// entriesOf returns at least one. An open row has column -1.
func entriesOf(lines []line) (entries []square, err error) {
	isBetween := func(c rune) bool { return c == ',' || c == ';' }
	isOfAName := func(c rune) bool { return isSeparator(c) || unicode.IsLetter(c) || c == '_' }
	for _, l := range lines {
		for text := range strings.FieldsFuncSeq(strings.Trim(l.text, "{[]}; "), isBetween) {
			key, value, _ := strings.Cut(strings.Replace(text, "=", ":", 1), ":")
			value = strings.TrimFunc(strings.TrimPrefix(value, ">"), isSeparator)
			if isNothing(value) {
				value = "-1"
			}
			row, rowErr := l.integer(strings.TrimFunc(key, isOfAName))
			col, colErr := l.integer(value)
			if rowErr != nil || colErr != nil {
				return nil, l.fail("has %s, which is no entry such as 0: 3", short(strings.TrimSpace(text)))
			}
			entries = append(entries, l.square(row, col, false))
		}
	}
	if entries == nil {
		return nil, lines[0].unknownForm()
	}
	return entries, nil
}
