//go:build unix

package main

// These tests build the command and run it as a process of its own.

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var buildOnce = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-o", binaryDir, ".").CombinedOutput()
})

// build builds the command once, and returns the path of the binary.
func build(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds and runs the command")
	}
	if out, err := buildOnce(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(binaryDir, "backtrack")
}

// slowly is an environment that turns off the vector instructions, so that a count lasts long
// enough to be interrupted.
var slowly = append(os.Environ(), "GODEBUG=cpu.avx2=off,cpu.avx512f=off")

func eventually(t *testing.T, what string, isTrue func() bool) {
	t.Helper()
	deadline := time.Now().Add(5 * time.Minute)
	for !isTrue() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func TestAClosedPipeEndsTheCommandQuietly(t *testing.T) {
	t.Parallel()
	binary := build(t)
	for _, commandLine := range []string{"hanoi 60", "hanoi -format json 60", "solve -all 40"} {
		var log bytes.Buffer
		command := exec.Command(binary, strings.Fields(commandLine)...)
		command.Stderr = &log
		pipe := must(command.StdoutPipe())
		must(0, command.Start())
		must(bufio.NewReader(pipe).ReadByte())
		must(0, pipe.Close())
		_ = command.Wait()
		if log.Len() > 0 {
			t.Errorf("%s said %q", commandLine, log.String())
		}
	}
}

// A killTrial is a count that is killed again and again, and then finished.
type killTrial struct {
	size, plan, total string
	kills             int
	// Most kills come near the first save. One kill in every longLifeEvery waits until after a
	// later save.
	longLifeEvery int
}

func TestACountSurvivesBeingKilled(t *testing.T) {
	t.Parallel()
	// If the machine is fast enough to finish a count before the last kill, the next trial is used.
	trials := []killTrial{
		{"17", "plan-1", "95815104\n", 12, 12},
		{"18", "plan-1", "666090624\n", 12, 12},
		{"19", "plan-1", "4968057848\n", 12, 12},
	}
	if os.Getenv("BACKTRACK_SLOW") != "" {
		trials = []killTrial{
			{"18", "plan-1", "666090624\n", 60, 12},
			{"19", "plan-1", "4968057848\n", 60, 12},
		}
	}
	if os.Getenv("BACKTRACK_LONG") != "" {
		trials = []killTrial{
			{"21", "plan-2", "314666222712\n", 60, 1},
			{"22", "plan-2", "2691008701644\n", 60, 1},
		}
	}
	for _, trial := range trials {
		path := filepath.Join(t.TempDir(), "count.json")
		progress := trial.killRepeatedly(t, path)
		t.Logf("%.0f%% of N=%s was counted between kills", 100*progress, trial.size)
		out := must(exec.Command(build(t), "count", "-checkpoint", path, trial.size).Output())
		if string(out) != trial.total || progress == 0 {
			t.Errorf("got %s after progress of %v", out, progress)
		}
		if progress == 1 {
			continue
		}
		if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 {
			t.Errorf("files are left over: %v", files)
		}
		return
	}
	t.Error("every count ended before its last kill")
}

// killRepeatedly returns the progress saved by the last kill, or 1 if the count ended before it.
func (k killTrial) killRepeatedly(t *testing.T, path string) float64 {
	binary := build(t)
	random := rand.New(rand.NewPCG(1, 2))
	progress := 0.0
	for kill := 0; kill < k.kills && progress < 1; kill++ {
		command := exec.Command(binary, "count", "-workers", "2", "-plan", k.plan, "-checkpoint", path, k.size)
		command.Env = slowly
		must(0, command.Start())
		life := time.Duration(random.Int64N(int64(30 * time.Millisecond)))
		switch {
		// Wait once for progress, so that there is work to lose even on a busy machine.
		case kill == k.kills/2:
			eventually(t, "some progress is saved", func() bool { return progressIn(path) > progress })
		case kill > 0 && kill%k.longLifeEvery == 0:
			life = 800*time.Millisecond + 30*life
		}
		time.Sleep(life)
		must(0, command.Process.Kill())
		waitErr := command.Wait()

		tally, err := readTally(path)
		if err != nil && !os.IsNotExist(err) {
			t.Fatalf("after kill %d: %v", kill, err)
		}
		if tally.Progress() < progress {
			t.Fatalf("after kill %d progress went from %v to %v", kill, progress, tally.Progress())
		}
		progress = tally.Progress()
		isFinished := waitErr == nil && progress == 1
		if command.ProcessState.Exited() && !isFinished {
			t.Fatalf("the command ended before kill %d: %v", kill, waitErr)
		}
	}
	return progress
}

func TestASignalSavesTheCount(t *testing.T) {
	t.Parallel()
	binary := build(t)
	for _, sent := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if sent == syscall.SIGHUP && signal.Ignored(sent) {
			continue // The tests are running under nohup.
		}
		path := filepath.Join(t.TempDir(), "count.json")
		var out bytes.Buffer
		command := exec.Command(binary, "count", "-checkpoint", path, "22")
		command.Stdout = &out
		must(0, command.Start())
		eventually(t, "there is a checkpoint", func() bool { return exists(path) })
		first := must(os.Stat(path))
		time.Sleep(100 * time.Millisecond) // This gives the last save a different time stamp.
		must(0, command.Process.Signal(sent))
		_ = command.Wait()
		last := must(os.Stat(path))
		if command.ProcessState.ExitCode() != exitStopped || out.Len() > 0 || last.ModTime().Equal(first.ModTime()) {
			t.Errorf("%v: %v, output %q, or no last save", sent, command.ProcessState, out.String())
		}
	}
}

// Limiting the size of files to 0 makes a write fail, as a full disk would.
func TestAFullDiskKeepsTheLastGoodCheckpoint(t *testing.T) {
	t.Parallel()
	binary := build(t)
	dir := t.TempDir()
	path := filepath.Join(dir, "count.json")
	stopACount(path).want(t, exitStopped, "", "timeout")
	good := must(os.ReadFile(path))
	command := exec.Command("sh", "-c", `ulimit -f 0; exec "$0" count -checkpoint "$1" 25`, binary, path)
	out, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != exitFailure || !bytes.Contains(out, []byte("cannot save")) {
		t.Errorf("%v: %s", command.ProcessState, out)
	}
	after := must(os.ReadFile(path))
	files := must(os.ReadDir(dir))
	if !bytes.Equal(good, after) || len(files) != 1 {
		t.Errorf("the checkpoint is now %s, and the files are %v", after, files)
	}
}

func TestNohupIsHonored(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "count.json")
	const script = `trap '' HUP; exec "$0" count -workers 1 -timeout 1s -checkpoint "$1" 25`
	command := exec.Command("sh", "-c", script, build(t), path)
	var log bytes.Buffer
	command.Stderr = &log
	must(0, command.Start())
	eventually(t, "there is a checkpoint", func() bool { return exists(path) })
	_ = command.Process.Signal(syscall.SIGHUP)
	_ = command.Wait()
	if !strings.Contains(log.String(), "at the timeout") {
		t.Errorf("%v: %s", command.ProcessState, log.String())
	}
}

func TestASignalStopsEveryCommand(t *testing.T) {
	t.Parallel()
	binary := build(t)
	for _, commandLine := range []string{
		"hanoi 60",
		"hanoi -format json 60",
		"hanoi -check - 3",
		"solve -",
		"count -each -",
		"check -",
		"trace -",
	} {
		command := exec.Command(binary, strings.Fields(commandLine)...)
		in := must(command.StdinPipe())
		out := must(command.StdoutPipe())
		must(0, command.Start())
		// The command has started once it has written something, or has read more than a pipe
		// holds.
		if strings.HasSuffix(commandLine, "60") {
			must(out.Read(make([]byte, 1)))
		} else {
			must(in.Write(bytes.Repeat([]byte(" "), 1<<21)))
		}
		must(0, command.Process.Signal(os.Interrupt))
		if commandLine != "hanoi 60" { // That one command is left stuck on a full pipe.
			must(io.Copy(io.Discard, out))
		}
		_ = command.Wait()
		if command.ProcessState.ExitCode() != exitStopped {
			t.Errorf("%s: %v", commandLine, command.ProcessState)
		}
	}
}

func TestOneSignalStopsACommandOnAFullPipe(t *testing.T) {
	t.Parallel()
	binary := build(t)
	for _, commandLine := range []string{
		"solve -all 14",
		"solve 1000000",
		"solve -each 1000000",
		"check -solves 100000 100000",
		"trace -all -max-nodes 0 11",
		"hanoi -format svg 10",
		"report -compare min-conflicts -max-first 400 -max-nodes 500",
	} {
		t.Run(commandLine, func(t *testing.T) {
			t.Parallel()
			reader, writer, err := os.Pipe()
			must(0, err)
			defer reader.Close() //nolint:errcheck // The pipe is only read.
			command := exec.Command(binary, strings.Fields(commandLine)...)
			command.Stdout = writer
			command.Stderr = writer // The command's last message gets stuck too.
			must(0, command.Start())
			must(0, writer.Close())
			must(reader.Read(make([]byte, 1)))
			must(0, command.Process.Signal(syscall.SIGTERM))
			giveUp := time.AfterFunc(time.Minute, func() { _ = command.Process.Kill() })
			defer giveUp.Stop()
			_ = command.Wait()
			if command.ProcessState.ExitCode() != exitStopped {
				t.Error(command.ProcessState)
			}
		})
	}
}

// A slowWriter takes a tenth of a second for each 64 KiB.
type slowWriter struct{}

func (slowWriter) Write(p []byte) (int, error) {
	time.Sleep(time.Duration(len(p)>>16) * 100 * time.Millisecond)
	return len(p), nil
}

func TestASignalStopsACommandOnASlowPipe(t *testing.T) {
	t.Parallel()
	signaled, signal := context.WithCancel(t.Context())
	signal()
	for _, writes := range []int{1, 30} { // Short waits add up.
		w := unstuckWriter{w: slowWriter{}, signaled: signaled}
		var err error
		for range writes {
			_, err = w.Write(make([]byte, 30<<16/writes))
		}
		if !errors.Is(err, errStopped) {
			t.Errorf("%d writes: got %v", writes, err)
		}
	}
}

// A wait before the signal costs nothing, so a reader that then wakes up still gets all the output.
func TestOnlyTheWaitAfterASignalCounts(t *testing.T) {
	t.Parallel()
	signaled, signal := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	defer writer.Close() //nolint:errcheck // Closing a pipe in memory never fails.
	time.AfterFunc(1100*time.Millisecond, func() {
		signal()
		must(io.Copy(io.Discard, reader))
	})
	w := unstuckWriter{w: writer, signaled: signaled}
	for range 3 {
		if _, err := w.Write([]byte("1, 3, 0, 2\n")); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTheNullDeviceIsNoTerminal(t *testing.T) {
	t.Parallel()
	null := must(os.Open(os.DevNull))
	c := newConsole(t.Context(), null, null, null)
	if c.outIsScreen || c.logWidth != nil {
		t.Error("the null device is taken for a terminal")
	}
}
