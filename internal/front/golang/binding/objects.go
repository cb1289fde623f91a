package binding

import (
	"slices"
	"sync"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

var (
	null    = Arg{}
	status  = Arg{Source: Status}
	event   = Arg{Source: Event}
	unknown = Arg{Source: Unknown}
)

func call(api string, args ...Arg) Call { return Call{API: api, Args: args} }
func number(n int64) Arg                { return Arg{Int: n} }
func in(param int) Arg                  { return Arg{Source: Value, Param: param} }
func length(param int) Arg              { return Arg{Source: Length, Param: param} }
func bytesOf(param int) Arg             { return Arg{Source: Bytes, Param: param} }
func text(param int) Arg                { return Arg{Source: CString, Param: param} }
func record(items ...Arg) Arg           { return Arg{Source: Record, Items: items} }
func field(param int, name string) Arg  { return Arg{Source: Value, Param: param, Field: name} }

func uint32Of(arg Arg) Arg {
	arg.Width = 4
	return arg
}

// command is a call on the receiver that ends in a wait list, which is parameter wait, and an event.
func command(api string, wait int, args ...Arg) Call {
	return call(api, slices.Concat([]Arg{in(0)}, args, []Arg{length(wait), in(wait), event})...)
}

func mapping(api string, wait int, args ...Arg) Call {
	c := command(api, wait, args...)
	c.Args = append(c.Args, status)
	return c
}

// query is a clGet*Info call whose answer has a width in bytes, or 0 for a size_t.
func query(api string, width int64, args ...Arg) Call {
	return call(api, append(args, Arg{Source: AnswerSize, Width: width}, Arg{Source: Answer, Width: width}, null)...)
}

func deviceInfo(name, width int64) Call { return query("clGetDeviceInfo", width, in(0), number(name)) }

func groupInfo(name int64) Call {
	return query("clGetKernelWorkGroupInfo", 0, in(0), in(1), number(name))
}

func sliceTransfer(api string) Call { return command(api, 5, in(1), in(2), in(3), bytesOf(4), in(4)) }

func imageTransfer(api string) Call {
	return command(api, 8, in(1), in(2), in(3), in(4), in(5), in(6), in(7))
}

var objectCalls = sync.OnceValue(func() map[string]Call {
	devices := Call{API: "clGetDeviceIDs", Form: Listing, Args: []Arg{in(0), in(1)}}
	fromSlice := call("clCreateBuffer", in(0), in(1), bytesOf(2), in(2), status)
	format := record(uint32Of(field(2, "ChannelOrder")), uint32Of(field(2, "ChannelDataType")))
	description := record(uint32Of(field(3, "Type")), field(3, "Width"), field(3, "Height"), field(3, "Depth"), field(3, "ArraySize"),
		field(3, "RowPitch"), field(3, "SlicePitch"), uint32Of(field(3, "NumMipLevels")), uint32Of(field(3, "NumSamples")), field(3, "Buffer"))
	return map[string]Call{
		"GetPlatforms":        {API: "clGetPlatformIDs", Form: Listing},
		"GetDevices":          devices,
		"Platform.GetDevices": devices,
		"CreateContext":       call("clCreateContext", null, length(0), in(0), null, null, status),
		"WaitForEvents":       call("clWaitForEvents", length(0), in(0)),

		"Device.MaxWorkGroupSize":      deviceInfo(clapi.CL_DEVICE_MAX_WORK_GROUP_SIZE, 0),
		"Device.MaxComputeUnits":       deviceInfo(clapi.CL_DEVICE_MAX_COMPUTE_UNITS, 4),
		"Device.LocalMemSize":          deviceInfo(clapi.CL_DEVICE_LOCAL_MEM_SIZE, 8),
		"Device.GlobalMemSize":         deviceInfo(clapi.CL_DEVICE_GLOBAL_MEM_SIZE, 8),
		"Device.MaxMemAllocSize":       deviceInfo(clapi.CL_DEVICE_MAX_MEM_ALLOC_SIZE, 8),
		"Device.MaxConstantBufferSize": deviceInfo(clapi.CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, 8),

		"Context.CreateCommandQueue":       call("clCreateCommandQueue", in(0), in(1), in(2), status),
		"Context.CreateProgramWithSource":  call("clCreateProgramWithSource", in(0), length(1), Arg{Source: CStrings, Param: 1}, null, status),
		"Context.CreateEmptyBuffer":        call("clCreateBuffer", in(0), in(1), in(2), null, status),
		"Context.CreateEmptyBufferFloat32": call("clCreateBuffer", in(0), in(1), Arg{Source: Scaled, Param: 2, Int: 4}, null, status),
		"Context.CreateBuffer":             fromSlice,
		"Context.CreateBufferFloat32":      fromSlice,
		"Context.CreateBufferUnsafe":       call("clCreateBuffer", in(0), in(1), in(2), in(3), status),
		"Context.CreateImage":              call("clCreateImage", in(0), in(1), format, description, in(4), status),
		"Context.CreateImageSimple":        call("clCreateImage2D", in(0), in(1), record(uint32Of(in(4)), uint32Of(in(5))), in(2), in(3), null, in(6), status),
		"Context.CreateImageFromImage":     call("clCreateImage2D", in(0), in(1), unknown, unknown, unknown, null, Arg{Source: Unknown, Param: 2}, status),
		"Context.CreateUserEvent":          call("clCreateUserEvent", in(0), status),

		"Program.BuildProgram": call("clBuildProgram", in(0), length(1), Arg{Source: NullIfNone, Param: 1}, text(2), null, null),
		"Program.CreateKernel": call("clCreateKernel", in(0), text(1), status),

		"Kernel.SetArg":                         {API: "clSetKernelArg", Form: AnyArg, Args: []Arg{in(2)}},
		"Kernel.SetArgs":                        {API: "clSetKernelArg", Form: AllArgs, Args: []Arg{length(1)}},
		"Kernel.SetArgLocal":                    SetLocal(),
		"Kernel.SetArgUnsafe":                   call("clSetKernelArg", in(0), in(1), in(2), in(3)),
		"Kernel.WorkGroupSize":                  groupInfo(clapi.CL_KERNEL_WORK_GROUP_SIZE),
		"Kernel.PreferredWorkGroupSizeMultiple": groupInfo(clapi.CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
		"Kernel.NumArgs":                        query("clGetKernelInfo", 4, in(0), number(clapi.CL_KERNEL_NUM_ARGS)),

		"CommandQueue.Finish":                     call("clFinish", in(0)),
		"CommandQueue.Flush":                      call("clFinish", in(0)),
		"CommandQueue.EnqueueReadBuffer":          command("clEnqueueReadBuffer", 6, in(1), in(2), in(3), in(4), in(5)),
		"CommandQueue.EnqueueWriteBuffer":         command("clEnqueueWriteBuffer", 6, in(1), in(2), in(3), in(4), in(5)),
		"CommandQueue.EnqueueReadBufferFloat32":   sliceTransfer("clEnqueueReadBuffer"),
		"CommandQueue.EnqueueWriteBufferFloat32":  sliceTransfer("clEnqueueWriteBuffer"),
		"CommandQueue.EnqueueReadBufferByte":      sliceTransfer("clEnqueueReadBuffer"),
		"CommandQueue.EnqueueWriteBufferByte":     sliceTransfer("clEnqueueWriteBuffer"),
		"CommandQueue.EnqueueReadImage":           imageTransfer("clEnqueueReadImage"),
		"CommandQueue.EnqueueWriteImage":          imageTransfer("clEnqueueWriteImage"),
		"CommandQueue.EnqueueCopyBuffer":          command("clEnqueueCopyBuffer", 6, in(1), in(2), in(3), in(4), in(5)),
		"CommandQueue.EnqueueFillBuffer":          command("clEnqueueFillBuffer", 6, in(1), in(2), in(3), in(4), in(5)),
		"CommandQueue.EnqueueMapBuffer":           mapping("clEnqueueMapBuffer", 6, in(1), in(2), in(3), in(4), in(5)),
		"CommandQueue.EnqueueMapImage":            mapping("clEnqueueMapImage", 6, in(1), in(2), in(3), in(4), in(5), record(null), record(null)),
		"CommandQueue.EnqueueUnmapMemObject":      command("clEnqueueUnmapMemObject", 3, in(1), in(2)),
		"CommandQueue.EnqueueNDRangeKernel":       command("clEnqueueNDRangeKernel", 5, in(1), length(3), in(2), in(3), in(4)),
		"CommandQueue.EnqueueTask":                command("clEnqueueTask", 2, in(1)),
		"CommandQueue.EnqueueBarrierWithWaitList": command("clEnqueueBarrierWithWaitList", 1),
		"CommandQueue.EnqueueMarkerWithWaitList":  command("clEnqueueMarkerWithWaitList", 1),

		"Event.GetEventProfilingInfo": query("clGetEventProfilingInfo", 8, in(0), in(1)),
		"Event.SetUserEventStatus":    call("clSetUserEventStatus", in(0), in(1)),

		"MappedMemObject.Ptr":       {Form: Address},
		"MappedMemObject.Size":      {Form: Size},
		"MappedMemObject.ByteSlice": {Form: Contents},

		"Context.Release":      call("clReleaseContext", in(0)),
		"CommandQueue.Release": call("clReleaseCommandQueue", in(0)),
		"Program.Release":      call("clReleaseProgram", in(0)),
		"Kernel.Release":       call("clReleaseKernel", in(0)),
		"MemObject.Release":    call("clReleaseMemObject", in(0)),
		"Event.Release":        call("clReleaseEvent", in(0)),
	}
})
