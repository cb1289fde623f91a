package app

import (
	"sync"
	"unsafe"

	"github.com/jgillich/go-opencl/cl"
)

// Each fault here is an overrun that shows only if a value survives some feature of the language.

func closures(ctx *cl.Context, q *cl.CommandQueue) {
	data := floats(ctx, 4)
	upload := func(n int) {
		q.EnqueueWriteBufferFloat32(data, true, 0, make([]float32, n), nil) // want buffer-range "20 bytes"
	}
	upload(4)
	upload(5)
}

type sink interface {
	write(q *cl.CommandQueue, v []float32)
}

type target struct{ data *cl.MemObject }

func (t target) write(q *cl.CommandQueue, v []float32) {
	q.EnqueueWriteBufferFloat32(t.data, true, 0, v, nil) // want buffer-range "24 bytes"
}

func interfaces(ctx *cl.Context, q *cl.CommandQueue) {
	var s sink = &target{floats(ctx, 4)}
	s.write(q, make([]float32, 6))
}

func methodValues(ctx *cl.Context, q *cl.CommandQueue) {
	write := q.EnqueueWriteBufferFloat32
	write(floats(ctx, 4), true, 0, make([]float32, 7), nil) // want buffer-range "28 bytes"
}

func typeSwitches(ctx *cl.Context, q *cl.CommandQueue) {
	for _, item := range []any{int32(1), &target{}, floats(ctx, 4), "name"} {
		switch item := item.(type) {
		case *cl.MemObject:
			q.EnqueueWriteBufferFloat32(item, true, 0, make([]float32, 8), nil) // want buffer-range "32 bytes"
		case target:
			item.data.Release()
		}
	}
}

func mapsOfHandles(ctx *cl.Context, q *cl.CommandQueue, unknown string) {
	buffers := map[string]*cl.MemObject{"small": floats(ctx, 1), "large": floats(ctx, 9)}
	nine := make([]float32, 9)
	q.EnqueueWriteBufferFloat32(buffers["large"], true, 0, nine, nil)
	q.EnqueueWriteBufferFloat32(buffers["small"], true, 0, nine, nil) // want buffer-range "36 bytes"
	q.EnqueueWriteBufferFloat32(buffers[unknown], true, 0, nine, nil)
}

func slicesOfHandles(ctx *cl.Context, q *cl.CommandQueue) {
	var buffers []*cl.MemObject
	for i := 0; i < 3; i++ {
		buffers = append(buffers, floats(ctx, 10+i))
	}
	q.EnqueueWriteBufferFloat32(buffers[2], true, 0, make([]float32, 12), nil)
	q.EnqueueWriteBufferFloat32(buffers[1:][0], true, 0, make([]float32, min(12, 20)), nil) // want buffer-range "holds 44 bytes"
}

func upload[T any](q *cl.CommandQueue, data *cl.MemObject, v []T) {
	var zero T
	q.EnqueueWriteBuffer(data, true, 0, len(v)*int(unsafe.Sizeof(zero)), unsafe.Pointer(unsafe.SliceData(v)), nil) // want buffer-range "32 bytes"
}

func generics(ctx *cl.Context, q *cl.CommandQueue) {
	upload(q, floats(ctx, 4), make([]int32, 4))
	upload(q, floats(ctx, 4), make([]float64, 4))
}

func temporary(ctx *cl.Context, early bool) *cl.MemObject {
	data := floats(ctx, 4)
	if early {
		defer data.Release()
	}
	return data
}

func conditionalDefers(ctx *cl.Context, q *cl.CommandQueue) {
	q.EnqueueWriteBufferFloat32(temporary(ctx, false), true, 0, make([]float32, 4), nil)
	q.EnqueueWriteBufferFloat32(temporary(ctx, true), true, 0, make([]float32, 4), nil) // want use-after-release
}

func pair(ctx *cl.Context) (both [2]*cl.MemObject) {
	for i := range both {
		both[i] = floats(ctx, 4)
		defer both[i].Release()
	}
	return both
}

func defersInLoops(ctx *cl.Context, q *cl.CommandQueue) {
	q.EnqueueWriteBufferFloat32(pair(ctx)[0], true, 0, make([]float32, 4), nil) // want use-after-release
}

func goroutines(ctx *cl.Context, q *cl.CommandQueue) {
	var data *cl.MemObject
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		defer wg.Done()
		data = floats(ctx, 4)
		ctx.CreateEmptyBuffer(cl.MemReadOnly|cl.MemWriteOnly, 4) // want mem-flags
	}()
	wg.Wait()
	q.EnqueueWriteBufferFloat32(data, true, 0, make([]float32, 4), nil)
}

func channels(q *cl.CommandQueue, data *cl.MemObject, views chan *cl.MappedMemObject) {
	view, _, _ := q.EnqueueMapBuffer(data, true, cl.MapFlagRead, 0, 16, nil)
	views <- view
}

func iterators(ctx *cl.Context, q *cl.CommandQueue) {
	sizes := func(yield func(int) bool) { _ = yield(4) && yield(13) }
	data := floats(ctx, 4)
	for n := range sizes {
		q.EnqueueWriteBufferFloat32(data, true, 0, make([]float32, n), nil) // want buffer-range "52 bytes"
	}
}
