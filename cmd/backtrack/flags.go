package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/backtrack/backtrack"
)

// flags is a FlagSet that accepts flags both before and after the other arguments. It also holds
// the values of the flags that several commands have in common.
type flags struct {
	*flag.FlagSet
	console console
	parser  backtrack.Parser // parser follows the readingFlags.
	timeout time.Duration
	format  *string
	each    bool
}

// forever is the timeout of a command that has none.
const forever = time.Duration(math.MaxInt64)

func (c console) newFlags(name string) *flags {
	f := &flags{FlagSet: flag.NewFlagSet(name, flag.ContinueOnError), console: c, timeout: forever}
	f.SetOutput(io.Discard)
	return f
}

// execute defines the flags of a command, parses args, and runs the command.
func (f *flags) execute(ctx context.Context, command command, args []string) error {
	run := command.define(f)
	if command.boards != noBoards {
		f.defineReading()
	}
	named, others := f.separate(args)
	if err := f.Parse(named); errors.Is(err, flag.ErrHelp) {
		return f.printHelp(command.help)
	} else if err != nil {
		return f.usageError("%v", err)
	}
	if f.console.system == "windows" {
		others = expandWildcards(others)
	}
	if err := f.checkBoards(command.boards, others); err != nil {
		return err
	}
	if f.each { // The timeout then applies to each board separately.
		return run(ctx, others)
	}
	ctx, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()
	return run(ctx, others)
}

// checkBoards returns an error if the BOARD arguments do not suit the command and its flags.
func (f *flags) checkBoards(wanted arity, boards []string) error {
	isFile := func(arg string) bool { return !isNumber(arg) }
	reading := slices.IndexFunc(readingFlags, f.isSet)
	switch {
	case f.each && len(boards) == 0:
		return f.usageError("-each needs at least one BOARD")
	case f.each && f.isSet("format") && *f.format != "json":
		return f.usageError("-each prints JSON, so it cannot be used with -format %s", *f.format)
	case !f.each && wanted == oneBoard && len(boards) != 1:
		return f.usageError("give one BOARD (a size, a file or -), not %d", len(boards))
	case wanted != noBoards && reading >= 0 && !slices.ContainsFunc(boards, isFile):
		return f.usageError("-%s says how to read a file, but no BOARD is a file", readingFlags[reading])
	}
	return nil
}

// expandWildcards expands * and ? in file names, which Unix shells do and Windows shells do not. A
// pattern that matches no file is kept, so that a later error message can name it.
func expandWildcards(args []string) (expanded []string) {
	isHidden := func(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }
	for _, arg := range args {
		var matches []string
		if strings.ContainsAny(arg, "*?") {
			// On Windows a bracket is an ordinary character in a file name.
			matches, _ = filepath.Glob(strings.ReplaceAll(arg, "[", "[[]"))
		}
		if !isHidden(arg) {
			matches = slices.DeleteFunc(matches, isHidden)
		}
		if len(matches) == 0 {
			matches = []string{arg}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// separate splits args into the flags with their values, and the other arguments. A FlagSet alone
// would stop parsing at the first argument that is not a flag.
func (f *flags) separate(args []string) (named, others []string) {
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			return named, append(others, args[i+1:]...)
		case len(arg) < 2 || arg[0] != '-' || isNumber(arg):
			others = append(others, arg)
		case f.takesValue(arg) && i+1 < len(args):
			named = append(named, arg, args[i+1])
			i++
		default:
			named = append(named, arg)
		}
	}
	return named, others
}

func (f *flags) takesValue(arg string) bool {
	defined := f.Lookup(strings.TrimLeft(arg, "-"))
	if defined == nil {
		return false
	}
	_, isSwitch := defined.Value.(interface{ IsBoolFlag() bool })
	return !isSwitch
}

func (f *flags) printHelp(help string) error {
	var defaults strings.Builder
	f.SetOutput(&defaults)
	f.PrintDefaults()
	if defaults.Len() == 0 {
		return f.console.print(help)
	}
	return f.console.print(help + "\nFlags:\n" + defaults.String())
}

func (f *flags) usageError(format string, args ...any) error {
	return badInput(`%s; see "backtrack %s -h"`, fmt.Sprintf(format, args...), f.Name())
}

func (f *flags) isSet(name string) bool {
	set := false
	f.Visit(func(given *flag.Flag) {
		if given.Name == name {
			set = true
		}
	})
	return set
}

// refuseWith returns an error if any of the other flags is set. The caller has already checked that
// the named flag is set.
func (f *flags) refuseWith(name string, others ...string) error {
	for _, other := range others {
		if f.isSet(other) {
			return f.usageError("-%s cannot be used with -%s", other, name)
		}
	}
	return nil
}

// oneOfVar defines a flag whose value must be one of the given words. The help names the first word
// as the default, but chosen changes only if the flag is given.
func (f *flags) oneOfVar(chosen *string, name, about string, words ...string) {
	list := strings.Join(words, ", ")
	f.Func(name, fmt.Sprintf("%s\n(one of %s; default %s)", about, list, words[0]), func(word string) error {
		if !slices.Contains(words, word) {
			return fmt.Errorf("choose from %s", list)
		}
		*chosen = word
		return nil
	})
}

// defineFormat defines the -format flag. The first format is the default.
func (f *flags) defineFormat(formats ...string) {
	chosen := formats[0]
	f.format = &chosen
	f.oneOfVar(f.format, "format", "print the output as `FORMAT`", formats...)
}

func (f *flags) defineTimeout() {
	f.Func("timeout", "stop after `DURATION`, such as 90s or 2h (default none)", func(text string) error {
		duration, err := time.ParseDuration(text)
		if err != nil || duration < 0 {
			return errors.New("give a duration such as 90s or 2h")
		}
		f.timeout = cmp.Or(duration, forever)
		return nil
	})
}

// isNumber reports whether arg is a whole number, however large.
func isNumber(arg string) bool {
	digits := strings.TrimPrefix(arg, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

// workersVar defines the -workers flag, whose help gives the default in words. The value is at least
// 1, and at most the number of CPU cores.
func (f *flags) workersVar(workers *int, byDefault string) {
	cores := runtime.GOMAXPROCS(0)
	*workers = cores
	about := "use at most `N` CPU cores; the results do not depend on N\n(default " + byDefault + ")"
	f.Func("workers", about, func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 0 {
			return fmt.Errorf("the number of workers is %s; give a whole number that is at least 0", text)
		}
		*workers = min(cmp.Or(n, cores), cores)
		return nil
	})
}
