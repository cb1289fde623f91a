// A Go program that reads a mapping after its unmap, and then recovers from a fault of its own.
package main

// #cgo LDFLAGS: -lOpenCL
// #define CL_TARGET_OPENCL_VERSION 120
// #include <CL/cl.h>
import "C"

import "fmt"

func main() {
	var platform C.cl_platform_id
	var device C.cl_device_id
	C.clGetPlatformIDs(1, &platform, nil)
	C.clGetDeviceIDs(platform, C.CL_DEVICE_TYPE_ALL, 1, &device, nil)
	context := C.clCreateContext(nil, 1, &device, nil, nil, nil)
	queue := C.clCreateCommandQueue(context, device, 0, nil)
	memory := C.clCreateBuffer(context, 0, 64, nil, nil)
	view := C.clEnqueueMapBuffer(queue, memory, C.CL_TRUE, C.CL_MAP_WRITE, 0, 64, 0, nil, nil, nil)
	*(*int32)(view) = 7
	C.clEnqueueUnmapMemObject(queue, memory, view, 0, nil, nil)
	C.clFinish(queue)
	stale := *(*int32)(view) // want cgo use-after-unmap

	defer func() { fmt.Println(stale, recover() != nil) }()
	var missing *int32
	*missing = 1
}
