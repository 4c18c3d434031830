package backtrack

import (
	"errors"
	"fmt"
	"strings"

	"github.com/backtrack/backtrack/internal/read"
)

// A ParseError says where and why a text could not be read as a board or as a list of moves. It
// wraps [ErrInvalid], [ErrIllegal] or [ErrTooLarge].
type ParseError struct {
	Line int   // Line counts from 1. It is 0 if no one line is at fault.
	Err  error // The text of Err names the line and the cause, but not the remedies.

	// Remedies are the ways to resolve an ambiguity without changing the text. Any one of them is
	// enough. A program can offer them to its users in its own words.
	Remedies []Remedy
}

// Error returns the text of Err, and then the remedies.
func (e *ParseError) Error() string {
	if len(e.Remedies) == 0 {
		return fmt.Sprint(e.Err)
	}
	remedies := make([]string, len(e.Remedies))
	for i, remedy := range e.Remedies {
		remedies[i] = remedy.String()
	}
	return fmt.Sprintf("%v; use %s", e.Err, strings.Join(remedies, " or "))
}

// Unwrap returns Err.
func (e *ParseError) Unwrap() error { return e.Err }

// A Remedy is an option or a call that would let a refused text be read.
type Remedy struct {
	// Name is a field of [Parser], such as "Parser.Size" or "Parser.FromOne". It is
	// "Parser.All" for a text with several boards, and "Position.SetPegNames" for
	// moves between unknown pegs.
	Name string

	// Value is what to set the field to, such as "8" or "#". It is empty for
	// a field that is a bool, and when the text does not suggest a value.
	Value string
}

// String returns the remedy as Go would write it: Parser.Size = 8.
func (r Remedy) String() string {
	switch {
	case r.Value == "":
		return r.Name
	case r.Name == "Parser.Size":
		return r.Name + " = " + r.Value
	}
	return fmt.Sprintf("%s = %q", r.Name, r.Value)
}

// refusalError converts an error from package read into a ParseError, and returns any other error
// unchanged.
func refusalError(err error) error {
	var refusal *read.Error
	if !errors.As(err, &refusal) {
		return err
	}
	kind := ErrInvalid
	if errors.Is(err, read.ErrTooLarge) {
		kind = ErrTooLarge
	}
	parseErr := &ParseError{Line: refusal.Line, Err: &kindError{kind, refusal.Text}}
	for _, remedy := range refusal.Remedies {
		parseErr.Remedies = append(parseErr.Remedies, Remedy(remedy))
	}
	return parseErr
}

// ruleError returns the ParseError for a text that could be read, but whose board breaks a rule or
// a limit.
func ruleError(line int, err error) error {
	return &ParseError{Line: line, Err: fmt.Errorf("line %d: %w", line, err)}
}
