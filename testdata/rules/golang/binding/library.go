package app

import (
	"strings"
	"sync"

	"github.com/jgillich/go-opencl/cl"
)

func createdOnce(ctx *cl.Context, q *cl.CommandQueue) {
	var once sync.Once
	var data *cl.MemObject
	once.Do(func() { data = floats(ctx, 4) })
	once.Do(func() { data = floats(ctx, 8) })
	q.EnqueueReadBufferFloat32(data, true, 0, make([]float32, 8), nil) // want buffer-range
}

func joined(ctx *cl.Context) {
	lines := []string{"__kernel", "void", "first() {}"}
	build(ctx, strings.Join(lines, " "), "first")
	program := must(ctx.CreateProgramWithSource([]string{strings.Join(lines, "\n")}))
	program.BuildProgram(nil, "")
	program.CreateKernel("frist") // want kernel-name
}

// Box has the shape of the boxes of packr and go.rice.
type Box map[string]string

func (b Box) MustString(name string) string { return b[name] }

func boxed(ctx *cl.Context, box Box) {
	program := must(ctx.CreateProgramWithSource([]string{box.MustString("kernels/listed.cl")}))
	program.BuildProgram(nil, "")
	program.CreateKernel("lsited") // want kernel-name
}
