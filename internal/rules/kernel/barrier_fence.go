package kernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
)

var barrierFence = rule.Doc{
	ID:      "barrier-fence",
	Level:   finding.Warning,
	Summary: "a barrier does not fence the memory that work-items share across it",
	What: "One work-item writes local or global memory and another of its group uses it after a barrier, but the flags of that " +
		"barrier do not name that address space. Overwriting what others only read before the barrier is left alone.",
	Why:      "A barrier makes writes visible only in the address spaces that it names, so the reader may see the old value.",
	Spec:     "OpenCL C 6.15.8",
	Language: rule.Kernel,
	Bad: `__kernel void swap(__global int *data, __local int *pair) {
    pair[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_GLOBAL_MEM_FENCE);
    data[get_global_id(0)] = pair[get_local_id(0) ^ 1];
}`,
	Good: `__kernel void swap(__global int *data, __local int *pair) {
    pair[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = pair[get_local_id(0) ^ 1];
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Replay | rule.Watch,
}

func findWrongFences(a *search.Analysis) []finding.Finding {
	sameCause := func(f, g search.Fault) bool { return f.Memory.Space == g.Memory.Space }
	return describe(a, wordWrongFence, sameCause, interp.WrongFence)
}

func wordWrongFence(f search.Fault) finding.Finding {
	where := element(f.Memory, f.Offset)
	return finding.Finding{
		Span: f.Related,
		Message: fmt.Sprintf("this barrier does not fence %s memory, but %s %s %s before it and %s %s it after",
			f.Memory.Space, actor(f, f.Other), verb(f.Other), where, actor(f, f.At), verb(f.At)),
		Notes: []finding.Step{
			note(f.Other.Node.Span(), "%s %s %s here", actor(f, f.Other), verb(f.Other), where),
			note(f.At.Node.Span(), "%s %s it here", actor(f, f.At), verb(f.At)),
		},
		Help: "add " + fenceFlag(f.Memory.Space) + " to its flags",
	}
}
