// Package thin is a test fixture: a binding that hands on OpenCL's statuses.
package thin

// #define CL_TARGET_OPENCL_VERSION 120
// #include <CL/cl.h>
import "C"

type (
	Status  int32
	Context struct{ context C.cl_context }
	Queue   struct{ queue C.cl_command_queue }
	Mem     struct{ mem C.cl_mem }
)

func CreateBuffer(c Context, flags uint64, bytes int, status *Status) Mem {
	var s C.cl_int
	mem := C.clCreateBuffer(c.context, C.cl_mem_flags(flags), C.size_t(bytes), nil, &s)
	*status = Status(s)
	return Mem{mem}
}

func Release(m Mem) Status { return Status(C.clReleaseMemObject(m.mem)) }

type Error struct{ Status Status }

func (*Error) Error() string { return "OpenCL failed" }

func (q Queue) Flush() *Error {
	if s := C.clFlush(q.queue); s != C.CL_SUCCESS {
		return &Error{Status(s)}
	}
	return nil
}

func Finish(q Queue) Status { return Status(C.clFinish(q.queue)) }
