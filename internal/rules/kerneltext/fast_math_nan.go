package kerneltext

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/hazard"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/model"
)

var fastMathDoc = rule.Doc{
	ID:      FastMathNaN,
	Level:   finding.Warning,
	Summary: "a kernel tests for NaN or infinity under options that promise there are none",
	What: "The program is built with -cl-fast-relaxed-math or -cl-finite-math-only, and a kernel uses isnan, isinf, isfinite, isnormal, isordered or " +
		"isunordered, or compares a number with itself or with an infinity. A test of the number's bits is left alone, and so is code " +
		"that __FAST_RELAXED_MATH__ switches off. A program has one finding, with its other tests as notes.",
	Why:      "The compiler may remove the test. Some do and some do not, so the NaN gets into the results on another device.",
	Spec:     "API 5.8.6.3",
	Language: rule.C,
	Bad:      buildExample("-cl-fast-relaxed-math"),
	Good:     buildExample("-cl-mad-enable"),

	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Watch,
}

func buildExample(options string) string {
	return `cl_int build(cl_context context, cl_program *program) {
    const char *text = "kernel void clean(global float *x) { if (isnan(x[get_global_id(0)])) x[get_global_id(0)] = 0; }";
    cl_int status;
    *program = clCreateProgramWithSource(context, 1, &text, NULL, &status);
    if (status != CL_SUCCESS) return status;
    return clBuildProgram(*program, 0, NULL, "` + options + `", NULL, NULL);
}`
}

var fastMathNaN = &model.Rule{
	Doc: fastMathDoc,
	Built: func(c *model.Context, build *model.Build) {
		m, compiled := build.Module.(*search.Module)
		if !compiled || build.Op == nil || c.InRun() { // in a run, twins see whether there is such a number
			return
		}
		for _, f := range CheckOptions(m) {
			f.Notes = append(f.Notes, model.Note(build.Op.Span(), "the program is built here"))
			f.Assumptions = f.Assumptions.With(build.Assumed)
			c.Report(f)
		}
	},
}

// CheckOptions holds a program's text against its build options.
func CheckOptions(m *search.Module) []finding.Finding {
	option := hazard.FiniteMath(m.Program().Options)
	if option == "" {
		return nil
	}
	tests := hazard.NonFiniteTests(m.Unit.Used())
	if len(tests) == 0 {
		return nil
	}
	slices.SortStableFunc(tests, func(a, b hazard.Hazard) int { return source.Compare(a.Use.Span(), b.Use.Span()) })
	f := in(tests[0].Func, fastMathDoc, finding.Finding{
		Span:        tests[0].Use.Span(),
		Message:     fmt.Sprintf("'%s' tests for NaN or infinity, but %s promises that there are none, so the test may be removed", tree.Format(tests[0].Use), option),
		Help:        "build with -cl-unsafe-math-optimizations instead, which keeps them, or do without such numbers",
		Assumptions: m.Program().Assumed,
	})
	for _, other := range tests[1:] {
		addRelated(&f, other.Use.Span(), "so may '%s'", tree.Format(other.Use))
	}
	return []finding.Finding{f}
}
