// A program that prints a stack for each call of its binding.
package main

import (
	"sync"

	"example.com/app/binding.v1"
	own "example.com/app/go-opencl"
	"example.com/thin"
)

var later func()

func main() {
	later = binding.Later()
	binding.Call()
	binding.Inlined()
	later()
	thin.Do(binding.Call)
	new(sync.Once).Do(binding.Call)
	own.Call()
}
