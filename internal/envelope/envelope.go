// Package envelope saves and opens work as JSON that names its format and version,
// and that shows whether it was changed. docs/formats.md describes it.
package envelope

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"maps"
	"slices"
	"strings"
)

// A Format is one kind of saved work, whose state has the type State.
type Format[State any] struct {
	Name    string
	Version int
}

// Seal returns state as JSON, in its envelope.
func (f Format[State]) Seal(state *State) ([]byte, error) {
	sealed := text(fmt.Appendf(nil, `{"format":%q,"version":%d,"state":`, f.Name, f.Version))
	head := len(sealed)
	if err := json.NewEncoder(&sealed).Encode(state); err != nil {
		return nil, err
	}
	var fields object
	if err := json.Unmarshal(sealed[head:], &fields); err != nil {
		return nil, err
	}
	return fmt.Appendf(bytes.TrimSpace(sealed), `,"checksum":%q}`, checksum(fields)), nil
}

// A text collects what is written to it. It leaves room for the checksum,
// so that a state of hundreds of megabytes is not copied again for that.
type text []byte

func (t *text) Write(p []byte) (int, error) {
	const room = 64
	*t = append(append(make([]byte, 0, len(*t)+len(p)+room), *t...), p...)
	return len(p), nil
}

// Open undoes Seal. It accepts other spacing and another order of keys,
// but no other change. Every error is a fault in data.
func (f Format[State]) Open(data []byte) (*State, error) {
	var sealed envelope[object]
	err := json.Unmarshal(data, &sealed)
	switch {
	case sealed.Format == f.Name && sealed.Version != f.Version:
		const format = "the %s has version %d; this release reads version %d"
		return nil, fmt.Errorf(format, f.Name, sealed.Version, f.Version)
	case !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		return nil, f.NotWhole(errors.New("it is not a JSON object"))
	case err != nil:
		return nil, f.NotWhole(err)
	case sealed.Format != f.Name:
		return nil, fmt.Errorf("the format is %q, not %q", sealed.Format, f.Name)
	case bytes.Count(data, []byte(`"state"`)) > 1: // encoding/json would merge the two.
		return nil, f.NotWhole(errors.New("the state is repeated"))
	case sealed.Checksum != checksum(sealed.State):
		return nil, fmt.Errorf("the %s was edited or damaged: its checksum is wrong", f.Name)
	}
	var opened envelope[State]
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&opened); err != nil {
		return nil, f.NotWhole(err)
	}
	return &opened.State, nil
}

type envelope[State any] struct {
	Format   string
	Version  int
	State    State
	Checksum string
}

// NotWhole words the error for saved work that cannot be decoded.
func (f Format[State]) NotWhole(cause error) error {
	return fmt.Errorf("not a whole %s: %w", f.Name, cause)
}

// An object is a JSON object whose values have not been decoded.
type object map[string]view

// A view is a json.RawMessage that is not copied, so it is valid only as long as the text that it was decoded from.
type view []byte

func (v *view) UnmarshalJSON(data []byte) error {
	*v = data
	return nil
}

func checksum(state object) string {
	sum := sha256.New()
	state.writeCanonical(sum)
	return fmt.Sprintf("%x", sum.Sum(nil)[:8])
}

// writeCanonical writes the object with sorted keys, no spaces, and the escapes that encoding/json chooses.
func (o object) writeCanonical(sum hash.Hash) {
	separator := ""
	sum.Write([]byte("{"))
	for _, key := range slices.Sorted(maps.Keys(o)) {
		quoted, _ := json.Marshal(key) // A string never fails.
		sum.Write(fmt.Appendf(nil, "%s%s:", separator, quoted))
		o[key].writeCanonical(sum)
		separator = ","
	}
	sum.Write([]byte("}"))
}

func (v view) writeCanonical(sum hash.Hash) {
	value := []byte(v)
	var inner object
	switch {
	case bytes.IndexByte(value, '"') < 0: // Decoding millions of blocked squares would take gigabytes.
		for word := range bytes.FieldsSeq(value) {
			sum.Write(word)
		}
	case json.Unmarshal(value, &inner) == nil:
		inner.writeCanonical(sum)
	default:
		var decoded any
		decoder := json.NewDecoder(bytes.NewReader(value))
		decoder.UseNumber()
		_ = decoder.Decode(&decoded) // The value is valid.
		text, _ := json.Marshal(decoded)
		sum.Write(text)
	}
}

// Digest returns the first 8 bytes of the SHA-256 of text, in hexadecimal.
func Digest(text []byte) string {
	sum := sha256.Sum256(text)
	return fmt.Sprintf("%x", sum[:8])
}

// Indent returns compact JSON as a file for people to read, with a line for each field.
// Unlike json.Indent it leaves an array on its line, since one may hold millions of squares.
func Indent(compact []byte) []byte {
	text := make([]byte, 0, len(compact)+1024)
	objects, arrays, inString := 0, 0, false
	newLine := func() { text = append(text, "\n"+strings.Repeat("  ", objects)...) }
	for i := 0; i < len(compact); i++ {
		c := compact[i]
		if c == '}' && arrays == 0 && !inString {
			objects--
			newLine()
		}
		text = append(text, c)
		switch {
		case c == '\\':
			i++
			text = append(text, compact[i])
		case c == '"':
			inString = !inString
		case inString:
		case c == '[':
			arrays++
		case c == ']':
			arrays--
		case arrays > 0:
		case c == '{':
			objects++
			newLine()
		case c == ',':
			newLine()
		case c == ':':
			text = append(text, ' ')
		}
	}
	return append(text, '\n')
}
