package count

import (
	"fmt"
	"math/big"
	"math/bits"
	"strings"
)

// A Record holds the progress of one part of a count. docs/formats.md describes its JSON form.
type Record struct {
	Plan    string   `json:"plan"`
	Tasks   uint64   `json:"tasks"`
	Part    int      `json:"part"`
	Parts   int      `json:"parts"`
	Next    uint64   `json:"next"`    // the first task of the part that has not begun
	Pending []uint64 `json:"pending"` // the tasks before Next that are not in Sum
	Sum     Sum      `json:"sum"`
}

// NewRecord returns the record of a part that has not begun.
func NewRecord(plan string, tasks uint64, part, parts int) Record {
	r := Record{Plan: plan, Tasks: tasks, Part: part, Parts: parts}
	r.Next, _ = r.span()
	return r
}

// span returns the part's first task and the one after its last.
func (r Record) span() (first, end uint64) {
	boundary := func(part int) uint64 {
		high, low := bits.Mul64(r.Tasks, uint64(part))
		task, _ := bits.Div64(high, low, uint64(r.Parts))
		return task
	}
	return boundary(r.Part), boundary(r.Part + 1)
}

// Remaining returns the number of the part's tasks that are not in Sum.
func (r Record) Remaining() uint64 {
	_, end := r.span()
	return end - r.Next + uint64(len(r.Pending))
}

// Done returns how many of the part's tasks are in Sum, and how many tasks the part has in all.
func (r Record) Done() (done, all uint64) {
	first, end := r.span()
	return end - first - r.Remaining(), end - first
}

// IsConsistent reports whether a ledger could have written r. The other methods may be called only
// on a consistent record.
func (r Record) IsConsistent() bool {
	if r.Tasks > MaxTasks || r.Part < 0 || r.Part >= r.Parts {
		return false
	}
	floor, end := r.span()
	for _, task := range r.Pending {
		if task < floor || task >= end {
			return false
		}
		floor = task + 1
	}
	return floor <= r.Next && r.Next <= end
}

// A Sum is an immutable non-negative integer. In JSON it is a string of digits, so that no reader
// rounds it. The zero value is 0.
type Sum struct{ n *big.Int }

// Int returns a copy of the number, which the caller may change.
func (s Sum) Int() *big.Int {
	if s.n == nil {
		return new(big.Int)
	}
	return new(big.Int).Set(s.n)
}

// MarshalText returns the number in decimal.
func (s Sum) MarshalText() ([]byte, error) { return s.Int().MarshalText() }

// UnmarshalText reads what MarshalText wrote.
func (s *Sum) UnmarshalText(text []byte) error {
	const mostDigits = 100 // no count is nearly this long, and parsing takes quadratic time
	digits := string(text)
	if digits == "" || len(digits) > mostDigits || strings.Trim(digits, "0123456789") != "" {
		return fmt.Errorf("the sum %.20q is not a decimal number of at most %d digits", digits, mostDigits)
	}
	s.n, _ = new(big.Int).SetString(digits, 10)
	return nil
}
