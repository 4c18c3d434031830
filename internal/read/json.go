package read

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// JSONVersion is the newest version of the JSON form.
const JSONVersion = 1

// readJSON takes the fields one at a time, since a struct would hide a repeated one.
func (r *reader) readJSON(lines []line) error {
	var text strings.Builder
	for _, l := range lines {
		if l.kind != object {
			return l.fail("stands beside a JSON board, and is neither prose nor a size")
		}
		text.WriteString(l.text + "\n")
	}
	at, whole := lines[0], []byte(text.String())
	var header struct {
		Version int  `json:"version"`
		Size    *int `json:"size"`
	}
	var syntax *json.SyntaxError
	err := json.Unmarshal(whole, &header)
	switch {
	case errors.As(err, &syntax):
		return lines[strings.Count(text.String()[:syntax.Offset-1], "\n")].fail("is not JSON: %v", err)
	case header.Version < 0 || header.Version > JSONVersion:
		return at.fail("starts a board of version %d; this release reads up to %d", header.Version, JSONVersion)
	case err != nil:
		return at.fail(`starts a JSON board whose "size" or "version" is no whole number`)
	}

	fields := map[string]json.RawMessage{}
	decoder := json.NewDecoder(strings.NewReader(text.String()))
	for _, _ = decoder.Token(); decoder.More(); { // the syntax is known to be right
		key, _ := decoder.Token()
		name, value := strings.ToLower(fmt.Sprint(key)), json.RawMessage{}
		if !slices.Contains([]string{"version", "size", "queens", "blocked"}, name) {
			return at.fail(`starts a JSON board with the unknown field "%s"; its fields are "size", "queens" and "blocked"`, short(name))
		} else if fields[name] != nil {
			return at.fail("starts a JSON board that gives %q twice", name)
		}
		_ = decoder.Decode(&value)
		fields[name] = value
	}
	if header.Size == nil && r.hasSize() {
		header.Size = &r.Size
	} else if header.Size == nil {
		return at.fail(`starts a JSON board without a "size": add one, or give -size`)
	}
	if err := r.start(at, *header.Size, false); err != nil {
		return err
	}
	if err := at.blame(useSquares("queens", fields["queens"], r.board.Queen)); err != nil {
		return err
	}
	return at.blame(useSquares("blocked", fields["blocked"], r.board.Block))
}

// useSquares cuts up a list whose syntax is known to be right, since decoding
// each of millions of items is slow.
func useSquares(field string, list json.RawMessage, use func(row, col int) error) error {
	const space = " \t\n"
	rest, isList := strings.CutPrefix(string(list), "[")
	if !isList && rest != "" && rest != "null" {
		return fmt.Errorf("%q is not a list of [row, column]", field)
	}
	for i := 1; isList && strings.TrimLeft(rest, space) != "]"; i++ {
		var item string
		item, rest, _ = strings.Cut(strings.TrimLeft(rest, ","+space), "]")
		item, isPair := strings.CutPrefix(item, "[")
		first, second, _ := strings.Cut(item, ",")
		row, rowErr := strconv.Atoi(strings.TrimSpace(first))
		col, colErr := strconv.Atoi(strings.TrimSpace(second))
		if !isPair || rowErr != nil || colErr != nil {
			return fmt.Errorf("item %d of %q is not [row, column]", i, field)
		}
		if err := use(row, col); err != nil {
			return err
		}
	}
	return nil
}
