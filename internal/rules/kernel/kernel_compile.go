package kernel

import (
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/compile"
)

// compileDocs are the rules whose findings are made while the kernel is typed.
var compileDocs = []rule.Doc{kernelCompile, vectorLiteral, mixedOverload, languageVersion, inlineLinkage}

var kernelCompile = rule.Doc{
	ID:      compile.CompileRule,
	Level:   finding.Error,
	Summary: "every OpenCL compiler must reject the kernel",
	What: "The kernel has a stray character or a syntax error, misuses an address space or qualifier, takes a forbidden parameter type " +
		"such as size_t or bool, mixes unlike vectors, or calls a function wrongly or ambiguously, as in min(int, uint). It is a warning " +
		"if some compilers or devices accept the code, as with sqrt(int), an integer for a pointer, or too many initialisers. An unknown " +
		"name counts only when the whole source and its build options are known, and no extension or vendor may provide it; otherwise " +
		"it is a coverage gap. Code that depends on a macro of the device or of unknown options is left alone, and so is what " +
		"OpenCL C 2.0 allows unless the build is known to be for 1.x.",
	Why:      "Kernels are compiled when the program runs, so the mistake shows only then, as CL_BUILD_PROGRAM_FAILURE.",
	Spec:     "OpenCL C 6.7, 6.11",
	Language: rule.Kernel,
	Bad: `__kernel void fill(__global float *out, size_t n) {
    if (get_global_id(0) < n) out[get_global_id(0)] = 1;
}`,
	Good: `__kernel void fill(__global float *out, ulong n) {
    if (get_global_id(0) < n) out[get_global_id(0)] = 1;
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Driver | rule.Watch,
}
