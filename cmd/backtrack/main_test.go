package main

import (
	"os"
	"strings"
	"testing"
)

// binaryDir is where the tests that need the command as a process build it.
var binaryDir string

func TestMain(m *testing.M) {
	binaryDir = must(os.MkdirTemp("", "backtrack-test"))
	defer os.RemoveAll(binaryDir) //nolint:errcheck // only temporary files
	m.Run()
}

func TestThereMustBeACommand(t *testing.T) {
	t.Parallel()
	wantRefusals(t, []example{
		{"", "Usage:"},
		{"sovle 8", `no command "sovle"`},
	})
}

func TestHelp(t *testing.T) {
	t.Parallel()
	list := run("-h").out
	for _, command := range []string{"report", "solve", "check", "trace", "count", "merge", "hanoi"} {
		help := run(command + " -h")
		if !strings.HasPrefix(help.out, "Usage: backtrack "+command) || !strings.Contains(list, "backtrack "+command) {
			t.Errorf("%s: got %+v", command, help)
		}
		run("help "+command).want(t, exitDone, help.out, "")
	}
}
