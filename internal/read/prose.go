package read

// Which words may be skipped, and which may have been meant as part of the board.

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

var (
	// b4, Qd5, "2, 2", "row 4", "[1" or a run of squares.
	namesSquares = pattern(`(?i)\bq?[a-z]\d+\b|(^|[\s(:=])\d{1,3}[\s,]+\d{1,3}($|[\s),.])|` +
		`\b(row|col|column)\s*\d|\[\s*[\d_-]|[.q#]{4}`)
	// A time or a count, as a log has them.
	measurement = pattern(`\d\.\d|\d,\d{3}\b`)
	thousands   = pattern(`^(?:\D*[\s=:])?(?:[1-9]\d{0,2}|\d[ ,.'_]\d{3})[ ,.'_]\d{3}(?:;| [A-Za-z]+)?$`)
)

const (
	writeBlocks   = "write them as # in a grid, or as pairs for -pairs blocked, or use the JSON form"
	dropSeparator = "seems to be a size: write it with nothing between the thousands"
)

// namesBlocks reports whether text speaks of blocked squares.
func namesBlocks(text string) bool {
	stems := []string{"block", "forbid", "exclu", "obstac", "reserved", "unavail", "prohibit"}
	previous := ""
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return c < 'a' || c > 'z' }) {
		isDenied := previous == "not" || previous == "non" || strings.HasPrefix(word, "unblock")
		previous = word
		hasStem := slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(word, stem) })
		if !isDenied && (hasStem || slices.Contains([]string{"wall", "walls", "hole", "holes"}, word)) {
			return true
		}
	}
	return false
}

func hasThousands(text string) bool { return len(text) < 40 && thousands().MatchString(text) }

// hasWords is the quick test that spares most lines of a large board the patterns.
func hasWords(text string) bool {
	isOfAWord := func(c rune) bool { return c == '=' || c == ':' || unicode.IsLetter(c) && c|0x20 != 'q' }
	if !strings.ContainsFunc(head(text), isOfAWord) {
		return false
	}
	for _, word := range items(line{text: head(text)}) {
		if strings.ContainsFunc(word, isOfAWord) && !isNothing(word) && len(symbolsOf(word)) == len(word) {
			return true
		}
	}
	return false
}

// isProse reports whether text is too wordy to be a row or a list with a slip
// of the pen in it: it has a real word, and more letters than squares and numbers.
func isProse(text string) bool {
	if len(text) > maxProse {
		return false
	}
	letters := 0
	hasRealWord := false
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) }) {
		if isNothing(word) || slices.Contains([]string{"true", "false", "row", "and"}, word) {
			continue
		}
		n := weighLetters(word)
		letters += n
		hasRealWord = hasRealWord || n >= 2 && len(word) >= 3
	}
	for range strings.FieldsFuncSeq(text, func(c rune) bool { return !unicode.IsDigit(c) }) {
		letters--
	}
	return hasRealWord && letters > strings.Count(text, ".")
}

// weighLetters counts those that are not also used for squares.
func weighLetters(word string) (n int) {
	for _, c := range word {
		switch {
		case c > unicode.MaxLatin1:
			n += 2 // a word in many scripts is two characters
		case c != 'q' && c != 'x' && c != 'o':
			n++
		}
	}
	return n
}

// nearby returns the skipped lines that are close enough to be about the board. The others are only noted.
func (r *reader) nearby() []line {
	const reach = 300
	at, _ := slices.BinarySearchFunc(r.skipped, r.firstLine(), compareNumber)
	return r.skipped[max(0, at-reach):min(len(r.skipped), at+reach)]
}

// checkProse refuses a line of prose where passing over it could give another
// board than the writer meant. A title may describe the picture under it, but
// nothing may add to the board in words.
func (r *reader) checkProse(body []line) error {
	for _, l := range r.nearby() {
		isAbove := len(body) > 0 && l.number <= body[0].number
		isHarmless := l.role != prose || isAbove && !r.form.isPartial
		speaksOfBlocks := namesBlocks(l.text) && (l.role == prose || l.text[0] == '#')
		if isHarmless && !speaksOfBlocks || isAbove && anyHas(body, "#"+r.Blocked) {
			continue
		}
		addsSquares := namesSquares().MatchString(l.text) && !measurement().MatchString(l.text)
		switch {
		case addsSquares && speaksOfBlocks && (!isAbove || r.Pairs != "blocked"):
			return l.fail("seems to list blocked squares: %s", writeBlocks)
		case isHarmless:
			continue
		case len(body) > 0 && addsSquares:
			return l.fail("mixes words and squares: put the squares in the board, or start a comment with #")
		case len(body) == 0 && r.hasSize() && (addsSquares || l.number > r.sizeLine.number && isRowLike(l.text)):
			return advise(l.unknownForm(), "start a comment with #")
		}
	}
	return nil
}

// checkHeading refuses to take for queens what stands under a heading such as
// "Blocked:". One that speaks of queens too may be a title, and is only noted.
func (r *reader) checkHeading(advice string) error {
	for _, l := range r.nearby() {
		text := strings.ToLower(strings.Trim(l.text, "#%/$*[ \t"))
		if l.number > r.body[len(r.body)-1].number || l.number < r.caption || !namesBlocks(text) {
			continue
		}
		_, noun, _ := strings.Cut(text, " ")
		isHeading := strings.TrimRight(text, ":=") != text ||
			slices.Contains([]string{"", "squares", "cells", "fields", "positions"}, noun)
		if isHeading && !strings.Contains(text, "queen") {
			return l.fail("says that what follows is blocked squares, but it would be read as queens: %s", advice)
		}
		r.doubt("line %d speaks of blocked squares, but what follows is read as queens; if it is not, %s",
			l.number, advice)
		break
	}
	return nil
}

// noteSkipped names the first few lines, and sums up the rest. Of more than
// five lines in all, it needs only the first four and the last.
func noteSkipped(lines []line, total int) (notes []string) {
	const most = 3
	for i, l := range lines {
		if i == most && total > most+1 {
			const rest = "%d more lines are skipped, from line %d to line %d"
			return append(notes, fmt.Sprintf(rest, total-most, l.number, lines[len(lines)-1].number))
		}
		what := [...]string{prose: "line", comment: "the comment on line", label: "the label on line"}[l.role]
		notes = append(notes, fmt.Sprintf("%s %d is skipped: %.60q", what, l.number, strings.TrimSpace(l.text)))
	}
	return notes
}

// isRowLike reports whether prose may be a row in symbols that no reader knows:
// it has a digit or an underscore, or repeats itself as sentences do not.
func isRowLike(text string) bool {
	parts := itemsOf(text)
	if len(parts) == 1 {
		parts = strings.Split(parts[0], "")
	}
	kinds := len(slices.Compact(slices.Sorted(slices.Values(parts))))
	return strings.ContainsAny(text, digits+"_") || kinds <= 3 && kinds < len(parts)
}
