package backtrack

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
)

// A savedState is the content of one kind of saved work.
type savedState interface {
	searchState | countState
	format() (name string, version int)
}

// sealed is the JSON envelope of all saved work.
type sealed struct {
	Format   string          `json:"format"`
	Version  int             `json:"version"`
	State    json.RawMessage `json:"state"`
	Checksum string          `json:"checksum"`
}

func seal[S savedState](state S) ([]byte, error) {
	content, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	name, version := state.format()
	return json.Marshal(sealed{name, version, content, checksum(content)})
}

// unseal undoes seal. It accepts other spacing and order of keys, but no other change.
func unseal[S savedState](data []byte) (S, error) {
	var state S
	var envelope sealed
	name, version := state.format()
	err := decodeStrictly(data, &envelope)
	switch {
	case envelope.Format == name && envelope.Version != version:
		return state, errorf(ErrInvalid, "the %s has version %d; this release reads version %d", name, envelope.Version, version)
	case envelope.Format != name && err == nil:
		return state, errorf(ErrInvalid, "the format is %q, not %q", envelope.Format, name)
	case err == nil && checksum(envelope.State) != envelope.Checksum:
		return state, errorf(ErrInvalid, "the %s was edited or damaged: its checksum is wrong", name)
	case err == nil:
		err = decodeStrictly(envelope.State, &state)
	}
	if err != nil {
		return state, errorf(ErrInvalid, "not a whole %s: %v", name, err)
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
	return digest(canonical)
}

// digest returns the first 8 bytes of the SHA-256 of data, in hexadecimal.
func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:8])
}
