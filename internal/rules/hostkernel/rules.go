// Package hostkernel holds the rules that set the host against its kernels.
package hostkernel

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// Rules returns the package's rules. Of those on one argument, the first that finds fault speaks for all.
func Rules() []*model.Rule {
	return []*model.Rule{
		kernelSource, kernelName,
		argIndex, argType, argSize, argUnset,
		elementType, kernelAccess, deviceLimit,
	}
}

// signature returns the declaration of a kernel if its parameters are known for certain.
func signature(kernel *model.Object) *launch.Kernel {
	if k := kernel.Signature(); k != nil && !k.Uncertain {
		return k
	}
	return nil
}

// parameter returns the parameter that a binding is for, or nil if that is not known or the call is faulty already.
func parameter(kernel *model.Object, b *model.Binding) *launch.Param {
	k := signature(kernel)
	if k == nil || b.Op == nil || b.Op.Faulty || b.Index < 0 || b.Index >= len(k.Params) {
		return nil
	}
	return &k.Params[b.Index]
}

// aboutKernel cites that a kernel object was made from the text that was found for it.
func aboutKernel(c *model.Context, kernel *model.Object, f finding.Finding) finding.Finding {
	f.Created, f.Assumptions = kernel.Created(), f.Assumptions.With(c.Basis(kernel))
	if kernel.Build != nil {
		f.Assumptions = f.Assumptions.With(kernel.Build.Assumed)
	}
	return f
}

// aboutCandidate is aboutKernel for one of the kernels that an object can be.
func aboutCandidate(c *model.Context, kernel *model.Object, of model.Candidate, f finding.Finding) finding.Finding {
	f.Created, f.Assumptions = kernel.Created(), f.Assumptions.With(c.Basis(kernel)).With(of.Build.Assumed)
	return f
}

// rejectArgument reports a value that does not suit its parameter.
func rejectArgument(c *model.Context, kernel *model.Object, b *model.Binding, p *launch.Param, f finding.Finding) {
	f.Notes = append(f.Notes, model.Note(p.Span, "the parameter is declared here"))
	c.Reject(b.Op, aboutKernel(c, kernel, f))
}
