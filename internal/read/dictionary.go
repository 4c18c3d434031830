package read

// A dictionary maps each row to its column, in any order: {0: 1, 1: 3}, or "q1 = 2" on each
// line. With a key for every row it is a list. With fewer it needs a size.

import (
	"cmp"
	"slices"
	"strings"
)

// parseEntry reads "0: 1", "q1 = 2" or "Queen 1: 2".
func parseEntry(text string) (row, col int, ok bool) {
	key, rest, _ := strings.Cut(strings.Replace(text, "=", ":", 1), ":")
	key = strings.TrimPrefix(strings.ToLower(unquote(key)), "queen")
	key = strings.TrimLeft(strings.TrimPrefix(key, "q"), " ")
	row, hasRow := value(key)
	col, hasCol := value(unquote(rest))
	return row, col, isDigits(key) && hasRow && hasCol
}

func isEntryGap(c rune) bool { return strings.ContainsRune("{}[](),;", c) }

// isEntry reports whether a line starts with an entry.
func isEntry(text string) bool {
	first := strings.TrimLeft(startOf(text), "{[(,; ")
	if end := strings.IndexFunc(first, isEntryGap); end >= 0 {
		first = first[:end]
	}
	_, _, ok := parseEntry(first)
	return ok
}

func countEntries(text string) int { return strings.Count(text, ":") + strings.Count(text, "=") }

func cutDictionaries(lines []line, o *Options) pieces {
	if !slices.ContainsFunc(top(lines, 3), func(l line) bool { return isEntry(l.text) }) {
		return nil
	}
	if !startsWithBracket(lines[0]) {
		return afterFullLines(lines, o.Size, countEntries)
	}
	return bracketed(lines, "{")
}

func readDictionary(lines []line, o *Options) (Board, error) {
	var keys, cols []int32
	for _, l := range lines {
		if len(keys)+countEntries(l.text) > MaxSize {
			return Board{}, tooManyRows(lines[0].number, MaxSize)
		}
		for text := range strings.FieldsFuncSeq(l.text, isEntryGap) {
			if key, col, ok := parseEntry(text); ok {
				keys, cols = append(keys, int32(key)), append(cols, int32(col))
			} else if strings.TrimSpace(text) != "" {
				return Board{}, refuse(l.number, "has %s, which is no entry such as 0: 1", quote(text))
			}
		}
	}
	at := &lines[0]
	if keys == nil {
		return Board{}, refuse(at.number, "starts a dictionary with no entries")
	}
	first, last := int(slices.Min(keys)), int(slices.Max(keys))
	size, base := o.Size, o.base(0)
	isFull := first <= 1 && last-first+1 == len(keys) && cmp.Or(size, len(keys)) == len(keys)
	switch {
	case len(slices.Compact(slices.Sorted(slices.Values(keys)))) < len(keys):
		return Board{}, refuse(at.number, "starts a dictionary that has a key twice")
	case isFull:
		size, base = len(keys), first
	case size == 0:
		return Board{}, needsSize(at.number)
	case first < base || last-base >= size || size > MaxSize:
		return Board{}, refuse(at.number, "starts a dictionary with a key that is off a board of size %d", size)
	}
	values := slices.Repeat([]int32{openRow}, size)
	for i, key := range keys {
		values[int(key)-base] = cols[i]
	}
	b := fromValues(values, lines[:1], o)
	if b.restsOn == countsFromZero && first > 0 {
		refusal := refuse(at.number, "starts a dictionary that may count from 0 or from 1")
		return Board{}, refusal.settledBy(eitherBase()...)
	}
	if !isFull && first == 0 {
		b.restsOn = noConvention
	}
	return b, nil
}
