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

// An objectSlot is an argument of a kernel, as one chain of calls sets it.
type objectSlot struct {
	route model.Route
	param *launch.Param
}

// filledSlots are those that some path gives an object.
type filledSlots map[objectSlot]bool

// checkNullObject finds a NULL handle for a kernel's parameter that needs an object. Only a buffer may be left out.
func checkNullObject(c *model.Context, kernel *model.Object, b *model.Binding) {
	p := kernel.Param(b.Index)
	if p == nil || p.Class != launch.Image && p.Class != launch.Sampler && p.Class != launch.Pipe ||
		kernel.Signature().Uncertain || b.Op.Faulty || b.SVM || !b.Loaded || !b.Size.Is(c.PointerSize()) {
		return
	}
	slot, filled := objectSlot{b.Route, p}, model.Remember[filledSlots](c)
	if !b.Value.Is(0) {
		if *filled == nil {
			*filled = filledSlots{}
		}
		if (*filled)[slot] = true; !c.InRun() {
			c.Withdraw(slot)
		}
		return
	}
	// A number that is 0 is the wrong kind of thing altogether, which arg-type says.
	if t := pointee(c, b.Pointer); t != nil && t.Kind != ir.Handle && t.Kind != ir.Pointer {
		return
	}
	name := wording.Named(b.Name(), "the handle")
	f := finding.Finding{
		Message:     fmt.Sprintf("%s is NULL, but '%s' of kernel '%s' needs an object", name, p.Name, kernel.Signature().Name),
		Notes:       []finding.Step{model.Note(p.Span, "the parameter is declared here")},
		Assumptions: c.Omission().With(b.Basis()).With(c.Basis(kernel)).With(kernel.Candidates[0].Build.Assumed),
		Help:        "only a buffer may be NULL; pass a small object that the kernel does not use",
	}
	if (*filled)[slot] && !c.InRun() {
		f.Assumptions = f.Assumptions.With(evidence.Assume(evidence.Skipped, b.Op.Span(), "a path that does not set %s is taken", name))
	}
	c.RejectUse(b.Op, kernel.Signature().Span, f, slot)
}
