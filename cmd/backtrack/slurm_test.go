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

// fakeSbatch notes its options, and runs the job at once: in another folder, and with no variables passed on.
const fakeSbatch = `#!/usr/bin/env bash
echo "$*" >>calls
job=$(cat) last=0
[[ $* != *--reject* ]] || exit 1
[[ ! -e board.txt ]] || echo edited >board.txt
for option; do [[ $option != --array=0-* ]] || last=${option#*-*-*-}; done
for ((i = 0; i <= ${last%\%*}; i++)); do
	(cd / && env -i PATH="$PATH" SLURM_ARRAY_TASK_ID=$i SLURM_CPUS_ON_NODE=1 bash -c "$job") 2>>log
done
echo 7
`

// submitter returns a way to run the script in a new folder, against fakeSbatch.
func submitter(t *testing.T) func(commandLine string) outcome {
	binary, script, dir := build(t), must(filepath.Abs("../../tools/slurm/submit")), t.TempDir()
	t.Chdir(dir)
	must(0, os.WriteFile("sbatch", []byte(fakeSbatch), 0o700))
	must(0, os.WriteFile("sleep", []byte("#!/bin/sh\nexec "+must(exec.LookPath("sleep"))+" 0.02\n"), 0o700))
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	t.Setenv("BACKTRACK", binary)
	return func(commandLine string) outcome {
		var out, log strings.Builder
		command := exec.Command(script, strings.Fields(commandLine)...)
		command.Stdout, command.Stderr = &out, &log
		write(t, "calls", "")
		_ = command.Run()
		return outcome{out.String(), log.String(), command.ProcessState.ExitCode()}
	}
}

const queued = "parts: job 7; merge: job 7\n"

func text(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func TestSubmitRefusesBeforeQueueing(t *testing.T) {
	submit := submitter(t)
	submit("8 2 d").want(t, exitDone, queued, "")
	must(0, os.Mkdir("bare", 0o700))
	write(t, "bare/total.txt", "92\n")
	write(t, "bad.txt", "0, 1")
	for commandLine, words := range map[string]string{
		"9 2 d": "size 8, not 9", "8 3 d": "name another DIR", "8 2 e -Qa0": "apart", "8 2 bare": "no parts", "8 0 e": "positive number", "8 x e": "positive number",
		"missing 2 e": "neither a size nor a file", "bad.txt 2 e": "attacks", `8 2 e\f`: "backslash", "8 2 e --wrap=true": "--wrap",
	} {
		if submit(commandLine).want(t, exitBadInput, "", words); text("calls") != "" || text("d/total.txt") != "92\n" || exists("e") {
			t.Errorf("%s: something was queued or changed", commandLine)
		}
	}
	// A submission that Slurm rejects does not claim the folder.
	submit("8 2 e --reject").want(t, exitBadInput, "", "no job number")
	submit("9 2 e").want(t, exitDone, queued, "")
	t.Setenv("BACKTRACK", "missing")
	submit("8 2 e").want(t, exitBadInput, "", "cannot find the binary")
}

func TestSubmitKeepsThePartsOptionsFromTheMerge(t *testing.T) {
	submit := submitter(t)
	write(t, "it's$a.txt", "n = 8; b4 d5")
	write(t, "board.txt", "n = 8; b4 d5")
	if submit("board.txt 2 d").want(t, exitDone, queued, ""); text("d/total.txt") != "2\n" {
		t.Errorf("after BOARD was edited: %s", text("log"))
	}
	submit("it's$a.txt 2 it's$50%a --dependency=afterok:1 -A mine --array=0-1%1 --out log-%a -eerrors -d singleton -H --time 5").want(t, exitDone, queued, "")
	logs := must(filepath.EvalSymlinks(must(os.Getwd()))) + "/it's$50%%a"
	parts, merge, _ := strings.Cut(text("calls"), "\n")
	if want := "--parsable -A mine --time 5 --job-name=backtrack-merge --dependency=afterany:7 --output=" + logs + "/merge.log\n"; merge != want ||
		!strings.Contains(parts, logs+"/part-%a.log --dependency=afterok:1") || text("it's$50%a/total.txt") != "2\n" {
		t.Errorf("got %s\nwant %s\nand %s", text("calls"), want, text("log"))
	}
}

func TestSubmitKeepsThePlanOfAnOlderCount(t *testing.T) {
	submit := submitter(t)
	must(0, os.Mkdir("d", 0o700))
	run("count -plan plan-1 -shard 1/3 -checkpoint d/part-1.json 15").want(t, exitDone, "", "finished")
	if submit("15 3 d").want(t, exitDone, queued, ""); text("d/total.txt") != "2279184\n" {
		t.Errorf("got %s", text("log"))
	}
}

func TestAPartWaitsForItsFormerSelf(t *testing.T) {
	submit := submitter(t)
	must(0, os.Mkdir("d", 0o700))
	unlock, done := must(atomicfile.Lock("d/part-1.json")), make(chan outcome)
	go func() { done <- submit("8 2 d") }()
	eventually(t, "the part is refused", func() bool { return strings.Contains(text("log"), "in use") })
	unlock()
	if (<-done).want(t, exitDone, queued, ""); text("d/total.txt") != "92\n" {
		t.Errorf("got %s", text("log"))
	}
}

func TestSlurm(t *testing.T) {
	if os.Getenv("BACKTRACK_SLURM") == "" {
		t.Skip("set BACKTRACK_SLURM=1 to submit jobs to Slurm")
	}
	if exec.Command("sbatch", "--test-only", "--wrap", "true").Run() != nil {
		t.Skip("sbatch does not work here")
	}
	binary, dir := build(t), t.TempDir()
	submit := exec.Command("../../tools/slurm/submit", "20", "4", dir)
	submit.Env, submit.Stderr = slices.Concat(slowly, []string{"BACKTRACK=" + binary}), os.Stderr
	job := strings.TrimSuffix(strings.Fields(string(must(submit.Output())))[2], ";")

	// One part is requeued from outside, and one as at its time limit.
	interruptions := [][]string{{"scontrol", "requeue"}, {"scancel", "--batch", "--signal=USR1"}}
	partFile := func(part int, extension string) string {
		return filepath.Join(dir, fmt.Sprintf("part-%d.%s", part, extension))
	}
	for part, interruption := range interruptions {
		eventually(t, "the part is under way", func() bool { return progressIn(partFile(part, "json")) > 0 })
		// Not waited for: while other parts are pending, scancel delivers its signal and then keeps retrying.
		command := exec.Command(interruption[0], append(interruption[1:], fmt.Sprint(job, "_", part))...)
		must(0, command.Start())
		eventually(t, "the part has saved and stopped", func() bool {
			return bytes.Contains(must(os.ReadFile(partFile(part, "log"))), []byte("stopped early by a signal"))
		})
		_, _ = command.Process.Kill(), command.Wait()
		t.Logf("%s", must(os.ReadFile(partFile(part, "log"))))
	}
	total := filepath.Join(dir, "total.txt")
	eventually(t, "the parts are merged", func() bool {
		data, _ := os.ReadFile(total)
		return len(data) > 0
	})
	if got := string(must(os.ReadFile(total))); got != "39029188884\n" {
		t.Errorf("got %q", got)
	}
}
