package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// loop lowers a loop that tests first. The test may declare a variable, and next may be nil.
func (b *builder) loop(n ast.Node, test func(yes, no block), body, next func()) {
	breakTo, continueTo := b.breakTo, b.continueTo
	top, round, ended, step := b.newBlock(), b.newBlock(), b.newBlock(), b.newBlock()
	done := b.exitTo(b.newBlock())
	b.start(top)
	var tested *cleanup
	b.scoped(n, func() {
		test(round, ended)
		tested = b.live
		b.breakTo, b.continueTo = done, b.exitTo(step)
		b.start(round)
		b.scoped(n, body)
		b.start(step)
		if next != nil {
			next()
		}
	})
	b.jump(top)
	b.start(ended)
	b.transfer(tested, done)
	b.start(done.block)
	b.breakTo, b.continueTo = breakTo, continueTo
}

// either goes to one of two blocks, for a reason that is not known.
func (b *builder) either(yes, no block) { b.branch(b.unknown(b.Int).op, yes, no) }

func (b *builder) testOf(cond ast.Expr) func(yes, no block) {
	return func(yes, no block) {
		if cond != nil {
			b.condition(cond, yes, no)
		}
	}
}

func (b *builder) forStmt(s *ast.For) {
	b.stmt(s.Init)
	b.loop(s, b.testOf(s.Cond), func() { b.stmt(s.Body) }, func() {
		if s.Post != nil {
			b.fullEffect(s.Post)
		}
	})
}

func (b *builder) doStmt(s *ast.Do) {
	breakTo, continueTo := b.breakTo, b.continueTo
	top := b.here()
	b.breakTo, b.continueTo = b.exitTo(b.newBlock()), b.exitTo(b.newBlock())
	b.nested(s.Body)
	b.start(b.continueTo.block)
	b.condition(s.Cond, top.block, b.breakTo.block)
	b.start(b.breakTo.block)
	b.breakTo, b.continueTo = breakTo, continueTo
}

func (b *builder) macroLoop(s *ast.MacroLoop) {
	b.loop(s, func(yes, no block) {
		b.notUnderstood(s.Head)
		b.either(yes, no)
	}, func() { b.stmt(s.Body) }, nil)
}

func (b *builder) rangeFor(s *ast.RangeFor) {
	b.stmt(s.Init)
	mark := len(b.temps)
	first, last := b.rangeOf(b.expr(s.Over))
	b.keepTemps(mark)
	if first.typ == nil {
		b.loop(s, b.either, func() {
			b.defineAs(s.Var, b.unknownPlace(b.Unknown))
			b.stmt(s.Body)
		}, nil)
		return
	}
	cursor, end := b.hidden(first), b.hidden(last)
	name := ast.Unparen(s.Over).Source()
	b.loop(s, func(yes, no block) {
		op, mark := token.NotEq, len(b.temps)
		if cursor.typ.Kind == types.Pointer {
			op = token.Less
		}
		more := b.truth(b.binary(op, cursor, end))
		b.endTemps(mark)
		b.test(more, yes, no)
	}, func() {
		mark := len(b.temps)
		element := b.dereference(cursor)
		element.name, element.node = name, s.Over
		b.keepTemps(mark)
		b.defineAs(s.Var, element)
		b.stmt(s.Body)
	}, func() {
		mark := len(b.temps)
		b.step(token.Inc, cursor, false)
		b.endTemps(mark)
	})
}

// rangeOf returns the iterators of a range, or zero values if they are not known.
func (b *builder) rangeOf(over value) (first, last value) {
	if over.list && len(over.elems) > 0 {
		elem := b.Decay(over.elems[0].typ).WithConst(false)
		over = b.materialise(over, types.ArrayOf(elem, int64(len(over.elems))))
	}
	if over.typ.Kind == types.Array && over.typ.Len >= 0 {
		first = b.rvalue(over)
		return first, b.advance(ir.Add, first, number(over.typ.Len, b.SizeT))
	}
	first, hasBegin := b.callMethod(over, "begin")
	last, hasEnd := b.callMethod(over, "end")
	if !hasBegin || !hasEnd {
		b.forget(over)
		return value{}, value{}
	}
	return first, last
}

// hidden returns an unnamed variable that is initialised with v.
func (b *builder) hidden(v value) value {
	_, dst := b.newVariable(nil, v.typ.WithConst(false), ir.Operand{})
	b.initialise(dst, v)
	b.live.destroy = dst.typ
	return dst
}
