package read

// A list of moves may be longer than memory, so it is read as a stream of records. A record is a
// line, or the part of a line that holds one move. The reader never looks at the game, so
// what a text means does not depend on whether its moves are legal.
//
//	moves.go         The stream is cut into records.
//	moves_token.go   A record is cut into words and values.
//	moves_record.go  Those are read as a move, a header, the contents of pegs, or words.
//	moves_list.go    Titles and totals are told from moves, and the moves are played.
//	moves_json.go    JSON with objects in it has a decoder of its own.

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/transform"
)

// MaxPegName is the most bytes in a peg's name.
const MaxPegName = 100

const maxRecord = 1 << 16

// A Move is between two pegs, counted from 0. Its Disk is 0 unless the text gives it.
type Move struct{ Disk, From, To int }

// A Game receives moves as they are read.
type Game struct {
	Names [][]string // These are the ways to name the pegs. The first move settles which is meant.
	Play  func(m Move, names []string) error

	// A title or a total must agree with these.
	Disks   int
	Largest func() (peg int) // Largest says where the largest disk is now.
}

type moveReader struct {
	moveList
	source   *bufio.Reader
	known    map[string]*record // A long list has few different records, so each is parsed once.
	oddNames []string           // These names have signs in them, which must not end a record.
}

// Moves plays a list of moves in constant memory, until one fails. A text that is
// no such list gives an *Error. Other errors are those of source and of game.Play.
func Moves(source io.Reader, game Game) (err error) {
	r := moveReader{moveList: moveList{Game: game, line: 1, start: game.Largest()}, known: map[string]*record{}}
	r.source = bufio.NewReaderSize(transform.NewReader(source, decoder()), 2*maxRecord)
	isOneWord := func(name string) bool { return strings.TrimFunc(name, isInWord) == "" }
	r.oddNames = slices.DeleteFunc(slices.Clone(game.Names[0]), isOneWord)
	for err == nil {
		err = r.readNext()
	}
	if errors.Is(err, io.EOF) {
		return r.finish()
	}
	return err
}

// readNext reads a record, or all the JSON that starts here.
func (r *moveReader) readNext() error {
	text, err := r.source.Peek(maxRecord)
	length := r.recordEnd(text)
	switch {
	case length == 0 && err == nil && len(bytes.TrimSpace(text)) > 0:
		return refuse(r.line, "goes on for more than %d bytes without the end of a move", maxRecord)
	case length == 0 && err != nil && (len(text) == 0 || !errors.Is(err, io.EOF)):
		return err
	case r.count == 0 && r.depth == 0 && !r.hasEnded && jsonStart().Match(text[:min(len(text), maxLabel)]):
		return r.readJSON()
	case length > 0:
		text = text[:length]
	}
	err = r.take(r.lookUp(text, r.parser.parse))
	if last := text[len(text)-1]; last == '\n' || last == '\r' {
		r.line++
	}
	_, _ = r.source.Discard(len(text)) // The bytes are in the buffer.
	return err
}

// lookUp parses a new record with the set of names that finds the most pegs. The first move settles the set.
func (r *moveReader) lookUp(raw []byte, parse func(text string, names []string) *record) *record {
	if rec := r.known[string(raw)]; rec != nil {
		return rec
	}
	const mostKnown = 1000
	text := string(raw)
	best, rec := 0, parse(text, r.Names[0])
	for i, names := range r.Names[1:] {
		if other := parse(text, names); other.pegs > rec.pegs {
			best, rec = i+1, other
		}
	}
	if rec.kind == moveRecord {
		r.Names = r.Names[best : best+1]
	}
	if r.count > 0 && len(r.known) < mostKnown && len(text) < 4*MaxPegName { // A move settles names and header.
		r.known[text] = rec
	}
	return rec
}

// recordEnd returns the length of the first record, or 0 if it does not end in text. A record ends with
// its line, between two lists in brackets, or at a comma, semicolon or period after an arrow or "to".
func (r *moveReader) recordEnd(text []byte) int {
	var hasText, hasLink, hasOpener, isClosed, inBraces, inColor, inComment bool
	for i := 0; i < len(text); i++ {
		peg := -1
		if len(r.oddNames) > 0 {
			peg = matchName(string(text[i:min(i+2*MaxPegName, len(text))]), r.oddNames)
		}
		switch c := text[i]; {
		case c == '\n', c == '\r' && i+1 < len(text) && text[i+1] != '\n' && text[i+1] != '\r':
			return i + 1
		case inComment, c == '\r':
		case peg >= 0:
			i += len(r.oddNames[peg]) - 1
			hasText, isClosed = true, false
		case inColor || c == '\x1b':
			inColor = c != 'm'
		case c == ' ':
			hasLink = hasLink || i > 0 && text[i-1] != ',' && bytes.HasPrefix(text[i:], []byte(" to "))
		case isLetter(c), isDigit(c):
			hasText, isClosed = true, false
		case c == '#' || c == '/':
			inComment = i+2 < len(text) && (text[i+1] == '/' || text[i+1] == ' ' && (isLetter(text[i+2]) || !hasText))
		case isOpener(c) && isClosed:
			return i
		case isOpener(c):
			hasOpener, inBraces = true, inBraces || c == '{'
		case isCloser(c):
			isClosed, inBraces = hasOpener, inBraces && c != '}'
		case (c == ',' || c == ';') && (isClosed || hasLink && !inBraces),
			hasLink && bytes.HasPrefix(text[i:], []byte(". ")):
			return i + 1
		default:
			isClosed, hasText = false, hasText || c >= utf8.RuneSelf
			isHyphen := c == '-' && i > 0 && (isLetter(text[i-1]) || isDigit(text[i-1]))
			hasLink = hasLink || c == '>' && hasText || isHyphen || bytes.HasPrefix(text[i:], []byte("→"))
		}
	}
	return 0
}
