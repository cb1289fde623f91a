package arith

import (
	"math"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// Reals follows floating-point numbers as far as sizes are computed with them:
// constants, and quotients of integers as in ceil((double)n / group).
type Reals struct {
	symbols *value.Symbols
}

// NewReals returns the arithmetic that takes its unknown results from symbols.
func NewReals(symbols *value.Symbols) *Reals { return &Reals{symbols} }

// ExactReal returns the value of a floating-point constant.
func ExactReal(x float64) value.Value {
	return value.Value{Expr: sym.Const(int64(math.Float64bits(x))), Origin: &value.Origin{Real: &value.Real{Exact: x}}}
}

// Quotient returns the floating-point value num/den.
func (re *Reals) Quotient(num, den sym.Expr) value.Value {
	v := re.symbols.Fresh(sym.Widened, nil)
	if num.Size()+den.Size() <= MaxSize/2 && !den.Is(0) {
		v.Origin = &value.Origin{Real: &value.Real{Num: num, Den: den}}
	}
	return v
}

// RealOf returns what is known of a floating-point value, or nil.
func RealOf(v value.Value) *value.Real {
	if v.Origin == nil {
		return nil
	}
	return v.Origin.Real
}

// ExactOf returns the floating-point constant that v is.
func ExactOf(v value.Value) (float64, bool) {
	if r := RealOf(v); r != nil {
		return r.Exact, r.Den.Is(0)
	}
	return 0, v.Is(0)
}

// Fraction writes a number as a quotient, if it is one or a whole number.
func Fraction(v value.Value) (num, den sym.Expr, ok bool) {
	if x, ok := ExactOf(v); ok {
		return sym.Const(int64(x)), sym.Const(1), x == math.Trunc(x) && math.Abs(x) < 1<<40
	}
	if r := RealOf(v); r != nil {
		return r.Num, r.Den, true
	}
	return num, den, false
}

// ToReal converts an integer.
func (re *Reals) ToReal(v value.Value) value.Value {
	if RealOf(v) != nil {
		return v
	}
	if n, ok := v.Const(); ok {
		return ExactReal(float64(n))
	}
	if !v.Known() {
		return value.Of(v.Expr) // an unknown number needs no new name
	}
	return re.Quotient(v.Expr, sym.Const(1))
}

// ToInteger converts towards zero.
func (re *Reals) ToInteger(r *value.Real) value.Value {
	switch {
	case !r.Den.Is(0):
		return value.Of(sym.Div(r.Num, r.Den))
	case math.Abs(r.Exact) < 1<<62:
		return value.Int(int64(r.Exact))
	}
	return re.symbols.Unknown()
}

// Operate applies an operation or a comparison.
func (re *Reals) Operate(op ir.Op, a, b value.Value) value.Value {
	x, xExact := ExactOf(a)
	y, yExact := ExactOf(b)
	if xExact && yExact {
		return re.exactArithmetic(op, x, y)
	}
	if op >= ir.Eq {
		return value.Of(re.compareReals(op, a.Expr, b.Expr))
	}
	p, q, aKnown := Fraction(a)
	r, s, bKnown := Fraction(b)
	switch {
	case !aKnown || !bKnown:
	case op == ir.Add || op == ir.Sub:
		return re.Quotient(Operate(op, sym.Mul(p, s), sym.Mul(r, q), false), sym.Mul(q, s))
	case op == ir.Mul:
		return re.Quotient(sym.Mul(p, r), sym.Mul(q, s))
	case op == ir.Div:
		return re.Quotient(sym.Mul(p, s), sym.Mul(q, r))
	}
	return re.symbols.Unknown()
}

// compareReals gives one unknown answer for a comparison, and the opposite for its opposite.
func (re *Reals) compareReals(op ir.Op, a, b sym.Expr) sym.Expr {
	switch op {
	case ir.LessEq:
		return sym.Not(re.compareReals(ir.Less, b, a))
	case ir.NotEq:
		return sym.Not(re.compareReals(ir.Eq, a, b))
	}
	answer := re.symbols.Answer(a.Hash()*31+b.Hash(), int64(op), &ir.Type{Kind: ir.Bool})
	return answer.Expr
}

func (re *Reals) exactArithmetic(op ir.Op, x, y float64) value.Value {
	switch op {
	case ir.Add:
		return ExactReal(x + y)
	case ir.Sub:
		return ExactReal(x - y)
	case ir.Mul:
		return ExactReal(x * y)
	case ir.Div:
		return ExactReal(x / y)
	case ir.Eq, ir.NotEq:
		return value.Of(sym.Bool((x == y) == (op == ir.Eq)))
	case ir.Less, ir.LessEq:
		return value.Of(sym.Bool(x < y || x == y && op == ir.LessEq))
	}
	return re.symbols.Unknown()
}
