package kernel

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/compile"
)

// The findings of this rule are made while the kernel is typed.
var vectorLiteral = rule.Doc{
	ID:      compile.VectorRule,
	Level:   finding.Warning,
	Summary: "a vector literal lacks its type, or has the wrong number of components",
	What: "(a, b, c, d) stands where a vector is needed, without (float4) before it. It is an error if a literal's components do not " +
		"add up to its lanes, and a warning if braces hold too few. One scalar for all lanes is fine, and so are vectors as components.",
	Why:      "Without the type, the commas are operators: the code compiles, and every lane gets the last value.",
	Spec:     "OpenCL C 6.3.6",
	Language: rule.Kernel,
	Bad: `__kernel void red(__global float4 *pixels) {
    pixels[get_global_id(0)] = (1.0f, 0.0f, 0.0f, 1.0f);
}`,
	Good: `__kernel void red(__global float4 *pixels) {
    pixels[get_global_id(0)] = (float4)(1.0f, 0.0f, 0.0f, 1.0f);
}`,
	Input:       rule.Source,
	ConfirmedBy: rule.Driver,
}
