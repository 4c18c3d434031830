package read

// JSON is an object as a board is saved, an array of such objects, or what solve prints.

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack/internal/rawjson"
)

// JSONVersion is the newest version of the JSON form.
const JSONVersion = 1

var boardKeys = []string{"version", "size", "queens", "blocked"}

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
			for _, piece := range boardsOf(object) {
				if !yield(piece) {
					return
				}
			}
		}
	}
}

// boardsOf returns the solutions of an object that solve printed, and any other object as it is.
func boardsOf(lines []line) (boards [][]line) {
	var object map[string][]byte
	if slices.ContainsFunc(lines, func(l line) bool { return strings.Contains(l.text, `"solutions"`) }) {
		object, _ = rawjson.Open([]byte(joined(lines, "\n")), boardKeys...)
	}
	for _, solution := range rawjson.Members(object["solutions"]) {
		boards = append(boards, []line{lines[0].with(strings.ReplaceAll(string(solution), "\n", " "))})
	}
	isBoard := object["size"] != nil || object["queens"] != nil || object["blocked"] != nil // Those must not be lost.
	if boards == nil || isBoard || object["solutions"][0] != '[' {
		return [][]line{lines}
	}
	return boards
}

func readJSON(lines []line, o *Options) (Board, error) {
	at, text := &lines[0], joined(lines, "\n")
	if !strings.Contains(text, "{") { // It is one of the solutions that solve printed.
		return readList(lines, &Options{FromZero: true})
	}
	object, err := rawjson.Open([]byte(text), boardKeys...)
	if fault := new(json.SyntaxError); errors.As(err, &fault) {
		return Board{}, refuse(lines[strings.Count(text[:max(fault.Offset-1, 0)], "\n")].number, "is not JSON: %v", err)
	} else if err != nil {
		return Board{}, refuse(at.number, "starts JSON that %v", err)
	}
	version, versionErr := strconv.Atoi(cmp.Or(string(object["version"]), "0"))
	size, sizeErr := strconv.Atoi(cmp.Or(string(object["size"]), strconv.Itoa(o.Size)))
	isKnown := func(key string) bool { return slices.Contains(boardKeys, key) }
	unknown := slices.DeleteFunc(slices.Sorted(maps.Keys(object)), isKnown)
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

	queens, areQueens := parseSquares(object["queens"])
	blocked, areBlocked := parseSquares(object["blocked"])
	if !areQueens || !areBlocked {
		return Board{}, refuse(at.number, "starts JSON with a square that is not [row, column]")
	}
	return Board{Size: size, Queens: queens, Lines: slices.Repeat([]int32{at.number}, len(queens)), listed: blocked}, nil
}

// parseSquares reads an array of [row, column], which may also be null or missing.
func parseSquares(array []byte) (squares []Square, ok bool) {
	squares = make([]Square, 0, bytes.Count(array, []byte("]")))
	for _, pair := range rawjson.Members(array) {
		first, second, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(string(pair), "["), "]"), ",")
		row, rowErr := strconv.ParseInt(strings.TrimSpace(first), 10, 32)
		col, colErr := strconv.ParseInt(strings.TrimSpace(second), 10, 32)
		if rowErr != nil || colErr != nil {
			return nil, false
		}
		squares = append(squares, Square{int32(row), int32(col)})
	}
	return squares, array == nil || array[0] == '[' || string(array) == "null"
}
