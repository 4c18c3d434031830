package read

// A mark is a character that stands for a square of a grid. A word is a run of letters that are not marks.

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// People use these marks for different things, so an option has to say what each means.
const disputedMarks = "*XxOo"

// marks returns the characters that the options give a meaning.
func (o *Options) marks() string { return o.Queen + o.Blocked + o.Empty }

// CheckMarks refuses a mark that has two meanings, or that separates squares.
func (o *Options) CheckMarks() error {
	for _, c := range o.marks() {
		in := func(marks string) int { return min(strings.Count(marks, string(c)), 1) }
		switch usual := plainRune(c); {
		case usual < 0: // An invisible character is a part of the mark before it.
		case in(o.Queen)+in(o.Blocked)+in(o.Empty) > 1:
			return fmt.Errorf("the mark %q is given two meanings", c)
		case unicode.IsSpace(c), isSeparator(usual):
			return fmt.Errorf("%q separates squares, so it cannot be a mark; write the marks side by side", c)
		}
	}
	return nil
}

// meaning returns Q for a queen, # for a blocked square, a period for an empty one, or else 0.
func (o *Options) meaning(mark rune) byte {
	switch {
	case o.Queen != "" && strings.ContainsRune(o.Queen, mark):
		return 'Q'
	case o.Blocked != "" && strings.ContainsRune(o.Blocked, mark):
		return '#'
	case o.Empty != "" && strings.ContainsRune(o.Empty, mark):
		return '.'
	}
	switch mark {
	case 'Q', 'q', '1':
		return 'Q'
	case '#':
		return '#'
	case '.', '_', '-', '0', ' ':
		return '.'
	}
	return 0
}

// markOf returns the one character that a cell of a grid stands for, or 0 if it is longer.
func markOf(cell string) rune {
	if len(cell) < 2 {
		return rune(cmp.Or(cell, " ")[0])
	}
	if mark, length := utf8.DecodeRuneInString(cell); length == len(cell) {
		return mark
	}
	switch {
	case strings.EqualFold(cell, "true"):
		return '1'
	case strings.EqualFold(cell, "false"):
		return '0'
	case (cell[1] == '.' || cell[1]|0x20 == 'e') && isDigit(cell[0]):
		if n, ok := value(cell); ok && n <= 9 {
			return '0' + rune(n)
		}
	}
	return 0
}

// isMarks reports whether a field is one cell of a grid, or several side by side.
func (o *Options) isMarks(field string) bool {
	isOther := func(c rune) bool { return o.meaning(c) == 0 && !strings.ContainsRune(disputedMarks, c) }
	return o.meaning(markOf(field)) != 0 || !strings.ContainsFunc(field, isOther)
}

// hasWord reports whether text has letters in a row that are no value, marks or square.
func (o *Options) hasWord(text string) bool {
	start := 0
	for i, c := range text {
		if c < utf8.RuneSelf && isLetter(byte(c)) || c >= utf8.RuneSelf && unicode.IsLetter(c) {
			continue
		}
		if i-start > 1 && o.isWord(text[start:i], c) {
			return true
		}
		start = i + max(utf8.RuneLen(c), 1)
	}
	return len(text)-start > 1 && o.isWord(text[start:], ' ')
}

func (o *Options) isWord(letters string, next rune) bool {
	isSquare := len(letters) == 2 && letters[0] == 'Q' && unicode.IsDigit(next) // Qd4 is a square.
	return !isSquare && !meansOpen(letters) && !o.isMarks(letters)
}
