// Package gpu is a test fixture: a binding that no table knows, with some faults of its own.
package gpu

/*
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdlib.h>

static cl_int fill(cl_command_queue q, cl_mem m, float x, size_t bytes) {
	return clEnqueueFillBuffer(q, m, &x, sizeof x, 0, bytes, 0, NULL, NULL);
}
*/
import "C"

import (
	"errors"
	"fmt"
	"runtime"
	"unsafe"
)

type Device struct {
	id      C.cl_device_id
	context C.cl_context
	queue   C.cl_command_queue
}

type Buffer struct{ mem C.cl_mem }

type Kernel struct{ kernel C.cl_kernel }

var known = map[C.cl_int]error{C.CL_SUCCESS: nil, C.CL_INVALID_VALUE: errors.New("invalid value")}

func lookUp(status C.cl_int) error {
	if err, ok := known[status]; ok {
		return err
	}
	return fmt.Errorf("status %d", status)
}

func check(status C.cl_int) error {
	if status != C.CL_SUCCESS {
		return fmt.Errorf("status %d", status)
	}
	return nil
}

// Open has two faults: a NULL platform, and a status that is never checked.
func Open() (*Device, error) {
	d := new(Device)
	var status C.cl_int
	C.clGetDeviceIDs(nil, C.CL_DEVICE_TYPE_ALL, 1, &d.id, nil)
	if d.context = C.clCreateContext(nil, 1, &d.id, nil, nil, &status); status != C.CL_SUCCESS {
		return nil, check(status)
	}
	d.queue = C.clCreateCommandQueue(d.context, d.id, 0, &status)
	return d, check(status)
}

func (d *Device) Close() error {
	C.clFinish(d.queue)
	C.clReleaseCommandQueue(d.queue)
	return check(C.clReleaseContext(d.context))
}

func (d *Device) Alloc(bytes int) (*Buffer, error) {
	if bytes < 0 {
		return nil, errors.New("negative size")
	}
	var status C.cl_int
	mem := C.clCreateBuffer(d.context, C.CL_MEM_READ_WRITE, C.size_t(bytes), nil, &status)
	if status != C.CL_SUCCESS {
		return nil, lookUp(status)
	}
	b := &Buffer{mem}
	runtime.SetFinalizer(b, (*Buffer).Free)
	return b, nil
}

func (b *Buffer) Free() { C.clReleaseMemObject(b.mem) }

func Write[T any](d *Device, b *Buffer, data []T) error {
	size := C.size_t(len(data)) * C.size_t(unsafe.Sizeof(data[0]))
	return lookUp(C.clEnqueueWriteBuffer(d.queue, b.mem, C.CL_TRUE, 0, size, unsafe.Pointer(&data[0]), 0, nil, nil))
}

func (d *Device) Fill(b *Buffer, x float32, bytes int) error {
	return check(C.fill(d.queue, b.mem, C.float(x), C.size_t(bytes)))
}

// Read has two faults: it gives elements for bytes, and leaks its event.
func (d *Device) Read(b *Buffer, data []float32) error {
	var done C.cl_event
	return check(C.clEnqueueReadBuffer(d.queue, b.mem, C.CL_TRUE, 0, C.size_t(len(data)), unsafe.Pointer(&data[0]), 0, nil, &done))
}

// MustFinish leaves its caller nothing to check.
func (d *Device) MustFinish() {
	if err := check(C.clFinish(d.queue)); err != nil {
		panic(err)
	}
}

func (d *Device) FinishLater() {
	go func() { C.clFinish(d.queue) }()
}

func (d *Device) Compile(source, name string) (*Kernel, error) {
	text, entry := C.CString(source), C.CString(name)
	defer C.free(unsafe.Pointer(text))
	defer C.free(unsafe.Pointer(entry))
	var status C.cl_int
	program := C.clCreateProgramWithSource(d.context, 1, &text, nil, &status)
	if err := check(status); err != nil {
		return nil, err
	}
	if err := check(C.clBuildProgram(program, 0, nil, nil, nil, nil)); err != nil {
		return nil, err
	}
	kernel := C.clCreateKernel(program, entry, &status)
	return &Kernel{kernel}, check(status)
}

func (d *Device) Run(k *Kernel, items int, args ...any) error {
	for i, arg := range args {
		var status C.cl_int
		switch arg := arg.(type) {
		case *Buffer:
			status = C.clSetKernelArg(k.kernel, C.cl_uint(i), C.size_t(unsafe.Sizeof(arg.mem)), unsafe.Pointer(&arg.mem))
		case int64:
			status = C.clSetKernelArg(k.kernel, C.cl_uint(i), 8, unsafe.Pointer(&arg))
		default:
			return errors.New("unsupported argument")
		}
		if err := check(status); err != nil {
			return err
		}
	}
	global := C.size_t(items)
	return check(C.clEnqueueNDRangeKernel(d.queue, k.kernel, 1, nil, &global, nil, 0, nil, nil))
}

// The second kernel has a race.
const kernels = `
kernel void clear(global float *v) { v[get_global_id(0)] = 0; }
kernel void count(global int *v) { v[0] += 1; }
`

func (d *Device) RunOwn(name string, items int, b *Buffer) error {
	k, err := d.Compile(kernels, name)
	if err != nil {
		return err
	}
	return d.Run(k, items, b)
}
