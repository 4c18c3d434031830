package read

// A refusal is better than a wrong verdict. This file refuses a line that may be a
// mistyped move, and an illegal move that may be the result of a misreading.

import (
	"slices"
	"strings"
	"unicode"
)

type moveDoubts struct {
	layout      rowLayout
	first       Move
	afterProse  bool
	maybeHeader line // one in words that we do not know, right above the first move
	headerWidth int

	wording    wording // of the last line of moves
	firstLine  line
	oddLine    line // one that is worded unlike the others
	linesRead  int
	count      line // a lone number that may be a mistyped move
	countValue int
	totalLine  line // a lone number behind the moves

	firstLead int
	notSteps  bool  // the rows do not start with 1, 2, 3
	failure   error // an illegal move, held until the end shows whether to believe it
	maybeStep line  // where that was, if a column of steps would explain it
}

// mayBeMove judges a line in which no sound move was found.
func (r *moveReader) mayBeMove(text string) bool {
	words := r.words
	var realWords, names, links, numbers int
	hasDisk := false
	if listsPegs(words) {
		return false
	}
	for i, w := range words {
		next := wordAt(words, i+1)
		switch {
		case w.isGlued:
			links++
		case w.sense == saysNothing && isRealWord(w.text):
			realWords++
		case w.number >= 0:
			numbers++
		case w.peg >= 0 && !isArticle(words, i):
			names++
		case w.sense == saysDisk && next.number >= 0:
			hasDisk = true
		case (w.sense == saysFrom || w.sense == saysTo) && leadsToName(words[i:]):
			links++
		}
	}
	isSetting := strings.Contains(text, "=") && numbers == 1 && names == 0
	isWordedAsAMove := r.total > 0 && r.wording.first != "" && strings.EqualFold(firstWord(words), r.wording.first)
	hasColon := strings.Contains(text, ":")
	isOrder := r.total > 0 && firstIsMove(words) && realWords > 1 && !hasColon
	givesRoles := r.total == 0 && names == len(r.Names[0]) && strings.Count(text, ":")+strings.Count(text, "=") >= names
	switch {
	case r.isTitle():
		return links > 2 || links > 0 && (isWordedAsAMove || r.total > 0 && firstIsMove(words)) && !hasColon
	case givesRoles && realWords > 0 && !hasDisk: // as in "Source: A, Spare: B, Target: C"
		return false
	case links > 0, isOrder:
		return true
	case r.total > 0 && names > 0 && countSense(words, saysDisk) > 0 && !hasColon:
		return true
	case realWords == 0:
		isLabel := strings.HasSuffix(text, ":") && names+numbers == 0
		return !isSetting && !isLabel || hasDisk
	case realWords == 1 && countPegs(words) >= 2 && r.total > 0:
		return true
	case hasDisk:
		return names > 0 || numbers > 1 || isWordedAsAMove
	case names+numbers > 1 && r.total > 0 && strings.EqualFold(firstWord(words), r.wording.first):
		return true
	case len(r.parser.moves) > 0 && !isPosition(words):
		return true
	}
	return names == 1 && realWords == 1 || names > 1 && names != len(r.Names[0])
}

func firstIsMove(words []moveWord) bool { return strings.EqualFold(firstWord(words), "move") }

// listsPegs reports whether a line says what lies on pegs, as "A: [3, 2], B: [1]" does.
func listsPegs(words []moveWord) bool {
	names := 0
	for i, w := range words {
		isName := w.peg >= 0 && w.number < 0
		hasContents := wordAt(words, i+1).sense == saysColon && wordAt(words, i+2).peg < 0
		isOfAMove := w.sense == saysFrom || w.sense == saysTo || w.sense == saysDisk
		if isName && !hasContents || isOfAMove || !isName && mayBePegOrArrow(w.text) {
			return false
		}
		if isName {
			names++
		}
	}
	return names > 0
}

func (r *moveReader) isTitle() bool {
	for i, w := range r.words {
		if w.sense == saysDisk && wordAt(r.words, i+1).number >= 0 {
			return false
		}
		if isSeveralDisks(r.words, i) {
			return true
		}
	}
	return false
}

func isRealWord(text string) bool { return len(text) >= 3 && unicode.IsLetter([]rune(text)[0]) }

// leadsToName tells "to peg X" from "to solve it".
func leadsToName(words []moveWord) bool {
	if strings.ContainsAny(words[0].text, arrowHeads) {
		return true
	}
	if words[0].sense == saysFrom && wordAt(words, 2).sense == saysTo {
		return true
	}
	for i := 1; i < min(4, len(words)); i++ {
		w := words[i]
		if w.peg >= 0 && w.number < 0 && !isArticle(words, i) || mayBePegOrArrow(w.text) {
			return true
		}
		if w.number >= 0 {
			return !wordAt(words, i+1).isOneOf("disks", "discs", "moves", "steps")
		}
	}
	return false
}

// noteProse remembers a skipped line that is a row of words, with no more to it.
func (r *moveReader) noteProse() {
	r.afterProse = true
	r.headerWidth = 0
	if countSense(r.words, saysColon)+countSense(r.words, saysValue) == 0 {
		r.maybeHeader = r.here()
		r.headerWidth = len(slices.DeleteFunc(moveCells(r.words), func(cell []moveWord) bool { return len(cell) == 0 }))
	}
}

// namesTargetFirst reports whether words such as "[disk, to, from]" would turn rows round.
func namesTargetFirst(words []moveWord) bool {
	for i, w := range words {
		if w.sense == saysTo && wordAt(words, i+1).sense == saysComma && wordAt(words, i+2).sense == saysFrom {
			return true
		}
	}
	return false
}

// isPosition looks for the empty peg in [[3,2],[1],[]].
func isPosition(words []moveWord) bool {
	for i := range words {
		if words[i].text == "[" && wordAt(words, i+1).text == "]" {
			return slices.ContainsFunc(words, func(w moveWord) bool { return w.number >= 0 })
		}
	}
	return false
}

func firstWord(words []moveWord) string {
	for i := range words {
		if words[i].isWord() && words[i].sense != saysTo {
			return words[i].text
		}
	}
	return ""
}

const giveNames = "give -names if they have others"

// refuse says what is wrong with a line that may not be skipped.
func (r *moveReader) refuse(text string) error {
	culprit := r.parser.culprit
	at := slices.IndexFunc(r.words, func(w moveWord) bool { return w.text == culprit })
	if at < 0 && r.parser.hasWords {
		at = 0
	}
	names := r.spelling[r.parser.spelling].given
	switch {
	case isPosition(r.words):
		return r.fail("seems to hold a position; give only the moves, as in %s -> %s", names[0], names[1])
	case at >= 0 && r.words[at].isGlued:
		return r.fail("has %.40q; put a space or an arrow between the pegs", culprit)
	case pointsBack(culprit):
		return r.fail("has an arrow that points back; write the peg that the disk leaves first")
	case at < 0:
		const format = "has a move that is not two pegs, or is unlike those before it: %.40q; the pegs are %s; %s"
		return r.fail(format, strings.TrimSpace(text), strings.Join(names, ", "), giveNames)
	}
	rest := strings.TrimSpace(text[r.words[at].end-len(r.words[at].text):])
	return r.fail("has %.40q where a move such as %s -> %s belongs; the pegs are %s; %s",
		rest, names[0], names[1], strings.Join(names, ", "), giveNames)
}

// readCount skips a lone number. If its digits are pegs, it must count the moves or the disks.
func (r *moveReader) readCount(text string) error {
	w := r.words[0]
	mayBePegs := w.peg >= 0 || len(w.text) == 2 && slices.Contains(r.Names[0], w.text[:1])
	switch {
	case !mayBePegs, r.total == 0 && w.number == r.Disks:
	case r.count.number == 0 || w.number == r.countValue:
		r.count = r.here()
		r.countValue = w.number
	default:
		return r.refuse(text)
	}
	if r.total > 0 {
		r.totalLine = r.here()
	}
	r.skip(prose, text)
	return nil
}

// A wording is what a line of moves is compared by.
type wording struct {
	first      string // word
	mayBeTitle bool   // as "Goal: A to C" and "[3, 2, 1]" may: one move, and no word for its disk
	hasWords   bool
	hasDisk    bool
}

func (r *moveReader) wordingOfLine() wording {
	w := wording{first: firstWord(r.words), hasWords: r.parser.hasWords}
	if len(r.parser.moves) > 1 || r.header.columns != nil {
		return w
	}
	m := r.parser.moves[0]
	w.hasDisk = m.hasDisk
	opensList := countSense(r.words, saysOpen) > countSense(r.words, saysClose)
	w.mayBeTitle = !opensList && (m.lead >= 0 || w.hasWords && !m.hasDisk)
	return w
}

// noteWording remembers the first line or the latest, if it may be a title or a
// summary, and is worded unlike the move beside it.
func (r *moveReader) noteWording(w wording) {
	isUnlike := !strings.EqualFold(w.first, r.wording.first) || w.hasDisk != r.wording.hasDisk
	if r.oddLine != r.firstLine {
		r.oddLine = line{}
	}
	switch {
	case r.linesRead == 0:
		r.firstLine = r.here()
	case isUnlike && r.linesRead == 1 && r.wording.mayBeTitle:
		r.oddLine = r.firstLine
	case isUnlike && w.mayBeTitle && w.hasWords && r.oddLine.number == 0:
		r.oddLine = r.here()
	}
	r.wording = w
	r.linesRead++
}

func (r *moveReader) blameOddLine(illegal error) error {
	const format = "is worded unlike the other moves, and with it %v; if it is a remark, start it with #"
	return r.oddLine.fail(format, illegal)
}

// play makes a move. If that is illegal, it looks for a misreading that would explain it.
func (r *moveReader) play(m lineMove) error {
	if r.totalLine.number > 0 {
		return r.totalLine.fail("has a lone number among the moves")
	}
	if r.total == 0 {
		r.first = m.Move
		r.firstLead = m.lead
	}
	rows := r.total
	if !m.hasDisk {
		rows /= 2 // a row of four was taken for two moves
	}
	r.notSteps = r.notSteps || m.lead < 0 || r.firstLead > 1 || m.lead != r.firstLead+rows
	startsAgain := r.afterProse && r.total > 0 && m.From == r.first.From && m.To == r.first.To
	r.afterProse = false
	r.total++
	if r.failure != nil {
		return r.reviewFailure()
	}
	if m.hasDisk && m.Disk < 1 {
		return r.fail("has disk %d, but disks count from 1; if it numbers a step, add a header or a colon", m.Disk)
	}
	err := r.Play(m.Move, r.spelling[0].given)
	switch {
	case err == nil:
		return nil
	case r.oddLine.number > 0:
		return r.blameOddLine(err)
	case r.total == 1 && r.headerWidth == int(r.layout) && r.Top(m.From) == 0 && r.Top(m.To) != 0:
		return r.maybeHeader.fail("may be a header that puts the target first; name the columns from and to")
	case startsAgain && r.Top(m.From) == 0:
		return r.fail("seems to start the list again; give the moves once")
	case !r.notSteps && m.Disk != r.Top(m.From) && r.Top(m.From) != 0:
		r.maybeStep = r.here()
	case r.count.number == 0 && (r.linesRead != 1 || !r.wording.mayBeTitle):
		return err
	}
	r.failure = err
	return nil
}

// reviewFailure returns the illegal move that is held, as soon as no doubt is left.
func (r *moveReader) reviewFailure() error {
	switch {
	case r.oddLine.number > 0 && r.oddLine == r.firstLine:
		return r.blameOddLine(r.failure)
	case r.count.number > 0, r.maybeStep.number > 0 && !r.notSteps:
		return nil
	}
	return r.failure
}

// conclude settles the doubts that only the end of the list can.
func (r *moveReader) conclude() error {
	switch {
	case r.count.number > 0 && r.countValue != r.total:
		return r.count.fail("has %d, which is neither a move nor the number of moves, %d", r.countValue, r.total)
	case r.maybeStep.number > 0 && !r.notSteps && r.total > 2:
		return r.maybeStep.fail("fails as it is read, but the first numbers count up, so they may be steps; " +
			"if they are, add a header that names the columns, such as step,from,to")
	case r.total == 0 && r.afterProse && r.Disks > 0 && !r.afterJSON:
		return r.skipped[0].fail("is no move, nor is any other; the pegs are %s; %s", r.pegs(), giveNames)
	}
	return r.failure
}
