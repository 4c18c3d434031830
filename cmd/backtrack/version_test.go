package main

import (
	"regexp"
	"runtime/debug"
	"testing"
)

func TestVersion(t *testing.T) {
	t.Parallel()
	got := run("version")
	form := `^version: .+\ncommit: .+\ngo: go.+\nkernel for colors: \w+\nkernel for lanes: \w+\n(device: .+\n)+$`
	if got.status != exitDone || !regexp.MustCompile(form).MatchString(got.out) {
		t.Errorf("got %v", got)
	}
	run("version 8").want(t, exitBadInput, "", "no argument")
}

func TestTheCommitOfABuild(t *testing.T) {
	t.Parallel()
	revision := debug.BuildSetting{Key: "vcs.revision", Value: "abc"}
	modified := debug.BuildSetting{Key: "vcs.modified", Value: "true"}
	for want, build := range map[string]debug.BuildInfo{
		"unknown":           {Main: debug.Module{Version: "(devel)"}},
		"0123456789ab":      {Main: debug.Module{Version: "v0.0.0-20260102030405-0123456789ab"}},
		"abc":               {Settings: []debug.BuildSetting{revision}},
		"abc, with changes": {Settings: []debug.BuildSetting{revision, modified}},
	} {
		if _, got := describeBuild(&build); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
