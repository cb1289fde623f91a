package lower

import (
	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/cfront/types"
	"github.com/cllint/cllint/internal/ir"
)

func (b *builder) unary(e *ast.Unary) value {
	if e.Op == token.Amp {
		return b.addressExpr(e)
	}
	x := b.expr(e.X)
	switch e.Op {
	case token.Inc, token.Dec:
		return b.step(e.Op, x, false)
	case token.Star:
		return b.dereference(x)
	}
	if v, ok := b.overloaded(e.Op.String(), x); ok {
		return v
	}
	if e.Op == token.Not {
		return b.not(b.truth(x))
	}
	x = b.scalar(x)
	switch e.Op {
	case token.Minus:
		return b.arithmetic(token.Minus, number(0, b.Int), x)
	case token.Tilde:
		return b.arithmetic(token.Caret, x, number(-1, b.Int))
	}
	return x
}

func (b *builder) addressExpr(e *ast.Unary) value {
	if n, ok := e.X.(*ast.Name); ok && n.Scope != nil {
		if found := b.lookupName(n, b.scope); found != nil && found.kind == fieldEntity {
			return value{typ: b.PointerTo(found.typ), op: ir.K(pathOffset(found.path))}
		}
	}
	x := b.expr(e.X)
	if c := b.classOf(x.typ); c != nil && b.find("operator&", c.scope) != nil {
		if v, ok := b.overloaded("&", x); ok {
			return v
		}
	}
	if x.callee == nil {
		return b.addressOf(x)
	}
	// Which overload is meant may depend on where the address goes.
	x.typ = b.Decay(x.typ)
	return x
}

func (b *builder) not(x value) value {
	if x.known {
		return b.boolean(x.k == 0)
	}
	return value{typ: b.truthType(), op: b.operate(ir.Eq, x.op, ir.K(0), b.operandType(x.typ))}
}

// scalar returns an operand of a built-in operator.
func (b *builder) scalar(v value) value {
	if v = b.rvalue(v); !v.place {
		return v
	}
	if fn := b.conversionTo(v, b.Unknown, false); fn != nil {
		if converted := b.rvalue(b.callFunction(fn, &v, nil, site{})); !converted.place {
			return converted
		}
	}
	return b.opaqueFrom(v, b.Unknown)
}

func (b *builder) dereference(x value) value {
	if x.callee != nil {
		return x
	}
	if v, ok := b.overloaded("*", x); ok {
		return v
	}
	return b.pointee(b.scalar(x))
}

func (b *builder) pointee(pointer value) value {
	onlyRead(pointer)
	v := value{typ: b.Unknown, op: pointer.op, place: true, name: pointer.name, root: pointer.root}
	if pointer.typ.Kind == types.Pointer {
		v.typ = pointer.typ.Elem
	}
	return v
}

func (b *builder) index(x, i value) value {
	if v, ok := b.overloaded("[]", x, i); ok {
		return v
	}
	x, i = b.scalar(x), b.scalar(i)
	if i.typ.Kind == types.Pointer && x.typ.IsInteger() {
		x, i = i, x
	}
	return b.pointee(b.advance(ir.Add, x, i))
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
	if elem.Kind == types.Class && elem.Record.Complete().Defined || b.isComplete(elem) {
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

func (b *builder) binaryExpr(e *ast.Binary) value {
	switch e.Op {
	case token.AndAnd, token.OrOr:
		return b.logical(func(yes, no block) certainty { return b.condition(e, yes, no) })
	case token.Comma:
		b.effect(e.X)
		return b.expr(e.Y)
	case token.DotStar, token.ArrowStar:
		object, member := b.memberPointer(e)
		b.changed(object)
		member.op = b.offset(object.op, member.op)
		return b.pointee(member)
	}
	x := b.expr(e.X)
	if x.typ.IsNumber() || x.typ.IsAddress() {
		x = b.rvalue(x)
	}
	return b.binary(e.Op, x, b.expr(e.Y))
}

func (b *builder) binary(op token.Kind, x, y value) value {
	if v, ok := b.overloaded(op.String(), x, y); ok {
		return v
	}
	if b.cpp && (op == token.Shl || op == token.Shr) && (isOpaque(x.typ) && !y.known || x.typ.Kind == types.Class && b.conversionTo(x, b.Int, false) == nil) {
		return b.stream(op, x, y)
	}
	return b.arithmetic(op, b.scalar(x), b.scalar(y))
}

// stream lowers << or >> on what may be a stream that is not modelled.
func (b *builder) stream(op token.Kind, x, y value) value {
	if op == token.Shr {
		b.unknownCall("operator>>", &x, []value{y}, site{})
	} else {
		b.forget(x)
		b.escape(b.rvalue(y))
	}
	if x.typ.Kind == types.Class {
		return x
	}
	return b.unknown(b.Unknown)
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
	if v.op = ir.K(v.k); !v.known || x.op.Reg != 0 || y.op.Reg != 0 {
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

// step lowers ++ and --.
func (b *builder) step(op token.Kind, x value, postfix bool) value {
	operands := []value{x}
	if postfix {
		operands = append(operands, number(0, b.Int))
	}
	if v, ok := b.overloaded(op.String(), operands...); ok {
		return v
	}
	if !x.place || x.typ.IsAggregate() {
		b.forget(x)
		return x
	}
	by := token.Plus
	if op == token.Dec {
		by = token.Minus
	}
	old := b.load(x)
	next := b.convert(b.arithmetic(by, old, number(1, b.Int)), x.typ)
	b.store(x, next.op)
	if postfix {
		return old
	}
	return b.assigned(x, next)
}

func (b *builder) assign(op token.Kind, x, y value) value {
	if op == token.Assign && x.typ.IsAggregate() {
		return b.assignAggregate(x, y)
	}
	if op != token.Assign {
		if v, ok := b.overloaded(op.String(), x, y); ok {
			return v
		}
	}
	if !x.place || x.typ.IsAggregate() {
		b.forget(x, y)
		return x
	}
	if op != token.Assign {
		y = b.scalar(y)
		y = b.arithmetic(op.Operator(), b.load(x), y)
	}
	y = b.convert(y, x.typ)
	b.store(x, y.op)
	return b.assigned(x, y)
}

// assigned returns the result of storing v in dst, which in C++ is dst itself.
func (b *builder) assigned(dst, v value) value {
	if b.cpp {
		return dst
	}
	return value{typ: dst.typ, op: v.op, name: dst.name}
}
