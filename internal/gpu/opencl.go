//go:build opencl && cgo

package gpu

/*
#cgo !darwin LDFLAGS: -lOpenCL
#cgo darwin LDFLAGS: -framework OpenCL
#define CL_TARGET_OPENCL_VERSION 120
#include <stdlib.h>
#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
#include <CL/cl.h>
#endif
*/
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"
	"unsafe"
)

type (
	deviceID = C.cl_device_id
	buffer   = C.cl_mem
	program  = C.cl_program
)

var errNoMemory = errors.New("too little memory is free")

// check converts the status of an OpenCL call to an error, or to nil on success. The argument doing
// describes the call.
func check(doing string, status C.cl_int) error {
	cause := "the driver failed, or the device was lost"
	switch status {
	case C.CL_SUCCESS:
		return nil
	case C.CL_MEM_OBJECT_ALLOCATION_FAILURE, C.CL_OUT_OF_HOST_MEMORY, C.CL_INVALID_BUFFER_SIZE:
		return fmt.Errorf("%s: %w (OpenCL error %d)", doing, errNoMemory, status)
	case C.CL_OUT_OF_RESOURCES:
		// Intel's runtime returns this status when memory runs out, and NVIDIA's when a kernel crashes.
		return fmt.Errorf("%s: %w, or the device was lost (OpenCL error %d)", doing, errNoMemory, status)
	case C.CL_DEVICE_NOT_AVAILABLE:
		cause = "the device is in use, or was lost"
	case C.CL_BUILD_PROGRAM_FAILURE, C.CL_INVALID_BUILD_OPTIONS, C.CL_COMPILER_NOT_AVAILABLE:
		cause = "the driver cannot compile the kernel"
	}
	return fmt.Errorf("%s: %s (OpenCL error %d)", doing, cause, status)
}

// mostListed is the most platforms that are listed, and the most devices of each platform.
const mostListed = 256

// listing serializes the calls that list devices. A driver starts up when it is first asked for its
// devices, and the PoCL driver crashes if it is asked again during that time.
var listing sync.Mutex

func listDevices() ([]Device, error) {
	listing.Lock()
	defer listing.Unlock()
	const noDriver = -1001 // CL_PLATFORM_NOT_FOUND_KHR
	var platforms [mostListed]C.cl_platform_id
	var n C.cl_uint
	status := C.clGetPlatformIDs(mostListed, &platforms[0], &n)
	if status == noDriver {
		return nil, nil
	}
	if err := check("listing the OpenCL drivers", status); err != nil {
		return nil, err
	}
	var devices []Device
	for driver, platform := range platforms[:min(n, mostListed)] {
		var ids [mostListed]deviceID
		var found C.cl_uint
		if C.clGetDeviceIDs(platform, C.CL_DEVICE_TYPE_ALL, mostListed, &ids[0], &found) != C.CL_SUCCESS {
			continue // the driver is installed, but has no device
		}
		for _, id := range ids[:min(found, mostListed)] {
			if device, isUsable := describe(id); isUsable {
				device.Driver = driver
				devices = append(devices, device)
			}
		}
	}
	return devices, nil
}

func describe(id deviceID) (_ Device, isUsable bool) {
	var name, version [1024]C.char
	var isAvailable, hasCompiler C.cl_bool
	var kind C.cl_device_type
	var memory, allocation, local C.cl_ulong
	var threads C.size_t
	var units, vendor C.cl_uint
	status := cmp.Or( // the first failure, since success is 0
		ask(id, C.CL_DEVICE_NAME, &name),
		ask(id, C.CL_DEVICE_VERSION, &version),
		ask(id, C.CL_DEVICE_AVAILABLE, &isAvailable),
		ask(id, C.CL_DEVICE_COMPILER_AVAILABLE, &hasCompiler),
		ask(id, C.CL_DEVICE_TYPE, &kind),
		ask(id, C.CL_DEVICE_GLOBAL_MEM_SIZE, &memory),
		ask(id, C.CL_DEVICE_MAX_MEM_ALLOC_SIZE, &allocation),
		ask(id, C.CL_DEVICE_LOCAL_MEM_SIZE, &local),
		ask(id, C.CL_DEVICE_MAX_WORK_GROUP_SIZE, &threads),
		ask(id, C.CL_DEVICE_MAX_COMPUTE_UNITS, &units),
		ask(id, C.CL_DEVICE_VENDOR_ID, &vendor),
	)
	isRecent := C.GoString(&version[0]) >= "OpenCL 1.2"
	isUsable = status == C.CL_SUCCESS && isRecent && isAvailable == C.CL_TRUE && hasCompiler == C.CL_TRUE
	const busInfo = 0x410F // CL_DEVICE_PCI_BUS_INFO_KHR, which not every driver supports
	var bus [4]C.cl_uint
	address := ""
	if ask(id, busInfo, &bus) == C.CL_SUCCESS {
		address = fmt.Sprint(bus)
	}
	return Device{
		Vendor:  uint32(vendor),
		Address: address,
		Name:    strings.TrimSpace(C.GoString(&name[0])),
		IsGPU:   kind&C.CL_DEVICE_TYPE_GPU != 0,
		Limits: Limits{
			Memory:       int64(memory),
			Allocation:   int64(allocation),
			LocalMemory:  int64(local),
			Threads:      int(threads),
			ComputeUnits: int(units),
		},
		ID: id,
	}, isUsable
}

func ask[T any](id deviceID, what C.cl_device_info, answer *T) C.cl_int {
	return C.clGetDeviceInfo(id, what, C.size_t(unsafe.Sizeof(*answer)), unsafe.Pointer(answer), nil)
}

// A connection is an OpenCL context, and owns the programs that were built in it.
type connection struct {
	id      deviceID
	context C.cl_context

	building sync.Mutex
	programs map[[2]string]func() (program, error) // keyed by source and options
}

func connect(id deviceID) (*connection, error) {
	var status C.cl_int
	context := C.clCreateContext(nil, 1, &id, nil, nil, &status)
	if err := check("opening the device", status); err != nil {
		return nil, err
	}
	return &connection{id: id, context: context, programs: map[[2]string]func() (program, error){}}, nil
}

// close frees the connection. No stream may still be using it.
func (c *connection) close() {
	for _, built := range c.programs {
		if p, err := built(); err == nil {
			C.clReleaseProgram(p)
		}
	}
	C.clReleaseContext(c.context)
}

// compiled returns the program for a source and its options, and builds it on the first request. It
// holds no lock while it compiles, so that workers that need other programs can continue.
func (c *connection) compiled(source, options string) (program, error) {
	key := [2]string{source, options}
	c.building.Lock()
	if c.programs[key] == nil {
		c.programs[key] = sync.OnceValues(func() (program, error) { return c.build(source, options) })
	}
	build := c.programs[key]
	c.building.Unlock()
	return build()
}

func (c *connection) build(source, options string) (program, error) {
	text, flags := C.CString(source), C.CString(options)
	defer C.free(unsafe.Pointer(text))
	defer C.free(unsafe.Pointer(flags))
	var status C.cl_int
	p := C.clCreateProgramWithSource(c.context, 1, &text, nil, &status)
	if err := check("loading the kernel", status); err != nil {
		return nil, err
	}
	id := c.id
	if err := check("building the kernel", C.clBuildProgram(p, 1, &id, flags, nil, nil)); err != nil {
		defer C.clReleaseProgram(p)
		return nil, fmt.Errorf("%w: %.2000s", err, c.buildLog(p))
	}
	return p, nil
}

func (c *connection) buildLog(p program) string {
	var length C.size_t
	C.clGetProgramBuildInfo(p, c.id, C.CL_PROGRAM_BUILD_LOG, 0, nil, &length)
	log := make([]C.char, length+1)
	C.clGetProgramBuildInfo(p, c.id, C.CL_PROGRAM_BUILD_LOG, length, unsafe.Pointer(&log[0]), nil)
	return strings.TrimSpace(C.GoString(&log[0]))
}

// A stream is an OpenCL command queue, and owns its buffers and kernels. Its first failure is kept
// in err, and later calls then do nothing.
type stream struct {
	device  deviceID
	context C.cl_context
	queue   C.cl_command_queue
	buffers []buffer
	kernels map[kernelKey]C.cl_kernel
	err     error
}

type kernelKey struct {
	program program
	name    string
}

func (c *connection) newStream() *stream {
	var status C.cl_int
	s := &stream{device: c.id, context: c.context, kernels: map[kernelKey]C.cl_kernel{}}
	s.queue = C.clCreateCommandQueue(c.context, c.id, 0, &status)
	s.err = check("making a queue", status)
	return s
}

// close frees what the stream owns. A second call does nothing.
func (s *stream) close() {
	if s.queue == nil {
		return
	}
	C.clFinish(s.queue)
	for _, k := range s.kernels {
		C.clReleaseKernel(k)
	}
	for _, b := range s.buffers {
		C.clReleaseMemObject(b)
	}
	C.clReleaseCommandQueue(s.queue)
	s.queue = nil
}

func (s *stream) finish() {
	if s.err == nil {
		s.err = check("waiting for the device", C.clFinish(s.queue))
	}
}

func (s *stream) allocate(bytes int64) buffer {
	if s.err != nil {
		return nil
	}
	var status C.cl_int
	b := C.clCreateBuffer(s.context, C.CL_MEM_READ_WRITE, C.size_t(bytes), nil, &status)
	s.err = check(fmt.Sprintf("allocating %d bytes", bytes), status)
	if s.err == nil {
		s.buffers = append(s.buffers, b)
	}
	return b
}

// zero clears the first bytes of a buffer. The number of bytes must be a multiple of 4.
func (s *stream) zero(b buffer, bytes int64) {
	var word C.cl_uint
	var event C.cl_event // Apple's driver may not run a fill that returns no event.
	if s.err == nil {
		status := C.clEnqueueFillBuffer(s.queue, b, unsafe.Pointer(&word), 4, 0, C.size_t(bytes), 0, nil, &event)
		s.err = check("clearing memory", status)
	}
	if s.err == nil {
		C.clReleaseEvent(event)
	}
}

func bytesOf[T any](values []T) (unsafe.Pointer, C.size_t) {
	return unsafe.Pointer(&values[0]), C.size_t(len(values)) * C.size_t(unsafe.Sizeof(values[0]))
}

// write copies values to a buffer. Like read, it waits for all the stream's earlier work to finish.
func write[T any](s *stream, b buffer, values []T) {
	if s.err == nil {
		start, size := bytesOf(values)
		s.err = check("sending work", C.clEnqueueWriteBuffer(s.queue, b, C.CL_TRUE, 0, size, start, 0, nil, nil))
	}
}

func read[T any](s *stream, b buffer, n int) []T {
	values := make([]T, n)
	if s.err == nil {
		start, size := bytesOf(values)
		s.err = check("reading a result", C.clEnqueueReadBuffer(s.queue, b, C.CL_TRUE, 0, size, start, 0, nil, nil))
	}
	return values
}

func (s *stream) kernel(key kernelKey) C.cl_kernel {
	if s.err != nil || s.kernels[key] != nil {
		return s.kernels[key]
	}
	name := C.CString(key.name)
	defer C.free(unsafe.Pointer(name))
	var status C.cl_int
	k := C.clCreateKernel(key.program, name, &status)
	s.err = check("loading "+key.name, status)
	if s.err == nil {
		s.kernels[key] = k
	}
	return k
}

// mostThreads returns the most threads that a work-group of a kernel can have. That may be fewer
// than the device's own limit.
func (s *stream) mostThreads(key kernelKey) int {
	var threads C.size_t
	k := s.kernel(key)
	if s.err == nil {
		size, answer := C.size_t(unsafe.Sizeof(threads)), unsafe.Pointer(&threads)
		status := C.clGetKernelWorkGroupInfo(k, s.device, C.CL_KERNEL_WORK_GROUP_SIZE, size, answer, nil)
		s.err = check("asking about "+key.name, status)
	}
	return int(threads)
}

// launch runs a kernel whose arguments are the buffers followed by the numbers, and returns how
// long the kernel took. It uses the host's clock, because some drivers' clocks run far too slowly.
// The time therefore includes any wait behind other queues, which is harmless: it only makes later
// launches shorter.
func (s *stream) launch(key kernelKey, groups, threads int, buffers []buffer, numbers ...uint32) time.Duration {
	k := s.kernel(key)
	for i, b := range buffers {
		setArgument(s, k, i, b)
	}
	for i, n := range numbers {
		setArgument(s, k, len(buffers)+i, n)
	}
	var event C.cl_event
	began := time.Now()
	if s.err == nil {
		all, each := C.size_t(groups*threads), C.size_t(threads)
		s.err = check("starting "+key.name, C.clEnqueueNDRangeKernel(s.queue, k, 1, nil, &all, &each, 0, nil, &event))
	}
	if s.err != nil {
		return 0
	}
	defer C.clReleaseEvent(event)
	// Waiting for the kernel's event is the only sure way to learn that the kernel crashed. A later
	// read may succeed and return stale sums.
	s.err = check("running "+key.name, C.clWaitForEvents(1, &event))
	return time.Since(began)
}

func setArgument[T buffer | uint32](s *stream, k C.cl_kernel, i int, value T) {
	if s.err == nil {
		status := C.clSetKernelArg(k, C.cl_uint(i), C.size_t(unsafe.Sizeof(value)), unsafe.Pointer(&value))
		s.err = check("passing an argument", status)
	}
}
