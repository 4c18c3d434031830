package count

import (
	"math/big"
	"strings"
	"testing"
)

func TestInconsistentRecords(t *testing.T) {
	t.Parallel()
	// Part 1 of 3 is the tasks from 10 to 19.
	for name, c := range map[string]struct {
		change     func(*Record)
		consistent bool
	}{
		"not begun":           {func(*Record) {}, true},
		"under way":           {func(r *Record) { r.Next, r.Pending = 20, []uint64{10, 19} }, true},
		"too many tasks":      {func(r *Record) { r.Tasks, r.Part = MaxTasks+1, 0 }, false},
		"no parts":            {func(r *Record) { r.Part, r.Parts = 0, 0 }, false},
		"part below 0":        {func(r *Record) { r.Part = -1 }, false},
		"part past the last":  {func(r *Record) { r.Part, r.Next = 3, 30 }, false},
		"next too low":        {func(r *Record) { r.Next = 9 }, false},
		"next too high":       {func(r *Record) { r.Next = 21 }, false},
		"pending too low":     {func(r *Record) { r.Next, r.Pending = 15, []uint64{9} }, false},
		"pending not begun":   {func(r *Record) { r.Next, r.Pending = 15, []uint64{15} }, false},
		"pending twice":       {func(r *Record) { r.Next, r.Pending = 15, []uint64{12, 12} }, false},
		"pending wraps round": {func(r *Record) { r.Pending = []uint64{1<<64 - 1} }, false},
	} {
		r := NewRecord(Plan1, 30, 1, 3)
		c.change(&r)
		if r.IsConsistent() != c.consistent {
			t.Errorf("%s: got %v", name, !c.consistent)
		}
	}
}

func TestARecordNeverChanges(t *testing.T) {
	t.Parallel()
	ledger := NewLedger(NewRecord(Plan1, 3, 0, 1))
	task, _ := ledger.take()
	before := ledger.Record()
	ledger.finish(task, big.NewInt(7))
	NewLedger(before).finish(task, big.NewInt(7))
	if before.Sum.Int().Sign() != 0 || len(before.Pending) != 1 || ledger.Record().Sum.Int().Int64() != 7 {
		t.Errorf("the record became %+v", before)
	}
}

func TestASumIsDigitsOnly(t *testing.T) {
	t.Parallel()
	var sum Sum
	for _, text := range []string{"", "-1", "+1", "1_0", "0x10", "1e3", " 1", strings.Repeat("9", 101)} {
		if sum.UnmarshalText([]byte(text)) == nil {
			t.Errorf("%q was read as %v", text, sum.Int())
		}
	}
}

func TestFinishEmptyFinishesThePendingTasksToo(t *testing.T) {
	t.Parallel()
	stopped := NewRecord(Plan1, 30, 1, 3)
	stopped.Next = 15
	stopped.Pending = []uint64{12}
	ledger := NewLedger(stopped)
	ledger.FinishEmpty()
	if r := ledger.Record(); r.Remaining() != 0 || !r.IsConsistent() {
		t.Errorf("the record became %+v", r)
	}
}
