// Package fork is a test fixture: the names of jgillich/go-opencl, with another signature for CreateBuffer.
package fork

// #define CL_TARGET_OPENCL_VERSION 120
// #include <CL/cl.h>
import "C"

import (
	"errors"
	"unsafe"
)

type (
	Context      struct{ context C.cl_context }
	CommandQueue struct{ queue C.cl_command_queue }
	Kernel       struct{ kernel C.cl_kernel }
	MemObject    struct{ mem C.cl_mem }
	Event        struct{ event C.cl_event }
)

func toError(status C.cl_int) error {
	if status == C.CL_SUCCESS {
		return nil
	}
	return errors.New("OpenCL failed")
}

func (c *Context) CreateBuffer(flags, bytes int, data unsafe.Pointer) (*MemObject, error) {
	var status C.cl_int
	mem := C.clCreateBuffer(c.context, C.cl_mem_flags(flags), C.size_t(bytes), data, &status)
	return &MemObject{mem}, toError(status)
}

func (c *Context) Release()      { C.clReleaseContext(c.context) }
func (q *CommandQueue) Release() { C.clReleaseCommandQueue(q.queue) }
func (k *Kernel) Release()       { C.clReleaseKernel(k.kernel) }
func (m *MemObject) Release()    { C.clReleaseMemObject(m.mem) }

func (k *Kernel) SetArgBuffer(index int, m *MemObject) error {
	return toError(C.clSetKernelArg(k.kernel, C.cl_uint(index), C.sizeof_cl_mem, unsafe.Pointer(&m.mem)))
}

func (q *CommandQueue) EnqueueNDRangeKernel(k *Kernel, _, global, _ []int, _ []*Event) (*Event, error) {
	e, size := new(Event), C.size_t(global[0])
	return e, toError(C.clEnqueueNDRangeKernel(q.queue, k.kernel, 1, nil, &size, nil, 0, nil, &e.event))
}
