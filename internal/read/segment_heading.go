package read

// What introduces the data of a line: a size, a label, an index, or a call around it.

import (
	"strconv"
	"strings"
	"unicode"
)

var (
	// "n = 8", "letting n be 8", "Size: 8x8" or "8x8".
	statedSize = pattern(`(?i)^\s*(?:(?:letting\s+|#const\s+)?(?:n|(?:board\s+)?size)(?:\s*[=:]|\s+be\b|\s)` +
		`\s*(-?\d+)(?:\s*x\s*(\d+))?|(\d+)\s*x\s*(\d+))(?:\s*[;:]|\s*[,.](?:\s|$)|\s|$)`)
	// "Solution 1:", "queens =" and the like, in front of the board itself.
	knownLabel = pattern(`(?i)^\s*(?:(?:given|first|the)\s+)?` +
		`(?:given|queens?|q|solution|board|columns|cols|grid|fen|position)(?:\s*#?\d+)?\s*:?[:=]\s*`)
	// Any other name, if what follows is plainly a list, or starts on the next line.
	otherLabel = pattern(`^\s*[A-Za-z][\w ]{0,30}[:=]\s*` +
		`([\[({<]+\s*(?:[\d_"'-]|None|null)|(?:(?:-?\d+|_),\s*){2}|[\[({]?$)`)

	// "[26]" or "Columns 14 through 20:", which says where the next numbers go.
	index = pattern(`^\s*(?:\[(\d+),?\]\s+([^\[\s])|Columns? (\d+)(?: (?:through|and) \d+)?:?$)`)
	// A name and a bracket, as in array([1, 3]), Node(state=(1, 3)) or Position('...'), after any label.
	call = pattern(`^(\s*(?:[A-Za-z][\w ]{0,30}[:=]\s*)?)([A-Za-z][\w.]*\((?:\w+=)?)([\[({'"])`)
	// <1, 3> or <State (1, 3)>, likewise.
	angles = pattern(`^(\s*(?:[A-Za-z][\w ]{0,30}[:=]\s*)?)<([A-Za-z][\w.]*:? ['"\[({])?`)
	// A list of those, and one of its items.
	listOfObjects = pattern(`^\[(?:<[A-Za-z][\w.]* |[A-Za-z][\w.]*\()[\[(]`)
	listedObject  = pattern(`<[A-Za-z][\w.]* ([^<>]*)>|[A-Za-z][\w.]*\(([\[(][^\])]*[\])])\)`)
	// NumPy prints the items of a list so.
	numpyScalar = pattern(`np\.(?:u?int|float)\d+\((-?[\d.]+)\)`)
	tag         = pattern(`^\s*\[[A-Z]\w+ "(.*)"\]\s*$`)
)

// sizeIn returns the size that a line states, and the words that it does so in.
func sizeIn(l line) (size int, words string, err error) {
	match := statedSize().FindStringSubmatch(l.text)
	rows, cols := match[1]+match[3], match[2]+match[4]
	size, err = l.integer(rows)
	if err == nil && cols != "" && cols != rows {
		err = l.fail("gives the size as %sx%s, but a board is square", rows, cols)
	}
	notLetter := func(c rune) bool { return !unicode.IsLetter(c) }
	return size, strings.Join(strings.FieldsFunc(l.text, notLetter), " "), err
}

// confirms reports whether a line says the same size as another in other words.
// In the same words, it starts another board.
func confirms(l, earlier line) bool {
	size, words, _ := sizeIn(l)
	earlierSize, earlierWords, _ := sizeIn(earlier)
	return size == earlierSize && words != earlierWords
}

// cutLabel sets aside the words that introduce a board, and returns the rest.
func (s *segmenter) cutLabel(l line) line {
	if !strings.ContainsAny(head(l.text), ":=") || isClaimed(l.text, s.settings) {
		return l
	}
	known := knownLabel().FindString(head(l.text))
	s.add(l.with(caption, known))
	l.text = l.text[len(known):]

	at := otherLabel().FindStringSubmatchIndex(head(l.text))
	if at == nil {
		return l
	}
	name, rest := l.text[:at[2]], l.text[at[2]:]
	switch {
	case namesBlocks(name) && s.Pairs != "blocked":
		return l // what follows must not be taken for queens
	case rest == "":
		s.add(l.with(prose, name))
	default:
		s.add(l.with(label, name))
	}
	return l.with(l.role, rest)
}

// A wrapping is what a program has printed around a value, as far as that spans lines.
type wrapping struct {
	inCall    bool
	isIndexed bool // the next line of data has had an index
	counts    bool // an index of 1 has been seen
	listed    int  // the items since then
}

// unwrap returns a line without what a program printed around its value.
func (s *segmenter) unwrap(l line) line {
	text := head(l.text)
	if strings.HasSuffix(l.text, `"]`) {
		if match := tag().FindStringSubmatch(text); match != nil && isClaimed(match[1], s.settings) {
			return l.with(data, match[1])
		} else if match != nil {
			return l.with(comment, l.text)
		}
	}
	if strings.Contains(text, "np.") {
		l.text = numpyScalar().ReplaceAllString(l.text, "$1")
	}
	if strings.HasSuffix(l.text, ")]") || strings.HasSuffix(l.text, ">]") {
		l.text = s.cutListedNames(l)
	}
	if strings.Contains(text, "(") || s.wrapping.inCall {
		l.text = s.cutCall(l)
	}
	if strings.HasSuffix(strings.TrimSpace(l.text), ">") {
		l.text = s.cutAngles(l)
	}
	before, _, _ := strings.Cut(text, "]")
	if len(before) < len(text) && isDigits(strings.Trim(before, " \t[,")) || strings.Contains(text, "Column") {
		s.wordLines++
		l.text = s.wrapping.cutIndex(l.text)
	}
	if strings.HasSuffix(l.text, "].") || strings.HasSuffix(l.text, "] .") {
		l.text = strings.TrimRight(l.text, " .")
	}
	return l
}

// cutListedNames leaves a list of the values, as in [Board([1, 3]), Board([2, 0])].
func (s *segmenter) cutListedNames(l line) string {
	start := listOfObjects().FindString(head(l.text))
	if start == "" {
		return l.text
	}
	s.addName(l, strings.Trim(start, "[<( "))
	return listedObject().ReplaceAllString(l.text, "$1$2")
}

// cutCall leaves the first argument of a call, if that is a list or a quoted board.
func (s *segmenter) cutCall(l line) string {
	text := l.text
	if at := call().FindStringSubmatchIndex(head(text)); at != nil {
		before, name, argument := text[:at[3]], text[at[4]:at[5]], text[at[6]:]
		name = strings.TrimSuffix(name, "(")
		quoted, others, isClosed := strings.Cut(argument[1:], argument[:1])
		switch {
		case startsWith(argument, opening):
			s.addName(l, name)
			s.wrapping.inCall = true
			text = before + argument
		case isClosed && !isProse(quoted) && !strings.Contains(others, "["):
			s.addName(l, name)
			return before + quoted
		}
	}
	if !s.wrapping.inCall || !strings.HasSuffix(text, ")") {
		return text
	}
	end := strings.LastIndexAny(text[:len(text)-1], "])}") + 1
	if end == 0 {
		return text
	}
	s.wrapping.inCall = false
	if others := strings.Trim(text[end:], ", )"); !strings.HasPrefix(others, "dtype") {
		s.add(l.with(comment, others))
	}
	return text[:end]
}

func (s *segmenter) cutAngles(l line) string {
	text := strings.TrimSpace(l.text)
	at := angles().FindStringSubmatchIndex(head(text))
	switch {
	case at == nil:
		return text
	case at[4] >= 0:
		s.addName(l, text[at[4]:at[5]-2])
		return text[:at[3]] + text[at[5]-1:len(text)-1]
	}
	return text[:at[3]] + "[" + text[at[1]:len(text)-1] + "]"
}

// addName adds the name around a value as its label. That of an array says nothing.
func (s *segmenter) addName(l line, name string) {
	if !strings.HasSuffix(name, "array") {
		s.add(l.with(label, name))
	}
}

// cutIndex drops an index, if it is the right one.
func (w *wrapping) cutIndex(text string) string {
	match := index().FindStringSubmatch(head(text))
	if match == nil {
		return text
	}
	n, _ := strconv.Atoi(match[1] + match[3])
	if n == 1 {
		w.counts = true
		w.listed = 0
	}
	isOfARow := strings.Contains(match[0], ",")
	if !isOfARow && (!w.counts || n != w.listed+1) {
		return text
	}
	w.isIndexed = true
	return text[len(match[0])-len(match[2]):]
}

// index marks a line of data that has had an index.
func (w *wrapping) index(l line) line {
	if l.role != data || l.text == "" {
		return l
	}
	l.indexed = w.isIndexed
	l.continues = w.isIndexed && w.listed > 0
	w.isIndexed = false
	if w.counts {
		w.listed += countItems(l.text)
	}
	return l
}
