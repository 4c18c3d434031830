package main

import (
	"cmp"
	"context"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/count"
)

const versionHelp = `Usage: backtrack version

Version prints the version of this build, the kernels that count uses on this
machine, and the OpenCL devices that "count -device" can use. A kernel is the
inner loop of a count, written for one instruction set. The color-split engine
("colors") and the lanes engine ("lanes") are two ways of counting, and each has
its own kernel.
`

func (f *flags) version(ctx context.Context, others []string) error {
	if len(others) > 0 {
		return f.usageError("version takes no argument")
	}
	build, _ := debug.ReadBuildInfo()
	version, commit := describeBuild(cmp.Or(build, new(debug.BuildInfo)))
	devices, err := backtrack.Devices(ctx)
	switch {
	case ctx.Err() != nil:
		return explainStop(ctx.Err(), "while looking for devices")
	case err != nil:
		devices = []string{"none; " + err.Error()}
	case len(devices) == 0:
		devices = []string{"none; no OpenCL driver offers one"}
	}
	colors, lanes := count.KernelNames()
	f.console.printf("version: %s\ncommit: %s\ngo: %s %s/%s\nkernel for colors: %s\nkernel for lanes: %s\n",
		version, commit, runtime.Version(), runtime.GOOS, runtime.GOARCH, colors, lanes)
	return f.console.print("device: " + strings.Join(devices, "\ndevice: ") + "\n")
}

func describeBuild(build *debug.BuildInfo) (version, commit string) {
	settings := map[string]string{}
	for _, setting := range build.Settings {
		settings[setting.Key] = setting.Value
	}
	// A downloaded module has no version-control information, but its version may end in the hash
	// of the commit.
	inVersion := regexp.MustCompile(`\d{14}-([0-9a-f]{12})$`).FindStringSubmatch(build.Main.Version)
	commit = settings["vcs.revision"]
	if commit == "" && inVersion != nil {
		commit = inVersion[1]
	}
	if settings["vcs.modified"] == "true" {
		commit += ", with changes"
	}
	return cmp.Or(build.Main.Version, "unknown"), cmp.Or(commit, "unknown")
}
