//go:build unix

package main

// These tests build the command and run it as a process of its own.

import (
	"bufio"
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	ossignal "os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func build(t *testing.T) string {
	if testing.Short() {
		t.Skip("builds and runs the command")
	}
	binary := filepath.Join(t.TempDir(), "backtrack")
	if out, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return binary
}

// slowly makes the command take the portable kernel, so that a count lasts.
var slowly = append(os.Environ(), "GODEBUG=cpu.avx2=off,cpu.avx512f=off")

func eventually(t *testing.T, what string, isTrue func() bool) {
	t.Helper()
	for deadline := time.Now().Add(5 * time.Minute); !isTrue(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func progressIn(path string) float64 {
	tally, _ := readTally(path) // no file yet is no progress
	return tally.Progress()
}

func TestAClosedPipeEndsTheCommandQuietly(t *testing.T) {
	binary := build(t)
	for _, commandLine := range []string{"hanoi 60", "hanoi -format json 60", "solve -all 40"} {
		var log bytes.Buffer
		command := exec.Command(binary, strings.Fields(commandLine)...)
		command.Stderr = &log
		pipe := must(command.StdoutPipe())
		must(0, command.Start())
		must(bufio.NewReader(pipe).ReadByte())
		must(0, pipe.Close())
		if _ = command.Wait(); log.Len() > 0 {
			t.Errorf("%s said %q", commandLine, log.String())
		}
	}
}

func TestACountSurvivesBeingKilled(t *testing.T) {
	binary, dir := build(t), t.TempDir()
	path := filepath.Join(dir, "count.json")
	// Most kills land near the save at the start, and some after a later one.
	size, plan, total, longLifeEvery := "18", "plan-1", "666090624\n", 12
	if os.Getenv("BACKTRACK_LONG") != "" {
		size, plan, total, longLifeEvery = "21", "plan-2", "314666222712\n", 1
	}
	random, progress := rand.New(rand.NewPCG(1, 2)), 0.0
	for kill := range 60 {
		command := exec.Command(binary, "count", "-workers", "2", "-plan", plan, "-checkpoint", path, size)
		command.Env = slowly
		must(0, command.Start())
		life := time.Duration(random.Int64N(int64(30 * time.Millisecond)))
		if kill%longLifeEvery == 0 {
			life = 800*time.Millisecond + 30*life
		}
		time.Sleep(life)
		must(0, command.Process.Kill())
		if err := command.Wait(); command.ProcessState.Exited() {
			t.Fatalf("the command ended before kill %d: %v", kill, err)
		}
		if _, err := readTally(path); err != nil && !os.IsNotExist(err) || progressIn(path) < progress {
			t.Fatalf("after kill %d: %v; progress went from %v to %v", kill, err, progress, progressIn(path))
		}
		progress = progressIn(path)
	}
	t.Logf("%.0f%% was counted between kills", 100*progress)
	if out := must(exec.Command(binary, "count", "-checkpoint", path, size).Output()); string(out) != total || progress == 0 {
		t.Errorf("got %s after progress of %v", out, progress)
	}
	if files := must(os.ReadDir(dir)); len(files) != 1 {
		t.Errorf("files are left over: %v", files)
	}
}

func TestASignalSavesTheCount(t *testing.T) {
	binary := build(t)
	for _, signal := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if ossignal.Ignored(signal) && signal == syscall.SIGHUP {
			continue // the tests run under nohup
		}
		path := filepath.Join(t.TempDir(), "count.json")
		var out bytes.Buffer
		command := exec.Command(binary, "count", "-checkpoint", path, "22")
		command.Stdout = &out
		must(0, command.Start())
		eventually(t, "there is a checkpoint", func() bool { return exists(path) })
		first := must(os.Stat(path))
		time.Sleep(100 * time.Millisecond)
		must(0, command.Process.Signal(signal))
		_ = command.Wait()
		if last := must(os.Stat(path)); command.ProcessState.ExitCode() != exitStopped || out.Len() > 0 || last.ModTime().Equal(first.ModTime()) {
			t.Errorf("%v: %v, output %q, or no last save", signal, command.ProcessState, out.String())
		}
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// A limit of 0 on the size of files fails a write as a full disk does.
func TestAFullDiskKeepsTheLastGoodCheckpoint(t *testing.T) {
	binary, dir := build(t), t.TempDir()
	path := filepath.Join(dir, "count.json")
	runWith("", "count", "-checkpoint", path, "-timeout", "1s", "25").want(t, exitStopped, "", "timeout")
	good := must(os.ReadFile(path))
	command := exec.Command("sh", "-c", `ulimit -f 0; exec "$0" count -checkpoint "$1" 25`, binary, path)
	out, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != exitFailure || !bytes.Contains(out, []byte("cannot save")) ||
		!bytes.Equal(good, must(os.ReadFile(path))) || len(must(os.ReadDir(dir))) != 1 {
		t.Errorf("%v: %s", command.ProcessState, out)
	}
}

func TestNohupIsHonored(t *testing.T) {
	path := filepath.Join(t.TempDir(), "count.json")
	command := exec.Command("sh", "-c", `trap '' HUP; exec "$0" count -timeout 1s -checkpoint "$1" 25`, build(t), path)
	var log bytes.Buffer
	command.Stderr = &log
	must(0, command.Start())
	eventually(t, "there is a checkpoint", func() bool { return exists(path) })
	_, _ = command.Process.Signal(syscall.SIGHUP), command.Wait()
	if !strings.Contains(log.String(), "at the timeout") {
		t.Errorf("%v: %s", command.ProcessState, log.String())
	}
}

func TestASignalStopsEveryCommand(t *testing.T) {
	binary := build(t)
	for _, commandLine := range []string{"hanoi 60", "hanoi -format json 60", "hanoi -check - 3", "solve -", "count -each -", "check -", "trace -"} {
		command := exec.Command(binary, strings.Fields(commandLine)...)
		in, out := must(command.StdinPipe()), must(command.StdoutPipe())
		must(0, command.Start())
		// It is under way once it has written, or has read more than a pipe holds.
		if strings.HasSuffix(commandLine, "60") {
			must(out.Read(make([]byte, 1)))
		} else {
			must(in.Write(bytes.Repeat([]byte(" "), 1<<21)))
		}
		must(0, command.Process.Signal(os.Interrupt))
		if commandLine != "hanoi 60" { // which is left stuck on a full pipe
			must(io.Copy(io.Discard, out))
		}
		if _ = command.Wait(); command.ProcessState.ExitCode() != exitStopped {
			t.Errorf("%s: %v", commandLine, command.ProcessState)
		}
	}
}

func TestTheNullDeviceIsNoTerminal(t *testing.T) {
	if null := must(os.Open(os.DevNull)); newConsole(null, null, null).outIsScreen || newConsole(null, null, null).logWidth != nil {
		t.Error("it is taken for one")
	}
}
