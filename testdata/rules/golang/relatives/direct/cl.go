// Package cl is a test fixture: some signatures of github.com/go-gl/cl/v1.2/cl.
package cl

import "unsafe"

type (
	ErrorCode    int32
	Bool         uint32
	MemFlags     uint32
	Context      *struct{}
	CommandQueue *struct{}
	Mem          *struct{}
	Kernel       *struct{}
	Program      *struct{}
	Event        struct{ _ [4]uintptr }
)

func Str(string) (_ *uint8)                                                             { return }
func CreateBuffer(Context, MemFlags, uint64, unsafe.Pointer, *ErrorCode) (_ Mem)        { return }
func CreateProgramWithSource(Context, uint32, **uint8, *uint64, *ErrorCode) (_ Program) { return }
func CreateKernel(Program, *uint8, *ErrorCode) (_ Kernel)                               { return }
func ReleaseMemObject(Mem) (_ ErrorCode)                                                { return }
func SetKernelArg(Kernel, uint32, uint64, unsafe.Pointer) (_ ErrorCode)                 { return }
func WaitForEvents(uint32, *Event) (_ ErrorCode)                                        { return }
func EnqueueReadBuffer(CommandQueue, Mem, Bool, uint64, uint64, unsafe.Pointer, uint32, *Event, *Event) (_ ErrorCode) {
	return
}
func EnqueueNDRangeKernel(CommandQueue, Kernel, uint32, *uint64, *uint64, *uint64, uint32, *Event, *Event) (_ ErrorCode) {
	return
}
