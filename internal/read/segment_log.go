package read

// A solver's log has lines with too many numbers to be prose, and may have its
// answer in the middle of one.

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A log is what is known of the text as a whole. Each answer takes a look ahead,
// so it is found only when a line calls for it.
type log struct {
	buries bool // lists among words may be boards

	hasList, hasPlainBoard answer
}

type answer struct{ isKnown, isYes bool }

func (a *answer) find(isYes func() bool) bool {
	if !a.isKnown {
		*a = answer{true, isYes()}
	}
	return a.isYes
}

// lookAhead is how much of a text tells what kind it is.
const lookAhead = 1 << 16

func (s *segmenter) opening() string { return s.text[:min(len(s.text), lookAhead)] }

// isOfALog reports whether a line is no part of a board, though it is not wordy.
func (s *segmenter) isOfALog(l line) bool {
	isOfAnEntry := func(c rune) bool { return unicode.IsLetter(c) && c != 'Q' || unicode.IsDigit(c) }
	if len(l.text) > maxProse || !strings.ContainsFunc(l.text, isOfAnEntry) {
		return false
	}
	if isLogEntry(l.text) {
		return strings.TrimSpace(s.opening()) != strings.TrimSpace(l.text) // alone, it is a board of size 1
	}
	return isRemark(l.text) && s.log.hasList.find(func() bool {
		for text := range strings.SplitSeq(s.opening(), "\n") {
			if isWholeList(text, s.settings) || listAmongWords(text, s.settings) != "" {
				return true
			}
		}
		return false
	})
}

// A reply, an index or a number of a solution, on its own: "false.", "[[2]]", "No. 3" or "#4".
var loneEntry = pattern(`^(?:(?:true|false|no)\.?|q|\[\[\d+\]\]|No\.? ?\d+[.:)]?|# ?(?:\d*[2-9]\d*|1\d?):?|\d+[:)])$`)

// isLogEntry reports whether a line is one of those, or is such as "nodes: 40",
// however many numbers it has.
func isLogEntry(text string) bool {
	text = strings.Trim(text, "> \t")
	if len(text) < 16 && loneEntry().MatchString(text) {
		return true
	}
	if !strings.ContainsAny(text, ":=") {
		return false
	}
	parts := strings.Split(strings.ReplaceAll(text, "=", ":"), ":")
	isName := func(part string) bool {
		part = strings.TrimRight(part, " \t")
		return len(part)-len(strings.TrimRightFunc(part, unicode.IsLetter)) >= 3
	}
	return slices.ContainsFunc(parts[:len(parts)-1], isName) && !strings.ContainsAny(text, "[{") && !hasThousands(text)
}

// isRemark reports whether a line is such as "OK", "3 ms" or "0.01".
func isRemark(text string) bool {
	text = strings.TrimSpace(text)
	if len(text) > 100 || strings.ContainsAny(text, ",/|[](){}#") || strings.Contains(text, "..") {
		return false
	}
	values := 0
	for _, word := range itemsOf(text) {
		if isInteger(word) || len(word) == 1 && strings.Contains(squareMarks, word) {
			values++
		}
	}
	if !hasWords(text) {
		return values == 0 && isDigits(strings.Replace(text, ".", "", 1))
	}
	return values < 2 && !namesSquares().MatchString(text)
}

// buriedList returns the list among the words of a line, if that is a board. In a
// title it is one only if the text has no other, or if it goes on in the next line.
func (s *segmenter) buriedList(text string, isTitle bool) string {
	if !s.log.buries {
		return ""
	}
	list := listAmongWords(text, s.settings)
	if list == "" || !isTitle || strings.HasSuffix(list, ",") {
		return list
	}
	hasPlainBoard := s.log.hasPlainBoard.find(func() bool {
		unburied := segmenter{settings: s.settings, text: s.opening()}
		_ = unburied.run() // the text is too short for the limits
		return slices.ContainsFunc(unburied.data, func(l line) bool { return !isLoneNumber(l) && !hasWords(l.text) })
	})
	if hasPlainBoard {
		return ""
	}
	return list
}

// listAmongWords returns "" if there is none. Since logs are full of numbers, a
// list must have four or more, none larger than their count unless it goes on in
// the next line.
func listAmongWords(text string, s settings) string {
	list := text
	end := strings.LastIndex(text, "]") + 1
	if countItems(head(text[strings.LastIndex(text[:end], "[")+1:end])) >= 4 {
		list = text[:end]
	}
	list = list[strings.LastIndexAny(head(list), ":=")+1:]
	firstItem, _, _ := strings.Cut(head(list), ",")
	bracket := strings.Index(list, "[")
	switch {
	case bracket >= 0:
		list = list[bracket:]
	case isNothing(strings.TrimSpace(firstItem)):
		list = strings.Trim(list, " .")
	default:
		list = strings.TrimRight(list[max(0, strings.IndexAny(list, digits+"({-")):], ".")
	}

	count := countItems(list)
	if count < 4 || list == text {
		return ""
	}
	for _, value := range items(line{text: list}) {
		n, err := strconv.Atoi(wholePart(value))
		if !isNothing(value) && (err != nil || n > count && !strings.HasSuffix(list, ",")) {
			return ""
		}
	}
	s.FromOne = true // it may have several zeros
	if !isWholeList(list, s) || namesBlocks(head(text)) {
		return ""
	}
	return list
}
