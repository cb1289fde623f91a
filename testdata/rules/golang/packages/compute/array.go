package compute

import (
	"unsafe"

	"github.com/jgillich/go-opencl/cl"
)

type Array[T any] struct{ mem *cl.MemObject }

func NewArray[T any](ctx *cl.Context, n int) Array[T] {
	var item T
	mem, _ := ctx.CreateEmptyBuffer(cl.MemReadWrite, n*int(unsafe.Sizeof(item)))
	return Array[T]{mem}
}

func (a Array[T]) Write(q *cl.CommandQueue, items []T) {
	q.EnqueueWriteBuffer(a.mem, true, 0, len(items)*int(unsafe.Sizeof(items[0])), unsafe.Pointer(&items[0]), nil) // want buffer-range "10 bytes"
}
