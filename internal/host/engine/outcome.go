package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
)

// outcomes decides, at a test of a status or a new handle, whether the path is one on which the call worked.
type outcomes struct {
	*cursor
	handles *tracker
	// siblings are the status and the handles that one call gave together.
	siblings map[*sym.Symbol][]*sym.Symbol
	// worked are the OpenCL calls, in context, that a path without failure has made.
	worked map[uint64]bool
}

func newOutcomes(c *cursor, handles *tracker) *outcomes {
	return &outcomes{cursor: c, handles: handles, siblings: map[*sym.Symbol][]*sym.Symbol{}, worked: map[uint64]bool{}}
}

// test tells the model what a condition looks at, and returns the statuses and handles in it that show whether a call worked.
func (oc *outcomes) test(condition sym.Expr) (outcomes []*sym.Symbol) {
	if condition.Size() == 0 || comparesObjects(condition) {
		return nil
	}
	for _, s := range condition.Symbols() {
		oc.handles.eachTracked(s.Expr(), func(origin *sym.Symbol) { oc.opencl.Tested(oc.host, origin) })
		if s.Kind == sym.Status || s.Fallible {
			outcomes = append(outcomes, s)
		} else if s.Kind == sym.Undefined {
			oc.opencl.Tested(oc.host, s)
		}
	}
	return outcomes
}

// comparesObjects reports whether a condition asks if a handle is the same as another, and not if it is NULL.
func comparesObjects(condition sym.Expr) bool {
	difference, isEquality, _ := condition.Margin()
	return isEquality && difference.Size() == 2 && difference.Has(sym.Handle) && len(difference.Symbols()) == 2
}

func succeeded(s *sym.Symbol) sym.Expr {
	if s.Kind == sym.Status {
		return sym.Not(s.Expr())
	}
	return s.Expr()
}

func (oc *outcomes) assumeSuccess(outcomes []*sym.Symbol) {
	assume := func(s *sym.Symbol) {
		if condition := succeeded(s); oc.Facts.Decide(condition) == sym.Undecided {
			oc.Facts = oc.Facts.Assume(condition)
		}
	}
	for _, s := range outcomes {
		if oc.failing && s.Kind == sym.Status {
			continue // it may be the status that failed, merged or OR-ed with others
		}
		assume(s)
		for _, sibling := range oc.siblings[s] {
			assume(sibling)
		}
	}
}

// fail makes the current state follow the failure of the newest call whose outcome is still open.
func (oc *outcomes) fail(outcomes []*sym.Symbol) {
	oc.state.fail(oc.frame.user().nearestSpan())
	open := slices.DeleteFunc(outcomes, func(s *sym.Symbol) bool { return oc.Facts.Decide(succeeded(s)) != sym.Undecided })
	if len(open) == 0 {
		return
	}
	culprit := open[len(open)-1]
	oc.mustFail = culprit.MustFail
	if len(culprit.From) > 0 {
		oc.Facts = oc.Facts.Assume(culprit.Expr())
		return
	}
	for _, s := range append([]*sym.Symbol{culprit}, oc.siblings[culprit]...) {
		if s == culprit || s.Kind != culprit.Kind {
			oc.Facts = oc.Facts.Assume(sym.Not(succeeded(s)))
		}
	}
	oc.opencl.Failed(oc.host, culprit)
}
