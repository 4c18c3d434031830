package read

import (
	"cmp"
	"errors"
	"fmt"
)

// A reader is one board's lines, and what the forms share while they read it. Its
// Size is also set by the text.
type reader struct {
	settings
	form    form
	body    []line
	sizes   []line // that state the size
	skipped []line // prose, labels and comments
	caption int32  // the last line to say that queens follow

	board    Builder
	started  bool
	misfits  bool // the stated size is not that of the board
	sizeLine line // where the size was stated; its number is 0 if nowhere
	doubts   []string
}

func (r *reader) doubt(format string, args ...any) {
	r.doubts = append(r.doubts, fmt.Sprintf(format, args...))
}

func (r *reader) firstLine() int32 {
	for _, l := range r.body {
		if !isBlank(l) {
			return l.number
		}
	}
	return r.sizeLine.number
}

func (r *reader) read() *Error {
	var fault *Error
	errors.As(r.readBoard(), &fault)
	return fault
}

func (r *reader) readBoard() error {
	for _, l := range r.sizes {
		r.doubtSecondSize(l)
		size, _, err := sizeIn(l)
		if err == nil {
			err = r.stateSize(l, size)
		}
		if err != nil {
			return err
		}
	}
	body := filled(r.body)
	if err := r.checkProse(body); err != nil {
		return err
	}
	switch {
	case len(body) == 1 && r.Pairs == "" && countItems(head(body[0].text)) <= 4 && hasThousands(body[0].text):
		return body[0].fail(dropSeparator)
	case len(body) > 0 && r.form.keepsTabs:
		return r.form.read(r, r.body)
	case len(body) > 0:
		return r.form.read(r, body)
	case r.sizeLine.number > 0:
		return r.startStated(r.sizeLine, false)
	case len(r.skipped) > 0 && hasThousands(r.skipped[0].text):
		return r.skipped[0].fail(dropSeparator)
	case len(r.skipped) > 0:
		return r.skipped[0].unknownForm()
	}
	return &Error{Text: "the input is empty: give a size, a list of columns or a grid", Cause: ErrNoBoard}
}

// doubtSecondSize notes a size that would start another board, were several expected.
func (r *reader) doubtSecondSize(l line) {
	if r.sizeLine.number == 0 {
		return
	}
	isBeyondTheBoard := r.sizeLine.number < r.firstLine() && l.number > r.body[len(r.body)-1].number
	if isBeyondTheBoard || !confirms(l, r.sizeLine) {
		r.doubt("line %d gives the size again, and is not read as a board of its own", l.number)
	}
}

func (r *reader) hasSize() bool { return r.Size > 0 || r.sizeLine.number > 0 }

func (r *reader) stateSize(l line, size int) error {
	switch {
	case r.sizeLine.number > 0 && size != r.Size:
		return l.fail("gives the size as %d, but line %d gave %d", size, r.sizeLine.number, r.Size)
	case r.hasSize() && size != r.Size:
		return l.fail("gives the size as %d, but -size is %d", size, r.Size)
	}
	r.Size = size
	r.sizeLine = l
	return nil
}

// start begins a board whose own shape gives its size.
func (r *reader) start(at line, size int, dense bool) error {
	switch {
	case r.sizeLine.number > 0 && r.Size != size:
		r.misfits = true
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

// A square is a queen or a block, in the numbers of its text.
type square struct {
	line, row, col int32
	isBlocked      bool
}

func (l line) square(row, col int, isBlocked bool) square {
	return square{l.number, int32(row), int32(col), isBlocked}
}

// place starts a board of the stated size, and adds squares that count from base.
func (r *reader) place(at line, squares []square, base int) error {
	if err := r.startStated(at, false); err != nil {
		return err
	}
	for _, s := range squares {
		put := r.board.Queen
		if s.isBlocked {
			put = r.board.Block
		}
		row, col := int(s.row)-base, int(s.col)-base
		err := put(row, col)
		if err == nil {
			continue
		}
		err = line{number: s.line}.blameItem(fmt.Sprintf("%d,%d counted from %d", s.row, s.col, base), err)
		if min(row, col) < 0 || max(row, col) >= r.Size {
			return advise(err, "see -base and -size")
		}
		return err
	}
	return nil
}

// partsAt reports whether a blank line ends a board that could also go on after it.
func (s settings) partsAt(next line) bool { return s.several && next.afterBlank }

// endsSquares reports whether a board that is a run of squares ends before a line.
func (s settings) endsSquares(next line) bool {
	return s.partsAt(next) || isLoneNumber(next) || s.several && isEmptyRow(next)
}

// doubtBlank notes a blank line that would have ended the board, were several expected.
func (r *reader) doubtBlank(lines []line) {
	if n := countUntil(lines, func(l line) bool { return l.afterBlank }); n < len(lines) {
		r.doubt("the squares before line %d and those from there on are read as one board", lines[n].number)
	}
}
