package read

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// JSONVersion is the newest version of the JSON form.
const JSONVersion = 1

// jsonForm is the JSON form of a board. A square is [row, column], through
// pointers so that a null is not taken for 0.
type jsonForm struct {
	Version int      `json:"version"`
	Size    *int     `json:"size"`
	Queens  [][]*int `json:"queens"`
	Blocked [][]*int `json:"blocked"`
}

var objectStart = pattern(`^\{\s*("[A-Za-z]+"\s*:|$)`)

// cutJSONObject parts the lines of a JSON object, if there is one, from the others.
func cutJSONObject(lines []line) (object, others []line) {
	for start, l := range lines {
		text := strings.TrimSpace(head(l.text))
		if text == "{" && start+1 < len(lines) {
			text += head(lines[start+1].text)
		}
		if !strings.HasPrefix(text, "{") || !objectStart().MatchString(text) {
			continue
		}
		end := len(lines)
		for end > start+1 && !strings.ContainsAny(lines[end-1].text, `"}`) {
			end--
		}
		return lines[start:end], slices.Concat(lines[:start], lines[end:])
	}
	return nil, lines
}

func (r *reader) readJSON(lines []line) error {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.text + "\n")
	}
	var form jsonForm
	decoder := json.NewDecoder(strings.NewReader(text.String()))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&form)

	at := lines[0]
	var syntax *json.SyntaxError
	var mistyped *json.UnmarshalTypeError
	switch {
	case form.Version < 0 || form.Version > JSONVersion:
		return at.fail("starts a board of version %d; this release reads up to %d", form.Version, JSONVersion)
	case errors.As(err, &syntax):
		at = lines[strings.Count(text.String()[:syntax.Offset-1], "\n")]
		return at.fail("is not JSON: %v", err)
	case errors.As(err, &mistyped):
		return at.fail(`starts a JSON board with a %s in %q; expected {"size": 8, "queens": [[row, col], ...]}`, mistyped.Value, mistyped.Field)
	case err != nil:
		return at.fail(`starts no JSON board (%v); its fields are "size", "queens" and "blocked"`, err)
	case form.Size == nil:
		return at.fail(`starts a JSON board without a "size"`)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return lines[len(lines)-1].fail("goes on after the JSON board")
	}
	for _, field := range []string{`"size"`, `"queens"`, `"blocked"`} {
		if strings.Count(strings.ToLower(text.String()), field) > 1 {
			return at.fail("starts a JSON board that gives %s twice", field)
		}
	}
	if err := r.start(at, *form.Size, false); err != nil {
		return err
	}
	if err := at.blame(useSquares("queens", form.Queens, r.board.Queen)); err != nil {
		return err
	}
	return at.blame(useSquares("blocked", form.Blocked, r.board.Block))
}

func useSquares(field string, squares [][]*int, use func(row, col int) error) error {
	for i, s := range squares {
		if len(s) != 2 || s[0] == nil || s[1] == nil {
			return fmt.Errorf("item %d of %q is not [row, column]", i+1, field)
		}
		if err := use(*s[0], *s[1]); err != nil {
			return err
		}
	}
	return nil
}
