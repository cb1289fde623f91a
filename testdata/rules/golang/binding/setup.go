package app

import "github.com/jgillich/go-opencl/cl"

const scaleSource = `
__kernel void scale(__global float *v, float by) {
    v[get_global_id(0)] *= by;
}`

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func build(ctx *cl.Context, source, name string) *cl.Kernel {
	program := must(ctx.CreateProgramWithSource([]string{source}))
	program.BuildProgram(nil, "")
	return must(program.CreateKernel(name))
}

func floats(ctx *cl.Context, n int) *cl.MemObject {
	return must(ctx.CreateBufferFloat32(cl.MemReadWrite|cl.MemCopyHostPtr, make([]float32, n)))
}
