package app

// #define CL_TARGET_OPENCL_VERSION 120
// #include <CL/cl.h>
import "C"

func ignored(ctx C.cl_context) {
	status := new(C.cl_int)
	data := C.clCreateBuffer(ctx, C.CL_MEM_READ_WRITE, 4, nil, status) // want unchecked-error
	C.clReleaseMemObject(data)
	data = C.clCreateBuffer(ctx, C.CL_MEM_READ_WRITE, 4, nil, new(C.cl_int)) // want unchecked-error
	C.clReleaseMemObject(data)
}

func check(status *C.cl_int) {
	if *status != C.CL_SUCCESS {
		panic(*status)
	}
}

func tested(ctx C.cl_context) {
	status := new(C.cl_int)
	for range 100 {
		data := C.clCreateBuffer(ctx, C.CL_MEM_READ_WRITE, 4, nil, status)
		check(status)
		C.clReleaseMemObject(data)
	}
}

func returned(ctx C.cl_context) (C.cl_mem, *C.cl_int) {
	status := new(C.cl_int)
	return C.clCreateBuffer(ctx, C.CL_MEM_READ_WRITE, 4, nil, status), status
}
