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
	ctx       context.Context // nil if it can never end
	countdown int
	stride    int // polls between two looks at the context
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

// Ended reports whether the context has ended. It looks only now and then: the
// slower the steps between its calls, the more often.
func (w *Watch) Ended() bool {
	w.countdown--
	if w.countdown >= 0 {
		return false
	}
	return w.look()
}

// EndedNow is Ended without the delay.
func (w *Watch) EndedNow() bool { return w.ctx != nil && w.ctx.Err() != nil }

// Make returns n zeros, or nil if the context ends first. Zeroing many megabytes
// takes too long to wait for, so another goroutine does that.
func Make[T any](w *Watch, n int) []T {
	if w.ctx == nil || n < 1<<20 {
		return make([]T, n)
	}
	if w.EndedNow() {
		return nil
	}
	made := make(chan []T, 1)
	go func() { made <- make([]T, n) }()
	select {
	case zeros := <-made:
		return zeros
	case <-w.ctx.Done():
		return nil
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
	// A deadline is a timer. With every core busy a timer waits for preemption:
	// up to 20 ms, or for ever under WebAssembly.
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
