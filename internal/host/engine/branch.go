package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
)

// branch sends the current state down each side that its facts allow. OpenCL
// calls are taken to work; a test that would see one fail also starts a failing path.
func (m *machine) branch(condition sym.Expr, n *node) {
	condition = m.isNotZero(condition)
	if m.frame.fn.Library && !condition.Has(sym.Status) {
		condition = m.withHandlesMade(condition)
	}
	before := m.facts
	outcomes := m.test(condition)
	m.assumeSuccess(outcomes)
	truth := m.facts.Decide(condition)
	healthy := m.state

	if l := m.frame.loopLeftAt(n); l != nil && !m.failing && len(outcomes) == 0 {
		truth = m.steer(l, n, condition, truth)
	}
	if truth == sym.Undecided && condition.Has(sym.Round) {
		truth = m.inPhase(condition, n)
	}
	switch {
	case truth == sym.Undecided:
		other := m.fork()
		m.take(condition, true, n)
		m.state = other
		m.take(condition, false, n)
	case len(outcomes) > 0 && !m.failing && before.Decide(condition) == sym.Undecided:
		failed := m.fork()
		m.state = healthy
		m.goTo(n.side(truth == sym.True))
		m.state, failed.facts = failed, before
		m.fail(outcomes)
		m.take(condition, truth != sym.True, n)
	default:
		m.goTo(n.side(truth == sym.True))
	}
}

// withHandlesMade settles a wrapper's own test for NULL, which is not the user's check.
func (m *machine) withHandlesMade(condition sym.Expr) sym.Expr {
	for _, s := range condition.Symbols() {
		if s.Fallible {
			condition = condition.Substitute(s, sym.Bool(m.facts.Decide(s.Expr()) != sym.False))
		}
	}
	return condition
}

func (n *node) side(holds bool) int {
	if holds {
		return n.next[0]
	}
	return n.next[1]
}

func (m *machine) take(condition sym.Expr, holds bool, n *node) {
	if !holds {
		condition = sym.Not(condition)
	}
	m.facts = m.facts.Assume(condition)
	m.goTo(n.side(holds))
}

// test tells the model what a condition looks at, and returns the statuses and handles in it that show whether a call worked.
func (m *machine) test(condition sym.Expr) (outcomes []*sym.Symbol) {
	if condition.Size() == 0 || comparesObjects(condition) {
		return nil
	}
	for _, s := range condition.Symbols() {
		m.eachTracked(s.Expr(), func(origin *sym.Symbol) { m.opencl.Tested(m, origin) })
		if s.Kind == sym.Status || s.Fallible {
			outcomes = append(outcomes, s)
		} else if s.Kind == sym.Undefined {
			m.opencl.Tested(m, s)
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

func (m *machine) assumeSuccess(outcomes []*sym.Symbol) {
	assume := func(s *sym.Symbol) {
		if condition := succeeded(s); m.facts.Decide(condition) == sym.Undecided {
			m.facts = m.facts.Assume(condition)
		}
	}
	for _, s := range outcomes {
		if m.failing && s.Kind == sym.Status {
			continue // it may be the status that failed, merged or OR-ed with others
		}
		assume(s)
		for _, sibling := range m.siblings[s] {
			assume(sibling)
		}
	}
}

// fail makes the current state follow the failure of the newest call whose outcome is still open.
func (m *machine) fail(outcomes []*sym.Symbol) {
	m.failing = true
	open := slices.DeleteFunc(outcomes, func(s *sym.Symbol) bool { return m.facts.Decide(succeeded(s)) != sym.Undecided })
	if len(open) == 0 {
		return
	}
	culprit := open[len(open)-1]
	m.doomed = culprit.Doomed
	if len(culprit.From) > 0 {
		m.facts = m.facts.Assume(culprit.Expr())
		return
	}
	for _, s := range append([]*sym.Symbol{culprit}, m.siblings[culprit]...) {
		if s == culprit || s.Kind != culprit.Kind {
			m.facts = m.facts.Assume(sym.Not(succeeded(s)))
		}
	}
	m.opencl.Failed(m, culprit)
}
