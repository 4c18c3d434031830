package read

// A dictionary maps each row to its column, in any order: {0: 1, 1: 3}, or "q1 = 2" on each
// line. With a key for every row it is a list. With fewer it needs a size.

import (
	"cmp"
	"slices"
	"strings"
)

type entry struct{ key, value int32 }

// parseEntry reads "0: 1", "q1 = 2" or "Queen 1: 2".
func parseEntry(text string) (e entry, ok bool) {
	key, rest, _ := strings.Cut(strings.Replace(text, "=", ":", 1), ":")
	key = strings.TrimPrefix(strings.ToLower(unquote(key)), "queen")
	key = strings.TrimLeft(strings.TrimPrefix(key, "q"), " ")
	row, hasRow := value(key)
	col, hasCol := value(unquote(rest))
	return entry{int32(row), int32(col)}, isDigits(key) && hasRow && hasCol
}

func isEntryGap(c rune) bool { return strings.ContainsRune("{}[](),;", c) }

// isEntry reports whether a line starts with an entry.
func isEntry(text string) bool {
	first := strings.TrimLeft(startOf(text), "{[(,; ")
	if end := strings.IndexFunc(first, isEntryGap); end >= 0 {
		first = first[:end]
	}
	_, ok := parseEntry(first)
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
	var entries []entry
	for _, l := range lines {
		if len(entries)+countEntries(l.text) > MaxSize {
			return Board{}, tooManyRows(lines[0].number, MaxSize)
		}
		for text := range strings.FieldsFuncSeq(l.text, isEntryGap) {
			e, ok := parseEntry(text)
			if !ok && strings.TrimSpace(text) != "" {
				return Board{}, refuse(l.number, "has %s, which is no entry such as 0: 1", quote(text))
			}
			if ok {
				entries = append(entries, e)
			}
		}
	}
	at := &lines[0]
	if entries == nil {
		return Board{}, refuse(at.number, "starts a dictionary with no entries")
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	first, last := int(entries[0].key), int(entries[len(entries)-1].key)
	size, base := o.Size, o.base(0)
	isFull := first <= 1 && last-first+1 == len(entries) && cmp.Or(size, len(entries)) == len(entries)
	switch {
	case len(slices.CompactFunc(slices.Clone(entries), func(a, b entry) bool { return a.key == b.key })) < len(entries):
		return Board{}, refuse(at.number, "starts a dictionary that has a key twice")
	case isFull:
		size, base = len(entries), first
	case size == 0:
		return Board{}, needsSize(at.number)
	case first < base || last-base >= size || size > MaxSize:
		return Board{}, refuse(at.number, "starts a dictionary with a key that is off a board of size %d", size)
	}
	values := slices.Repeat([]int32{openRow}, size)
	for _, e := range entries {
		values[int(e.key)-base] = e.value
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
