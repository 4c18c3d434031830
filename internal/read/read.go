// Package read turns boards and lists of moves, as a person or a program wrote
// them, into plain data. It never guesses: a text has one reading, or it is refused.
//
// A text of boards goes through five steps.
//
//	decode.go   Bytes become plain text.
//	line.go     Each line is a part of a board, a size, a comment, or words.
//	passage.go  The lines that belong together become a passage.
//	choose.go   Every form is tried on a passage, and those that fit must agree.
//	doubt.go    A board that rests on a convention is refused if words may change it.
//
// Each form has a file of its own. A list of moves is a stream, which moves.go reads.
package read

import (
	"errors"
	"fmt"
	"iter"

	"github.com/backtrack/backtrack/internal/legal"
)

// The reader applies these limits before a board is built.
const (
	MaxSize     = legal.MaxSize
	MaxGridSize = 4000

	maxLines   = 8_000_000 // Blank lines do not count.
	maxSkipped = 500_000   // This many skipped lines may wait for the board that they belong to.
)

// Options say what a text leaves open. The first fields are those of backtrack.Parser.
type Options struct {
	Size                  int
	FromZero, FromOne     bool
	ByColumn              bool
	Queen, Blocked, Empty string
	Pairs                 string // Pairs is "", "queens" or "blocked".

	IsAnswer bool // The text is handed in as a solution, so a lone number is no size.
	IsSaved  bool // The library wrote the text, so # is always a blocked square.
}

func (o *Options) hasBase() bool { return o.FromZero || o.FromOne }

// base returns what numbers count from: what the options say, or else what is usual for the form.
func (o *Options) base(usual int) int {
	switch {
	case o.FromOne:
		return 1
	case o.FromZero:
		return 0
	}
	return usual
}

// A Reading is a board, or the error that takes its place.
type Reading struct {
	Board
	Line  int      // The board starts on this line.
	Notes []string // Notes list the lines that were skipped.
	Err   error    // Err is nil or an *Error.

	piece    []line // These are the lines that a form has read.
	lastLine int32
}

func refused(err *Error) Reading { return Reading{Line: err.Line, Err: err, lastLine: int32(err.Line)} }

// Only returns the reading of a text that must hold one board.
func Only(readings iter.Seq[Reading]) (first Reading) {
	for reading := range readings {
		if reading.Err != nil {
			return reading
		}
		if first.Line > 0 {
			text := fmt.Sprint("there is more than one board, the second on line ", reading.Line)
			return refused(&Error{Line: reading.Line, Text: text, Remedies: []Remedy{{Name: callAll}}})
		}
		first = reading
	}
	return first
}

// All yields each board of a text as it is read, or at least one error.
func All(text string, o Options) iter.Seq[Reading] {
	return func(yield func(Reading) bool) {
		d := document{text: Plain(text, o.marks()), o: &o}
		// Each reading waits for the next, since the last one also gets the notes on the lines below it.
		var waiting *Reading
		for reading := range d.readings {
			if waiting != nil && !yield(d.withNotes(*waiting, waiting.lastLine)) {
				return
			}
			waiting = &reading
		}
		yield(d.withNotes(*waiting, maxValue))
	}
}

// withNotes takes the skipped lines up to the last, names the first few, and counts the rest.
func (d *document) withNotes(r Reading, last int32) Reading {
	const mostNamed = 3
	count := 0
	for ; count < len(d.skipped) && d.skipped[count].number <= last; count++ {
		if l := d.skipped[count]; count < mostNamed && r.Err == nil {
			r.Notes = append(r.Notes, fmt.Sprintf("line %d is skipped: %s", l.number, quote(l.text)))
		}
	}
	if count > mostNamed && r.Err == nil {
		const format = "in all, %d lines are skipped, the last of them line %d"
		r.Notes = append(r.Notes, fmt.Sprintf(format, count, d.skipped[count-1].number))
	}
	d.skipped = d.skipped[count:]
	return r
}

// whole returns the overview of the whole text. While a part of the text
// is still unread, that takes a pass of its own, which is made only once.
func (d *document) whole() *overview {
	if d.surveyed == nil {
		scout := document{text: d.text, o: d.o}
		for range scout.passages {
			scout.skipped = nil
		}
		d.surveyed = &scout.overview
	}
	return d.surveyed
}

// readings yields the boards of every passage, and then a refusal for each number that is not accounted for.
func (d *document) readings(yield func(Reading) bool) {
	var numbers ledger
	record := func(r Reading) bool {
		numbers.count(&r)
		return yield(r)
	}
	for p := range d.passages {
		switch {
		case p.isLoneNumber && d.whole().boardPassages > 0:
			number, _ := value(loneDigits(p.lines[0]))
			numbers.add(p.start, number, true)
		case p.lines == nil && p.err == nil && d.whole().hasUnsized: // Otherwise the size is an empty board.
			numbers.add(p.start, p.size, false)
		case !d.read(p, numbers.justAbove(), record):
			return
		}
	}
	numbers.close(yield)
}

// read yields the boards of one passage, or at least one error, and reports whether more are
// wanted. If the boards need a size, they take the number just above them, unless that is 0.
func (d *document) read(p passage, numberAbove int, yield func(Reading) bool) bool {
	o := *d.o
	switch {
	case p.err != nil:
		return yield(refused(p.err))
	case p.size != noSize && o.Size != 0 && o.Size != p.size:
		return yield(refused(refuse(p.start, "gives the size as %d, but a size of %d is asked for", p.size, o.Size)))
	case p.lines == nil:
		return yield(Reading{Board: Board{Size: p.size}, Line: int(p.start), Err: d.doubtSize(p.size),
			lastLine: p.start})
	case p.size == 0:
		return yield(refused(refuse(p.start, "gives the size as 0, but there are squares")))
	case mayBeNumbered(&p, o.Size):
		return yield(refused(refuse(p.lines[0].number, "may start with the number of its list: write 1: or remove it")))
	}
	o.Size = max(o.Size, p.size)
	isFirst := true
	for reading := range choose(p.lines, &o) {
		if isFirst && numberAbove > 0 && errors.Is(reading.Err, errNoSize) {
			p.size = numberAbove
			return d.read(p, 0, yield)
		}
		if isFirst {
			reading.Line, isFirst = int(p.start), false
		}
		if reading.Err == nil {
			reading.Err = d.doubt(&reading.Board, reading.piece, &p, &o)
		}
		if !yield(reading) {
			return false
		}
	}
	return true
}
