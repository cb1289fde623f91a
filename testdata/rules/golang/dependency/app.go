package app

import (
	"unsafe"

	"example.com/library/fork"
	"example.com/library/gpu"
	"example.com/library/thin"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func correct(rounds int) error {
	d, err := gpu.Open()
	if err != nil {
		return err
	}
	defer d.Close()
	data := make([]float32, 64)
	b := must(d.Alloc(4 * len(data)))
	defer b.Free()
	if err := gpu.Write(d, b, data); err != nil {
		return err
	}
	k := must(d.Compile("kernel void twice(global float *v, long n) { v[get_global_id(0)] *= n; }", "twice"))
	for range rounds {
		if err := d.Run(k, len(data), b, int64(2)); err != nil {
			return err
		}
		if err := d.Read(b, data); err != nil {
			return err
		}
	}
	d.MustFinish()
	return d.RunOwn("count", 64, b)
}

func tooSmall(d *gpu.Device) error {
	data := make([]float32, 64)
	b := must(d.Alloc(len(data)))
	if err := gpu.Write(d, b, data); err != nil { // want buffer-range "writes 256 bytes"
		return err
	}
	return d.Fill(must(d.Alloc(16)), 0, 32) // want buffer-range
}

func released(d *gpu.Device) error {
	b := must(d.Alloc(16))
	b.Free()
	return d.Fill(b, 0, 16) // want use-after-release
}

func arguments(d *gpu.Device) error {
	k := must(d.Compile("kernel void set(global int *v, int n) { v[get_global_id(0)] = n; }", "set"))
	return d.Run(k, 4, must(d.Alloc(16)), int64(1)) // want arg-size
}

func overrunsTheBindingsKernel(d *gpu.Device) error {
	return d.RunOwn("clear", 64, must(d.Alloc(64))) // want kernel-bounds
}

func droppedErrors(d *gpu.Device, data []float32) error {
	b, _ := d.Alloc(4 * len(data)) // want unchecked-error "Alloc"
	gpu.Write(d, b, data)          // want unchecked-error "Write"
	_ = d.Fill(b, 0, 4)            // want unchecked-error "Fill"
	err := d.Fill(b, 1, 4)         // want wrong-error-check "overwritten"
	err = d.Fill(b, 2, 4)
	return err
}

func statuses(c thin.Context, q thin.Queue) bool {
	var ignored, tested thin.Status
	thin.Release(thin.CreateBuffer(c, 1, 16, &ignored)) // want unchecked-error
	m := thin.CreateBuffer(c, 2|4, 16, &tested)         // want mem-flags
	if tested != 0 {
		return false
	}
	defer thin.Release(m)
	thin.Finish(q) // want unchecked-error
	flush := q.Flush
	flush() // want unchecked-error "of Flush is"
	return thin.Finish(q) == 0 && q.Flush() == nil
}

func forked(c *fork.Context, data []float32) (*fork.MemObject, error) {
	return c.CreateBuffer(1|32, len(data), unsafe.Pointer(&data[0])) // want size-unit
}

func notFollowed(d *gpu.Device, b *gpu.Buffer, points []struct{ x, y float32 }) error {
	d.FinishLater()                // want gap "goroutine"
	return gpu.Write(d, b, points) // want gap "generic"
}
