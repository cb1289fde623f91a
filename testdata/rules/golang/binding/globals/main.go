package main

import (
	"log"

	"github.com/jgillich/go-opencl/cl"
)

var (
	context *cl.Context
	queue   *cl.CommandQueue
	late    *cl.MemObject
	samples = make([]float32, 8)
	ready   = make(chan bool)
)

func init() {
	platforms, err := cl.GetPlatforms()
	if err != nil {
		log.Fatal(err)
	}
	devices, _ := platforms[0].GetDevices(cl.DeviceTypeAll)
	context, _ = cl.CreateContext(devices)
	queue, _ = context.CreateCommandQueue(devices[0], 0)
}

func prepare() {
	late, _ = context.CreateEmptyBuffer(cl.MemReadWrite, 32)
	ready <- true
}

func main() {
	small, _ := context.CreateEmptyBuffer(cl.MemReadWrite, 16)
	queue.EnqueueWriteBufferFloat32(small, true, 0, samples, nil) // want buffer-range "writes 32 bytes"
	go prepare()
	<-ready
	queue.EnqueueWriteBufferFloat32(late, true, 0, samples, nil)
}
