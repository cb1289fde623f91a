package twin

import (
	"slices"

	"github.com/cllint/cllint/internal/harness/diagnose"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/rules"
	"github.com/cllint/cllint/internal/rules/kerneltext"
)

// A Kernel is how well the launches of one were checked.
type Kernel struct {
	checks instrument.Checks
	missed []diagnose.Unchecked
	deep   *instrument.Program
	// outlasting is true if it has no twin because of its program's variables, which a replay can do without.
	outlasting bool
}

var checksOfRules = map[string]instrument.Checks{
	rules.KernelBounds: instrument.BoundsCheck, rules.MisalignedAccess: instrument.AlignmentCheck,
	"kernel-access": instrument.AccessCheck, "barrier-divergence": instrument.DivergenceCheck,
	"data-race": instrument.RaceCheck, "barrier-fence": instrument.RaceCheck, "async-copy": instrument.RaceCheck,
	"uninit-local":           instrument.UnsetCheck,
	diagnose.KernelUndefined: instrument.ValueChecks, diagnose.Mul24Range: instrument.ValueChecks,
	kerneltext.VectorTruth: instrument.ValueChecks, kerneltext.FastMathNaN: instrument.ValueChecks, kerneltext.SamplerMismatch: instrument.ValueChecks,
}

// IsAboutValues reports whether a rule's faults show as values that are wrong for their use.
func IsAboutValues(rule string) bool { return checksOfRules[rule] == instrument.ValueChecks }

func (k *Kernel) miss(checks instrument.Checks, reason string) {
	if missed := (diagnose.Unchecked{Checks: checks, Reason: reason}); !slices.Contains(k.missed, missed) {
		k.missed = append(k.missed, missed)
	}
}

// Blind says why a rule's fault could have happened unseen in the kernel's launches. It is empty if it could not.
func (k *Kernel) Blind(rule string) string {
	needed := checksOfRules[rule]
	switch i := slices.IndexFunc(k.missed, func(m diagnose.Unchecked) bool { return m.Checks&needed != 0 }); {
	case i >= 0:
		return k.missed[i].Reason
	case k.checks&needed == 0 || needed&instrument.DeepChecks != 0 && k.deep == nil:
		return "this fault was not looked for"
	case needed&instrument.DeepChecks == 0:
		return ""
	}
	return diagnose.Blind(k.deep, rule)
}

// TestsValueAt reports whether a twin of the kernel has tested a value at a place that passes a test.
func (k *Kernel) TestsValueAt(isPlace func(tree.Node) bool) bool {
	return k.deep != nil && k.deep.TestsValueAt(isPlace)
}

// InPlace reports whether the kernel is one for twins in place, and not for replays alone.
func (k *Kernel) InPlace() bool { return !k.outlasting }
