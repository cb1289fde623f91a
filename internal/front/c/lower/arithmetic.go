package lower

import (
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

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
func (b *builder) arithmetic(spelled token.Kind, x, y value) value {
	op, ok := irOp(spelled)
	if !ok {
		return b.unknown(b.Unknown)
	}
	if spelled == token.Greater || spelled == token.GreaterEq || op == ir.Add && y.typ.Kind == types.Pointer {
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
		x, y = b.convert(x, t), b.convert(y, t)
	case x.typ.Kind == types.Float || y.typ.Kind == types.Float:
		t = b.Double
		x, y = b.convert(x, t), b.convert(y, t)
	case op >= ir.Eq && (x.typ.IsAddress() || y.typ.IsAddress()):
		t = b.VoidPtr
	}
	v := value{typ: t}
	if op >= ir.Eq {
		v.typ = b.truthType()
	}
	if x.known && y.known && t.IsInteger() {
		v.k, v.known = evaluate(op, x.k, y.k, t)
	}
	// A register may carry a fact, such as that a number came from sizeof.
	v.op = ir.K(v.k)
	if !v.known || x.op.Reg != 0 || y.op.Reg != 0 {
		v.op = b.operate(op, x.op, y.op, b.operandType(t))
	}
	return v
}

func (b *builder) pointerArithmetic(op ir.Op, x, y value) value {
	if y.typ.Kind != types.Pointer {
		return b.advance(op, x, y)
	}
	distance := b.operate(ir.Sub, x.op, y.op, b.PtrDiff)
	if stride := b.stride(x.typ); stride != ir.K(1) {
		distance = b.operate(ir.Div, distance, stride, b.PtrDiff)
	}
	return value{typ: b.PtrDiff, op: distance}
}

// stride returns the distance between the things that a pointer points to.
func (b *builder) stride(pointer *types.Type) ir.Operand {
	switch {
	case b.dry || pointer.Kind != types.Pointer && !isOpaque(pointer):
		return ir.K(1)
	case isOpaque(pointer):
		return b.unknownSize(b.Unknown).op
	}
	elem := pointer.Elem
	if elem.Kind == types.Class && elem.Record.Complete().Defined || elem.HasSize() {
		return ir.K(max(elem.Stride(), 1))
	}
	return b.unknownSize(elem).op
}

// advance adds a number of elements to a pointer, or subtracts it.
func (b *builder) advance(op ir.Op, pointer, count value) value {
	bytes, stride := count.op, ir.K(1)
	if bytes != ir.K(0) {
		stride = b.stride(pointer.typ)
	}
	switch {
	case bytes.Reg == 0 && stride.Reg == 0:
		bytes.Int *= stride.Int
	case stride != ir.K(1):
		bytes = b.operate(ir.Mul, bytes, stride, b.PtrDiff)
	}
	v := value{typ: pointer.typ, op: pointer.op, name: pointer.name, root: pointer.root}
	if bytes != ir.K(0) {
		v.op = b.operate(op, pointer.op, bytes, b.VoidPtr)
	}
	return v
}

// evaluate folds an operation on constants of an integer type.
func evaluate(op ir.Op, x, y int64, t *types.Type) (int64, bool) {
	if (op == ir.Div || op == ir.Rem) && y == 0 || (op == ir.Shl || op == ir.Shr) && (y < 0 || y > 63) {
		return 0, false
	}
	if t.Unsigned {
		return t.Wrap(int64(apply(op, uint64(x), uint64(y)))), true
	}
	return t.Wrap(apply(op, x, y)), true
}

func apply[N int64 | uint64](op ir.Op, x, y N) N {
	switch op {
	case ir.Add:
		return x + y
	case ir.Sub:
		return x - y
	case ir.Mul:
		return x * y
	case ir.Div:
		return x / y
	case ir.Rem:
		return x % y
	case ir.And:
		return x & y
	case ir.Or:
		return x | y
	case ir.Xor:
		return x ^ y
	case ir.Shl:
		return x << y
	case ir.Shr:
		return x >> y
	}
	if op == ir.Eq && x == y || op == ir.NotEq && x != y || op == ir.Less && x < y || op == ir.LessEq && x <= y {
		return 1
	}
	return 0
}
