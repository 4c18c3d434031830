package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

func TestCountResults(t *testing.T) {
	t.Parallel()
	wantOutputs(t, []example{
		{"count 12", "14200\n"},
		{"count 12 -unique -workers 1", "1787\n"},
		{"count 3", "0\n"},
	})
	pipe("n=8\nb4 d5", "count -").want(t, exitDone, "2\n", "")
}

func TestCountRefusesBadInput(t *testing.T) {
	t.Parallel()
	wantRefusals(t, []example{
		{"count -workers -1 8", "workers is -1"},
		{"count -shard 0/2 8", "-shard needs -checkpoint"},
		{"count -shard 2/2 -checkpoint x 8", "I from 0 to K-1"},
		{"count -checkpoint . 8", "not a regular file"},
	})
	pipe("1, _, _, _", "count -unique -").want(t, exitBadInput, "", "empty boards only")
}

func TestACountStopsAtItsTimeout(t *testing.T) {
	t.Parallel()
	run("count -timeout 10ms 25").want(t, exitStopped, "", "timeout")
}

func TestProgressLine(t *testing.T) {
	t.Parallel()
	left := "  3 days left"
	for _, c := range []struct {
		done float64
		left string
		room int
		want string
	}{
		{0, "", 79, "[                              ]   0.0%"},
		{0.5, left, 79, "[###############               ]  50.0%  3 days left"},
		{0.5, left, 32, "[#####     ]  50.0%  3 days left"},
		{0.5, left, 25, " 50.0%  3 days left"},
		{0.5, left, 17, " 50.0%"},
		{0.5, left, 0, ""},
		{1e-10, "  317 years left", 79, "[                              ]   0.0%  317 years left"},
	} {
		if got := progressLine(c.done, c.left, c.room); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestARefusedCheckpointIsLeftAlone(t *testing.T) {
	t.Chdir(t.TempDir())
	run("count -shard 1/2 -checkpoint file 12").want(t, exitDone, "", "finished")
	good := string(must(os.ReadFile("file")))
	for _, c := range []struct{ content, flags, words string }{
		{good, "-shard 1/2 13", "size 12, not 13"},
		{good, "-shard 0/2 12", "part 1/2, not 0/2"},
		{good, "-shard 1/2 -unique 12", "up to symmetry"},
		{good[:len(good)/2], "-shard 1/2 12", "not a usable checkpoint"},
		{strings.Replace(good, `"sum": "`, `"sum": "1`, 1), "-shard 1/2 12", "checksum"},
		{"", "12", "not a usable checkpoint"},
		{"null", "12", "holds no count"},
		{`{"name": "my thesis"}`, "12", "not a usable checkpoint"},
	} {
		write(t, "file", c.content)
		refused := run("count -checkpoint file " + c.flags)
		refused.want(t, exitBadInput, "", c.words)
		after := string(must(os.ReadFile("file")))
		if after != c.content || !strings.HasPrefix(refused.log, "backtrack: file ") {
			t.Errorf("%+v: the file changed, or is not named in %q", c, refused.log)
		}
	}
	run("count -checkpoint no/such/folder 27").
		want(t, exitFailure, "", "cannot save the checkpoint no/such/folder")
}

func TestTheForecastOfAStoppedCount(t *testing.T) {
	t.Parallel()
	const rest = "at this run's pace the rest takes about "
	for _, c := range []struct {
		pace  pace
		parts int
		want  string
	}{
		{pace{doneBefore: 5, done: 5, all: 9}, 1, "no task finished in this run, so the time left is not known"},
		{pace{elapsed: 20 * time.Second, doneBefore: 40, done: 50, all: 100}, 0, rest + "100 seconds"},
		{pace{elapsed: time.Minute, done: 10, all: 40}, 1, rest + "3.0 minutes"},
		{
			pace{elapsed: time.Hour, doneBefore: 10, done: 20, all: 240}, 8,
			rest + "22 hours, and all 8 parts about 8.0 days",
		},
		{pace{elapsed: time.Second, done: 1, all: 1e10}, 1, rest + "317 years, judging by only 1 task"},
	} {
		if got := c.pace.forecast(c.parts); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestAStoppedCountSaysHowFarItGot(t *testing.T) {
	t.Parallel()
	const forecast = "and all 4 parts about"
	hasPace := func(got outcome) bool { return strings.Contains(got.log, forecast) }
	got := runToTimeout(hasPace, "count", "-shard", "3/4", "-checkpoint", t.TempDir()+"/part", "23")
	got.want(t, exitStopped, "", "at the timeout, part 3/4, ")
	if !regexp.MustCompile(`% done, \d+ of \d+ tasks; `).MatchString(got.log) {
		t.Errorf("got %q", got.log)
	}
}
