package engine

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
)

func (m *machine) compare(instr *ir.Instr, a, b sym.Expr) sym.Expr {
	m.frame.noteMargin(instr, a, b)
	if instr.Op == ir.Eq || instr.Op == ir.NotEq {
		equal := sym.Eq(a, b)
		if m.apart(a, b) {
			equal = sym.Const(0)
		}
		if instr.Op == ir.NotEq {
			return sym.Not(equal)
		}
		return equal
	}
	if answer, vain := m.compareStatusInVain(instr, a, b); vain {
		return answer
	}
	// As unsigned, a negative number is above all others.
	if instr.Type != nil && instr.Type.Unsigned && isNegative(a) != isNegative(b) {
		return sym.Bool(isNegative(b))
	}
	if instr.Op == ir.Less {
		return sym.Less(a, b)
	}
	return sym.LessEq(a, b)
}

// compareStatusInVain settles err > 0 and err <= 0, and for an unsigned variable err < 0 and err >= 0.
func (m *machine) compareStatusInVain(instr *ir.Instr, a, b sym.Expr) (answer sym.Expr, vain bool) {
	zero, status := a, b.Symbol()
	if unsigned := instr.Type != nil && instr.Type.Unsigned; unsigned == (instr.Op == ir.Less) {
		zero, status = b, a.Symbol()
	}
	if !zero.Is(0) || status == nil || status.Kind != sym.Status {
		return answer, false
	}
	m.opencl.TestedInVain(m, status)
	return sym.Bool(instr.Op == ir.LessEq), true
}

func isNegative(e sym.Expr) bool {
	n, ok := e.Const()
	return ok && n < 0
}

// apart reports whether two values are certainly different objects, or an object and a number.
func (m *machine) apart(a, b sym.Expr) bool {
	x, y := identity(a), identity(b)
	if x == nil {
		x, y, b = y, x, a
	}
	switch {
	case x == nil || x == y:
		return false
	case y != nil:
		// Two queries may give one device, but what was just made is new.
		return x.Kind == sym.Address && y.Kind == sym.Address || x.Fallible && y.Fallible
	}
	return b.Size() == 0 && (!x.Fallible || !b.Is(0))
}

func identity(e sym.Expr) *sym.Symbol {
	if s := e.Symbol(); s != nil && s.Kind == sym.Handle {
		return s
	}
	if base, _ := e.Base(); base != nil && base.Kind == sym.Address {
		return base
	}
	return nil
}

func (m *machine) isNotZero(e sym.Expr) sym.Expr {
	if m.apart(e, sym.Const(0)) {
		return sym.Const(1)
	}
	return sym.NotEq(e, sym.Const(0))
}
