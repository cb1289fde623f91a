package model

import (
	"slices"

	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// involves reports whether OpenCL has, or had, to do with a block of host memory.
func (p *path) involves(block *value.Block) bool {
	return block.Storage == value.Mapping || p.hosted.Get(block.Base.ID) != nil ||
		slices.ContainsFunc(p.pending, func(c pendingCommand) bool { return c.usesBlock(block.Base) }) ||
		slices.ContainsFunc(p.mapped, func(m MapState) bool { return m.Block == block.Base })
}

// Access implements Path.
func (p *path) Access(h Host, access *Access) {
	if !p.involves(&access.Block) {
		return
	}
	for c, r := range p.rules(h) {
		if r.Access != nil {
			r.Access(c, access)
		}
	}
	p.touch(access.Block.Base, access.Write || access.HandedOn)
}

// Dies implements Path.
func (p *path) Dies(h Host, block value.Block) {
	if !p.involves(&block) {
		return
	}
	for c, r := range p.rules(h) {
		if r.Dies != nil {
			r.Dies(c, block)
		}
	}
}

// Escaped implements Path.
func (p *path) Escaped(_ Host, escaped *sym.Symbol) {
	for _, s := range origins(escaped) {
		if op := p.outcomes[s]; op != nil && s == op.Status {
			op.CallSite.Tested = true
		} else if op != nil {
			op.CallSite.ResultUnseen = true
		}
		if o := p.handles[s]; o != nil {
			p.escape(o)
		}
		p.touch(s, true)
		p.mapped = edited(p.mapped, func(m MapState) bool { return m.Block == s && !m.Escaped }, func(m *MapState) { m.Escaped = true })
	}
}

// escape gives up what only holds while all uses of an object are seen.
func (p *path) escape(o *Object) {
	if o == nil || p.state(o).Escaped {
		return
	}
	p.forgetArgs(o)
	p.change(o, func(state *State) { state.Escaped, state.Unbuilt = true, false })
	p.forgetContent(o)
	if o.Command != nil && o.Command.IsUserEvent() {
		p.observe(o)
	}
}

func (p *path) distrust(o *Object) {
	if o != nil && !p.state(o).Unsure {
		p.change(o, func(state *State) { state.Unsure = true })
	}
}

// UnseenCode implements Path.
func (p *path) UnseenCode(Host) {
	p.unseen = true
	// An unmap takes both the object and the address.
	p.mapped = without(p.mapped, func(m MapState) bool { return p.unsure(m.Object) && (m.Escaped || m.Shared || m.InPlace) })
	for _, c := range p.pending {
		waitable := c.Event != nil && (p.unsure(c.Event) || c.IsUserEvent() && p.state(c.Event).Shared)
		if !c.unsure && (waitable || !c.IsUserEvent() && p.unsure(c.Queue)) {
			p.doubt(c.Command)
		}
	}
}

// RanUnseenCode reports whether code that is not seen, or a callback, may have run on this path.
func (c *Context) RanUnseenCode() bool { return c.path.unseen }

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
	if loss.Cause != Overwritten || !behindForgottenFlag(h.Facts()) {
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
	return op.CallSite != earlier.CallSite && op.CanFail() && (op.testedAfter == nil || op.Site.Function == earlier.Site.Function)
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

// Collected implements Path.
func (p *path) Collected(_ Host, s *sym.Symbol) {
	if o := p.handles[s]; o != nil {
		p.change(o, func(state *State) { state.Collected = true })
	}
}

// Event implements Path.
func (p *path) Event(h Host, name string, args []Arg) {
	for c, r := range p.rules(h) {
		if r.Event != nil {
			r.Event(c, name, args)
		}
	}
}

// End implements Path.
func (p *path) End(h Host) {
	for c, r := range p.rules(h) {
		if r.End != nil {
			r.End(c)
		}
	}
}
