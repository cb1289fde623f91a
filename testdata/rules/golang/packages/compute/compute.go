// Package compute is a library that hides the binding.
package compute

import (
	"unsafe"

	"github.com/jgillich/go-opencl/cl"

	"example.com/app/util"
)

type Engine struct {
	context *cl.Context
	queue   *cl.CommandQueue
}

func Open() *Engine {
	device := util.Must(util.Must(cl.GetPlatforms())[0].GetDevices(cl.DeviceTypeAll))[0]
	context := util.Must(cl.CreateContext([]*cl.Device{device}))
	return &Engine{context, util.Must(context.CreateCommandQueue(device, 0))}
}

func Upload[T any](e *Engine, v []T) *cl.MemObject {
	return util.Must(e.context.CreateBufferUnsafe(cl.MemCopyHostPtr, len(v)*int(unsafe.Sizeof(v[0])), unsafe.Pointer(&v[0])))
}

func (e *Engine) Launch(source, name string, items int, args ...any) {
	program := util.Must(e.context.CreateProgramWithSource([]string{source}))
	program.BuildProgram(nil, "")
	kernel := util.Must(program.CreateKernel(name))
	kernel.SetArgs(args...) // want arg-type
	e.queue.EnqueueNDRangeKernel(kernel, nil, []int{items}, nil, nil)
}

func (e *Engine) Wrong() {
	e.context.CreateEmptyBuffer(cl.MemReadOnly|cl.MemWriteOnly, 4) // want mem-flags
}
