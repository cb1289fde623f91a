package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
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
	if b.cpp && (op == token.Shl || op == token.Shr) && b.mayBeStream(x, y) {
		return b.stream(op, x, y)
	}
	return b.arithmetic(op, b.scalar(x), b.scalar(y))
}

// mayBeStream reports whether x << y is likelier output than a shift.
func (b *builder) mayBeStream(x, y value) bool {
	return isOpaque(x.typ) && !y.known || x.typ.Kind == types.Class && b.conversionTo(x, b.Int, false) == nil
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
