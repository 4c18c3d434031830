package backtrack

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/read"
)

// ParseBoard reads a board in any of these forms:
//
//	8                      a size: the empty board
//	1, 3, _, 2             the column of each row's queen; _, -1 or null if open
//	(5 7 2 6 3 1 4 8)      a position list; see Board.PositionList
//	.Q..                   a grid of Q, . and #, one row a line, boxed,
//	                       labelled or not; also CSV, Markdown and 0/1 matrices
//	n = 8; b4 d5           algebraic notation, with rank 1 at the bottom
//	8/8/8/3Q4/1Q6/8/8/8    FEN
//	{"size": 8, ...}       the form that Board.MarshalJSON writes
//	letting n = 8 ...      CSPLib's blocked, completion and diagonals files
//	{0: 1, 1: 3, ...}      a dictionary of row to column
//	n = 8; queen(1,2)      facts, which count from 1
//
// ParseBoard never guesses. It skips comments, and it skips titles and log lines where they cannot
// change the board. It refuses a text that could be read in two ways, with a [*ParseError] that
// names the line, and the field of [Parser] that would resolve the ambiguity. The text is UTF-8, or
// UTF-16 with a byte order mark.
func ParseBoard(text string) (*Board, error) {
	reading, err := Parser{}.Parse(text)
	return reading.Board, err
}

// A Parser is [ParseBoard] with options, which supply what a text does not say. If a text fits
// two forms, an option that applies to only one of them chooses that one.
type Parser struct {
	// Size gives the size of the board, for forms that do not show one. If the text does show a
	// size, the two must agree.
	Size int

	// FromZero or FromOne says whether the numbers in lists, pairs, dictionaries and facts count
	// from 0 or from 1. With FromOne, a 0 in a list is an open row.
	FromZero, FromOne bool

	// ByColumn says that a list or a dictionary gives each column's row.
	ByColumn bool

	// Queen, Blocked and Empty list the characters that stand for a queen, a blocked square and an
	// empty square in a grid. Other characters keep their usual meanings.
	Queen, Blocked, Empty string

	// Pairs is "queens" or "blocked" if the text is pairs of row and column. Reading pairs also
	// requires a size, and either FromZero or FromOne.
	Pairs string
}

// A Reading is a board that was read from a text, together with where in the text it was found.
type Reading struct {
	Board *Board   // Board is nil if the text was refused.
	Line  int      // The board starts on this line, counted from 1.
	Notes []string // Notes name the first three lines that were skipped, and count the rest.
}

// Parse reads a text that holds one board.
func (p Parser) Parse(text string) (Reading, error) {
	return finishReading(read.Only(p.readings(text, false)))
}

// All yields each board of a text in turn, or an error in place of a board that cannot be read. A
// bad board does not stop the rest. Each board is built only when its turn comes.
func (p Parser) All(text string) iter.Seq2[Reading, error] {
	return func(yield func(Reading, error) bool) {
		for reading := range p.readings(text, false) {
			if !yield(finishReading(reading)) {
				return
			}
		}
	}
}

// readings yields what the reader finds in a text, or else one error if p makes no sense.
func (p Parser) readings(text string, isAnswer bool) iter.Seq[read.Reading] {
	options := read.Options{
		Size: p.Size, FromZero: p.FromZero, FromOne: p.FromOne, ByColumn: p.ByColumn,
		Queen: p.Queen, Blocked: p.Blocked, Empty: p.Empty, Pairs: p.Pairs, IsAnswer: isAnswer,
	}
	err := cmp.Or(checkRange("the board size", p.Size, 0, MaxSize), checkInputLength(text))
	switch marksErr := options.CheckMarks(); {
	case marksErr != nil:
		err = errorf(ErrInvalid, "%v", marksErr)
	case p.FromZero && p.FromOne:
		err = errorf(ErrInvalid, "numbers cannot count both from 0 and from 1")
	case p.Pairs != "" && p.Pairs != "queens" && p.Pairs != "blocked":
		err = errorf(ErrInvalid, "pairs are queens or blocked, not %q", p.Pairs)
	}
	if err != nil {
		return slices.Values([]read.Reading{{Err: err}})
	}
	return read.All(text, options)
}

func checkInputLength(text string) error {
	if len(text) > MaxInputBytes {
		return errorf(ErrTooLarge, "the input is longer than the limit of %d bytes", MaxInputBytes)
	}
	return nil
}

// finishReading builds the board that the reader found.
func finishReading(r read.Reading) (Reading, error) {
	reading := Reading{Line: r.Line, Notes: r.Notes}
	board, err := boardWithoutQueens(&r)
	if err != nil {
		return reading, err
	}
	for i, queen := range r.Queens {
		if err := board.Place(Square{int(queen.Row), int(queen.Col)}); err != nil {
			if r.IsFromOne {
				err = fmt.Errorf("counting the list from 1 and squares from 0: %w", err)
			}
			return reading, ruleError(int(r.Lines[i]), err)
		}
	}
	reading.Board = board
	return reading, nil
}

// boardWithoutQueens returns a board with the size and the blocked squares that the reader found.
func boardWithoutQueens(r *read.Reading) (*Board, error) {
	if r.Err != nil {
		return nil, refusalError(r.Err)
	}
	board, err := NewBoard(r.Size)
	if err != nil {
		return nil, ruleError(r.Line, err)
	}
	for row, col := range r.Blocked {
		if err := board.Block(Square{row, col}); err != nil {
			return nil, ruleError(r.Line, err)
		}
	}
	return board, nil
}

// UnmarshalText replaces b with the board in text, in any form that [ParseBoard] reads. It is for
// text that a Board wrote, so # in a grid is always a blocked square, even where ParseBoard would
// find the grid ambiguous.
func (b *Board) UnmarshalText(text []byte) error {
	if err := b.checkWritable(); err != nil {
		return err
	}
	reading, err := finishReading(read.Only(read.All(string(text), read.Options{IsSaved: true})))
	if err == nil {
		*b = *reading.Board
	}
	return err
}

// UnmarshalJSON reads what [Board.MarshalJSON] writes. It also takes a size, a
// list of columns, a list of rows, or a string for [ParseBoard].
func (b *Board) UnmarshalJSON(data []byte) error { return unmarshalAsText(data, b) }

// unmarshalAsText hands a JSON value, or the content of a JSON string, to an UnmarshalText method.
// By the convention of encoding/json, null changes nothing.
func unmarshalAsText(data []byte, into encoding.TextUnmarshaler) error {
	if string(data) == "null" {
		return nil
	}
	var text string
	if bytes.HasPrefix(bytes.TrimSpace(data), []byte(`"`)) {
		if err := json.Unmarshal(data, &text); err == nil {
			data = []byte(text)
		}
	}
	return into.UnmarshalText(data)
}

// A ParseError says where and why a text could not be read as a board or as a list of moves. It
// wraps [ErrInvalid], [ErrIllegal] or [ErrTooLarge].
type ParseError struct {
	Line int   // Line counts from 1. It is 0 if no one line is at fault.
	Err  error // The text of Err names the line and the cause, but not the remedies.

	// Remedies are the ways to resolve an ambiguity without changing the text. Any one of them is
	// enough. A program can offer them to its users in its own words.
	Remedies []Remedy
}

// Error returns the text of Err, and then the remedies.
func (e *ParseError) Error() string {
	if len(e.Remedies) == 0 {
		return fmt.Sprint(e.Err)
	}
	remedies := make([]string, len(e.Remedies))
	for i, remedy := range e.Remedies {
		remedies[i] = remedy.String()
	}
	return fmt.Sprintf("%v; use %s", e.Err, strings.Join(remedies, " or "))
}

// Unwrap returns Err.
func (e *ParseError) Unwrap() error { return e.Err }

// A Remedy is an option or a call that would let a refused text be read.
type Remedy struct {
	// Name is a field of [Parser], such as "Parser.Size" or "Parser.FromOne". It is
	// "Parser.All" for a text with several boards, and "Position.SetPegNames" for
	// moves between unknown pegs.
	Name string

	// Value is what to set the field to, such as "8" or "#". It is empty for
	// a field that is a bool, and when the text does not suggest a value.
	Value string
}

// String returns the remedy as Go would write it: Parser.Size = 8.
func (r Remedy) String() string {
	switch {
	case r.Value == "":
		return r.Name
	case r.Name == "Parser.Size":
		return r.Name + " = " + r.Value
	}
	return fmt.Sprintf("%s = %q", r.Name, r.Value)
}

// refusalError converts an error from package read into a ParseError, and returns any other error
// unchanged.
func refusalError(err error) error {
	var refusal *read.Error
	if !errors.As(err, &refusal) {
		return err
	}
	kind := ErrInvalid
	if errors.Is(err, read.ErrTooLarge) {
		kind = ErrTooLarge
	}
	parseErr := &ParseError{Line: refusal.Line, Err: &kindError{kind, refusal.Text}}
	for _, remedy := range refusal.Remedies {
		parseErr.Remedies = append(parseErr.Remedies, Remedy(remedy))
	}
	return parseErr
}

// ruleError returns the ParseError for a text that could be read, but whose board breaks a rule or
// a limit.
func ruleError(line int, err error) error {
	return &ParseError{Line: line, Err: fmt.Errorf("line %d: %w", line, err)}
}
