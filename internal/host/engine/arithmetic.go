package engine

import (
	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

func (m *machine) arithmetic(instr *ir.Instr, a, b value.Value) value.Value {
	t := instr.Type
	if t != nil && t.Kind == ir.Float {
		return m.reals.Operate(instr.Op, a, b)
	}
	if instr.Op >= ir.Eq {
		return value.Of(m.compare(instr, a.Expr, b.Expr))
	}
	if a.Size()*b.Size() > arith.MaxSize && instr.Op == ir.Mul || a.Size()+b.Size() > arith.MaxSize {
		return m.handles.giveUp(a.Expr, b.Expr)
	}
	m.frame.notePeriod(instr.Op, a.Expr, b.Expr)
	unsigned := t != nil && t.Unsigned
	result, ok := arith.LowBitsOfNegative(m.Facts, instr.Op, a.Expr, b.Expr, unsigned)
	if !ok {
		result = arith.Operate(instr.Op, a.Expr, b.Expr, unsigned)
	}
	if n, ok := result.Const(); ok {
		result = sym.Const(arith.Wrap(n, t))
	}
	return value.Value{Expr: result, Origin: arith.CombineOrigins(instr.Op, a, b)}
}

func (m *machine) convert(v value.Value, to *ir.Type) value.Value {
	switch {
	case to == nil:
		return v
	case to.Kind == ir.Float:
		return m.reals.ToReal(v)
	case to.Kind == ir.Pointer:
		m.variables.noteElement(v.Expr, to.Elem)
		return v
	case arith.RealOf(v) != nil:
		v = m.reals.ToInteger(arith.RealOf(v))
	}
	if to.Kind == ir.Bool {
		return value.Of(arith.IsNotZero(v.Expr))
	}
	if n, ok := v.Const(); ok {
		v.Expr = sym.Const(arith.Wrap(n, to))
	}
	return v
}
