// Package cl is a test fixture: the signatures of github.com/jgillich/go-opencl/cl,
// with empty bodies. Programs type-check against it; they cannot run.
package cl

import (
	"image"
	"unsafe"
)

type (
	Platform        struct{ _ uintptr }
	Device          struct{ _ uintptr }
	Context         struct{ _ uintptr }
	CommandQueue    struct{ _ uintptr }
	Program         struct{ _ uintptr }
	Kernel          struct{ _ uintptr }
	MemObject       struct{ _ uintptr }
	Event           struct{ _ uintptr }
	MappedMemObject struct{ _ uintptr }

	LocalBuffer          int
	MemFlag              int
	MapFlag              int
	CommandQueueProperty int
	ProfilingInfo        int
	DeviceType           uint
)

const (
	MemReadWrite MemFlag = 1 << iota
	MemWriteOnly
	MemReadOnly
	MemUseHostPtr
	MemAllocHostPtr
	MemCopyHostPtr
	_
	MemHostWriteOnly
	MemHostReadOnly
	MemHostNoAccess
)

const (
	MapFlagRead MapFlag = 1 << iota
	MapFlagWrite
	MapFlagWriteInvalidateRegion
)

const (
	CommandQueueOutOfOrderExecModeEnable CommandQueueProperty = 1 << iota
	CommandQueueProfilingEnable
)

const (
	ProfilingInfoCommandQueued ProfilingInfo = 0x1280 + iota
	ProfilingInfoCommandSubmit
	ProfilingInfoCommandStart
	ProfilingInfoCommandEnd
)

const (
	DeviceTypeDefault DeviceType = 1 << iota
	DeviceTypeCPU
	DeviceTypeGPU
	DeviceTypeAccelerator
	DeviceTypeAll DeviceType = 0xFFFFFFFF
)

func GetPlatforms() (_ []*Platform, _ error)                   { return }
func GetDevices(*Platform, DeviceType) (_ []*Device, _ error)  { return }
func CreateContext([]*Device) (_ *Context, _ error)            { return }
func WaitForEvents([]*Event) (_ error)                         { return }
func (*Platform) GetDevices(DeviceType) (_ []*Device, _ error) { return }
func (*Platform) Name() (_ string)                             { return }
func (*Device) Name() (_ string)                               { return }
func (*Device) MaxWorkGroupSize() (_ int)                      { return }

func (*Context) CreateCommandQueue(*Device, CommandQueueProperty) (_ *CommandQueue, _ error) { return }
func (*Context) CreateProgramWithSource([]string) (_ *Program, _ error)                      { return }
func (*Context) CreateEmptyBuffer(MemFlag, int) (_ *MemObject, _ error)                      { return }
func (*Context) CreateBuffer(MemFlag, []byte) (_ *MemObject, _ error)                        { return }
func (*Context) CreateBufferFloat32(MemFlag, []float32) (_ *MemObject, _ error)              { return }
func (*Context) CreateBufferUnsafe(MemFlag, int, unsafe.Pointer) (_ *MemObject, _ error)     { return }

func (*Program) BuildProgram([]*Device, string) (_ error) { return }
func (*Program) CreateKernel(string) (_ *Kernel, _ error) { return }

func (*Kernel) SetArg(int, any) (_ error)                       { return }
func (*Kernel) SetArgs(...any) (_ error)                        { return }
func (*Kernel) SetArgBuffer(int, *MemObject) (_ error)          { return }
func (*Kernel) SetArgInt8(int, int8) (_ error)                  { return }
func (*Kernel) SetArgUint8(int, uint8) (_ error)                { return }
func (*Kernel) SetArgInt32(int, int32) (_ error)                { return }
func (*Kernel) SetArgUint32(int, uint32) (_ error)              { return }
func (*Kernel) SetArgInt64(int, int64) (_ error)                { return }
func (*Kernel) SetArgUint64(int, uint64) (_ error)              { return }
func (*Kernel) SetArgFloat32(int, float32) (_ error)            { return }
func (*Kernel) SetArgLocal(int, int) (_ error)                  { return }
func (*Kernel) SetArgUnsafe(int, int, unsafe.Pointer) (_ error) { return }
func (*Kernel) WorkGroupSize(*Device) (_ int, _ error)          { return }

func (*CommandQueue) Finish() (_ error) { return }
func (*CommandQueue) Flush() (_ error)  { return }
func (*CommandQueue) EnqueueReadBuffer(*MemObject, bool, int, int, unsafe.Pointer, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueWriteBuffer(*MemObject, bool, int, int, unsafe.Pointer, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueReadBufferFloat32(*MemObject, bool, int, []float32, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueWriteBufferFloat32(*MemObject, bool, int, []float32, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueCopyBuffer(*MemObject, *MemObject, int, int, int, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueFillBuffer(*MemObject, unsafe.Pointer, int, int, int, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueMapBuffer(*MemObject, bool, MapFlag, int, int, []*Event) (_ *MappedMemObject, _ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueUnmapMemObject(*MemObject, *MappedMemObject, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueNDRangeKernel(*Kernel, []int, []int, []int, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueTask(*Kernel, []*Event) (_ *Event, _ error) { return }

func (*Event) GetEventProfilingInfo(ProfilingInfo) (_ int64, _ error) { return }

func (*MappedMemObject) ByteSlice() (_ []byte)   { return }
func (*MappedMemObject) Ptr() (_ unsafe.Pointer) { return }
func (*MappedMemObject) Size() (_ int)           { return }

func (*Context) Release()      {}
func (*CommandQueue) Release() {}
func (*Program) Release()      {}
func (*Kernel) Release()       {}
func (*MemObject) Release()    {}
func (*Event) Release()        {}

type (
	ChannelOrder    int
	ChannelDataType int
	MemObjectType   int

	ImageFormat struct {
		ChannelOrder    ChannelOrder
		ChannelDataType ChannelDataType
	}
	ImageDescription struct {
		Type                            MemObjectType
		Width, Height, Depth, ArraySize int
		RowPitch, SlicePitch            int
		NumMipLevels, NumSamples        int
		Buffer                          *MemObject
	}
)

const (
	ChannelOrderRGBA          ChannelOrder    = 0x10B5
	ChannelDataTypeUNormInt8  ChannelDataType = 0x10D2
	ChannelDataTypeFloat      ChannelDataType = 0x10DE
	MemObjectTypeImage2D      MemObjectType   = 0x10F1
	MemObjectTypeImage2DArray MemObjectType   = 0x10F3
)

var ErrUnsupported, ErrDeviceNotFound error

func (*Context) CreateImage(MemFlag, ImageFormat, ImageDescription, []byte) (_ *MemObject, _ error) {
	return
}
func (*Context) CreateImageSimple(MemFlag, int, int, ChannelOrder, ChannelDataType, []byte) (_ *MemObject, _ error) {
	return
}
func (*CommandQueue) EnqueueReadImage(*MemObject, bool, [3]int, [3]int, int, int, []byte, []*Event) (_ *Event, _ error) {
	return
}
func (*CommandQueue) EnqueueWriteImage(*MemObject, bool, [3]int, [3]int, int, int, []byte, []*Event) (_ *Event, _ error) {
	return
}

func (*Device) MaxComputeUnits() (_ int)    { return }
func (*Device) MaxMemAllocSize() (_ int64)  { return }
func (*Device) MaxWorkItemSizes() (_ []int) { return }

func (*Context) CreateImageFromImage(MemFlag, image.Image) (_ *MemObject, _ error) { return }
