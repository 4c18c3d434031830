package read

// A passage may hold several boards. These are the ways in which the forms cut it up.

import (
	"iter"
	"slices"
	"strings"
)

// pieces yields the lines of each board of a passage. It yields at least once, and may be ranged over again.
type pieces = iter.Seq[[]line]

// wholeIf returns the passage as one piece if it is in a form, and otherwise nil.
func wholeIf(isInForm bool, lines []line) pieces {
	if !isInForm {
		return nil
	}
	return slices.Chunk(lines, len(lines))
}

// cutBefore starts a piece at each line, after the first, for which starts is true.
func cutBefore(lines []line, starts func(i int) bool) pieces {
	return func(yield func([]line) bool) {
		start := 0
		for i := 1; i <= len(lines); i++ {
			if i == len(lines) || starts(i) {
				if !yield(lines[start:i]) {
					return
				}
				start = i
			}
		}
	}
}

// afterFullLines ends a board at each line that has a queen for every row, at each rule, and before
// a label such as "Board 2:".
func afterFullLines(lines []line, size int, countQueens func(text string) int) pieces {
	return cutBefore(lines, func(i int) bool {
		return lines[i].afterRule || lines[i].startsBoard() || size > 0 && countQueens(lines[i-1].text) >= size
	})
}

// firstTwo returns the first two pieces. The second is nil if there is only one.
func firstTwo(all pieces) (first, second []line) {
	for piece := range all {
		if first != nil {
			return first, piece
		}
		first = piece
	}
	return first, nil
}

func bracketBalance(text string) (balance int) {
	for i := range len(text) {
		if isOpener(text[i]) {
			balance++
		} else if isCloser(text[i]) {
			balance--
		}
	}
	return balance
}

func startsWithBracket(l line) bool {
	return strings.IndexAny(strings.TrimSpace(startOf(l.text)), openers) == 0
}

// innerLists returns each list in brackets that has no list inside it.
func innerLists(lines []line) pieces { return bracketed(lines, openers) }

// bracketed returns the groups that start with one of the given brackets. It returns nil if there
// is none, if the brackets do not match, or if anything but punctuation is outside the groups.
func bracketed(lines []line, starters string) pieces {
	if !startsWithBracket(lines[0]) || !scanGroups(lines, starters, func([]line) bool { return true }) {
		return nil
	}
	return func(yield func([]line) bool) { scanGroups(lines, starters, yield) }
}

// scanGroups yields each group, and reports whether it reached the end and found well-formed groups.
func scanGroups(lines []line, starters string, yield func(group []line) bool) bool {
	const deepest = 16 // No board has more brackets open.
	var (
		open      []byte // These brackets are not closed yet.
		group     []line // These are the lines of the current group so far.
		label     string
		depth     int  // The current group is inside this many brackets. It is 0 between groups.
		hasText   bool // The current group has more than spaces.
		afterList bool // The list around the previous group has ended.
	)
	for _, l := range lines {
		if len(open) == 0 {
			label = l.label
		}
		l.label = label // A label holds for all that is in its brackets.
		start := 0
		for i := range len(l.text) {
			switch c := l.text[i]; {
			case isOpener(c):
				open = append(open, c)
				startsGroup := (depth == 0 || starters != "{") && strings.IndexByte(starters, c) >= 0
				if len(open) > deepest || startsGroup && depth > 0 && hasText {
					return false
				}
				if startsGroup { // Any bracket before this one opened a list of groups, and no group.
					depth, group, hasText, start = len(open), nil, false, i
				}
			case isCloser(c):
				if len(open) == 0 || open[len(open)-1] != openers[strings.IndexByte(closers, c)] {
					return false
				}
				open = open[:len(open)-1]
				afterList = afterList || depth == 0
				if depth == len(open)+1 {
					group = append(group, l.with(l.text[start:i+1]))
					group[0].afterBreak = afterList || len(open) == 0 && group[0].afterBreak
					depth, afterList, l.afterBreak = 0, false, false
					if !yield(group) {
						return false
					}
				}
			case c == ' ' || c == '\t':
			case depth > 0:
				hasText = true
			case c != ',' && c != ';' && c != '.', strings.HasPrefix(l.text[i:], ".."):
				return false
			}
		}
		if depth > 0 {
			group = append(group, l.with(l.text[start:]))
		}
	}
	return len(open) == 0 && group != nil
}

func joined(lines []line, glue string) string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	return strings.Join(texts, glue)
}

// sample returns the start of the first few lines, as one text.
func sample(lines []line, count int) string { return startOf(joined(top(lines, count), " ")) }
