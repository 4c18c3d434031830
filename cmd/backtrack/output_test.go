package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAFailedWriteIsAFailure(t *testing.T) {
	t.Parallel()
	for _, commandLine := range []string{
		"solve 8",
		"solve -all 20",
		"count 8",
		"trace 4",
		"hanoi 60",
		"hanoi -format json 60",
		"report -max-all 4 -max-first 4 -format csv",
		"solve -h",
	} {
		var log strings.Builder
		status := console{out: fullDisk{}, log: &log}.run(strings.Fields(commandLine))
		outcome{log: log.String(), status: status}.want(t, exitFailure, "", "no space left")
	}
}

func TestAClosedPipeOnWindows(t *testing.T) {
	t.Parallel()
	for _, number := range []syscall.Errno{109, 232} {
		err := &os.PathError{Op: "write", Err: number}
		if !isClosedPipe("windows", err) || isClosedPipe("linux", err) {
			t.Errorf("error %d", number)
		}
	}
}

func TestAFilesNameCannotSteerTheTerminal(t *testing.T) {
	t.Parallel()
	name := filepath.Join(t.TempDir(), "a\x1b[2J\nb")
	if err := os.WriteFile(name, []byte("A title\n1, 3, 0, 2\n1, 3, 0, 2\n"), 0o600); err != nil {
		t.Skip("this system has no such names")
	}
	for _, args := range [][]string{
		{"solve", name}, {"solve", name + "x"}, {"solve", "-each", name}, {"report", name}, {"merge", name},
		{"check", "-solves", "4", "-all", name}, {"hanoi", "-check=" + name, "3"}, {"count", "-checkpoint", name, "8"},
		{"count", "-shard", "0/2", "-checkpoint", name + "y", "8"}, {"count", "-checkpoint", name + "z/file", "8"},
	} {
		got := runWith("", args...)
		if !strings.Contains(got.log, `a\x1b[2J\nb`) || strings.Contains(got.out+got.log, "\x1b") {
			t.Errorf("%q: got %q and %q", args, got.out, got.log)
		}
	}
}
