package kernel

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/opencl/launch"
)

var spinWait = rule.Doc{
	ID:      "spin-wait",
	Level:   finding.Warning,
	Summary: "a work-item waits in a loop for one that need not get to run",
	What: "A loop reads the same memory until another work-item of the group, or another group, has written it. The finding names both. " +
		"Left alone are a compare-and-swap that retries with what it has read, a lock that is released inside the loop or that one " +
		"work-item of each group takes, a wait for an earlier ticket from an atomic counter, and a loop that gives up after some rounds. " +
		"A wait for another group is a note unless the size of the launch comes from constants or the command line.",
	Why: "Work-items of a group may run in lock-step or one after the other, and a group may not start until others have ended. " +
		"The kernel then hangs, on some devices or at some sizes.",
	Spec:     "OpenCL API 3.2.2",
	Language: rule.Kernel,
	Bad: `// cllint:launch global(1024) local(64) lock[1] total[1]
__kernel void count(volatile __global int *lock, __global int *total) {
    while (atomic_cmpxchg(lock, 0, 1) != 0) {}
    *total += 1;
    atomic_xchg(lock, 0);
}`,
	Good: `// cllint:launch global(1024) local(64) total[1]
__kernel void count(__global int *total) {
    atomic_inc(total);
}`,
	Input:       rule.Source | rule.Trace,
	ConfirmedBy: rule.Watch,
}

func findWaits(a *search.Analysis) []finding.Finding {
	word := func(f search.Fault) finding.Finding {
		out := wordWait(f)
		// Those who wait across groups know the risk, and mostly launch only as many as the device runs at once.
		if f.Kind == interp.WaitsForGroup && mayFitDevice(a.Launch) {
			out.Severity = finding.Note
		}
		return out
	}
	found := describe(a, word, sameMemory, interp.WaitsInGroup, interp.WaitsForGroup)
	for i := range found {
		found[i].Witness = nil // a replay would show nothing, or hang the device
	}
	return found
}

// mayFitDevice reports whether the size of a launch rests on more than constants and what the user types.
func mayFitDevice(l *launch.Launch) bool {
	return l.Dims == 0 || slices.ContainsFunc(l.Global, func(size sym.Expr) bool {
		if _, fixed := l.Facts.Const(size); fixed {
			return false
		}
		size = l.Facts.Resolve(size)
		return !size.Known() || slices.ContainsFunc(size.Symbols(), func(s *sym.Symbol) bool { return !s.Option })
	})
}

func wordWait(f search.Fault) finding.Finding {
	out := finding.Finding{Span: f.At.Node.Span()}
	waiter, other, where := given(f)+item(f, f.At.Item), item(f, f.Other.Item), element(f.Memory, f.Offset)
	switch {
	case f.Lock:
		out.Message = fmt.Sprintf("%s spins on the lock %s, which %s of the same group may hold and never get to release", waiter, where, other)
		out.Help = "use an atomic function instead of the lock, or let one work-item of each group take it"
		return out
	case f.Kind == interp.WaitsInGroup:
		out.Message = fmt.Sprintf("%s spins on %s for %s of the same group, which need not run meanwhile", waiter, where, other)
		out.Help = "order the work-items of a group with a barrier"
	default:
		out.Message = fmt.Sprintf("%s spins on %s for %s of another group, which need not have started", waiter, where, other)
		out.Help = "split the kernel in two, or wait only for groups that drew an earlier number from an atomic counter"
	}
	if f.Other.Node != nil {
		out.Notes = []finding.Step{note(f.Other.Node.Span(), "%s writes it here", other)}
	}
	return out
}
