package diagnose

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/rules/kerneltext"
)

// The rules of the interpreter whose faults are bad values.
const (
	KernelUndefined = "kernel-undefined"
	Mul24Range      = "mul24-range"
)

// badValue words a value that was wrong for its use.
func badValue(fault instrument.Fault) finding.Finding {
	who, use, operand := item(fault.Actor), tree.Format(fault.Value.Use), tree.Format(fault.Value.Operand)
	say := func(rule, format string, args ...any) finding.Finding {
		return finding.Finding{Rule: rule, Message: who + " " + fmt.Sprintf(format, args...)}
	}
	switch fault.Value.Misuse {
	case instrument.ZeroDivisor:
		return say(KernelUndefined, "divided by '%s', which was 0", operand)
	case instrument.NoResult:
		return say(KernelUndefined, "used the result of '%s', which returned none", use)
	case instrument.Beyond24Bits:
		return say(Mul24Range, "gave %s the factor '%s', which was %d and does not fit in 24 bits", calledName(fault.Value.Use), operand, fault.Offset)
	case instrument.TakenForOne:
		return say(kerneltext.VectorTruth, "used '%s' as if it were 1, but a lane of it was %d", operand, fault.Offset)
	case instrument.TopBitClear:
		return say(kerneltext.VectorTruth, "took '%s' for false, since a lane of it was %d, which lacks the top bit", operand, fault.Offset)
	case instrument.NotFinite:
		return say(kerneltext.FastMathNaN, "had a NaN or infinity in '%s', but %s lets the compiler remove the test", use, fault.Value.Detail)
	}
	return say(kerneltext.SamplerMismatch, "called %s with a sampler that %s", calledName(fault.Value.Use), fault.Value.Detail)
}
