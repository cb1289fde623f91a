package app

import (
	"runtime"
	"unsafe"

	"github.com/jgillich/go-opencl/cl"
)

func bindScratch(ctx *cl.Context, k *cl.Kernel) *cl.MemObject {
	scratch := must(ctx.CreateEmptyBuffer(cl.MemReadWrite, 64))
	k.SetArgBuffer(0, scratch)
	return scratch
}

func collected(ctx *cl.Context, q *cl.CommandQueue, k *cl.Kernel) {
	bindScratch(ctx, k)
	q.EnqueueTask(k, nil) // want collected-handle "'scratch' is argument 0"
}

func dead(ctx *cl.Context, q *cl.CommandQueue, k *cl.Kernel) {
	scratch := floats(ctx, 4)
	k.SetArgs(scratch)
	runtime.GC()
	q.EnqueueTask(k, nil) // want collected-handle
}

func launchedAtOnce(ctx *cl.Context, q *cl.CommandQueue, k *cl.Kernel) {
	scratch := must(ctx.CreateEmptyBuffer(cl.MemReadWrite, 64))
	k.SetArgs(scratch)
	q.EnqueueTask(k, nil) // want collected-handle
}

func collectedSlice(q *cl.CommandQueue, data *cl.MemObject) {
	v := []float32{1, 2}
	q.EnqueueWriteBufferFloat32(data, false, 0, v, nil) // want collected-handle
	runtime.GC()
	q.Finish()
}

type holder struct{ scratch *cl.MemObject }

func kept(ctx *cl.Context, q *cl.CommandQueue, k *cl.Kernel, h *holder) {
	scratch := floats(ctx, 4)
	h.scratch = floats(ctx, 4)
	k.SetArgs(scratch, h.scratch)
	runtime.GC()
	q.EnqueueTask(k, nil)
	runtime.KeepAlive(scratch)
}

func send(q *cl.CommandQueue, data *cl.MemObject) {
	q.EnqueueWriteBufferFloat32(data, false, 0, []float32{1, 2}, nil) // want collected-handle "non-blocking transfer"
}

func droppedTransfer(q *cl.CommandQueue, data *cl.MemObject) {
	send(q, data)
	q.Finish()
}

func keptTransfer(q *cl.CommandQueue, data *cl.MemObject) {
	v := []float32{1, 2}
	q.EnqueueWriteBufferFloat32(data, false, 0, v, nil)
	q.Finish()
	runtime.KeepAlive(v)
}

type job struct {
	log    []byte
	result [4]uint32
}

func pointers(q *cl.CommandQueue, data *cl.MemObject) uint32 {
	plain, mixed, v := &job{}, &job{log: make([]byte, 8)}, make([]float32, 100)
	q.EnqueueReadBuffer(data, true, 0, 16, unsafe.Pointer(&plain.result[0]), nil)
	q.EnqueueReadBuffer(data, true, 0, 16, unsafe.Pointer(&mixed.result[0]), nil) // want go-pointer "'mixed.log' is a Go pointer"
	q.EnqueueReadBuffer(data, true, 0, 400, unsafe.Pointer(&v), nil)              // want go-pointer "pass &v[0]"
	return plain.result[0] + mixed.result[0]
}

type tally struct {
	queue  *cl.CommandQueue
	counts [4]uint32
}

func (t tally) lost(data *cl.MemObject) {
	t.queue.EnqueueReadBuffer(data, true, 0, 16, unsafe.Pointer(&t.counts), nil) // want lost-result "read into 't'"
	t.queue.Finish()
}

func (t tally) returned(data *cl.MemObject) uint32 {
	t.queue.EnqueueReadBuffer(data, true, 0, 16, unsafe.Pointer(&t.counts), nil)
	return t.counts[0]
}

func rangeCopies(q *cl.CommandQueue, data *cl.MemObject, rows [][4]float32) {
	for _, row := range rows {
		q.EnqueueReadBufferFloat32(data, true, 0, row[:], nil) // want lost-result
	}
	for i := range rows {
		q.EnqueueReadBufferFloat32(data, true, 0, rows[i][:], nil)
	}
}

func mapCopy(q *cl.CommandQueue, data *cl.MemObject, rows map[string][4]float32) {
	row := rows["first"]
	q.EnqueueReadBufferFloat32(data, true, 0, row[:], nil) // want lost-result
}

func releasedOnFailureOnly(ctx *cl.Context, q *cl.CommandQueue, k *cl.Kernel) {
	scratch := must(ctx.CreateEmptyBuffer(cl.MemReadWrite, 64))
	if k.SetArgs(scratch) != nil {
		scratch.Release()
		return
	}
	q.EnqueueTask(k, nil) // want collected-handle
}

func counterInScope(q *cl.CommandQueue, data *cl.MemObject) {
	zero := uint32(0)
	q.EnqueueWriteBuffer(data, false, 0, 4, unsafe.Pointer(&zero), nil)
	q.Finish()
}
