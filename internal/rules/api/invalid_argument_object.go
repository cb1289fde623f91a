package api

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// checkNullObject finds a NULL handle for a kernel's parameter that needs an object. Only a buffer may be left out.
func checkNullObject(c *model.Context, kernel *model.Object, b *model.Binding) {
	p := kernel.Param(b.Index)
	if p == nil || p.Class != launch.Image && p.Class != launch.Sampler && p.Class != launch.Pipe ||
		kernel.Signature().Uncertain || b.Op.Faulty || b.SVM || !b.Loaded || !b.Value.Is(0) || !b.Size.Is(c.PointerSize()) {
		return
	}
	// A number that is 0 is the wrong kind of thing altogether, which arg-type says.
	if t := pointee(c, b.Pointer); t != nil && t.Kind != ir.Handle && t.Kind != ir.Pointer {
		return
	}
	// Handles start as NULL, and one test often decides whether an image is made and another whether it is used.
	skipped := c.UnknownTest(evidence.Independent, "the tests on the way here can skip the creation and not the use")
	c.RejectUse(b.Op, kernel.Signature().Span, finding.Finding{
		Message:     fmt.Sprintf("%s is NULL, but '%s' of kernel '%s' needs an object", wording.Named(b.Name(), "the handle"), p.Name, kernel.Signature().Name),
		Notes:       []finding.Step{model.Note(p.Span, "the parameter is declared here")},
		Assumptions: c.Omission().With(skipped).With(b.Basis()).With(c.Basis(kernel)).With(kernel.Candidates[0].Build.Assumed),
		Help:        "only a buffer may be NULL; pass a small object that the kernel does not use",
	}, [2]any{b.Route, p.Span})
}
