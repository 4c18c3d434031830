package read

// JSON is an object as a board is saved, an array of such objects, or what solve prints.

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// JSONVersion is the newest version of the JSON form.
const JSONVersion = 1

// isObject reports whether text starts an object, perhaps in an array, that is no dictionary.
func isObject(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, spaces+"[("), "{")
	rest = strings.TrimSpace(rest)
	key, _, _ := strings.Cut(strings.TrimPrefix(startOf(rest), `"`), `"`)
	startsWithKey := strings.HasPrefix(rest, `"`) && key != "" && !isDigit(key[len(key)-1])
	return ok && (strings.HasPrefix(rest, "}") || startsWithKey)
}

func cutJSON(lines []line, _ *Options) pieces {
	if !startsWithBracket(lines[0]) || !isObject(sample(lines, 3)) {
		return nil
	}
	objects := bracketed(lines, "{")
	if objects == nil { // The brackets do not match, and encoding/json will say where.
		objects = cutBefore(lines, func(i int) bool { return strings.HasPrefix(lines[i].text, "{") })
	}
	return func(yield func([]line) bool) {
		for object := range objects {
			solutions := printedSolutions(object)
			if len(solutions) == 0 && !yield(object) {
				return
			}
			for _, solution := range solutions {
				if !yield([]line{object[0].with(strings.ReplaceAll(string(solution), "\n", " "))}) {
					return
				}
			}
		}
	}
}

// printedSolutions returns the solutions of an object that solve printed, or nil for any other object.
func printedSolutions(lines []line) (solutions []json.RawMessage) {
	if !slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.text, `"solutions"`) }) {
		return nil
	}
	object, _ := decodeObject(joined(lines, "\n"))
	if object["size"] == nil && object["queens"] == nil && object["blocked"] == nil { // Such fields must not be lost.
		_ = json.Unmarshal(object["solutions"], &solutions) // If they are no array, readJSON refuses the object.
	}
	return solutions
}

func readJSON(lines []line, o *Options) (Board, error) {
	at, text := &lines[0], joined(lines, "\n")
	if !strings.Contains(text, "{") { // It is one of the solutions that solve printed.
		return readList(lines, &Options{FromZero: true})
	}
	object, err := decodeObject(text)
	if fault := new(json.SyntaxError); errors.As(err, &fault) {
		return Board{}, refuse(lines[strings.Count(text[:max(fault.Offset-1, 0)], "\n")].number, "is not JSON: %v", err)
	} else if err != nil {
		return Board{}, refuse(at.number, "starts JSON that %v", err)
	}
	version, versionErr := strconv.Atoi(cmp.Or(string(object["version"]), "0"))
	size, sizeErr := strconv.Atoi(cmp.Or(string(object["size"]), strconv.Itoa(o.Size)))
	unknown := slices.DeleteFunc(slices.Sorted(maps.Keys(object)), isBoardKey)
	switch {
	case version < 0 || version > JSONVersion:
		const format = "starts a board of version %d; this release reads up to %d"
		return Board{}, refuse(at.number, format, version, JSONVersion)
	case string(object["solutions"]) == "[]":
		return Board{}, refuse(at.number, `starts JSON whose "solutions" has no board`).because(ErrNoBoard)
	case len(unknown) > 0:
		const format = `starts JSON with the unknown field %s; a board has only "size", "queens" and "blocked"`
		return Board{}, refuse(at.number, format, quote(unknown[0]))
	case versionErr != nil || sizeErr != nil:
		return Board{}, refuse(at.number, `starts a JSON board whose "size" or "version" is no whole number`)
	case object["size"] == nil && o.Size == 0:
		err := refuse(at.number, `starts a JSON board without a "size"`)
		return Board{}, err.because(errNoSize).settledBy(Remedy{Name: setSize})
	}

	b := Board{Size: size}
	var queens []Square
	for key, squares := range map[string]*[]Square{"queens": &queens, "blocked": &b.listed} {
		if object[key] != nil && json.Unmarshal(object[key], squares) != nil {
			return Board{}, refuse(at.number, "starts JSON with a square that is not [row, column]")
		}
	}
	for _, queen := range queens {
		b.addQueen(at, int(queen.Row), int(queen.Col))
	}
	return b, nil
}

// UnmarshalJSON reads [row, column]. An array of two numbers would let a third one go unnoticed.
func (s *Square) UnmarshalJSON(data []byte) error {
	first, second, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(string(data), "["), "]"), ",")
	row, rowErr := strconv.ParseInt(strings.TrimSpace(first), 10, 32)
	col, colErr := strconv.ParseInt(strings.TrimSpace(second), 10, 32)
	*s = Square{int32(row), int32(col)}
	return cmp.Or(rowErr, colErr)
}

func isBoardKey(key string) bool {
	return slices.Contains([]string{"version", "size", "queens", "blocked"}, key)
}

// decodeObject returns the fields of an object, with the keys of a board in lower case.
// It takes them one at a time, since a map or a struct would hide a repeated one.
func decodeObject(text string) (map[string]json.RawMessage, error) {
	const mostFields = 100
	if err := json.Unmarshal([]byte(text), new(struct{})); errors.As(err, new(*json.SyntaxError)) {
		return nil, err
	}
	object := map[string]json.RawMessage{}
	decoder := json.NewDecoder(strings.NewReader(text))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil, errors.New("is no object")
	}
	for decoder.More() {
		var value json.RawMessage
		token, _ := decoder.Token() // The syntax has been checked.
		_ = decoder.Decode(&value)
		key := fmt.Sprint(token)
		if lower := strings.ToLower(key); isBoardKey(lower) {
			key = lower
		}
		if object[key] != nil || len(object) == mostFields {
			return nil, fmt.Errorf("gives %s twice, or has over %d fields", quote(key), mostFields)
		}
		object[key] = value
	}
	return object, nil
}
