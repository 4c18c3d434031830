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
	if runtime.GOARCH == "wasm" { // WebAssembly has no signals.
		return context.Background()
	}
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	const hangUp = syscall.Signal(1) // Not every system defines syscall.SIGHUP.
	// Under nohup, SIGHUP is ignored, and it must stay ignored.
	if !signal.Ignored(hangUp) {
		signals = append(signals, hangUp)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	// One second after the first signal, restore the default handling, so that another signal can
	// kill a command that is stuck on a disk. The delay is needed because some senders signal both
	// the process and its process group.
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) })
	return ctx
}

// interruptible returns a context that ends on a signal or after the timeout. A timeout of 0 means
// no timeout.
func (c console) interruptible(timeout time.Duration) (context.Context, context.CancelFunc) {
	signaled := cmp.Or(c.signaled, context.Background())
	if timeout == 0 {
		return context.WithCancel(signaled)
	}
	return context.WithTimeout(signaled, timeout)
}

// An unstuckWriter keeps a full pipe from blocking the command after a signal. Once a signal has
// arrived, writes may wait for one second in total, and then they fail with errStuck.
type unstuckWriter struct {
	w        io.Writer
	signaled context.Context
	waited   atomic.Int64 // waited is the time spent in writes since the signal, in nanoseconds.
}

var errStuck = fmt.Errorf("%w by a signal, and some output was dropped because it was not read in time", errStopped)

func (u *unstuckWriter) Write(p []byte) (written int, _ error) {
	// Each chunk is timed separately, so that the time a long write took before the signal does not
	// count against the limit.
	const pipeSize = 1 << 16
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

// within is like context.WithTimeout, except that a timeout of 0 means no timeout.
func within(ctx context.Context, timeout time.Duration) (context.Context, context.CancelFunc) {
	if timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, timeout)
}

// outlasting returns a context that ends a grace period after ctx ends.
func outlasting(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.Background())
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return later, func() {
		stop()
		cancel()
	}
}

// await runs work and returns its results, or returns ctx's error if ctx ends first. In that case
// work keeps running in the background. Use await for work that cannot be interrupted and is safe
// to abandon, such as a read from a pipe.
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

// explainStop rewords an error that was caused by the node limit, a timeout or a signal, and
// appends howFar, which says how far the work got. It returns any other error unchanged.
func explainStop(err error, howFar string) error {
	cause, isStop := stopCause(err)
	if !isStop {
		return err
	}
	return fmt.Errorf("%w %s, %s", errStopped, cause, howFar)
}

// stopCause reports whether err was caused by the node limit, a timeout or a signal, and returns a
// phrase that says which.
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
