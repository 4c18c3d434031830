package read

// A passage is the lines that a form is asked to read: a run of board lines, with the size and
// the heading above it. Words and sizes end a run, and so do most blank lines, except in brackets.

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

const noSize = -1

type passage struct {
	lines   []line // A size alone has no lines.
	start   int32  // The passage starts on this line, which may be that of its size.
	size    int
	heading line // This is the last line of words above the passage.
	comment line // Of the comments just above or among the lines, this is the first that is no title.
	err     *Error

	isLoneNumber bool
}

// A splitter cuts a text into passages, and holds only those that it is working on.
type splitter struct {
	text string
	o    *Options

	overview        // The overview covers the lines seen so far.
	isDone   bool   // Every line has been seen.
	skipped  []line // These comments and words are not yet in the notes of a board.

	ready  []passage // The last of these is held back, since a size below it may belong to it.
	next   passage   // It has the size and the remarks that stand above the run.
	run    []line
	unread int // At most this many lines are still to come.
	depth  int // This many brackets are open.

	label      *string // A labelLine gave it for the next line.
	comment    line    // It stands above the next line.
	afterBlank bool
	firstWords line
	record     line // This is the latest line of a board.
}

// passages yields each passage, or at least one that has an error.
func (s *splitter) passages(yield func(passage) bool) {
	s.next.size = noSize
	for raw := range strings.SplitSeq(s.text, "\n") {
		if !isBlank(raw) {
			s.unread++
		}
	}
	number := int32(0)
	for raw := range strings.SplitSeq(s.text, "\n") {
		if s.unread > maxLines || len(s.skipped) > maxSkipped {
			const format = "the input has too many lines: the limit is %d, of which %d in one stretch may be words"
			yield(passage{err: &Error{Text: fmt.Sprintf(format, maxLines, maxSkipped), Cause: ErrTooLarge}})
			return
		}
		number++
		s.add(raw, number)
		for ; len(s.ready) > 1; s.ready = s.ready[1:] {
			if !yield(s.ready[0]) {
				return
			}
		}
	}
	s.endRun()
	s.endSize()
	s.isDone = true
	switch {
	case len(s.ready) > 0:
		slices.Values(s.ready)(yield)
	case s.firstWords.number > 0:
		err := unknownForm(s.firstWords)
		if s.o.IsAnswer && !strings.ContainsAny(s.text, digits) {
			err.Text += " (to say that there is no solution, leave the answer empty)"
		}
		yield(passage{err: err})
	default:
		const text = "the input is empty, apart from any comments and rules: give a size or a board"
		yield(passage{err: &Error{Text: text, Cause: ErrNoBoard}})
	}
}

// isBlank is false for several tabs, which may part the blank cells of a row.
func isBlank(text string) bool { return strings.TrimSpace(text) == "" && strings.Count(text, "\t") < 2 }

func unknownForm(l line) *Error {
	if isGarbled(l.text) {
		return refuse(l.number, unknownEncoding)
	}
	return refuse(l.number, "is not a board in any known form: %s", quote(l.text))
}

func (s *splitter) add(raw string, number int32) {
	if isDigits(raw) { // The lines of a long column need no closer look.
		s.addToRun(line{text: raw, number: number})
		return
	}
	raw = withoutQuoting(raw)
	end := commentStart(raw, s.o)
	if strings.TrimSpace(raw) == "#" && s.comment.number > 0 && s.comment.number == number-1 {
		end = 0 // A lone # is a blocked square, except next to a comment.
	} else if end == 0 && len(s.run) == 1 && s.run[0].text == "#" && raw != "" {
		s.run = s.run[:0]
	}
	if end < len(raw) {
		s.comment = line{text: raw[end:], number: number}
		s.noteRemark(s.comment)
	}
	text := strings.Trim(raw[:end], " ") // Tabs stay, since they may part blank cells.
	switch {
	case end == 0 && raw != "":
		s.skipped = append(s.skipped, s.comment)
	case isBlank(text), isFiller(text):
		s.afterBlank = true
	case s.depth > 0:
		s.addToRun(line{text: typeArgument.remove(text), number: number})
	default:
		s.addStatement(text, number)
	}
}

// addStatement takes a line that is outside all brackets.
func (s *splitter) addStatement(text string, number int32) {
	size, rest, err := cutSize(strings.TrimSpace(text), number)
	if size == noSize {
		rest = text
	}
	l := classify(rest, number, s.o)
	if size != noSize && l.kind != wordsLine { // "n = 8 has 92 solutions" is words.
		s.endRun()
		s.endSize()
		s.next.size, s.next.start, s.next.err = size, number, err
		if s.comment.number < number {
			s.comment = line{}
		}
	}
	switch {
	case rest == "":
	case l.kind == labelLine:
		s.label = l.labelled
	case l.kind == mixedLine, l.kind == wordsLine && s.record.number > s.next.heading.number &&
		isShapedLike(l, s.record, s.o):
		s.endRun()
		s.refuseWords(l)
	case l.kind == wordsLine:
		s.endRun()
		s.next.heading, s.comment = l.with(text), line{}
		s.firstWords = cmp.Or(s.firstWords, s.next.heading)
		s.noteWords(s.next.heading)
		s.skipped = append(s.skipped, s.next.heading)
	default:
		s.addToRun(l)
	}
}

// refuseWords makes a passage of words that may be a board, or a damaged one.
func (s *splitter) refuseWords(l line) {
	const advice = `write a board alone or after a label such as "Queens:", and start a remark with "# "`
	s.next.err = refuse(l.number, "mixes words with what may be a board: %s (%s)", quote(l.text), advice)
	sized := Options{Size: countFields(startOf(l.text)) - 1}
	if label, _ := cutLabel(l.text, &sized); label != "" && s.o.Size == 0 {
		s.next.err.Remedies = []Remedy{sizeOf(sized.Size)}
	}
	l.kind = mixedLine
	s.noteWords(l)
	s.emit([]line{l})
}

func (s *splitter) addToRun(l line) {
	if s.label != nil && l.labelled == nil {
		l = l.withLabel(*s.label, l.text)
	}
	if above := s.next.heading; above.number > s.record.number {
		// Words between two records that have names of their own are a record too.
		isBetween := s.record.number+2 == l.number && l.labelled != nil && s.record.labelled != nil
		if isBetween && !haveOneLabel(l, s.record) || isShapedLike(above, l, s.o) {
			s.refuseWords(above)
		}
	}
	if s.afterBlank && len(s.run) > 0 {
		switch {
		case s.depth > 0, l.index() > 1, l.kind == programLine && s.run[len(s.run)-1].kind == programLine:
		case mayBeOneBoard(s.run, l, s.o):
			l.afterBreak, l.afterRule = true, true
		default:
			s.endRun()
		}
	}
	if l.labelled != nil {
		s.noteWords(l.with(l.label()))
	}
	if s.comment.number > 0 {
		l.afterBreak = true
		if first := s.next.comment; first.number == 0 || s.titles[unnumbered(first.text)] {
			s.next.comment = s.comment
		}
	}
	if s.next.err == nil && !isDigits(l.text) && isGarbled(l.text) {
		s.next.err = unknownForm(l)
	}
	// Short runs share a block of memory. A very long run gets room for the rest of the text, and is copied only once.
	if len(s.run) == cap(s.run) && len(s.run) > 2*MaxGridSize {
		s.run = append(make([]line, 0, len(s.run)+s.unread), s.run...)
	} else if len(s.run) == cap(s.run) {
		s.run = slices.Grow(s.run, min(s.unread, 256))
	}
	s.run = append(s.run, l)
	s.unread--
	s.depth = max(s.depth+bracketBalance(l.text), 0)
	s.record, s.label, s.comment, s.afterBlank = l, nil, line{}, false
}

// endRun makes passages of the lines that have been gathered.
func (s *splitter) endRun() {
	run := withoutRules(s.run, s.o)
	s.run = s.run[len(s.run):]
	start := 0
	for _, i := range numbersApart(run, s.o) {
		if i > start {
			s.emit(run[start:i])
		}
		s.ready = append(s.ready, passage{lines: run[i : i+1], start: run[i].number, size: noSize, isLoneNumber: true})
		start = i + 1
	}
	if start < len(run) {
		s.emit(run[start:])
	}
}

// emit makes a passage of some lines, with the size and the remarks above them.
func (s *splitter) emit(lines []line) {
	p := s.next
	p.lines = lines
	if p.size == noSize {
		p.start = lines[0].number
		p.isLoneNumber = len(lines) == 1 && isLoneNumber(lines[0], s.o.Size)
	}
	if !p.isLoneNumber {
		s.boardPassages++
	}
	if lines != nil && !p.isLoneNumber && !s.hasUnsized && lines[0].kind != programLine && !isObject(lines[0].text) {
		s.hasUnsized = p.size == noSize || s.o.IsAnswer || len(lines) > 1 && isWholeList(lines[0], p.size)
	}
	s.ready = append(s.ready, p)
	s.next = passage{size: noSize, heading: p.heading}
}

// endSize deals with a size that has no board below it. The size belongs to the board
// above if that is the only one and has no size. Otherwise it is a passage without lines.
func (s *splitter) endSize() {
	switch last := len(s.ready) - 1; {
	case s.next.size == noSize:
	case s.boardPassages == 1 && s.ready[last].size == noSize && !s.ready[last].isLoneNumber && s.next.err == nil:
		s.ready[last].size, s.next.size = s.next.size, noSize
	default:
		s.emit(nil)
	}
}
