package read

// Most boards speak for themselves, and the words around them are skipped. A few rest on a
// convention that people differ on. Without remarks, such a board is read by this package's
// convention. Beside words that might state another, it is refused, since the reader cannot understand them.

import (
	"cmp"
	"iter"
	"strings"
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
	hashesAreBlocked            // The # marks of a grid without queens might be the queens.
)

func isQueensLabel(text string) bool {
	return strings.EqualFold(strings.Trim(text, spaces+`:=,;"#*`), "queens")
}

// doubt returns the reason to refuse a board that was read from some lines of a passage, if there is one.
func (d *document) doubt(b *Board, lines []line, p *passage, o *Options) error {
	first := lines[0]
	remark := func() line { return notATitle(b.Size, d.whole().remarks...) }
	if b.hasHashes {
		if look, other := HashesLookLike(b.Size, b.Queens, b.Blocked); look != "" {
			err := refuse(first.number, "starts a grid whose # marks may not be blocked squares, since they %s", look)
			return err.settledBy(Remedy{other, "#"}, Remedy{setBlocked, "#"})
		}
	}
	if !b.isFull() && d.whole().square.number > 0 {
		return mayChange(d.whole().square, "that the board has more than it shows", "")
	}
	switch b.restsOn {
	case countsFromZero:
		if first.index() > 0 {
			refusal := refuse(first.number, "has an index, so its numbers may count from 0 or from 1")
			return refusal.settledBy(eitherBase()...)
		}
		return mayChange(remark(), "what the numbers count from", "", eitherBase()...)
	case hashesAreBlocked:
		return mayChange(remark(), "what # means", "", Remedy{setQueen, "#"}, Remedy{setBlocked, "#"})
	case squaresAreQueens:
		return mayChange(d.notQueens(lines, p, b.Size), "what the squares are",
			`if they are queens, label them "Queens:"; `)
	case onesAreQueens:
		return mayChange(d.notQueens(lines, p, b.Size), "what 1 means", "", Remedy{setQueen, "1"},
			Remedy{setBlocked, "1"})
	case nothingIsPlaced:
		return d.doubtSize(b.Size)
	case rowComesFirst:
		byLabel := doubtPairs(b, first.with(first.label), false, o)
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
	const format = "may say %s: %s (%sif it is only a remark, remove it)"
	return refuse(words.number, format, what, quote(words.text), advice).settledBy(remedies...)
}

func (d *document) doubtSize(size int) error {
	remark := cmp.Or(notATitle(size, d.whole().remarks...), d.whole().square)
	return mayChange(remark, "that the board is not empty", "write out any queens and blocked squares; ")
}

var announcesBoard = pattern(`(?i)^(\PL*$|` + titleNouns + `)`)

// notQueens returns the remark that puts a board's queens in doubt, or the zero line if there is none.
// Words that end in a colon announce the squares, so they have to start with the noun of a title. The
// label "Queens:" outweighs the remarks that stand elsewhere in the text.
func (d *document) notQueens(lines []line, p *passage, size int) line {
	isLabelled := isQueensLabel(lines[0].label)
	var nearby []line
	for _, l := range lines {
		nearby = append(nearby, l.with(l.label))
	}
	if !isLabelled {
		nearby = append(nearby, p.heading)
	}
	for _, l := range nearby {
		if strings.HasSuffix(l.text, ":") && !isQueensLabel(l.text) && !announcesBoard().MatchString(l.text) {
			return l
		}
	}
	if !isLabelled || len(lines) > 1 {
		nearby = append(nearby, p.comment)
	}
	if !isLabelled && !isQueensLabel(p.heading.text) {
		nearby = append(nearby, d.whole().remarks...)
	}
	return notATitle(size, nearby...)
}

// doubtPairs refuses pairs if some words above them may give their numbers another order or meaning.
func doubtPairs(b *Board, words line, isHeading bool, o *Options) error {
	text := strings.ToLower(startOf(words.text))
	row, column := strings.Index(text, "row"), strings.Index(text, "col")
	namesBoth := row >= 0 && column >= 0
	isOddHeading := isHeading && notATitle(b.Size, words).number > 0
	isHeader := isOddHeading && !namesBoth && countFields(text) == 2 && !strings.ContainsAny(text, ":=?"+digits)
	isOtherKind := strings.Contains(text, "block") || isOddHeading && countFields(text) == 1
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

// HashesLookLike describes a pattern of blocked squares for which a grid is refused, and names the
// option that gives # its other meaning. It returns "" for an ordinary pattern.
func HashesLookLike(size int, queens []Square, blocked iter.Seq2[int, int]) (look, option string) {
	// These count, for each color, the squares that have no queen and those that are blocked.
	free, marked := [2]int{(size*size + 1) / 2, size * size / 2}, [2]int{}
	for _, s := range queens {
		free[(s.Row+s.Col)%2]--
	}
	for row, col := range blocked {
		marked[(row+col)&1]++
	}
	switch {
	case size < 4, isSolution(size, queens):
	case marked[0]+marked[1] == size && areLegal(size, blocked):
		return "would be a solution", setQueen
	case marked == free:
		return "are on every square without a queen", setEmpty
	case marked == [2]int{free[0], 0}, marked == [2]int{0, free[1]}:
		return "are on every square of one color", setEmpty
	}
	return "", ""
}
