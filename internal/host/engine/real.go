package engine

import (
	"math"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// Floating-point numbers are followed as far as sizes are computed with them:
// constants, and quotients of integers as in ceil((double)n / group).

func exactReal(x float64) value.Value {
	return value.Value{Expr: sym.Const(int64(math.Float64bits(x))), Origin: &value.Origin{Real: &value.Real{Exact: x}}}
}

func (m *machine) quotient(num, den sym.Expr) value.Value {
	v := m.fresh(sym.Widened, nil)
	if num.Size()+den.Size() <= maxExprSize/2 && !den.Is(0) {
		v.Origin = &value.Origin{Real: &value.Real{Num: num, Den: den}}
	}
	return v
}

func realOf(v value.Value) *value.Real {
	if v.Origin == nil {
		return nil
	}
	return v.Origin.Real
}

func exactOf(v value.Value) (float64, bool) {
	if r := realOf(v); r != nil {
		return r.Exact, r.Den.Is(0)
	}
	return 0, v.Is(0)
}

// fraction writes a number as a quotient, if it is one or a whole number.
func fraction(v value.Value) (num, den sym.Expr, ok bool) {
	if x, ok := exactOf(v); ok {
		return sym.Const(int64(x)), sym.Const(1), x == math.Trunc(x) && math.Abs(x) < 1<<40
	}
	if r := realOf(v); r != nil {
		return r.Num, r.Den, true
	}
	return num, den, false
}

func (m *machine) toReal(v value.Value) value.Value {
	if realOf(v) != nil {
		return v
	}
	if n, ok := v.Const(); ok {
		return exactReal(float64(n))
	}
	if !v.Known() {
		return value.Of(v.Expr) // an unknown number needs no new name
	}
	return m.quotient(v.Expr, sym.Const(1))
}

func (m *machine) toInteger(r *value.Real) value.Value {
	switch {
	case !r.Den.Is(0):
		return value.Of(sym.Div(r.Num, r.Den))
	case math.Abs(r.Exact) < 1<<62:
		return value.Int(int64(r.Exact))
	}
	return m.unknown()
}

func (m *machine) realArithmetic(op ir.Op, a, b value.Value) value.Value {
	x, xExact := exactOf(a)
	y, yExact := exactOf(b)
	if xExact && yExact {
		return m.exactArithmetic(op, x, y)
	}
	if op >= ir.Eq {
		return value.Of(m.compareReals(op, a.Expr, b.Expr))
	}
	p, q, aKnown := fraction(a)
	r, s, bKnown := fraction(b)
	switch {
	case !aKnown || !bKnown:
	case op == ir.Add || op == ir.Sub:
		return m.quotient(operate(op, sym.Mul(p, s), sym.Mul(r, q), false), sym.Mul(q, s))
	case op == ir.Mul:
		return m.quotient(sym.Mul(p, r), sym.Mul(q, s))
	case op == ir.Div:
		return m.quotient(sym.Mul(p, s), sym.Mul(q, r))
	}
	return m.unknown()
}

// compareReals gives one unknown answer for a comparison, and the opposite for its opposite.
func (m *machine) compareReals(op ir.Op, a, b sym.Expr) sym.Expr {
	switch op {
	case ir.LessEq:
		return sym.Not(m.compareReals(ir.Less, b, a))
	case ir.NotEq:
		return sym.Not(m.compareReals(ir.Eq, a, b))
	}
	answer, _ := m.remembered(&m.answers, a.Hash()*31+b.Hash(), int64(op), &ir.Type{Kind: ir.Bool})
	return answer.Expr
}

func (m *machine) exactArithmetic(op ir.Op, x, y float64) value.Value {
	switch op {
	case ir.Add:
		return exactReal(x + y)
	case ir.Sub:
		return exactReal(x - y)
	case ir.Mul:
		return exactReal(x * y)
	case ir.Div:
		return exactReal(x / y)
	case ir.Eq, ir.NotEq:
		return value.Of(sym.Bool((x == y) == (op == ir.Eq)))
	case ir.Less, ir.LessEq:
		return value.Of(sym.Bool(x < y || x == y && op == ir.LessEq))
	}
	return m.unknown()
}

// rounding returns the model of ceil, if up, or of floor.
func rounding(up bool) nativeFunc {
	return func(m *machine, args arguments) value.Value {
		v := args.value(0)
		if args.typeOf(0).Kind == ir.Int {
			v = m.toReal(v)
		}
		if x, ok := exactOf(v); ok && up {
			return exactReal(math.Ceil(x))
		} else if ok {
			return exactReal(math.Floor(x))
		}
		num, den, ok := fraction(v)
		if !ok {
			return m.unknown()
		}
		if up {
			num = sym.Sub(sym.Add(num, den), sym.Const(1))
		}
		return m.quotient(sym.Div(num, den), sym.Const(1))
	}
}

// realFunction returns the model of a mathematical function, which is known for constants.
func realFunction(compute func(x, y float64) float64) nativeFunc {
	return func(m *machine, args arguments) value.Value {
		var operands [2]float64
		for i := range min(2, len(args.values)) {
			v := args.value(i)
			if args.typeOf(i).Kind == ir.Int {
				v = m.toReal(v)
			}
			x, ok := exactOf(v)
			if !ok {
				return m.fresh(sym.Widened, nil)
			}
			operands[i] = x
		}
		return exactReal(compute(operands[0], operands[1]))
	}
}
