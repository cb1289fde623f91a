package hostkernel

import (
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/opencl/model"
)

// maxRivals bounds the kernels, created before or after it, that one is compared with.
const maxRivals = 16

// A creation is a kernel with the facts of the path that made it.
type creation struct {
	kernel *model.Object
	facts  sym.Facts
}

// noteCreation is the Created hook of the rules that ask mayBeOtherKernel.
func noteCreation(c *model.Context, o *model.Object) {
	if o.Kind == model.Kernel {
		all := model.Remember[[]creation](c)
		*all = append(*all, creation{kernel: o, facts: c.Facts()})
	}
}

// mayBeOtherKernel reports whether an unknown test chose the kernel and a later one led here.
// Programs repeat such a test to set the arguments that suit, so the path may be impossible.
// It is costly, so rules ask it last.
func mayBeOtherKernel(c *model.Context, kernel *model.Object) bool {
	all := *model.Remember[[]creation](c)
	i := slices.IndexFunc(all, func(made creation) bool { return made.kernel == kernel })
	if i < 0 || !slices.ContainsFunc(c.Facts().Since(all[i].facts), isBlind) {
		return false
	}
	return slices.ContainsFunc(all[max(i-maxRivals, 0):min(i+maxRivals+1, len(all))], all[i].replaces)
}

// replaces reports whether an unknown test led to this kernel in place of a different one.
func (made creation) replaces(rival creation) bool {
	excludes := func(condition sym.Expr) bool { return isBlind(condition) && rival.facts.Holds(sym.Not(condition)) }
	return rival.kernel.Signature() != made.kernel.Signature() && slices.ContainsFunc(made.facts.Since(rival.facts), excludes)
}

func isBlind(condition sym.Expr) bool { return condition.Has(sym.Opaque, sym.Widened) }
