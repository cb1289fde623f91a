package kernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
)

var barrierDivergence = rule.Doc{
	ID:      "barrier-divergence",
	Level:   finding.Error,
	Summary: "only part of a work-group reaches a barrier or work-group function",
	What: "Some work-items of a group reach a barrier, an asynchronous copy or a work-group function, and others do not, reach it less " +
		"often, or give it other arguments. A barrier under a condition that the whole group decides alike is fine. It is a warning " +
		"if the content of a buffer decides.",
	Why:      "The behaviour is undefined: one device hangs, and another lets the work-items through at the wrong time.",
	Spec:     "OpenCL C 6.15.8",
	Language: rule.Kernel,
	Bad: `__kernel void share(__global int *data) {
    __local int first;
    if (get_local_id(0) == 0) {
        first = data[get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    data[get_global_id(0)] = first;
}`,
	Good: `__kernel void share(__global int *data) {
    __local int first;
    if (get_local_id(0) == 0)
        first = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = first;
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Replay | rule.Watch,
}

func findDivergence(a *search.Analysis) []finding.Finding {
	sameCause := func(f, g search.Fault) bool {
		// The two sides of one branch swap the parts of the work-items.
		return f.At.Item == g.At.Item && f.Other.Item == g.Other.Item || f.At.Item == g.Other.Item && f.Other.Item == g.At.Item
	}
	return describe(a, wordDivergence, sameCause, interp.Divergence, interp.Disagreement)
}

func wordDivergence(f search.Fault) finding.Finding {
	call := f.At.Node.(*tree.BuiltinCall)
	one, other := item(f, f.At.Item), item(f, f.Other.Item)
	if f.Kind == interp.Disagreement {
		return finding.Finding{
			Span:    call.At,
			Message: fmt.Sprintf("%s%s and %s of one group call '%s' with different arguments", given(f), one, other, call.Name),
			Help:    "the whole group makes this call together, so its arguments must not depend on the work-item",
		}
	}
	what := "this barrier"
	if call.Family != tree.Barrier {
		what = "this '" + call.Name + "'"
	}
	return finding.Finding{
		Span:    call.At,
		Message: fmt.Sprintf("%s%s reaches %s, but %s of the same group does not", given(f), one, what, other),
		Notes:   []finding.Step{note(f.Related, "the work-items part here")},
		Help:    "let every work-item of the group get here, and put only the work under the condition",
	}
}
