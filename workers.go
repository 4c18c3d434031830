package backtrack

import (
	"context"
	"runtime"
	"sync/atomic"
)

// numWorkers returns how many goroutines to run for a limit, where 0 is none.
// More than one per core would only slow the reply to a cancellation.
func numWorkers(limit int) (int, error) {
	cores := runtime.GOMAXPROCS(0)
	if limit < 0 {
		return 0, errorf(ErrInvalid, "the number of workers is %d; it must be at least 0", limit)
	}
	if limit == 0 {
		return cores, nil
	}
	return min(limit, cores), nil
}

// startWorkers runs work on n goroutines, n > 0. The first error ends the
// context of the others, and is sent once they have all returned.
func startWorkers(ctx context.Context, n int, work func(context.Context) error) <-chan error {
	ctx, cancel := context.WithCancel(ctx)
	result := make(chan error, 1)
	var first atomic.Pointer[error]
	var finished atomic.Int64
	finish := func(err error) {
		if err != nil && first.CompareAndSwap(nil, &err) {
			cancel()
		}
		if finished.Add(1) == int64(n) {
			cancel()
			if err := first.Load(); err != nil {
				result <- *err
			}
			close(result)
		}
	}
	for range n {
		go func() { finish(work(ctx)) }()
	}
	return result
}
