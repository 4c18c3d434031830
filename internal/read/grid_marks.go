package read

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The usual symbols for squares.
const (
	emptyMarks  = "._-0"
	squareMarks = "Qq1#" + emptyMarks
)

// marks returns the user's own symbols.
func (o Options) marks() string { return o.Queen + o.Blocked + o.Empty }

// CheckMarks refuses a mark that has two meanings, or that separates squares.
func (o Options) CheckMarks() error {
	for _, c := range o.marks() {
		meanings := 0
		for _, marks := range [...]string{o.Queen, o.Blocked, o.Empty} {
			if strings.ContainsRune(marks, c) {
				meanings++
			}
		}
		switch {
		case meanings > 1 && plainRune(c) >= 0:
			return fmt.Errorf("the mark %q is given two meanings", c)
		case isSeparator(plainRune(c)) || unicode.IsSpace(c):
			return fmt.Errorf("%q separates squares, so it cannot be a mark; write the marks side by side", c)
		}
	}
	return nil
}

// usualSymbols puts those in place of the user's marks.
func (o Options) usualSymbols(text string) string { return o.respell(text, true) }

// respell can leave digits as they are, for as long as they may be labels.
func (o Options) respell(text string, digitsToo bool) string {
	if o.marks() == "" {
		return text
	}
	return strings.Map(func(c rune) rune {
		switch {
		case !digitsToo && c >= '0' && c <= '9':
			return c
		case strings.ContainsRune(o.Queen, c):
			return 'Q'
		case strings.ContainsRune(o.Blocked, c):
			return '#'
		case strings.ContainsRune(o.Empty, c):
			return '.'
		}
		return c
	}, text)
}

// respellRow is respell for each item that has only squares, so that labels stay.
func (o Options) respellRow(text string) string {
	var respelled strings.Builder
	for t, rest := cutToken(text); t.text != ""; t, rest = cutToken(text) {
		usual := o.respell(t.text, false)
		if strings.Trim(usual, squareMarks) != "" {
			usual = t.text
		}
		respelled.WriteString(text[:len(text)-len(rest)-len(t.text)] + usual)
		text = rest
	}
	return respelled.String()
}

// squaresOf spells a row with one character for each square, and no others.
func squaresOf(text string) string {
	if !strings.ContainsFunc(text, isSeparator) {
		return symbolsOf(text)
	}
	var squares strings.Builder
	for _, cell := range items(line{text: text}) {
		squares.WriteString(symbolsOf(cell))
	}
	return squares.String()
}

// symbolsOf spells an item with one character for each square.
func symbolsOf(text string) string {
	switch {
	case len(text) == 1 || len(text) > 30:
		return text
	case strings.EqualFold(text, "true"):
		return "1"
	case strings.EqualFold(text, "false"), len(text) > 2 && isNothing(text):
		return "0"
	}
	if whole := wholePart(text); whole == "0" || whole == "1" {
		return whole
	}
	return text
}

func (r *reader) putSymbol(l line, symbol string, row, col int) error {
	switch symbol {
	case "Q", "q", "1":
		return l.blame(r.board.Queen(row, col))
	case "#":
		return l.blame(r.board.Block(row, col))
	case ".", "_", "-", "0":
		return nil
	}
	return l.noSquare(symbol)
}

func (l line) noSquare(symbol string) error {
	why := "which is no square: write Q for a queen, . for an empty square or # for a blocked one"
	switch symbol {
	case "*", "@":
		why = "a queen to some and a blocked square to others: write Q or #"
	case "X", "x":
		why = "an empty square to some and a blocked one or a queen to others: write . or # or Q"
	case "O", "o":
		why = "an empty square to some and a queen to others: write . or Q"
	}
	return l.fail("has %s, %s, or say which with -queen, -blocked or -empty", short(symbol), why)
}

func firstRune(s string) string {
	_, width := utf8.DecodeRuneInString(s)
	return s[:width]
}
