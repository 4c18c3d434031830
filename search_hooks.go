package backtrack

// This file is what a search knows about its four hooks: the strategy, the order, the constraint
// and the inference. It recognizes the hooks of this package by their types.
//
// A hook is code, so it cannot be saved. A saved search holds names instead, by which Resume refuses
// another search. That matters most for the constraint and the inference, which are called the
// rules, because they can change the puzzle.

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/envelope"
)

// A hookKind holds what is known about a hook. The zero value describes the user's own code.
type hookKind struct {
	isBuiltIn       bool // The hook depends on the board alone, and is safe for concurrent use.
	isAscending     bool
	onlyPrunes      bool      // The hook loses no solution, and looks at the whole board.
	needsEmptyBoard bool      // On any other board, the hook would lose solutions.
	shuffled        *Shuffled // shuffled is the hook, if it is a Shuffled order.
}

// kindOf is the one place that recognizes the built-in hooks. A type that embeds one of them is the
// user's own, since it may have other methods.
func kindOf[Hook comparable](hook Hook) hookKind {
	kind := hookKind{isBuiltIn: true}
	switch hook := any(hook).(type) {
	case nil, RowOrder, RightToLeft, MRV, MRVLines, Descending, CenterOut, LeastConstraining:
	case *RowOrder, *RightToLeft, *MRV, *MRVLines, *Descending, *CenterOut, *LeastConstraining:
	case Ascending, *Ascending:
		kind.isAscending = true
	case ForwardChecking, ArcConsistency, *ForwardChecking, *ArcConsistency:
		kind.onlyPrunes = true
	case Unique, *Unique:
		kind.needsEmptyBoard = true
	case Shuffled:
		kind.shuffled = &hook
	case *Shuffled:
		kind.shuffled = cmp.Or(hook, &Shuffled{})
	default:
		kind.isBuiltIn = false
	}
	return kind
}

// hooks returns s without its limits, workers and callbacks.
func (s Search) hooks() Search {
	return Search{Strategy: s.Strategy, Order: s.Order, Constraint: s.Constraint, Inference: s.Inference}
}

// hasOwnHook reports whether any hook of s is the user's own code.
func (s Search) hasOwnHook() bool {
	isOwn := func(c Constraint) bool { return !kindOf(c).isBuiltIn }
	return !kindOf(s.Strategy).isBuiltIn || !kindOf(s.Order).isBuiltIn || !kindOf(s.Inference).isBuiltIn ||
		slices.ContainsFunc(members(s.Constraint), isOwn)
}

// hasStepCallback reports whether s has a callback other than OnSolution.
func (s Search) hasStepCallback() bool {
	return s.OnNode != nil || s.OnBacktrack != nil || s.OnRefuse != nil || s.OnDeadEnd != nil
}

// withSeed returns the order with change applied to its seed, if the order is [Shuffled]. It
// returns any other order unchanged.
func withSeed(order Order, change func(seed uint64) uint64) Order {
	if shuffled := kindOf(order).shuffled; shuffled != nil {
		return Shuffled{change(shuffled.Seed)}
	}
	return order
}

// checkConstraint returns an error if c includes a built-in constraint that would lose solutions on
// b.
func checkConstraint(c Constraint, b *Board) error {
	for _, member := range members(c) {
		if kindOf(member).needsEmptyBoard && b != nil && !b.isEmpty() {
			return errorf(ErrInvalid, "solutions up to symmetry are listed on empty boards only")
		}
	}
	return nil
}

// forGivenQueens returns c without the built-in constraints that only prune. A search comes
// to their verdict anyway, and asking them about millions of given queens would be slow.
func forGivenQueens(c Constraint) Constraint {
	return AllOf(slices.DeleteFunc(members(c), func(member Constraint) bool { return kindOf(member).onlyPrunes })...)
}

// typeName returns the name of a hook's type without the star of a pointer, or "" for nil.
func typeName[Hook comparable](hook Hook) string {
	if any(hook) == nil {
		return ""
	}
	return strings.TrimPrefix(fmt.Sprintf("%T", hook), "*")
}

// constraintName joins the names of the members of AllOf with a plus.
func constraintName(c Constraint) string {
	var names []string
	for _, member := range members(c) {
		names = append(names, typeName(member))
	}
	return strings.Join(names, "+")
}

// culprits names the hooks of a search that may have panicked.
func (s Search) culprits() string {
	parts := []string{"the strategy", "the order"}
	if s.Constraint != nil {
		parts = append(parts, "the constraint")
	}
	if s.Inference != nil {
		parts = append(parts, "the inference")
	}
	last := len(parts) - 1
	return strings.Join(parts[:last], ", ") + " or " + parts[last]
}

// A searchIdentity is the part of a saved search that names the board and the hooks.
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
