package envelope

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// A Value is JSON with its objects taken apart, so that it can be written with
// other spacing or another order of keys. Arrays stay as they are, and are never
// copied: a board's blocked squares may take hundreds of megabytes.
type Value struct {
	Text   []byte  // as it was parsed
	fields []field // of an object
}

type field struct {
	key   string
	value Value
}

// Parse returns the value of text, which must be valid JSON.
func Parse(text []byte) Value {
	value, _ := cutValue(text)
	return value
}

// Encode returns the value that encoding/json writes for a struct.
func Encode[T any](fields T) (Value, error) {
	text, err := json.Marshal(fields)
	if err != nil {
		return Value{}, err
	}
	return Parse(text), nil
}

// Decode undoes Encode, and refuses a field that the struct lacks.
func Decode[T any](v Value, fields *T) error {
	decoder := json.NewDecoder(bytes.NewReader(v.Compact()))
	decoder.DisallowUnknownFields()
	return decoder.Decode(fields)
}

// Prepend returns an object with one more field, before the others.
func (v Value) Prepend(key string, value Value) Value {
	return Value{fields: slices.Insert(slices.Clone(v.fields), 0, field{key, value})}
}

// Cut returns the value of a field, and the object without it. An absent field is null.
func (v Value) Cut(key string) (value, rest Value) {
	i := slices.IndexFunc(v.fields, func(f field) bool { return f.key == key })
	if i < 0 {
		return Value{Text: []byte("null")}, v
	}
	return v.fields[i].value, Value{fields: slices.Delete(slices.Clone(v.fields), i, i+1)}
}

// Compact returns the value as encoding/json would write it.
func (v Value) Compact() []byte {
	var pieces [][]byte
	v.write(compact, 0, func(piece []byte) { pieces = append(pieces, piece) })
	return bytes.Join(pieces, nil)
}

// Indented returns the value as a file for people to read, with a line for each
// field. It comes in pieces, to be written one after another.
func (v Value) Indented() [][]byte {
	var pieces [][]byte
	v.write(indented, 0, func(piece []byte) { pieces = append(pieces, piece) })
	return append(pieces, []byte("\n"))
}

// A style is a way to write a value.
type style int

const (
	compact   style = iota
	indented        // arrays stay on their line
	canonical       // for a checksum: sorted keys, no spaces, and one way to escape a string
)

// write hands emit the text of v, a piece at a time.
func (v Value) write(s style, depth int, emit func([]byte)) {
	switch {
	case v.fields != nil:
		v.writeObject(s, depth, emit)
	case s != canonical:
		emit(v.Text)
	case bytes.IndexByte(v.Text, '"') < 0:
		for word := range bytes.FieldsSeq(v.Text) {
			emit(word)
		}
	default:
		emit(respelled(v.Text))
	}
}

func (v Value) writeObject(s style, depth int, emit func([]byte)) {
	fields := v.fields
	if s == canonical {
		fields = slices.SortedFunc(slices.Values(fields), func(a, b field) int { return cmp.Compare(a.key, b.key) })
	}
	colon, beforeField, beforeEnd := ":", "", ""
	if s == indented {
		colon = ": "
		beforeEnd = "\n" + strings.Repeat("  ", depth)
		beforeField = beforeEnd + "  "
	}

	emit([]byte("{"))
	for i, f := range fields {
		if i > 0 {
			emit([]byte(","))
		}
		key, _ := json.Marshal(f.key) // a string never fails
		emit([]byte(beforeField + string(key) + colon))
		f.value.write(s, depth+1, emit)
	}
	emit([]byte(beforeEnd + "}"))
}

// respelled returns valid JSON with the escapes that encoding/json would choose.
func respelled(text []byte) []byte {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	_ = decoder.Decode(&value)
	text, _ = json.Marshal(value)
	return text
}

// cutValue returns the first value of text, and what follows it. A json.Decoder
// would copy each array, and scan it once for every object that it is in.
func cutValue(text []byte) (v Value, rest []byte) {
	text = skipPunctuation(text)
	if text[0] != '{' {
		end := valueLength(text)
		return Value{Text: text[:end]}, text[end:]
	}
	v.fields = []field{}
	for rest = skipPunctuation(text[1:]); rest[0] != '}'; rest = skipPunctuation(rest) {
		var f field
		end := valueLength(rest)
		_ = json.Unmarshal(rest[:end], &f.key) // it is a string
		f.value, rest = cutValue(rest[end:])
		v.fields = append(v.fields, f)
	}
	rest = rest[1:]
	v.Text = text[:len(text)-len(rest)]
	return v, rest
}

func skipPunctuation(text []byte) []byte { return bytes.TrimLeft(text, ",: \t\r\n") }

// valueLength measures the string, array, number or word that text starts with.
func valueLength(text []byte) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = closingQuote(text, i)
		case '[':
			depth++
		case ']':
			depth--
		case ',', ':', '}', ' ', '\t', '\r', '\n':
			if depth == 0 {
				return i
			}
		}
	}
	return len(text)
}

func closingQuote(text []byte, opening int) int {
	i := opening + 1
	for ; text[i] != '"'; i++ {
		if text[i] == '\\' {
			i++
		}
	}
	return i
}
