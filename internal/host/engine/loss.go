package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A suspect is a handle, mapped address or status of which a copy has just gone.
type suspect struct {
	model.Loss
	site *model.Site
}

// arrived notes that a value was put into a block.
func (m *machine) arrived(b *block, offset int64, e sym.Expr, name string) {
	if e.Size() == 0 {
		return
	}
	if s := e.Symbol(); s != nil {
		m.nameByStore(s, b, offset, name)
	}
	m.noteHome(b, e)
	m.notePublished(b, e)
	// A local of the function at work, or of a library that it called, is its own affair.
	if b.frame == nil || b.frame.depth < m.frame.user().depth {
		m.share(e)
	}
	if b.Storage == value.External && b.Base.Kind == sym.Widened {
		m.Escape(e)
	}
}

func (m *machine) noteHome(b *block, e sym.Expr) {
	m.eachTracked(e, func(s *sym.Symbol) {
		homes := slices.DeleteFunc(m.homes[s], func(home *block) bool {
			return home == b || home.Storage == value.Stack && home.frame == nil
		})
		m.homes[s] = append(homes, b)
	})
}

func (m *machine) share(e sym.Expr) {
	m.eachTracked(e, func(s *sym.Symbol) { m.opencl.Shared(m, s) })
}

// drop notes that a block no longer holds a value.
func (m *machine) drop(b *block, c *contents, offset int64, e sym.Expr, cause model.Cause) {
	if e.Size() == 0 {
		return
	}
	if cause != model.Overwritten && (c.escaped || b.aliased) {
		m.escapeValue(e)
		return
	}
	m.eachTracked(e, func(s *sym.Symbol) {
		if m.opencl.Watches(s) {
			m.suspect(model.Loss{Symbol: s, Cause: cause, Holder: m.nameAt(b, offset), ByValue: b.ByValue, Ending: m.ending()})
		}
	})
}

func (m *machine) suspect(loss model.Loss) {
	for i, earlier := range m.suspects {
		if earlier.Symbol != loss.Symbol {
			continue
		}
		// When several copies go together, the one the user meant to keep is the one to name.
		if earlier.Holder == "" || loss.Holder != "" && (loss.ByValue || !earlier.ByValue) || loss.Cause == model.Discarded {
			m.suspects[i] = suspect{loss, m.Site()}
		}
		return
	}
	m.suspects = append(m.suspects, suspect{loss, m.Site()})
}

// checkSuspects reports the suspects of which no copy is left. The live registers are in the state.
func (m *machine) checkSuspects() {
	if len(m.suspects) == 0 {
		return
	}
	suspects := m.suspects
	m.suspects = nil
	for _, s := range suspects {
		switch {
		case !m.opencl.Watches(s.Symbol) || m.inMemory(s.Symbol):
		case m.inRegisters(s.Symbol):
			m.suspects = append(m.suspects, s)
		default:
			m.siteOverride = s.site
			m.opencl.Lost(m, s.Loss)
			m.siteOverride = nil
		}
	}
}

func holds(e sym.Expr, s *sym.Symbol) bool {
	return e.Any(func(part *sym.Symbol) bool { return part == s || slices.Contains(part.From, s) })
}

func (m *machine) inMemory(s *sym.Symbol) (found bool) {
	for _, home := range m.homes[s] {
		if c := home.in(m.state); c != nil && !found {
			c.eachScalar(func(e sym.Expr) { found = found || holds(e, s) })
		}
	}
	return found
}

func (m *machine) inRegisters(s *sym.Symbol) (found bool) {
	m.eachLiveRegister(m.regs, func(e sym.Expr) { found = found || holds(e, s) })
	return found
}

func (m *machine) eachLiveRegister(own []value.Value, visit func(sym.Expr)) {
	for _, v := range own {
		visit(v.Expr)
	}
	for f := m.frame; f != nil; f = f.caller {
		if f.fn.Variadic || f.fn.Library {
			for _, v := range f.args {
				visit(v.Expr)
			}
		}
		if f != m.frame && f.instr.Op == ir.Invoke {
			f.eachLiveAfterCall(visit)
		}
	}
}

func (f *frame) eachLiveAfterCall(visit func(sym.Expr)) {
	results := f.instr.Call.Results
	for _, reg := range f.nodes[f.nodes[f.at].next[0]].live {
		if !slices.ContainsFunc(results, func(r ir.Result) bool { return r.Reg == reg }) {
			visit(f.regs[reg].Expr)
		}
	}
}

// Reachable marks from the live registers, the locals and the globals.
func (m *machine) Reachable(wanted *sym.Symbol) (found bool) {
	seen := map[*block]bool{}
	var mark func(e sym.Expr)
	markBlock := func(b *block) {
		if b != nil && !seen[b] {
			seen[b] = true
			m.contentsOf(b).eachScalar(mark)
		}
	}
	mark = func(e sym.Expr) {
		e.Any(func(s *sym.Symbol) bool {
			found = found || s == wanted
			markBlock(m.blockOf(s))
			return found
		})
	}
	m.eachLiveRegister(m.frame.args, mark)
	if m.frame.instr.Op == ir.Invoke {
		m.frame.eachLiveAfterCall(mark)
	}
	for id, c := range m.memory.All() {
		if b := m.blocks[id]; c.escaped || b.aliased || b.Storage != value.Collected {
			found = found || b.Base == wanted
			markBlock(b)
		}
	}
	return found
}
