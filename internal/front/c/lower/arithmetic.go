package lower

import (
	"cmp"

	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A scalarBuilder emits arithmetic and conversions on scalars that have been loaded.
type scalarBuilder struct {
	*types.Universe
	code *emit.Code
	mem  *memoryBuilder
}

func irOp(op token.Kind) (ir.Op, bool) {
	switch op {
	case token.Plus:
		return ir.Add, true
	case token.Minus:
		return ir.Sub, true
	case token.Star:
		return ir.Mul, true
	case token.Slash:
		return ir.Div, true
	case token.Percent:
		return ir.Rem, true
	case token.Amp:
		return ir.And, true
	case token.Pipe:
		return ir.Or, true
	case token.Caret:
		return ir.Xor, true
	case token.Shl:
		return ir.Shl, true
	case token.Shr:
		return ir.Shr, true
	case token.Eq:
		return ir.Eq, true
	case token.NotEq:
		return ir.NotEq, true
	case token.Less, token.Greater:
		return ir.Less, true
	case token.LessEq, token.GreaterEq:
		return ir.LessEq, true
	}
	return 0, false
}

// arithmetic applies a built-in binary operator to two scalars.
func (b *scalarBuilder) arithmetic(spelled token.Kind, x, y value) value {
	op, ok := irOp(spelled)
	if !ok {
		return b.mem.unknown(b.Unknown)
	}
	switch {
	case spelled == token.Greater:
		spelled, x, y = token.Less, y, x
	case spelled == token.GreaterEq:
		spelled, x, y = token.LessEq, y, x
	case op == ir.Add && y.typ.Kind == types.Pointer:
		x, y = y, x
	}
	if x.typ.Kind == types.Pointer && (op == ir.Add || op == ir.Sub) {
		return b.pointerArithmetic(op, x, y)
	}
	t := b.Common(x.typ, y.typ)
	switch {
	case op == ir.Shl || op == ir.Shr:
		t = b.Promote(x.typ)
	case t.IsNumber():
		x, y = b.convertScalar(x, t), b.convertScalar(y, t)
	case x.typ.Kind == types.Float || y.typ.Kind == types.Float:
		t = b.Double
		x, y = b.convertScalar(x, t), b.convertScalar(y, t)
	case op >= ir.Eq && (x.typ.IsAddress() || y.typ.IsAddress()):
		t = b.VoidPtr
	}
	v := value{typ: t}
	isNumber := func(t *types.Type) bool { return t.IsNumber() || t.Arithmetic }
	switch {
	case op >= ir.Eq:
		v.typ = b.truthType()
	case t == b.Unknown && (op != ir.Add && op != ir.Sub || isNumber(x.typ) && isNumber(y.typ)):
		v.typ = b.SomeNumber
	}
	if (x.known || x.unsettled != nil) && (y.known || y.unsettled != nil) {
		v.unsettled = cmp.Or(x.unsettled, y.unsettled)
	}
	if x.known && y.known && t.IsInteger() {
		n, folded := spelled.Fold(x.k, y.k, t.Unsigned)
		v.k, v.known = t.Wrap(n), folded
	}
	// A register may carry a fact, such as that a number came from sizeof, or was scaled by hand.
	v.op = ir.K(v.k)
	if !v.known || x.op.Reg != 0 || y.op.Reg != 0 || op == ir.Mul || op == ir.Div || op == ir.Shl || op == ir.Shr {
		v.op = b.code.Operate(op, x.op, y.op, b.operandType(t))
	}
	return v
}

func (b *scalarBuilder) pointerArithmetic(op ir.Op, x, y value) value {
	if y.typ.Kind != types.Pointer {
		return b.mem.advance(op, x, y)
	}
	distance := b.code.Operate(ir.Sub, x.op, y.op, b.PtrDiff)
	if stride := b.mem.stride(x.typ); stride != ir.K(1) {
		distance = b.code.Operate(ir.Div, distance, stride, b.PtrDiff)
	}
	return value{typ: b.PtrDiff, op: distance}
}

// convertScalar converts a scalar that has been loaded.
func (b *scalarBuilder) convertScalar(v value, to *types.Type) value {
	from := v.typ
	switch {
	case to.Kind == types.Bool && from.Kind != types.Bool:
		return b.nonZero(v)
	case v.known && to.IsInteger():
		if wrapped := to.Wrap(v.k); wrapped != v.k {
			v.op, v.k = ir.K(wrapped), wrapped
		}
	case v.op == ir.K(0) && to.Kind == types.Pointer:
	case needsConvert(from, to):
		v.op, v.known = b.code.Compute(ir.Instr{Op: ir.Convert, A: v.op, Type: b.code.Type(to)}), false
	case from.Kind == types.Pointer && to.Kind == types.Pointer:
		v.op = b.mem.adjustToClass(v.op, from.Elem, to.Elem)
	}
	v.typ, v.call = to, nil
	return v
}

func needsConvert(from, to *types.Type) bool {
	switch to.Kind {
	case types.Pointer:
		untyped := from.Kind == types.Pointer && from.Elem.Kind == types.Void
		return untyped && to.Elem.Kind != types.Void && to.Elem.Kind != types.Func
	case types.Float:
		return from.Kind != types.Float || to.Stride() < from.Stride()
	case types.Int:
		return from.Kind == types.Float || to.Stride() < from.Stride()
	}
	return false
}

// nonZero returns v != 0.
func (b *scalarBuilder) nonZero(v value) value {
	if v.known {
		return b.boolean(v.k != 0)
	}
	zero := ir.K(0)
	if v.typ.Kind == types.Float {
		zero = b.mem.real(0, v.typ).op
	}
	return value{typ: b.truthType(), op: b.code.Operate(ir.NotEq, v.op, zero, b.operandType(v.typ)), unsettled: v.unsettled}
}

// operandType returns the type in which to compute with values of type t.
func (b *scalarBuilder) operandType(t *types.Type) *types.Type {
	if sema.IsOpaque(t) {
		return b.PtrDiff
	}
	return t
}

func (b *scalarBuilder) not(x value) value {
	if x.known {
		return b.boolean(x.k == 0)
	}
	return value{typ: b.truthType(), op: b.code.Operate(ir.Eq, x.op, ir.K(0), b.operandType(x.typ)), unsettled: x.unsettled}
}

func (b *scalarBuilder) boolean(truth bool) value {
	if truth {
		return number(1, b.truthType())
	}
	return number(0, b.truthType())
}

// truthType is the type of a comparison.
func (b *scalarBuilder) truthType() *types.Type {
	if b.CPP {
		return b.Bool
	}
	return b.Int
}
