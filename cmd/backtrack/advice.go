package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/backtrack/backtrack"
)

// withFlagAdvice turns the remedies of a ParseError, which are names in Go, into flags.
// It leaves out a flag that the command does not have.
func (f flags) withFlagAdvice(err error) error {
	var refusal *backtrack.ParseError
	if !errors.As(err, &refusal) {
		return err
	}
	var advice []string
	for _, remedy := range refusal.Remedies {
		name, value := flagFor(remedy)
		switch isDefined := f.Lookup(name) != nil; {
		case name == "each" && isDefined:
			return fmt.Errorf("%w: -each takes them in turn", refusal.Err)
		case name == "each":
			return fmt.Errorf("%w: give one at a time", refusal.Err)
		case isDefined:
			advice = append(advice, strings.TrimSpace("-"+name+" "+value))
		}
	}
	if advice == nil {
		return refusal.Err
	}
	return fmt.Errorf("%w; give %s", refusal.Err, strings.Join(advice, " or "))
}

// flagFor returns the flag that does what a remedy does, and its value as a shell wants it.
func flagFor(remedy backtrack.Remedy) (name, value string) {
	switch remedy.Name {
	case "Parser.FromZero":
		return "base", "0"
	case "Parser.FromOne":
		return "base", "1"
	case "Parser.All":
		return "each", ""
	case "Position.SetPegNames":
		return "names", ""
	}
	name = strings.ToLower(strings.TrimPrefix(remedy.Name, "Parser."))
	isSpecial := func(c rune) bool { return (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '0' || c > '9') }
	if strings.ContainsFunc(remedy.Value, isSpecial) {
		return name, "'" + remedy.Value + "'" // A quotation mark is never offered as a mark.
	}
	return name, remedy.Value
}
