package app

// #define CL_TARGET_OPENCL_VERSION 120
// #include <stdlib.h>
// #include <CL/cl.h>
import "C"

import "unsafe"

func buildWithOptions(program C.cl_program) {
	good, bad := C.CString("-D N=4 -cl-nv-verbose"), C.CString("-cl-fast-math")
	defer C.free(unsafe.Pointer(good))
	defer C.free(unsafe.Pointer(bad))
	C.clBuildProgram(program, 0, nil, good, nil, nil)
	C.clBuildProgram(program, 0, nil, bad, nil, nil) // want invalid-argument "'-cl-fast-math' does not exist"
}

func cappedLog(program C.cl_program, device C.cl_device_id) {
	var size C.size_t
	log := make([]byte, 1024)
	C.clGetProgramBuildInfo(program, device, C.CL_PROGRAM_BUILD_LOG, 0, nil, &size)
	C.clGetProgramBuildInfo(program, device, C.CL_PROGRAM_BUILD_LOG, min(size, C.size_t(len(log))), unsafe.Pointer(&log[0]), nil) // want info-size "capped at 1024 bytes"
}

func binaryOf(program C.cl_program, size C.size_t) {
	starts, slices := []unsafe.Pointer{C.malloc(size)}, [][]byte{unsafe.Slice((*byte)(C.malloc(size)), size)}
	C.clGetProgramInfo(program, C.CL_PROGRAM_BINARIES, 8, unsafe.Pointer(&starts[0]), nil)
	C.clGetProgramInfo(program, C.CL_PROGRAM_BINARIES, 8, unsafe.Pointer(&slices[0]), nil) // want info-size "takes an array of pointers"
}
