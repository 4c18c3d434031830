//go:build opencl && cgo

// Package count has the tests of whole tasks.

package gpu

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/backtrack/backtrack/internal/colors"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func onCPU(b *colors.Board, box colors.Box) *big.Int {
	sum := new(big.Int)
	newCPUCounter(context.Background(), b).Count(box, sum)
	return sum
}

func openFirst(t *testing.T) *engine {
	devices := must(List(t.Context()))
	if len(devices) == 0 {
		t.Fatal("these tests need an OpenCL driver, such as PoCL")
	}
	e := must(devices[0].open())
	t.Cleanup(e.close)
	return e
}

func openQueue(t *testing.T, e *engine, b *colors.Board) *queue {
	q := must(e.newQueue(b, e.device.Limits, 1))
	t.Cleanup(func() { q.close() })
	return q
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %q", err, words)
	}
}

// This must be the first test to call the driver.
func TestDevicesAreListedFromManyGoroutines(t *testing.T) {
	counts := make(chan int)
	for range 8 {
		go func() { counts <- len(must(List(t.Context()))) }()
	}
	for range 8 {
		if <-counts == 0 {
			t.Error("a list is empty")
		}
	}
}

// Each fault is a piece of the kernel, and what takes its place.
var faults = map[string][2]string{
	"too many":        {"cols[i] - apart != cols[k]", "true"},
	"none":            {"(found != 0)", "0"},
	"pieces are lost": {"= piece->choices;", "= lowestOf(piece->choices);"},
	"pieces are not kept": {"piece->isBegun = atomic_add(&status->work, 0) < budget;",
		"piece->isBegun = atomic_add(&status->work, 0) < budget; if (!piece->isBegun) p->pinned = 0;"},
}

func openFaulty(t *testing.T, fault string) *engine {
	e := openFirst(t)
	e.source = strings.Replace(e.source, faults[fault][0], faults[fault][1], 1)
	return e
}

func TestAWrongDeviceIsGivenNoWork(t *testing.T) {
	b, _ := smallBox()
	for fault := range faults {
		t.Run(fault, func(t *testing.T) {
			work := func(context.Context, BoxCounter) error { return errors.New("it was") }
			wantError(t, openFaulty(t, fault).run(t.Context(), b, 1, work), ErrWrong.Error())
		})
	}
}

func TestSumsAreCheckedAtFirstAndThenNowAndThen(t *testing.T) {
	b, box := smallBox()
	dark, _ := b.Colors(box)
	e := openFaulty(t, "none")
	w := worker{queue: openQueue(t, e, b), cpu: newCPUCounter(t.Context(), b)}
	count := func() error { return w.count(t.Context(), box, new(big.Int)) }

	// A box that truly has no solution is no reason for trust.
	w.nextCheck = time.Now().Add(time.Hour)
	some := box.EvenCols
	box.EvenCols = []colors.Share{{Lines: 0b1010101}, {Lines: 0b1010101 << 2}} // of weight 0
	if err := count(); err != nil {
		t.Fatal(err)
	}
	w.nextCheck = time.Now().Add(time.Hour)
	box.EvenCols = append(box.EvenCols, some[0])
	wantError(t, count(), ErrWrong.Error())

	e.trusted.Store(w.queue.variant(dark), true)
	if err := count(); err != nil {
		t.Errorf("it was checked before its time: %v", err)
	}
	w.nextCheck = time.Now()
	wantError(t, count(), ErrWrong.Error())
}

func TestNarrowCountersGiveAnErrorAndNoWrongSum(t *testing.T) {
	e := openFirst(t)
	b, box := smallBox()
	want := onCPU(b, box)
	refused := 0
	for bits := 1; bits <= 10; bits++ {
		e.device.CounterBits = bits
		sums, err := openQueue(t, e, b).count(t.Context(), box)
		got := total(sums)
		if errors.Is(err, errOverflow) {
			refused++
		} else if err != nil || got.Cmp(want) != 0 {
			t.Errorf("%d bits: got %v, %v; want %v", bits, got, err, want)
		}
	}
	if refused == 0 || refused == 10 || want.Sign() == 0 {
		t.Errorf("%d widths of 10 were refused, for a sum of %v", refused, want)
	}
}

func TestFullCountersMultiplyPastSixtyFourBits(t *testing.T) {
	e := openFirst(t)
	b, box := smallBox()
	q := openQueue(t, e, b)
	cells := len(box.EvenRows) * len(box.OddRows) * len(box.EvenCols) * len(box.OddCols)
	for _, table := range q.tables {
		write(q.stream, table, slices.Repeat([]uint32{math.MaxUint32}, cells))
	}
	dark, _ := b.Colors(box)
	got := total(addTerms(box, q.multiply(must(e.compiled(e.source, q.variant(dark))), box)))

	const weight = 2 * 2
	want := new(big.Int).SetUint64(math.MaxUint32 * math.MaxUint32)
	want.Mul(want, big.NewInt(int64(weight*cells)))
	if got.Cmp(want) != 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestABoxIsCutToFitItsTablesAndLaunches(t *testing.T) {
	b, box := smallBox()
	q := openQueue(t, openFirst(t), b)
	q.tableBytes = int64(len(box.EvenRows)*len(box.OddRows)*len(box.OddCols)) * bytesPerCell
	q.budget = 1
	got := total(must(q.count(t.Context(), box)))
	if want := onCPU(b, box); got.Cmp(want) != 0 || q.budget == 1 {
		t.Errorf("got %v with a budget of %d, want %v", got, q.budget, want)
	}
}

func TestFailuresAreNamed(t *testing.T) {
	b, box := smallBox()

	e := openFirst(t)
	e.source = "no kernel at all"
	wantError(t, e.selfTest(t.Context()), "cannot compile the kernel")

	e = openFirst(t)
	e.device.Memory = 1 << 20
	wantError(t, e.selfTest(t.Context()), "too little memory for this board: 1 MiB")

	const deviceNotAvailable = -2
	q := openQueue(t, openFirst(t), b)
	q.err = check("reading a result", deviceNotAvailable)
	_, err := q.count(t.Context(), box)
	wantError(t, err, "was lost")
}

func TestADeviceWithLessMemoryThanItReportsIsAskedForLess(t *testing.T) {
	b, box := smallBox()
	e := openFirst(t)
	refused := openQueue(t, e, b)
	refused.close()
	refused.open(layout{groups: 1 << 20, level: 1 << 20, batches: 1, tableBytes: 4})
	wantError(t, refused.err, "too little memory is free")
	if got, want := total(must(refused.count(t.Context(), box))), onCPU(b, box); got.Cmp(want) != 0 {
		t.Errorf("after a refused allocation: got %v, want %v", got, want)
	}

	const outOfResources = -5
	q := openQueue(t, e, b)
	before := q.limits.usableMemory()
	q.err = check("starting countColor", outOfResources)
	got := total(must(q.count(t.Context(), box)))
	if want := onCPU(b, box); got.Cmp(want) != 0 || q.limits.usableMemory() > before/2 {
		t.Errorf("got %v in %d bytes, want %v in half of %d", got, q.limits.usableMemory(), want, before)
	}
}

func TestAKernelWithFewerThreadsThanItsDeviceIsCompiledAgain(t *testing.T) {
	b, box := smallBox()
	e := openFirst(t)
	e.device.KernelThreads = 64
	q := openQueue(t, e, b)
	got := total(must(q.count(t.Context(), box)))
	if want := onCPU(b, box); got.Cmp(want) != 0 || q.threads != 64 {
		t.Errorf("got %v on %d threads, want %v on 64", got, q.threads, want)
	}
	e.device.KernelThreads = 16
	wantError(t, e.selfTest(t.Context()), "only 16 threads")
}

func TestTheNextCountTakesOverAnIdleConnection(t *testing.T) {
	d := must(List(t.Context()))[0]
	b, _ := smallBox()
	if err := d.Run(t.Context(), b, 1, func(context.Context, BoxCounter) error { return nil }); err != nil {
		t.Fatal(err)
	}
	if kept, fresh := openFirst(t), openFirst(t); len(kept.programs) == 0 || len(fresh.programs) != 0 {
		t.Errorf("the connections have %d and %d programs", len(kept.programs), len(fresh.programs))
	}
}

func TestTheBudgetFollowsTheRate(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		work uint32
		took time.Duration
		want uint32
	}{
		{1000, 400 * time.Millisecond, 250},
		{1000, time.Millisecond, 2000},
		{1000, 0, 2000},
		{1, time.Minute, 1},
		{1 << 30, 0, 1 << 30},
	} {
		if got := nextBudget(c.work, c.took); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestEverySizeFitsAModestDeviceAndTakesLittleOfALargeOne(t *testing.T) {
	t.Parallel()
	for units, memory := range map[int]int64{1: 6e9, 30: 6e9, 132: 6e9, 133: 141e9} {
		l := Limits{Memory: memory, Allocation: memory / 4, LocalMemory: 32 << 10, Threads: 256, ComputeUnits: units}
		workers := l.numWorkers(64)
		for size := 1; size <= colors.MaxSize; size++ {
			all := colors.Lines(1)<<size - 1
			y := must(l.layOut(&colors.Board{Size: size, Rows: all, Cols: all}, workers))
			used := int64(workers) * (y.scratchBytes() + 2*y.tableBytes + smallBuffers)
			fits := used <= min(l.Memory*3/4, 6e9) && max(y.scratchBytes(), y.tableBytes) <= l.Allocation
			if !fits || y.localBytes(size) > l.LocalMemory || y.batches < y.mostSets || y.groups < units {
				t.Errorf("%d units, size %d: %+v takes %d bytes", units, size, y, used)
			}
		}
	}
}
