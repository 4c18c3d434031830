package read

// A line is a part of a board, a size, a comment, or words. A line without a word is
// always a part of a board, so a mistyped row is refused and never skipped. A line with
// words is a part of a board only if its form names itself, or if the words are a label.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type lineKind uint8

const (
	boardLine   lineKind = iota
	programLine          // The line holds facts or CSPLib's keys, which go on past a blank line.
	labelLine            // The line is the label of the next one, as in "ans =" or "Columns 9 through 16:".
	headerLine           // The line stands above other lists, so it may number their columns.
	numberLine           // The line is a number that stands apart from the boards in its run.
	commentLine
	wordsLine
	mixedLine // The line has words, and it may hold a board too.
)

// A line is kept small, since a text may have millions.
type line struct {
	text   string // The text has no label and no comment.
	label  string
	number int32
	kind   lineKind

	afterRule  bool // A rule, an empty row or a blank line is above it. Those end any board but a grid.
	afterBreak bool // A rule, a gap, a comment or a label is before it, so a second grid may start here.
}

func (l line) with(text string) line {
	l.text = text
	return l
}

func (l line) withLabel(label, text string) line {
	l.label, l.text, l.afterBreak = label, text, true
	return l
}

// maxLabel is how many bytes a label may have.
const maxLabel = 200

// startOf returns enough of a text to tell what it is, so that a look at a long line is cheap.
func startOf(text string) string { return text[:min(len(text), maxLabel)] }

// top returns the first few of some lines, for the same purpose.
func top(lines []line, count int) []line { return lines[:min(len(lines), count)] }

var (
	// A caption has no word, but is skipped like words: "#2", "2)", "Q3", "t = 0.5", "3 s", or Prolog's "false.".
	caption = pattern(`^(#([1-9]\d?|\d*[2-9]\d*)|\d+[):]|Q\d+:?|` +
		`[-=* ]*\pL *= *[-\d.]+[-=* ]*|[\d.]+ ?s|false\.|true\.)$`)
	// A code fence, a tag such as <answer>, or a spreadsheet's "sep=;" counts as a blank line.
	filler = pattern("^(```[^ ,]*|~~~|sep=.?|</?[a-z]{2,}>)$")
)

// isPlain reports whether a line is only values or only marks. Most lines are, and need no closer look.
func isPlain(text string) bool {
	return isDigits(text) || strings.TrimLeft(text, digits+" ,_-") == "" || strings.TrimLeft(text, "Q#. ,") == ""
}

// classify says what a line without its comment is, and takes off its label.
func classify(text string, number int32, o *Options) line {
	l := line{text: text, number: number}
	body := strings.TrimSpace(text)
	if isFacts(body) || isCSPLib(body, o) {
		l.kind = programLine
		return l
	}
	if undressed := strings.TrimSpace(undress(body)); undressed != body && undressed != "" {
		l.text, body = undressed, undressed
	}
	if namesItself(body) {
		return l.with(body)
	}
	if label := labelAlone(body); label != "" {
		l.kind = labelLine
		return l.withLabel(label, text)
	}
	if label, rest := cutLabel(body, o); label != "" {
		return l.withLabel(label, rest)
	}
	switch {
	case !o.hasWord(body) && !caption().MatchString(startOf(body)):
	case separatorOf(text) != " " && headingWidth(l, o) > 0: // A table may have a word in its corner.
	case mayHoldBoard(body, o), body[0] == '#' && strings.HasSuffix(body, "!"): // A spreadsheet writes #REF!.
		l.text, l.kind = text, mixedLine
	default:
		l.text, l.kind = text, wordsLine
	}
	return l
}

// namesItself reports whether a line starts a form that has words of its own.
func namesItself(text string) bool { return isObject(text) || isFEN(text) || isEntry(text) }

// mayHoldBoard reports whether a text has FEN, JSON, a row of a grid, several squares, or three values
// in a row. Two values are enough if pairs are expected.
func mayHoldBoard(text string, o *Options) bool {
	run, squares := 0, 0
	for field := range fields(text) {
		field = strings.TrimRight(field, ":!")
		if run++; !isValue(field) && strings.Trim(field, "Q#._-") != "" {
			run = 0
		}
		if _, _, isSquare := algebraicSquare(strings.TrimRight(field, ".")); isSquare {
			squares++
		}
		isRow := len(field) > 2 && strings.Contains(field, "Q") && o.isMarks(field)
		isRanks := strings.ContainsAny(field, "Q#") && strings.Count(field, "/") > 1
		if isRow || isRanks || squares == 2 || run == 3 || run == 2 && o.Pairs != "" {
			return true
		}
	}
	return strings.Contains(text, `{"`)
}

// isShapedLike reports whether words are a damaged record, since they have the shape of the line of a
// board that is next to them. A header has that shape too, but it is above the record and has no value.
func isShapedLike(words, record line, o *Options) bool {
	text, other := startOf(words.text), startOf(record.text)
	cells := slices.Collect(fields(text))
	count := func(holds func(string) bool) int {
		return len(cells) - len(slices.DeleteFunc(slices.Clone(cells), holds))
	}
	label := record.label
	if strings.ContainsAny(label, digits) {
		rest, ok := strings.CutPrefix(anyNumber().ReplaceAllString(text, "0"), anyNumber().ReplaceAllString(label, "0"))
		if ok && rest != "" {
			return true
		}
	}
	if end := label[max(len(label)-1, 0):]; strings.ContainsAny(end, ",;\t") && strings.Contains(text, end) {
		return words.number > record.number || count(isValue) > 0
	}
	if digits := loneDigits(record); len(digits) > 3 && len(digits) == o.Size {
		return count(func(cell string) bool { return isDigits(cell) && len(cell) == o.Size }) > 0
	}
	if values := count(isValue); len(cells)-values < min(values, 3) && countFields(other) > 1 {
		return true
	}
	if countFields(other) == 1 && len(text) == len(other) {
		cells = strings.Split(text, "")
	}
	isMark := func(cell string) bool { return cell == "Q" || o.isMarks(cell) && strings.Contains(other, cell) }
	return 2*count(isMark) >= len(cells) && len(cells) == countCells(other)
}

// commentStart returns where a comment starts, or the length of a line that has none.
// A comment starts a line or follows a space.
func commentStart(text string, o *Options) int {
	indent := len(text) - len(strings.TrimLeft(text, spaces+`"`))
	for i := indent; i < len(text); i++ {
		switch c := text[i]; {
		case c != '#' && c != '/' && c != '%' && c != '$':
		case i == indent && startsComment(startOf(text[i:]), true, o):
			return 0
		case i > 0 && text[i-1] <= ' ' && startsComment(startOf(text[i:]), false, o):
			return i
		}
	}
	return len(text)
}

func startsComment(text string, isWholeLine bool, o *Options) bool {
	switch sign, rest := text[0], text[1:]; sign {
	case '/':
		return strings.HasPrefix(rest, "/")
	case '#':
		rest, hasSpace := strings.CutPrefix(strings.TrimLeft(rest, "#"), " ") // Markdown has "### Title".
		first, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
		initial, _ := utf8.DecodeRuneInString(first)
		untilHash, _, _ := strings.Cut(rest, "#")
		isRow := o.isMarks(first) && !o.hasWord(untilHash) // "# Q . ." is a row of a grid.
		return hasSpace && !isRow && (unicode.IsLetter(initial) || isWholeLine && o.hasWord(rest))
	default:
		isClingo := sign == '%' && isWholeLine && !strings.HasPrefix(rest, "*")
		return (rest == "" || rest[0] == ' ' || isClingo) && o.meaning(rune(sign)) == 0
	}
}
