package read

// A label is words or an ordinal in front of a board. A size may stand there too.

import (
	"strings"
	"unicode"
)

var (
	// An ordinal is "1.", "2)", R's "[3]", or "3:" in front of a row. NumPy's "1. 3. 0. 2." has none.
	ordinalLabel = pattern(`^(?:(\[\d+\])\s+[^[\s]|(\d+\)|[a-z]\)|#\d+[:.)])\s|` +
		`(\d+\.)\s+(?:[^-\d\s]|-?\d+(?:[^.\d]|$))|(\d+:)(?:\s+[^:\s]+){3})`)
	beforeBrackets = pattern(`^[^[({]*[\s,;][[(]`)
	octaveLabel    = pattern(`^(?:(\pL[\w.]*\s*=)|Columns? (\d+)(?: (?:through|and) \d+)?:?)$`)
	sizeLine       = pattern(`^"?(?:letting |#const )?((?i:n|size|board size)\s*(?:=|:|be )\s*)?(\d+)(?: *x *(\d+))?` +
		`(?:\.?[",;\s]*$|[;.,:]?\s|[;.,:](\D))`)
)

// cutLabel parts a line into a label and a board. The label is "" if the line is not of that kind.
func cutLabel(text string, o *Options) (label, body string) {
	if match := ordinalLabel().FindStringSubmatch(startOf(text)); match != nil {
		label = strings.Join(match[1:], "")
		if body = strings.TrimSpace(text[len(label):]); !o.hasWord(body) || namesItself(body) {
			return label, body
		}
	}
	if gap := beforeBrackets().FindStringIndex(startOf(text)); gap != nil {
		label, body = strings.TrimSpace(text[:gap[1]-1]), text[gap[1]-1:]
		hasLetter := strings.ContainsFunc(label, unicode.IsLetter)
		if hasLetter && !mayHoldBoard(label, o) && !o.hasWord(body) && countFields(startOf(body)) > 2 {
			return label, body
		}
	}
	start, _, _ := strings.Cut(startOf(text), "{")
	end := strings.LastIndexAny(start, ":=?>") + 1
	isField := end == 0
	if isField {
		end = strings.IndexAny(start, ",;\t") + 1
	}
	label, body = text[:end], strings.TrimSpace(text[end:])
	hasBoardInLabel := countFields(strings.TrimRight(label, ":=?")) > 1 && mayHoldBoard(label, o)
	if body == "" || !strings.ContainsFunc(label, unicode.IsLetter) || isField && !o.hasWord(label) || hasBoardInLabel {
		return "", text
	}
	var isBoard bool
	switch {
	case isField && (text[end-1] != '\t' || strings.Contains(body, "\t")): // It may be a name, or a mistyped value.
		isBoard = !o.hasWord(body) && countFields(body) == o.Size && mayHoldBoard(body, o)
	case namesItself(body): // A date or a score may look like FEN without a queen.
		isBoard = !isFEN(body) || strings.ContainsAny(body, "Qqwb")
	default:
		opens := body[0] == '[' && body != "[]" || body[0] == '{' || body[0] == '(' && isPair([]line{{text: body}})
		_, _, isSquare := algebraicSquare(strings.TrimRight(body, "."))
		isBoard = !o.hasWord(body) && (opens || isSquare || mayHoldBoard(body, o))
	}
	if !isBoard {
		return "", text
	}
	return label, body
}

// labelAlone returns the label that a line gives to the next one, or "".
// Octave prints "ans =", and "Columns 9 through 16:", which is R's "[9]".
func labelAlone(text string) string {
	switch match := octaveLabel().FindStringSubmatch(text); {
	case match == nil:
		return ""
	case match[2] != "":
		return "[" + match[2] + "]"
	}
	return text
}

// index returns the place in its list of a line's first value, from 1, or 0 if no label gives that.
func (l line) index() int {
	if !strings.HasPrefix(l.label, "[") {
		return 0
	}
	index, _ := value(strings.Trim(l.label, "[]"))
	return max(index, 0)
}

// cutSize takes "n = 8", "size: 8x8" or "8x8" off the front of a line. It returns noSize if there is none.
func cutSize(text string, number int32) (size int, rest string, err *Error) {
	match := sizeLine().FindStringSubmatch(startOf(text))
	if match == nil || match[1] == "" && match[3] == "" {
		return noSize, text, nil
	}
	rest = strings.TrimSpace(text[len(match[0])-len(match[4]):])
	size, ok := value(match[2])
	switch {
	case !ok:
		err = tooLargeANumber(number, match[2])
	case match[3] != "" && match[3] != match[2]:
		err = refuse(number, "gives the size as %sx%.30s, but a board is square", match[2], match[3])
	case strings.HasPrefix(rest, "000") && size > 0 && size < 100 && !strings.HasPrefix(rest, "0000"):
		err = refuse(number, "may have a gap in its size: write nothing between the thousands")
	}
	return size, rest, err
}

func tooLargeANumber(number int32, text string) *Error {
	return refuse(number, "has %.30s, which is too large a number", text).because(ErrTooLarge)
}

// haveOneLabel reports whether two lines have the same label but for its numbers.
func haveOneLabel(a, b line) bool {
	return anyNumber().ReplaceAllString(a.label, "") == anyNumber().ReplaceAllString(b.label, "")
}
