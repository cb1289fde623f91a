// Package session is correct code in the styles that real programs use.
package session

// #define CL_TARGET_OPENCL_VERSION 120
// #include <CL/cl.h>
// static cl_int drain(cl_command_queue q) { return clFinish(q); }
import "C"

import (
	"fmt"
	"runtime"
	"unsafe"
)

type status C.cl_int

func (s status) Error() string { return fmt.Sprint("status ", int(s)) }

func check(code C.cl_int) error {
	if code == C.CL_SUCCESS {
		return nil
	}
	return status(code)
}

type Buffer struct {
	mem  C.cl_mem
	size int
}

func newBuffer(ctx C.cl_context, size int) (*Buffer, error) {
	var code C.cl_int
	b := &Buffer{size: size, mem: C.clCreateBuffer(ctx, C.CL_MEM_READ_WRITE, C.size_t(size), nil, &code)}
	if err := check(code); err != nil {
		return nil, err
	}
	return b, nil
}

func (b *Buffer) Close() {
	if b.mem != nil {
		C.clReleaseMemObject(b.mem)
		b.mem = nil
	}
}

func cleanups(ctx C.cl_context, q C.cl_command_queue, out []byte) (err error) {
	var undo []func()
	defer func() {
		for i := len(undo) - 1; i >= 0; i-- {
			undo[i]()
		}
	}()
	for range 2 {
		b, err := newBuffer(ctx, len(out))
		if err != nil {
			return err
		}
		undo = append(undo, b.Close)
		defer b.Close()
	}
	return nil
}

func finalized(ctx C.cl_context) {
	if b, err := newBuffer(ctx, 4); err == nil {
		runtime.SetFinalizer(b, (*Buffer).Close)
	}
}

func pinned(q C.cl_command_queue, b *Buffer) (byte, error) {
	var pin runtime.Pinner
	defer pin.Unpin()
	out := make([]byte, b.size)
	pin.Pin(&out[0])
	var done C.cl_event
	if err := check(C.clEnqueueReadBuffer(q, b.mem, C.CL_FALSE, 0, C.size_t(len(out)), unsafe.Pointer(&out[0]), 0, nil, &done)); err != nil {
		return 0, err
	}
	defer C.clReleaseEvent(done)
	err := check(C.clWaitForEvents(1, &done))
	return out[0], err
}

func waitedInC(q C.cl_command_queue, b *Buffer) byte {
	out := make([]byte, 4)
	C.clEnqueueReadBuffer(q, b.mem, C.CL_FALSE, 0, 4, unsafe.Pointer(&out[0]), 0, nil, nil)
	C.drain(q)
	return out[0]
}

func withErrno(q C.cl_command_queue) error {
	code, errno := C.clFinish(q)
	if errno != nil {
		return errno
	}
	return check(code)
}

func devices(platform C.cl_platform_id) []string {
	var n C.cl_uint
	C.clGetDeviceIDs(platform, C.CL_DEVICE_TYPE_ALL, 0, nil, &n)
	ids := make([]C.cl_device_id, n)
	C.clGetDeviceIDs(platform, C.CL_DEVICE_TYPE_ALL, n, &ids[0], nil)
	var names []string
	for _, id := range ids {
		var size C.size_t
		C.clGetDeviceInfo(id, C.CL_DEVICE_NAME, 0, nil, &size)
		name := make([]byte, size)
		C.clGetDeviceInfo(id, C.CL_DEVICE_NAME, size, unsafe.Pointer(&name[0]), nil)
		names = append(names, string(name[:size-1]))
	}
	return names
}

func context(platform C.cl_platform_id) C.cl_context {
	properties := [...]C.cl_context_properties{C.CL_CONTEXT_PLATFORM, C.cl_context_properties(uintptr(unsafe.Pointer(platform))), 0}
	return C.clCreateContextFromType(&properties[0], C.CL_DEVICE_TYPE_GPU, nil, nil, nil)
}
