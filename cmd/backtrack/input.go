package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/halt"
)

const aboutBoard = `BOARD is a size, a file, or - for standard input. A file may hold a list of
columns (1, 3, _, _), a grid (Q for a queen, . for an empty square, # for a
blocked one), JSON, algebraic notation, FEN, facts such as queen(1,2), or a
CSPLib instance. Any line that is skipped is reported on standard error.
`

var readingFlags = []string{"size", "base", "by-column", "queen", "blocked", "empty", "pairs"}

// defineReading defines the flags that say how to read a file whose text is ambiguous.
func (f *flags) defineReading() {
	const (
		aboutBase = "read rows and columns as numbered from `0|1`; with 1, a 0 in a list means\n" +
			"a row without a queen"
		aboutPairs = "read BOARD as (row, column) pairs of kind `queens|blocked`, which list\n" +
			"the queens or the blocked squares; needs -base and a board size"
	)
	f.Func("size", "read the board as having size `N`, for a file that does not show its size", f.setSize)
	f.Func("base", aboutBase, f.setBase)
	f.BoolVar(&f.parser.ByColumn, "by-column", false, "read a list as the row of each column's queen")
	f.StringVar(&f.parser.Queen, "queen", "", "in a grid, read the characters in `MARKS` as queens")
	f.StringVar(&f.parser.Blocked, "blocked", "", "in a grid, read the characters in `MARKS` as blocked squares")
	f.StringVar(&f.parser.Empty, "empty", "", "in a grid, read the characters in `MARKS` as empty squares")
	f.Func("pairs", aboutPairs, f.setPairs)
}

func (f *flags) setSize(text string) error {
	size, err := strconv.Atoi(text)
	if err != nil || size < 1 || size > backtrack.MaxSize {
		return fmt.Errorf("give a number from 1 to %d", backtrack.MaxSize)
	}
	f.parser.Size = size
	return nil
}

func (f *flags) setBase(text string) error {
	if text != "0" && text != "1" {
		return errors.New("give 0 or 1")
	}
	f.parser.FromZero = text == "0"
	f.parser.FromOne = text == "1"
	return nil
}

func (f *flags) setPairs(text string) error {
	if text != "queens" && text != "blocked" {
		return errors.New("choose from queens, blocked")
	}
	f.parser.Pairs = text
	return nil
}

// board reads the single board that arg stands for, and prints the parser's notes on standard
// error.
func (f *flags) board(ctx context.Context, arg string) (*backtrack.Board, error) {
	answers, err := f.read(ctx, arg, func(text string) readings {
		reading, err := f.parser.Parse(text)
		return only(backtrack.Answer{Board: reading.Board, Notes: reading.Notes}, err)
	})
	if err != nil {
		return nil, err
	}
	return slices.Collect(answers)[0].Board, nil
}

// readings yields each board of a text, or an error in place of a board that cannot be read. A
// board is given as an Answer, so that check can share this code with the commands that accept only
// legal boards.
type readings = iter.Seq2[backtrack.Answer, error]

func (f *flags) parseBoards(text string) readings {
	return func(yield func(backtrack.Answer, error) bool) {
		for reading, err := range f.parser.All(text) {
			if !yield(backtrack.Answer{Board: reading.Board, Line: reading.Line, Notes: reading.Notes}, err) {
				return
			}
		}
	}
}

// read returns an iterator over the boards that arg stands for. It first parses them all, to
// check for errors and to print the first few notes. It keeps only the text, since the boards may
// be many and large, and the iterator parses that text again.
func (f *flags) read(ctx context.Context, arg string, parse func(string) readings) (iter.Seq[backtrack.Answer], error) {
	if isNumber(arg) {
		board, err := emptyBoard(arg)
		return slices.Values([]backtrack.Answer{{Board: board}}), err
	}
	name := inputName(arg)
	notes := noteLog{console: f.console}
	checked, err := halt.Await(ctx, 0, func() (readings, error) {
		text, err := f.console.readText(arg, io.Discard)
		if err != nil {
			return nil, err
		}
		answers := parse(text)
		for answer, err := range answers {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			notes.add(name, answer.Notes)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", name, f.withFlagAdvice(err))
			}
		}
		notes.end(name + ": the input")
		return answers, nil
	})
	return func(yield func(backtrack.Answer) bool) {
		// The first pass found no error, so this pass ignores errors.
		checked(func(answer backtrack.Answer, _ error) bool { return yield(answer) })
	}, explainStop(err, "while reading "+name)
}

// A noteLog prints the first few notes of the parser, and counts the rest.
type noteLog struct {
	console console
	seen    uint64
}

const maxNoteLines = 5

func (l *noteLog) add(where string, notes []string) {
	for _, note := range notes {
		l.seen++
		if l.seen <= maxNoteLines {
			l.console.note(where, note)
		}
	}
}

// end says how many notes were not printed, and names the place that has them.
func (l *noteLog) end(place string) {
	if l.seen > maxNoteLines {
		l.console.say("note: " + place + " has " + plural(l.seen-maxNoteLines, "more note"))
	}
}

func only(answer backtrack.Answer, err error) readings {
	return func(yield func(backtrack.Answer, error) bool) { yield(answer, err) }
}

func emptyBoard(number string) (*backtrack.Board, error) {
	size, err := strconv.Atoi(number)
	if err != nil {
		return nil, badInput("the board size is %s; it must be from 0 to %d", number, backtrack.MaxSize)
	}
	return backtrack.NewBoard(size)
}

// readText returns the text of a file or of standard input. It also copies the text to seen as the
// text arrives.
func (c console) readText(arg string, seen io.Writer) (string, error) {
	source, err := c.open(arg)
	if err != nil {
		return "", badInput("BOARD is neither a size nor a file to read: %w", err)
	}
	defer source.Close() //nolint:errcheck // The file is only read.
	// Reading one byte past the limit is enough to make the parser reject the input as too long.
	limited := io.LimitReader(source, backtrack.MaxInputBytes+1)
	var text strings.Builder
	if _, err := io.Copy(io.MultiWriter(&text, seen), limited); err != nil {
		return "", inputError{err}
	}
	return text.String(), nil
}

func (c console) open(arg string) (io.ReadCloser, error) {
	if arg == "-" {
		return io.NopCloser(c.in), nil
	}
	// On Windows, the error from reading a directory does not say that it is one.
	if info, err := os.Stat(arg); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a directory", arg)
	}
	return os.Open(arg)
}

// boardTitle returns the name of a board for the title of a picture.
func boardTitle(arg string, board *backtrack.Board) string {
	if isNumber(arg) || arg == "-" {
		return fmt.Sprintf("N=%d", board.Size())
	}
	return filepath.Base(arg)
}

func inputName(arg string) string {
	if arg == "-" {
		return "standard input"
	}
	return arg
}
