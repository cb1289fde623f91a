package app

import (
	"unsafe"

	cl "example.com/app/direct"
	"example.com/app/fork"
)

func forked(ctx *fork.Context, q *fork.CommandQueue, k *fork.Kernel) byte {
	k.SetArg(0, uint64(1))
	k.SetArg(0, int64(1)) // want arg-type
	data, _ := ctx.CreateEmptyBufferFloat32(1, 4)
	out := make([]byte, 16)
	q.EnqueueWriteBufferByte(data, true, 0, out, nil)
	q.EnqueueReadBufferByte(data, false, 0, out, nil)
	q.Flush()
	return out[0] // want pending-transfer
}

func waited(q cl.CommandQueue, data cl.Mem) float32 {
	var done cl.Event
	out := make([]float32, 4)
	cl.EnqueueReadBuffer(q, data, 0, 0, 16, unsafe.Pointer(&out[0]), 0, nil, &done)
	cl.WaitForEvents(1, &done)
	return out[0]
}

func noFinalizers(ctx cl.Context) cl.Kernel {
	data := cl.CreateBuffer(ctx, 1, 16, nil, nil)
	cl.ReleaseMemObject(data)
	cl.ReleaseMemObject(data) // want use-after-release
	source := cl.Str("kernel void k(void) {}\x00")
	return cl.CreateKernel(cl.CreateProgramWithSource(ctx, 1, &source, nil, nil), cl.Str("k\x00"), nil) // want unbuilt-program
}

func nilStatus(ctx cl.Context) (cl.Mem, cl.Mem) {
	var unset *cl.ErrorCode
	set := new(cl.ErrorCode)
	first := cl.CreateBuffer(ctx, 1, 16, nil, unset) // want wrong-error-check "'unset' is always nil"
	return first, cl.CreateBuffer(ctx, 1, 16, nil, set)
}

func notInTheTable(ctx *fork.Context) (*fork.MemObject, error) {
	data, _ := ctx.CreateBuffer(1, 16, nil) // want gap "Context.CreateBuffer was not analysed"
	return data.CreateSubBuffer(0, 8)       // want gap "MemObject.CreateSubBuffer was not analysed"
}
