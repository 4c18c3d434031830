// Package rawjson takes valid JSON apart in place. A board may have millions of squares, which
// encoding/json would copy at each level, and that package does not notice a repeated key.
package rawjson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Members yields the quoted key and the value of each field of an object, or nil and each element of
// an array. The value must have no space around it.
func Members(value []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, member []byte) bool) {
		var key []byte
		start, depth, inString := 1, 0, false
		for i := 1; i < len(value); i++ {
			switch c := value[i]; {
			case c == '\\':
				i++
			case c == '"':
				inString = !inString
			case inString:
			case depth == 0 && c == ':':
				key, start = bytes.TrimSpace(value[start:i]), i+1
			case depth == 0 && (c == ',' || i == len(value)-1):
				if member := bytes.TrimSpace(value[start:i]); len(member) > 0 && !yield(key, member) {
					return
				}
				start = i + 1
			case c == '[' || c == '{':
				depth++
			case c == ']' || c == '}':
				depth--
			}
		}
	}
}

// Open is [Fields] for any text. A fault in its syntax gives a *json.SyntaxError.
func Open(text []byte, known ...string) (map[string][]byte, error) {
	if !json.Valid(text) {
		return nil, json.Unmarshal(text, new(struct{})) // This says where the fault is.
	}
	if text = bytes.TrimSpace(text); text[0] != '{' {
		return nil, errors.New("is no object")
	}
	return Fields(text, known...)
}

// Fields returns the fields of an object. It refuses a repeated key, since two readers might not pick
// the same value for it. The known keys, which are in lower case, may be written in any case.
func Fields(object []byte, known ...string) (map[string][]byte, error) {
	const mostFields = 100
	fields := map[string][]byte{}
	for quoted, value := range Members(object) {
		key := Text(quoted)
		if lower := strings.ToLower(key); slices.Contains(known, lower) {
			key = lower
		}
		if fields[key] != nil || len(fields) == mostFields {
			return nil, fmt.Errorf("gives %.60q twice, or has over %d fields", key, mostFields)
		}
		fields[key] = value
	}
	return fields, nil
}

// Text returns the content of a string, and any other value as it is written.
func Text(value []byte) string {
	text := string(value)
	_ = json.Unmarshal(value, &text) // It leaves text as it is, unless the value is a string.
	return text
}
