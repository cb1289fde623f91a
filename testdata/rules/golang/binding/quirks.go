package app

import (
	"unsafe"

	"github.com/jgillich/go-opencl/cl"
)

func releases(ctx *cl.Context, q *cl.CommandQueue) {
	data := floats(ctx, 4)
	data.Release()
	data.Release()
	q.EnqueueReadBufferFloat32(data, true, 0, make([]float32, 4), nil) // want use-after-release
}

func flushWaits(q *cl.CommandQueue, data *cl.MemObject) float32 {
	out := make([]float32, 4)
	q.EnqueueReadBufferFloat32(data, false, 0, out, nil)
	q.Flush()
	return out[0]
}

func notWaited(q *cl.CommandQueue, data *cl.MemObject) float32 {
	out := make([]float32, 4)
	done := must(q.EnqueueReadBufferFloat32(data, false, 0, out, nil))
	first := out[0] // want pending-transfer
	cl.WaitForEvents([]*cl.Event{done})
	return first + out[1]
}

func sliceConstructors(ctx *cl.Context) {
	ctx.CreateBuffer(cl.MemReadOnly, make([]byte, 4)) // want mem-flags
	ctx.CreateEmptyBuffer(cl.MemCopyHostPtr, 4)       // want mem-flags
}

type level int32

func argumentTypes(k *cl.Kernel, data *cl.MemObject, n int, given any) {
	k.SetArgs(data, int32(n), uint8(1), float32(1.5), int64(n), cl.LocalBuffer(64), given)
	k.SetArg(1, n)        // want arg-type "argument 1 has type int, which SetArg rejects"
	k.SetArgs(data, 1.5)  // want arg-type "argument 1 has type float64"
	k.SetArg(1, level(2)) // want arg-type "has type level"
	k.SetArg(0, &data)    // want arg-type
}

func bindAll(k *cl.Kernel, values ...any) {
	for i, v := range values {
		k.SetArg(i, v) // want arg-type "argument 1 has type int,"
	}
}

func throughInterfaces(k *cl.Kernel, data *cl.MemObject) {
	bindAll(k, data, uint32(1))
	bindAll(k, data, 1)
}

func workSizes(ctx *cl.Context, q *cl.CommandQueue) {
	k, data := build(ctx, scaleSource, "scale"), floats(ctx, 100)
	defer data.Release()
	k.SetArgs(data, float32(2))
	q.EnqueueNDRangeKernel(k, nil, []int{100}, []int{10}, nil)
	q.EnqueueNDRangeKernel(k, nil, []int{100}, []int{64}, nil)    // want work-size "100 is not a multiple"
	q.EnqueueNDRangeKernel(k, nil, []int{100, 1}, []int{10}, nil) // want work-size "has 1 entry"
}

func units(q *cl.CommandQueue, data *cl.MemObject, v []float32) {
	q.EnqueueWriteBuffer(data, true, 0, len(v)*int(unsafe.Sizeof(v[0])), unsafe.Pointer(&v[0]), nil)
	q.EnqueueWriteBuffer(data, true, 0, 4*len(v), unsafe.Pointer(&v[0]), nil)
	q.EnqueueWriteBuffer(data, true, 0, len(v), unsafe.Pointer(&v[0]), nil)                // want size-unit "'len(v)' is a number of elements"
	q.EnqueueWriteBuffer(data, true, 0, int(unsafe.Sizeof(v)), unsafe.Pointer(&v[0]), nil) // want size-unit "slice header"
}

func mappings(q *cl.CommandQueue, data *cl.MemObject) string {
	view, _, _ := q.EnqueueMapBuffer(data, true, cl.MapFlagRead, 0, 16, nil)
	bytes := view.ByteSlice()
	text := string(bytes)
	bytes[0] = 1 // want map-access
	q.EnqueueUnmapMemObject(data, view, nil)
	copy(make([]byte, 16), bytes) // want use-after-unmap
	return text + text
}

func images(ctx *cl.Context, q *cl.CommandQueue) {
	format := cl.ImageFormat{ChannelOrder: cl.ChannelOrderRGBA, ChannelDataType: cl.ChannelDataTypeUNormInt8}
	image := must(ctx.CreateImage(cl.MemCopyHostPtr, format, cl.ImageDescription{Type: cl.MemObjectTypeImage2D, Width: 8, Height: 4}, make([]byte, 128)))
	q.EnqueueReadImage(image, true, [3]int{}, [3]int{8, 4, 1}, 0, 0, make([]byte, 128), nil)
	q.EnqueueReadImage(image, true, [3]int{}, [3]int{8, 4, 1}, 0, 0, make([]byte, 32), nil)                           // want host-size
	ctx.CreateImageSimple(cl.MemCopyHostPtr, 8, 4, cl.ChannelOrderRGBA, cl.ChannelDataTypeFloat, make([]byte, 8*4*4)) // want host-size "512 bytes"
}

func secondDevice(platform *cl.Platform) *cl.Context {
	devices := must(platform.GetDevices(cl.DeviceTypeAll))
	return must(cl.CreateContext(devices[1:2])) // want list-count
}

func emptySlices(q *cl.CommandQueue, data *cl.MemObject) {
	v := make([]float32, 0, 4)
	q.EnqueueReadBufferFloat32(data, true, 0, v[:4], nil)
	q.EnqueueReadBufferFloat32(data, true, 0, v, nil) // want buffer-range "its length is 0"
}

func deferredEarly(ctx *cl.Context) error {
	first, err := ctx.CreateEmptyBuffer(cl.MemReadWrite, 4)
	defer first.Release() // want uninit-handle "'first' is deferred before"
	if err != nil {
		return err
	}
	second, err := ctx.CreateEmptyBuffer(cl.MemReadWrite, 4)
	if err != nil {
		return err
	}
	defer second.Release()
	return nil
}
