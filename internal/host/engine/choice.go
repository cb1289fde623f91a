package engine

import (
	"slices"

	"github.com/cllint/cllint/internal/host/cfg"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Merged paths leave choices, such as "c ? p : q", in their values. Where an
// instruction needs to know which, the path splits again.

const maxNestedSplits = 3

// choiceAt returns a condition that must be settled before an instruction can be run exactly.
func (m *machine) choiceAt(instr *ir.Instr) (sym.Expr, bool) {
	switch instr.Op {
	case ir.Load, ir.Store, ir.Zero:
		if condition, ok := m.settle(instr.A.Reg, false); ok {
			return condition, true
		}
		return m.openIndex(m.frame.get(instr.A).Expr)
	case ir.Copy:
		if condition, ok := m.settle(instr.B.Reg, false); ok {
			return condition, true
		}
		return m.settle(instr.A.Reg, false)
	case ir.Invoke:
		// Sides that must merge again at once would each make their own object, and both would be given up.
		condition, ok := m.choiceInCall(instr.Call)
		return condition, ok && (!m.merger.isImprecise(condition) || !makesPlainObject(m.targetOf(&m.frame.nodes[m.frame.at]).api))
	}
	return sym.Expr{}, false
}

// makesPlainObject leaves out programs and kernels, whose text is worth finding for each side.
func makesPlainObject(api string) bool {
	f := clapi.Lookup(api)
	return f != nil && (f.Result.Pointers > 0 || slices.Contains([]string{"cl_mem", "cl_context", "cl_command_queue"}, f.Result.Name))
}

func (m *machine) choiceInCall(call *ir.Call) (sym.Expr, bool) {
	if condition, ok := m.settle(call.Callee.Reg, false); ok {
		return condition, true
	}
	t := m.targetOf(&m.frame.nodes[m.frame.at])
	if t.api == "" && (t.native == nil || !t.native.needsText) {
		return sym.Expr{}, false
	}
	for _, arg := range call.Args {
		if condition, ok := m.settle(arg.Value.Reg, t.api != ""); ok {
			return condition, true
		}
		if t.api == "" || m.splits >= maxNestedSplits {
			continue
		}
		if condition, ok := m.openIndex(m.frame.get(arg.Value).Expr); ok {
			return condition, true
		}
		// The model reads through pointers, and cannot split: &buffer, &source.
		if b, offset := m.mem.Locate(m.frame.get(arg.Value).Expr); b != nil {
			if pointee, ok := m.mem.ContentsOf(b).ScalarAt(offset, m.mem.PointerSize); ok {
				if condition, ok := m.openChoice(m.Facts.Resolve(pointee.Expr), false); ok {
					return condition, true
				}
			}
		}
	}
	return sym.Expr{}, false
}

// settle makes the choices in a register that the facts decide, and returns the condition of one that is left.
func (m *machine) settle(reg ir.Reg, numbers bool) (sym.Expr, bool) {
	v := &m.frame.regs[reg]
	if reg == 0 || v.Size() < 2 {
		return sym.Expr{}, false
	}
	v.Expr = m.Facts.Resolve(v.Expr)
	if m.splits >= maxNestedSplits {
		return sym.Expr{}, false
	}
	return m.openChoice(v.Expr, numbers)
}

// openIndex finds an address such as &kernels[flag], which picks one of a few objects, and returns a test for the first.
func (m *machine) openIndex(address sym.Expr) (sym.Expr, bool) {
	const few = maxNestedSplits + 1
	if address.Size() < 2 || address.Size() > 8 || address.Has(sym.Round, sym.Widened) || m.splits >= maxNestedSplits {
		return sym.Expr{}, false
	}
	base, offset := address.Base()
	if base == nil || m.mem.BlockOf(base) == nil || offset.Factor() < m.mem.PointerSize {
		return sym.Expr{}, false
	}
	r := m.Facts.Range(offset)
	if r.Min < 0 || r.Max == r.Min || (r.Max-r.Min)/offset.Factor() >= few {
		return sym.Expr{}, false
	}
	first := m.mem.ContentsOf(m.mem.BlockOf(base)).CellAt(r.Min)
	return sym.Eq(offset, sym.Const(r.Min)), first != nil && first.Value.Has(sym.Address, sym.Handle)
}

func (m *machine) openChoice(e sym.Expr, numbers bool) (sym.Expr, bool) {
	condition, yes, no, ok := e.Choice()
	if !ok || condition.Has(sym.Widened) {
		return sym.Expr{}, false
	}
	return condition, numbers && yes.Size()+no.Size() == 0 || yes.Any(m.isFollowed) || no.Any(m.isFollowed)
}

// isFollowed reports whether s is an object, or points to memory of which something is known.
func (m *machine) isFollowed(s *sym.Symbol) bool {
	return s.Kind == sym.Address || s.Kind == sym.Handle || m.shared.kernels[s] || m.Changed(m.mem.BlockOf(s))
}

// split runs the rest of the node once for each side of a condition.
func (m *machine) split(condition sym.Expr, from int) {
	f := m.frame
	at, regs := f.at, f.snapshot()
	other := m.fork()
	other.Facts = other.Facts.Assume(sym.Not(condition))
	m.Facts = m.Facts.Assume(condition)
	m.splits++
	m.budget.steps += len(f.nodes[at].Instrs)
	if m.Facts.Possible() {
		m.execute(from)
	}
	m.follow(other)
	f.at = at
	for reg, v := range regs {
		f.regs[reg] = v
	}
	if m.Facts.Possible() {
		m.execute(from)
	}
	m.splits--
}

// snapshot returns the registers that the current node may use or change.
func (f *frame) snapshot() map[ir.Reg]value.Value {
	regs := map[ir.Reg]value.Value{}
	keep := func(reg ir.Reg) { regs[reg] = f.regs[reg] }
	n := &f.nodes[f.at]
	for _, reg := range n.Live {
		keep(reg)
	}
	for i := range n.Instrs {
		cfg.EachDefinition(&n.Instrs[i], keep)
	}
	return regs
}
