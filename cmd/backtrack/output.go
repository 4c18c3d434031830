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

func (c console) logf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.log, format, args...) // there is nowhere left to report a failure
}

// say writes a message on standard error.
func (c console) say(message string) { c.logf("backtrack: %s\n", c.harmless(message)) }

func (c console) note(where, note string) { c.say("note: " + where + ": " + note) }

// harmless keeps a message to one line that cannot steer a terminal. Any argument in it that has a
// control character, such as the name of a file, is quoted. Other control characters are escaped.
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

// isControl includes bytes that are not UTF-8, and the marks that turn the direction of a text.
func isControl(c rune) bool {
	return unicode.In(c, unicode.Cc, unicode.Bidi_Control) || c == utf8.RuneError
}

func plural(n uint64, noun string) string { return draw.Plural(n, noun) }

// isClosedPipe reports whether the reader of the output has gone. Windows has no EPIPE.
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

// A promptWriter buffers a flood of solutions, yet shows a lone one at once.
type promptWriter struct {
	mu      sync.Mutex
	buffer  *bufio.Writer
	timer   *time.Timer // set while text is waiting
	onError func()      // told of a failure that no call is there to return
}

func newPromptWriter(w io.Writer, onError func()) *promptWriter {
	return &promptWriter{buffer: bufio.NewWriterSize(w, 1<<16), onError: onError}
}

func (w *promptWriter) write(text []byte) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer == nil {
		w.timer = time.AfterFunc(20*time.Millisecond, func() {
			if err := w.flush(); err != nil {
				w.onError()
			}
		})
	}
	_, err := w.buffer.Write(text)
	return err
}

func (w *promptWriter) flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil {
		w.timer.Stop()
		w.timer = nil
	}
	return w.buffer.Flush()
}
