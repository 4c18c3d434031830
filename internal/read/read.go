// Package read turns a board, as a person or a program wrote it, into queens
// and blocked squares.
//
// One clean-up step (clean.go) removes what carries no meaning: the encoding,
// line ends, fences and look-alike characters. The next (preamble.go) sets aside
// prose and the size. What is left goes to the one reader whose form it has.
// Whatever could be read two ways is refused.
package read

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// A Builder receives a board as it is read. Its errors end the reading.
type Builder interface {
	// Start comes first. Dense says that the text can cover every square.
	Start(size int, dense bool) error
	Queen(row, col int) error
	Block(row, col int) error
}

// An Error is the reason that a text is no board.
type Error struct {
	Line  int    // from 1, or 0 if no one line is at fault
	Text  string // the whole message
	Cause error  // the Builder's error, if it was one
}

func (e *Error) Error() string { return e.Text }

// pattern compiles on first use, so that a program that reads no board does not
// pay for it at start-up.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// A line is a cleaned line of the input, with its original number.
type line struct {
	number int
	text   string
}

// fail returns an error that reads "line N" and then the given words.
func (l line) fail(format string, args ...any) error {
	return &Error{Line: l.number, Text: fmt.Sprintf("line %d ", l.number) + fmt.Sprintf(format, args...)}
}

// blame attaches the line to a Builder's error, if there is one.
func (l line) blame(err error) error {
	if err == nil {
		return nil
	}
	return &Error{Line: l.number, Text: fmt.Sprintf("line %d: %v", l.number, err), Cause: err}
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

func isDigits(s string) bool { return s != "" && strings.TrimLeft(s, digits) == "" }

const digits = "0123456789"

// short quotes no more of a token than a message needs.
func short(token string) string {
	quoted := fmt.Sprintf("%.20q", token)
	return quoted[1 : len(quoted)-1]
}

// A reader holds what the readers of the forms share.
type reader struct {
	board    Builder
	size     int    // as stated apart from the board
	sizeLine line   // where it was stated; number 0 if nowhere
	prose    []line // skipped, above and below the board
}

func (r *reader) hasSize() bool { return r.sizeLine.number > 0 }

// start begins a board whose own shape gives its size.
func (r *reader) start(at line, size int, dense bool) error {
	if r.hasSize() && r.size != size {
		return r.sizeLine.fail("gives the size as %d, but the board from line %d has %d rows", r.size, at.number, size)
	}
	return at.blame(r.board.Start(size, dense))
}

// startStated begins a board whose size must have been stated.
func (r *reader) startStated(at line, dense bool) error {
	if !r.hasSize() {
		return at.fail(`needs the size of the board, which is not given: add a line such as "n = 8"`)
	}
	return r.sizeLine.blame(r.board.Start(r.size, dense))
}

// Board reads text into board. Its error is always an [*Error].
func Board(text string, board Builder) error {
	r := &reader{board: board}
	object, lines := cutJSONObject(clean(text))
	lines, err := r.preamble(lines)
	if err != nil {
		return err
	}
	body := filled(lines)
	if object != nil {
		if len(body) > 0 {
			return body[0].fail("stands beside a JSON board, and is neither prose nor a size")
		}
		body = object
	}
	if err := r.checkProse(body); err != nil {
		return err
	}
	switch {
	case object != nil:
		return r.readJSON(object)
	case len(body) == 0 && r.hasSize():
		return r.startStated(r.sizeLine, false)
	case len(body) == 0 && len(r.prose) > 0:
		return r.prose[0].fail("is not a board in any known form: %s", short(r.prose[0].text))
	case len(body) == 0:
		return &Error{Text: "the input is empty: give a size, a list of columns or a grid"}
	case isCSPLib(body):
		return r.readCSPLib(body)
	case isFEN(body):
		return r.readFEN(body[0])
	case isAlgebraic(body):
		return r.readAlgebraic(body)
	case isList(body):
		return r.readList(body)
	}
	return r.readGrid(lines)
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

// filled leaves out the lines that hold only tabs, which a grid alone has a use for.
func filled(lines []line) []line {
	kept := make([]line, 0, len(lines))
	for _, l := range lines {
		if text := strings.TrimSpace(l.text); text != "" {
			kept = append(kept, line{l.number, text})
		}
	}
	return kept
}
