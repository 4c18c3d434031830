package read

// A passage is the lines that a form is asked to read: a run of board lines, with the size and
// the heading above it. Words and sizes end a run, and so do most blank lines, except in brackets.

import (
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

	isCommentFinal bool // The comment is known to be no title, so later lines need not test it again.
	isLoneNumber   bool
}

// A document is a text that is being read. It holds only the passages that it is working on.
type document struct {
	text string
	o    *Options

	overview           // The overview covers the lines seen so far.
	surveyed *overview // This covers the whole text. It is nil until every line has been seen.
	skipped  []line    // These comments and words are not yet in the notes of a board.

	ready  []passage // The last of these is held back, since a size below it may belong to it.
	next   passage   // It has the size and the remarks that stand above the run.
	run    []line
	unread int // At most this many lines are still to come.
	depth  int // This many brackets are open.

	label      string // A labelLine gave it for the next line.
	comment    line   // It stands above the next line.
	afterBlank bool
	record     line // This is the latest line of a board.
}

// passages yields each passage, or at least one that has an error.
func (d *document) passages(yield func(passage) bool) {
	d.next.size = noSize
	for raw := range strings.SplitSeq(d.text, "\n") {
		if !isBlank(raw) {
			d.unread++
		}
	}
	number := int32(0)
	for raw := range strings.SplitSeq(d.text, "\n") {
		if d.unread > maxLines || len(d.skipped) > maxSkipped {
			const format = "the input has too many lines: the limit is %d, of which %d in one stretch may be words"
			yield(passage{err: &Error{Text: fmt.Sprintf(format, maxLines, maxSkipped), Cause: ErrTooLarge}})
			return
		}
		number++
		d.add(raw, number)
		for ; len(d.ready) > 1; d.ready = d.ready[1:] {
			if !yield(d.ready[0]) {
				return
			}
		}
	}
	d.endRun()
	d.endSize()
	d.surveyed = &d.overview
	words := slices.IndexFunc(d.skipped, func(l line) bool { return l.kind == wordsLine })
	switch {
	case len(d.ready) > 0:
		slices.Values(d.ready)(yield)
	case words >= 0:
		err := unknownForm(d.skipped[words])
		if d.o.IsAnswer && !strings.ContainsAny(d.text, digits) {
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

func (d *document) add(raw string, number int32) {
	raw = withoutQuoting(raw)
	end := commentStart(raw, d.o)
	if strings.TrimSpace(raw) == "#" && d.comment.number > 0 && d.comment.number == number-1 {
		end = 0 // A lone # is a blocked square, except next to a comment.
	} else if end == 0 && len(d.run) == 1 && d.run[0].text == "#" && raw != "" {
		d.run = d.run[:0]
	}
	if end < len(raw) {
		d.comment = line{text: raw[end:], number: number, kind: commentLine}
		d.note(d.comment)
	}
	text := strings.Trim(raw[:end], " ") // Tabs stay, since they may part blank cells.
	switch plain := isPlain(text); {
	case end == 0 && raw != "":
		d.skipped = append(d.skipped, d.comment)
	case isBlank(text), !plain && filler().MatchString(text):
		d.afterBlank = true
	case d.depth > 0, plain:
		d.addToRun(line{text: typeArgument.remove(text), number: number})
	default:
		d.addStatement(text, number)
	}
}

// addStatement takes a line that is outside all brackets.
func (d *document) addStatement(text string, number int32) {
	size, rest, err := cutSize(strings.TrimSpace(text), number)
	if size == noSize {
		rest = text
	}
	l := classify(rest, number, d.o)
	if size != noSize && l.kind != wordsLine { // "n = 8 has 92 solutions" is words.
		d.endRun()
		d.endSize()
		d.next.size, d.next.start, d.next.err = size, number, err
		if d.comment.number < number {
			d.comment = line{}
		}
	}
	switch {
	case rest == "":
	case l.kind == labelLine:
		d.label = l.label
	case l.kind == mixedLine, l.kind == wordsLine && d.record.number > d.next.heading.number &&
		isShapedLike(l, d.record, d.o):
		d.endRun()
		d.refuseWords(l)
	case l.kind == wordsLine:
		d.endRun()
		d.next.heading, d.comment = l.with(text), line{}
		d.note(d.next.heading)
		d.skipped = append(d.skipped, d.next.heading)
	default:
		d.addToRun(l)
	}
}

// refuseWords makes a passage of words that may be a board, or a damaged one.
func (d *document) refuseWords(l line) {
	const advice = `write a board alone or after a label such as "Queens:", and start a remark with "# "`
	d.next.err = refuse(l.number, "mixes words with what may be a board: %s (%s)", quote(l.text), advice)
	sized := Options{Size: countFields(startOf(l.text)) - 1}
	if label, _ := cutLabel(l.text, &sized); label != "" && d.o.Size == 0 {
		d.next.err.Remedies = []Remedy{sizeOf(sized.Size)}
	}
	l.kind = mixedLine
	d.note(l)
	d.emit([]line{l})
}

func (d *document) addToRun(l line) {
	if d.label != "" && l.label == "" {
		l = l.withLabel(d.label, l.text)
	}
	if above := d.next.heading; above.number > d.record.number {
		// Words between two records that have names of their own are a record too.
		isBetween := d.record.number+2 == l.number && l.label != "" && d.record.label != ""
		if isBetween && !haveOneLabel(l, d.record) || isShapedLike(above, l, d.o) {
			d.refuseWords(above)
		}
	}
	if d.afterBlank && len(d.run) > 0 {
		switch {
		case d.depth > 0, l.index() > 1, l.kind == programLine && d.run[len(d.run)-1].kind == programLine:
		case mayBeOneBoard(d.run, l, d.o):
			l.afterBreak, l.afterRule = true, true
		default:
			d.endRun()
		}
	}
	if l.label != "" {
		d.note(l.with(l.label))
	}
	if d.comment.number > 0 {
		l.afterBreak = true
		d.next.isCommentFinal = d.next.isCommentFinal || titleSize(d.next.comment.text) != anySize
		if !d.next.isCommentFinal {
			d.next.comment = d.comment
		}
	}
	if d.next.err == nil && !isDigits(l.text) && isGarbled(l.text) {
		d.next.err = unknownForm(l)
	}
	if len(d.run) == cap(d.run) && len(d.run) > 2*MaxGridSize { // A very long run is copied only once.
		d.run = append(make([]line, 0, len(d.run)+d.unread), d.run...)
	}
	d.run = append(d.run, l)
	d.unread--
	d.depth = max(d.depth+bracketBalance(l.text), 0)
	d.record, d.label, d.comment, d.afterBlank = l, "", line{}, false
}

// endRun makes passages of the lines that have been gathered.
func (d *document) endRun() {
	run := withoutRules(d.run, d.o)
	d.run = nil
	setNumbersApart(run, d.o)
	isBesideNumber := func(i int) bool { return run[i-1].kind == numberLine || run[i].kind == numberLine }
	for lines := range cutBefore(run, isBesideNumber) {
		if lines[0].kind == numberLine {
			d.ready = append(d.ready, passage{lines: lines, start: lines[0].number, size: noSize, isLoneNumber: true})
		} else {
			d.emit(lines)
		}
	}
}

// emit makes a passage of some lines, with the size and the remarks above them.
func (d *document) emit(lines []line) {
	p := d.next
	p.lines = lines
	if p.size == noSize {
		p.start = lines[0].number
		p.isLoneNumber = len(lines) == 1 && isLoneNumber(lines[0], d.o.Size)
	}
	if !p.isLoneNumber {
		d.boardPassages++
	}
	if lines != nil && !p.isLoneNumber && !d.hasUnsized && lines[0].kind != programLine && !isObject(lines[0].text) {
		d.hasUnsized = p.size == noSize || d.o.IsAnswer || len(lines) > 1 && isWholeList(lines[0], p.size)
	}
	d.ready = append(d.ready, p)
	d.next = passage{size: noSize, heading: p.heading}
}

// endSize deals with a size that has no board below it. The size belongs to the board
// above if that is the only one and has no size. Otherwise it is a passage without lines.
func (d *document) endSize() {
	switch last := len(d.ready) - 1; {
	case d.next.size == noSize:
	case d.boardPassages == 1 && d.ready[last].size == noSize && !d.ready[last].isLoneNumber && d.next.err == nil:
		d.ready[last].size, d.next.size = d.next.size, noSize
	default:
		d.emit(nil)
	}
}
