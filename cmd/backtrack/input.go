package main

import (
	"cmp"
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
)

const aboutBoard = `BOARD is a size, a file, or - for standard input. A file holds a list of columns
(1, 3, _, _), a grid of Q . and #, JSON, algebraic notation, FEN, facts such as
queen(1,2), or a CSPLib file. Lines that are skipped are noted on standard error.
`

var readingFlags = []string{"size", "base", "by-column", "queen", "blocked", "empty", "pairs"}

// An input reads boards as the flags say.
type input struct {
	flags
	parser backtrack.Parser
}

// input defines the flags that say what a text leaves open.
func (f flags) input() *input {
	in := &input{flags: f}
	f.Func("size", "the size `N` of the board, for a form that does not show it", in.setSize)
	f.Func("base", "the numbers in BOARD count from `0|1`; from 1, a 0 in a list is an open row", in.setBase)
	f.BoolVar(&in.parser.ByColumn, "by-column", false, "a list gives each column's row")
	f.StringVar(&in.parser.Queen, "queen", "", "the `marks` that are queens in a grid")
	f.StringVar(&in.parser.Blocked, "blocked", "", "the `marks` that are blocked squares in a grid")
	f.StringVar(&in.parser.Empty, "empty", "", "the `marks` that are empty squares in a grid")
	f.Func("pairs", "BOARD is pairs of row and column, which are `queens|blocked`; needs -base and a size", in.setPairs)
	return in
}

func (in *input) setSize(text string) error {
	size, err := strconv.Atoi(text)
	if err != nil || size < 1 || size > backtrack.MaxSize {
		return fmt.Errorf("give a number from 1 to %d", backtrack.MaxSize)
	}
	in.parser.Size = size
	return nil
}

func (in *input) setBase(text string) error {
	if text != "0" && text != "1" {
		return errors.New("give 0 or 1")
	}
	in.parser.FromZero = text == "0"
	in.parser.FromOne = text == "1"
	return nil
}

func (in *input) setPairs(text string) error {
	if text != "queens" && text != "blocked" {
		return errors.New("choose from queens, blocked")
	}
	in.parser.Pairs = text
	return nil
}

// checkUsed refuses these flags if there is no text to read.
func (in *input) checkUsed(args []string) error {
	isFile := func(arg string) bool { return !isNumber(arg) }
	if slices.ContainsFunc(args, isFile) {
		return nil
	}
	for _, name := range readingFlags {
		if in.isSet(name) {
			return in.usageError("-%s says how to read a file, and no BOARD is one", name)
		}
	}
	return nil
}

// one returns the BOARD of a command that takes one.
func (in *input) one(args []string) (string, error) {
	if len(args) != 1 {
		return "", in.usageError("give one BOARD (a size, a file or -), not %d", len(args))
	}
	return args[0], in.checkUsed(args)
}

func (in *input) parseOne(args []string) (string, error) {
	others, err := in.parse(args)
	if err != nil {
		return "", err
	}
	return in.one(others)
}

// board reads the one board that arg stands for, and prints the notes.
func (in *input) board(ctx context.Context, arg string) (*backtrack.Board, error) {
	answer, err := in.readOne(ctx, arg, in.parseBoard)
	return answer.Board, err
}

func (in *input) parseBoard(text string) (backtrack.Answer, error) {
	reading, err := in.parser.Parse(text)
	return asAnswer(reading), err
}

func (in *input) parseBoards(text string) iter.Seq2[backtrack.Answer, error] {
	return func(yield func(backtrack.Answer, error) bool) {
		for reading, err := range in.parser.All(text) {
			if !yield(asAnswer(reading), err) {
				return
			}
		}
	}
}

// asAnswer lets the commands that need legal boards share their reading with check.
func asAnswer(r backtrack.Reading) backtrack.Answer {
	return backtrack.Answer{Board: r.Board, Line: r.Line, Notes: r.Notes}
}

type (
	parserOfOne  func(text string) (backtrack.Answer, error)
	parserOfMany func(text string) iter.Seq2[backtrack.Answer, error]
)

func (in *input) readOne(ctx context.Context, arg string, parse parserOfOne) (backtrack.Answer, error) {
	if isNumber(arg) {
		board, err := emptyBoard(arg)
		return backtrack.Answer{Board: board}, err
	}
	answer, err := await(ctx, func() (backtrack.Answer, error) {
		text, err := in.console.readText(arg, io.Discard)
		if err != nil {
			return backtrack.Answer{}, err
		}
		answer, err := parse(text)
		return answer, in.refusal(arg, err)
	})
	for _, note := range answer.Notes {
		in.console.note(inputName(arg), note)
	}
	return answer, explainStop(err, "while reading "+inputName(arg))
}

// readMany checks that no board of arg is refused, and prints the first few notes. It keeps
// only the text, since the boards may be many and large. The iterator reads them again.
func (in *input) readMany(ctx context.Context, arg string, parse parserOfMany) (iter.Seq[backtrack.Answer], error) {
	if isNumber(arg) {
		board, err := emptyBoard(arg)
		return slices.Values([]backtrack.Answer{{Board: board}}), err
	}
	type checked struct {
		answers   iter.Seq2[backtrack.Answer, error]
		notes     []string
		moreNotes uint64
	}
	c, err := await(ctx, func() (c checked, _ error) {
		text, err := in.console.readText(arg, io.Discard)
		if err != nil {
			return c, err
		}
		c.answers = parse(text)
		for answer, err := range c.answers {
			shown := min(len(answer.Notes), maxNoteLines-len(c.notes))
			c.notes = append(c.notes, answer.Notes[:shown]...)
			c.moreNotes += uint64(len(answer.Notes) - shown)
			if err := cmp.Or(in.refusal(arg, err), ctx.Err()); err != nil {
				return c, err
			}
		}
		return c, nil
	})
	if c.moreNotes > 0 {
		c.notes = append(c.notes, "and "+plural(c.moreNotes, "more note"))
	}
	for _, note := range c.notes {
		in.console.note(inputName(arg), note)
	}
	answers := func(yield func(backtrack.Answer) bool) {
		c.answers(func(answer backtrack.Answer, _ error) bool { return yield(answer) }) // None is refused.
	}
	return answers, explainStop(err, "while reading "+inputName(arg))
}

// refusal names the file that an error of the reader is about, and the flags that would settle it.
func (in *input) refusal(arg string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", inputName(arg), in.withFlagAdvice(err))
}

func only(answer backtrack.Answer, err error) iter.Seq2[backtrack.Answer, error] {
	return func(yield func(backtrack.Answer, error) bool) { yield(answer, err) }
}

func emptyBoard(number string) (*backtrack.Board, error) {
	size, err := strconv.Atoi(number)
	if err != nil {
		return nil, badInput("the board size is %s; it must be from 0 to %d", number, backtrack.MaxSize)
	}
	return backtrack.NewBoard(size)
}

// readText returns the text of a file or of standard input. It copies it to seen as it comes.
func (c console) readText(arg string, seen io.Writer) (string, error) {
	source, err := c.open(arg)
	if err != nil {
		return "", badInput("BOARD is neither a size nor a file to read: %w", err)
	}
	defer source.Close() //nolint:errcheck // only read
	// One byte too many is enough for the parser to refuse.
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
	if info, err := os.Stat(arg); err == nil && info.IsDir() { // Windows would not say so
		return nil, fmt.Errorf("%s is a directory", arg)
	}
	return os.Open(arg)
}

// boardTitle names a board in a picture.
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
