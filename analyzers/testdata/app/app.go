package app // want package:"OpenCL code"

import (
	"unsafe"

	"github.com/jgillich/go-opencl/cl"

	"example.com/app/library"
)

func overrun(context *cl.Context, queue *cl.CommandQueue) error {
	small, err := library.Small(context)
	if err != nil {
		return err
	}
	_, err = queue.EnqueueWriteBufferFloat32(small, true, 0, make([]float32, 5), nil) // want `writes 20 bytes, but 'small' holds 16 bytes \[buffer-range\]$`
	return err
}

// The library has reported this already.
func again(context *cl.Context) (*cl.MemObject, error) { return library.Contradictory(context) }

func fixable(queue *cl.CommandQueue, buffer *cl.MemObject, values []float32) error {
	_, err := queue.EnqueueWriteBuffer(buffer, true, 0, len(values), unsafe.Pointer(&values[0]), nil) // want `\[size-unit\]$`
	return err
}

func suppressed(queue *cl.CommandQueue) {
	queue.Finish() // cllint:ignore unchecked-error the program is ending
}
