package read

import (
	"errors"
	"fmt"
	"slices"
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
	const limits = "the input has too many lines; the limit is %d, and %d (or %d MiB) with words"
	return &Error{Text: fmt.Sprintf(limits, MaxLines, MaxWordLines, maxWordBytes>>20), Cause: ErrTooLong}
}

// A block is a run of data with nothing between its lines that surely ends a
// board. It holds one board or several, which only their forms can tell apart.
type block struct {
	body    []line
	sizes   []line
	skipped []line // above and within it, and below the last block
	heading []line // the last few above it, or above an earlier block
	caption int32  // the last line above it to say that queens follow
}

// A segmenter cuts a text into blocks, in one pass.
type segmenter struct {
	settings
	text  string // all of it
	below string // what follows the line at hand

	blocks []block
	data   []line // the bodies of all the blocks, one after another
	start  int    // where the last block's begins

	// What has been seen since the last line of data.
	aside      []line
	afterBlank bool
	previous   line // the last line that is no comment

	wrapping wrapping
	log      log
	braces   int // that are open; within them, every line is data

	wordLines, wordBytes int // that needed a pattern
}

// segment returns at least one block.
func segment(text string, s settings) ([]block, *Error) {
	numLines := strings.Count(text, "\n") + 1
	if numLines > MaxLines && countFilled(text) > MaxLines {
		return nil, tooLong()
	}
	seg := segmenter{settings: s, text: text, log: log{buries: true}}
	seg.data = make([]line, 0, min(numLines, len(text)/2+1, MaxLines))
	err := seg.run()
	return seg.blocks, err
}

func countFilled(text string) (n int) {
	isFilled := false
	for i := range len(text) {
		if !isFilled && text[i] != ' ' && text[i] != '\n' {
			isFilled = true
			n++
		}
		isFilled = isFilled && text[i] != '\n'
	}
	return n
}

func (s *segmenter) run() *Error {
	s.blocks = []block{{}}
	s.below = s.text
	for number := int32(1); s.below != ""; number++ {
		var text string
		text, s.below, _ = strings.Cut(s.below, "\n")
		s.addLine(line{text: strings.TrimRight(strings.TrimLeft(text, "> "), " "), number: number})
		if s.wordLines > MaxWordLines || s.wordBytes > maxWordBytes {
			return tooLong()
		}
	}
	s.finish()
	return nil
}

// addLine takes a line apart, and adds each part in its role.
func (s *segmenter) addLine(l line) {
	switch {
	case isDigits(strings.TrimSuffix(l.text, ",")) && s.wrapping == wrapping{}:
		s.add(l) // a long list has millions of such lines
		return
	case l.text == "" || isFence(l.text) || s.isIndentOnly(l):
		s.afterBlank = true
		return
	}

	if s.braces == 0 && hasWords(l.text) {
		s.wordLines++
		s.wordBytes += len(head(l.text))
	}
	text, remark := l.text, ""
	if s.marks() == "" || !isClaimed(text, s.settings) {
		text, remark = cutComment(text)
	}
	switch {
	case isFence(text):
		s.afterBlank = true
	case s.braces > 0:
		s.add(l.with(data, text))
	default:
		s.addParts(l.with(data, text))
	}
	if strings.ContainsFunc(remark, unicode.IsLetter) {
		s.add(l.with(comment, remark))
	}
}

// isIndentOnly reports whether a line is one tab, and no row of two blank cells.
func (s *segmenter) isIndentOnly(l line) bool {
	isAfterShortRow := s.previous.role == data && len(s.previous.text) <= len("Q\tQ")
	return l.text == "\t" && !isAfterShortRow
}

// addParts sets aside what introduces the data of a line, and adds what is left.
func (s *segmenter) addParts(l line) {
	l = s.unwrap(l)
	if l.role == data && s.hasLooseWords(l) {
		l = s.cutLabel(l)
		if stated := statedSize().FindString(head(l.text)); stated != "" && !hasThousands(l.text) {
			s.add(l.with(size, stated))
			l = s.cutLabel(l.with(data, strings.TrimSpace(l.text[len(stated):])))
		}
		if s.hasLooseWords(l) {
			s.addWords(l)
			return
		}
	}
	switch {
	case l.role != data:
		s.add(l)
	case s.isRule(l.text):
		s.add(l.with(caption, l.text))
	case s.isOfALog(l) && !isClaimed(l.text, s.settings):
		s.add(l.with(prose, l.text))
	default:
		s.add(s.wrapping.index(l))
	}
}

// hasLooseWords reports whether a line has words that no form claims.
func (s *segmenter) hasLooseWords(l line) bool {
	return hasWords(l.text) && !isClaimed(l.text, s.settings)
}

// addWords adds a line that has loose words.
func (s *segmenter) addWords(l line) {
	isTitle := isProse(l.text) && !s.isAmongRows(l.text)
	if isTitle && l.text[0] == '#' {
		s.add(l.with(comment, l.text))
		return
	}
	if list := s.buriedList(l.text, isTitle); list != "" {
		words := strings.Replace(l.text, list, "...", 1)
		if strings.ContainsFunc(words, unicode.IsLetter) {
			s.add(l.with(label, words))
		}
		s.add(l.with(data, list))
		return
	}
	if isTitle || s.isOfALog(l) {
		l.role = prose
	}
	s.add(s.wrapping.index(l))
}

// nextLine returns the start of the next line that is not blank.
func (s *segmenter) nextLine() string {
	next, _, _ := strings.Cut(strings.TrimLeft(head(s.below), "> \t\n"), "\n")
	return next
}

// isAmongRows reports whether a line stands between two others just as long, as a mistyped row would.
func (s *segmenter) isAmongRows(text string) bool {
	above := s.previous
	return above.role == data && len(above.text) == len(text) && !s.afterBlank && len(s.nextLine()) == len(text)
}

// isRule reports whether dashes underline a title or end a board, and are no
// part of one. They are if they are as wide as a neighbor, or beside a box.
func (s *segmenter) isRule(text string) bool {
	text = strings.TrimSpace(text)
	if len(text) < 3 || text[0] != '-' || strings.Trim(text, "-") != "" {
		return false
	}
	s.wordLines++
	above, next := s.previous, s.nextLine()
	fitsAbove := len(strings.TrimFunc(above.text, isSeparator)) == len(text)
	fitsBelow := len(strings.TrimFunc(next, isSeparator)) == len(text) && !hasWords(next)
	switch {
	case above.text == "" || above.role == size || isDigits(above.text):
		return false
	case above.role == prose:
		return !fitsBelow
	case isWholeList(above.text, s.settings):
		return true
	}
	return !fitsAbove && !fitsBelow && !strings.ContainsAny(above.text+next, "|+")
}

func (s *segmenter) add(l line) {
	if l.text == "" {
		return
	}
	if l.role != comment {
		s.previous = l
	}
	l.afterBlank = s.afterBlank
	if l.role != data {
		s.aside = append(s.aside, l)
		return
	}

	l.afterGap = s.afterBlank
	if len(s.aside) > 0 {
		l = s.placeAside(l)
	}
	s.data = append(s.data, l)
	s.afterBlank = false
	if s.braces > 0 || strings.IndexByte(l.text, '{') >= 0 {
		s.braces = max(0, s.braces+strings.Count(l.text, "{")-strings.Count(l.text, "}"))
		if depthChange(l.text) > 0 && strings.HasPrefix(s.below, "{") {
			s.braces = 0 // it was cut off
		}
	}
}

func (s *segmenter) last() *block { return &s.blocks[len(s.blocks)-1] }

func (s *segmenter) hasBody() bool { return len(s.data) > s.start }

// placeAside gives what stands above a line of data to the last block, or to a
// new one. It returns the line, marked if that leaves a gap above it.
func (s *segmenter) placeAside(next line) line {
	isAfterSize := len(s.data) == s.start+1 && startsWithSize([]line{s.data[s.start], next})
	for _, l := range s.aside {
		if s.endsBlock(l) && !next.continues && (l.role == size || !isAfterSize) {
			s.beginBlock(l)
		}
		s.last().take(l, s.hasBody())
		// "Queen 2:" names one more of the same board, and "Queens:" may name another board.
		next.afterGap = next.afterGap || l.role != comment || l.text[0] == '#'
		next.afterBlank = next.afterBlank || l.role == caption && !strings.ContainsAny(l.text, digits)
	}
	s.aside = s.aside[:0]
	if b := s.last(); !s.hasBody() && len(b.skipped) > 0 {
		b.heading = b.skipped[max(0, len(b.skipped)-3):]
	}
	return next
}

// endsBlock reports whether a line that is no data belongs to the next block.
func (s *segmenter) endsBlock(l line) bool {
	sizes := s.last().sizes
	switch {
	case l.role == size && s.hasBody():
		return len(sizes) > 0 || l.afterBlank && l.text[0] != '#' // a directive may stand anywhere
	case l.role == size && len(sizes) > 0:
		return s.several && !confirms(l, sizes[len(sizes)-1])
	case l.role == comment || l.role == size || !s.hasBody():
		return false
	}
	return l.role != caption || !strings.ContainsAny(l.text, "Qq")
}

func (s *segmenter) beginBlock(first line) {
	end := len(s.data)
	if s.hasBody() && every(s.data[s.start:], isBlank) {
		s.data = s.data[:s.start] // tabs alone are no board
		return
	}
	// A number on its own, after a longer line, may be the size of the next board.
	endsInNumber := end > s.start+1 && isLoneNumber(s.data[end-1])
	if endsInNumber && first.role != size && len(s.data[end-2].text) > len(s.data[end-1].text)+1 {
		end--
	}
	last := s.last()
	last.body = s.data[s.start:end:end]
	s.start = end
	next := block{heading: last.heading}
	if len(last.body) == 0 && len(last.sizes) > 0 { // a title below a bare size is the next board's
		i, _ := slices.BinarySearchFunc(last.skipped, last.sizes[len(last.sizes)-1].number+1, compareNumber)
		last.skipped, next.skipped = last.skipped[:i:i], last.skipped[i:]
	}
	s.blocks = append(s.blocks, next)
}

func (b *block) take(l line, hasBody bool) {
	switch {
	case l.role == size:
		b.sizes = append(b.sizes, l)
	case l.role != caption:
		b.skipped = append(b.skipped, l)
	case !hasBody && strings.Contains(strings.ToLower(l.text), "queen"):
		b.caption = l.number
	}
}

// finish gives the last block what stands below it. A size there is its own,
// unless it has one and several boards are expected.
func (s *segmenter) finish() {
	for _, l := range s.aside {
		if l.role == size && s.several && len(s.last().sizes) > 0 && s.endsBlock(l) {
			s.beginBlock(l)
		}
		s.last().take(l, s.hasBody())
	}
	s.last().body = s.data[s.start:]

	// A last block that is only a number is a count, which the one before it skips.
	n := len(s.blocks)
	last := s.last()
	if n < 2 || len(last.sizes) > 0 || !isCountOfBoards(last.body, s.settings) {
		return
	}
	before := &s.blocks[n-2]
	if len(before.body) == 1 && isLoneNumber(before.body[0]) {
		return // both are sizes
	}
	count := last.body[0].with(prose, last.body[0].text)
	before.skipped = slices.Concat(before.skipped, last.skipped, []line{count})
	slices.SortStableFunc(before.skipped, func(a, b line) int { return compareNumber(a, b.number) })
	s.blocks = s.blocks[:n-1]
}

// isCountOfBoards is for the last lines of a text. They may also be the 0 that ends a judge's input.
func isCountOfBoards(lines []line, s settings) bool {
	if len(lines) != 1 || !isLoneNumber(lines[0]) {
		return false
	}
	return !isDigitList(lines[0].text, s) && !isFlatGrid(lines, s)
}
