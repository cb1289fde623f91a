package app

import (
	"encoding/binary"
	"flag"
	"sync"
	"unsafe"

	"github.com/jgillich/go-opencl/cl"
)

const particleSource = `
typedef struct { float mass; float4 at; } particle;
__kernel void move(__global particle *p) { p[get_global_id(0)].at += 1.0f; }`

type particle struct {
	mass float32
	at   [4]float32
}

func layouts(ctx *cl.Context, q *cl.CommandQueue) {
	k, all := build(ctx, particleSource, "move"), make([]particle, 8)
	data := must(ctx.CreateBufferUnsafe(cl.MemCopyHostPtr, len(all)*int(unsafe.Sizeof(all[0])), unsafe.Pointer(&all[0]))) // want element-type "'at' is at offset 4"
	defer data.Release()
	k.SetArgs(data)
	q.EnqueueTask(k, nil)
}

func roundedUp(ctx *cl.Context, q *cl.CommandQueue) {
	n := flag.Int("n", 100, "items")
	flag.Parse()
	k, data := build(ctx, unguardedSource, "unguarded"), floats(ctx, *n)
	defer data.Release()
	k.SetArgs(data)
	q.EnqueueNDRangeKernel(k, nil, []int{(*n + 63) / 64 * 64}, []int{64}, nil)
}

const unguardedSource = `__kernel void unguarded(__global float *v) {
    v[get_global_id(0)] = 1; // want kernel-bounds
}`

type pipeline struct {
	sync.Mutex
	queue   *cl.CommandQueue
	staging [2][]byte
	waits   []*cl.Event
}

func (p *pipeline) send(data *cl.MemObject, slot int) {
	p.Lock()
	defer p.Unlock()
	p.waits = append(p.waits, must(p.queue.EnqueueWriteBuffer(data, false, 0, 4, unsafe.Pointer(&p.staging[slot][0]), nil)))
}

func (p *pipeline) drain() {
	if len(p.waits) > 0 {
		cl.WaitForEvents(p.waits)
		p.waits = p.waits[:0]
	}
}

func stream(q *cl.CommandQueue, data *cl.MemObject) {
	p := &pipeline{queue: q, staging: [2][]byte{make([]byte, 4), make([]byte, 4)}}
	for round := range 100 {
		binary.LittleEndian.PutUint32(p.staging[round%2], uint32(round))
		p.send(data, round%2)
		p.drain()
	}
}

func hasty(q *cl.CommandQueue, data *cl.MemObject) {
	header := make([]byte, 4)
	for round := range 100 {
		binary.LittleEndian.PutUint32(header, uint32(round)) // want pending-transfer
		q.EnqueueWriteBuffer(data, false, 0, 4, unsafe.Pointer(&header[0]), nil)
	}
	q.Finish()
}

func emptyWaitList(q *cl.CommandQueue, k *cl.Kernel) {
	var none []*cl.Event
	q.EnqueueTask(k, none)
	q.EnqueueTask(k, []*cl.Event{}) // want list-count
}

func releasedByHelper(ctx *cl.Context, q *cl.CommandQueue, k *cl.Kernel) {
	func() {
		data := floats(ctx, 4)
		defer data.Release()
		k.SetArgs(data)
	}()
	q.EnqueueTask(k, nil) // want use-after-release
}

func shadowed(ctx *cl.Context, q *cl.CommandQueue) {
	var data *cl.MemObject
	if q != nil {
		data := floats(ctx, 4)
		defer data.Release()
	}
	q.EnqueueWriteBufferFloat32(data, true, 0, make([]float32, 4), nil) // want uninit-handle
}

func discardedMapping(q *cl.CommandQueue, data *cl.MemObject, view *cl.MappedMemObject) {
	view, _, _ = q.EnqueueMapBuffer(data, true, cl.MapFlagWrite, 0, 16, nil) // want lost-map-pointer
	view.ByteSlice()[0] = 1
}

func pastTheMapping(q *cl.CommandQueue, data *cl.MemObject, n int) {
	view, _, _ := q.EnqueueMapBuffer(data, true, cl.MapFlagWrite, 0, n, nil)
	defer q.EnqueueUnmapMemObject(data, view, nil)
	values := unsafe.Slice((*float32)(view.Ptr()), n)
	for i := range values {
		values[i] = 1 // want host-size
	}
}
