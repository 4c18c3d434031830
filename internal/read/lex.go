package read

// This file is the one place that knows brackets, quotes, fences and a board's comments.
// Tokens are cut from a line when they are wanted, and never stored: a text may
// have thirty million.

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A token is a piece of one line.
type token struct {
	text string
	kind tokenKind
}

type tokenKind uint8

const (
	item      tokenKind = iota // a number, a word or some squares: all that stands between the others
	space                      // which is no token
	delimiter                  // , ; | or a tab
	quote
	opening
	closing
)

var kinds = [256]tokenKind{
	' ': space,
	',': delimiter, ';': delimiter, '|': delimiter, '\t': delimiter,
	'"': quote, '\'': quote, '`': quote,
	'[': opening, '(': opening, '{': opening,
	']': closing, ')': closing, '}': closing,
}

// isSeparator reports whether c is never part of an item.
func isSeparator(c rune) bool { return c >= 0 && c < 128 && kinds[c] != item }

// cutToken returns the first token of text, which is empty if there is none.
func cutToken(text string) (t token, rest string) {
	start := 0
	for start < len(text) && text[start] == ' ' {
		start++
	}
	if start == len(text) {
		return token{}, ""
	}
	kind := kinds[text[start]]
	end := start + 1
	for kind == item && end < len(text) && kinds[text[end]] == item {
		end++
	}
	return token{text[start:end], kind}, text[end:]
}

// tokens yields the tokens of a line's text.
func tokens(text string) iter.Seq[token] {
	return func(yield func(token) bool) {
		for t, rest := cutToken(text); t.text != ""; t, rest = cutToken(rest) {
			if !yield(t) {
				return
			}
		}
	}
}

// items yields the items of some lines, each with its line.
func items(lines ...line) iter.Seq2[line, string] {
	return func(yield func(line, string) bool) {
		for _, l := range lines {
			for t, rest := cutToken(l.text); t.text != ""; t, rest = cutToken(rest) {
				if t.kind != item {
					continue
				}
				if !yield(l, t.text) {
					return
				}
			}
		}
	}
}

func itemsOf(text string) []string { return strings.FieldsFunc(text, isSeparator) }

func countItems(text string) (n int) {
	isInside := false
	for i := range len(text) {
		isItem := kinds[text[i]] == item
		if isItem && !isInside {
			n++
		}
		isInside = isItem
	}
	return n
}

// countKind counts the delimiters, quotes or brackets of text.
func countKind(text string, kind tokenKind) (n int) {
	for i := range len(text) {
		if kinds[text[i]] == kind {
			n++
		}
	}
	return n
}

func startsWith(text string, kind tokenKind) bool {
	first, _ := cutToken(strings.TrimLeft(text, "\t"))
	return first.text != "" && first.kind == kind
}

// hasEmptyField reports whether two delimiters, or the start and a delimiter,
// have nothing between them. A border and a tab after a comma do not count.
func hasEmptyField(text string) bool {
	previous := token{",", delimiter}
	for t := range tokens(strings.TrimLeft(text, "|[({")) {
		isPadding := t.text == "\t" && previous.text != "\t" && previous.kind != item
		switch {
		case t.kind == quote || isPadding:
			continue
		case t.kind == delimiter && previous.kind == delimiter:
			return true
		}
		previous = t
	}
	return false
}

// depthChange returns how many more brackets text opens than it closes, outside double quotes.
func depthChange(text string) (change int) {
	isQuoted := false
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '"':
			isQuoted = !isQuoted
		case isQuoted && text[i] == '\\':
			i++
		case isQuoted:
			continue
		case kinds[text[i]] == opening:
			change++
		case kinds[text[i]] == closing:
			change--
		}
	}
	return change
}

// untilClosed returns how many lines it takes to close the brackets that the first
// opens. One that was never closed ends before the next line that opens alike.
func untilClosed(lines []line) int {
	first := strings.TrimSpace(lines[0].text)
	holdsLists := len(first) < 2 || startsWith(first[1:], opening)
	depth := 0
	for i, l := range lines {
		if i > 0 && depth == 1 && !holdsLists && strings.HasPrefix(strings.TrimSpace(l.text), first[:1]) {
			return i
		}
		depth += depthChange(l.text)
		if depth <= 0 {
			return i + 1
		}
	}
	return len(lines)
}

// innermostLists returns each list that holds no other, with its brackets. It
// returns nil if an item stands outside them, or if there are more than most.
func innermostLists(lines []line, most int) []line {
	var lists []line
	var list line            // the one that is open, if its number is not 0
	var text strings.Builder // its earlier lines
	hasItem := false
	for _, l := range lines {
		start := 0 // of the open list, in this line
		for t, rest := cutToken(l.text); t.text != ""; t, rest = cutToken(rest) {
			end := len(l.text) - len(rest)
			switch {
			case t.kind == opening && hasItem, t.kind == item && list.number == 0, len(lists) > most:
				return nil
			case t.kind == item:
				hasItem = true
			case t.kind == opening:
				list = line{number: l.number}
				text.Reset()
				start = end - 1
			case t.kind == closing && list.number > 0:
				list.text = text.String() + l.text[start:end]
				lists = append(lists, list)
				list = line{}
				hasItem = false
			}
		}
		if list.number > 0 {
			text.WriteString(l.text[start:] + " ")
		}
	}
	depth := 0
	for _, l := range lines {
		depth += depthChange(l.text)
	}
	if list.number > 0 || depth != 0 {
		return nil
	}
	return lists
}

// cutComment cuts a line at //, % or $, and at a # that words follow or a list precedes.
func cutComment(text string) (before, comment string) {
	before = text
	for _, mark := range [...]string{"//", "%", "$"} {
		i := strings.Index(before, mark)
		if i < 0 || i > 0 && before[i-1] != ' ' {
			continue
		}
		rest := before[i+len(mark):]
		if i == 0 && (rest == "" || rest[0] == ' ') || isProse(rest) {
			before = before[:i]
		}
	}
	if i := strings.LastIndex(before, " # "); i >= 0 {
		followsList := strings.HasSuffix(strings.TrimRight(before[:i], " \t,;"), "]")
		if followsList || isProse(before[i:]) && !isProse(before[:i]) {
			before = before[:i]
		}
	}
	return strings.TrimRight(before, " "), strings.TrimSpace(text[len(before):])
}

// isFence reports whether a line only sets text off: a code fence or a double rule.
func isFence(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" || strings.IndexByte("`~\"'=<", text[0]) < 0 {
		return false
	}
	for _, fence := range [...]string{"```", "~~~", `"""`, "'''"} {
		if rest, ok := strings.CutPrefix(text, fence); ok {
			language := strings.TrimLeft(rest, fence+" ")
			return strings.TrimFunc(language, unicode.IsLetter) == ""
		}
	}
	isRule := len(text) > 1 && strings.Trim(text, "=") == ""
	return isRule || strings.EqualFold(text, "<pre>") || strings.EqualFold(text, "</pre>")
}

const digits = "0123456789"

func isDigits(s string) bool {
	for i := range len(s) {
		if s[i] < '0' || s[i] > '9' {
			return false
		}
	}
	return s != ""
}

// wholePart respells 3.0 and 3e+00, as spreadsheets and array libraries write
// whole numbers. It returns any other item as it is.
func wholePart(text string) string {
	if isDigits(text) {
		return text
	}
	if strings.Contains(text, "e+") || strings.Contains(text, "E+") {
		if x, err := strconv.ParseFloat(text, 64); err == nil {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
	whole, fraction, _ := strings.Cut(text, ".")
	if whole != "" && strings.Trim(fraction, "0") == "" {
		return whole
	}
	return text
}

func isInteger(text string) bool { return isDigits(strings.TrimPrefix(wholePart(text), "-")) }

var nothingWords = []string{"-1", "_", "null", "none", "nil", "nan", "na", "n/a", "#n/a", "?"}

// isNothing reports whether an item is one of the ways to write that there is no value.
func isNothing(text string) bool {
	if text == "" || len(text) > len("null") || strings.IndexByte("-_nN#?", text[0]) < 0 {
		return false
	}
	return slices.ContainsFunc(nothingWords, func(word string) bool { return strings.EqualFold(word, text) })
}
