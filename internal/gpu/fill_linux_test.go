//go:build opencl && cgo

package gpu

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// forgetfulDriver wraps the real driver. It skips a fill that returns no event, as Apple's driver
// may, and it reports the release of a fill's event.
const forgetfulDriver = `
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static cl_event filled;

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void *pattern, size_t length,
		size_t offset, size_t size, cl_uint waits, const cl_event *list, cl_event *event) {
	if (!event) return CL_SUCCESS;
	cl_int status = REAL(clEnqueueFillBuffer)(queue, buffer, pattern, length, offset, size, waits, list, event);
	filled = *event;
	return status;
}

cl_int clReleaseEvent(cl_event event) {
	if (event == filled) fputs("released\n", stderr);
	return REAL(clReleaseEvent)(event);
}
`

func TestAFillAsksForAnEventAndReleasesIt(t *testing.T) {
	const name = "forgetful.so"
	if strings.HasSuffix(os.Getenv("LD_PRELOAD"), name) {
		c := must(connect(must(List(t.Context()))[0].ID))
		defer c.close()
		s := c.newStream()
		defer s.close()
		b := s.allocate(8)
		write(s, b, []uint32{1, 2})
		s.zero(b, 4)
		if got := read[uint32](s, b, 2); !slices.Equal(got, []uint32{0, 2}) || s.err != nil {
			t.Errorf("got %v, %v", got, s.err)
		}
		return
	}
	library := filepath.Join(t.TempDir(), name)
	compile := exec.Command("cc", "-shared", "-fPIC", "-o", library, "-x", "c", "-", "-ldl")
	compile.Stdin = strings.NewReader(forgetfulDriver)
	if out, err := compile.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	again := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
	again.Env = append(again.Environ(), "LD_PRELOAD="+library)
	if out, err := again.CombinedOutput(); err != nil || strings.Count(string(out), "released\n") != 1 {
		t.Errorf("%v\n%s", err, out)
	}
}
