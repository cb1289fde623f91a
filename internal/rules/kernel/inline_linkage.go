package kernel

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/compile"
)

// The findings of this rule are made while the kernel is typed.
var inlineLinkage = rule.Doc{
	ID:      compile.InlineRule,
	Level:   finding.Note,
	Summary: "a kernel's helper is plain inline, which supplies no external definition",
	What: "A kernel calls a function that every declaration makes inline, and none static or extern. Functions that are " +
		"always_inline are left alone. A file gets one finding, at its first such function.",
	Why: "In C99 such a definition serves only the calls that the compiler chooses to expand. Any other call, as under " +
		"-cl-opt-disable or of a large function, fails to link on some drivers.",
	Spec:     "C99 6.7.4",
	Language: rule.Kernel,
	Bad: `inline float square(float x) { return x * x; }

__kernel void squares(__global float *v) {
    v[get_global_id(0)] = square(v[get_global_id(0)]);
}`,
	Good: `static inline float square(float x) { return x * x; }

__kernel void squares(__global float *v) {
    v[get_global_id(0)] = square(v[get_global_id(0)]);
}`,
	Input:       rule.Source,
	ConfirmedBy: rule.Driver,
}
