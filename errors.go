package backtrack

import (
	"context"
	"errors"
	"fmt"
	"io"

	"golang.org/x/exp/constraints"

	"github.com/backtrack/backtrack/internal/gpu"
)

// These are the kinds of error, to be tested with [errors.Is]. The text of each returned error
// names its specific cause. A call that is ended by its context returns the context's error.
var (
	// ErrInvalid means that an argument or a text makes no sense.
	ErrInvalid = errors.New("invalid input")
	// ErrIllegal means that the rules forbid a queen, a blocked square or a move.
	ErrIllegal = errors.New("against the rules")
	// ErrTooLarge means that a size exceeds a documented limit, or that a number does not fit in 64
	// bits.
	ErrTooLarge = errors.New("too large")
	// ErrStrategy means that a Strategy chose a line that is not open, or that a Strategy, an
	// Order, a Constraint or an Inference panicked or called runtime.Goexit. It also reports a
	// faulty Contender. After a panic, the error's text has the stack trace below its first line.
	// In a search with one worker, Goexit ends the caller's goroutine instead, so the call does not
	// return.
	ErrStrategy = errors.New("faulty strategy")
	// ErrNodeLimit means that a search needed more than MaxNodes nodes.
	ErrNodeLimit = errors.New("stopped at the node limit")
	// ErrMismatch means that saved work belongs to a different search or count.
	ErrMismatch = errors.New("saved work does not match")
	// ErrIncomplete means that a total was requested from a count that has not finished.
	ErrIncomplete = errors.New("count is incomplete")
	// ErrDevice means that the OpenCL device of a count failed. The tally that comes with the error
	// is sound, and can be resumed on any device or on the CPU.
	ErrDevice = gpu.ErrFailed
	// ErrWrongSum comes with ErrDevice if the device gave a wrong result in a check. The work of that
	// call is dropped, and any earlier work of the same device is suspect.
	ErrWrongSum = gpu.ErrWrong
)

// A kindError is an error that wraps one of the kinds above, but does not repeat the kind's message
// in its own text.
type kindError struct {
	kind error
	text string
}

func (e *kindError) Error() string { return e.text }
func (e *kindError) Unwrap() error { return e.kind }

func errorf(kind error, format string, args ...any) error {
	return &kindError{kind, fmt.Sprintf(format, args...)}
}

// checkRange returns an error if value is outside least..most. The argument what names the value in
// the message.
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
