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
	sign := strings.IndexAny(text, ":=")
	if sign < 0 {
		return entry{}, false
	}
	key := unquote(text[:sign])
	if key != "" && !isDigit(key[0]) {
		key = strings.ToLower(key)
		key = strings.TrimLeft(strings.TrimPrefix(strings.TrimPrefix(key, "queen"), "q"), " ")
	}
	if !isDigits(key) {
		return entry{}, false
	}
	row, hasRow := value(key)
	col, hasCol := value(unquote(text[sign+1:]))
	return entry{int32(row), int32(col)}, hasRow && hasCol
}

func isEntryGap(c rune) bool { return strings.ContainsRune("{}[](),;", c) }

// isEntry reports whether a line starts with an entry.
func isEntry(text string) bool {
	text = startOf(text)
	if !strings.Contains(text, ":") && !strings.Contains(text, "=") {
		return false
	}
	first := strings.TrimLeft(text, "{[(,; ")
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
	keys, values := make([]int32, len(entries)), make([]int32, len(entries))
	for i, e := range entries {
		if i > 0 && e.key == keys[i-1] {
			return Board{}, refuse(at.number, "starts a dictionary that has the key %d twice", e.key)
		}
		keys[i], values[i] = e.key, e.value
	}

	var b Board
	switch {
	case keys[0] <= 1 && isPermutation(keys[0], keys) && cmp.Or(o.Size, len(keys)) == len(keys):
		b = fromValues(values, lines[:1], o)
	case o.Size == 0:
		return Board{}, needsSize(at.number)
	default:
		b = fromSomeEntries(entries, at, o)
	}
	if b.restsOn == countsFromZero && keys[0] > 0 {
		refusal := refuse(at.number, "starts a dictionary that may count from 0 or from 1")
		return Board{}, refusal.settledBy(eitherBase()...)
	}
	return b, nil
}

func fromSomeEntries(entries []entry, at *line, o *Options) Board {
	b := Board{Size: o.Size}
	base := o.base(0)
	hasZero := false
	for _, e := range entries {
		hasZero = hasZero || e.key == 0 || e.value == 0
		row, col := int(e.key)-base, int(e.value)-base
		if o.ByColumn {
			row, col = col, row
		}
		if e.value != openRow && (e.value != 0 || base == 0) {
			b.addQueen(at, row, col)
		}
	}
	if !hasZero && !o.hasBase() && b.NumQueens > 0 {
		b.restsOn = countsFromZero
	}
	return b
}
