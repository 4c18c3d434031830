package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/backtrack/backtrack"
)

// withFlagAdvice rewrites a ParseError for the command line. The error's remedies name Go fields
// and methods, so each remedy is replaced by the matching flag, or is left out if this subcommand
// has no such flag.
func (f *flags) withFlagAdvice(err error) error {
	var refusal *backtrack.ParseError
	if !errors.As(err, &refusal) {
		return err
	}
	var advice []string
	for _, remedy := range refusal.Remedies {
		name, value := flagFor(remedy)
		switch isDefined := f.Lookup(name) != nil; {
		case name == "each" && isDefined:
			return fmt.Errorf("%w; give -each to process every board", refusal.Err)
		case name == "each":
			return fmt.Errorf("%w; give one board at a time", refusal.Err)
		case isDefined:
			advice = append(advice, strings.TrimSpace("-"+name+" "+value))
		}
	}
	if advice == nil {
		return refusal.Err
	}
	return fmt.Errorf("%w; give %s", refusal.Err, strings.Join(advice, " or "))
}

// flagFor returns the flag that has the same effect as a remedy, and the flag's value, quoted for a
// shell if necessary.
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
		// The parser never suggests a quotation mark, so the value needs no escaping.
		return name, "'" + remedy.Value + "'"
	}
	return name, remedy.Value
}
