package read

// Moves in JSON are an array, the "moves" of an object, or one object after another. A move is
// an object, a row or a string. An array of short rows or strings is read as plain text instead.

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/rawjson"
)

var (
	// JSON starts with an object, or with an array whose rows take several lines.
	jsonStart = pattern(`^[ \t]*(\[\s*)?\{\s*"|^[ \t]*\[\s*\n\s*\[\s*\n`)
	// An object without an array in it is one move.
	flatObject = pattern(`^\s*\{([^"[{]|"([^"\\]|\\.)*")*?\}`)
)

// A jsonSource counts lines, and fails if one value is too long for the decoder to hold.
type jsonSource struct {
	io.Reader
	used  int // This many bytes were read for the current value, with the white space before it.
	lines int
}

var errValueTooLong = errors.New("a value is longer than 16 MiB") // That is enough for a position of a million disks.

func (s *jsonSource) Read(p []byte) (int, error) {
	if s.used > 16<<20 {
		return 0, errValueTooLong
	}
	n, err := io.ReadFull(s.Reader, p[:min(len(p), 1<<20)]) // Short reads make the decoder rescan white space.
	s.lines += bytes.Count(p[:n], []byte("\n"))
	s.used += n
	return n, err
}

type jsonMoves struct {
	*moveReader
	*json.Decoder
	input *jsonSource
	raw   json.RawMessage // This is the value that was decoded last.
}

// readJSON reads values for as long as they come, and then hands the rest back to be read as text.
func (r *moveReader) readJSON() error {
	input := &jsonSource{Reader: r.source, lines: r.line}
	j := jsonMoves{moveReader: r, Decoder: json.NewDecoder(input), input: input}
	r.words = placed{}
	read := j.readFirst
	if start, _ := r.source.Peek(maxRecord); flatObject().Match(start) {
		read = j.readMove
	}
	err := read()
	for err == nil && j.More() && j.isAtObject() {
		err = j.readMove()
	}
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return refuse(j.currentLine(), "ends the text inside JSON, so the list is cut off")
	case errors.As(err, new(*json.SyntaxError)), errors.Is(err, errValueTooLong):
		return refuse(j.currentLine(), "is not JSON that can be read: %v", err)
	}
	r.line, r.hasEnded = j.currentLine(), true
	r.source = bufio.NewReaderSize(io.MultiReader(j.Buffered(), r.source), r.source.Size())
	clear(r.known)
	return err
}

func (j *jsonMoves) isAtObject() bool {
	var next [1]byte
	for unread := j.Buffered(); next[0] <= ' '; {
		if n, _ := unread.Read(next[:]); n == 0 { // More has had to read as far as the next value.
			return false
		}
	}
	return next[0] == '{'
}

func (j *jsonMoves) currentLine() int {
	unread, _ := io.ReadAll(j.Buffered()) // It is in memory.
	return j.input.lines - bytes.Count(unread, []byte("\n"))
}

// readFirst reads an array of moves, or an object that has one.
func (j *jsonMoves) readFirst() error {
	if open, _ := j.Token(); open == json.Delim('[') { // jsonStart has seen the bracket.
		return j.readArray()
	}
	hasList := false
	for j.More() {
		j.input.used = 0
		key, err := j.Token()
		if key == "moves" {
			if open, _ := j.Token(); open != json.Delim('[') || hasList {
				return refuse(j.currentLine(), `has "moves" that are not one array`)
			}
			hasList, err = true, j.readArray()
		} else if err == nil {
			err = j.Decode(&j.raw)
			if text := startOf(string(j.raw)); legendOf(text) != nil {
				j.legend = placed{&record{text: text, columns: legendOf(text)}, j.line}
			} else if key == "count" && len(j.claims) < mostClaims {
				j.claims = append(j.claims, placed{&record{text: strings.Trim(text, `"`)}, j.currentLine()})
			}
		}
		if err != nil {
			return err
		}
	}
	if _, err := j.Token(); err != nil || hasList {
		return err
	}
	return refuse(j.line, `starts an object that is not a move, and has no "moves"`)
}

// readArray reads the moves after an opening bracket, and the closing one.
func (j *jsonMoves) readArray() error {
	for j.More() {
		if err := j.readMove(); err != nil {
			return err
		}
	}
	_, err := j.Token()
	return err
}

func (j *jsonMoves) readMove() error {
	j.input.used = 0
	if err := j.Decode(&j.raw); err != nil {
		return err
	}
	rec := j.lookUp(j.raw, j.parseValue)
	if rec.kind != moveRecord {
		return refuse(j.currentLine(), "has %s, which %s", quote(string(j.raw)), notOneMove(j.Names[0])).byNames()
	}
	rec.mayBeWords = false
	return j.addMove(placed{rec, j.line})
}

// parseValue makes a token of each value, so that a peg may have any name. A string is read as text.
func (j *jsonMoves) parseValue(text string, names []string) *record {
	var tokens []token
	switch text[0] {
	case '[':
		for _, item := range rawjson.Members([]byte(text)) {
			tokens = append(tokens, valueToken(rawjson.Text(item), names))
		}
	case '{':
		object, _ := rawjson.Fields([]byte(text)) // An object with a repeated key has no fields, so it is no move.
		for key, item := range object {
			if role := roleOf(key); role > stepRole {
				tokens = append(tokens, token{peg: -1, number: -1, role: role}, valueToken(rawjson.Text(item), names))
			}
		}
	default:
		return j.parser.parse(rawjson.Text([]byte(text)), names)
	}
	rec := &record{}
	j.parser.tokens = tokens
	isStray := func(t token) bool { return !t.isValue() && t.role == noRole }
	if !slices.ContainsFunc(tokens, isStray) && j.parser.readMove(rec) {
		rec.kind, rec.pegs = moveRecord, 2
	}
	return rec
}
