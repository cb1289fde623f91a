package kernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
)

var mul24Range = rule.Doc{
	ID:      "mul24-range",
	Level:   finding.Warning,
	Summary: "an operand of mul24 or mad24 has more than 24 bits",
	What: "With the sizes and arguments of a launch, a work-item multiplies a number outside -2^23 to 2^23-1, or above 2^24-1 if it is " +
		"unsigned. An operand that is read from a buffer is left alone. So is a call whose product passes 32 bits and is no index, " +
		"as in a hash or in arithmetic on several words.",
	Why:      "One device drops the upper bits and another multiplies in full, so the kernel goes wrong on large inputs and on some devices only.",
	Spec:     "OpenCL C 6.15.3",
	Language: rule.Kernel,
	Bad: `// cllint:launch global(4096*4096) rgb[3*4096*4096]
__kernel void clear_red(__global uchar *rgb) {
    rgb[mul24((int)get_global_id(0), 3)] = 0;
}`,
	Good: `// cllint:launch global(4096*4096) rgb[3*4096*4096]
__kernel void clear_red(__global uchar *rgb) {
    rgb[get_global_id(0) * 3] = 0;
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Replay | rule.Watch,
}

func findWideFactors(a *search.Analysis) []finding.Finding {
	sameCause := func(f, g search.Fault) bool {
		return f.Value == g.Value || sameLine(f.At.Node.Span(), g.At.Node.Span())
	}
	return describe(a, wordWideFactor, sameCause, interp.WideFactor)
}

func wordWideFactor(f search.Fault) finding.Finding {
	call := f.At.Node.(*tree.BuiltinCall)
	least, most := interp.Range24(call.T.Scalar())
	return finding.Finding{
		Span: call.At,
		Message: fmt.Sprintf("%s%s gives '%s' the operand %d, but it is defined only from %d to %d",
			given(f), item(f, f.At.Item), call.Name, f.Value, least, most),
		Help: "multiply with *",
	}
}
