package main

import (
	"example.com/app/compute"
	"github.com/jgillich/go-opencl/cl"
)

func genericType(ctx *cl.Context, q *cl.CommandQueue) {
	compute.NewArray[int16](ctx, 4).Write(q, make([]int16, 5))
}
