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
	taken  []uint64 // the pending tasks that a worker has
}

// NewLedger returns a ledger that goes on from r.
func NewLedger(r Record) *Ledger { return &Ledger{record: r.clone()} }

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
	case len(l.taken) < len(r.Pending): // left over from an earlier sitting
		isFree := func(t uint64) bool { return !slices.Contains(l.taken, t) }
		task = r.Pending[slices.IndexFunc(r.Pending, isFree)]
	case r.Next < end:
		task = r.Next
		r.Next++
		r.Pending = append(r.Pending, task)
	default:
		return 0, false
	}
	l.taken = append(l.taken, task)
	return task, true
}

func (l *Ledger) finish(task uint64, found *big.Int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	isTask := func(t uint64) bool { return t == task }
	l.record.Sum.n.Add(l.record.Sum.n, found)
	l.record.Pending = slices.DeleteFunc(l.record.Pending, isTask)
	l.taken = slices.DeleteFunc(l.taken, isTask)
}

// revert goes back to an earlier record. No worker may finish a task after it.
func (l *Ledger) revert(earlier Record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.record = earlier.clone()
	l.taken = nil
}

// FinishEmpty finishes all the tasks that are left, which are known to add
// nothing. No worker may have one.
func (l *Ledger) FinishEmpty() {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, l.record.Next = l.record.span()
	l.record.Pending = nil
}
