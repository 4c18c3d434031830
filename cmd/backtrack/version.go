package main

import (
	"cmp"
	"context"
	"fmt"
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

func (c console) version(args []string) error {
	f := c.newFlags("version", versionHelp)
	others, err := f.parse(args)
	if err != nil {
		return err
	}
	if len(others) > 0 {
		return f.usageError("version takes no argument")
	}
	build, _ := debug.ReadBuildInfo()
	version, commit := describeBuild(cmp.Or(build, new(debug.BuildInfo)))
	ctx, stop := c.interruptible(0)
	defer stop()
	devices := deviceLines(ctx)
	if ctx.Err() != nil {
		return explainStop(ctx.Err(), "while looking for devices")
	}
	colors, lanes := count.KernelNames()
	return c.print(fmt.Sprintf("version: %s\ncommit: %s\ngo: %s %s/%s\nkernel for colors: %s\nkernel for lanes: %s\n%s",
		version, commit, runtime.Version(), runtime.GOOS, runtime.GOARCH, colors, lanes, devices))
}

func deviceLines(ctx context.Context) string {
	names, err := backtrack.Devices(ctx)
	switch {
	case err != nil:
		return fmt.Sprintf("device: none; %v\n", err)
	case len(names) == 0:
		return "device: none; no OpenCL driver offers one\n"
	}
	return "device: " + strings.Join(names, "\ndevice: ") + "\n"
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
