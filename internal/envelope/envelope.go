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
)

// A Format is one kind of saved work.
type Format struct {
	Name    string
	Version int
}

// Seal returns state as JSON, in its envelope.
func (f Format) Seal(state Value) []byte {
	sealed := Value{fields: []field{
		{"format", Value{Text: fmt.Appendf(nil, "%q", f.Name)}},
		{"version", Value{Text: fmt.Append(nil, f.Version)}},
		{"state", state},
		{"checksum", Value{Text: fmt.Appendf(nil, "%q", checksum(state))}},
	}}
	return sealed.Compact()
}

// Open undoes Seal. It accepts other spacing and order of keys, but no other
// change. Every error is a fault in data.
func (f Format) Open(data []byte) (state Value, err error) {
	if !json.Valid(data) {
		return Value{}, f.NotWhole(json.Unmarshal(data, new(struct{}))) // which says where
	}
	if bytes.TrimSpace(data)[0] != '{' {
		return Value{}, f.NotWhole(errors.New("it is not a JSON object"))
	}
	var header struct {
		Format   string `json:"format"`
		Version  int    `json:"version"`
		Checksum string `json:"checksum"`
	}
	state, rest := Parse(data).Cut("state")
	err = Decode(rest, &header)
	switch {
	case header.Format == f.Name && header.Version != f.Version:
		err = fmt.Errorf("the %s has version %d; this release reads version %d", f.Name, header.Version, f.Version)
	case err != nil:
		err = f.NotWhole(err)
	case header.Format != f.Name:
		err = fmt.Errorf("the format is %q, not %q", header.Format, f.Name)
	case header.Checksum != checksum(state):
		err = fmt.Errorf("the %s was edited or damaged: its checksum is wrong", f.Name)
	}
	return state, err
}

// NotWhole words the error for saved work that cannot be decoded.
func (f Format) NotWhole(cause error) error { return fmt.Errorf("not a whole %s: %w", f.Name, cause) }

func checksum(state Value) string {
	sum := sha256.New()
	state.write(canonical, 0, func(piece []byte) { sum.Write(piece) })
	return shorten(sum)
}

// Digest returns a short hash of text.
func Digest(text []byte) string {
	sum := sha256.New()
	sum.Write(text)
	return shorten(sum)
}

// shorten returns the first 8 bytes of a hash, in hexadecimal.
func shorten(sum hash.Hash) string { return fmt.Sprintf("%x", sum.Sum(nil)[:8]) }
