package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
)

// A static is a variable of static duration that has a destructor.
type static struct {
	block *memory.Block
	unit  *ir.Unit
}

// A destruction is such a variable with a handle in it, on a path that has come to its end.
type destruction struct {
	static
	machine *machine
	state   *state
	entry   *function
}

// noteExits keeps the statics that hold handles when an entry point ends. For each, the first entry point that can tell is believed.
func (r *runner) noteExits(m *machine, entry *function, finals []*state) {
	const pointerHops = 4
	for _, v := range m.variables.statics {
		key := globalKey(v.block.Global)
		for _, s := range finals {
			if m.follow(s); !r.destroyed[key] && !s.failing && m.holdsHandle(v.block, pointerHops) {
				r.destroyed[key], r.exits = true, append(r.exits, destruction{v, m, s.fork(), entry})
			}
		}
		r.destroyed[key] = r.destroyed[key] || m.fromMain && slices.ContainsFunc(finals, isHealthy)
	}
}

func (m *machine) holdsHandle(b *memory.Block, hops int) bool {
	const maxSearchedCells = 64
	cells := m.mem.ContentsOf(b).Cells
	return slices.ContainsFunc(cells[:min(len(cells), maxSearchedCells)], func(c memory.Cell) bool {
		if c.Value.Has(sym.Handle) {
			return true
		}
		base, _ := c.Value.Base()
		return hops > 0 && base != nil && m.mem.BlockOf(base) != nil && m.mem.BlockOf(base) != b && m.holdsHandle(m.mem.BlockOf(base), hops-1)
	})
}

// runDestructors gives each static a side run from where its entry point ended.
func (r *runner) runDestructors() {
	for _, exit := range r.exits {
		m, g := exit.machine, exit.block.Global
		m.follow(exit.state)
		m.destroys, m.scope, m.assumed = g, nil, evidence.Set{}
		if !m.fromMain {
			m.assumed = evidence.Assume(evidence.Caller, exit.entry.fn.Span, "nothing empties '%s' after '%s' has run", g.Display, exit.entry.fn.Display)
		}
		r.aside(m, exit.entry, func() { m.call(r.functionOf(exit.unit, g.Destroy), nil) })
	}
	r.exits = nil
}
