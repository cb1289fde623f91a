package border

import (
	"slices"

	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/sym"
)

// maxRivals bounds the earlier kernels that a new one is compared with.
const maxRivals = 16

// choices remembers which kernels were created in place of another, by a test whose outcome is not known.
type choices struct {
	recent []creation
	chosen map[*model.Object]sym.Facts
}

type creation struct {
	kernel *model.Object
	facts  sym.Facts
}

// noteChoice is the Created hook of the rules that ask mayBeOtherKernel.
func noteChoice(c *model.Context, o *model.Object) {
	if o.Kind != model.Kernel {
		return
	}
	all, made := model.Remember[choices](c), creation{o, c.Facts()}
	if all.chosen == nil {
		all.chosen = map[*model.Object]sym.Facts{}
	}
	for _, rival := range all.recent {
		excludes := func(condition sym.Expr) bool { return isBlind(condition) && rival.facts.Holds(sym.Not(condition)) }
		if rival.kernel.Signature() != o.Signature() && slices.ContainsFunc(made.facts.Since(rival.facts), excludes) {
			all.chosen[o], all.chosen[rival.kernel] = made.facts, rival.facts
		}
	}
	all.recent = append(all.recent[max(len(all.recent)-maxRivals, 0):], made)
}

func isBlind(condition sym.Expr) bool { return condition.Has(sym.Opaque, sym.Widened) }

// mayBeOtherKernel reports whether an unknown test chose the kernel and a later one led here.
// Programs repeat such a test to set the arguments that suit, so the path may be impossible.
func mayBeOtherKernel(c *model.Context, kernel *model.Object) bool {
	facts, chosen := model.Remember[choices](c).chosen[kernel]
	return chosen && slices.ContainsFunc(c.Facts().Since(facts), isBlind)
}
