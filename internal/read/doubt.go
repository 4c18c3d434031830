package read

// Most boards speak for themselves, and the words around them are skipped. A few rest on a
// convention that people differ on. Bare, they follow ours. With words that might state
// another convention they are refused, since the reader does not understand words.

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
)

// A convention is something that a form had to assume.
type convention uint8

const (
	noConvention     convention = iota
	countsFromZero              // A partial list would be valid from 1 too.
	squaresAreQueens            // Algebraic squares might be blocked ones.
	onesAreQueens               // So might the ones of a matrix.
	nothingIsPlaced             // A size stands alone.
	rowComesFirst               // Pairs might give the column first.
	factsArePlain               // Code around the facts might change them.
	lineIsWhole                 // A flat grid might be one row of a larger grid.
)

// An overview has the first words of each kind in a text. They count
// for all its boards, since a title or a legend may speak of them all.
type overview struct {
	words line // It has any words but the label "Queens:".
	one   line // It may say that numbers count from 1.
	code  line // It has what may be a rule or a block comment of clingo.
	block line // It is a comment that speaks of blocked squares.
	mixed line // This is the latest line that is refused because it has words and may have squares.

	boardPassages int // This many passages are more than a lone number.
}

var (
	mentionsOne = pattern(`(?i)\b(1|one)\b`)
	countsOne   = pattern(`(?i)\b(from|at|base)\W+(1|one)\b|\b(1|one)\W+(based|indexed|to)\b`)
)

// noteWords takes a title, a label, or a line of a log.
func (v *overview) noteWords(l line) {
	if !strings.ContainsFunc(l.text, unicode.IsLetter) || isQueensLabel(l.text) {
		return
	}
	v.words = cmp.Or(v.words, l)
	if v.one.number == 0 && mentionsOne().MatchString(l.text[:min(len(l.text), 1<<16)]) {
		v.one = l
	}
	isDirective := strings.HasPrefix(l.text, "#") && !strings.HasPrefix(l.text, "#show")
	if isDirective || strings.ContainsAny(l.text, "%{") || strings.Contains(l.text, ":-") {
		v.code = cmp.Or(v.code, l)
	}
}

// noteComment takes a comment, which matters only if it says "blocked", "from 1", "1-based" or the like.
func (v *overview) noteComment(l line) {
	if v.block.number == 0 && strings.Contains(strings.ToLower(l.text), "block") {
		v.block = l
	}
	if v.one.number == 0 && countsOne().MatchString(l.text[:min(len(l.text), 1<<16)]) {
		v.one = l
	}
}

func isQueensLabel(text string) bool {
	return strings.EqualFold(strings.Trim(text, spaces+`:=,;"#*`), "queens")
}

// doubt returns the reason to refuse a board that was read from some lines of a passage, if there is one.
func (d *document) doubt(b *Board, lines []line, p *passage, o *Options) error {
	first, last := lines[0], lines[len(lines)-1]
	if mixed := d.mixed.number; !b.isFull() && mixed > 0 && mixed >= p.start-1 && mixed <= last.number+1 {
		return refuse(first.number, "starts a board that line %d may add to: %s", mixed, quote(d.mixed.text))
	}
	if b.hasHashes {
		if look, other := hashesLookLike(b.Size, b.queenSquares(), b.Blocked); look != "" {
			err := refuse(first.number, "starts a grid whose # marks may not be blocked squares, since they %s", look)
			return err.settledBy(Remedy{other, "#"}, Remedy{setBlocked, "#"})
		}
	}
	switch b.restsOn {
	case countsFromZero:
		if first.labelled != nil {
			refusal := refuse(first.number, "has a label, so its numbers may count from 0 or from 1")
			return refusal.settledBy(eitherBase()...)
		}
		return mayChange(d.whole().one, "what the numbers count from", "", eitherBase()...)
	case squaresAreQueens:
		return mayChange(d.notQueens(lines, p), "what the squares are", `if they are queens, label them "Queens:"; `)
	case onesAreQueens:
		return mayChange(d.notQueens(lines, p), "what 1 means", "", Remedy{setQueen, "1"}, Remedy{setBlocked, "1"})
	case nothingIsPlaced:
		return d.doubtSize()
	case rowComesFirst:
		byLabel := doubtPairs(b, first.with(first.label()), false, o)
		return cmp.Or(doubtPairs(b, p.heading, true, o), doubtPairs(b, p.comment, false, o), byLabel)
	case factsArePlain:
		return mayChange(d.whole().code, "which facts hold", "only plain facts are read; ")
	case lineIsWhole:
		if o.Size == 0 && d.whole().boardPassages > 1 {
			return refuse(first.number, "may be a flat grid or one row of a larger grid").settledBy(sizeOf(b.Size))
		}
	}
	return nil
}

// mayChange refuses a board because of some words, unless there are none.
func mayChange(words line, what, advice string, remedies ...Remedy) error {
	if words.number == 0 {
		return nil
	}
	keep := keepRemark
	if commentStart(startOf(words.text), &Options{}) == 0 {
		keep = "if it is only a remark, remove it"
	}
	return refuse(words.number, "may say %s: %s (%s%s)", what, quote(words.text), advice, keep).settledBy(remedies...)
}

func (d *document) doubtSize() error {
	return mayChange(d.whole().words, "that the board is not empty", "write out any queens and blocked squares; ")
}

// notQueens returns the words that put a board's queens in doubt, or no line if there are none.
func (d *document) notQueens(lines []line, p *passage) line {
	for _, l := range lines {
		if label := l.label(); strings.ContainsFunc(label, unicode.IsLetter) && !isQueensLabel(label) {
			return l.with(label)
		}
	}
	isLabelled := isQueensLabel(lines[0].label())
	switch {
	case p.comment.number > 0 && !isQueensLabel(p.comment.text) && (!isLabelled || len(lines) > 1):
		return p.comment
	case isLabelled, isQueensLabel(p.heading.text), isQueensLabel(p.comment.text):
		return line{}
	}
	return cmp.Or(p.heading, d.whole().words, d.whole().block)
}

// doubtPairs refuses pairs if some words above them may give their numbers another order or meaning.
func doubtPairs(b *Board, words line, isHeading bool, o *Options) error {
	text := strings.ToLower(startOf(words.text))
	row, column := strings.Index(text, "row"), strings.Index(text, "col")
	namesBoth := row >= 0 && column >= 0
	isHeader := isHeading && !namesBoth && countFields(text) == 2 && !strings.ContainsAny(text, ":=?"+digits)
	isOtherKind := strings.Contains(text, "block") || isHeading && countFields(text) == 1 && !isQueensLabel(text)
	switch {
	case namesBoth && column < row, isHeader:
		return mayChange(words, "that the column comes first", "put the row first, and remove the line; ")
	case o.Pairs == "queens" && isOtherKind && !b.isFull():
		return mayChange(words, "that the pairs are not queens", "", Remedy{setPairs, "blocked"})
	case o.Pairs == "blocked" && isQueensLabel(text):
		return mayChange(words, "that the pairs are queens", "", Remedy{setPairs, "queens"})
	}
	return nil
}

// DoubtsGrid reports whether a board would be refused as a grid, because of where its # marks are.
func DoubtsGrid(size int, queens []Square, blocked iter.Seq2[int, int]) bool {
	look, _ := hashesLookLike(size, queens, blocked)
	return look != ""
}

// hashesLookLike describes a suspicious pattern of blocked squares, and names the
// option that gives # its other meaning. It returns "" for an ordinary pattern.
func hashesLookLike(size int, queens []Square, blocked iter.Seq2[int, int]) (look, option string) {
	// These count, for each color, the squares that have no queen and those that are blocked.
	free, marked := [2]int{(size*size + 1) / 2, size * size / 2}, [2]int{}
	for _, s := range queens {
		free[(s.Row+s.Col)%2]--
	}
	var firstFew []Square
	for row, col := range blocked {
		marked[(row+col)&1]++
		if len(firstFew) <= size {
			firstFew = append(firstFew, Square{int32(row), int32(col)})
		}
	}
	switch {
	case size < 4, isSolution(size, queens):
	case isSolution(size, firstFew):
		return "would be a solution", setQueen
	case marked == free:
		return "are on every square without a queen", setEmpty
	case marked == [2]int{free[0], 0}, marked == [2]int{0, free[1]}:
		return "are on every square of one color", setEmpty
	}
	return "", ""
}
