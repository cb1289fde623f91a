package kernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
)

var workDim = rule.Doc{
	ID:      "work-dim",
	Level:   finding.Warning,
	Summary: "the kernel and its launch disagree on the number of dimensions",
	What: "The kernel indexes by a dimension that the launch lacks, and its buffers or guards show that there is more than one row; " +
		"or the launch has more than one work-item in a dimension whose ids the kernel never asks for. A kernel that flattens its " +
		"ids with get_global_size works in any number of dimensions, and is left alone.",
	Why:      "OpenCL raises no error: a missing id is 0, so rows go unprocessed, and an ignored one makes work-items repeat each other.",
	Spec:     "OpenCL C 6.15.1",
	Language: rule.Kernel,
	Bad: `// cllint:launch global(64) out[64*48] width=64
__kernel void clear(__global float *out, int width) {
    out[get_global_id(1) * width + get_global_id(0)] = 0;
}`,
	Good: `// cllint:launch global(64, 48) out[64*48] width=64
__kernel void clear(__global float *out, int width) {
    out[get_global_id(1) * width + get_global_id(0)] = 0;
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Watch,
}

func findWrongDimensions(a *search.Analysis) []finding.Finding {
	l := a.Launch
	switch {
	case len(a.Missing) > 0:
		missing := a.Missing[0]
		dimensions := fmt.Sprintf("%d dimensions", l.Dims)
		if l.Dims == 1 {
			dimensions = "1 dimension"
		}
		return []finding.Finding{{
			Span: l.Span, Assumptions: missing.Assumed,
			Message: fmt.Sprintf("'%s' is launched in %s, but indexes by %s, which is then always 0",
				a.Func.Name, dimensions, tree.Format(missing.ID)),
			Notes: []finding.Step{
				note(missing.ID.Span(), "the kernel asks for dimension %d here", missing.Dim),
				note(missing.Access.Span(), "and indexes by it here"),
			},
			Help: fmt.Sprintf("launch it in %d dimensions", a.Missing[len(a.Missing)-1].Dim+1),
		}}
	case len(a.Ignored) > 0:
		ignored := a.Ignored[0]
		return []finding.Finding{{
			Span: l.Span, Assumptions: ignored.Assumed,
			Message: fmt.Sprintf("'%s' is launched with %s work-items%s, but never asks for an id in dimension %d, so %d work-items do the same work",
				a.Func.Name, search.Sizes(ignored.Instance.Global, l.Dims), when(ignored.Instance), ignored.Dim, ignored.Instance.Global[ignored.Dim]),
			Notes: []finding.Step{note(ignored.ID.Span(), "the kernel asks for %s here", tree.Format(ignored.ID))},
		}}
	}
	return nil
}
