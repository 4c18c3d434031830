package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/halt"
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

// An unstuckWriter keeps a full pipe from blocking the command after a signal. Once a signal has
// arrived, writes may wait for one second in total, and then they fail with errStuck.
type unstuckWriter struct {
	w        io.Writer
	signaled context.Context
	waited   atomic.Int64 // waited is the time spent in writes since the signal, in nanoseconds.
}

var errStuck = fmt.Errorf("%w by a signal, and some output was dropped because it was not read in time", errStopped)

func (u *unstuckWriter) Write(p []byte) (int, error) {
	left := time.Second - time.Duration(u.waited.Load())
	if left <= 0 {
		return 0, errStuck
	}
	began := sync.OnceValue(time.Now) // The clock starts at the signal, or now if that has come.
	defer context.AfterFunc(u.signaled, func() { began() })()
	n, err := halt.Await(u.signaled, left, func() (int, error) { return u.w.Write(p) })
	if errors.Is(err, context.Canceled) {
		u.waited.Store(int64(time.Second))
		return 0, errStuck
	}
	if u.signaled.Err() != nil {
		u.waited.Add(int64(time.Since(began())))
	}
	return n, err
}

// explainStop rewords an error that was caused by the node limit, a timeout or a signal, and
// appends howFar, which says how far the work got. It returns any other error unchanged.
func explainStop(err error, howFar string) error {
	switch {
	case errors.Is(err, backtrack.ErrNodeLimit):
		return fmt.Errorf("%w at the node limit, %s", errStopped, howFar)
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Errorf("%w at the timeout, %s", errStopped, howFar)
	case errors.Is(err, context.Canceled):
		return fmt.Errorf("%w by a signal, %s", errStopped, howFar)
	}
	return err
}

// isStop reports whether err was caused by the node limit, a timeout or a signal.
func isStop(err error) bool { return errors.Is(explainStop(err, ""), errStopped) }
