package library // want package:"OpenCL code"

import "github.com/jgillich/go-opencl/cl"

func Small(context *cl.Context) (*cl.MemObject, error) {
	return context.CreateEmptyBuffer(cl.MemReadWrite, 16)
}

func Contradictory(context *cl.Context) (*cl.MemObject, error) {
	return context.CreateEmptyBuffer(cl.MemReadOnly|cl.MemWriteOnly, 16) // want `exclude each other \[mem-flags\]$`
}

func Garbled(context *cl.Context) (*cl.Kernel, error) {
	program, err := context.CreateProgramWithSource([]string{"__kernel void k() {}"})
	if err != nil || program.BuildProgram(nil, "") != nil {
		return nil, err
	}
	return program.CreateKernel("k\x1b\n") // want `no kernel 'k\\x1b\\n'`
}
