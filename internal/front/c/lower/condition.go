package lower

import (
	"cmp"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A conditionBuilder lowers the expressions that branch: tests, &&, || and ?:.
type conditionBuilder struct {
	*types.Universe
	budget    *budget.Budget
	code      *emit.Code
	lifetimes *emit.Lifetimes

	mem     *memoryBuilder
	scalars *scalarBuilder
	conv    *conversionBuilder
	objects *objectBuilder
	inits   *initBuilder
	exprs   *exprBuilder

	assumed *evidence.Assumption // what the tests at hand rest on, or nil
}

// certainty says whether a condition is constant.
type certainty int8

const (
	never  certainty = -1
	maybe  certainty = 0
	always certainty = 1
)

// condition lowers e as a jump to yes or to no.
func (b *conditionBuilder) condition(e ast.Expr, yes, no emit.Block) certainty {
	b.budget.Enter()
	defer b.budget.Leave()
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
			second := b.code.NewBlock()
			left := b.condition(e.X, second, no)
			b.code.Start(second)
			return min(left, b.condition(e.Y, yes, no))
		case token.OrOr:
			second := b.code.NewBlock()
			left := b.condition(e.X, yes, second)
			b.code.Start(second)
			return max(left, b.condition(e.Y, yes, no))
		}
	}
	mark := b.lifetimes.MarkTemps()
	v := b.conv.truth(b.exprs.expr(e))
	b.lifetimes.EndTemps(mark)
	b.code.At = e.Tokens()
	return b.test(v, yes, no)
}

// test branches on a scalar.
func (b *conditionBuilder) test(v value, yes, no emit.Block) certainty {
	switch {
	case !v.known:
		b.code.Branch(b.code.RestOn(cmp.Or(v.unsettled, b.assumed), v.op), yes, no)
		return maybe
	case v.k != 0:
		b.code.Jump(yes)
		return always
	}
	b.code.Jump(no)
	return never
}

// logical returns 1 or 0, as the jumps that decide emits go.
func (b *conditionBuilder) logical(decide func(yes, no emit.Block) certainty) value {
	yes, no, done := b.code.NewBlock(), b.code.NewBlock(), b.code.NewBlock()
	sure := decide(yes, no)
	v := value{typ: b.scalars.truthType(), op: b.code.NewReg(), known: sure != maybe, k: int64(max(sure, 0))}
	b.code.Start(yes)
	b.code.Move(v.op, ir.K(1))
	b.code.Jump(done)
	b.code.Start(no)
	b.code.Move(v.op, ir.K(0))
	b.code.Start(done)
	return v
}

// An arm is one side of ?:, whose conversion waits until the other's type is known.
type arm struct {
	value
	rest  emit.Block
	temps []*emit.Cleanup
}

func (b *conditionBuilder) conditional(e *ast.Cond) value {
	yes, no := b.code.NewBlock(), b.code.NewBlock()
	then := func() value { return b.exprs.expr(e.Then) }
	var sure certainty
	if e.Then == nil {
		tested := b.conv.scalar(b.exprs.expr(e.Cond))
		sure, then = b.test(tested, yes, no), func() value { return tested }
	} else {
		sure = b.condition(e.Cond, yes, no)
	}
	switch sure {
	case always:
		b.code.Start(yes)
		return then()
	case never:
		b.code.Start(no)
		return b.exprs.expr(e.Else)
	}
	return b.join(b.arm(yes, then), b.arm(no, func() value { return b.exprs.expr(e.Else) }))
}

func (b *conditionBuilder) arm(entry emit.Block, lower func() value) arm {
	mark := b.lifetimes.MarkTemps()
	b.code.Start(entry)
	a := arm{value: lower(), rest: b.code.NewBlock()}
	a.temps = b.lifetimes.TakeTemps(mark)
	b.code.Jump(a.rest)
	return a
}

// join converts the arms of ?: to one type, and merges them.
func (b *conditionBuilder) join(x, y arm) value {
	result := value{typ: b.commonType(x.value, y.value), op: b.code.NewReg()}
	addressable := x.isLValue() && y.isLValue() && x.bits == nil && y.bits == nil
	sameLValues := b.CPP && addressable && types.Same(x.typ, y.typ) && x.typ.Kind != types.Array
	result.place = sameLValues || result.typ.IsAggregate()
	if result.place && !sameLValues {
		result.expiring, result.temp = true, &emit.Cleanup{Local: b.code.NewLocal(nil, result.typ), Destroy: result.typ}
	}
	done, mark := b.code.NewBlock(), b.lifetimes.MarkTemps()
	for _, a := range []arm{x, y} {
		b.code.Start(a.rest)
		b.lifetimes.AddTemps(a.temps...)
		b.deliver(a.value, result)
		// A pointer may lead into the arm's temporaries, which other paths do not have to end.
		if result.typ.Kind == types.Pointer || sameLValues {
			b.lifetimes.TakeTemps(mark)
		}
		b.lifetimes.EndTemps(mark)
		b.code.Jump(done)
	}
	b.code.Start(done)
	if result.temp != nil {
		b.lifetimes.AddTemps(result.temp)
	}
	return result
}

func (b *conditionBuilder) deliver(v, result value) {
	switch {
	case v.typ.Kind == types.Void || result.typ.Kind == types.Void:
	case result.temp != nil:
		dst := b.objects.allocate(result.temp.Local, result.typ, ir.Operand{})
		b.inits.initialise(dst, v)
		b.code.Move(result.op, dst.op)
	case result.place:
		b.mem.changed(v)
		b.code.Move(result.op, v.op)
	default:
		b.code.Move(result.op, b.conv.convert(v, result.typ).op)
	}
}

func (b *conditionBuilder) commonType(x, y value) *types.Type {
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
func (b *conditionBuilder) effect(e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.Cond:
		if e.Then != nil {
			b.choice(e.Cond, func() { b.fullEffect(e.Then) }, func() { b.fullEffect(e.Else) })
			return
		}
	case *ast.Binary:
		if e.Op == token.Comma {
			b.budget.Enter()
			b.effect(e.X)
			b.effect(e.Y)
			b.budget.Leave()
			return
		}
	}
	discard(b.exprs.expr(e))
}

// fullEffect lowers an expression whose value is not used, and ends its temporaries.
func (b *conditionBuilder) fullEffect(e ast.Expr) {
	mark := b.lifetimes.MarkTemps()
	b.effect(e)
	b.lifetimes.EndTemps(mark)
}

// choice lowers an if and its else, which may be nil.
func (b *conditionBuilder) choice(cond ast.Expr, then, otherwise func()) {
	yes, next := b.code.NewBlock(), b.code.NewBlock()
	b.condition(cond, yes, next)
	b.code.Start(yes)
	then()
	if otherwise != nil {
		done := b.code.NewBlock()
		b.code.Jump(done)
		b.code.Start(next)
		otherwise()
		next = done
	}
	b.code.Start(next)
}

// assert ends the path unless cond holds, as a macro of that name most likely does.
func (b *conditionBuilder) assert(macro string, cond ast.Expr) {
	outer := b.assumed
	b.assumed = b.code.Assume(evidence.Macro, "'%s' stops the program if its condition is false", macro)
	b.choice(cond, func() {}, func() { b.code.Emit(ir.Instr{Op: ir.Abort}) })
	b.assumed = outer
}
