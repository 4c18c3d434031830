package read

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Limits on the lines that are not blank. No board of an allowed size needs
// more, and they bound the time and memory that junk can take.
const (
	MaxLines     = 8_000_000
	MaxWordLines = 500_000
	maxWordBytes = 16 << 20 // of which a line counts its head only
)

// ErrTooLong is the Cause of an Error for a text past those limits.
var ErrTooLong = errors.New("too many lines")

func tooLong() *Error {
	const limits = "the input has too many lines; the limit is %d, and %d (or %d MiB) with words or for one board among others"
	return &Error{Text: fmt.Sprintf(limits, MaxLines, MaxWordLines, maxWordBytes>>20), Cause: ErrTooLong}
}

var (
	// "n = 8", "letting n be 8", "Size: 8x8" or "8x8".
	statedSize = pattern(`(?i)^\s*(?:(?:letting\s+|#const\s+)?(?:n|(?:board\s+)?size)(?:\s*[=:]|\s+be\b|\s)\s*(-?\d+)(?:\s*x\s*(\d+))?|(\d+)\s*x\s*(\d+))(?:\s*[;:]|\s*[,.](?:\s|$)|\s|$)`)
	// "Solution 1:", "queens =" and the like, in front of the board itself.
	knownLabel = pattern(`(?i)^\s*(?:(?:given|first|the)\s+)?(?:given|queens?|q|solution|board|columns|cols|grid|fen|position)(?:\s*#?\d+)?\s*:?[:=]\s*`)
	// Any other name, if what follows is plainly a list, or starts on the next line.
	otherLabel = pattern(`^\s*[A-Za-z][\w ]{0,30}[:=]\s*([\[({<]+\s*(?:[\d_"'-]|None|null)|(?:(?:-?\d+|_),\s*){2}|[\[({]?$)`)
	// "[26]" or "Columns 14 through 20:", which says where the next numbers go.
	index       = pattern(`^\s*(?:\[(\d+),?\]\s+([^\[\s])|Columns? (\d+)(?: (?:through|and) \d+)?:?$)`)
	tagPair     = pattern(`^\s*\[([A-Z]\w+) "(.*)"\]\s*$`)
	objectStart = pattern(`^\{\s*"[A-Za-z\\](?:[^"]*[^"\d])?"\s*:`)
)

// A scanner sorts the lines of a text into their kinds.
type scanner struct {
	Options
	lines     []line
	wordLines int // those that needed a pattern
	wordBytes int
	inObject  bool
	inCall    bool // within array(...)
	afterTag  bool
	listed    int  // the numbers since an index of 1, or -1
	indexed   bool // the next line of data has had an index
}

func scan(text string, o Options) ([]line, *Error) {
	s := scanner{Options: o, listed: -1, lines: make([]line, 0, min(strings.Count(text, "\n")+16, len(text)/2+16, MaxLines+16))}
	for l := (line{number: 1}); text != ""; l.number++ {
		l.text, text, _ = strings.Cut(text, "\n")
		if l.text = strings.TrimRight(strings.TrimLeft(l.text, "> "), " "); l.text == "" || isFence(l.text) {
			l.afterBlank = true
			continue
		}
		s.scanLine(l, text)
		if l.afterBlank = false; len(s.lines) > MaxLines || s.wordLines > MaxWordLines || s.wordBytes > maxWordBytes {
			return nil, tooLong()
		}
	}
	return s.lines, nil
}

func (s *scanner) add(l line, k kind, text string) {
	if text != "" {
		s.lines = append(s.lines, l.with(k, text))
	}
}

// scanLine adds the parts of a line. Below is the text under it.
func (s *scanner) scanLine(l line, below string) {
	// A long list has millions of such lines, and nothing below would change one.
	if isDigits(strings.TrimSuffix(l.text, ",")) && !s.inObject && !s.indexed && s.listed < 0 && !s.afterTag {
		s.add(l, data, l.text)
		return
	}
	hasWords := hasWords(l.text)
	if hasWords {
		s.wordLines, s.wordBytes = s.wordLines+1, s.wordBytes+len(head(l.text))
		if tag := tagPair().FindStringSubmatch(head(l.text)); tag != nil {
			if s.afterTag = true; tag[1] == "FEN" {
				s.add(l, data, tag[2])
			} else {
				s.add(l, comment, l.text)
			}
			return
		}
	}
	if s.afterTag && slices.Contains([]string{"", "*", "1-0", "0-1", "1/2-1/2"}, strings.TrimSpace(l.text)) && !strings.Contains(l.text, "\t\t") {
		return // the result of a game
	}
	s.afterTag = false
	text := withoutComment(l.text)
	if remark := l.text[len(text):]; strings.ContainsFunc(remark, unicode.IsLetter) {
		defer s.add(l, comment, strings.TrimSpace(remark))
	}
	if text = strings.TrimRight(text, " "); isFence(text) {
		return
	} else if s.isInObject(text, below) {
		s.add(l, object, text)
		return
	}
	if text = s.withoutIndex(s.withoutCall(text)); strings.HasSuffix(text, "].") {
		text = text[:len(text)-1]
	}
	if hasWords || strings.HasSuffix(strings.TrimSpace(text), ">") {
		text = s.withoutLabel(l, text)
		if stated := statedSize().FindString(head(text)); stated != "" && !hasThousands(text) {
			s.add(l, size, stated)
			text = s.withoutLabel(l, strings.TrimSpace(text[len(stated):]))
		}
	}
	switch isTitle := hasWords && isTitle(text); {
	case isTitle && text[0] == '#':
		s.add(l, comment, text)
		return
	case isTitle:
		s.add(l, prose, text)
	case text != "" && s.isRule(text, below):
		s.add(l, caption, text)
	case text != "":
		l.indexed, l.continues, s.indexed = s.indexed, s.indexed && s.listed > 0, false
		if s.listed >= 0 {
			s.listed += countTokens(line{text: text})
		}
		s.add(l, data, text)
	}
	if hasWords {
		s.add(l, buried, buriedList(text, s.Options))
	}
}

// hasWords is the quick test that spares most lines of a large board the patterns.
func hasWords(text string) bool {
	for _, token := range tokens(line{text: head(text)}) {
		isWord := strings.ContainsFunc(token, func(c rune) bool { return c == '=' || c == ':' || unicode.IsLetter(c) && c|0x20 != 'q' })
		if isWord && !isOpenRow(token) && len(symbolsOf(token)) == len(token) {
			return true
		}
	}
	return false
}

// isInObject follows a JSON object from its first line to its last.
func (s *scanner) isInObject(text, below string) bool {
	if start := strings.TrimSpace(head(text)); strings.HasPrefix(start, "{") {
		s.wordLines++
		s.inObject = objectStart().MatchString(start + strings.ReplaceAll(below[:min(len(below), 100)], ">", ""))
	}
	isIn := s.inObject
	s.inObject = isIn && !strings.Contains(text, "}")
	return isIn
}

// withoutCall drops the array(...) that numpy puts around a list.
func (s *scanner) withoutCall(text string) string {
	if before, after, ok := strings.Cut(text, "array(["); ok && len(before) < maxTitle {
		text, s.inCall = strings.TrimSuffix(strings.TrimSuffix(before, "np."), "numpy.")+"["+after, true
	}
	if s.inCall && strings.HasSuffix(text, ")") && strings.Contains(text, "]") {
		text, s.inCall = text[:strings.LastIndex(text, "]")+1], false
	}
	return text
}

// withoutIndex drops an index, if it is the right one.
func (s *scanner) withoutIndex(text string) string {
	if before, _, ok := strings.Cut(text, "]"); ok && isDigits(strings.Trim(before, " \t[,")) || strings.Contains(text, "Column") {
		s.wordLines++
		if match := index().FindStringSubmatch(head(text)); match != nil {
			n, _ := strconv.Atoi(match[1] + match[3])
			if n == 1 {
				s.listed = 0
			}
			if n == s.listed+1 || strings.Contains(match[0], ",") {
				text, s.indexed = text[len(match[0])-len(match[2]):], true
			}
		}
	}
	return text
}

// withoutLabel sets aside the words that introduce a board.
func (s *scanner) withoutLabel(l line, text string) string {
	if isEntry().MatchString(head(text)) {
		return text
	}
	known := knownLabel().FindString(head(text))
	s.add(l, caption, known)
	text = text[len(known):]
	if at := otherLabel().FindStringSubmatchIndex(head(text)); at != nil && (s.Pairs == "blocked" || !namesBlocks(text[:at[2]])) && !isCSPLib(line{text: text}) {
		if at[2] == len(text) {
			s.add(l, prose, text)
		} else {
			s.add(l, label, text[:at[2]])
		}
		text = text[at[2]:]
	}
	if list := strings.TrimSpace(text); strings.HasPrefix(list, "<") && strings.HasSuffix(list, ">") {
		return "[" + list[1:len(list)-1] + "]"
	}
	return text
}

// isRule reports whether dashes underline a title or end a board, and are no
// row or frame of a grid.
func (s *scanner) isRule(text, below string) bool {
	if text = strings.TrimSpace(text); len(text) < 3 || strings.Trim(text, "-") != "" {
		return false
	}
	s.wordLines++
	var above line
	for i := len(s.lines) - 1; i >= 0 && above.text == ""; i-- {
		if s.lines[i].kind != comment {
			above = s.lines[i]
		}
	}
	next, _, _ := strings.Cut(strings.TrimLeft(head(below), "> \t\n"), "\n")
	fitsAbove, fitsBelow := len(strings.TrimFunc(above.text, isSeparator)) == len(text), len(strings.TrimFunc(next, isSeparator)) == len(text) && !hasWords(next)
	switch {
	case above.text == "":
		return false
	case above.kind == prose:
		return !fitsBelow
	case above.kind == buried, standsAlone(above, s.Options):
		return true
	}
	return above.kind != size && !isDigits(above.text) && !fitsAbove && !fitsBelow && !strings.ContainsAny(above.text+next, "|+")
}

// withoutComment cuts a line at //, % or $, and at a # that words follow or a list precedes.
func withoutComment(text string) string {
	for _, mark := range [...]string{"//", "%", "$"} {
		if i := strings.Index(text, mark); i == 0 || i > 0 && text[i-1] == ' ' {
			if rest := text[i+len(mark):]; i == 0 && (rest == "" || rest[0] == ' ') || isProse(rest) {
				text = text[:i]
			}
		}
	}
	if i := strings.LastIndex(text, " # "); i >= 0 && (isProse(text[i:]) && !isProse(text[:i]) || strings.HasSuffix(strings.TrimSpace(text[:i]), "]")) {
		text = text[:i]
	}
	return text
}

// isFence reports whether a line only sets text off: a code fence or a double rule.
func isFence(text string) bool {
	if text = strings.TrimSpace(text); text == "" || strings.IndexByte("`~\"'=<", text[0]) < 0 {
		return false
	}
	for _, fence := range [...]string{"```", "~~~", `"""`, "'''"} {
		if rest, ok := strings.CutPrefix(text, fence); ok {
			language := strings.TrimLeft(rest, fence+" ")
			return !strings.ContainsFunc(language, func(c rune) bool { return !unicode.IsLetter(c) })
		}
	}
	return strings.HasPrefix(text, "==") && strings.Trim(text, "=") == "" || strings.EqualFold(text, "<pre>") || strings.EqualFold(text, "</pre>")
}
