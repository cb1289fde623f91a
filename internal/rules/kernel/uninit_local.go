package kernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
)

var uninitLocal = rule.Doc{
	ID:      "uninit-local",
	Level:   finding.Warning,
	Summary: "local or private memory is read before anything wrote it",
	What: "A work-item reads a variable or element that nothing has written, and the value goes on to decide a branch, form an " +
		"address or reach global memory. Values that are computed and then dropped, as by the spare work-items of a tile, are left " +
		"alone. So is memory that some data or argument may have had written.",
	Why:      "Local and private memory are not cleared. They hold what ran there before, which is often zero on the developer's device only.",
	Spec:     "OpenCL C 6.7.7",
	Language: rule.Kernel,
	Bad: `__kernel void rows(__global const float *in, __global float *out) {
    float sum;
    for (int k = 0; k < 8; k++) sum += in[8 * get_global_id(0) + k];
    out[get_global_id(0)] = sum;
}`,
	Good: `__kernel void rows(__global const float *in, __global float *out) {
    float sum = 0;
    for (int k = 0; k < 8; k++) sum += in[8 * get_global_id(0) + k];
    out[get_global_id(0)] = sum;
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Replay | rule.Watch,
}

func findUninitialised(a *search.Analysis) []finding.Finding {
	return describe(a, wordUninitialised, sameMemory, interp.Uninitialised)
}

func wordUninitialised(f search.Fault) finding.Finding {
	m := f.Memory
	out := finding.Finding{
		Span:    f.At.Node.Span(),
		Message: fmt.Sprintf("%s reads %s before anything has written it", item(f, f.At.Item), element(m, f.Offset)),
		Notes:   []finding.Step{note(m.Var.At, "'%s' is declared here", m.Var.Name)},
	}
	if !sameLine(f.Related, out.Span) {
		out.Notes = append(out.Notes, note(f.Related, "the value is used here"))
	}
	if m.Space == tree.Local {
		out.Help = "local memory does not start as zero: let the group write every element that it reads"
	}
	return out
}
