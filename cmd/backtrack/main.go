// Backtrack solves, counts and draws N-Queens boards and the Tower of Hanoi.
// Run "backtrack -h" for its commands.
package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/term"

	"github.com/backtrack/backtrack"
)

const overview = `Backtrack solves, counts and draws N-Queens boards and the Tower of Hanoi.

Usage:
  backtrack report          compare strategies by the size of their searches
  backtrack solve BOARD     find one solution, or all of them
  backtrack check BOARD     say whether an arrangement is a solution, or why not
  backtrack trace BOARD     show the search tree
  backtrack estimate BOARD  estimate the size of the search tree by sampling
  backtrack generate N      make random boards and puzzles
  backtrack count BOARD     count the solutions, using every CPU core
  backtrack merge FILE...   add up the parts of a count
  backtrack hanoi DISKS     solve the Tower of Hanoi
  backtrack version         describe this build and the hardware it can use

` + aboutBoard + `
Run "backtrack COMMAND -h" for a command's flags.

Exit status:
  0  the command succeeded
  1  there is no solution, or the answer that was checked is wrong
  2  the input or the usage is wrong
  3  a limit, a timeout or a signal stopped the command early
  4  the command failed for another reason
`

const (
	exitDone = iota
	exitNoSolution
	exitBadInput
	exitStopped
	exitFailure
)

// A verdict is an error that reports a negative result: the board has no solution, or the answer
// that was checked is wrong. It gives exit status 1.
type verdict string

func (v verdict) Error() string { return string(v) }

const errNoSolution = verdict("there is no solution")

var errStopped = errors.New("stopped early")

// An inputError is a fault in the arguments, or in a file that they name.
type inputError struct{ error }

func (e inputError) Unwrap() error { return e.error }

func badInput(format string, args ...any) error { return inputError{fmt.Errorf(format, args...)} }

// A console holds the arguments and the standard streams of one run of the command.
type console struct {
	args        []string
	in          io.Reader
	out, log    io.Writer
	signaled    context.Context // signaled ends when a signal arrives. It is nil if none can.
	system      string          // system is the operating system, as in runtime.GOOS.
	outIsScreen bool
	logWidth    func() int // logWidth returns the terminal's width. It is nil if log is not a terminal.
}

func main() {
	c := newConsole(onSignal(), os.Stdin, os.Stdout, os.Stderr)
	os.Exit(c.run(os.Args[1:]))
}

func newConsole(signaled context.Context, in, out, log *os.File) console {
	c := console{
		in:          in,
		out:         &unstuckWriter{w: out, signaled: signaled},
		log:         &unstuckWriter{w: log, signaled: signaled},
		system:      runtime.GOOS,
		signaled:    signaled,
		outIsScreen: term.IsTerminal(int(out.Fd())),
	}
	if term.IsTerminal(int(log.Fd())) {
		c.logWidth = func() int {
			width, _, _ := term.GetSize(int(log.Fd())) // The width is 0 if it is unknown.
			return cmp.Or(max(width, 0), 80)
		}
	}
	return c
}

func (c console) run(args []string) int {
	if len(args) == 0 {
		c.logf("%s", overview)
		return exitBadInput
	}
	c.args = args
	c.signaled = cmp.Or(c.signaled, context.Background())
	err := c.dispatch(args[0], args[1:])
	if err == nil || isClosedPipe(runtime.GOOS, err) {
		return exitDone
	}
	c.say(err.Error())
	return exitStatus(err)
}

// A command is a subcommand of backtrack.
type command struct {
	help   string
	boards arity
	define func(*flags) action // define defines the command's own flags.
}

// An arity says how many BOARD arguments a command takes.
type arity int

const (
	noBoards arity = iota
	oneBoard       // With -each, the command takes one or more.
	anyBoards
)

// An action does the work of a command, given the arguments that are not flags.
type action func(ctx context.Context, args []string) error

var commands = map[string]command{
	"report":   {reportHelp, anyBoards, defineReport},
	"solve":    {solveHelp, oneBoard, defineSolve},
	"check":    {checkHelp, oneBoard, defineCheck},
	"trace":    {traceHelp, oneBoard, defineTrace},
	"estimate": {estimateHelp, oneBoard, defineEstimate},
	"generate": {generateHelp, noBoards, defineGenerate},
	"count":    {countHelp, oneBoard, defineCount},
	"merge":    {mergeHelp, noBoards, func(f *flags) action { return f.merge }},
	"hanoi":    {hanoiHelp, noBoards, defineHanoi},
	"version":  {versionHelp, noBoards, func(f *flags) action { return f.version }},
}

func (c console) dispatch(name string, args []string) error {
	switch name {
	case "-version", "--version":
		name = "version"
	case "help", "-h", "-help", "--help":
		if len(args) > 0 && args[0] != "-h" {
			return c.dispatch(args[0], []string{"-h"})
		}
		return c.print(overview)
	}
	command, ok := commands[name]
	if !ok {
		return badInput(`there is no command %q; run "backtrack -h" for the list`, name)
	}

	// The command's context ends on a signal, at the timeout, or when the output fails. The output's
	// error then takes precedence over the command's own, so a command need not check its writes.
	ctx, stop := context.WithCancel(c.signaled)
	defer stop()
	out := &promptWriter{buffer: bufio.NewWriterSize(c.out, 1<<16), onError: stop}
	c.out = out
	err := c.newFlags(name).execute(ctx, command, args)
	return cmp.Or(out.flush(), err)
}

func exitStatus(err error) int {
	switch {
	case errors.As(err, new(verdict)):
		return exitNoSolution
	case errors.Is(err, errStopped):
		return exitStopped
	case errors.As(err, new(inputError)):
		return exitBadInput
	case errors.Is(err, errors.ErrUnsupported) && !errors.As(err, new(syscall.Errno)): // The build has no devices.
		return exitBadInput
	}
	inputFaults := []error{
		backtrack.ErrInvalid,
		backtrack.ErrIllegal,
		backtrack.ErrTooLarge,
		backtrack.ErrMismatch,
		backtrack.ErrIncomplete,
	}
	for _, kind := range inputFaults {
		if errors.Is(err, kind) {
			return exitBadInput
		}
	}
	return exitFailure
}
