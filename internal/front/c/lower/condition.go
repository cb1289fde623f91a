package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// certainty says whether a condition is constant.
type certainty int8

const (
	never  certainty = -1
	maybe  certainty = 0
	always certainty = 1
)

// condition lowers e as a jump to yes or to no.
func (b *builder) condition(e ast.Expr, yes, no block) certainty {
	b.enter()
	defer b.leave()
	switch e := e.(type) {
	case *ast.Paren:
		return b.condition(e.X, yes, no)
	case *ast.Unary:
		if _, compound := ast.Unparen(e.X).(*ast.Binary); compound && e.Op == token.Not {
			return -b.condition(e.X, no, yes)
		}
	case *ast.Binary:
		switch e.Op {
		case token.AndAnd:
			second := b.newBlock()
			left := b.condition(e.X, second, no)
			b.start(second)
			return min(left, b.condition(e.Y, yes, no))
		case token.OrOr:
			second := b.newBlock()
			left := b.condition(e.X, yes, second)
			b.start(second)
			return max(left, b.condition(e.Y, yes, no))
		}
	}
	mark := len(b.temps)
	v := b.truth(b.expr(e))
	b.endTemps(mark)
	b.at = e.Tokens()
	return b.test(v, yes, no)
}

// test branches on a scalar.
func (b *builder) test(v value, yes, no block) certainty {
	switch {
	case !v.known:
		b.branch(v.op, yes, no)
		return maybe
	case v.k != 0:
		b.jump(yes)
		return always
	}
	b.jump(no)
	return never
}

// logical returns 1 or 0, as the jumps that decide emits go.
func (b *builder) logical(decide func(yes, no block) certainty) value {
	yes, no, done := b.newBlock(), b.newBlock(), b.newBlock()
	sure := decide(yes, no)
	v := value{typ: b.truthType(), op: b.newReg(), known: sure != maybe, k: int64(max(sure, 0))}
	b.start(yes)
	b.move(v.op, ir.K(1))
	b.jump(done)
	b.start(no)
	b.move(v.op, ir.K(0))
	b.start(done)
	return v
}

// An arm is one side of ?:, whose conversion waits until the other's type is known.
type arm struct {
	value
	rest  block
	temps []*cleanup
}

func (b *builder) conditional(e *ast.Cond) value {
	yes, no := b.newBlock(), b.newBlock()
	then := func() value { return b.expr(e.Then) }
	var sure certainty
	if e.Then == nil {
		tested := b.scalar(b.expr(e.Cond))
		sure, then = b.test(tested, yes, no), func() value { return tested }
	} else {
		sure = b.condition(e.Cond, yes, no)
	}
	switch sure {
	case always:
		b.start(yes)
		return then()
	case never:
		b.start(no)
		return b.expr(e.Else)
	}
	return b.join(b.arm(yes, then), b.arm(no, func() value { return b.expr(e.Else) }))
}

func (b *builder) arm(entry block, lower func() value) arm {
	mark := len(b.temps)
	b.start(entry)
	a := arm{value: lower(), rest: b.newBlock()}
	a.temps, b.temps = slices.Clone(b.temps[mark:]), b.temps[:mark]
	b.jump(a.rest)
	return a
}

// join converts the arms of ?: to one type, and merges them.
func (b *builder) join(x, y arm) value {
	result := value{typ: b.commonType(x.value, y.value), op: b.newReg()}
	addressable := x.isLValue() && y.isLValue() && x.bits == nil && y.bits == nil
	sameLValues := b.cpp && addressable && types.Same(x.typ, y.typ) && x.typ.Kind != types.Array
	result.place = sameLValues || result.typ.IsAggregate()
	if result.place && !sameLValues {
		result.expiring, result.temp = true, &cleanup{local: b.newLocal(nil, result.typ), destroy: result.typ}
	}
	done, mark := b.newBlock(), len(b.temps)
	for _, a := range []arm{x, y} {
		b.start(a.rest)
		b.temps = append(b.temps, a.temps...)
		b.deliver(a.value, result)
		// A pointer may lead into the arm's temporaries, which other paths do not have to end.
		if result.typ.Kind == types.Pointer || sameLValues {
			b.temps = b.temps[:mark]
		}
		b.endTemps(mark)
		b.jump(done)
	}
	b.start(done)
	if result.temp != nil {
		b.temps = append(b.temps, result.temp)
	}
	return result
}

func (b *builder) deliver(v, result value) {
	switch {
	case v.typ.Kind == types.Void || result.typ.Kind == types.Void:
	case result.temp != nil:
		dst := b.allocate(result.temp.local, result.typ, ir.Operand{})
		b.initialise(dst, v)
		b.move(result.op, dst.op)
	case result.place:
		b.changed(v)
		b.move(result.op, v.op)
	default:
		b.move(result.op, b.convert(v, result.typ).op)
	}
}

func (b *builder) commonType(x, y value) *types.Type {
	s, t := b.Decay(x.typ), b.Decay(y.typ)
	switch {
	case types.Same(s, t), t.Kind == types.Void:
		return s
	case s.IsNumber() && t.IsNumber():
		return b.Common(s, t)
	case s.IsAggregate():
		return s
	case t.IsAggregate(), s.Kind == types.Void:
		return t
	case s.IsAddress() && (!x.known || !t.IsAddress()):
		return s
	case t.IsAddress():
		return t
	}
	return b.Unknown
}

// effect lowers an expression whose value is not used.
func (b *builder) effect(e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Cond:
		if e.Then != nil {
			b.choice(e.Cond, func() { b.fullEffect(e.Then) }, func() { b.fullEffect(e.Else) })
			return
		}
	case *ast.Binary:
		if e.Op == token.Comma {
			b.enter()
			b.effect(e.X)
			b.effect(e.Y)
			b.leave()
			return
		}
	}
	discard(b.expr(e))
}

// fullEffect lowers an expression whose value is not used, and ends its temporaries.
func (b *builder) fullEffect(e ast.Expr) {
	mark := len(b.temps)
	b.effect(e)
	b.endTemps(mark)
}

// choice lowers an if and its else, which may be nil.
func (b *builder) choice(cond ast.Expr, then, otherwise func()) {
	yes, next := b.newBlock(), b.newBlock()
	b.condition(cond, yes, next)
	b.start(yes)
	then()
	if otherwise != nil {
		done := b.newBlock()
		b.jump(done)
		b.start(next)
		otherwise()
		next = done
	}
	b.start(next)
}
