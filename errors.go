package backtrack

import (
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/exp/constraints"
)

// The kinds of error, for [errors.Is]. Each returned error names its own cause
// in its text. A call ended by its context returns the context's error.
var (
	// ErrInvalid is an argument or a text that makes no sense.
	ErrInvalid = errors.New("invalid input")
	// ErrIllegal is a queen, a block or a move that the rules forbid.
	ErrIllegal = errors.New("against the rules")
	// ErrTooLarge is a size past a documented limit, or a number past 64 bits.
	ErrTooLarge = errors.New("too large")
	// ErrStrategy is a Strategy that chose no open line, or a Strategy, an
	// Order, a Constraint or an Inference that panicked or called runtime.Goexit. After a
	// panic, the lines below the first hold its stack.
	ErrStrategy = errors.New("faulty strategy")
	// ErrNodeLimit is a search that needed more than MaxNodes nodes.
	ErrNodeLimit = errors.New("stopped at the node limit")
	// ErrMismatch is saved work that belongs to another search or count.
	ErrMismatch = errors.New("saved work does not match")
	// ErrIncomplete is a total asked of a count that has not finished.
	ErrIncomplete = errors.New("count is incomplete")
)

// kindError is an error of one of the kinds above, without the kind's words in
// its text.
type kindError struct {
	kind error
	text string
}

func (e *kindError) Error() string { return e.text }
func (e *kindError) Unwrap() error { return e.kind }

func errorf(kind error, format string, args ...any) error {
	return &kindError{kind, fmt.Sprintf(format, args...)}
}

// checkRange refuses a value outside least..most.
func checkRange[T constraints.Integer](what string, value, least, most T) error {
	switch {
	case value < least:
		return errorf(ErrInvalid, "%s is %d; it must be at least %d", what, value, least)
	case value > most:
		return errorf(ErrTooLarge, "%s is %d; the limit is %d", what, value, most)
	}
	return nil
}

func checkContext(ctx context.Context) error {
	if ctx == nil {
		return errorf(ErrInvalid, "the context is nil")
	}
	return nil
}

func checkWriter(w io.Writer) error {
	if w == nil {
		return errorf(ErrInvalid, "the writer is nil")
	}
	return nil
}

func writeString(w io.Writer, text string) error {
	if err := checkWriter(w); err != nil {
		return err
	}
	_, err := io.WriteString(w, text)
	return err
}
