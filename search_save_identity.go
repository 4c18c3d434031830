package backtrack

// A hook is code, so it cannot be saved. This file computes the names that are saved instead, by
// which Resume refuses another search. It matters most for the constraint and the inference, which
// are called the rules, because they can change the puzzle.

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/envelope"
)

type searchIdentity struct {
	Board      string `json:"board"`
	Strategy   string `json:"strategy"`
	Order      string `json:"order"`
	Constraint string `json:"constraint,omitempty"`
	Inference  string `json:"inference,omitempty"`
	Rules      string `json:"rules,omitempty"`
	Values     values `json:"values,omitzero"`
}

// values has the digests of the fields of the hooks that are plain values.
type values struct {
	Strategy   []string `json:"strategy,omitempty"` // Only version 1 has the first two.
	Order      []string `json:"order,omitempty"`
	Constraint []string `json:"constraint,omitempty"`
	Inference  []string `json:"inference,omitempty"`
}

// identity returns the names of the board and of the hooks. The search must be that of a Run.
func (s Search) identity(b *Board) searchIdentity {
	id := searchIdentity{
		Board:      envelope.Digest(b.appendBlocked(b.appendQueens(fmt.Append(nil, b.size)))),
		Strategy:   typeName(s.Strategy),
		Order:      cmp.Or(typeName(s.Order), typeName(Ascending{})),
		Constraint: constraintName(s.Constraint),
		Inference:  typeName(s.Inference),
		Values:     values{Inference: digestsOf(s.Inference)},
	}
	if shuffled := kindOf(s.Order).shuffled; shuffled != nil {
		id.Order += fmt.Sprintf("(%d)", shuffled.Seed)
	}
	for _, member := range members(s.Constraint) {
		id.Values.Constraint = append(id.Values.Constraint, digestsOf(member)...)
	}
	if s.Rules != "" { // The name may be long, or may be no text. Its start is kept for messages.
		id.Rules = fmt.Sprintf("%.40s (%s)", strings.ToValidUTF8(s.Rules, "?"), envelope.Digest([]byte(s.Rules)))
	}
	return id
}

// checkIdentity returns an error unless s on b is the search that was saved.
func (s Search) checkIdentity(b *Board, saved *searchIdentity) error {
	now := s.identity(b)
	if err := cmp.Or(saved.checkNames(now), s.checkRules()); err != nil {
		return err
	}
	switch {
	case saved.Rules != now.Rules:
		return errorf(ErrMismatch, "the search was saved with the Rules %q, not %q", saved.Rules, now.Rules)
	case !slices.Equal(saved.Values.Constraint, now.Values.Constraint):
		return errOtherValues("constraint")
	case !slices.Equal(saved.Values.Inference, now.Values.Inference):
		return errOtherValues("inference")
	}
	return nil
}

func errOtherValues(hook string) error {
	return errorf(ErrMismatch, "the %s had other values when the search was saved", hook)
}

// checkNames compares the boards and the types of the hooks.
func (saved searchIdentity) checkNames(now searchIdentity) error {
	if now.Board != saved.Board {
		return errorf(ErrMismatch, "the search was saved on another board")
	}
	mismatch := func(hook, then, now string) error {
		if then == now {
			return nil
		}
		return errorf(ErrMismatch, "the search was saved with the %s %s, not %s",
			hook, cmp.Or(then, "nil"), cmp.Or(now, "nil"))
	}
	return cmp.Or(
		mismatch("strategy", saved.Strategy, now.Strategy),
		mismatch("order", saved.Order, now.Order),
		mismatch("constraint", saved.Constraint, now.Constraint),
		mismatch("inference", saved.Inference, now.Inference),
	)
}

// checkRules returns an error if s has a rule that only Rules can name, and Rules is empty.
func (s Search) checkRules() error {
	unnamed := func(hook, name string) error {
		return errorf(ErrInvalid, "the %s %s is not a plain value, so set Search.Rules to a name for its rule "+
			"before you save or resume the search", hook, name)
	}
	if s.Rules != "" {
		return nil
	}
	for _, member := range members(s.Constraint) {
		if needsName(member) {
			return unnamed("constraint", typeName(member))
		}
	}
	if needsName(s.Inference) {
		return unnamed("inference", typeName(s.Inference))
	}
	return nil
}

func needsName[Hook comparable](hook Hook) bool {
	return !kindOf(hook).isBuiltIn && !isPlain(reflect.TypeOf(hook))
}

// isPlain reports whether a type is made only of booleans, numbers and strings. A hook of such a
// type cannot change, and its fields are all the data that it has.
func isPlain(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if !isPlain(t.Field(i).Type) {
				return false
			}
		}
		return true
	case reflect.Array:
		return isPlain(t.Elem())
	case reflect.Bool, reflect.String:
		return true
	}
	zero := reflect.Zero(t)
	return zero.CanInt() || zero.CanUint() && t.Kind() != reflect.Uintptr || zero.CanFloat() || zero.CanComplex()
}

// digestsOf returns a digest for each field of a plain hook of the user's that holds any data, or one
// digest if the hook is no struct. It returns nil for any other hook.
func digestsOf[Hook comparable](hook Hook) (digests []string) {
	if kindOf(hook).isBuiltIn || needsName(hook) {
		return nil
	}
	parts := []reflect.Value{reflect.ValueOf(hook)}
	if parts[0].Kind() == reflect.Struct {
		parts = fieldsOf(parts[0])
	}
	for _, part := range parts {
		// A field with no data, such as an empty struct, is written as semicolons at most.
		if text := appendPlain(nil, part); strings.Trim(string(text), ";") != "" {
			digests = append(digests, envelope.Digest(text))
		}
	}
	return digests
}

func fieldsOf(v reflect.Value) (fields []reflect.Value) {
	for i := range v.NumField() {
		fields = append(fields, v.Field(i))
	}
	return fields
}

// appendPlain appends a plain value as text, the same way on every platform and in every release.
// It calls none of the value's methods.
func appendPlain(text []byte, v reflect.Value) []byte {
	switch {
	case v.Kind() == reflect.Struct:
		for _, field := range fieldsOf(v) {
			text = append(appendPlain(text, field), ';')
		}
		return text
	case v.Kind() == reflect.Array:
		text = append(text, '[')
		for i := range v.Len() {
			text = append(appendPlain(text, v.Index(i)), ',')
		}
		return append(text, ']')
	case v.CanInt():
		return fmt.Append(text, v.Int())
	case v.CanUint():
		return fmt.Append(text, v.Uint())
	case v.CanFloat():
		return fmt.Append(text, v.Float())
	case v.CanComplex():
		return fmt.Append(text, v.Complex())
	case v.Kind() == reflect.Bool:
		return fmt.Append(text, v.Bool())
	}
	return fmt.Appendf(text, "%q", v.String())
}
