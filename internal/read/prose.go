package read

import (
	"slices"
	"strings"
	"unicode"
)

var (
	// b4, Qd5, "2, 2", "row 4", "[1" or a run of squares.
	namesSquares = pattern(`(?i)\bq?[a-z]\d+\b|(^|[\s(:=])\d{1,3}[\s,]+\d{1,3}($|[\s),.])|\b(row|col|column)\s*\d|\[\s*[\d_-]|[.q#]{4}`)
	namesBlocks  = pattern(`(?i)block|forbid|exclu`)
)

// maxTitle is the length past which a line is never prose.
const maxTitle = 1000

func isTitle(text string) bool {
	return isProse(text) && !csplibKey().MatchString(text) && !isColumnLabels(text)
}

// isProse reports whether text is too wordy to be a row or a list with a slip
// of the pen in it: it has a real word, and more letters than squares and numbers.
func isProse(text string) bool {
	if len(text) > maxTitle {
		return false
	}
	letters, longest := 0, 0
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) }) {
		if slices.Contains(openRowWords, word) || slices.Contains([]string{"true", "false", "row", "and"}, word) {
			continue
		}
		n := 0
		for _, c := range word {
			switch {
			case c > unicode.MaxLatin1:
				n += 2 // a word in many scripts is two characters
			case !strings.ContainsRune("qxo", c):
				n++
			}
		}
		letters += n
		if n >= 2 {
			longest = max(longest, len(word))
		}
	}
	numbers := len(strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsDigit(c) }))
	return longest >= 3 && letters > numbers+strings.Count(text, ".")
}

// checkProse refuses a line of prose where passing over it could give another
// board than the writer meant. A title may describe the picture under it, but
// nothing may add to the board in words.
func (r *reader) checkProse(body []line) error {
	showsEverySquare := len(body) > 0 && !isAlgebraic(body) && !isCSPLib(body)
	for _, l := range r.prose {
		addsSquares := namesSquares().MatchString(l.text)
		switch {
		case addsSquares && namesBlocks().MatchString(l.text):
			return l.fail("seems to list blocked squares: write them as # in a grid, or use the JSON form")
		case strings.HasPrefix(l.text, "#"), showsEverySquare && l.number < body[0].number:
		case len(body) > 0 && addsSquares:
			return l.fail("mixes words and squares: put the squares in the board, or start a comment with #")
		case len(body) == 0 && r.hasSize() && (addsSquares || l.number > r.sizeLine.number && isRowLike(l.text)):
			return l.fail("is not a board in any known form: %s; start a comment with #", short(l.text))
		}
	}
	return nil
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
