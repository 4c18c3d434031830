package read

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// pattern compiles on first use, so that a program that reads no board does not
// pay for it at start-up.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// A line is a cleaned line of the input, or a part of one, with its original number.
type line struct {
	text       string
	number     int32
	kind       kind
	afterBlank bool
	indexed    bool // an index stood before it
	continues  bool // and shows that it goes on with the list above
}

// A kind is the part that a line plays.
type kind uint8

const (
	data    kind = iota
	object       // part of a JSON object
	size         // states the size
	comment      // is skipped wherever it stands
	prose        // is skipped above and below a board
	label        // is skipped, and introduces a board
	caption      // a label that is known to mean queens
	buried       // a list within the line before, if no board is plainer
)

func (l line) with(k kind, text string) line {
	l.kind, l.text = k, text
	return l
}

// fail returns an error that reads "line N" and then the given words.
func (l line) fail(format string, args ...any) error {
	return &Error{Line: int(l.number), Text: fmt.Sprintf("line %d ", l.number) + fmt.Sprintf(format, args...)}
}

// blame attaches the line to a Builder's error, if there is one.
func (l line) blame(err error) error {
	if err == nil {
		return nil
	}
	return &Error{Line: int(l.number), Text: fmt.Sprintf("line %d: %v", l.number, err), Cause: err}
}

// advise adds to an error the way to settle it.
func advise(err error, advice string) error {
	if fault := (*Error)(nil); errors.As(err, &fault) {
		fault.Text += "; " + advice
	}
	return err
}

// blameItem is blame for an item that the Builder names in other terms.
func (l line) blameItem(item string, err error) error {
	if err == nil {
		return nil
	}
	return l.blame(fmt.Errorf("%s: %w", item, err))
}

// integer reads a token that isInteger accepts.
func (l line) integer(token string) (int, error) {
	n, err := strconv.ParseInt(wholePart(token), 10, 32)
	if errors.Is(err, strconv.ErrRange) {
		return 0, l.fail("has %s, which is too large a number", short(token))
	} else if err != nil {
		return 0, l.fail("has %s where a number belongs", short(token))
	}
	return int(n), nil
}

// wholePart respells 3.0 and 3e+00, as spreadsheets and array libraries write
// whole numbers. It returns any other token as it is.
func wholePart(token string) string {
	if isDigits(token) {
		return token
	}
	if strings.Contains(token, "e+") || strings.Contains(token, "E+") {
		if x, err := strconv.ParseFloat(token, 64); err == nil {
			return strconv.FormatFloat(x, 'f', -1, 64)
		}
	}
	if whole, fraction, _ := strings.Cut(token, "."); whole != "" && strings.Trim(fraction, "0") == "" {
		return whole
	}
	return token
}

func isInteger(token string) bool { return isDigits(strings.TrimPrefix(wholePart(token), "-")) }

func isDigits(s string) bool {
	for _, c := range []byte(s) {
		if c < '0' || c > '9' {
			return false
		}
	}
	return s != ""
}

const digits = "0123456789"

// short quotes no more of a token than a message needs.
func short(token string) string {
	quoted := fmt.Sprintf("%.20q", token)
	return quoted[1 : len(quoted)-1]
}

// isSeparator reports whether c only ever stands between squares or numbers.
func isSeparator(c rune) bool {
	switch c {
	case ' ', '\t', ',', ';', '|', '"', '\'', '`', '[', ']', '(', ')', '{', '}':
		return true
	}
	return false
}

// tokens yields each run of characters between separators.
func tokens(lines ...line) func(yield func(line, string) bool) {
	return func(yield func(line, string) bool) {
		for _, l := range lines {
			for token := range strings.FieldsFuncSeq(l.text, isSeparator) {
				if !yield(l, token) {
					return
				}
			}
		}
	}
}

func countTokens(lines ...line) int {
	n := 0
	for range tokens(lines...) {
		n++
	}
	return n
}

func isData(l line) bool { return l.kind == data }

func isBoard(l line) bool { return l.kind == data || l.kind == object }

func isBlank(l line) bool { return strings.TrimSpace(l.text) == "" }

func isEmptyRow(l line) bool { return !isDigits(l.text) && strings.Trim(l.text, " \t,;") == "" }

// filled trims the tabs, and leaves out the lines that hold nothing else. Only a grid has a use for them.
func filled(lines []line) []line {
	if !slices.ContainsFunc(lines, func(l line) bool { return l.text != strings.TrimSpace(l.text) }) {
		return lines
	}
	kept := make([]line, 0, len(lines))
	for i, l := range lines {
		l.afterBlank = l.afterBlank || i > 0 && isBlank(lines[i-1])
		if l.text = strings.TrimSpace(l.text); l.text != "" {
			kept = append(kept, l)
		}
	}
	return kept
}

// maxTitle is the length past which a line is never prose.
const maxTitle = 1000

func head(text string) string { return text[:min(len(text), maxTitle)] }

func countAny(text, characters string) (n int) {
	for i := range characters {
		n += strings.Count(text, characters[i:i+1])
	}
	return n
}
