package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/backtrack/backtrack/internal/draw"
)

func (c console) print(text string) error {
	_, err := io.WriteString(c.out, text)
	return err
}

// printf writes on standard output. If the write fails, dispatch stops the command and reports it.
func (c console) printf(format string, args ...any) { _, _ = fmt.Fprintf(c.out, format, args...) }

func (c console) logf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.log, format, args...) // There is nowhere left to report a failure.
}

// say writes a message on standard error.
func (c console) say(message string) { c.logf("backtrack: %s\n", c.harmless(message)) }

func (c console) note(where, note string) { c.say("note: " + where + ": " + note) }

// harmless returns a message as one line that cannot send commands to a terminal. If the message
// includes a command-line argument that has a control character, such as an odd file name, that
// argument is quoted. Any other control character is escaped.
func (c console) harmless(message string) string {
	for _, arg := range c.args {
		if strings.HasPrefix(arg, "-") && strings.Contains(arg, "=") {
			_, arg, _ = strings.Cut(arg, "=")
		}
		if strings.ContainsFunc(arg, isControl) {
			message = strings.ReplaceAll(message, arg, strconv.Quote(arg))
		}
	}
	var text strings.Builder
	for char := range strings.SplitSeq(message, "") {
		if strings.ContainsFunc(char, isControl) {
			char = strings.Trim(strconv.Quote(char), `"`)
		}
		text.WriteString(char)
	}
	return text.String()
}

// isControl reports whether c is a control character, a mark that changes the direction of text, or
// the replacement for a byte that is not valid UTF-8.
func isControl(c rune) bool {
	return unicode.In(c, unicode.Cc, unicode.Bidi_Control) || c == utf8.RuneError
}

func plural(n uint64, noun string) string { return draw.Plural(n, noun) }

// isClosedPipe reports whether err means that the program reading the output has closed the pipe.
// Windows reports this with its own error numbers instead of EPIPE.
func isClosedPipe(system string, err error) bool {
	const (
		errorBrokenPipe = syscall.Errno(109)
		errorNoData     = syscall.Errno(232)
	)
	if errors.Is(err, syscall.EPIPE) {
		return true
	}
	return system == "windows" && (errors.Is(err, errorBrokenPipe) || errors.Is(err, errorNoData))
}

// A promptWriter is a buffered writer that flushes itself 20 ms after a write. It is fast when
// solutions come in a flood, and still shows a lone solution promptly.
type promptWriter struct {
	mu      sync.Mutex
	buffer  *bufio.Writer
	timer   *time.Timer // timer is not nil while text is waiting to be flushed.
	onError func()      // onError is called if a write or a flush fails.
}

func (w *promptWriter) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer == nil {
		w.timer = time.AfterFunc(20*time.Millisecond, func() {
			if err := w.flush(); err != nil {
				w.onError()
			}
		})
	}
	n, err := w.buffer.Write(text)
	if err != nil {
		w.onError()
	}
	return n, err
}

// flush writes what is waiting, and returns the first error of any write.
func (w *promptWriter) flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil {
		w.timer.Stop()
		w.timer = nil
	}
	return w.buffer.Flush()
}
