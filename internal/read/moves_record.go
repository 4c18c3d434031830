package read

// In a record, a word such as "from" or "disk" gives its role to the next value. The values
// that are left over fill the remaining roles, in the order of a row or of the header.
// A record is a move only if every peg and every number has found a role.

import (
	"slices"
	"strings"
)

type recordKind uint8

const (
	remarkRecord recordKind = iota // A blank line, a comment or the contents of pegs may stand anywhere.
	wordsRecord                    // Words may stand above the first move or below the last.
	headerRecord
	moveRecord
)

type record struct {
	Move
	kind            recordKind
	text, firstWord string
	fault           string             // It says what is wrong with the record, if anything is.
	pegs, values    int                // The record has this many pegs and values.
	balance         int                // It opens this many more brackets than it closes.
	step            int                // This is the number in front of a row, if hasStep.
	width           int                // A row has this many values. It is 0 for a move with an arrow, "from" or "to".
	columns         []role             // These are the roles that words name, if "from" and "to" are among them.
	ends            [toRole + 1]string // A title names these pegs after "from" and "to".
	wording         string             // These are the words around the values.

	hasStep    bool
	namesDisk  bool // It has a number after the word "disk".
	mayBeStep  bool // No word says that its number is a disk.
	mayBeWords bool // It has words, so it could be a title or a remark.
}

var (
	stepsHeading = pattern(`^\|? *(?i:step|#) *[|,;\t]`)

	// After a prompt such as "Enter the number of disks:", the first move may follow.
	severalDisks = pattern(`(?i)\d dis[kc]s\b|\bdis[kc]s\b[^:?]*:?$`)
)

type recordParser struct {
	header   []role
	hasSteps bool // The first cell of a table's heading says that its numbers are steps.
	tokens   []token
}

func (p *recordParser) parse(text string, names []string) *record {
	text = strings.TrimSpace(withoutQuoting(withoutColors(strings.ReplaceAll(text, "\u00a0", " "))))
	rec := &record{text: text}
	end := commentStart(text, &Options{})
	if end == 0 || filler().MatchString(text) {
		rec.columns = legendOf(text)
		return rec
	}
	text = strings.TrimSpace(text[:end])
	p.tokens, rec.fault = tokenize(p.tokens[:0], text, names)
	surePegs, hasArrow, hasLink := p.survey(rec, text, names)
	if rec.pegs < 2 {
		rec.columns = legendOf(text)
	}
	bare := strings.TrimRight(text, ",;")
	isBracketed := bare != "" && isOpener(bare[0]) && isCloser(bare[len(bare)-1])
	isRow := isBracketed && rec.values > 0 && (rec.values > 1 || rec.firstWord == "") ||
		rec.values > 1 && rec.values == len(p.tokens)
	switch {
	case strings.Contains(text, "\x00"):
		rec.fault = unknownEncoding
	case rec.fault != "":
	case len(p.tokens) == 0 && !strings.Contains(text, "[]"), !hasLink && p.isContents(text):
	case rec.values == 0 && headerOf(text, rec.columns) != nil:
		rec.kind, rec.columns = headerRecord, headerOf(text, rec.columns)
	case rec.pegs > 0 && hasLink && !hasArrow && !slices.ContainsFunc(p.tokens, isDiskWord) &&
		severalDisks().MatchString(text):
		rec.kind = wordsRecord
		pending := noRole
		for _, t := range p.tokens {
			if t.role != noRole {
				pending = t.role
			} else if t.peg >= 0 && t.text == names[t.peg] && (t.number < 0 || !strings.HasPrefix(t.wordAfter, "dis")) {
				rec.ends[pending], pending = t.text, noRole
			}
		}
	case rec.pegs >= 2 && p.tokens[len(p.tokens)-1].next != ':' && p.readMove(rec): // A colon ends a title.
		rec.kind = moveRecord
	case !hasArrow && !isRow && (surePegs == 0 || surePegs == 1 && !hasLink):
		rec.kind = wordsRecord
		p.hasSteps = p.hasSteps || stepsHeading().MatchString(text)
	case isRow && text[0] == '[' && rec.pegs == 0:
		rec.fault = "is a position, or a move between unknown pegs"
	default:
		rec.fault = notOneMove(names)
	}
	return rec
}

func isDiskWord(t token) bool { return t.role == diskRole }

func notOneMove(names []string) string {
	return "is not one move between two of the pegs " + strings.Join(names, ", ")
}

// survey counts the tokens of a record. A sure peg is in its own case, and is
// not a number of something, as in "3 disks". A link is an arrow, a "from" or a "to".
func (p *recordParser) survey(rec *record, text string, names []string) (surePegs int, hasArrow, hasLink bool) {
	rec.balance = bracketBalance(text)
	for i, t := range p.tokens {
		hasArrow, hasLink = hasArrow || t.isArrow, hasLink || t.role >= fromRole
		rec.namesDisk = rec.namesDisk || i > 0 && t.number >= 0 && p.tokens[i-1].role == diskRole
		if t.isValue() {
			rec.values++
		} else if rec.firstWord == "" && !t.isArrow {
			rec.firstWord = t.text
		}
		if t.peg < 0 {
			continue
		}
		rec.pegs++
		rec.balance -= bracketBalance(t.text)
		if t.text == names[t.peg] && (t.number < 0 || !t.isBeforeWord()) {
			surePegs++
		}
		if isTwoNames(t.text, names) {
			rec.fault = "has a name that cannot be told from two names, except in JSON"
		}
	}
	return surePegs, hasArrow, hasLink
}

// legendOf returns the roles that words name, in their order, if "from" and "to" are among them.
func legendOf(text string) (columns []role) {
	for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return !isInWord(c) && c != '_' }) {
		if role := roleOf(word); role != noRole && !slices.Contains(columns, role) {
			columns = append(columns, role)
		}
	}
	if !slices.Contains(columns, fromRole) || !slices.Contains(columns, toRole) {
		return nil
	}
	return columns
}

// headerOf returns the columns of a header whose cells name the roles of a legend, or nil for other
// words. The first cell may have any name, and then holds the step. In a table that has a separator,
// more cells may follow the others. The values of those have no role, so they have to be words.
func headerOf(text string, legend []role) (columns []role) {
	separator, unnamed := separatorOf(text), legend
	for cell := range split(withoutFrame(text), separator) {
		first, _, _ := strings.Cut(strings.Trim(cell, openers+closers+"*: "), " ")
		switch {
		case len(unnamed) > 0 && roleOf(first) == unnamed[0]:
			columns, unnamed = append(columns, unnamed[0]), unnamed[1:]
		case columns == nil && countFields(cell) <= 2 && !slices.Contains(legend, stepRole):
			columns = append(columns, stepRole)
		case first != "" && (len(unnamed) > 0 || separator == " "):
			return nil
		}
	}
	if legend == nil || len(unnamed) > 0 {
		return nil
	}
	return columns
}

// usualColumns returns the roles of a row that has no header.
func usualColumns(width int) []role {
	return []role{stepRole, diskRole, fromRole, toRole}[max(4-width, 0):]
}

// isContents reports whether a record is pegs and their disks, as in "A: [2, 1]" or "Peg B = 3".
func (p *recordParser) isContents(text string) bool {
	isPeg := func(t token) bool {
		return t.peg >= 0 && (t.next == ':' || t.next == '=') && (t.number < 0 || strings.Contains(text, "["))
	}
	isOther := func(t token) bool { return !isPeg(t) && t.number < 0 && t.text != p.tokens[0].text }
	first := slices.IndexFunc(p.tokens, func(t token) bool { return t.isValue() })
	return first >= 0 && isPeg(p.tokens[first]) && !slices.ContainsFunc(p.tokens[first:], isOther)
}

// A cast has, for each role, the place among the tokens of its value, or -1.
type cast [toRole + 1]int

// readMove gives each value its role, and reports whether they make exactly one move.
func (p *recordParser) readMove(rec *record) bool {
	worded, loose, ok := p.castByWords()
	roles, order := worded, usualColumns(4)
	hasLink := worded[fromRole] >= 0 || worded[toRole] >= 0
	isUnderHeader := p.header != nil && !hasLink
	if isUnderHeader {
		order = p.header
	}
	if !hasLink {
		rec.width = len(loose)
	} else if p.hasSteps && len(loose) > 0 && loose[0] == 0 && !p.tokens[1].isArrow && roles[stepRole] < 0 {
		roles[stepRole], loose = 0, loose[1:]
	}
	for _, role := range slices.Backward(order) { // The loose values take the last of the free roles.
		if roles[role] < 0 && len(loose) > 0 {
			roles[role], loose = loose[len(loose)-1], loose[:len(loose)-1]
		}
		ok = ok && (roles[role] >= 0 || !isUnderHeader)
	}
	step, disk, from, to := roles[stepRole], roles[diskRole], roles[fromRole], roles[toRole]
	if !ok || len(loose) > 0 || from < 0 || to < 0 || p.tokens[from].peg < 0 || p.tokens[to].peg < 0 {
		return false
	}
	isBareDisk := disk >= 0 && worded[diskRole] < 0 && !isUnderHeader
	switch {
	case step >= 0 && p.tokens[step].number < 0, disk >= 0 && p.tokens[disk].number < 1:
		return false
	case isBareDisk && (disk > min(from, to) || p.tokens[disk].isBeforeWord() || isOpener(p.tokens[from].next)):
		return false // The number may be anything, as in "2 disks" or "1 2 (3)".
	case !isUnderHeader && min(worded[fromRole], worded[toRole]) < 0 && (to < from || !hasLink && to > from+1):
		return false // Other words, as in "on B the top of A", may turn the move round.
	case disk >= 0:
		rec.Disk = p.tokens[disk].number
	}
	if step >= 0 && worded[stepRole] < 0 {
		rec.step, rec.hasStep = p.tokens[step].number, true
	}
	rec.From, rec.To, rec.wording = p.tokens[from].peg, p.tokens[to].peg, p.wording(rec)
	rec.mayBeStep = isBareDisk && step < 0
	rec.mayBeWords = rec.wording != "" && !isUnderHeader
	return true
}

// castByWords fills the roles that words and arrows give, and returns the places of the other values.
func (p *recordParser) castByWords() (roles cast, loose []int, ok bool) {
	roles = cast{-1, -1, -1, -1, -1}
	pending := noRole
	for i, t := range p.tokens {
		// An ordinal numbers its record, as in "3." or "Move 3:".
		isOrdinal := t.number >= 0 && i+2 < len(p.tokens) &&
			(t.next == ':' || i == 0 && strings.IndexByte(".)]", t.next) >= 0)
		switch {
		case !t.isValue() && (t.role != noRole || pending < fromRole):
			pending = t.role
			continue
		case !t.isValue():
			continue // Words may stand between "from" and its peg, but not after "disk".
		case pending >= fromRole, pending != noRole && t.number >= 0:
			if roles[pending] >= 0 {
				return roles, nil, false
			}
			roles[pending] = i
		case isOrdinal && len(loose) == 0 && roles[stepRole] < 0:
			roles[stepRole] = i
		case t.number > 0 && roleOf(t.wordAfter) == diskRole && isLetter(t.next) && !p.isNumber(i+2):
			if t.number > 1 { // This is a number of disks, as in "Move 1 disk".
				return roles, nil, false
			}
		default:
			loose = append(loose, i)
		}
		pending = noRole
	}
	return roles, loose, true
}

func (p *recordParser) isNumber(i int) bool { return i < len(p.tokens) && p.tokens[i].number >= 0 }

// wording joins the words of a move. It leaves out the label of a list, and a prompt or a "Finally,"
// in front of a move that names its disk.
func (p *recordParser) wording(rec *record) string {
	words := make([]byte, 0, maxLabel)
	isInList, mayBePrompt := strings.Contains(rec.text, "["), rec.namesDisk
	for _, t := range p.tokens {
		switch mayBePrompt = mayBePrompt && t.role < diskRole; {
		case mayBePrompt && strings.IndexByte(":,?", t.next) >= 0:
			words = words[:0]
		case t.role != noRole:
			words = append(words, byte(t.role)) // So every arrow is the same as "to".
		case !t.isValue() && !isInList:
			words = append(words, t.text...)
		}
	}
	return strings.ToLower(string(words))
}
