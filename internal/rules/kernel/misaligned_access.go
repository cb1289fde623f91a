package kernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
)

var misalignedAccess = rule.Doc{
	ID:      "misaligned-access",
	Level:   finding.Error,
	Summary: "a kernel follows a pointer whose address is no multiple of its type's alignment",
	What: "A work-item reads or writes through a cast pointer, such as `(__global float4 *)(p + 1)`, at an offset that its type does not " +
		"allow. The finding names that work-item. `vloadn` and `vstoren` need only the alignment of one element, and the members of a " +
		"packed struct need none. A private, local or constant array is taken to start at a suitable address. It is a warning if such " +
		"an array could start where the offset happens to suit every work-item.",
	Why:      "A CPU often lets the access pass. A GPU rounds the address down, or ends the launch and its context.",
	Spec:     "OpenCL C 6.3.5",
	Language: rule.Kernel,
	Bad: `// cllint:launch global(64) in[67] out[64]
__kernel void window(__global const float *in, __global float4 *out) {
    out[get_global_id(0)] = *(__global const float4 *)(in + get_global_id(0));
}`,
	Good: `// cllint:launch global(64) in[67] out[64]
__kernel void window(__global const float *in, __global float4 *out) {
    out[get_global_id(0)] = vload4(0, in + get_global_id(0));
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Replay | rule.Watch,
}

func findMisaligned(a *search.Analysis) []finding.Finding {
	return describe(a, wordMisaligned, sameMemory, interp.Misaligned)
}

func wordMisaligned(f search.Fault) finding.Finding {
	m := f.Memory
	out := finding.Finding{
		Span: f.At.Node.Span(),
		Message: fmt.Sprintf("%s%s %s at byte %d of '%s', but %s must lie at a multiple of %d",
			given(f), item(f, f.At.Item), verb(f.At), f.Offset, m.Var.Name, alignedThing(f.At.Node), f.Align),
		Help: "use vloadn and vstoren on a pointer to the elements, which need only the alignment of one element",
	}
	if start := max(m.Var.Type.Align, m.Var.Align, 1); m.Param < 0 && !f.Uneven && start < f.Align && f.Offset%start == 0 {
		out.Severity = finding.Warning // the array may happen to start where this is right
	}
	return out
}

// alignedThing names what an access needs to be aligned.
func alignedThing(e tree.Expr) string {
	switch e := e.(type) {
	case *tree.BuiltinCall:
		return "the address for '" + e.Name + "'"
	case *tree.Swizzle:
		return alignedThing(e.X)
	}
	return "its type " + e.Type().String()
}
