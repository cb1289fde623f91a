package interp

import (
	"slices"

	"github.com/cllint/cllint/internal/kernel/hazard"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// markNoResult makes the result of a call undefined in the active lanes, which have run off the end of the function.
func (ev *evaluator) markNoResult(f *tree.Func, result value) {
	if len(ev.batch.active) == 0 || f.Result.Kind == tree.Void || f.Broken || f.Uncertain || ev.batch.caller == nil {
		return
	}
	lanes, call, decided := ev.batch.active, ev.batch.caller.Call, ev.batch.deps.function.all
	fault := Fault{Kind: NoResult, At: ev.batch.event(lanes[0], call)}
	fault.At.Caller = fault.At.Caller.Next
	// Made-up numbers need not be among the few values that a function was written for.
	madeUp := decided.Has(Guesses|dataLimit) || decided.Has(Data) && enumerates(f)
	holds := !madeUp && ev.bounds.judgeIndex(&fault, 0)
	for i := range result {
		if holds {
			ev.undef.spoil(&result[i], fault, func(lane int32) bool { _, found := slices.BinarySearch(lanes, lane); return found })
		}
		if !decided.Has(Data) {
			result[i].taint |= unknown
		}
	}
}

func leavesRangeOpen(f *tree.Func) bool { return hazard.MayLackResult(f) && !enumerates(f) }

// enumerates reports whether a function tells cases apart by their values.
func enumerates(f *tree.Func) (found bool) {
	tree.Inspect(f.Body, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Switch:
			found = true
		case *tree.Binary:
			found = found || n.Op == tree.Eq
		}
		return !found
	})
	return found
}
