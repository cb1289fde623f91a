package hostkernel

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// checkDefinitions applies kernel-name to a program that was built for each device with other options.
func checkDefinitions(c *model.Context, o *model.Object) {
	k := signature(o)
	if k == nil || o.Build == nil || o.Made.Faulty {
		return
	}
	differs := func(twin *launch.Kernel) bool {
		return twin.Name == k.Name && !twin.Uncertain && !slices.EqualFunc(k.Params, twin.Params, sameParam)
	}
	for _, other := range o.Build.Others {
		if other.Module != nil && slices.ContainsFunc(other.Module.Kernels(), differs) {
			c.Reject(o.Made, aboutKernel(c, o, finding.Finding{
				Message:     fmt.Sprintf("kernel '%s' has other parameters on one device of the program than on another", k.Name),
				Notes:       []finding.Step{c.OpNote(other.Op, "it is built for one device here"), c.OpNote(o.Build.Op, "and for another here")},
				Assumptions: other.Assumed,
				Help:        "create a program for each device",
				Probe:       new(repro.Probe), // a probe has one device, and so could not show it
			}))
			return
		}
	}
}

func sameParam(a, b launch.Param) bool {
	if a.Class == launch.UnknownClass || b.Class == launch.UnknownClass {
		return true
	}
	return a.Class == b.Class && (a.Type == nil || b.Type == nil || a.Type.Size == 0 || b.Type.Size == 0 || a.Type.Size == b.Type.Size)
}
