package read

// The JSON that a board is saved as, an array of such boards, or what solve prints.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

// JSONVersion is the newest version of the JSON form.
const JSONVersion = 1

// A key that ends in a digit is a dictionary's.
var objectStart = pattern(`^\s*(?:\[\s*)?\{\s*"[A-Za-z\\_](?:[^"]*[^"\d])?"\s*(?::|$)`)

func claimsJSON(text string, _ settings) bool {
	return startsWith(text, opening) && objectStart().MatchString(head(text))
}

func isJSON(sample []line, s settings) bool {
	if !startsWith(sample[0].text, opening) {
		return false
	}
	start := ""
	for _, l := range sample[:min(len(sample), 4)] {
		start += head(l.text)
	}
	// An array of matrices or of lists of pairs, unless Python wrote it in its own words.
	isOfArrays := strings.HasPrefix(strings.ReplaceAll(start, " ", ""), "[[[") && !anyHas(sample, "'TFN")
	return isOfArrays || claimsJSON(start, s)
}

func joined(lines []line) string {
	if len(lines) == 1 {
		return lines[0].text
	}
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.text)
		text.WriteByte('\n')
	}
	return text.String()
}

// jsonParts returns the boards of an array, or the solutions that solve printed.
func jsonParts(lines []line, _ settings) (parts []line) {
	text := joined(lines)
	decoder := json.NewDecoder(strings.NewReader(text))
	if text[0] == '{' {
		var printed struct {
			Solutions             []json.RawMessage
			Size, Queens, Blocked json.RawMessage
		}
		if !strings.Contains(head(text), `"solutions"`) || json.Unmarshal([]byte(text), &printed) != nil {
			return nil
		}
		if printed.Size != nil || printed.Queens != nil || printed.Blocked != nil {
			return nil // they would be lost
		}
		for _, solution := range printed.Solutions {
			parts = append(parts, lines[0].with(data, oneLine(solution)))
		}
		return parts
	}

	if !json.Valid([]byte(text)) {
		return nil
	}
	_, _ = decoder.Token() // the syntax is right
	seen := 0              // bytes, which end in the first of lines
	for decoder.More() {
		var board json.RawMessage
		_ = decoder.Decode(&board)
		if board[0] != '{' && board[0] != '[' {
			return nil
		}
		start := int(decoder.InputOffset()) - len(board)
		lines = lines[strings.Count(text[seen:start], "\n"):]
		seen = start
		parts = append(parts, lines[0].with(data, oneLine(board)))
	}
	return parts
}

func oneLine(value json.RawMessage) string { return strings.ReplaceAll(string(value), "\n", " ") }

func (r *reader) readJSON(lines []line) error {
	at := lines[0]
	fields, err := fieldsOf(lines)
	if err != nil {
		return err
	}
	version, _, versionErr := fields.number("version")
	size, hasSize, sizeErr := fields.number("size")
	switch {
	case version < 0 || version > JSONVersion:
		return at.fail("starts a board of version %d; this release reads up to %d", version, JSONVersion)
	case fields.repeated != "":
		return at.fail("starts a JSON board that gives %q twice", fields.repeated)
	case string(fields.values["solutions"]) == "[]":
		text := fmt.Sprintf(`line %d starts JSON whose "solutions" has no board`, at.number)
		return &Error{Line: int(at.number), Text: text, Cause: ErrNoBoard}
	case fields.unknown != "":
		const known = `a board in JSON has only "size", "queens" and "blocked"`
		return at.fail(`starts JSON with the unknown field "%s"; %s`, short(fields.unknown), known)
	case versionErr != nil || sizeErr != nil:
		return at.fail(`starts a JSON board whose "size" or "version" is no whole number`)
	case !hasSize && !r.hasSize():
		return at.fail(`starts a JSON board without a "size": add one, or give -size`)
	case !hasSize:
		size = r.Size
	}

	if err := r.start(at, size, false); err != nil {
		return err
	}
	if err := Squares("queens", fields.values["queens"], r.board.Queen); err != nil {
		return at.blame(err)
	}
	return at.blame(Squares("blocked", fields.values["blocked"], r.board.Block))
}

type jsonFields struct {
	values            map[string]json.RawMessage
	unknown, repeated string // the first such key
}

func (f jsonFields) number(key string) (n int, isGiven bool, err error) {
	value := f.values[key]
	if value == nil || string(value) == "null" {
		return 0, false, nil
	}
	err = json.Unmarshal(value, &n)
	return n, true, err
}

// fieldsOf takes them one at a time, since a struct would hide a repeated one.
func fieldsOf(lines []line) (jsonFields, error) {
	text := joined(lines)
	f := jsonFields{values: map[string]json.RawMessage{}}
	decoder := json.NewDecoder(strings.NewReader(text))
	first, err := decoder.Token()
	for err == nil && first == json.Delim('{') && decoder.More() {
		var token json.Token
		var value json.RawMessage
		token, err = decoder.Token()
		if err == nil {
			err = decoder.Decode(&value)
		}
		key := fmt.Sprint(token)
		name := strings.ToLower(key)
		switch {
		case f.values[name] != nil && f.repeated == "":
			f.repeated = name
		case !slices.Contains([]string{"version", "size", "queens", "blocked"}, name) && f.unknown == "":
			f.unknown = key
		}
		f.values[name] = value
	}
	last, _ := decoder.Token()
	if _, after := decoder.Token(); err == nil && last == json.Delim('}') && errors.Is(after, io.EOF) {
		return f, nil
	}

	var syntax *json.SyntaxError
	if !errors.As(json.Unmarshal([]byte(text), new(struct{})), &syntax) {
		return f, lines[0].unknownForm()
	}
	return f, lines[strings.Count(text[:max(syntax.Offset-1, 0)], "\n")].fail("is not JSON: %v", syntax)
}

// Squares hands on each [row, column] of a field whose syntax is known to be right. It
// cuts the text up, since decoding each of millions of items is slow.
func Squares(field string, list []byte, use func(row, col int) error) error {
	rest, isList := bytes.CutPrefix(list, []byte("["))
	if !isList && len(list) > 0 && string(list) != "null" {
		return fmt.Errorf("%q is not a list of [row, column]", field)
	}
	for i := 1; isList && len(bytes.TrimSpace(rest)) > len("]"); i++ {
		var before, first, second []byte
		before, rest = cutAt(rest, '[')
		first, rest = cutAt(rest, ',')
		second, rest = cutAt(rest, ']')
		row, rowErr := strconv.Atoi(string(first))
		col, colErr := strconv.Atoi(string(second))
		if len(before) > 0 && string(before) != "," || rowErr != nil || colErr != nil {
			return fmt.Errorf("item %d of %q is not [row, column]", i, field)
		}
		if err := use(row, col); err != nil {
			return err
		}
	}
	return nil
}

// cutAt returns what is before a mark, without spaces, and what is after it.
func cutAt(text []byte, mark byte) (before, after []byte) {
	for i, c := range text {
		if c == mark {
			return bytes.TrimSpace(text[:i]), text[i+1:]
		}
	}
	return text, nil
}
