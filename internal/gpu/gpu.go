// Package gpu sums the boxes of package colors on an OpenCL device. pairs.cl has the
// idea. This file and absent.go are all that a build without the tag opencl has.
//
//	run.go     a device at work: its programs and its workers
//	check.go   how the CPU checks its sums
//	queue.go   one worker's buffers, and the launches that count a box
//	job.go     what the kernel is told about one color
//	layout.go  how much of the device a worker gets
//	idle.go    keeps a device open from one count to the next
//	opencl.go  the calls of OpenCL, and the only cgo
package gpu

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/backtrack/backtrack/internal/colors"
)

// The kinds of error.
var (
	ErrNotBuilt error = notBuilt{}
	ErrNoDevice       = errors.New("there is no device")
	ErrFailed         = errors.New("cannot count on")

	// ErrWrong comes with ErrFailed. The sums that the device gave before it must be dropped.
	ErrWrong = errors.New("it gave a wrong result in a check, so all that was counted since this start is dropped")
)

type notBuilt struct{}

func (notBuilt) Error() string { return "devices need a build with cgo and -tags opencl" }
func (notBuilt) Unwrap() error { return errors.ErrUnsupported }

// A Device is one that OpenCL offers. Tests may narrow its limits.
type Device struct {
	Name  string
	IsGPU bool
	Limits

	// These tell whether two drivers offer the same card.
	Driver  int
	Vendor  uint32
	Address string // This is its place on the PCI bus, or "" if the driver does not say.

	ID   deviceID                   // the driver's
	Edit func(source string) string // for tests, to put a fault in the kernel
}

// Limits are what a device reports.
type Limits struct {
	Memory       int64 // in bytes, as are the next two
	Allocation   int64 // the largest buffer
	LocalMemory  int64 // of a work-group
	Threads      int   // in a work-group
	ComputeUnits int

	// These are for tests; 0 is no limit.
	Level         int // the placements in one level of a pass; at least 16
	KernelThreads int // the threads that a compiled kernel can have
	CounterBits   int // the width of a table's cells
}

// A BoxCounter sets sum to the sum of a box. After an error it means nothing.
type BoxCounter func(box colors.Box, sum *big.Int) error

// A Worker counts boxes until it has no more, or until ctx ends.
type Worker func(ctx context.Context, count BoxCounter) error

// List returns the devices of every driver.
func List(ctx context.Context) ([]Device, error) { return await(ctx, listDevices) }

// Find returns every GPU if name is "gpu", and otherwise each device that has it in its name.
func Find(ctx context.Context, name string) ([]Device, error) {
	all, err := List(ctx)
	if err != nil {
		return nil, err
	}
	return match(all, name)
}

// isSameCard goes by the address if both drivers give one. Otherwise it takes two drivers'
// devices of one maker for the same, since a card that is opened twice may run out of memory.
func (d Device) isSameCard(other Device) bool {
	if d.Address != "" && other.Address != "" {
		return d.Driver != other.Driver && d.Address == other.Address
	}
	return d.Driver != other.Driver && d.Vendor == other.Vendor && d.IsGPU == other.IsGPU
}

func match(all []Device, name string) ([]Device, error) {
	var found []Device
	var names []string
	for _, device := range all {
		matches := strings.Contains(strings.ToLower(device.Name), strings.ToLower(name))
		if strings.EqualFold(name, "gpu") {
			matches = device.IsGPU
		}
		if matches && !slices.ContainsFunc(found, device.isSameCard) {
			found = append(found, device)
		}
		names = append(names, fmt.Sprintf("%q", device.Name))
	}
	switch {
	case len(all) == 0:
		return nil, fmt.Errorf("%w %q: no driver offers one with OpenCL 1.2; install the one for your card", ErrNoDevice, name)
	case len(found) == 0:
		return nil, fmt.Errorf("%w %q; OpenCL offers %s", ErrNoDevice, name, strings.Join(names, ", "))
	}
	return found, nil
}

// Run calls work on up to so many goroutines, and returns the first error. The kernel
// is for the CPU, which checks the device and counts the boxes that are too small for it.
func (d Device) Run(ctx context.Context, b *colors.Board, kernel colors.Kernel, workers int, work Worker) error {
	_, err := await(ctx, func() (struct{}, error) { return struct{}{}, d.run(ctx, b, kernel, workers, work) })
	if err == nil || errors.Is(err, ctx.Err()) {
		return err
	}
	return fmt.Errorf("%w %s: %w", ErrFailed, d.Name, err)
}

// await gives up on work shortly after ctx ends. A driver that starts, compiles or hangs
// cannot be interrupted, so work is left to clean up when the driver lets it.
func await[T any](ctx context.Context, work func() (T, error)) (T, error) {
	const patience = 500 * time.Millisecond
	var value, none T
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		value, err = work()
	}()
	select {
	case <-done:
		return value, err
	case <-ctx.Done():
	}
	select {
	case <-done:
		return value, err
	case <-time.After(patience):
		return none, ctx.Err()
	}
}
