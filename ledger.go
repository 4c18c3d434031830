package backtrack

import (
	"math/bits"
	"slices"
	"sync"
)

// A ledger hands out tasks and adds up their results. A task stays pending
// until its result is in the sum, so a tally taken at any moment is exact.
type ledger struct {
	mu    sync.Mutex
	state countState
	taken []uint64 // the pending tasks that a worker has
}

func (l *ledger) take() (task uint64, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := &l.state
	if len(l.taken) < len(s.Pending) { // left over from an earlier sitting
		task = s.Pending[slices.IndexFunc(s.Pending, func(t uint64) bool { return !slices.Contains(l.taken, t) })]
	} else if _, end := s.span(); s.Next < end {
		task = s.Next
		s.Next, s.Pending = task+1, append(s.Pending, task)
	} else {
		return 0, false
	}
	l.taken = append(l.taken, task)
	return task, true
}

func (l *ledger) finish(task, found uint64) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	sum, carry := bits.Add64(l.state.Sum, found, 0)
	if carry != 0 {
		return errOverflow()
	}
	isTask := func(t uint64) bool { return t == task }
	l.state.Sum = sum
	l.state.Pending, l.taken = slices.DeleteFunc(l.state.Pending, isTask), slices.DeleteFunc(l.taken, isTask)
	return nil
}

func (l *ledger) tally() Tally {
	l.mu.Lock()
	defer l.mu.Unlock()
	state := l.state.clone()
	return Tally{&state}
}
