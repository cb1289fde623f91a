package lower

import (
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// loop lowers a loop that tests first. The test may declare a variable, and next may be nil.
func (b *statementBuilder) loop(n ast.Node, test func(yes, no emit.Block), body, next func()) {
	top, round, ended, step := b.code.NewBlock(), b.code.NewBlock(), b.code.NewBlock(), b.code.NewBlock()
	done := b.jumps.TargetAt(b.code.NewBlock())
	b.code.Start(top)
	var tested *emit.Cleanup
	b.scoped(n, func() {
		test(round, ended)
		tested = b.lifetimes.Innermost()
		b.code.Start(round)
		b.jumps.InLoop(done, b.jumps.TargetAt(step), func() { b.scoped(n, body) })
		b.code.Start(step)
		if next != nil {
			next()
		}
	})
	b.code.Jump(top)
	b.code.Start(ended)
	b.lifetimes.Transfer(tested, done)
	b.code.Start(done.Block)
}

// either goes to one of two blocks, for a reason that is not known.
func (b *statementBuilder) either(yes, no emit.Block) {
	b.code.Branch(b.mem.unknown(b.Int).op, yes, no)
}

func (b *statementBuilder) testOf(cond ast.Expr) func(yes, no emit.Block) {
	return func(yes, no emit.Block) {
		if cond != nil {
			b.conds.condition(cond, yes, no)
		}
	}
}

func (b *statementBuilder) forStmt(s *ast.For) {
	b.stmt(s.Init)
	b.loop(s, b.testOf(s.Cond), func() { b.stmt(s.Body) }, func() {
		if s.Post != nil {
			b.conds.fullEffect(s.Post)
		}
	})
}

func (b *statementBuilder) doStmt(s *ast.Do) {
	top := b.jumps.Here()
	done, test := b.jumps.TargetAt(b.code.NewBlock()), b.jumps.TargetAt(b.code.NewBlock())
	b.jumps.InLoop(done, test, func() { b.nested(s.Body) })
	b.code.Start(test.Block)
	b.conds.condition(s.Cond, top.Block, done.Block)
	b.code.Start(done.Block)
}

func (b *statementBuilder) macroLoop(s *ast.MacroLoop) {
	b.loop(s, func(yes, no emit.Block) {
		b.idents.notUnderstood(s.Head)
		guess := b.code.Assume(evidence.Macro, "'%s' is the head of a loop", s.First().Text)
		b.code.Branch(b.code.RestOn(guess, b.mem.unknown(b.Int).op), yes, no)
	}, func() { b.stmt(s.Body) }, nil)
}

func (b *statementBuilder) rangeFor(s *ast.RangeFor) {
	b.stmt(s.Init)
	mark := b.lifetimes.MarkTemps()
	first, last := b.rangeOf(b.exprs.expr(s.Over))
	b.lifetimes.KeepTemps(mark)
	if first.typ == nil {
		b.loop(s, b.either, func() {
			b.vars.defineAs(s.Var, b.mem.unknownPlace(b.Unknown))
			b.stmt(s.Body)
		}, nil)
		return
	}
	cursor, end := b.hiddenVariable(first), b.hiddenVariable(last)
	name := ast.Unparen(s.Over).Source()
	b.loop(s, func(yes, no emit.Block) {
		op, mark := token.NotEq, b.lifetimes.MarkTemps()
		if cursor.typ.Kind == types.Pointer {
			op = token.Less
		}
		more := b.conv.truth(b.ops.binary(op, cursor, end))
		b.lifetimes.EndTemps(mark)
		b.conds.test(more, yes, no)
	}, func() {
		mark := b.lifetimes.MarkTemps()
		element := b.ops.dereference(cursor)
		element.name, element.node = name, s.Over
		b.lifetimes.KeepTemps(mark)
		b.vars.defineAs(s.Var, element)
		b.stmt(s.Body)
	}, func() {
		mark := b.lifetimes.MarkTemps()
		b.ops.step(token.Inc, cursor, false)
		b.lifetimes.EndTemps(mark)
	})
}

// rangeOf returns the iterators of a range, or zero values if they are not known.
func (b *statementBuilder) rangeOf(over value) (first, last value) {
	if over.list && len(over.elems) > 0 {
		elem := b.Decay(over.elems[0].typ).WithConst(false)
		over = b.conv.materialise(over, types.ArrayOf(elem, int64(len(over.elems))))
	}
	if over.typ.Kind == types.Array && over.typ.Len >= 0 {
		first = b.conv.rvalue(over)
		return first, b.mem.advance(ir.Add, first, number(over.typ.Len, b.SizeT))
	}
	first, hasBegin := b.calls.callMethod(over, "begin")
	last, hasEnd := b.calls.callMethod(over, "end")
	if !hasBegin || !hasEnd {
		b.mem.invalidate(over)
		return value{}, value{}
	}
	return first, last
}

// hiddenVariable returns an unnamed variable that is initialised with v.
func (b *statementBuilder) hiddenVariable(v value) value {
	_, dst := b.objects.newVariable(nil, v.typ.WithConst(false), ir.Operand{})
	b.inits.initialise(dst, v)
	b.lifetimes.Innermost().Destroy = dst.typ
	return dst
}
