package main

import (
	"errors"
	"os"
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
