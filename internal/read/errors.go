package read

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// An Error is the reason that a text is refused.
type Error struct {
	Line     int // Line is 0 if no one line is at fault.
	Text     string
	Remedies []Remedy // Any one of them would settle the doubt. Text does not name them.
	Cause    error    // Cause is nil, unless a caller has to tell this error from the others.
}

func (e *Error) Error() string { return e.Text }
func (e *Error) Unwrap() error { return e.Cause }

// A Remedy is an option that would settle a doubt, like backtrack.Remedy.
type Remedy struct{ Name, Value string }

const (
	setSize    = "Parser.Size"
	setQueen   = "Parser.Queen"
	setBlocked = "Parser.Blocked"
	setEmpty   = "Parser.Empty"
	setPairs   = "Parser.Pairs"
	callAll    = "Parser.All"

	keepRemark      = `if it is only a remark, start it with "# "`
	unknownEncoding = "is not text in a known encoding: save the file as UTF-8, or as UTF-16 with a byte order mark"
)

func sizeOf(size int) Remedy { return Remedy{setSize, strconv.Itoa(size)} }
func eitherBase() []Remedy   { return []Remedy{{Name: "Parser.FromZero"}, {Name: "Parser.FromOne"}} }
func eitherPairs() []Remedy  { return []Remedy{{setPairs, "queens"}, {setPairs, "blocked"}} }
func anyMeaning(mark string) []Remedy {
	return []Remedy{{setQueen, mark}, {setBlocked, mark}, {setEmpty, mark}}
}

// These are the causes that a caller has to tell apart.
var (
	ErrNoBoard  = errors.New("no board") // The text is blank, or it lists no solutions.
	ErrTooLarge = errors.New("too large")
	errNoSize   = errors.New("no size")
)

// refuse returns an error whose text is "line 3" and then the given words.
func refuse[Number int | int32](number Number, format string, args ...any) *Error {
	return &Error{Line: int(number), Text: fmt.Sprintf("line %d ", number) + fmt.Sprintf(format, args...)}
}

func (e *Error) because(cause error) *Error {
	e.Cause = cause
	return e
}

func (e *Error) settledBy(remedies ...Remedy) *Error {
	e.Remedies = remedies
	return e
}

func needsSize(number int32) error {
	const text = `needs the size of the board, which is not given (add a line such as "n = 8")`
	return refuse(number, text).because(errNoSize).settledBy(Remedy{Name: setSize})
}

func tooManyRows(number int32, limit int) error {
	return refuse(number, "starts a board with too many rows for its form; the limit is %d", limit).because(ErrTooLarge)
}

// quote shows the start of a text in a message, with its control characters escaped.
func quote(text string) string { return fmt.Sprintf("%.60q", strings.TrimSpace(startOf(text))) }

// show is quote for a single field, which needs no quotation marks.
func show(field string) string { return strings.Trim(fmt.Sprintf("%.30q", field), `"`) }
