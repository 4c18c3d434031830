package read

// Words may stand above the first move and below the last. They are skipped, unless they may
// be a header or a mistyped move. A first or last move may in turn be a title or a total.

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A moveList takes records, and plays those that are moves.
type moveList struct {
	Game
	parser recordParser

	line     int
	depth    int    // This many brackets are open.
	count    int    // This many moves have been read.
	words    placed // These are the last words above the moves, or the first below them.
	legend   placed // These words or comments above the moves name the columns, but are no header.
	hasEnded bool   // Words or the end of JSON have followed a move.

	// A move is held back until those after it show that it is no title and no total.
	held         []placed
	wordingAbove uint32 // It is that of the last move that was played.
}

// A placed record knows its line. The record is nil if there is none.
type placed struct {
	*record
	line int
}

func (p placed) refuse(what, advice string) *Error {
	return refuse(p.line, "%s: %s (%s)", what, quote(p.text), advice)
}

func (e *Error) byNames() *Error { return e.settledBy(Remedy{Name: "Position.SetPegNames"}) }

// last returns the last move that was read, which is always still held.
func (r *moveList) last() placed { return r.held[len(r.held)-1] }

func (r *moveList) take(next *record) error {
	rec := placed{next, r.line}
	r.depth = max(r.depth+rec.balance, 0)
	switch {
	case rec.kind == moveRecord:
		return r.addMove(rec)
	case rec.kind == faultyRecord && rec.pegs < 2 && strings.HasPrefix(rec.fault, "is "):
		return rec.refuse(rec.fault, keepRemark).byNames()
	case rec.kind == faultyRecord:
		return rec.refuse(rec.fault, keepRemark)
	case rec.kind == headerRecord && (r.count > 0 || r.parser.header != nil):
		return rec.refuse("is a second header, or a move between unknown pegs", keepRemark).byNames()
	case rec.kind == headerRecord:
		r.parser.header = rec.columns
	case r.count == 0 && rec.columns != nil:
		r.legend = rec
	}
	switch {
	case rec.kind != wordsRecord:
	case r.count > 0 && rec.line == r.last().line && !r.hasEnded:
		return rec.refuse("goes on with words or a position after its move", keepRemark)
	case r.count > 0 && rec.text != strconv.Itoa(r.count) && r.resembles(rec, r.last()):
		return rec.refuse("may be a mistyped move", keepRemark)
	case !r.hasEnded:
		r.words, r.hasEnded = rec, r.count > 0
	}
	return nil
}

// resembles reports whether words may be a mistyped form of a move. They may if they name a disk, start with
// the same word and have a value, have as many short parts, or are little more than pegs, as "AtoC" is.
func (r *moveList) resembles(words, move placed) bool {
	caption, _, hasSign := strings.Cut(strings.ReplaceAll(words.text, "=", ":"), ":")
	if hasSign && !strings.ContainsAny(caption, digits) && !slices.Contains(r.Names[0], strings.TrimSpace(caption)) {
		return false // It is as in "Move count: 7".
	}
	rest := words.text
	for _, name := range r.Names[0] {
		rest = strings.ReplaceAll(rest, name, " ")
	}
	letters := strings.TrimFunc(strings.ReplaceAll(rest, "to", ""), func(c rune) bool { return !unicode.IsLetter(c) })
	startsAlike := words.values > 0 && words.firstWord != "" && strings.EqualFold(words.firstWord, move.firstWord)
	isGap := func(c rune) bool { return !isInWord(c) }
	isForeign := func(word string) bool { return len(word) > 3 && !strings.Contains(move.text, word) }
	parts := strings.FieldsFunc(words.text, isGap)
	isShapedAlike := len(parts) == len(strings.FieldsFunc(move.text, isGap)) && !slices.ContainsFunc(parts, isForeign)
	return words.namesDisk || startsAlike || isShapedAlike || rest != words.text && len(letters) <= 1
}

func (r *moveList) addMove(rec placed) error {
	switch {
	case r.hasEnded && r.words.record == nil:
		return refuse(rec.line, "has a move after the end of the JSON")
	case r.hasEnded:
		return r.words.refuse("stands between moves, and is not one", keepRemark)
	case r.count == 0:
		if err := r.checkFirst(rec); err != nil {
			return err
		}
	case rec.width != r.last().width && min(rec.width, r.last().width) > 0:
		return refuse(rec.line, "has a row of %d values, but the one before has %d", rec.width, r.last().width)
	case rec.hasStep && rec.step != r.last().step+1:
		return refuse(rec.line, "starts with %d, which is not the next step", rec.step)
	}
	r.count++
	r.held = append(r.held, rec)
	if r.count < openingMoves {
		return nil
	}
	return r.playAllButLast()
}

// checkFirst looks at the first move, and at the words above it.
func (r *moveList) checkFirst(rec placed) error {
	const advice = `a header names the columns "disk", "from" and "to", and is no comment`
	isBareRow := rec.width > 0 && r.parser.header == nil
	switch separator := separatorOf(rec.text); {
	case rec.hasStep && rec.step > 1:
		return refuse(rec.line, "starts with %d, which is not the first step", rec.step)
	case isBareRow && r.legend.record != nil && !slices.Equal(r.legend.columns, usualColumns(rec.width)):
		return r.legend.refuse("may be a header", advice)
	case r.words.record == nil, isDigits(r.words.text):
	case r.resembles(r.words, rec):
		return r.words.refuse("may be a mistyped move", keepRemark)
	case r.words.columns != nil:
	case separator == " " && r.words.text != strings.ToLower(r.words.text): // A title has a capital.
	case isBareRow && separatorOf(r.words.text) == separator && r.words.values == 0 &&
		len(strings.Split(strings.Trim(r.words.text, separator+" "), separator)) == countFields(rec.text):
		return r.words.refuse("may be a header", advice)
	}
	return nil
}

// openingMoves are enough to show whether the first is a title, and what their numbers are.
const openingMoves = 3

func (r *moveList) playAllButLast() error {
	if r.count <= openingMoves {
		countsUp := len(r.held) == openingMoves && len(r.Names[0]) == 3
		for i, rec := range r.held {
			countsUp = countsUp && rec.mayBeStep && rec.Disk == i+1
		}
		switch first := r.held[0]; {
		case len(r.held) > 1 && first.mayBeWords && first.wording != r.held[1].wording:
			return first.refuse("is worded unlike the move beside it, so it may be a title", keepRemark)
		case countsUp:
			const why = "starts moves whose numbers count 1, 2, 3, so they may be steps"
			return first.refuse(why, `write "1." or "disk 1"`)
		}
	}
	for _, rec := range r.held[:len(r.held)-1] {
		r.wordingAbove = rec.wording
		if err := r.Play(rec.Move, r.Names[0]); err != nil {
			return err
		}
	}
	r.held = append(r.held[:0], r.last())
	return nil
}

func (r *moveList) finish() error {
	switch {
	case r.depth > 0:
		return refuse(r.line, "ends the text inside brackets, so the list is cut off")
	case r.count == 0 && r.words.record != nil && !strings.Contains(r.words.text, "[]"):
		return r.words.refuse("is not a move", "the pegs may have other names").byNames()
	case r.count == 0:
		return nil
	}
	if err := r.playAllButLast(); err != nil {
		return err
	}
	if r.count > 1 && r.last().mayBeWords && r.last().wording != r.wordingAbove {
		return r.last().refuse("is worded unlike the move beside it, so it may be a total", keepRemark)
	}
	return r.Play(r.last().Move, r.Names[0])
}
