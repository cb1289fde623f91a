package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
)

// A function that is not run still leaves a footprint on the globals that it names.

// A globalUse is a global that a function may change or, if the function leads to OpenCL, one that it reads.
type globalUse struct {
	globalRef
	written bool
}

// applyFootprint does to the globals what a function may do, and returns the addresses of those that it may change.
func (m *machine) applyFootprint(p *plan) (changed []sym.Expr) {
	for _, use := range m.allGlobalUses(m.summarise(p)) {
		if use.written {
			changed = append(changed, m.definedGlobal(use.unit, use.global).Base.Expr())
		} else if b := m.globals[globalKey(use.global)]; b != nil {
			m.lendHandles(b)
		}
	}
	return changed
}

// lendHandles lets unseen code use the handles in a block. That code may also reset the flag
// that guards a released handle, so only those that are known to be alive stay known.
func (m *machine) lendHandles(b *block) {
	for _, inside := range slices.Clone(m.contentsOf(b).cells) {
		if !inside.value.Any(m.isResource) {
			continue
		}
		m.escapeValue(inside.value.Expr)
		if s := inside.value.Symbol(); s == nil || m.lasting.Get(s.ID) == nil {
			m.edit(b).put(cell{offset: inside.offset, size: inside.size, filler: &filler{}}, nil)
		}
	}
}

func (r *runner) allGlobalUses(root *summary) []globalUse {
	if root.allGlobals != nil {
		return root.allGlobals
	}
	root.allGlobals = []globalUse{}
	visited, listed := map[*summary]bool{}, map[globalUse]bool{}
	var visit func(s *summary)
	visit = func(s *summary) {
		if visited[s] {
			return
		}
		visited[s] = true
		for _, use := range r.globalUses(s) {
			if !listed[use] {
				listed[use], root.allGlobals = true, append(root.allGlobals, use)
			}
		}
		for _, callee := range s.callees {
			visit(callee)
		}
	}
	visit(root)
	return root.allGlobals
}

func (r *runner) globalUses(s *summary) []globalUse {
	if s.globals != nil {
		return s.globals
	}
	s.globals = []globalUse{}
	written := writtenGlobals(s.plan.fn)
	for instr := range s.plan.fn.Instrs() {
		if instr.Op != ir.GlobalAddr || !written[instr.Name] && !s.opencl {
			continue
		}
		if unit, g := r.linkGlobal(s.plan.unit, instr.Name); g != nil {
			mayChange := written[instr.Name] && (g.Assigned || unit != s.plan.unit)
			s.globals = append(s.globals, globalUse{globalRef{unit, g}, mayChange})
		}
	}
	return s.globals
}

// writtenGlobals returns the globals whose addresses a function uses for more than reading.
func writtenGlobals(fn *ir.Func) map[string]bool {
	pointsInto := map[ir.Reg]string{}
	for instr := range fn.Instrs() {
		switch name := pointsInto[instr.A.Reg]; {
		case instr.Op == ir.GlobalAddr:
			pointsInto[instr.Dst] = instr.Name
		case instr.Op == ir.Add && name != "":
			pointsInto[instr.Dst] = name
		}
	}
	written := map[string]bool{}
	for instr := range fn.Instrs() {
		if instr.Op != ir.Load && (instr.Op != ir.Add || pointsInto[instr.A.Reg] == "") {
			eachUse(instr, func(reg ir.Reg) { written[pointsInto[reg]] = true })
		}
	}
	return written
}
