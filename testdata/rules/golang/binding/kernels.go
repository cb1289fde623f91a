package app

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"

	"github.com/jgillich/go-opencl/cl"
)

//go:embed kernels/embedded.cl
var embedded string

//go:embed kernels
var folder embed.FS

var quoted = "__kernel void quoted(__global float *v) {\n" +
	"\tv[get_global_id(0) + 1] = 0;\n" + // want kernel-bounds
	"}\n"

const template = `
__kernel void formatted(__global float *v) {
    v[get_global_id(0) * %d] = 0; // want kernel-bounds
}`

func launch(ctx *cl.Context, q *cl.CommandQueue, source, name string) {
	k, data := build(ctx, source, name), floats(ctx, 16)
	defer data.Release()
	k.SetArgs(data)
	q.EnqueueNDRangeKernel(k, nil, []int{16}, nil, nil)
}

func sources(ctx *cl.Context, q *cl.CommandQueue) {
	launch(ctx, q, embedded, "embedded")
	launch(ctx, q, quoted, "quoted")
	launch(ctx, q, fmt.Sprintf(template, 2), "formatted")
	launch(ctx, q, string(must(folder.ReadFile("kernels/listed.cl"))), "listed")
	launch(ctx, q, "#define STEP 3\n"+string(must(os.ReadFile(filepath.Join("kernels", "read.cl")))), "read")
}

func signatures(ctx *cl.Context, q *cl.CommandQueue) {
	k, data := build(ctx, scaleSource, "scale"), floats(ctx, 4)
	defer data.Release()
	k.SetArgs(data)
	q.EnqueueTask(k, nil)   // want arg-unset
	k.SetArgInt32(1, 2)     // want arg-type
	k.SetArgInt64(1, 2)     // want arg-size
	k.SetArg(2, float32(2)) // want arg-index
}
