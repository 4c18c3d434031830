package hanoi

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxName is the most bytes in a peg's name.
const MaxName = 100

// A SyntaxError is a text that is no list of moves.
type SyntaxError string

func (e SyntaxError) Error() string { return string(e) }

func syntaxError(format string, args ...any) error { return SyntaxError(fmt.Sprintf(format, args...)) }

// Scan reads a list of moves in constant memory, and hands each to play until
// that fails. A move's Disk is 0 unless the text gives it.
func Scan(text *bufio.Reader, names []string, play func(Move[int]) error) error {
	s := scanner{text: text, names: names, play: play, line: 1, from: -1}
	head, _ := text.Peek(2 * MaxName) // an error comes again
	head = bytes.TrimLeft(head, "\ufeff \t\r\n")
	if peg, _ := s.peg(head); peg < 0 && bytes.HasPrefix(bytes.TrimLeft(head, "[ \t\r\n"), []byte("{")) || bytes.HasPrefix(head, []byte(`{"pegs":`)) {
		return s.scanJSON()
	}
	if !readsBack(names) {
		return syntaxError("pegs named %q cannot be told from each other and the marks between them, except in JSON", names)
	}
	return s.scanText()
}

// readsBack reports whether every move, as it is printed, is read as itself.
func readsBack(names []string) bool {
	var text strings.Builder
	var written, read []Move[int]
	for from := range names {
		for to := range names {
			fmt.Fprintf(&text, "((%s %s) (%[1]s %[2]s))\n%[1]s -> %[2]s, %[1]s -> %[2]s\n", names[from], names[to])
			written = append(written, slices.Repeat([]Move[int]{{0, from, to}}, 4)...)
		}
	}
	s := scanner{text: bufio.NewReader(strings.NewReader(text.String())), names: names, from: -1}
	s.play = func(move Move[int]) error { read = append(read, move); return nil }
	return s.scanText() == nil && slices.Equal(read, written)
}

const (
	gaps    = " \t,;([\"'`\ufeff\u00a0" // may stand anywhere
	closers = ")]\r\n."                 // only between moves
)

type scanner struct {
	text  *bufio.Reader
	names []string
	play  func(Move[int]) error

	line       uint64
	from, disk int // of a move that has begun, or -1 and 0
	wantsDisk  bool
	hasBegun   bool

	// A move waits for the end of its line or bracket, or for the next move. Until
	// then a third peg may show that it was none, as in [disk, from, to].
	waiting   Move[int]
	isWaiting bool
}

// scanText keeps a window of the text that is wider than any word.
func (s *scanner) scanText() error {
	for {
		window, err := s.text.Peek(s.text.Size())
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		used, end := 0, len(window)
		if err == nil {
			end -= 2 * MaxName
		}
		for used < end {
			length, err := s.word(window[used:])
			if err != nil {
				return err
			}
			used += length
		}
		if _, _ = s.text.Discard(used); err != nil { // those bytes are in the buffer
			return s.endMove()
		}
	}
}

// word takes in what text starts with, and returns its length.
func (s *scanner) word(text []byte) (int, error) {
	if text[0] == ' ' {
		return 1, nil
	}
	digits := 0
	for digits < min(len(text), 20) && text[digits]-'0' < 10 {
		digits++
	}
	switch peg, length := s.peg(text); {
	case s.wantsDisk && digits > 0:
		s.disk, _ = strconv.Atoi(string(text[:digits])) // too large a number is no disk either
		if s.wantsDisk = false; s.disk == 0 {
			return 0, syntaxError("line %d has disk 0, but disks count from 1", s.line)
		}
		return digits, nil
	case digits > 0 && length <= digits && s.from < 0 && len(text) > digits && (text[digits] == '.' || text[digits] == ':' || text[digits] == ')' && peg < 0):
		return digits + 1, nil // the move's number
	case peg >= 0 && s.from < 0:
		s.from, s.wantsDisk = peg, false
		return length, nil
	case peg >= 0:
		move := Move[int]{s.disk, s.from, peg}
		s.from, s.disk, s.hasBegun = -1, 0, false
		err := s.endMove()
		s.waiting, s.isWaiting = move, true
		return length, err
	}
	return s.filler(text)
}

// filler takes in a word or a mark that is no peg.
func (s *scanner) filler(text []byte) (int, error) {
	for _, arrow := range [...]string{"->", "-->", "=>", "→", "to"} {
		if s.from >= 0 && hasPrefix(text, arrow) {
			return len(arrow), nil
		}
	}
	c, length := utf8.DecodeRune(text)
	switch {
	case strings.ContainsRune(closers, c):
		err := s.endMove()
		if c == '\n' || c == '\r' && !bytes.HasPrefix(text, []byte("\r\n")) {
			s.line++
		}
		return length, err
	case strings.ContainsRune(gaps+":", c), s.from < 0 && !s.isWaiting && (c == '-' || c == '*'):
		return length, nil
	}
	for _, word := range [...]string{"move", "step", "from", "peg", "rod", "disk", "disc"} {
		isDisk := strings.HasPrefix(word, "dis")
		if hasPrefix(text, word) && (s.from < 0 || word == "peg" || word == "rod") && (!isDisk || s.disk == 0) {
			s.wantsDisk, s.hasBegun = isDisk, s.hasBegun || isDisk || word == "from"
			return len(word), nil
		}
	}
	rest, _, _ := bytes.Cut(text, []byte("\n"))
	return 0, syntaxError("line %d has %.20q where a move such as %s -> %s belongs; the pegs are %s",
		s.line, bytes.TrimSpace(rest), s.names[0], s.names[1], strings.Join(s.names, ", "))
}

// endMove plays the move that is waiting, unless another is half read.
func (s *scanner) endMove() error {
	switch {
	case s.from >= 0 || s.hasBegun:
		return syntaxError("line %d has a move that is not two pegs", s.line)
	case !s.isWaiting:
		return nil
	}
	s.isWaiting = false
	return s.play(s.waiting)
}

// peg returns the peg with the longest name that text starts with, or -1. Its
// own spelling wins over one in another case.
func (s *scanner) peg(text []byte) (peg, length int) {
	peg = -1
	for i, name := range s.names {
		if len(name) >= length && hasPrefix(text, name) && (len(name) > length || string(text[:length]) == name) {
			peg, length = i, len(name)
		}
	}
	return peg, length
}

// hasPrefix reports whether text starts with word, in any case, and not as part of a longer word.
func hasPrefix(text []byte, word string) bool {
	if len(text) < len(word) || text[0]|0x20 != word[0]|0x20 && word[0] < utf8.RuneSelf {
		return false
	}
	if start := text[:len(word)]; string(start) != word && !bytes.EqualFold(start, []byte(word)) {
		return false
	}
	isInWord := func(c rune, _ int) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }
	return !isInWord(utf8.DecodeRune(text[len(word):])) || !isInWord(utf8.DecodeLastRuneInString(word))
}

// scanJSON reads an array of moves, alone or as the "moves" of an object.
func (s *scanner) scanJSON() error {
	if c, _, _ := s.text.ReadRune(); c != '\ufeff' {
		_ = s.text.UnreadRune() // it follows a ReadRune
	}
	decoder := json.NewDecoder(s.text)
	err := s.jsonValue(decoder)
	if err == nil {
		if _, after := decoder.Token(); !errors.Is(after, io.EOF) {
			return syntaxError("the text goes on after its JSON")
		}
	}
	if errors.As(err, new(*json.UnmarshalTypeError)) {
		return syntaxError(`a move in JSON must be such as {"disk": 1, "from": "L", "to": "R"}`)
	} else if errors.As(err, new(*json.SyntaxError)) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return syntaxError("the text is not a list of moves in JSON: %v", err)
	}
	return err
}

func (s *scanner) jsonValue(decoder *json.Decoder) error {
	opening, err := decoder.Token()
	if err != nil {
		return err
	}
	lists := 0
	for number := 1; err == nil && decoder.More(); number++ {
		if opening == json.Delim('[') {
			err = s.jsonMove(decoder, number)
		} else if key, _ := decoder.Token(); key != "moves" || opening != json.Delim('{') {
			err = decoder.Decode(new(json.RawMessage))
		} else if lists++; lists == 1 {
			err = s.jsonValue(decoder)
		}
	}
	if err == nil && opening != json.Delim('[') && lists != 1 {
		return syntaxError(`the JSON must have one list of "moves"`)
	} else if err == nil {
		_, err = decoder.Token()
	}
	return err
}

func (s *scanner) jsonMove(decoder *json.Decoder, number int) error {
	var move struct {
		Disk, Disc *int
		From, To   string
	}
	if err := decoder.Decode(&move); err != nil {
		return err
	}
	from, fromLength := s.peg([]byte(move.From))
	to, toLength := s.peg([]byte(move.To))
	if from < 0 || to < 0 || fromLength < len(move.From) || toLength < len(move.To) {
		return syntaxError("move %d goes from %.20q to %.20q; the pegs are %s", number, move.From, move.To, strings.Join(s.names, ", "))
	}
	disk := cmp.Or(move.Disk, move.Disc)
	if disk == nil {
		return s.play(Move[int]{0, from, to})
	} else if *disk < 1 {
		return syntaxError("move %d has disk %d, but disks count from 1", number, *disk)
	}
	return s.play(Move[int]{*disk, from, to})
}
