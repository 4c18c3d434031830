package read

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A role is what a value is to its move.
type role uint8

const (
	noRole role = iota
	stepRole
	diskRole
	fromRole
	toRole
)

var roleWords = map[string]role{
	"step": stepRole, "disk": diskRole, "disc": diskRole,
	"from": fromRole, "source": fromRole, "src": fromRole, "origin": fromRole,
	"to": toRole, "onto": toRole, "target": toRole, "destination": toRole, "dest": toRole, "dst": toRole,
}

// roleOf returns the role that a word names. It may have a second part, as in from_peg or fromPeg.
func roleOf(word string) role {
	for i := 1; i < len(word); i++ {
		if word[i] == '_' || word[i] < 'a' && word[i-1] >= 'a' {
			word = word[:i]
		}
	}
	return roleWords[strings.ToLower(word)]
}

// A token is a word, an arrow or a value. If the pegs are named by numbers, a value may be both a peg and a number.
type token struct {
	text   string
	peg    int  // It is -1 for no peg.
	number int  // It is -1 for no number.
	role   role // A word or an arrow may give this role to the next value.
	next   byte // This is the first character after the token that is no space, quote or star.

	isArrow   bool
	wordAfter string // This is the next token, unless that is a value or an arrow.
}

// isBeforeWord reports whether a word without a role follows, as in "2 disks".
func (t *token) isBeforeWord() bool { return t.wordAfter != "" && roleOf(t.wordAfter) == noRole }

func (t *token) isValue() bool { return t.peg >= 0 || t.number >= 0 }

// valueToken makes a token of a whole field. A fraction, such as a time in a log, is only a word.
func valueToken(text string, names []string) token {
	t := token{text: text, peg: slices.Index(names, text), number: -1}
	if n, ok := value(text); ok && n >= 0 {
		t.number = n
		text, _, _ = strings.Cut(text, ".")
	}
	if t.peg < 0 {
		t.peg = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, text) })
	}
	return t
}

// tokenize cuts a record into tokens, or says what is wrong with it. It matches the names of pegs in any
// case, unless two are there in their own case. So the "a" of "a disk" is a word in a move from A to B.
func tokenize(tokens []token, text string, names []string) (_ []token, fault string) {
	exact, afterShaft := 0, false
	for i := 0; i < len(text); {
		rest := text[i:]
		c, length := utf8.DecodeRuneInString(rest)
		t := token{peg: matchName(rest, names), number: -1}
		switch number := numberLength(rest); {
		case t.peg >= 0 && len(names[t.peg]) >= number:
			length = len(names[t.peg])
			t = valueToken(rest[:length], names)
		case number > 0:
			t, length = valueToken(rest[:number], names), number
		case unicode.IsLetter(c):
			length = strings.IndexFunc(rest+" ", func(c rune) bool { return !unicode.IsLetter(c) && c != '_' })
			t.role = roleOf(rest[:length])
		case c == '>' && i > 0, strings.ContainsRune("→⟶⇒⟹⇨➔➜➝➞➡⮕", c):
			t.role, t.isArrow = toRole, true
		case c == '<' && (numberLength(rest[1:]) == 0 || len(tokens) > 0 && tokens[len(tokens)-1].isValue()),
			c >= '←' && c <= '⇿', c >= '⟰' && c <= '⟿', c >= '⬀' && c <= '⬑', strings.HasPrefix(rest, ":="):
			return tokens, "has an arrow that points back"
		case c == '-' && numberLength(rest[1:]) > 0 && (i == 0 || isSeparator(rune(text[i-1]))):
			return tokens, "has a negative number"
		default:
			i += length
			continue
		}
		if t.isArrow && afterShaft {
			return tokens, "has a value inside an arrow"
		}
		before := strings.TrimRight(text[:i], openers)
		afterShaft = strings.HasSuffix(before, "-") && !t.isArrow || strings.HasSuffix(before, "-- ")
		t.text, i = rest[:length], i+length
		if after := strings.TrimLeft(text[i:], ` "'*`); after != "" {
			t.next = after[0]
		}
		if t.peg >= 0 && t.text == names[t.peg] {
			exact++
		}
		tokens = append(tokens, t)
	}
	for i := range tokens {
		if t := &tokens[i]; exact >= 2 && t.peg >= 0 && t.number < 0 && t.text != names[t.peg] {
			t.peg = -1
		}
		if i > 0 && !tokens[i].isValue() && !tokens[i].isArrow {
			tokens[i-1].wordAfter = tokens[i].text
		}
	}
	return tokens, ""
}

// numberLength returns the length of the number that text starts with, with any decimal places.
func numberLength(text string) int {
	whole := len(text) - len(strings.TrimLeft(text, digits))
	if fraction, ok := strings.CutPrefix(text[whole:], "."); ok && whole > 0 && fraction != "" && isDigit(fraction[0]) {
		return len(text) - len(strings.TrimLeft(fraction, digits))
	}
	return whole
}

// matchName returns the peg whose name text starts with, or -1. The longest wins, and then the one in its own case.
func matchName(text string, names []string) int {
	best := -1
	for peg, name := range names {
		if len(name) > len(text) || text[0]|0x20 != name[0]|0x20 && text[0] < utf8.RuneSelf {
			continue
		}
		start, rest := text[:len(name)], text[len(name):]
		last, _ := utf8.DecodeLastRuneInString(start)
		next, _ := utf8.DecodeRuneInString(rest)
		isBetter := best < 0 || len(name) > len(names[best]) || len(name) == len(names[best]) && start == name
		if strings.EqualFold(start, name) && (!isInWord(last) || !isInWord(next)) && isBetter {
			best = peg
		}
	}
	return best
}

func isInWord(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }

// isTwoNames reports whether a name may be read as two, as "a b" may beside "a" and "b".
func isTwoNames(name string, names []string) bool {
	first, rest, _ := strings.Cut(name, " ")
	return slices.Contains(names, first) && rest != "" && matchName(strings.TrimLeft(rest, "->")+" ", names) >= 0
}
