package app

/*
#cgo CFLAGS: -DCL_TARGET_OPENCL_VERSION=120 -DROOM=64
#include <CL/cl.h>
#include "upload.h"

static cl_int overrun(cl_context c, cl_command_queue q) {
	float v[64] = {0};
	cl_mem m = clCreateBuffer(c, CL_MEM_READ_WRITE, ROOM, NULL, NULL);
	return clEnqueueWriteBuffer(q, m, CL_TRUE, 0, sizeof v, v, 0, NULL, NULL); // want buffer-range "256 bytes"
}

typedef struct { cl_mem mem; size_t bytes; } sized;

static sized make(cl_context c, size_t bytes) {
	sized s = {clCreateBuffer(c, CL_MEM_READ_WRITE, bytes, NULL, NULL), bytes};
	return s;
}

static cl_int accepted(cl_mem m) {
	clReleaseMemObject(m);
	return clReleaseMemObject(m); // cllint:ignore use-after-release it shows that comments work here
}

static void drop(cl_mem m) { clReleaseMemObject(m); }

const char *source = "kernel void fill(global int *v) { v[get_global_id(0)] = 1; }";

#ifdef PROFILE
static void profile(cl_command_queue q) { clFinish(q); } // want gap "#if branch"
#endif
*/
import "C"

import "unsafe"

func madeInC(c C.cl_context, q C.cl_command_queue, data *[8]float32) C.cl_int {
	s := C.make(c, 16)
	return C.clEnqueueWriteBuffer(q, s.mem, C.CL_TRUE, 0, 2*s.bytes, unsafe.Pointer(data), 0, nil, nil) // want buffer-range "32 bytes"
}

func usedInCFile(c C.cl_context, q C.cl_command_queue) C.cl_int {
	data := make([]C.float, 8)
	return C.upload(q, C.make(c, 16).mem, &data[0], 8)
}

func releasedInC(c C.cl_context) C.cl_int {
	m := C.make(c, 16).mem
	C.drop(m)
	return C.clReleaseMemObject(m) // want use-after-release
}

func fits(c C.cl_context, q C.cl_command_queue) C.cl_int {
	data := make([]C.float, 4)
	return C.upload(q, C.make(c, 16).mem, &data[0], 4)
}

func kernelInC(c C.cl_context) C.cl_kernel {
	source := C.source
	program := C.clCreateProgramWithSource(c, 1, &source, nil, nil)
	C.clBuildProgram(program, 0, nil, nil, nil, nil)
	return C.clCreateKernel(program, C.CString("flil"), nil) // want kernel-name
}
