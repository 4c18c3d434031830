package read

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

var (
	// b4, Qd5, "2, 2", "row 4", "[1" or a run of squares.
	namesSquares = pattern(`(?i)\bq?[a-z]\d+\b|(^|[\s(:=])\d{1,3}[\s,]+\d{1,3}($|[\s),.])|\b(row|col|column)\s*\d|\[\s*[\d_-]|[.q#]{4}`)
	// A time or a count, as a log has them.
	measurement = pattern(`\d\.\d|\d,\d{3}\b`)
	thousands   = pattern(`^(?:\D*[\s=:])?(?:[1-9]\d{0,2}|\d[ ,.'_]\d{3})[ ,.'_]\d{3}(?:;| [A-Za-z]+)?$`)
)

const (
	writeBlocks   = "write them as # in a grid, or as pairs for -pairs blocked, or use the JSON form"
	dropSeparator = "seems to be a size: write it with nothing between the thousands"
)

func namesBlocks(text string) bool {
	isDenied := false
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return c < 'a' || c > 'z' }) {
		if isDenied || strings.HasPrefix(word, "unblock") {
			isDenied = false
			continue
		}
		if isDenied = word == "not" || word == "non"; slices.Contains([]string{"wall", "walls", "hole", "holes"}, word) || len(word) > 4 && slices.ContainsFunc(
			[]string{"block", "forbid", "exclu", "obstac", "reserved", "unavail", "prohibit"}, func(stem string) bool { return strings.Contains(word, stem) }) {
			return true
		}
	}
	return false
}

// nearby returns the skipped lines that are close enough to be about the board. The others are only noted.
func (r *reader) nearby() []line {
	const reach = 300
	at, _ := slices.BinarySearchFunc(r.skipped, r.first, func(l line, first int32) int { return int(l.number - first) })
	return r.skipped[max(0, at-reach):min(len(r.skipped), at+reach)]
}

func hasThousands(text string) bool { return len(text) < 40 && thousands().MatchString(text) }

func isTitle(text string) bool {
	return isProse(text) && !csplibKey().MatchString(text) && !isColumnLabels(text) && !isFacts(text) && !isPosition().MatchString(text) && !isEntry().MatchString(text)
}

// isProse reports whether text is too wordy to be a row or a list with a slip
// of the pen in it: it has a real word, and more letters than squares and numbers.
func isProse(text string) bool {
	if len(text) > maxTitle {
		return false
	}
	letters, longest := 0, 0
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) }) {
		if len(word) > 1 && (slices.Contains(openRowWords, word) || slices.Contains([]string{"true", "false", "row", "and"}, word)) {
			continue
		}
		n := 0
		for _, c := range word {
			switch {
			case c > unicode.MaxLatin1:
				n += 2 // a word in many scripts is two characters
			case c != 'q' && c != 'x' && c != 'o':
				n++
			}
		}
		letters += n
		if n >= 2 {
			longest = max(longest, len(word))
		}
	}
	for range strings.FieldsFuncSeq(text, func(c rune) bool { return !unicode.IsDigit(c) }) {
		letters--
	}
	return longest >= 3 && letters > strings.Count(text, ".")
}

// checkProse refuses a line of prose where passing over it could give another
// board than the writer meant. A title may describe the picture under it, but
// nothing may add to the board in words.
func (r *reader) checkProse(body []line) error {
	showsEverySquare := len(body) > 0 && !isAlgebraic(body) && !isCSPLib(body[0])
	showsBlocks := slices.ContainsFunc(body, func(l line) bool { return strings.Contains(l.text, "#") })
	if i := slices.IndexFunc(body, func(l line) bool { return l.kind == prose }); i >= 0 && namesBlocks(body[i].text) {
		return body[i].fail("seems to list blocked squares: %s", writeBlocks)
	}
	for _, l := range r.nearby() {
		isComment, isAbove := l.kind != prose, len(body) > 0 && l.number <= body[0].number
		namesBlocks := namesBlocks(l.text)
		if isComment && l.text[0] != '#' || !namesBlocks && (isComment || isAbove && showsEverySquare) || isAbove && showsBlocks {
			continue
		}
		switch addsSquares := namesSquares().MatchString(l.text) && !measurement().MatchString(l.text); {
		case addsSquares && namesBlocks && (!isAbove || r.Pairs != "blocked"):
			return l.fail("seems to list blocked squares: %s", writeBlocks)
		case isComment, isAbove && showsEverySquare:
		case len(body) > 0 && addsSquares:
			return l.fail("mixes words and squares: put the squares in the board, or start a comment with #")
		case len(body) == 0 && r.hasSize() && (addsSquares || l.number > r.sizeLine.number && isRowLike(l.text)):
			return l.fail("is not a board in any known form: %s; start a comment with #", short(l.text))
		}
	}
	return nil
}

// checkHeading refuses to take for queens what stands under a heading such as
// "Blocked:". One that speaks of queens too may be a title, and is only noted.
func (r *reader) checkHeading(advice string) error {
	for _, l := range r.nearby() {
		text := strings.ToLower(strings.Trim(l.text, "#%/$*[ \t"))
		_, noun, _ := strings.Cut(text, " ")
		isHeading := strings.TrimRight(text, ":=") != text || slices.Contains([]string{"", "squares", "cells", "fields", "positions"}, noun)
		switch {
		case l.number > r.last || l.number < r.caption || !namesBlocks(text):
		case isHeading && !strings.Contains(text, "queen"):
			return l.fail("says that what follows is blocked squares, but it would be read as queens: %s", advice)
		default:
			r.doubt("line %d speaks of blocked squares, but what follows is read as queens; if it is not, %s", l.number, advice)
			return nil
		}
	}
	return nil
}

// noteSkipped names the first few lines, and sums up the rest.
func noteSkipped(lines []line) (notes []string) {
	const most = 3
	for i, l := range lines {
		if i == most && len(lines) > most+1 {
			return append(notes, fmt.Sprintf("%d more lines are skipped, from line %d to line %d", len(lines)-most, l.number, lines[len(lines)-1].number))
		}
		what := [...]string{prose: "line", comment: "the comment on line", label: "the label on line"}[l.kind]
		notes = append(notes, fmt.Sprintf("%s %d is skipped: %.60q", what, l.number, strings.TrimSpace(l.text)))
	}
	return notes
}

// isRowLike reports whether prose may be a row in symbols that no reader knows:
// it has a digit or an underscore, or repeats itself as sentences do not.
func isRowLike(text string) bool {
	parts := strings.FieldsFunc(text, isSeparator)
	if len(parts) == 1 {
		parts = strings.Split(parts[0], "")
	}
	kinds := len(slices.Compact(slices.Sorted(slices.Values(parts))))
	return strings.ContainsAny(text, digits+"_") || kinds <= 3 && kinds < len(parts)
}
