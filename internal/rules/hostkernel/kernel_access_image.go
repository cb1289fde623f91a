package hostkernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A qualifierCause is the call that sets an image. A launch that shows the access says more, and takes the finding's place.
type qualifierCause struct{ set source.Span }

// checkImageQualifier applies kernel-access to an image whose flags forbid what its parameter is declared for.
func checkImageQualifier(c *model.Context, kernel *model.Object, b *model.Binding) {
	p, cause := parameter(kernel, b), qualifierCause{b.Op.Span()}
	if p == nil || p.Class != launch.Image || b.Object == nil || b.Object.Kind != model.Image || c.Reported(kernelAccessID, cause) {
		return
	}
	purpose, flag := "writing", int64(clapi.CL_MEM_READ_ONLY)
	if p.Image.ReadOnly {
		purpose, flag = "reading", clapi.CL_MEM_WRITE_ONLY
	}
	if !b.Object.Has(flag) {
		return
	}
	c.Reject(b.Op, aboutKernel(c, kernel, finding.Finding{
		Message: fmt.Sprintf("%s is an image for %s, but %s was created %s",
			slot(kernel.Signature().Name, b.Index, p), purpose, valueName(b), clapi.NameOf("cl_mem_flags", flag)),
		Notes:       []finding.Step{c.CreatedNote(b.Object), model.Note(p.Span, "the parameter is declared here")},
		Assumptions: b.Object.FlagsAssumed,
		Help:        "create it CL_MEM_READ_WRITE; the flags say what kernels do, not the host",
	}), cause)
	b.Op.Faulty = false // lenient drivers take it, so the launch is still worth checking
}
