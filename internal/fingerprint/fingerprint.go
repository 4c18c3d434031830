// Package fingerprint digests the plain data in a value, the same way on every platform.
package fingerprint

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"github.com/backtrack/backtrack/internal/envelope"
)

// A Print stands for the plain data in a value: its booleans, numbers and strings,
// wherever they are in its structs, arrays, slices, maps, pointers and interfaces.
type Print struct {
	Digest  string // It is "" if the value has no such data.
	IsWhole bool   // The value has nothing else, such as a function, a channel or a lock.
}

// Of returns the print of a value.
func Of[T any](value T) Print {
	w := writer{isWhole: true, seen: map[reference]bool{}}
	text := w.append(nil, reflect.ValueOf(value))
	if !w.hasData {
		return Print{IsWhole: w.isWhole}
	}
	return Print{envelope.Digest(text), w.isWhole}
}

type writer struct {
	hasData, isWhole bool
	seen             map[reference]bool // The writer is inside these, so it must not enter them again.
}

type reference struct {
	address uintptr
	kind    reflect.Type
}

func (w *writer) append(text []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.Invalid:
		return append(text, "nil"...)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer, reflect.Uintptr:
		w.isWhole = false
		return text
	case reflect.Interface:
		return w.append(text, v.Elem())
	case reflect.Struct:
		return w.appendStruct(text, v)
	case reflect.Array:
		return w.appendContents(text, v)
	case reflect.Pointer, reflect.Slice, reflect.Map:
		at := reference{v.Pointer(), v.Type()}
		if w.seen[at] {
			return text
		}
		w.seen[at] = true
		defer delete(w.seen, at)
		return w.appendContents(text, v)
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

// appendStruct skips a struct that has a lock or an atomic in it. Its fields
// are state, and another goroutine may be changing them.
func (w *writer) appendStruct(text []byte, v reflect.Value) []byte {
	for i := range v.NumField() {
		field := v.Type().Field(i).Type
		if field.Kind() == reflect.Pointer {
			field = field.Elem()
		}
		if field.PkgPath() == "sync" || field.PkgPath() == "sync/atomic" {
			w.isWhole = false
			return text
		}
	}
	for i := range v.NumField() {
		text = append(w.append(text, v.Field(i)), ';')
	}
	return text
}

func (w *writer) appendContents(text []byte, v reflect.Value) []byte {
	if v.Kind() == reflect.Pointer {
		return w.append(text, v.Elem())
	}
	w.hasData = true // Its length is data.
	text = append(text, '[')
	if v.Kind() == reflect.Map {
		var entries [][]byte
		for key, value := range v.Seq2() {
			entries = append(entries, append(w.append(append(w.append(nil, key), ':'), value), ','))
		}
		slices.SortFunc(entries, bytes.Compare)
		return append(append(text, bytes.Join(entries, nil)...), ']')
	}
	for i := range v.Len() {
		text = append(w.append(text, v.Index(i)), ',')
	}
	return append(text, ']')
}
