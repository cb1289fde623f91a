package kernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
)

var asyncCopy = rule.Doc{
	ID:      "async-copy",
	Level:   finding.Error,
	Summary: "the memory of an asynchronous copy is used before wait_group_events",
	What: "A work-item touches the target of an asynchronous copy, or changes its source, before the group has waited for that " +
		"copy's event; or the kernel ends without waiting. Other parts of the same array, as in double buffering, may be used meanwhile.",
	Why:      "The copy may still be under way, and a barrier does not wait for it. Devices that copy at once hide the mistake.",
	Spec:     "OpenCL C 6.15.11",
	Language: rule.Kernel,
	Bad: `__kernel void stage(__global const int *in, __global int *out, __local int *tile) {
    event_t copied = async_work_group_copy(tile, in, get_local_size(0), 0);
    out[get_global_id(0)] = tile[get_local_id(0)];
    wait_group_events(1, &copied);
}`,
	Good: `__kernel void stage(__global const int *in, __global int *out, __local int *tile) {
    event_t copied = async_work_group_copy(tile, in, get_local_size(0), 0);
    wait_group_events(1, &copied);
    out[get_global_id(0)] = tile[get_local_id(0)];
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Replay | rule.Watch,
}

func findEarlyUses(a *search.Analysis) []finding.Finding {
	return describe(a, wordEarlyUse, sameMemory, interp.EarlyUse, interp.NeverAwaited)
}

func wordEarlyUse(f search.Fault) finding.Finding {
	out := finding.Finding{Span: f.At.Node.Span()}
	if f.Kind == interp.NeverAwaited {
		out.Message = fmt.Sprintf("the kernel ends without waiting for this copy to '%s'", f.Memory.Var.Name)
		out.Help = "pass its event to wait_group_events"
		return out
	}
	out.Message = fmt.Sprintf("%s %s %s while an asynchronous copy still %s it",
		item(f, f.At.Item), verb(f.At), element(f.Memory, f.Offset), verb(f.Other))
	out.Notes = []finding.Step{note(f.Other.Node.Span(), "the copy starts here")}
	out.Help = "call wait_group_events on the copy's event first"
	return out
}
