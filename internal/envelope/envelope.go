// Package envelope wraps saved work in JSON that names its format and version,
// and that shows whether it was changed. docs/formats.md describes it.
package envelope

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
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
	var value any
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // content was just marshalled or parsed, or is absent
	canonical, _ := json.Marshal(value)
	return Digest(canonical)
}

// Digest returns the first 8 bytes of the SHA-256 of data, in hexadecimal.
func Digest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:8])
}
