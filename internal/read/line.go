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

// A line is a line of the input, or a part of one.
type line struct {
	text   string
	number int32
	role   role

	afterBlank bool // a blank line stands between it and the data above
	afterGap   bool // that, a comment or a label
	indexed    bool // an index stood before it, such as [26]
	continues  bool // and shows that it goes on with the line above
}

// A role is the part that a line plays.
type role uint8

const (
	data    role = iota
	size         // states the size
	comment      // is skipped wherever it stands
	prose        // is skipped above and below a board
	label        // is skipped, and introduces a board
	caption      // a label that is understood, or a rule; it needs no note
)

func (l line) with(r role, text string) line {
	l.role = r
	l.text = text
	return l
}

// fail returns an error that reads "line N" and then the given words.
func (l line) fail(format string, args ...any) error {
	return &Error{Line: int(l.number), Text: fmt.Sprintf("line %d ", l.number) + fmt.Sprintf(format, args...)}
}

func (l line) unknownForm() error {
	return l.fail("is not a board in any known form: %s", short(l.text))
}

// blame attaches the line to a Builder's error, if there is one.
func (l line) blame(err error) error {
	if err == nil {
		return nil
	}
	return &Error{Line: int(l.number), Text: fmt.Sprintf("line %d: %v", l.number, err), Cause: err}
}

// blameItem is blame for an item that the Builder names in other terms.
func (l line) blameItem(item string, err error) error {
	if err == nil {
		return nil
	}
	return l.blame(fmt.Errorf("%s: %w", item, err))
}

// advise adds to an error the way to settle it.
func advise(err error, advice string) error {
	var fault *Error
	if errors.As(err, &fault) {
		fault.Text += "; " + advice
	}
	return err
}

// integer reads an item that should be a whole number.
func (l line) integer(text string) (int, error) {
	n, err := strconv.Atoi(wholePart(text))
	switch {
	case errors.Is(err, strconv.ErrRange) || n != int(int32(n)):
		return 0, l.fail("has %s, which is too large a number", short(text))
	case err != nil:
		return 0, l.fail("has %s where a number belongs", short(text))
	}
	return n, nil
}

// short quotes no more of a text than a message needs.
func short(text string) string {
	quoted := fmt.Sprintf("%.20q", text)
	return quoted[1 : len(quoted)-1]
}

// maxProse is the length past which a line is never prose.
const maxProse = 1000

func head(text string) string { return text[:min(len(text), maxProse)] }

// isBlank reports whether a line has only tabs, which may be a row of blank cells.
func isBlank(l line) bool { return strings.TrimSpace(l.text) == "" }

func isEmptyRow(l line) bool { return strings.Trim(l.text, " \t,;") == "" }

func isLoneNumber(l line) bool { return isDigits(strings.TrimSpace(l.text)) }

// filled trims the tabs, and leaves out the lines that hold nothing else.
func filled(lines []line) []line {
	isPadded := func(l line) bool { return l.text == "" || l.text[0] <= ' ' || l.text[len(l.text)-1] <= ' ' }
	if !slices.ContainsFunc(lines, isPadded) {
		return lines
	}
	kept := make([]line, 0, len(lines))
	for i, l := range lines {
		l.afterBlank = l.afterBlank || i > 0 && isBlank(lines[i-1])
		l.text = strings.TrimSpace(l.text)
		if l.text != "" {
			kept = append(kept, l)
		}
	}
	return kept
}

// countUntil returns how many lines there are before the first later one that ends them.
func countUntil(lines []line, endsBefore func(next line) bool) int {
	if i := slices.IndexFunc(lines[1:], endsBefore); i >= 0 {
		return i + 1
	}
	return len(lines)
}

func every(lines []line, holds func(line) bool) bool {
	return !slices.ContainsFunc(lines, func(l line) bool { return !holds(l) })
}

func anyHas(lines []line, characters string) bool {
	return slices.ContainsFunc(lines, func(l line) bool { return strings.ContainsAny(l.text, characters) })
}

// isCount reports whether numbers go up in steps of one from 0 or 1.
func isCount(numbers []int) bool {
	for i, number := range numbers {
		if number != numbers[0]+i {
			return false
		}
	}
	return len(numbers) > 0 && (numbers[0] == 0 || numbers[0] == 1)
}
