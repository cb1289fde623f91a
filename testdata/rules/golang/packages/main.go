package main

import (
	"example.com/app/compute"
	"example.com/app/shaders"
)

func main() {
	e := compute.Open()
	e.Wrong()
	data := compute.Upload(e, make([]float32, 10))
	defer data.Release()
	e.Launch(shaders.Fill, "fill", 10, data, int32(1))
	e.Launch(shaders.Fill, "fill", 11, data, float32(1))
}
