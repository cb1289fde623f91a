package kernel

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/compile"
)

// The findings of this rule are made while the kernel is typed.
var mixedOverload = rule.Doc{
	ID:      compile.MixedRule,
	Level:   finding.Warning,
	Summary: "a double literal meets float operands, which devices with doubles reject",
	What: "A literal without the suffix f, or a constant such as M_PI, makes a call of a built-in ambiguous, as in pow(x, 2.0), or is " +
		"combined with a vector of floats, as in v * 0.5. Scalar arithmetic such as x * 0.5 is legal, and so are calls that a vector " +
		"decides, such as clamp(v, 0.0, 1.0). Nothing is reported under -cl-single-precision-constant, or where a macro of the " +
		"device or of unknown options chooses the types.",
	Why: "A device without doubles reads the literal as a float and builds the kernel. One that has doubles fails with " +
		"CL_BUILD_PROGRAM_FAILURE, so the program breaks on other people's machines.",
	Spec:     "OpenCL C 6.4.6, 6.15.2",
	Language: rule.Kernel,
	Bad: `__kernel void brighten(__global float *level) {
    size_t i = get_global_id(0);
    level[i] = pow(level[i], 0.45);
}`,
	Good: `__kernel void brighten(__global float *level) {
    size_t i = get_global_id(0);
    level[i] = pow(level[i], 0.45f);
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Driver | rule.Watch,
}
