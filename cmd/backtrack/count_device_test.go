package main

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/gpu"
)

func TestAPlainBuildRefusesADevice(t *testing.T) {
	t.Parallel()
	if _, err := backtrack.Devices(t.Context()); !errors.Is(err, errors.ErrUnsupported) {
		t.Skip("this build has the tag opencl")
	}
	wantRefusals(t, []example{
		{"count -device gpu 8", "-tags opencl"},
		{"count -device gpu -each 8 9", "-tags opencl"},
		{"count -device= 8", "needs a name"},
	})
}

func TestAFailedDeviceEndsABatch(t *testing.T) {
	t.Parallel()
	var out strings.Builder
	b := batch{flags: console{out: &out}.newFlags("count"), atOnce: 1}
	b.work = func(_ context.Context, given backtrack.Answer, e *entry) error {
		e.Status = "counted"
		if given.Board.Size() == 5 {
			return gpu.ErrFailed
		}
		return nil
	}
	err := b.run(t.Context(), []string{"4", "5", "6"})
	want := `{"file":"4","board":1,"status":"counted"}` + "\n"
	if exitStatus(err) != exitFailure || out.String() != want {
		t.Errorf("got %v after %s", err, &out)
	}
}

func TestCountOnADevice(t *testing.T) {
	t.Parallel()
	names, err := backtrack.Devices(t.Context())
	if errors.Is(err, errors.ErrUnsupported) {
		t.Skip("build with the tag opencl to run this")
	}
	count := func(args ...string) outcome {
		return runWith("", append([]string{"count", "-device", strings.ToUpper(names[0])}, args...)...)
	}
	count("8").want(t, exitDone, "92\n", "the CPU does it")
	count("-each", "8", "16").summary("total").want(t, exitDone, "92 ; 14772512 ;", "8, board 1: this count follows")
	run("count -device no-such-card 8").want(t, exitBadInput, "", names[0])
	run("count -device no-such-card -each 8").want(t, exitBadInput, "", names[0])

	// Part 0 is counted both on the device and on the CPU.
	path := func(name string) string { return filepath.Join(t.TempDir(), name) }
	part0, part1, audit := path("0"), path("1"), path("audit")
	count("-shard", "0/2", "-checkpoint", part0, "16").want(t, exitDone, "", "finished")
	runWith("", "count", "-shard", "0/2", "-checkpoint", audit, "16").want(t, exitDone, "", "finished")
	runWith("", "count", "-shard", "1/2", "-checkpoint", part1, "16").want(t, exitDone, "", "finished")
	runWith("", "merge", part0, part1, audit).want(t, exitDone, "14772512\n", "have the same sum")
}
