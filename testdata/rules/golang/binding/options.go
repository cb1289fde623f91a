package app

import (
	"fmt"

	"github.com/jgillich/go-opencl/cl"
)

func withOptions(program *cl.Program, width int) {
	program.BuildProgram(nil, fmt.Sprintf("-D WIDTH=%d -cl-mad-enable", width))
	program.BuildProgram(nil, fmt.Sprintf("WIDTH=%d", width)) // want invalid-argument "'WIDTH=...' is among the build options"
}
