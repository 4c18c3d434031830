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
	"strconv"

	"github.com/backtrack/backtrack/internal/rawjson"
)

// A Format is one kind of saved work.
type Format struct {
	Name   string
	Newest int // The versions from 1 to Newest can be opened.
}

// Seal returns state, which must be a valid JSON object, in its envelope.
func (f Format) Seal(version int, state []byte) []byte {
	head := fmt.Appendf(nil, `{"format":%q,"version":%d,"state":`, f.Name, version)
	sum, _ := checksum(state) // The caller's own JSON repeats no key.
	return bytes.Join([][]byte{head, state, fmt.Appendf(nil, `,"checksum":%q}`, sum)}, nil)
}

// Open undoes Seal, and returns the state as a part of data. It accepts other spacing and another
// order of keys, but no other change. Every error is a fault in data.
func (f Format) Open(data []byte) (version int, state []byte, _ error) {
	fields, err := rawjson.Open(data)
	name := rawjson.Text(fields["format"])
	version, _ = strconv.Atoi(string(fields["version"]))
	switch {
	case !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")):
		return 0, nil, f.NotWhole(errors.New("it is not a JSON object"))
	case err != nil:
		return 0, nil, f.NotWhole(err)
	case name != f.Name:
		return 0, nil, fmt.Errorf("the format is %.60q, not %q", name, f.Name)
	case version < 1 || version > f.Newest:
		const format = "the %s has version %d; this release reads up to version %d"
		return 0, nil, fmt.Errorf(format, f.Name, version, f.Newest)
	case !slices.Equal(slices.Sorted(maps.Keys(fields)), []string{"checksum", "format", "state", "version"}):
		return 0, nil, f.NotWhole(errors.New("its fields must be format, version, state and checksum"))
	}
	sum, err := checksum(fields["state"])
	if err != nil {
		return 0, nil, f.NotWhole(err)
	}
	if sum != rawjson.Text(fields["checksum"]) {
		return 0, nil, fmt.Errorf("the %s was edited or damaged: its checksum is wrong", f.Name)
	}
	return version, fields["state"], nil
}

// Decode decodes a state that Open returned, and refuses a field that State does not have.
func Decode[State any](f Format, state []byte) (*State, error) {
	decoded := new(State)
	decoder := json.NewDecoder(bytes.NewReader(state))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(decoded); err != nil {
		return nil, f.NotWhole(err)
	}
	return decoded, nil
}

// NotWhole words the error for saved work that cannot be decoded.
func (f Format) NotWhole(cause error) error {
	return fmt.Errorf("not a whole %s: %w", f.Name, cause)
}

func quote(text string) []byte {
	quoted, _ := json.Marshal(text) // A string never fails.
	return quoted
}

func checksum(state []byte) (string, error) {
	sum := sha256.New()
	err := writeCanonical(sum, state)
	return fmt.Sprintf("%x", sum.Sum(nil)[:8]), err
}

// writeCanonical writes a valid JSON value with sorted keys, no spaces, and the escapes that
// encoding/json chooses.
func writeCanonical(sum hash.Hash, value []byte) error {
	var parts [][]byte
	switch {
	case bytes.IndexByte(value, '"') < 0: // The value has only numbers, however deeply they are nested.
		for word := range bytes.FieldsSeq(value) {
			sum.Write(word)
		}
		return nil
	case value[0] == '"':
		sum.Write(quote(rawjson.Text(value)))
		return nil
	case value[0] == '[':
		for _, element := range rawjson.Members(value) {
			parts = append(parts, element)
		}
	default:
		fields, err := rawjson.Fields(value)
		if err != nil {
			return err
		}
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			parts = append(parts, quote(key), fields[key])
		}
	}
	sum.Write(value[:1])
	for i, part := range parts {
		if value[0] == '{' && i%2 == 1 {
			sum.Write([]byte(":"))
		} else if i > 0 {
			sum.Write([]byte(","))
		}
		if err := writeCanonical(sum, part); err != nil {
			return err
		}
	}
	sum.Write(value[len(value)-1:])
	return nil
}

// Digest returns the first 8 bytes of the SHA-256 of text, in hexadecimal.
func Digest(text []byte) string {
	sum := sha256.Sum256(text)
	return fmt.Sprintf("%x", sum[:8])
}

// Indent returns compact JSON as a file for people to read, with a line for each field.
// Unlike json.Indent it leaves an array on its line, since one may hold millions of squares.
func Indent(compact []byte) []byte {
	return append(appendIndented(make([]byte, 0, len(compact)+1024), compact, "\n"), '\n')
}

func appendIndented(text, value []byte, newLine string) []byte {
	if value[0] != '{' || len(value) == len("{}") {
		return append(text, value...)
	}
	before := "{"
	for key, member := range rawjson.Members(value) {
		text = fmt.Appendf(text, "%s%s  %s: ", before, newLine, key)
		text, before = appendIndented(text, member, newLine+"  "), ","
	}
	return append(text, newLine+"}"...)
}
