package kernel

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
)

var dataRace = rule.Doc{
	ID:      "data-race",
	Level:   finding.Error,
	Summary: "two work-items touch one location, one of them writing, and nothing orders them",
	What: "The location is in a buffer, in local memory or in a program-scope variable. " +
		"The finding names both work-items. A barrier orders those of one group, and nothing orders different groups. Work-items " +
		"are never taken to run in lock-step. Stores of one and the same value, atomic operations among themselves, and kernels that " +
		"take locks or tickets are left alone. It is a warning if it takes plausible data, as with the bins of a histogram.",
	Why:      "The result depends on the order in which the device happens to run the work-items, so it can be right on one and wrong on the next.",
	Spec:     "OpenCL API 3.3",
	Language: rule.Kernel,
	Bad: `__kernel void total(__global const int *in, __global int *sum) {
    *sum += in[get_global_id(0)];
}`,
	Good: `__kernel void total(__global const int *in, __global int *sum) {
    atomic_add(sum, in[get_global_id(0)]);
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Replay | rule.Watch,
}

func findRaces(a *search.Analysis) []finding.Finding {
	word := func(f search.Fault) finding.Finding { return wordRace(f, a.UsesGroups) }
	sameCause := func(f, g search.Fault) bool {
		return sameMemory(f, g) || sameLine(f.At.Node.Span(), g.At.Node.Span()) || sameLine(f.Other.Node.Span(), g.Other.Node.Span())
	}
	return describe(a, word, sameCause, interp.Race)
}

func wordRace(f search.Fault, usesGroups bool) finding.Finding {
	apart := f.At.Item.Group != f.Other.Item.Group
	other := actor(f, f.Other)
	if apart && usesGroups {
		other += " of another group"
	}
	out := finding.Finding{
		Span: f.At.Node.Span(),
		Message: fmt.Sprintf("%s%s %s %s while %s %s it",
			given(f), actor(f, f.At), verb(f.At), element(f.Memory, f.Offset), other, verb(f.Other)),
		Notes: []finding.Step{note(f.Other.Node.Span(), "%s %s it here", actor(f, f.Other), verb(f.Other))},
	}
	if f.Other.Caller != nil && (f.At.Caller == nil || f.At.Caller.Call != f.Other.Caller.Call) {
		out.Notes = append(out.Notes, callers(f.Other)...)
	}
	switch {
	case f.Update && sameLine(out.Span, f.Other.Node.Span()):
		out.Help = "updates get lost: use an atomic function, or give each work-item its own element"
	case f.At.Node == f.Other.Node:
		out.Help = "they store different values: let one work-item store, or give each its own element"
	case apart || !usesGroups:
		out.Help = "no barrier orders different groups: write to another buffer, or split the kernel in two"
	default:
		out.Help = "put barrier(" + fenceFlag(f.Memory.Space) + ") between the two, where the whole group reaches it"
	}
	return out
}
