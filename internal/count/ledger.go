package count

import (
	"math/big"
	"slices"
	"sync"
)

// A Ledger hands out tasks and adds up their results. A task stays pending
// until its result is in the sum, so a record taken at any moment is exact.
type Ledger struct {
	mu     sync.Mutex
	record Record
	left   []uint64 // the pending tasks that an earlier run left, and that no worker has taken yet
}

// NewLedger returns a ledger that resumes from r.
func NewLedger(r Record) *Ledger { return &Ledger{record: r.clone(), left: slices.Clone(r.Pending)} }

func (r Record) clone() Record {
	r.Pending = append([]uint64{}, r.Pending...) // never nil, which would be saved as null
	r.Sum = Sum{r.Sum.Int()}
	return r
}

// Record returns a copy of the ledger as it stands.
func (l *Ledger) Record() Record {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.record.clone()
}

func (l *Ledger) take() (task uint64, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := &l.record
	_, end := r.span()
	switch {
	case len(l.left) > 0:
		task, l.left = l.left[0], l.left[1:]
	case r.Next < end:
		task = r.Next
		r.Next++
		r.Pending = append(r.Pending, task)
	default:
		return 0, false
	}
	return task, true
}

func (l *Ledger) finish(task uint64, found *big.Int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.record.Sum.n.Add(l.record.Sum.n, found)
	l.record.Pending = slices.DeleteFunc(l.record.Pending, func(t uint64) bool { return t == task })
}

// revert restores an earlier record. No worker may finish a task after the call.
func (l *Ledger) revert(earlier Record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.record = earlier.clone()
	l.left = slices.Clone(earlier.Pending)
}

// FinishEmpty marks all the remaining tasks as finished. The caller must know that they add nothing
// to the sum, and no worker may be counting one of them.
func (l *Ledger) FinishEmpty() {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, l.record.Next = l.record.span()
	l.record.Pending, l.left = nil, nil
}
