package embedded

import (
	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/opencl/launch"
)

// Assuming returns a compiler whose findings in traced text rest on the guess that traced it.
func Assuming(c launch.Compiler) launch.Compiler { return assuming{c} }

type assuming struct{ launch.Compiler }

func (c assuming) Compile(program clc.Program) launch.Module {
	program.Assumed = program.Assumed.With(evidence.OfText(program.Source))
	return c.Compiler.Compile(program)
}
