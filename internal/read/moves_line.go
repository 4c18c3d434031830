package read

// The moves in a line. "From", "to", "disk" and "step" label the value that follows.
// Values without a label make a row, which is read by its length. Other words are
// passed over, but every value must find its place, or the line is not sound.

import (
	"slices"
	"strings"
)

type lineMove struct {
	Move
	hasDisk bool
	lead    int // the number without a label that starts its row, or -1
	end     int // in the line
}

// A rowLayout is the number of values to a move, or 0 until a row shows it.
type rowLayout int

const (
	fromTo rowLayout = 2 + iota
	diskFromTo
	stepDiskFromTo
	longestRow = 64 // a longer one can only be pairs
)

type moveParser struct {
	moves    []lineMove
	layout   rowLayout
	spelling int
	isSound  bool
	isTitle  bool // it speaks of several disks
	hasWords bool // that say nothing
	hasCount bool
	culprit  string // the word at which it went wrong, if there is one

	// The move that is being read.
	label      sense
	row        []moveWord
	from, to   moveWord
	disk       moveWord
	isRowEnded bool // a word stands after the row
}

func (w moveWord) isSet() bool { return w.sense == saysValue }

func (p *moveParser) parse(words []moveWord, layout rowLayout) {
	*p = moveParser{moves: p.moves[:0], row: p.row[:0], layout: layout, isSound: true}
	for i := 0; i < len(words) && p.isSound; i++ {
		p.take(words, i)
	}
	if p.isSound {
		p.endRow()
	}
	isUnfinished := p.label == saysFrom || p.label == saysTo || p.disk.isSet()
	if isUnfinished || p.from.isSet() || p.to.isSet() || len(p.row) > 0 || isPosition(words) {
		p.isSound = false
	}
	if p.isTitle && len(p.moves) > 1 {
		// In "For 2 disks: A-B, A-C, B-C" the title is over before the moves.
		p.isTitle = false
		p.isSound = p.isSound && !slices.ContainsFunc(words, func(w moveWord) bool { return w.sense == saysFrom })
	}
}

func (p *moveParser) take(words []moveWord, i int) {
	w := &words[i]
	switch w.sense {
	case saysValue:
		p.takeValue(words, i)
	case saysFrom, saysTo:
		// In "A (source)" the word only describes.
		if wordAt(words, i-1).sense != saysOpen || wordAt(words, i+1).sense != saysClose {
			p.takeLink(*w)
		}
	case saysDisk, saysStep, saysMove:
		p.takeNoun(words, i)
	case saysClose, saysStop:
		p.endRow()
	case saysNothing:
		p.hasWords = true
		p.isRowEnded = len(p.row) > 0
		if isSeveralDisks(words, i) && len(p.moves) == 0 && !p.disk.isSet() && !p.from.isSet() {
			p.isTitle = true
		}
		if w.isGlued || mayBePegOrArrow(w.text) {
			p.reject(*w)
		}
	}
}

func (p *moveParser) reject(culprit moveWord) {
	if p.isSound {
		p.culprit = culprit.text
	}
	p.isSound = false
}

// mayBePegOrArrow reports whether passing over a word could lose a move, or turn it round.
func mayBePegOrArrow(text string) bool {
	isCapitals := len(text) <= 2 && strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	return isCapitals && text != "I" || pointsBack(text)
}

func pointsBack(text string) bool {
	return strings.ContainsAny(text, "<←⟵⇐⬅◄◀↔") || strings.Contains(text, "leftarrow") || text == ":="
}

// isSeveralDisks reports whether a word speaks of more than one move could carry.
func isSeveralDisks(words []moveWord, i int) bool {
	w, before, after := words[i], wordAt(words, i-1), wordAt(words, i+1)
	switch {
	case w.isOneOf("hanoi"):
		return before.isOneOf("of")
	case before.isOneOf("the") && wordAt(words, i-2).isOneOf("of"): // as in "the top of the stack"
		return false
	case w.isOneOf("tower", "stack"):
		link := wordAt(words, i-2).sense
		return before.isOneOf("the", "whole", "entire") && link != saysFrom && link != saysTo && !after.isSet()
	}
	return w.isOneOf("disks", "discs", "rings") && before.number != 1 && (before.number > 1 || after.number < 0)
}

func (p *moveParser) takeLink(w moveWord) {
	if w.sense == saysFrom && len(p.row) == 1 && p.row[0].number < 0 {
		p.reject(w)
	}
	p.label = w.sense
}

func (p *moveParser) takeNoun(words []moveWord, i int) {
	if p.label == saysTo && len(p.row) == 0 && !p.from.isSet() && len(p.moves) == 0 {
		p.label = saysNothing // the "to" of "to move"
	}
	noun := words[i]
	rest := words[i+1 : min(i+8, len(words))]
	for noun.sense == saysDisk && len(rest) > 0 && rest[0].isOneOf(":", ",", "(", "[", ".", "number", "no", "id") {
		rest = rest[1:]
	}
	if wordAt(rest, 0).number < 0 || noun.sense == saysMove {
		return
	}
	// "Step 1 2" and "step 1 -> 2" are moves, where the pegs are numbers.
	isPair := wordAt(rest, 1).sense == saysTo || wordAt(rest, 1).peg >= 0 ||
		wordAt(rest, 1).sense == saysComma && wordAt(rest, 2).peg >= 0
	if noun.sense == saysStep && rest[0].peg >= 0 && isPair {
		return
	}
	if len(p.row) == 1 && p.row[0].number >= 0 {
		p.row = p.row[:0] // the move's number
		p.isRowEnded = false
	}
	if len(p.row) >= 2 && !p.from.isSet() {
		p.readRow()
	}
	p.label = noun.sense
}

func (p *moveParser) takeValue(words []moveWord, i int) {
	w := words[i]
	label := p.label
	isLabelled := label == saysFrom || label == saysTo
	if !isLabelled && isArticle(words, i) {
		return
	}
	p.label = saysNothing
	switch {
	case label == saysStep:
	case label == saysDisk && p.disk.isSet():
		p.reject(w)
	case label == saysDisk:
		p.disk = w
	case !isLabelled && !p.from.isSet() && w.number >= 0 && p.numbersSomething(words, i):
	case (isLabelled || p.from.isSet()) && w.peg < 0:
		p.reject(w)
	case label == saysFrom && p.from.isSet(), label != saysFrom && p.to.isSet():
		p.reject(w)
	case label == saysFrom:
		p.from = w
	case label == saysTo && !p.from.isSet() && len(p.row) > 0:
		p.row = append(p.row, w)
		p.readRow()
	case label == saysTo, p.from.isSet():
		p.to = w
	case p.isRowEnded && (len(p.row) > 1 || p.row[0].number < 0 || w.number >= 0):
		p.reject(moveWord{}) // values with words between them are prose
	default:
		p.row = append(p.row, w)
		p.isRowEnded = false
		p.shortenRow()
	}
	if p.from.isSet() && p.to.isSet() {
		p.row = append(p.row, p.from, p.to)
		p.row[len(p.row)-1].end = w.end
		p.from, p.to = moveWord{}, moveWord{}
		p.readRow()
	}
}

// isArticle tells "a disk" from "a to b".
func isArticle(words []moveWord, i int) bool {
	if words[i].text != "a" && words[i].text != "A" || wordAt(words, i-1).sense == saysPeg {
		return false
	}
	next := wordAt(words, i+1)
	if next.sense == saysDisk {
		return wordAt(words, i+2).number < 0
	}
	return next.sense == saysNothing && words[i].text == "a" && len(next.text) > 2
}

// numbersSomething reports whether a number is that of a step, or an amount as in "7 moves".
func (p *moveParser) numbersSomething(words []moveWord, i int) bool {
	next := wordAt(words, i+1)
	brackets := wordAt(words, i-1).text + next.text
	switch {
	case brackets == "()" && len(p.row) == 2:
		return true
	case brackets == "[]" && i == 1:
		return wordAt(words, i+2).sense < saysOpen
	case next.sense == saysNothing:
		return next.isOneOf("moves", "steps", "disks", "discs", "rings", "pegs", "st", "nd", "rd", "th")
	case next.sense == saysDisk:
		return words[i].number == 1 && wordAt(words, i+2).number < 0
	case next.text == ")" && words[i].peg >= 0:
		return len(p.row) == 0 && i < 2 && i+2 < len(words)
	case next.text == ")", next.sense == saysStop, next.sense == saysColon:
		// After two values it ends a row of three, unless another move follows.
		isFollowed := wordAt(words, i+2).sense < saysOpen
		return len(p.row) == 0 || len(p.row)%2 == 0 && isFollowed
	}
	return false
}

// shortenRow plays a row that has grown too long to be anything but pairs.
func (p *moveParser) shortenRow() {
	if len(p.row) < longestRow {
		return
	}
	if p.row[0].peg < 0 && p.row[0].number >= 0 && len(p.moves) == 0 {
		p.row = slices.Delete(p.row, 0, 1)
		p.hasCount = true
		return
	}
	p.readRow()
}

// endRow is called at a closing bracket, at a period and at the end of the line.
func (p *moveParser) endRow() {
	if p.from.isSet() {
		return
	}
	if len(p.row) >= 2 {
		p.readRow()
	}
	if len(p.row) == 1 && len(p.moves) > 0 {
		p.reject(moveWord{})
	}
	p.isRowEnded = len(p.row) > 0
	last := len(p.moves) - 1
	if p.disk.isSet() && last >= 0 && !p.moves[last].hasDisk { // as in "A -> C (disk 1)"
		p.moves[last].Disk = p.disk.number
		p.moves[last].hasDisk = true
		p.moves[last].end = p.disk.end
		p.disk = moveWord{}
	}
}

// readRow turns the row into moves.
func (p *moveParser) readRow() {
	row := p.row
	p.row = p.row[:0]
	p.isRowEnded = false
	lead := row[0].number
	layout := fromTo
	switch {
	case lead < 0 || len(row) == 2:
		lead = -1
	case len(row) == 3:
		layout = diskFromTo
	case len(row) == 4 && row[1].number >= 0 && p.isStepAndDisk(row):
		layout = stepDiskFromTo
	case len(row) == 2*lead+1 && len(p.moves) == 0:
		p.hasCount = true
		row = row[1:]
	}
	if layout != fromTo && !p.disk.isSet() {
		p.disk = row[layout-diskFromTo]
	}
	row = row[layout-fromTo:]
	for _, w := range row {
		if w.peg < 0 {
			p.reject(w)
		}
	}
	// A row of another length may have lost or gained a value.
	isOdd := p.layout != 0 && p.layout != layout
	if isOdd || len(row)%2 != 0 {
		p.reject(moveWord{})
	}
	for ; p.isSound && len(row) > 0; row = row[2:] {
		p.layout = layout
		move := Move{p.disk.number, row[0].peg, row[1].peg}
		p.moves = append(p.moves, lineMove{move, p.disk.isSet(), lead, row[1].end})
		p.disk = moveWord{}
	}
}

// isStepAndDisk tells "1 1 1 3" from "1 2 1 3", which is two moves.
func (p *moveParser) isStepAndDisk(row []moveWord) bool {
	if p.layout != 0 {
		return p.layout == stepDiskFromTo
	}
	return row[0].peg < 0 || row[1].peg < 0 || row[0].peg == row[1].peg
}
