package model

import (
	"slices"

	"github.com/cllint/cllint/internal/host/sym"
)

// Watches implements Path.
func (p *path) Watches(s *sym.Symbol) bool {
	switch s.Kind {
	case sym.Status:
		op := p.outcomes[s]
		return op != nil && !op.CallSite.Tested
	case sym.Handle, sym.Address:
		if o := p.handles[s]; o != nil {
			return o.Owned(p.state(o))
		}
		return slices.ContainsFunc(p.mapped, func(m MapState) bool { return m.watched(s) })
	}
	return false
}

// Lost implements Path.
func (p *path) Lost(h Host, loss Loss) {
	if !p.Watches(loss.Symbol) {
		return
	}
	if loss.Symbol.Kind == sym.Status {
		if op := p.outcomes[loss.Symbol]; loss.Cause == Overwritten && p.last.replaces(op) {
			op.CallSite.OverwrittenBy = p.last.CallSite
		}
		return
	}
	// What a dependency drops is out of the user's hands.
	if !h.Site().Inside.IsValid() && (loss.Cause != Overwritten || !behindForgottenFlag(h.Facts())) {
		for c, r := range p.rules(h) {
			if r.Lost != nil {
				r.Lost(c, loss)
			}
		}
	}
	if o := p.handles[loss.Symbol]; o != nil {
		p.change(o, func(state *State) { state.Lost = true })
	}
	p.mapped = edited(p.mapped, func(m MapState) bool { return m.Block == loss.Symbol }, func(m *MapState) { m.Lost = true })
}

// replaces reports whether the call's status may be what took the place of an earlier one's.
// A helper that has tested its own calls returns something else.
func (op *Op) replaces(earlier *Op) bool {
	return op.CallSite != earlier.CallSite && op.canFail() && (op.testedAfter == nil || op.Site.Function == earlier.Site.Function)
}

// behindForgottenFlag reports whether the path's last choice was a test such as `if (calls == 0)`
// on a value that the analysis gave up. Set-up that runs once would seem to run again there.
func behindForgottenFlag(facts sym.Facts) bool {
	for _, condition := range facts.Since(sym.Facts{}) {
		if !condition.Any(func(s *sym.Symbol) bool { return s.Kind == sym.Status || s.Fallible }) {
			_, twoSided, equality := sym.Not(condition).Margin()
			return twoSided && equality && condition.Has(sym.Widened)
		}
	}
	return false
}
