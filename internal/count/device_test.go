//go:build opencl && cgo

package count

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/backtrack/backtrack/internal/colors"
	"github.com/backtrack/backtrack/internal/gpu"
)

// modestDevice returns the first device, held to the least that a count is promised to need.
func modestDevice(t *testing.T) gpu.Device {
	devices, err := gpu.List(t.Context())
	if err != nil || len(devices) == 0 {
		t.Fatalf("these tests need an OpenCL driver, such as PoCL: %v", err)
	}
	d := devices[0]
	d.Memory = min(d.Memory, 6e9)
	d.Allocation = min(d.Allocation, d.Memory/4)
	d.LocalMemory = min(d.LocalMemory, 32<<10)
	return d
}

// onDevice opens a device for a plan, and hands use a way to count one task there.
func onDevice(t *testing.T, d gpu.Device, p *plan2, use func(count func(task uint64) *big.Int)) {
	t.Helper()
	work := func(_ context.Context, count gpu.BoxCounter) (err error) {
		use(func(task uint64) *big.Int {
			sum := new(big.Int)
			err = errors.Join(err, count(p.Box(task), sum))
			return sum
		})
		return err
	}
	if err := d.Run(t.Context(), p.board.forColors(), 1, work); err != nil {
		t.Error(err)
	}
}

func onCPU(p *plan2, task uint64) *big.Int {
	sum := new(big.Int)
	if err := p.counter(Options{}, never())(task, sum); err != nil {
		panic(err)
	}
	return sum
}

// The totals are from OEIS A000170, and eight times those of A002562.
func TestADeviceCountsWholeBoards(t *testing.T) {
	for _, c := range []struct {
		size   int
		unique bool
		want   int64
	}{{13, false, 73712}, {13, true, 8 * 9233}, {16, false, 14772512}} {
		p := mustPlan(Plan2, newBoard(c.size, nil, 0), 1)
		ledger := NewLedger(NewRecord(Plan2, p.Tasks(), 0, 1))
		d := modestDevice(t)
		d.Memory /= 2
		err := Run(t.Context(), p, ledger, Options{Unique: c.unique, Workers: 2, Devices: []gpu.Device{d, d}})
		if got := ledger.Record().Sum.Int(); err != nil || got.Int64() != c.want {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

// One size and one level keep the variants of the kernel few. The smaller level
// makes nearly every pass split, down to its last queen.
func TestADeviceAgreesWithTheCPUTaskByTask(t *testing.T) {
	for _, level := range []int{1 << 12, 16} {
		d := modestDevice(t)
		d.Level = level
		random := rand.New(rand.NewPCG(25, uint64(level)))
		found := 0
		for board := range 12 {
			queens := board % 4
			if level == 16 {
				queens = 0 // each number of open columns has its own room for batches
			}
			p := mustPlan(Plan2, randomBoard(random, 13, queens, float64(board%3)/10), 3).(*plan2)
			onDevice(t, d, p, func(count func(uint64) *big.Int) {
				for task := range p.Tasks() {
					want := onCPU(p, task)
					found += want.Sign()
					if got := count(task); got.Cmp(want) != 0 {
						t.Errorf("level %d, board %d, task %d: got %v, want %v", level, board, task, got, want)
					}
				}
			})
		}
		if found < 50 {
			t.Errorf("only %d tasks have a solution", found)
		}
	}
}

func TestTheCPUFinishesWhatAFailedDeviceLeft(t *testing.T) {
	p := mustPlan(Plan2, newBoard(16, nil, 0), 1)
	ledger := NewLedger(NewRecord(Plan2, p.Tasks(), 0, 1))
	d := modestDevice(t)
	d.CounterBits = 8 // enough for its first tasks
	err := Run(t.Context(), p, ledger, Options{Workers: 1, Devices: []gpu.Device{d}})
	left := ledger.Record()
	if !errors.Is(err, gpu.ErrFailed) || left.Sum.Int().Sign() == 0 || len(left.Pending) != 1 {
		t.Fatalf("got %v, and %+v", err, left)
	}
	ledger = NewLedger(left)
	err = Run(t.Context(), p, ledger, Options{Workers: 1})
	if got := ledger.Record().Sum.Int(); err != nil || got.Int64() != 14772512 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAWrongSumDropsTheOthersOfItsRun(t *testing.T) {
	p := mustPlan(Plan2, newBoard(15, nil, 0), 1)
	ledger := NewLedger(NewRecord(Plan2, p.Tasks(), 0, 1))
	task, _ := ledger.take()
	ledger.finish(task, onCPU(p.(*plan2), task))
	before := ledger.Record()

	d := modestDevice(t)
	d.Edit = func(source string) string {
		return strings.Replace(source, "(found != 0)", "(found != 0 && FREE != 4)", 1) // in one variant only
	}
	err := Run(t.Context(), p, ledger, Options{Workers: 1, Devices: []gpu.Device{d}})
	if after := ledger.Record(); !errors.Is(err, gpu.ErrWrong) || !reflect.DeepEqual(after, before) {
		t.Errorf("got %v and %+v, want %+v", err, after, before)
	}
}

func TestACancelIsNoFailureOfTheDevice(t *testing.T) {
	p := mustPlan(Plan2, newBoard(30, nil, 0), 1)
	ledger := NewLedger(NewRecord(Plan2, p.Tasks(), 0, 1))
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	err := Run(ctx, p, ledger, Options{Workers: 1, Devices: []gpu.Device{modestDevice(t)}})
	if !errors.Is(err, context.DeadlineExceeded) || errors.Is(err, gpu.ErrFailed) {
		t.Errorf("got %v", err)
	}
}

// At each size this takes the first three tasks that have any solution.
func TestTasksOfLargeBoardsOnADevice(t *testing.T) {
	if os.Getenv("BACKTRACK_LONG") == "" {
		t.Skip("set BACKTRACK_LONG=1 to run this long test")
	}
	for size := 24; size <= 30; size++ {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			p := mustPlan(Plan2, newBoard(size, nil, 0), 1).(*plan2)
			onDevice(t, modestDevice(t), p, func(count func(uint64) *big.Int) {
				for task, checked := uint64(0), 0; checked < 3; task++ {
					want, got := onCPU(p, task), count(task)
					t.Logf("task %d, with %d terms: %v", task, terms(p.Box(task)), want)
					checked += want.Sign()
					if got.Cmp(want) != 0 {
						t.Errorf("got %v", got)
					}
				}
			})
		})
	}
}

func terms(box colors.Box) int {
	return len(box.EvenRows) * len(box.OddRows) * len(box.EvenCols) * len(box.OddCols)
}
