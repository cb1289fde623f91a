// Package wrap has the telling names of both known bindings, and is neither.
package wrap

// #define CL_TARGET_OPENCL_VERSION 120
// #include <CL/cl.h>
import "C"

import "unsafe"

type (
	ErrorCode    C.cl_int
	Mem          C.cl_mem
	MemObject    struct{ mem C.cl_mem }
	Kernel       struct{ kernel C.cl_kernel }
	CommandQueue struct{ queue C.cl_command_queue }
)

func SetKernelArg(k Kernel, i int, m Mem) ErrorCode {
	return ErrorCode(C.clSetKernelArg(k.kernel, C.cl_uint(i), C.sizeof_cl_mem, unsafe.Pointer(&m)))
}

func EnqueueNDRangeKernel(q CommandQueue, k Kernel, n C.size_t) ErrorCode {
	return ErrorCode(C.clEnqueueNDRangeKernel(q.queue, k.kernel, 0, nil, &n, nil, 0, nil, nil)) // want work-size
}

func (k *Kernel) SetArgBuffer(i int, m *MemObject) ErrorCode { return SetKernelArg(*k, i, Mem(m.mem)) }

func (q *CommandQueue) EnqueueNDRangeKernel(k *Kernel, n int) ErrorCode {
	return EnqueueNDRangeKernel(*q, *k, C.size_t(n))
}
