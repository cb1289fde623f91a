package main

import (
	"os"
	"strconv"

	"github.com/jgillich/go-opencl/cl"
)

const source = `
__kernel void fits(__global float *a) { a[get_global_id(0) * 16 + get_global_id(1)] = 0; }
__kernel void overruns(__global float *a) { a[get_global_id(0) * 17 + get_global_id(1)] = 0; } // want kernel-bounds
`

func main() {
	rows := 48
	if len(os.Args) > 1 {
		rows, _ = strconv.Atoi(os.Args[1])
	}
	platforms, _ := cl.GetPlatforms()
	devices, _ := platforms[0].GetDevices(cl.DeviceTypeAll)
	ctx, _ := cl.CreateContext(devices[:1])
	q, _ := ctx.CreateCommandQueue(devices[0], 0)
	program, _ := ctx.CreateProgramWithSource([]string{source})
	program.BuildProgram(nil, "")
	a, _ := ctx.CreateEmptyBuffer(cl.MemReadWrite, 64*rows)
	defer a.Release()
	for _, name := range []string{"fits", "overruns"} {
		k, _ := program.CreateKernel(name)
		k.SetArgs(a)
		q.EnqueueNDRangeKernel(k, nil, []int{rows, 16}, nil, nil)
	}
}
