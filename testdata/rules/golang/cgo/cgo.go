package app

// #define CL_TARGET_OPENCL_VERSION 120
// #include <stdlib.h>
// #include <CL/cl.h>
import "C"

import (
	"sync"
	"unsafe"
)

func buffer(ctx C.cl_context, n int) C.cl_mem {
	return C.clCreateBuffer(ctx, C.CL_MEM_READ_WRITE, C.size_t(n)*C.sizeof_cl_float, nil, nil)
}

func deferred(ctx C.cl_context) {
	for i := 0; i < 3; i++ {
		data := buffer(ctx, i+1)
		defer C.clReleaseMemObject(data)
	}
	other := buffer(ctx, 4)
	defer func() { C.clReleaseMemObject(other) }()
}

func releasedTwice(ctx C.cl_context) {
	data := buffer(ctx, 4)
	defer C.clReleaseMemObject(data) // want use-after-release
	C.clReleaseMemObject(data)
}

func leaked(ctx C.cl_context, k C.cl_kernel) {
	data := C.clCreateBuffer(ctx, C.CL_MEM_READ_WRITE, 4, nil, nil) // want leak
	C.clSetKernelArg(k, 0, C.size_t(unsafe.Sizeof(data)), unsafe.Pointer(&data))
}

func loops(ctx C.cl_context, q C.cl_command_queue) {
	data := buffer(ctx, 4)
	defer C.clReleaseMemObject(data)
	var one C.cl_float
	for i := 0; i <= 4; i++ {
		C.clEnqueueWriteBuffer(q, data, C.CL_TRUE, C.size_t(4*i), // want buffer-range "at offset 16"
			C.sizeof_cl_float, unsafe.Pointer(&one), 0, nil, nil)
	}
}

func queries(device C.cl_device_id) string {
	var limit C.cl_uint
	var name [64]C.char
	C.clGetDeviceInfo(device, C.CL_DEVICE_MAX_WORK_GROUP_SIZE, C.size_t(unsafe.Sizeof(limit)), unsafe.Pointer(&limit), nil) // want info-size
	C.clGetDeviceInfo(device, C.CL_PLATFORM_NAME, 64, unsafe.Pointer(&name[0]), nil)                                        // want invalid-argument
	C.clGetDeviceInfo(device, C.CL_DEVICE_NAME, C.size_t(len(name)), unsafe.Pointer(&name[0]), nil)
	return C.GoString(&name[0])
}

func mapped(q C.cl_command_queue, data C.cl_mem) float32 {
	address := C.clEnqueueMapBuffer(q, data, C.CL_TRUE, C.CL_MAP_READ, 0, 16, 0, nil, nil, nil)
	view := (*[1 << 20]float32)(address)[:4:4]
	kept := C.GoBytes(address, 16)
	C.clEnqueueUnmapMemObject(q, data, address, 0, nil, nil)
	return float32(kept[0]) + view[1] // want use-after-unmap
}

func pendingLocal(q C.cl_command_queue, data C.cl_mem) *[4]float32 {
	var out [4]float32
	C.clEnqueueReadBuffer(q, data, C.CL_FALSE, 0, 16, unsafe.Pointer(&out[0]), 0, nil, nil)
	return &out
}

type record struct {
	name   []byte
	values [4]float32
}

func pointers(q C.cl_command_queue, data C.cl_mem) {
	r := &record{name: make([]byte, 4)}
	C.clEnqueueWriteBuffer(q, data, C.CL_TRUE, 0, 16, unsafe.Pointer(&r.values[0]), 0, nil, nil)
	C.clEnqueueWriteBuffer(q, data, C.CL_TRUE, 0, 16, unsafe.Pointer(r), 0, nil, nil) // want go-pointer "'r.name'"
}

func lost(q C.cl_command_queue, data C.cl_mem, out [4]float32) {
	C.clEnqueueReadBuffer(q, data, C.CL_TRUE, 0, 16, unsafe.Pointer(&out[0]), 0, nil, nil) // want lost-result
}

const tintSource = "__kernel void tint(float4 colour, __global float *out) { *out = colour.x; }"

func vectors(ctx C.cl_context) {
	source, name := C.CString(tintSource), C.CString("tint")
	defer C.free(unsafe.Pointer(source))
	defer C.free(unsafe.Pointer(name))
	program := C.clCreateProgramWithSource(ctx, 1, &source, nil, nil)
	defer C.clReleaseProgram(program)
	C.clBuildProgram(program, 0, nil, nil, nil, nil)
	k := C.clCreateKernel(program, name, nil)
	defer C.clReleaseKernel(k)
	var wide C.cl_float4
	var packed [3]float32
	C.clSetKernelArg(k, 0, C.sizeof_cl_float4, unsafe.Pointer(&wide))
	C.clSetKernelArg(k, 0, C.size_t(unsafe.Sizeof(packed)), unsafe.Pointer(&packed)) // want arg-size
}

func nothing(q C.cl_command_queue, data C.cl_mem, v *C.cl_int) {
	C.clEnqueueWriteBuffer(q, data, C.CL_TRUE, 0, 0, unsafe.Pointer(v), 0, nil, nil) // want buffer-range "writes 0 bytes"
}

func releasedOnce(ctx C.cl_context) {
	data := sync.OnceValue(func() C.cl_mem { return buffer(ctx, 4) })
	release := sync.OnceFunc(func() { C.clReleaseMemObject(data()) })
	defer release()
	data()
	release()
}
