// Package envelope wraps saved work in JSON that names its format and version,
// and that shows whether it was changed. docs/formats.md describes it.
package envelope

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
)

// A State is the content of one kind of saved work.
type State interface {
	// Format gives the same answer for every value of the type, even the zero one.
	Format() (name string, version int)
}

type envelope struct {
	Format   string          `json:"format"`
	Version  int             `json:"version"`
	State    json.RawMessage `json:"state"`
	Checksum string          `json:"checksum"`
}

// Seal returns state as JSON, in its envelope.
func Seal(state State) ([]byte, error) {
	content, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	name, version := state.Format()
	return json.Marshal(envelope{name, version, content, checksum(content)})
}

// SealAround is Seal for a state whose first field is large, and already encoded.
// That field must be null in state, and first by name too. It is given twice, in
// pieces: as it is to be written, and with its keys sorted.
func SealAround(state State, field, sorted [][]byte) ([]byte, error) {
	content, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	around := func(text []byte, field [][]byte) [][]byte {
		before, after, _ := bytes.Cut(text, []byte("null"))
		return slices.Concat([][]byte{before}, field, [][]byte{after})
	}
	name, version := state.Format()
	sealed, err := json.Marshal(envelope{name, version, content, Digest(around(appendCanonical(nil, content), sorted)...)})
	return bytes.Join(around(sealed, field), nil), err
}

// Open undoes Seal. It accepts other spacing and order of keys, but no other
// change. Every error is a fault in data.
func Open[S State](data []byte) (S, error) {
	var state S
	var sealed envelope
	name, version := state.Format()
	err := decodeStrictly(data, &sealed)
	switch {
	case sealed.Format == name && sealed.Version != version:
		return state, fmt.Errorf("the %s has version %d; this release reads version %d", name, sealed.Version, version)
	case sealed.Format != name && err == nil:
		return state, fmt.Errorf("the format is %q, not %q", sealed.Format, name)
	case err == nil && checksum(sealed.State) != sealed.Checksum:
		return state, fmt.Errorf("the %s was edited or damaged: its checksum is wrong", name)
	case err == nil:
		err = decodeStrictly(sealed.State, &state)
	}
	if err != nil {
		return state, fmt.Errorf("not a whole %s: %w", name, err)
	}
	return state, nil
}

func decodeStrictly[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// checksum digests a JSON value as written with sorted keys and no spaces.
func checksum(content []byte) string {
	return Digest(appendCanonical(make([]byte, 0, len(content)), content))
}

// appendCanonical never takes apart an array of numbers, which may have millions.
// The value was just marshalled or parsed, or is absent.
func appendCanonical(text, value []byte) []byte {
	var fields map[string]json.RawMessage
	switch {
	case bytes.HasPrefix(value, []byte("[")) && !bytes.ContainsAny(value, `"{`):
		for word := range bytes.FieldsSeq(value) {
			text = append(text, word...)
		}
		return text
	case bytes.HasPrefix(value, []byte("{")) && json.Unmarshal(value, &fields) == nil:
		text = append(text, '{')
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			quoted, _ := json.Marshal(key)
			text = append(appendCanonical(append(append(text, quoted...), ':'), fields[key]), ',')
		}
		return append(bytes.TrimSuffix(text, []byte(",")), '}')
	}
	var parsed any
	decoder := json.NewDecoder(bytes.NewReader(value))
	decoder.UseNumber()
	_ = decoder.Decode(&parsed)
	canonical, _ := json.Marshal(parsed)
	return append(text, canonical...)
}

// Digest returns the first 8 bytes of the SHA-256 of the pieces, in hexadecimal.
func Digest(pieces ...[]byte) string {
	hash := sha256.New()
	for _, piece := range pieces {
		hash.Write(piece)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}
