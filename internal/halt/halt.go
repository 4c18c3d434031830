// Package halt lets a busy loop notice quickly, and at almost no cost, that its
// context has ended.
package halt

import (
	"context"
	"runtime"
	"time"
)

const (
	maxStride  = 256
	lookEvery  = 100 * time.Microsecond
	yieldEvery = 4 * time.Millisecond
)

// A Watch polls one context from one goroutine.
type Watch struct {
	ctx       context.Context // ctx is nil if the context can never end.
	countdown int
	stride    int // This many calls to Ended are skipped between two checks of the context.
	looked    time.Time
	yielded   time.Time
}

// New returns a watch on ctx.
func New(ctx context.Context) Watch {
	if ctx.Done() == nil {
		return Watch{}
	}
	now := time.Now()
	return Watch{ctx: ctx, looked: now, yielded: now}
}

// Ended reports whether the context has ended. To stay cheap, it checks the context on only some
// calls. The more time passes between calls, the fewer calls it skips.
func (w *Watch) Ended() bool {
	w.countdown--
	if w.countdown >= 0 {
		return false
	}
	return w.look()
}

// Skip returns how many more calls of Ended would not check the context, up to most. It counts
// them as made, so that a caller who counts its own steps can leave them out.
func (w *Watch) Skip(most uint64) uint64 {
	calls := min(uint64(max(w.countdown, 0)), most)
	w.countdown -= int(calls)
	return calls
}

// EndedNow is like Ended, but checks the context on every call.
func (w *Watch) EndedNow() bool { return w.ctx != nil && w.ctx.Err() != nil }

// Make returns a slice of n zero values, or nil if the context ends first. Zeroing many megabytes
// is slow and cannot be interrupted, so a large slice is allocated in another goroutine.
func Make[T any](w *Watch, n int) []T {
	if w.ctx == nil || n < 1<<20 {
		return make([]T, n)
	}
	if w.EndedNow() {
		return nil
	}
	zeros, _ := Await(w.ctx, 0, func() ([]T, error) { return make([]T, n), nil })
	return zeros
}

// Await runs work and returns its results. If ctx ends first, it waits for as long as its patience
// lasts, and then returns ctx's error and leaves work running in the background. Use it for work that
// cannot be interrupted and is safe to abandon, such as a read from a pipe.
func Await[T any](ctx context.Context, patience time.Duration, work func() (T, error)) (none T, _ error) {
	var value T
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
	}
	select {
	case err := <-done:
		return value, err
	case <-time.After(patience):
		return none, ctx.Err()
	}
}

func (w *Watch) look() bool {
	if w.ctx == nil {
		w.countdown = 1 << 30
		return false
	}
	now := time.Now()
	if now.Sub(w.looked) < lookEvery {
		w.stride = min(2*w.stride+1, maxStride)
	} else {
		w.stride = 0
	}
	// A context's deadline depends on a timer. When every core is busy, the timer cannot fire until
	// a goroutine is preempted, which takes up to 20 ms and never happens under WebAssembly.
	// Yielding the processor lets the timer fire.
	if now.Sub(w.yielded) >= yieldEvery {
		runtime.Gosched()
		w.yielded = now
	}
	if w.ctx.Err() != nil {
		return true
	}
	w.looked = now
	w.countdown = w.stride
	return false
}
