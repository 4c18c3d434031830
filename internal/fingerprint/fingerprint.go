// Package fingerprint digests the plain data in a value, the same way on every platform.
package fingerprint

import (
	"encoding"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/backtrack/backtrack/internal/envelope"
)

// A Print stands for the plain data in a value: its booleans, numbers and strings,
// wherever they are in its structs, arrays, slices, maps, pointers and interfaces.
// A field with the tag `backtrack:"-"` is left out.
type Print struct {
	// Digests has one digest for each field of a struct that holds such data, or one for any other value.
	Digests []string

	IsWhole   bool // The value has nothing else, such as a function, a channel or a lock.
	CanChange bool // Some of the data is behind a pointer, a slice or a map.
}

// Of returns the print of a value.
func Of[T any](value T) Print {
	v := reflect.ValueOf(value)
	p := Print{IsWhole: true, CanChange: v.Kind() == reflect.Pointer}
	if v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	parts := []reflect.Value{v}
	if v.Kind() == reflect.Struct && !hasLock(v.Type()) {
		parts = fields(v)
	}
	for _, part := range parts {
		w := writer{Print: &p, seen: map[reference]int{}}
		if text := w.append(nil, part); w.hasData {
			p.Digests = append(p.Digests, envelope.Digest(text))
		}
	}
	return p
}

func fields(v reflect.Value) (kept []reflect.Value) {
	for i := range v.NumField() {
		if v.Type().Field(i).Tag.Get("backtrack") != "-" {
			kept = append(kept, v.Field(i))
		}
	}
	return kept
}

// hasLock reports whether a struct has a lock or an atomic in it. Then its
// fields are state, and another goroutine may be changing them.
func hasLock(t reflect.Type) bool {
	for i := range t.NumField() {
		field := t.Field(i).Type
		if field.Kind() == reflect.Pointer {
			field = field.Elem()
		}
		path := field.PkgPath()
		if (path == "sync" || path == "sync/atomic") && t.Field(i).Tag.Get("backtrack") != "-" {
			return true
		}
	}
	return false
}

type writer struct {
	*Print
	hasData bool
	seen    map[reference]int // Each reference is written once, and after that only its number.
}

type reference struct {
	address uintptr
	length  int
	kind    reflect.Type
}

func (w *writer) append(text []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Invalid:
		return append(text, "nil"...)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer, reflect.Uintptr:
		w.IsWhole = false
		return text
	case reflect.Interface:
		if !v.IsNil() {
			w.hasData = true
			text = append(text, v.Elem().Type().String()...)
		}
		return w.append(text, v.Elem())
	case reflect.Struct:
		if hasLock(v.Type()) {
			w.IsWhole = false
			return text
		}
		for _, field := range fields(v) {
			text = append(w.append(text, field), ';')
		}
		return text
	case reflect.Array:
		return w.appendElements(text, v)
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return w.appendReference(text, v)
	}
	w.hasData = true
	switch {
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

func (w *writer) appendReference(text []byte, v reflect.Value) []byte {
	w.CanChange = true
	at := reference{address: v.Pointer(), kind: v.Type()}
	isEmpty := v.IsNil() || v.Type().Elem().Size() == 0 && v.Kind() != reflect.Map
	if v.Kind() != reflect.Pointer {
		at.length = v.Len()
		isEmpty = isEmpty || at.length == 0
	}
	if number, ok := w.seen[at]; ok {
		return fmt.Appendf(text, "@%d", number)
	}
	if !isEmpty { // Values without contents may share an address by chance.
		w.seen[at] = len(w.seen)
	}
	switch {
	case v.Kind() == reflect.Slice:
		return w.appendElements(text, v)
	case v.Kind() == reflect.Map:
		return w.appendEntries(text, v)
	case v.IsNil():
		return append(text, "nil"...)
	}
	// A type such as a board may hold equal values in different ways, but it writes them alike.
	if value, ok := reflect.NewAt(v.Type().Elem(), v.UnsafePointer()).Interface().(encoding.TextMarshaler); ok {
		if written, err := value.MarshalText(); err == nil {
			w.hasData = true
			return fmt.Appendf(text, "%q", written)
		}
	}
	return w.append(text, v.Elem())
}

func (w *writer) appendElements(text []byte, v reflect.Value) []byte {
	w.hasData = true // Its length is data.
	text = append(text, '[')
	for i := range v.Len() {
		text = append(w.append(text, v.Index(i)), ',')
	}
	return append(text, ']')
}

// appendEntries writes a map in the order of its keys.
func (w *writer) appendEntries(text []byte, v reflect.Value) []byte {
	if !isScalar(v.Type().Key()) { // Pointers have no order that another process would share.
		w.IsWhole = false
		return text
	}
	values := map[string]reflect.Value{}
	for key, value := range v.Seq2() {
		values[string(w.append(nil, key))] = value
	}
	w.hasData = true
	text = append(text, '[')
	for _, key := range slices.Sorted(maps.Keys(values)) {
		text = append(w.append(append(text, key+":"...), values[key]), ',')
	}
	return append(text, ']')
}

// isScalar reports whether the type of a map's keys holds no pointer and no interface.
func isScalar(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Chan, reflect.UnsafePointer:
		return false
	case reflect.Array:
		return isScalar(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !isScalar(t.Field(i).Type) {
				return false
			}
		}
	}
	return true
}
