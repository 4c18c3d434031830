package read

// A remark is a line of words, a label or a comment. The reader does not understand remarks. It only
// asks whether one is plainly a title, and whether it may name a square.

import (
	"slices"
	"strings"
	"unicode"
)

const titleNouns = `(?:puzzle|board|problem|homework|exercise|assignment|example|test|case|instance|` +
	`solution|answer|queens|title|hanoi|moves)s?\b`

var (
	titleNoun = pattern(`(?i)` + titleNouns)
	legend    = pattern(`(?i)=|block|forbid|\bnot\b|based|indexed|\d ?(to|\.\.) ?\d|^# *(is|are|for|means|marks)\b`)

	// A text may have millions of titles. Most are like "Solution 12:", and need no closer look.
	simpleTitle = pattern(`(?i)^(?:# )?` + titleNouns + ` #?\d+:?$`)

	// A date, or a number that follows the noun of a title, says nothing about the squares.
	harmlessNumber = pattern(`(?i)` + titleNouns + `(?:[ #:]|no\b\.?|number)*(?:\d+(?:\.\d+)?|one)(?:$|[^-\w])|` +
		`\d+[-/.]\d+[-/.]\d\d+|\d\d?:\d\d(?::\d\d)?|(?:\d\d? \pL+,? |\pL+ \d\d?, )?\b(?:19|20)\d\d\b`)
	anyNumber = pattern(`(?i)\d+|\bone\b`)

	squareInWords = pattern(`(?i)(^|[^-\w:./]|\pL:)\d{1,3}\b *[,; ] *\d{1,3}($|[^-\w:./]|\.$)|` +
		`\b(r\d+c|(row|col|column)s?\W*|(block|forbid)\pL*\W+\d+ ?[-/:] ?)\d`)
)

// These are the results of titleSize that are not sizes.
const (
	anySize = -1
	noTitle = -2
)

// titleSize returns the size of the boards for which a remark is plainly a title. A title has one of a
// few nouns and is not a legend, and any number in it follows that noun, or is a date or the size.
func titleSize(remark string) int {
	if simpleTitle().MatchString(remark) || !strings.ContainsFunc(remark, unicode.IsLetter) || isQueensLabel(remark) {
		return anySize
	}
	if len(remark) > maxLabel || legend().MatchString(remark) || !titleNoun().MatchString(remark) {
		return noTitle
	}
	switch numbers := slices.Compact(anyNumber().FindAllString(harmlessNumber().ReplaceAllString(remark, " "), -1)); {
	case len(numbers) == 0:
		return anySize
	case len(numbers) == 1 && isValue(numbers[0]):
		size, _ := value(numbers[0])
		return size
	}
	return noTitle
}

// startsBoard reports whether a line has a label such as "Board 2:".
func (l line) startsBoard() bool {
	return l.label != "" && titleNoun().MatchString(l.label) &&
		!isQueensLabel(l.label) && titleSize(l.label) == anySize
}

// mayNameSquare reports whether words have a square such as d4, a mark that stands alone, two
// numbers side by side or after "blocked", or the number of a row or a column.
func mayNameSquare(words string) bool {
	for field := range fields(words) {
		field = strings.TrimRight(field, ":!?")
		_, _, isSquare := algebraicSquare(strings.TrimRight(field, "."))
		if isSquare || strings.ContainsAny(field, "Q#") && strings.Trim(field, "Q#._-") == "" {
			return true
		}
	}
	return strings.ContainsAny(words, digits) && squareInWords().MatchString(startOf(words))
}

// An overview has what the remarks of a whole text may say. A remark counts for every board of the
// text, since a legend may speak of them all.
type overview struct {
	remarks []line // For a board of any size, the first remark that is not a title is among these two.
	size    int    // The first of the remarks is a title for a board of this size.
	square  line   // These are the first words that may name a square.
	code    line   // These are the first words that may be a rule or a block comment of clingo.

	boardPassages int  // This many passages are more than a lone number.
	hasUnsized    bool // The text has a board that does not state its own size, or one that is an answer.
}

// note takes a remark of any kind.
func (v *overview) note(l line) {
	if l.kind != mixedLine && simpleTitle().MatchString(l.text) {
		return
	}
	if len(v.remarks) < 2 && v.size != noTitle {
		if size := titleSize(l.text); size != anySize && (v.remarks == nil || size != v.size) {
			v.remarks, v.size = append(v.remarks, l), size
		}
	}
	isDirective := strings.HasPrefix(l.text, "#") && !strings.HasPrefix(l.text, "#show")
	isCode := isDirective || strings.ContainsAny(l.text, "%{") || strings.Contains(l.text, ":-")
	if v.code.number == 0 && l.kind != commentLine && isCode && strings.ContainsFunc(l.text, unicode.IsLetter) {
		v.code = l
	}
	isWords := l.kind != boardLine && l.kind != commentLine
	if v.square.number == 0 && isWords && (l.kind == mixedLine || mayNameSquare(l.text)) {
		v.square = l
	}
}

// notATitle returns the first of some remarks that is not a title for a board of the given size. It
// returns the zero line if there is none.
func notATitle(size int, remarks ...line) line {
	for _, l := range remarks {
		if allowed := titleSize(l.text); allowed != anySize && allowed != size {
			return l
		}
	}
	return line{}
}
