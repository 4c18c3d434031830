// Package gpu computes the sums of package colors on an OpenCL device. The unit of work is a box,
// which is a set of terms of the sum that counts a board's solutions. The kernel is the program
// that runs on the device. It is in pairs.cl, which also explains the algorithm.
//
// A build without cgo and the tag opencl has only this file and absent.go. The other files are:
//
//	run.go     opens a device, and runs workers on it
//	check.go   checks the device's sums on the CPU
//	queue.go   holds one worker's buffers, and launches the kernel to count a box
//	job.go     describes the queens of one color of squares to the kernel
//	layout.go  decides how much of the device each worker gets
//	idle.go    keeps a device open from one count to the next
//	opencl.go  calls OpenCL, and is the only file that uses cgo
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
	"github.com/backtrack/backtrack/internal/halt"
)

// These are the errors that callers can test for with errors.Is.
var (
	ErrNotBuilt error = notBuilt{}
	ErrNoDevice       = errors.New("there is no device")
	ErrFailed         = errors.New("cannot count on")

	// ErrWrong reports that a device failed a check. Run wraps it together with ErrFailed. The
	// caller must discard the sums that the device gave earlier.
	ErrWrong = errors.New("the device gave a wrong result in a check, so everything counted in this run is dropped")
)

type notBuilt struct{}

func (notBuilt) Error() string { return "devices need a build with cgo and -tags opencl" }
func (notBuilt) Unwrap() error { return errors.ErrUnsupported }

// A Device is a device that an OpenCL driver offers. Tests may lower its limits.
type Device struct {
	Name  string
	IsGPU bool
	Limits

	// These fields show whether two drivers offer the same card.
	Driver  int
	Vendor  uint32
	Address string // the position on the PCI bus, or "" if the driver does not report it

	ID   deviceID                   // the driver's handle for the device
	Edit func(source string) string // for tests, to put a fault in the kernel
}

// Limits are the capacities that a device reports.
type Limits struct {
	Memory       int64 // the global memory, in bytes
	Allocation   int64 // the size of the largest buffer, in bytes
	LocalMemory  int64 // the local memory of a work-group, in bytes
	Threads      int   // the most threads in a work-group
	ComputeUnits int

	// Tests set these fields to impose further limits. Zero means no limit.
	Level         int // the placements in one level of a pass; at least 16
	KernelThreads int // the threads that a compiled kernel can have
	CounterBits   int // the width of a table's cells, in bits
}

// A BoxCounter sets sum to the sum of a box. If it returns an error, sum is meaningless.
// The box may have at most 32 sets of rows of each parity.
type BoxCounter func(box colors.Box, sum *big.Int) error

// A Worker counts boxes until it has no more, or until ctx ends.
type Worker func(ctx context.Context, count BoxCounter) error

// patience is how long a call waits for a driver after its context has ended. A driver cannot be
// interrupted while it starts, compiles or hangs, so the work then cleans up in the background.
const patience = 500 * time.Millisecond

// List returns the devices of every driver.
func List(ctx context.Context) ([]Device, error) { return halt.Await(ctx, patience, listDevices) }

// Find returns every GPU if name is "gpu". Otherwise it returns the devices whose names contain
// name, ignoring case.
func Find(ctx context.Context, name string) ([]Device, error) {
	all, err := List(ctx)
	if err != nil {
		return nil, err
	}
	return match(all, name)
}

// isSameCard reports whether d and other are one card, offered by two drivers. It compares the PCI
// addresses if both drivers report one. Otherwise it assumes that devices of the same vendor and
// kind are the same card, because a card that is opened twice may run out of memory.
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
		const noDriver = "%w %q: no driver offers a device with OpenCL 1.2; install the driver for your card"
		return nil, fmt.Errorf(noDriver, ErrNoDevice, name)
	case len(found) == 0:
		return nil, fmt.Errorf("%w %q; OpenCL offers %s", ErrNoDevice, name, strings.Join(names, ", "))
	}
	return found, nil
}

// Run calls work on at most the given number of goroutines, and returns the first error. The
// CPU checks the device's sums, and counts the boxes that are too small for the device.
func (d Device) Run(ctx context.Context, b *colors.Board, workers int, work Worker) error {
	_, err := halt.Await(ctx, patience, func() (struct{}, error) { return struct{}{}, d.run(ctx, b, workers, work) })
	if err == nil || errors.Is(err, ctx.Err()) {
		return err
	}
	return fmt.Errorf("%w %s: %w", ErrFailed, d.Name, err)
}
