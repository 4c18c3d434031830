// Package read turns boards and lists of moves, as a person or a program wrote
// them, into queens, blocked squares and moves. It has four stages:
//
//	decode   bytes to plain text (decode.go)
//	lex      text to tokens (lex.go)
//	segment  lines to blocks, each a heading, a size and a body (segment.go)
//	forms    a table of the ways to write a board, with a file for each (forms.go)
//
// What is skipped is noted, and what could be read in two ways is refused or noted.
// A list of moves (moves.go) is decoded the same way, and read as a stream.
package read

import (
	"errors"
	"fmt"
	"iter"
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
	Cause error  // the Builder's error if it was one, ErrTooLong or ErrNoBoard
}

// ErrNoBoard is the Cause of an Error for a text that is blank, or lists no solutions.
var ErrNoBoard = errors.New("no board")

func (e *Error) Error() string { return e.Text }

// A Reading is the outcome for one board.
type Reading[B Builder] struct {
	Board B
	Line  int // where it starts
	Notes []string
	Err   *Error

	hasForm bool // it is written as a board, though it may break the rules
}

// TakeEach ends the error for a text with several boards.
const TakeEach = "-each takes them in turn"

// All yields each board of text, or at least one error.
func All[B Builder](text string, o Options, newBuilder func() B) iter.Seq[Reading[B]] {
	return readings(text, settings{Options: o, several: true}, newBuilder)
}

// One reads a text that must hold one board.
func One[B Builder](text string, o Options, newBuilder func() B) Reading[B] {
	var first Reading[B]
	isFirst := true
	for reading := range readings(text, settings{Options: o}, newBuilder) {
		if !isFirst && !reading.hasForm {
			return reading
		}
		if !isFirst {
			text := fmt.Sprintf("there is more than one board, the second on line %d: %s", reading.Line, TakeEach)
			return Reading[B]{Line: first.Line, Err: &Error{Line: reading.Line, Text: text}}
		}
		if !reading.hasForm {
			return reading
		}
		first = reading
		isFirst = false
	}
	return first
}

// Settings are the options, and what the caller expects.
type settings struct {
	Options

	// Where a text could be one board or two, it is two only if several are expected.
	several bool
}

func readings[B Builder](text string, s settings, newBuilder func() B) iter.Seq[Reading[B]] {
	return func(yield func(Reading[B]) bool) {
		blocks, err := segment(plain(text, s.marks()), s)
		if err != nil {
			yield(Reading[B]{Err: err})
			return
		}
		isFirst := true
		for r := range boardsOf(blocks, s) {
			unread := *r
			outcomes := []Reading[B]{readInto(newBuilder(), r)}
			mayPart := s.several && r.misfits && (!isFirst || r.sizeLine.number > r.firstLine())
			if mayPart {
				if apart := unread.apartFromSize(); apart != nil {
					outcomes = []Reading[B]{readInto(newBuilder(), apart[0]), readInto(newBuilder(), apart[1])}
				}
			}
			for _, outcome := range outcomes {
				if !yield(outcome) {
					return
				}
			}
			isFirst = false
		}
	}
}

func readInto[B Builder](board B, r *reader) Reading[B] {
	r.board = board
	reading := Reading[B]{Board: board, Err: r.read()}
	reading.Line = int(r.firstLine())
	reading.hasForm = reading.Err == nil || r.started && reading.Err.Cause != nil
	if reading.hasForm {
		reading.Notes = append(noteSkipped(r.skipped, len(r.skipped)), r.doubts...)
	}
	return reading
}
