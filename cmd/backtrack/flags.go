package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// flags is a FlagSet that accepts flags both before and after the other arguments.
type flags struct {
	*flag.FlagSet
	console console
	help    string
}

func (c console) newFlags(name, help string) flags {
	f := flags{flag.NewFlagSet(name, flag.ContinueOnError), c, help}
	f.SetOutput(io.Discard)
	return f
}

// parse sets the flags and returns the other arguments.
func (f flags) parse(args []string) ([]string, error) {
	named, others := f.separate(args)
	err := f.Parse(named)
	if errors.Is(err, flag.ErrHelp) {
		if err := f.printHelp(); err != nil {
			return nil, err
		}
		return nil, flag.ErrHelp
	}
	if err != nil {
		return nil, f.usageError("%v", err)
	}
	if f.console.system == "windows" {
		return expandWildcards(others), nil
	}
	return others, nil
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
func (f flags) separate(args []string) (named, others []string) {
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

func (f flags) takesValue(arg string) bool {
	defined := f.Lookup(strings.TrimLeft(arg, "-"))
	if defined == nil {
		return false
	}
	_, isSwitch := defined.Value.(interface{ IsBoolFlag() bool })
	return !isSwitch
}

func (f flags) printHelp() error {
	var defaults strings.Builder
	f.SetOutput(&defaults)
	f.PrintDefaults()
	if defaults.Len() == 0 {
		return f.console.print(f.help)
	}
	return f.console.print(f.help + "\nFlags:\n" + defaults.String())
}

func (f flags) usageError(format string, args ...any) error {
	return badInput(`%s; see "backtrack %s -h"`, fmt.Sprintf(format, args...), f.Name())
}

func (f flags) isSet(name string) bool {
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
func (f flags) refuseWith(name string, others ...string) error {
	for _, other := range others {
		if f.isSet(other) {
			return f.usageError("-%s cannot be used with -%s", other, name)
		}
	}
	return nil
}

// oneOf defines a flag whose value must be one of the given words. The first word is the default.
func (f flags) oneOf(name, about string, words ...string) *string {
	chosen := words[0]
	f.oneOfVar(&chosen, name, about, words...)
	return &chosen
}

// oneOfVar is like oneOf, but stores the word in chosen, and only if the flag is given.
func (f flags) oneOfVar(chosen *string, name, about string, words ...string) {
	list := strings.Join(words, ", ")
	f.Func(name, fmt.Sprintf("%s\n(one of %s; default %s)", about, list, words[0]), func(word string) error {
		if !slices.Contains(words, word) {
			return fmt.Errorf("choose from %s", list)
		}
		*chosen = word
		return nil
	})
}

func (f flags) format(formats ...string) *string {
	return f.oneOf("format", "print the output as `FORMAT`", formats...)
}

func (f flags) timeout() *time.Duration {
	var timeout time.Duration
	f.Func("timeout", "stop after `DURATION`, such as 90s or 2h (default none)", func(text string) error {
		duration, err := time.ParseDuration(text)
		if err != nil || duration < 0 {
			return errors.New("give a duration such as 90s or 2h")
		}
		timeout = duration
		return nil
	})
	return &timeout
}

// isNumber reports whether arg is a whole number, however large.
func isNumber(arg string) bool {
	digits := strings.TrimPrefix(arg, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

// workersVar defines the -workers flag, whose help gives the default in words. The value is at least
// 1, and at most the number of CPU cores.
func (f flags) workersVar(workers *int, byDefault string) {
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
