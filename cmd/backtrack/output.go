package main

import (
	"bufio"
	"io"
	"sync"
	"time"
)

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

func (w *promptWriter) write(text string) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer == nil {
		w.timer = time.AfterFunc(20*time.Millisecond, func() {
			if w.flush() != nil {
				w.onError()
			}
		})
	}
	_, err := w.buffer.WriteString(text)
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
