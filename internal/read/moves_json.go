package read

// Moves in JSON: an array of objects, the "moves" of an object, or an object to a line.
// An array of arrays needs nothing that a line of text does not have.

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

const (
	maxJSONValue = 16 << 20 // holds a position of a million disks
	jsonSpace    = " \t\r\n"
	byteOrder    = "\ufeff"
	jsonExample  = `a move in JSON must be such as {"disk": 1, "from": "L", "to": "R"} or [1, "L", "R"]`
)

func jsonError(format string, args ...any) error { return &Error{Text: fmt.Sprintf(format, args...)} }

// startsJSON is false for a dictionary in Python, and for a peg whose name is a brace.
func (r *moveReader) startsJSON(window []byte) bool {
	text := string(bytes.TrimLeft(window[:min(len(window), 4*MaxPegName)], byteOrder+" \t"))
	if text == "" || kinds[text[0]] != opening {
		return false
	}
	peg, _ := r.spelling[0].pegAt(text)
	fields, isObject := strings.CutPrefix(strings.TrimLeft(text, "["+jsonSpace), "{")
	fields = strings.TrimLeft(fields, jsonSpace)
	hasKey := strings.HasPrefix(fields, `"`) || strings.HasPrefix(fields, "}")
	return isObject && hasKey && peg < 0 || strings.HasPrefix(text, `{"pegs":`)
}

// A jsonStream hands the decoder a line at a time, so that it takes no text past the
// JSON. It drops blank lines, which the decoder would keep and scan again and again.
type jsonStream struct {
	*moveReader
	decoder *json.Decoder
	pending []byte
	given   int64
	known   map[string]lineMove // a long list has few different moves
}

func (s *jsonStream) Read(p []byte) (int, error) {
	if s.given-s.decoder.InputOffset() > maxJSONValue {
		return 0, jsonError("a value in the JSON has more than %d bytes", maxJSONValue)
	}
	for len(s.pending) == 0 {
		text, err := s.source.ReadSlice('\n')
		if len(text) == 0 {
			return 0, err
		}
		if s.given == 0 {
			text = bytes.TrimLeft(text, byteOrder+jsonSpace)
		}
		if err == nil {
			s.number++
		}
		if len(bytes.TrimLeft(text, jsonSpace)) > 0 {
			s.pending = text
		}
	}
	n := copy(p, s.pending)
	s.pending = s.pending[n:]
	s.given += int64(n)
	return n, nil
}

func (r *moveReader) readJSON() error {
	s := &jsonStream{moveReader: r, known: map[string]lineMove{}}
	s.decoder = json.NewDecoder(s)
	err := s.readValue()
	if errors.As(err, new(*json.SyntaxError)) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return jsonError("the text is not a list of moves in JSON: %v", err)
	}
	if err != nil {
		return err
	}
	r.afterJSON = true
	rest, _ := io.ReadAll(s.decoder.Buffered()) // from memory
	if len(bytes.Trim(append(rest, s.pending...), jsonSpace+",`")) > 0 {
		return jsonError("the text goes on after its JSON")
	}
	return nil
}

func (s *jsonStream) readValue() error {
	first, err := s.decoder.Token()
	switch {
	case err != nil:
		return err
	case first == json.Delim('{'):
		return s.readObject()
	case first != json.Delim('['):
		return jsonError(`the JSON must have one list of "moves"`)
	case s.afterJSON:
		return jsonError("the text goes on after its JSON")
	}
	var raw json.RawMessage
	for s.decoder.More() {
		if err := s.decoder.Decode(&raw); err != nil {
			return err
		}
		if err := s.playJSON(raw); err != nil {
			return err
		}
	}
	_, err = s.decoder.Token()
	return err
}

// readObject plays the "moves" of an object, or else the object as one move.
func (s *jsonStream) readObject() error {
	lists := 0
	fields := map[sense]any{}
	for s.decoder.More() {
		key, err := s.decoder.Token()
		if err != nil {
			return err
		}
		name := fmt.Sprint(key)
		if name == "moves" {
			lists++
		}
		var raw json.RawMessage
		if name == "moves" && lists == 1 {
			err = s.readValue()
		} else {
			err = s.decoder.Decode(&raw)
		}
		if err != nil {
			return err
		}
		if len(raw) < maxProse {
			words, _ := s.spelling[0].appendWords(nil, strings.Join(strings.Fields(string(raw)), " "))
			if namesTargetFirst(words) {
				return jsonError("%.40q names the target before the source; give each move as an object", name)
			}
			var value any
			_ = json.Unmarshal(raw, &value) // what fails is no part of a move
			fields[senseOfKey(name)] = value
		}
	}
	if _, err := s.decoder.Token(); err != nil || lists == 1 {
		return err
	}
	if lists > 1 || fields[saysFrom] == nil {
		return jsonError(`the JSON must have one list of "moves"`)
	}
	m, err := s.moveOf(fields[saysDisk], fields[saysFrom], fields[saysTo])
	if err != nil {
		return err
	}
	return s.play(m)
}

// senseOfKey reads "from", "from_peg" and "fromPeg" alike.
func senseOfKey(key string) sense {
	key = strings.ToLower(key)
	for _, noun := range [...]string{"peg", "rod", "pole", "tower", "id", "number"} {
		key = strings.TrimSuffix(key, noun)
	}
	return senses[strings.TrimRight(key, "_- ")]
}

func (s *jsonStream) playJSON(raw []byte) error {
	m, isKnown := s.known[string(raw)]
	if isKnown {
		return s.play(m)
	}
	var value any
	if err := json.Unmarshal(raw, &value); err != nil {
		return jsonError(jsonExample)
	}
	m, err := s.decodeMove(value)
	if err != nil {
		return err
	}
	if len(s.known) < mostKnown && len(raw) < maxProse {
		s.known[string(raw)] = m
	}
	return s.play(m)
}

func (s *jsonStream) decodeMove(value any) (lineMove, error) {
	switch value := value.(type) {
	case map[string]any:
		fields := map[sense]any{}
		for key, field := range value {
			sense := senseOfKey(key)
			// Where two keys say the same, "from", "to" and "disk" win.
			if fields[sense] == nil || key == "from" || key == "to" || key == "disk" {
				fields[sense] = field
			}
		}
		return s.moveOf(fields[saysDisk], fields[saysFrom], fields[saysTo])
	case []any:
		switch rowLayout(len(value)) {
		case fromTo:
			return s.moveOf(nil, value[0], value[1])
		case diskFromTo:
			m, err := s.moveOf(value[0], value[1], value[2])
			m.lead = m.Disk
			return m, err
		case stepDiskFromTo:
			return s.moveOf(value[1], value[2], value[3])
		}
	case string:
		s.parse(plain(value, s.spelling[0].keep))
		if s.parser.isSound && len(s.parser.moves) == 1 && !s.parser.isTitle {
			s.settle(s.parser.spelling)
			return s.parser.moves[0], nil
		}
		return lineMove{}, jsonError("move %d is %.40q; the pegs are %s; %s", s.total+1, value, s.pegs(), giveNames)
	}
	return lineMove{}, jsonError(jsonExample)
}

func (s *jsonStream) moveOf(disk, from, to any) (lineMove, error) {
	m := lineMove{lead: -1, hasDisk: disk != nil}
	if from == nil || to == nil {
		return m, jsonError(jsonExample)
	}
	if m.hasDisk {
		m.Disk, _ = strconv.Atoi(wholePart(fmt.Sprint(disk)))
		if m.Disk < 1 {
			return m, jsonError("move %d has disk %.20s, but disks count from 1", s.total+1, fmt.Sprint(disk))
		}
	}
	a, b := fmt.Sprint(from), fmt.Sprint(to)
	for i := range s.spelling {
		m.From, m.To = s.spelling[i].pegNamed(a), s.spelling[i].pegNamed(b)
		if m.From >= 0 && m.To >= 0 {
			s.settle(i)
			return m, nil
		}
	}
	return m, jsonError("move %d goes from %.20q to %.20q; the pegs are %s; %s", s.total+1, a, b, s.pegs(), giveNames)
}

// pegNamed takes a name in another case, unless it is there as it is spelled.
func (s *spelling) pegNamed(name string) int {
	peg := -1
	for i, given := range s.given {
		if given == name || peg < 0 && strings.EqualFold(given, name) {
			peg = i
		}
	}
	return peg
}
