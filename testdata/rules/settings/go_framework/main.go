package main

// #include <CL/cl.h>
import "C"

type Gpu struct{ context C.cl_context }

type Kernel struct{ name string }

func (g *Gpu) Kernel(name string) (*Kernel, error) { return &Kernel{name}, nil }
func (k *Kernel) SetBuffer(i int, m C.cl_mem)      {}
func (k *Kernel) SetFloat(i int, v float64)        {}
func (k *Kernel) Run(global []int)                 {}

func Scale(g *Gpu) {
	data := C.clCreateBuffer(g.context, C.CL_MEM_READ_WRITE, 64, nil, nil)
	k, err := g.Kernel("scale")
	if err != nil {
		return
	}
	k.SetBuffer(0, data)
	k.SetFloat(1, 2) // want arg-size "error: "
	k.Run([]int{64})
}
