package main

import (
	"os"
	"strings"
	"testing"
)

// binaryDir is the directory in which the command is built, for the tests that run it as a process.
var binaryDir string

func TestMain(m *testing.M) {
	binaryDir = must(os.MkdirTemp("", "backtrack-test"))
	defer os.RemoveAll(binaryDir) //nolint:errcheck // The files are only temporary.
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
	for _, command := range []string{"report", "solve", "check", "trace", "estimate", "count", "merge", "hanoi"} {
		help := run(command + " -h")
		if !strings.HasPrefix(help.out, "Usage: backtrack "+command) || !strings.Contains(list, "backtrack "+command) {
			t.Errorf("%s: got %+v", command, help)
		}
		run("help "+command).want(t, exitDone, help.out, "")
	}
}

func TestWildcardsForWindows(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"[a]-1.json", "[a]-2.json", "a-3.json", ".a-3.json.lock"} {
		write(t, name, "4")
	}
	got := strings.Join(expandWildcards([]string{"[a]-*.json", "8", "*3*", "none-?", "-"}), " ")
	if got != "[a]-1.json [a]-2.json 8 a-3.json none-? -" {
		t.Errorf("got %s", got)
	}
	var out, log strings.Builder
	status := console{out: &out, log: &log, system: "windows"}.run([]string{"count", "-each", "*.json"})
	outcome{out.String(), log.String(), status}.summary("total").want(t, exitDone, "2 ; 2 ; 2 ;", "")
}
