//go:build linux

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/backtrack/backtrack/cmd/backtrack/internal/atomicfile"
)

// A cluster is a temporary directory to submit jobs from, using the fake sbatch in testdata/slurm.
type cluster struct {
	t      *testing.T
	dir    string
	binary string
	fakes  string // This directory has copies of the fakes that can be executed.
}

// newCluster relies on no file's execute bit, since the zip of a module has none. Another process
// makes the copies, because a file that this one had open for writing during a fork could not be run.
func newCluster(t *testing.T) cluster {
	c := cluster{t: t, dir: t.TempDir(), binary: build(t), fakes: t.TempDir()}
	must(0, exec.Command("install", "testdata/slurm/sbatch", "testdata/slurm/sleep", c.fakes).Run())
	return c
}

func (c cluster) path(name string) string { return filepath.Join(c.dir, name) }
func (c cluster) text(name string) string { return text(c.path(name)) }
func (c cluster) write(name, text string) { write(c.t, c.path(name), text) }
func (c cluster) mkdir(name string)       { must(0, os.Mkdir(c.path(name), 0o700)) }

// submit runs the script. The file "calls" then has the options that sbatch got, a line for each call.
func (c cluster) submit(commandLine string) outcome {
	script := must(filepath.Abs("../../tools/slurm/submit"))
	var out, log strings.Builder
	command := exec.Command("bash", append([]string{script}, strings.Fields(commandLine)...)...)
	command.Dir = c.dir
	command.Env = append(command.Environ(), "PATH="+c.fakes+":"+os.Getenv("PATH"), "BACKTRACK="+c.binary)
	command.Stdout = &out
	command.Stderr = &log
	c.write("calls", "")
	_ = command.Run()
	return outcome{out.String(), log.String(), command.ProcessState.ExitCode()}
}

func (c cluster) wantTotal(dir, want string) {
	c.t.Helper()
	if got := c.text(dir + "/total.txt"); got != want {
		c.t.Errorf("the total in %s is %q, want %q; the jobs said %s", dir, got, want, c.text("log"))
	}
}

const queued = "parts: job 7; merge: job 7\n"

func TestSubmitRefusesBeforeQueueing(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.submit("8 2 d").want(t, exitDone, queued, "")
	c.mkdir("bare")
	c.write("bare/total.txt", "92\n")
	c.write("bad.txt", "0, 1")
	for commandLine, words := range map[string]string{
		"9 2 d":             "size 8, not 9",
		"8 3 d":             "name another DIR",
		"8 2 e -Qa0":        "as separate arguments",
		"8 2 bare":          "no parts",
		"8 0 e":             "positive number",
		"8 x e":             "positive number",
		"missing 2 e":       "neither a size nor a file",
		"bad.txt 2 e":       "attacks",
		`8 2 e\f`:           "backslash",
		"8 2 e --wrap=true": "--wrap",
		"8 2 e --wait":      "hold up the merge",
		"8 2 e -vW":         "as separate arguments",
		"8 2 e --test-only": "queue nothing",
	} {
		c.submit(commandLine).want(t, exitBadInput, "", words)
		if c.text("calls") != "" || c.text("d/total.txt") != "92\n" || exists(c.path("e")) {
			t.Errorf("%s: something was queued or changed", commandLine)
		}
	}
	// A submission that Slurm rejects does not claim the folder.
	c.submit("8 2 e --reject").want(t, exitBadInput, "", "no job number")
	c.submit("9 2 e").want(t, exitDone, queued, "")
	c.binary = "missing"
	c.submit("8 2 e").want(t, exitBadInput, "", "cannot find the binary")
}

func TestSubmitNeverUndoesWhatMayBeQueued(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	for _, option := range []string{"--quiet", "--fail-late"} {
		c.submit("8 2 "+option[2:]+" "+option).want(t, exitDone, queued, "")
		c.wantTotal(option[2:], "92\n")
	}
	for _, option := range []string{"--mute", "--lose-reply"} {
		c.submit("8 2 "+option[2:]+" "+option).want(t, exitBadInput, "", "no job number")
		if c.text(option[2:]+"/asked.board") == "" {
			t.Errorf("%s: the parts have lost their board", option)
		}
		c.submit("8 2 "+option[2:]).want(t, exitDone, queued, "")
		c.wantTotal(option[2:], "92\n")
	}
}

func TestALaterSubmissionLeavesQueuedPartsTheirBoard(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.submit("8 1 d --later-and-lose-reply").want(t, exitBadInput, "", "no job number")
	c.submit("9 1 d --reject").want(t, exitBadInput, "", "no job number")
	part := exec.Command("bash", c.path("later"))
	part.Env = append(part.Environ(), "SLURM_ARRAY_TASK_ID=0", "SLURM_CPUS_ON_NODE=1")
	must(0, part.Run())
	runWith("", "merge", c.path("d/part-0.json")).want(t, exitDone, "92\n", "")
}

func TestSubmitCountsTheBoardAsItWasSubmitted(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.write("board.txt", "n = 8; b4 d5") // The fake sbatch edits a file of this name.
	c.submit("board.txt 2 d").want(t, exitDone, queued, "")
	c.wantTotal("d", "2\n")
}

func TestSubmitKeepsThePartsOptionsFromTheMerge(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.write("it's$a.txt", "n = 8; b4 d5")
	const options = "--dependency=afterok:1 -A mine --array=0-1%1 --out log-%a -eerrors -d singleton -H --time 5 " +
		"--gpus-per-node=1 --gres gpu:1 -G 1 -G1 --mem-per-gpu=1G --cpus-per-gpu 3"
	c.submit("it's$a.txt 2 it's$50%a "+options).want(t, exitDone, queued, "")
	c.wantTotal("it's$50%a", "2\n")

	logs := must(filepath.EvalSymlinks(c.dir)) + "/it's$50%%a"
	parts, merge, _ := strings.Cut(c.text("calls"), "\n")
	if !strings.Contains(parts, logs+"/part-%a.log --dependency=afterok:1") {
		t.Errorf("the parts got %s", parts)
	}
	want := "--parsable -A mine --time 5 --job-name=backtrack-merge --dependency=afterany:7 " +
		"--output=" + logs + "/merge.log\n"
	if merge != want {
		t.Errorf("the merge got %s\nwant %s", merge, want)
	}
}

func TestTheMergeAsksForAGPUOnlyIfItMust(t *testing.T) {
	c := newCluster(t)
	const gpus = "--gpus-per-node=1 --gres gpu:1 -G 1 -G1 --mem-per-gpu=1G --cpus-per-gpu 3"
	c.submit("8 2 d --partition=gpu -J mine "+gpus+" -H").want(t, exitDone, queued, "QOSMinGRES")
	c.wantTotal("d", "92\n")
	calls := strings.Split(c.text("calls"), "\n")
	if len(calls) != 4 || !strings.HasPrefix(calls[2], "--parsable --partition=gpu "+gpus+" --job-name=") {
		t.Errorf("sbatch got %q", calls)
	}

	t.Setenv("SBATCH_GPUS", "1")
	c.submit("8 2 e --partition=gpu").want(t, exitDone, queued, "QOSMinGRES")
	c.wantTotal("e", "92\n")
}

func TestWithoutAMergeJobTheScriptPrintsTheCommand(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	for _, option := range []string{"--no-merge", "--lose-reply"} {
		got := c.submit("8 2 it's$a" + option + " " + option)
		got.want(t, exitBadInput, "", "no merge is queued")
		_, command, _ := strings.Cut(got.log, "merge them with: ")
		if total, err := exec.Command("sh", "-c", command).Output(); string(total) != "92\n" {
			t.Errorf("%s: the command in %q gave %q, %v", option, got.log, total, err)
		}
	}
}

func TestSubmitKeepsThePlanOfAnOlderCount(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.mkdir("d")
	older := runWith("", "count", "-plan", "plan-1", "-shard", "1/3", "-checkpoint", c.path("d/part-1.json"), "15")
	older.want(t, exitDone, "", "finished")
	c.submit("15 3 d").want(t, exitDone, queued, "")
	c.wantTotal("d", "2279184\n")
}

func TestSubmitGivesTheDeviceToThePartsOnly(t *testing.T) {
	c := newCluster(t)
	t.Setenv("BACKTRACK_DEVICE", "a card")
	c.submit("8 2 d").want(t, exitBadInput, "", "built without -tags opencl")

	// This wrapper looks like a build with the opencl tag, until a part asks for the device.
	c.write("tagged", fmt.Sprintf("#!/bin/sh\n[ \"$1\" = version ] || exec %q \"$@\"\n", c.binary))
	c.binary = c.path("tagged")
	must(0, os.Chmod(c.binary, 0o700))
	c.submit("8 2 d").want(t, exitDone, queued, "")
	if log := c.text("log"); strings.Count(log, "-tags opencl") != 2 {
		t.Errorf("the jobs said %s", log)
	}
}

func TestAPartWaitsForItsFormerSelf(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.mkdir("d")
	unlock := must(atomicfile.Lock(c.path("d/part-1.json")))
	done := make(chan outcome)
	go func() { done <- c.submit("8 2 d") }()
	eventually(t, "the part is refused", func() bool { return strings.Contains(c.text("log"), "in use") })
	unlock()
	got := <-done
	got.want(t, exitDone, queued, "")
	c.wantTotal("d", "92\n")
}

func TestSlurm(t *testing.T) {
	if os.Getenv("BACKTRACK_SLURM") == "" {
		t.Skip("set BACKTRACK_SLURM=1 to submit jobs to Slurm")
	}
	if err := exec.Command("sbatch", "--test-only", "--wrap", "true").Run(); err != nil {
		t.Skip("sbatch does not work here")
	}
	binary := build(t)
	dir := t.TempDir()
	submit := exec.Command("bash", "../../tools/slurm/submit", "20", "4", dir)
	submit.Env = slices.Concat(slowly, []string{"BACKTRACK=" + binary})
	submit.Stderr = os.Stderr
	said := string(must(submit.Output()))
	job := strings.TrimSuffix(strings.Fields(said)[2], ";")

	// One part is requeued from outside, and another gets the signal that warns of its time limit.
	interruptions := [][]string{{"scontrol", "requeue"}, {"scancel", "--batch", "--signal=USR1"}}
	partFile := func(part int, extension string) string {
		return filepath.Join(dir, fmt.Sprintf("part-%d.%s", part, extension))
	}
	for part, interruption := range interruptions {
		eventually(t, "the part is under way", func() bool { return progressIn(partFile(part, "json")) > 0 })
		// Do not wait for the command: while other parts are pending, scancel delivers its signal
		// and then keeps retrying.
		command := exec.Command(interruption[0], append(interruption[1:], fmt.Sprint(job, "_", part))...)
		must(0, command.Start())
		eventually(t, "the part has saved and stopped", func() bool {
			return bytes.Contains(must(os.ReadFile(partFile(part, "log"))), []byte("stopped early by a signal"))
		})
		_ = command.Process.Kill()
		_ = command.Wait()
		t.Logf("%s", must(os.ReadFile(partFile(part, "log"))))
	}
	total := filepath.Join(dir, "total.txt")
	eventually(t, "the parts are merged", func() bool { return text(total) != "" })
	if got := string(must(os.ReadFile(total))); got != "39029188884\n" {
		t.Errorf("got %q", got)
	}
}
