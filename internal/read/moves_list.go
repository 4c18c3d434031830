package read

// Words may stand above the first move and below the last. They are skipped, unless they may
// be a header or a mistyped move. A first or last move may in turn be a title or a total.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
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
	held       []placed
	wordings   []string // These are the first few wordings of the moves that were played.
	lacksDisks bool     // Some move has no number after the word "disk".

	start  int      // The largest disk started on this peg.
	first  placed   // These are the first words of the text.
	claims []placed // These words give a number of moves, or the pegs between which a tower moves.
}

const mostClaims = 100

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
	case rec.pegs < 2 && strings.HasPrefix(rec.fault, "is "):
		return rec.refuse(rec.fault, keepRemark).byNames()
	case rec.fault != "":
		return rec.refuse(rec.fault, keepRemark)
	case rec.kind == headerRecord && (r.count > 0 || r.parser.header != nil):
		return rec.refuse("is a second header, or a move between unknown pegs", keepRemark).byNames()
	case rec.kind == headerRecord:
		r.parser.header = rec.columns
	case r.count == 0 && rec.columns != nil:
		r.legend = rec
	}
	if rec.kind != wordsRecord {
		return nil
	}
	r.first = cmp.Or(r.first, rec)
	if rec.isClaim() && len(r.claims) < mostClaims {
		r.claims = append(r.claims, rec)
	}
	switch {
	case r.count > 0 && rec.line == r.last().line && !r.hasEnded:
		return rec.refuse("goes on with words or a position after its move", keepRemark)
	case r.count > 0 && r.resembles(rec, r.last()):
		return rec.refuse("may be a mistyped move", keepRemark)
	case !r.hasEnded:
		r.words, r.hasEnded = rec, r.count > 0
	}
	return nil
}

// A count of moves stands alone, as in "7", or before or after its noun: "in 7 moves", "Total moves: 7".
var movesCounted = pattern(`(?i)^(\d+)$|(?:^|[^-] |[(*])(\d+) (?:total )?(?:moves|steps)\b|` +
	`^\W*(?:(?:total|number|no|of|the)\W+)*(?:total\W+|(?:moves|steps|move count)\b(?:[^:=]*[:=]| is)?[ *]*)` +
	`(\d+)(?:$|[ *,]|\.$)`)

func (p placed) isClaim() bool {
	return p.ends[fromRole]+p.ends[toRole] != "" || movesCounted().MatchString(p.text)
}

// checkClaims refuses a title or a total that does not agree with the moves, which have all been played.
func (r *moveList) checkClaims() error {
	start, end := r.Names[0][r.start], r.Names[0][r.Largest()]
	for _, claim := range r.claims {
		from, to := cmp.Or(claim.ends[fromRole], start), cmp.Or(claim.ends[toRole], end)
		if from != start || to != end && end != start {
			return claim.refuse("moves several disks, but not from the start to the end of the list", keepRemark)
		}
		match := movesCounted().FindStringSubmatch(claim.text)
		if match == nil || claim.text == strconv.Itoa(r.Disks) && claim == r.first {
			continue
		}
		if strings.Join(match[1:], "") != strconv.Itoa(r.count) {
			return claim.refuse(fmt.Sprint("gives another number of moves than the ", r.count, " listed"), "correct it")
		}
	}
	return nil
}

// resembles reports whether words may be a mistyped form of a move. They may if they name a disk, start with
// the same word and have a value, or have no word of their own, as in "A X" or "AtoC".
func (r *moveList) resembles(words, move placed) bool {
	startsAlike := words.values > 0 && words.firstWord != "" && strings.EqualFold(words.firstWord, move.firstWord)
	parts := strings.FieldsFunc(strings.ReplaceAll(words.text, "to", " "), func(c rune) bool { return !isInWord(c) })
	isOwnWord := func(word string) bool { return len(word) > 2 && !strings.Contains(move.text, word) }
	isBare := (len(parts) > 1 || words.pegs > 0) && !slices.ContainsFunc(parts, isOwnWord) &&
		!strings.Contains(words.text, "=")
	return !words.isClaim() && (words.namesDisk || startsAlike || isBare)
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
	r.lacksDisks = r.lacksDisks || !rec.namesDisk
	r.held = append(r.held, rec)
	if r.count < len(r.Names[0]) { // So many disks cannot leave a tower in turn, so 1, 2, 3 would be steps.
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
	case r.words.columns != nil, separator == " " && titleNoun().MatchString(r.words.text):
	case isBareRow && separatorOf(r.words.text) == separator && r.words.values == 0 &&
		len(strings.Split(strings.Trim(r.words.text, separator+" "), separator)) == countFields(rec.text):
		return r.words.refuse("may be a header", advice)
	}
	return nil
}

// checkOpening refuses the first few moves, before any is played, if they may have steps or start with a title.
func (r *moveList) checkOpening() error {
	countsUp := len(r.held) >= 3
	var wordings []string
	for i, rec := range r.held {
		countsUp = countsUp && rec.mayBeStep && rec.Disk == i+1
		wordings = append(wordings, rec.wording)
	}
	if countsUp {
		return r.held[0].refuse("starts moves whose numbers count 1, 2, 3, so they may be steps",
			`write "1." or "disk 1"`)
	}
	return r.checkWording(r.held[0], slices.Compact(wordings[1:]))
}

// checkWording refuses a first or last move that is worded unlike all the others. If every move
// names its disk, it may differ where the others differ among themselves too.
func (r *moveList) checkWording(p placed, others []string) error {
	mayDiffer := r.count == 1 || !r.lacksDisks && (r.count == 2 || len(others) > 1)
	if !p.mayBeWords || mayDiffer || slices.Contains(others, p.wording) {
		return nil
	}
	const advice = "word it like them if it is a move, and remove it if it is a title or a remark"
	return p.refuse("is worded unlike the other moves", advice)
}

func (r *moveList) playAllButLast() error {
	const mostWordings = 64
	if r.wordings == nil {
		if err := r.checkOpening(); err != nil {
			return err
		}
	}
	for _, rec := range r.held[:len(r.held)-1] {
		if len(r.wordings) < mostWordings && !slices.Contains(r.wordings, rec.wording) {
			r.wordings = append(r.wordings, rec.wording)
		}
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
		return r.first.refuse("is not a move", "the pegs may have other names").byNames()
	case r.count == 0:
		return nil
	}
	if err := r.playAllButLast(); err != nil {
		return err
	}
	if err := r.checkWording(r.last(), r.wordings); err != nil {
		return err
	}
	if err := r.Play(r.last().Move, r.Names[0]); err != nil {
		return err
	}
	return r.checkClaims()
}
