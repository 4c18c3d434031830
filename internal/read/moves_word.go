package read

// The words of a line of moves. A peg's name may hold spaces, brackets and quotes,
// so names are looked for before the tokens of lex.go.

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type moveWord struct {
	text        string
	sense       sense
	isGlued     bool // two names in one word, as in "AtoC"
	peg, number int  // or -1; a value may be both
	end         int  // in the line
}

// A sense is what a word says about a move.
type sense uint8

const (
	saysNothing sense = iota // any word or symbol that is not listed
	saysValue                // a peg or a number
	saysFrom
	saysTo
	saysDisk
	saysStep
	saysMove
	saysPeg
	saysOpen
	saysClose
	saysStop  // a period
	saysColon // which ends a label
	saysComma // or any other delimiter
	saysGap   // spaces, quotes and emphasis, which are dropped
)

// senses has no verbs but "move", which may number a step. Any other is passed over.
var senses = map[string]sense{
	"from": saysFrom, "off": saysFrom, "source": saysFrom, "src": saysFrom, "origin": saysFrom,
	"to": saysTo, "onto": saysTo, "into": saysTo, "rightarrow": saysTo,
	"target": saysTo, "destination": saysTo, "dest": saysTo, "dst": saysTo,
	"disk": saysDisk, "disc": saysDisk, "ring": saysDisk,
	"step": saysStep, "move": saysMove, "peg": saysPeg, "rod": saysPeg,
}

const arrowHeads = ">→⟶⇒⟹⇨➔➜➝➞➡►▶↦"

var markupTag = pattern(`^</?[a-z]{2,}>`)

// A spelling is one way to name the pegs.
type spelling struct {
	given, names []string // as the caller has them, and in plain text
	keep         string   // their characters that plain would change
	isAmbiguous  bool

	// The words of one byte, by that byte. A long list has little else, so they are parsed once.
	short [utf8.RuneSelf]moveWord
}

func newSpelling(given []string) spelling {
	s := spelling{given: given}
	for _, c := range strings.Join(given, "") {
		if plainRune(c) != c {
			s.keep += string(c)
		}
	}
	for _, name := range given {
		s.names = append(s.names, plain(name, s.keep))
	}
	isOtherThanACapital := func(name string) bool { return len(name) != 1 || name < "A" || name > "Z" }
	needsTrial := slices.ContainsFunc(s.names, isOtherThanACapital)
	s.isAmbiguous = slices.Contains(s.names, "") || needsTrial && !s.readsBack()
	if !needsTrial {
		s.learnShortWords()
	}
	return s
}

func (s *spelling) learnShortWords() {
	for _, text := range slices.Concat(s.names, []string{"(", ")", ","}) {
		words, _ := s.appendWords(nil, text)
		s.short[text[0]] = words[0]
	}
}

// shortWordAt returns nil unless text starts with one of the short words.
func (s *spelling) shortWordAt(text string) *moveWord {
	if text[0] >= utf8.RuneSelf || len(text) < 2 || s.short[text[0]].text == "" {
		return nil
	}
	w := &s.short[text[0]]
	if w.sense == saysValue && text[1] != ' ' && text[1] != ')' && text[1] != ',' {
		return nil
	}
	return w
}

// readsBack reports whether every move, as it is printed, is read as itself.
func (s *spelling) readsBack() bool {
	var p moveParser
	var words []moveWord
	for from, a := range s.names {
		for to, b := range s.names {
			isOther := func(m lineMove) bool { return m.Move != Move{0, from, to} }
			for _, format := range [...]string{"((%s %s) (%[1]s %[2]s))", "%s -> %s, %[1]s -> %[2]s"} {
				words, _ = s.appendWords(words[:0], fmt.Sprintf(format, a, b))
				p.parse(words, 0)
				if !p.isSound || len(p.moves) != 2 || slices.ContainsFunc(p.moves, isOther) {
					return false
				}
			}
		}
	}
	return true
}

// appendWords adds the words of a line, as far as its comment.
func (s *spelling) appendWords(words []moveWord, text string) (_ []moveWord, comment string) {
	for at := 0; at < len(text); {
		rest := text[at:]
		if rest[0] == ' ' {
			at++
			continue
		}
		if w := s.shortWordAt(rest); w != nil {
			at++
			words = append(words, *w)
			words[len(words)-1].end = at
			continue
		}
		peg, length := s.pegAt(rest)
		count := len(rest) - len(strings.TrimLeftFunc(rest, isDigit))
		w := moveWord{sense: saysValue, peg: peg, number: -1}
		switch {
		case count > 0 && count >= length:
			length = count
			w.number, _ = strconv.Atoi(rest[:count]) // too large a number is no disk either
		case peg >= 0:
		case startsComment(text, at):
			return words, rest
		default:
			w.sense, length = senseAt(rest, len(words) == 0)
			w.isGlued = w.sense == saysNothing && s.isGlued(rest[:length])
		}
		at += length
		w.text, w.end = rest[:length], at
		if w.sense != saysGap {
			words = append(words, w)
		}
	}
	return words, ""
}

func (s *spelling) isGlued(word string) bool {
	for _, first := range s.names {
		rest, ok := strings.CutPrefix(word, first)
		endsWith := func(last string) bool { return strings.HasSuffix(rest, last) && len(rest) <= len("to")+len(last) }
		if ok && slices.ContainsFunc(s.names, endsWith) {
			return true
		}
	}
	return false
}

func isDigit(c rune) bool { return c >= '0' && c <= '9' }

// startsComment is false for "disk #1", for a column named # and for a heading in Markdown.
func startsComment(text string, at int) bool {
	rest := text[at:]
	if rest[0] != '#' {
		return strings.HasPrefix(rest, "//") || at == 0 && rest[0] == '%'
	}
	next, _ := cutToken(rest[1:])
	isHeading := strings.HasPrefix(text, "##")
	isNumberSign := len(rest) > 1 && isDigit(rune(rest[1])) || next.kind == delimiter
	return !isHeading && !isNumberSign
}

// senseAt reads a word or a mark that is no value.
func senseAt(text string, startsLine bool) (_ sense, length int) {
	if strings.HasPrefix(text, "->") && !startsLine {
		return saysTo, len("->")
	}
	c, length := utf8.DecodeRuneInString(text)
	switch {
	case kinds[text[0]] == opening:
		return saysOpen, length
	case kinds[text[0]] == closing:
		return saysClose, length
	case kinds[text[0]] == delimiter:
		return saysComma, length
	case c == '.':
		return saysStop, length
	case strings.HasPrefix(text, ":=") && !strings.HasPrefix(text, ":=>") && !strings.ContainsAny(text, "[("):
		return saysNothing, len(":=") // it points back
	case c == ':':
		return saysColon, length
	case (c == 'D' || c == 'd') && len(text) > 1 && isDigit(rune(text[1])):
		return saysDisk, length
	case unicode.IsLetter(c):
		length = wordLength(text)
		if length == 1 {
			return saysNothing, length
		}
		return senses[strings.ToLower(text[:length])], length
	case strings.ContainsRune(arrowHeads, c) && !startsLine:
		return saysTo, length
	case kinds[text[0]] == quote, strings.ContainsRune(`-+=*_#$\!`+arrowHeads, c):
		return saysGap, length
	case c == '<' && markupTag().MatchString(text):
		return saysGap, strings.IndexByte(text, '>') + 1
	}
	return saysNothing, length
}

// wordLength takes "we'd" for one word, so that its end is no peg.
func wordLength(text string) int {
	rest := strings.TrimLeftFunc(text, unicode.IsLetter)
	if len(rest) > 1 && rest[0] == '\'' && unicode.IsLower(rune(rest[1])) {
		rest = strings.TrimLeftFunc(rest[1:], unicode.IsLetter)
	}
	return len(text) - len(rest)
}

// pegAt returns the peg with the longest name that text starts with, or -1. Its
// own spelling wins over one in another case.
func (s *spelling) pegAt(text string) (peg, length int) {
	peg = -1
	for i, name := range s.names {
		if len(name) < length || !startsWithName(text, name) {
			continue
		}
		if len(name) > length || text[:length] == name {
			peg, length = i, len(name)
		}
	}
	return peg, length
}

// startsWithName allows any case, but not a part of a longer word.
func startsWithName(text, name string) bool {
	const caseBit = 'a' - 'A'
	if len(text) < len(name) || name == "" || text[0]|caseBit != name[0]|caseBit && name[0] < utf8.RuneSelf {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(name)
	next, _ := utf8.DecodeRuneInString(text[len(name):])
	return strings.EqualFold(text[:len(name)], name) && (!isAlphanumeric(next) || !isAlphanumeric(last))
}

func isAlphanumeric(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

func countPegs(words []moveWord) (n int) {
	for _, w := range words {
		if w.peg >= 0 {
			n++
		}
	}
	return n
}

func countSense(words []moveWord, s sense) (n int) {
	for _, w := range words {
		if w.sense == s {
			n++
		}
	}
	return n
}

func (w moveWord) isOneOf(texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.EqualFold(text, w.text) })
}

// isWord is false for values and for punctuation.
func (w moveWord) isWord() bool { return w.sense != saysValue && w.sense < saysOpen }

// wordAt returns a gap past either end.
func wordAt(words []moveWord, i int) moveWord {
	if i < 0 || i >= len(words) {
		return moveWord{sense: saysGap, peg: -1, number: -1}
	}
	return words[i]
}
