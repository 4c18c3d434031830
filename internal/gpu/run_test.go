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

	"github.com/backtrack/backtrack/internal/colors"
	"github.com/backtrack/backtrack/internal/halt"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func portable() colors.Kernel { return colors.Kernels()[len(colors.Kernels())-1] }

func openFirst(t *testing.T) *engine {
	devices := must(List(t.Context()))
	if len(devices) == 0 {
		t.Fatal("these tests need an OpenCL driver, such as PoCL")
	}
	e := must(devices[0].open(portable()))
	t.Cleanup(e.releaseAll)
	return e
}

func openQueue(t *testing.T, e *engine, b *colors.Board) *queue {
	q := must(e.newQueue(b, 1))
	t.Cleanup(q.close)
	return q
}

func wantError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want %q", err, words)
	}
}

func TestAWrongDeviceIsGivenNoWork(t *testing.T) {
	e := openFirst(t)
	e.source = strings.Replace(e.source, "cols[i] - apart != cols[k]", "true", 1)
	b, box := smallBox()
	err := e.run(t.Context(), b, 1, func(context.Context, BoxCounter) error { return errors.New("it was") })
	wantError(t, err, errWrong.Error())

	// A variant that the self-test did not use is checked too.
	cpu := colors.NewCounter(b, portable(), new(halt.Watch))
	wantError(t, e.count(t.Context(), openQueue(t, e, b), cpu, box, new(big.Int)), errWrong.Error())
}

func TestNarrowCountersGiveAnErrorAndNoWrongSum(t *testing.T) {
	e := openFirst(t)
	b, box := smallBox()
	want := colors.Plain(b, box)
	refused := 0
	for bits := 1; bits <= 10; bits++ {
		e.device.CounterBits = bits
		got := new(big.Int)
		_, err := openQueue(t, e, b).count(t.Context(), box, got)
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
	got := new(big.Int)
	addTerms(box, q.multiply(must(e.program(q.options(b.Size, freeColumns(b, dark)))), box), got)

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
	got := new(big.Int)
	must(q.count(t.Context(), box, got))
	if want := colors.Plain(b, box); got.Cmp(want) != 0 || q.budget == 1 {
		t.Errorf("got %v with a budget of %d, want %v", got, q.budget, want)
	}
}

func TestFailuresAreNamed(t *testing.T) {
	b, box := smallBox()

	e := openFirst(t)
	e.source = "no kernel at all"
	wantError(t, e.selfTest(t.Context()), "cannot compile it")

	e = openFirst(t)
	e.device.Memory = 1 << 20
	wantError(t, e.selfTest(t.Context()), "too little memory for this board: 1 MiB")

	// It reports more than it has.
	e = openFirst(t)
	e.device.Limits = Limits{Memory: 1 << 60, Allocation: 1 << 60, LocalMemory: 1 << 15, Threads: 128, Units: 1 << 28}
	wantError(t, e.selfTest(t.Context()), "too little memory is free")

	const deviceNotAvailable = -2
	q := openQueue(t, openFirst(t), b)
	q.err = check("reading a result", deviceNotAvailable)
	_, err := q.count(t.Context(), box, new(big.Int))
	wantError(t, err, "was lost")
}

func TestEverySizeFitsAModestDevice(t *testing.T) {
	t.Parallel()
	for _, units := range []int{1, 30, 132} {
		l := Limits{Memory: 6e9, Allocation: 6e9 / 4, LocalMemory: 32 << 10, Threads: 256, Units: units}
		workers := l.numWorkers(64)
		for size := 1; size <= colors.MaxSize; size++ {
			all := colors.Lines(1)<<size - 1
			y := must(l.layOut(&colors.Board{Size: size, Rows: all, Cols: all}, workers))
			used := int64(workers) * (y.scratchBytes() + 2*y.tableBytes + smallBuffers)
			fits := used <= l.Memory*3/4 && max(y.scratchBytes(), y.tableBytes) <= l.Allocation
			if !fits || y.localBytes(size) > l.LocalMemory || y.batches < y.mostSets || y.groups < units {
				t.Errorf("%d units, size %d: %+v takes %d bytes", units, size, y, used)
			}
		}
	}
}
