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

const aboutBoard = `BOARD is a size, a file, or - for standard input. A file may hold a list of
columns (1, 3, _, _), a grid (Q for a queen, . for an empty square, # for a
blocked one), JSON, algebraic notation, FEN, facts such as queen(1,2), or a
CSPLib instance. Any line that is skipped is reported on standard error.
`

var readingFlags = []string{"size", "base", "by-column", "queen", "blocked", "empty", "pairs"}

// An input reads the boards named on the command line, following the flags in readingFlags.
type input struct {
	flags
	parser backtrack.Parser
}

// input defines the flags that say how to read a file whose text is ambiguous.
func (f flags) input() *input {
	in := &input{flags: f}
	const (
		aboutBase = "read rows and columns as numbered from `0|1`; with 1, a 0 in a list means\n" +
			"a row without a queen"
		aboutPairs = "read BOARD as (row, column) pairs of kind `queens|blocked`, which list\n" +
			"the queens or the blocked squares; needs -base and a board size"
	)
	f.Func("size", "read the board as having size `N`, for a file that does not show its size", in.setSize)
	f.Func("base", aboutBase, in.setBase)
	f.BoolVar(&in.parser.ByColumn, "by-column", false, "read a list as the row of each column's queen")
	f.StringVar(&in.parser.Queen, "queen", "", "in a grid, read the characters in `MARKS` as queens")
	f.StringVar(&in.parser.Blocked, "blocked", "", "in a grid, read the characters in `MARKS` as blocked squares")
	f.StringVar(&in.parser.Empty, "empty", "", "in a grid, read the characters in `MARKS` as empty squares")
	f.Func("pairs", aboutPairs, in.setPairs)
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

// checkUsed returns an error if one of the readingFlags is set but there is no file to read.
func (in *input) checkUsed(args []string) error {
	isFile := func(arg string) bool { return !isNumber(arg) }
	if slices.ContainsFunc(args, isFile) {
		return nil
	}
	for _, name := range readingFlags {
		if in.isSet(name) {
			return in.usageError("-%s says how to read a file, but no BOARD is a file", name)
		}
	}
	return nil
}

// one returns the only BOARD argument, or an error if there is not exactly one.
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

// board reads the single board that arg stands for, and prints the parser's notes on standard
// error.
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

// asAnswer converts a Reading to an Answer, so that check and the subcommands that accept only
// legal boards can share the code that reads files.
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

// readMany returns an iterator over the boards that arg stands for. It first parses them all, to
// check for errors and to print the first few notes. It keeps only the text, since the boards may
// be many and large, and the iterator parses that text again.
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
		c.notes = append(c.notes, "the input has "+plural(c.moreNotes, "more note"))
	}
	for _, note := range c.notes {
		in.console.note(inputName(arg), note)
	}
	answers := func(yield func(backtrack.Answer) bool) {
		// The first pass found no error, so this pass ignores errors.
		c.answers(func(answer backtrack.Answer, _ error) bool { return yield(answer) })
	}
	return answers, explainStop(err, "while reading "+inputName(arg))
}

// refusal adds to a parse error the name of the file, and the flags that would fix the error.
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
