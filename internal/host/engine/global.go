package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// global returns the block of a global variable, initialising it at its first use.
func (m *machine) global(instr *ir.Instr) *block {
	unit, g := m.linkGlobal(m.frame.unit, instr.Name)
	if g != nil {
		return m.definedGlobal(unit, g)
	}
	if m.globals[instr.Name] == nil {
		b := m.newBlock(value.Static, instr.Name, instr.Span)
		b.Type, b.initial = instr.Type, &contents{size: m.staticSize(instr.Type), rest: &filler{}, escaped: true}
		m.globals[instr.Name] = b
	}
	return m.globals[instr.Name]
}

// globalKey is the same for all definitions that are one variable.
func globalKey(g *ir.Global) any {
	if g.Shared != "" {
		return g.Shared
	}
	return g
}

func (m *machine) definedGlobal(unit *ir.Unit, g *ir.Global) *block {
	key := globalKey(g)
	if b := m.globals[key]; b != nil {
		return b
	}
	b := m.newBlock(value.Static, cmp.Or(g.Display, g.Name), g.Span)
	b.Type, b.Size, b.global, b.holder = g.Type, m.staticSize(g.Type), g, holder{global: g}
	b.initial = &contents{size: b.Size, rest: zeroes}
	m.globals[key] = b
	switch {
	case !m.fromMain && (g.Assigned || g.Init == nil), g.Init == nil && g.Type != nil && g.Type.Kind == ir.Opaque:
		b.initial.rest = &filler{}
		m.receive(b, b.holder, false)
	case g.Init != nil:
		m.initialise(b, m.planOf(unit, g.Init))
		if !m.fromMain && !g.Private && !g.Const {
			m.keepOnlyPointers(b)
		}
	}
	return b
}

// initialise runs an initialiser on a path of its own. What it leaves is how those blocks begin on every path.
func (m *machine) initialise(b *block, init *plan) {
	current, limit, splits := m.state, m.limit, m.splits
	m.state = &state{opencl: current.opencl.Fork(), owner: new(owner)}
	m.limit = m.steps + summaryBudget
	if results := m.call(init, nil); len(results) > 0 && !results[0].failing {
		for id, c := range results[0].memory.All() {
			if made := m.blocks[id]; made == b || made.initial == nil {
				made.initial = c
			}
		}
	} else {
		b.initial.rest = &filler{}
	}
	m.state, m.limit, m.splits = current, limit, splits
}

// keepOnlyPointers forgets the numbers of a global that another unit may have set before the entry point ran.
func (m *machine) keepOnlyPointers(b *block) {
	if b.Type != nil && b.Type.Kind != ir.Array && b.Type.Kind != ir.Struct && !b.initial.holdsAddress() {
		b.initial = &contents{size: b.Size, rest: &filler{}}
	}
}

func (c *contents) holdsAddress() bool {
	return slices.ContainsFunc(c.cells, func(c cell) bool { return c.value.Has(sym.Address) })
}

// changedUnseen reports whether a global that still reads as zero may have been set by code that is not seen.
func (m *machine) changedUnseen(b *block) bool {
	return m.unseen && b.global != nil && !b.global.Private && m.memory.Get(b.Base.ID) == nil
}

func (m *machine) ranUnseenCode() {
	m.unseen = true
	m.opencl.UnseenCode(m)
}

func (m *machine) notePublished(holder *block, address sym.Expr) {
	if holder.Storage != value.Static || holder.Type == nil || holder.global != nil && holder.global.Private {
		return
	}
	if base := identity(address); base != nil && base.Kind == sym.Address && m.blockOf(base) != nil {
		m.published = append(m.published, m.blockOf(base))
	}
}

// ranOwnUnseenCode notes that a part of the program itself has run unseen, and may have filled what its globals point to.
func (m *machine) ranOwnUnseenCode() {
	for _, b := range m.published {
		b.aliased = true
	}
	m.published = nil
}
