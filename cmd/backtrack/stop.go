package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/backtrack/backtrack"
)

// onSignal returns a context that ends on SIGINT, SIGTERM or SIGHUP.
func onSignal() context.Context {
	if runtime.GOARCH == "wasm" { // which has no signals
		return context.Background()
	}
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	const hangUp = syscall.Signal(1) // not every system has the name SIGHUP
	// Under nohup it is ignored, and must stay so.
	if !signal.Ignored(hangUp) {
		signals = append(signals, hangUp)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// A later signal kills, in case this one finds the command stuck on a disk.
	// Not at once: some senders signal both the process and its group.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return ctx
}

// interruptible returns a context that ends on a signal, or after a timeout other than 0.
func (c console) interruptible(timeout time.Duration) (context.Context, context.CancelFunc) {
	signaled := cmp.Or(c.signaled, context.Background())
	if timeout == 0 {
		return context.WithCancel(signaled)
	}
	return context.WithTimeout(signaled, timeout)
}

// An unstuckWriter waits a second in all for its reader, once a signal has come.
type unstuckWriter struct {
	w        io.Writer
	signaled context.Context
	waited   atomic.Int64 // since then, in nanoseconds
}

var errStuck = fmt.Errorf("%w by a signal, with output that was not read in time", errStopped)

func (u *unstuckWriter) Write(p []byte) (written int, _ error) {
	const pipeSize = 1 << 16 // so that the time before a signal is not held against the reader
	for chunk := range slices.Chunk(p, pipeSize) {
		n, err := u.writeChunk(chunk)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}

func (u *unstuckWriter) writeChunk(p []byte) (int, error) {
	const patience = time.Second
	left := patience - time.Duration(u.waited.Load())
	if left <= 0 {
		return 0, errStuck
	}
	ctx, cancel := outlasting(u.signaled, left)
	defer cancel()
	began, wasSignaled := time.Now(), u.signaled.Err() != nil
	n, err := await(ctx, func() (int, error) { return u.w.Write(p) })
	if errors.Is(err, context.Canceled) {
		u.waited.Add(int64(patience))
		return 0, errStuck
	}
	if wasSignaled {
		u.waited.Add(int64(time.Since(began)))
	}
	return n, err
}

// within is context.WithTimeout, for which 0 is no timeout.
func within(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, timeout)
}

// outlasting returns a context that ends some time after ctx does.
func outlasting(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.Background())
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return later, func() {
		stop()
		cancel()
	}
}

// await returns what work does, unless ctx ends first. It is for work that cannot
// be interrupted, such as a read from a pipe, and that the command can leave behind.
func await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// explainStop rewords an error that only means that the work was cut short,
// adding how far it got. It returns any other as it is.
func explainStop(err error, howFar string) error {
	cause, isStop := stopCause(err)
	if !isStop {
		return err
	}
	return fmt.Errorf("%w %s, %s", errStopped, cause, howFar)
}

// stopCause says what cut the work short, if that is all that err means.
func stopCause(err error) (cause string, isStop bool) {
	switch {
	case errors.Is(err, backtrack.ErrNodeLimit):
		return "at the node limit", true
	case errors.Is(err, context.DeadlineExceeded):
		return "at the timeout", true
	case errors.Is(err, context.Canceled):
		return "by a signal", true
	}
	return "", false
}
