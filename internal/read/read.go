// Package read turns boards, as a person or a program wrote them, into queens
// and blocked squares.
//
// A clean-up (clean.go) removes what carries no meaning: the encoding, line ends
// and look-alike characters. A scan (scan.go) tells the lines of a board from
// sizes, labels and prose (prose.go). Those lines go to the one reader whose form
// they have. If that fails, or a boundary stands among them, the text is taken for
// a log or for several boards (split.go). What could be read two ways is refused
// or noted.
package read

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
)

// Options say what a text leaves open. The messages call them by their flags.
type Options struct {
	Size                  int
	FromZero, FromOne     bool
	ByColumn              bool
	Queen, Blocked, Empty string
	Pairs                 string // "", "queens" or "blocked"
}

func (o Options) hasBase() bool { return o.FromZero || o.FromOne }
func (o Options) marks() string { return o.Queen + o.Blocked + o.Empty }

// base returns what numbers count from, given what the text suggests.
func (o Options) base(seemsFromOne bool) int {
	if o.FromOne || seemsFromOne && !o.FromZero {
		return 1
	}
	return 0
}

// A Builder receives a board as it is read. Its errors end the reading.
type Builder interface {
	// Start comes first. Dense says that the text can cover every square.
	Start(size int, dense bool) error
	Queen(row, col int) error
	Block(row, col int) error
}

// An Error is the reason that a text is no board.
type Error struct {
	Line  int    // from 1, or 0 if no one line is at fault
	Text  string // the whole message
	Cause error  // the Builder's error if it was one, or ErrTooLong
}

func (e *Error) Error() string { return e.Text }

func (e *Error) cause() error { return cmp.Or(e, new(Error)).Cause }

// A Reading is the outcome for one board.
type Reading[B Builder] struct {
	Board B
	Line  int // where it starts
	Notes []string
	Err   *Error

	hasForm bool // it is written as a board, though it may break the rules
}

// All yields each board of text, or at least one error.
func All[B Builder](text string, o Options, newBuilder func() B) iter.Seq[Reading[B]] {
	return func(yield func(Reading[B]) bool) { readAll(text, o, newBuilder, yield) }
}

// One reads a text that must hold one board.
func One[B Builder](text string, o Options, newBuilder func() B) Reading[B] {
	var pieces []Reading[B]
	whole := readAll(text, o, newBuilder, func(piece Reading[B]) bool {
		pieces = append(pieces, piece)
		return len(pieces) < 2
	})
	switch {
	case len(pieces) == 1 && !errors.Is(pieces[0].Err.cause(), ErrTooLong):
		return pieces[0]
	case len(pieces) == 2 && pieces[0].hasForm && pieces[1].hasForm:
		second := pieces[1].Line
		whole.Notes, whole.Err = nil, &Error{Line: second, Text: fmt.Sprintf("there is more than one board, the second on line %d: -each takes them in turn", second)}
	}
	return whole
}

// readAll yields the boards, and returns the reading of the whole text as one.
func readAll[B Builder](text string, o Options, newBuilder func() B, yield func(Reading[B]) bool) Reading[B] {
	lines, err := scan(plain(text, o), o)
	whole := Reading[B]{Err: err}
	if err == nil {
		whole = readLines(lines, o, newBuilder())
	}
	if whole.hasForm && !hasBoundary(lines, whole.Err != nil) {
		lines = nil
	}
	// What reads as one board is several only if the first two pieces read as well.
	var held []Reading[B]
	isSplit := false
	for piece := range withHeadings(split(lines, o)) {
		if held = append(held, readLines(piece, o, newBuilder())); whole.hasForm && !isSplit {
			if !held[len(held)-1].hasForm {
				break
			} else if len(held) < 2 {
				continue
			}
		}
		if isSplit = true; slices.ContainsFunc(held, func(r Reading[B]) bool { return !yield(r) }) {
			break
		}
		held = held[:0]
	}
	if !isSplit {
		yield(whole)
	}
	return whole
}

func readLines[B Builder](lines []line, o Options, board B) Reading[B] {
	if lines == nil {
		return Reading[B]{Err: tooLong()}
	}
	r := &reader{Options: o, board: board}
	reading := Reading[B]{Board: board}
	errors.As(r.read(lines), &reading.Err)
	reading.Line, reading.Notes = int(cmp.Or(r.first, r.sizeLine.number)), append(noteSkipped(r.skipped), r.doubts...)
	if reading.hasForm = reading.Err == nil || r.started && reading.Err.Cause != nil; !reading.hasForm {
		reading.Notes = nil
	}
	return reading
}

// A reader holds what the readers of the forms share. Its Size is also set by the text.
type reader struct {
	Options
	board       Builder
	started     bool
	first, last int32  // the board's lines
	caption     int32  // the last line to say that queens follow
	sizeLine    line   // where the size was stated; number 0 if nowhere
	skipped     []line // prose, labels and comments
	doubts      []string
}

func (r *reader) doubt(format string, args ...any) {
	r.doubts = append(r.doubts, fmt.Sprintf(format, args...))
}

func (r *reader) read(lines []line) error {
	lines, err := r.setAside(lines)
	if err != nil {
		return err
	}
	body := filled(lines)
	if len(body) > 1 && r.sizeLine.number == 0 && r.startsWithSize(lines) {
		if err := r.stateSize(body[0], body[0].text, ""); err != nil {
			return err
		}
		lines, body = lines[1:], body[1:]
	}
	if len(body) > 0 {
		r.first, r.last = body[0].number, body[len(body)-1].number
	}
	if err := r.checkProse(body); err != nil {
		return err
	}
	switch {
	case len(body) == 0 && r.sizeLine.number > 0:
		return r.startStated(r.sizeLine, false)
	case len(body) == 0 && len(r.skipped) > 0 && hasThousands(r.skipped[0].text):
		return r.skipped[0].fail(dropSeparator)
	case len(body) == 0 && len(r.skipped) > 0:
		return r.skipped[0].fail("is not a board in any known form: %s", short(r.skipped[0].text))
	case len(body) == 0:
		return &Error{Text: "the input is empty: give a size, a list of columns or a grid"}
	}

	switch table := labelledTable(lines); {
	case table != nil && r.Pairs == "":
		return r.readGrid(table)
	case len(body) == 1 && r.Pairs == "" && hasThousands(body[0].text):
		return body[0].fail(dropSeparator)
	case slices.ContainsFunc(body, func(l line) bool { return l.kind == object }):
		return r.readJSON(body)
	case isCSPLib(body[0]):
		return r.readCSPLib(body)
	case isFacts(body[0].text):
		return r.readFacts(body)
	case r.isDictionary(body):
		return r.readDictionary(body)
	case r.Pairs != "":
		return r.readPairs(body)
	case len(body) > 1 && isPosition().MatchString(head(body[0].text)):
		return body[1].fail("follows a position, and moves are not played: give the position alone")
	case isFEN(body):
		return r.readFEN(body[0])
	case isAlgebraic(body):
		return r.readAlgebraic(body)
	case isList(body, r.Options):
		return r.readList(body, lines[0].text)
	}
	return r.readGrid(lines)
}

// setAside takes the size and what is skipped out of lines, and returns the rest.
// Prose in the middle stays, for a reader to refuse.
func (r *reader) setAside(lines []line) ([]line, error) {
	isFilled := func(l line) bool { return isBoard(l) && !isBlank(l) }
	if !slices.ContainsFunc(lines, isFilled) {
		isFilled = isBoard
	}
	// The board takes in the lines of tabs around it, which may be blank rows.
	from, to := len(lines), len(lines)
	if first := slices.IndexFunc(lines, isFilled); first >= 0 {
		for from = first; !isFilled(lines[to-1]); {
			to--
		}
		for from > 0 && lines[from-1].kind == data {
			from--
		}
		for to < len(lines) && lines[to].kind == data {
			to++
		}
	}
	for i, l := range lines {
		switch {
		case l.kind == size:
			match := statedSize().FindStringSubmatch(l.text)
			if err := r.stateSize(l, match[1]+match[3], match[2]+match[4]); err != nil {
				return nil, err
			}
		case l.kind == caption && i < from && strings.Contains(strings.ToLower(l.text), "queen"):
			r.caption = l.number
		case l.kind == comment, l.kind == label, l.kind == prose && (i < from || i >= to):
			r.skipped = append(r.skipped, l)
		}
	}
	isAside := func(l line) bool { return !isBoard(l) && l.kind != prose }
	if lines = lines[from:to]; slices.ContainsFunc(lines, isAside) {
		lines = slices.DeleteFunc(slices.Clone(lines), isAside)
	}
	return lines, nil
}

// startsWithSize reports whether the first line is a number on its own that is
// not the start of a column of numbers, a row of a matrix, or column labels.
func (r *reader) startsWithSize(lines []line) bool {
	first, second := strings.TrimSpace(lines[0].text), filled(lines[1:2])
	return isDigits(first) && first[0] != '0' && (len(first) < 3 || len(first) != len(lines)-1) && len(second) == 1 &&
		(countTokens(second...) > 1 || !isList(second, r.Options) || r.Size == len(lines)-1 && first == fmt.Sprint(r.Size))
}

func (r *reader) stateSize(l line, rows, cols string) error {
	size, err := l.integer(rows)
	switch {
	case err != nil:
		return err
	case cols != "" && cols != rows:
		return l.fail("gives the size as %sx%s, but a board is square", rows, cols)
	case r.sizeLine.number > 0 && size != r.Size:
		return l.fail("gives the size as %d, but line %d gave %d", size, r.sizeLine.number, r.Size)
	case r.hasSize() && size != r.Size:
		return l.fail("gives the size as %d, but -size is %d", size, r.Size)
	}
	r.Size, r.sizeLine = size, l
	return nil
}

func (r *reader) hasSize() bool { return r.Size > 0 || r.sizeLine.number > 0 }

// start begins a board whose own shape gives its size.
func (r *reader) start(at line, size int, dense bool) error {
	switch {
	case r.sizeLine.number > 0 && r.Size != size:
		return r.sizeLine.fail("gives the size as %d, but the board from line %d has %d rows", r.Size, at.number, size)
	case r.hasSize() && r.Size != size && size == 2:
		return at.fail("starts a board of 2 rows, but -size is %d; %s", r.Size, sayPairs)
	case r.hasSize() && r.Size != size:
		return at.fail("starts a board of %d rows, but -size is %d", size, r.Size)
	}
	err := r.board.Start(size, dense)
	r.started = err == nil
	return at.blame(err)
}

// startStated begins a board whose size must have been stated.
func (r *reader) startStated(at line, dense bool) error {
	if !r.hasSize() {
		return at.fail(`needs the size of the board, which is not given: add a line such as "n = 8", or give -size`)
	}
	return r.start(cmp.Or(r.sizeLine, at), r.Size, dense)
}
