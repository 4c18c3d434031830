package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"sync"
	"syscall"
	"time"

	"github.com/backtrack/backtrack/internal/draw"
)

func (c console) print(text string) error {
	_, err := io.WriteString(c.out, text)
	return err
}

func (c console) logf(format string, args ...any) {
	_, _ = fmt.Fprintf(c.log, format, args...) // there is nowhere left to report a failure
}

func (c console) note(where, note string) { c.logf("backtrack: note: %s: %s\n", where, note) }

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
