package lower

import (
	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/cfront/types"
	"github.com/cllint/cllint/internal/ir"
)

// An exit is a place that break, continue, goto or a switch jumps to.
type exit struct {
	block block
	live  *cleanup
}

// A pendingGoto waits for the end of the function, when every label is known.
type pendingGoto struct {
	exit // the block that is to make the jump, and what is live in it
	stmt *ast.Goto
}

type switchCase struct {
	exit
	label *ast.Case
}

func (b *builder) stmt(s ast.Stmt) {
	if s == nil {
		return
	}
	b.enter()
	defer b.leave()
	defer b.dropValues(len(b.values))
	b.at = s.Tokens()
	switch s := s.(type) {
	case *ast.Empty:
	case *ast.ExprStmt:
		b.fullEffect(s.X)
	case *ast.DeclStmt:
		b.declStmt(s)
	case *ast.Block:
		b.scoped(s, func() {
			for _, inner := range s.Stmts {
				b.stmt(inner)
			}
		})
	case *ast.If:
		b.scoped(s, func() { b.ifStmt(s) })
	case *ast.Switch:
		b.scoped(s, func() { b.switchStmt(s) })
	case *ast.Case:
		if b.cases != nil {
			*b.cases = append(*b.cases, switchCase{exit: *b.here(), label: s})
		}
	case *ast.While:
		b.loop(s, b.testOf(s.Cond), func() { b.stmt(s.Body) }, nil)
	case *ast.Do:
		b.doStmt(s)
	case *ast.For:
		b.scoped(s, func() { b.forStmt(s) })
	case *ast.RangeFor:
		b.scoped(s, func() { b.rangeFor(s) })
	case *ast.MacroLoop:
		b.macroLoop(s)
	case *ast.Break:
		b.leaveTo(b.breakTo)
	case *ast.Continue:
		b.leaveTo(b.continueTo)
	case *ast.Label:
		if b.labels == nil {
			b.labels = map[string]*exit{}
		}
		b.labels[s.Name] = b.here()
	case *ast.Goto:
		via := b.newBlock()
		b.gotos = append(b.gotos, pendingGoto{exit{via, b.live}, s})
		b.jump(via)
	case *ast.Return:
		b.returnStmt(s)
	case *ast.Try:
		b.tryStmt(s)
	default:
		b.notUnderstood(s)
	}
}

// here starts a block that can be jumped to.
func (b *builder) here() *exit {
	label := &exit{b.newBlock(), b.live}
	b.start(label.block)
	return label
}

func (b *builder) leaveTo(to *exit) {
	if to != nil {
		b.transfer(b.live, to)
	}
}

func (b *builder) resolveGotos() {
	for _, jump := range b.gotos {
		b.at = jump.stmt.Range
		b.start(jump.block)
		if label := b.labels[jump.stmt.Label]; label != nil {
			b.transfer(jump.live, label)
		} else {
			b.emit(ir.Instr{Op: ir.Abort})
		}
	}
}

// nested lowers a statement that is a scope even without braces.
func (b *builder) nested(s ast.Stmt) {
	if _, declares := s.(*ast.DeclStmt); declares {
		b.scoped(s, func() { b.stmt(s) })
	} else {
		b.stmt(s)
	}
}

func (b *builder) ifStmt(s *ast.If) {
	b.stmt(s.Init)
	if s.Constexpr {
		switch v := b.probe(s.Cond); {
		case v.known && v.k != 0:
			b.nested(s.Then)
			return
		case v.known:
			b.nested(s.Else)
			return
		case !b.scope.library:
			b.undecided(s)
			return
		}
	}
	var otherwise func()
	if s.Else != nil {
		otherwise = func() { b.nested(s.Else) }
	}
	b.choice(s.Cond, func() { b.nested(s.Then) }, otherwise)
}

// undecided lowers an if constexpr whose condition is not known. One of its arms
// is wrong for this instance, so nothing jumps to either.
func (b *builder) undecided(s *ast.If) {
	if b.fn != nil && b.fn.sig.deduce {
		b.fn.sig.deduce, b.fn.sig.typ.Elem = false, b.Unknown
	}
	touched := b.variablesIn(s.Range)
	if b.self.typ != nil {
		touched = append(touched, b.self)
	}
	b.emit(ir.Instr{Op: ir.Havoc, Args: b.exposed(touched)})
	done := b.newBlock()
	for _, arm := range []ast.Stmt{s.Then, s.Else} {
		b.jump(done)
		b.start(b.newBlock())
		b.nested(arm)
	}
	b.start(done)
}

func (b *builder) testOf(cond ast.Expr) func(yes, no block) {
	return func(yes, no block) {
		if cond != nil {
			b.condition(cond, yes, no)
		}
	}
}

// loop lowers a loop that tests first. The test may declare a variable, and next may be nil.
func (b *builder) loop(n ast.Node, test func(yes, no block), body, next func()) {
	breakTo, continueTo := b.breakTo, b.continueTo
	top, round, ended, step := b.newBlock(), b.newBlock(), b.newBlock(), b.newBlock()
	done := &exit{b.newBlock(), b.live}
	b.start(top)
	var tested *cleanup
	b.scoped(n, func() {
		test(round, ended)
		tested = b.live
		b.breakTo, b.continueTo = done, &exit{step, b.live}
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
	b.breakTo, b.continueTo = &exit{b.newBlock(), b.live}, &exit{b.newBlock(), b.live}
	b.nested(s.Body)
	b.start(b.continueTo.block)
	b.condition(s.Cond, top.block, b.breakTo.block)
	b.start(b.breakTo.block)
	b.breakTo, b.continueTo = breakTo, continueTo
}

func (b *builder) macroLoop(s *ast.MacroLoop) {
	b.loop(s, func(yes, no block) {
		b.notUnderstood(s.Head)
		b.branch(b.unknown(b.Int).op, yes, no)
	}, func() { b.stmt(s.Body) }, nil)
}

func (b *builder) switchStmt(s *ast.Switch) {
	b.stmt(s.Init)
	mark := len(b.temps)
	chosen := b.scalar(b.expr(s.Cond))
	b.endTemps(mark)

	var cases []switchCase
	outerCases, breakTo := b.cases, b.breakTo
	dispatch, done := b.newBlock(), &exit{b.newBlock(), b.live}
	b.jump(dispatch)
	b.cases, b.breakTo = &cases, done
	b.nested(s.Body)
	b.jump(done.block)
	b.cases, b.breakTo = outerCases, breakTo

	b.start(dispatch)
	otherwise := done
	for _, c := range cases {
		if c.label.Value == nil {
			otherwise = &c.exit
			continue
		}
		yes, no := b.newBlock(), b.newBlock()
		b.at = c.label.Range
		b.testCase(chosen, c.label, yes, no)
		b.start(yes)
		b.leaveTo(&c.exit)
		b.start(no)
	}
	b.leaveTo(otherwise)
	b.start(done.block)
}

func (b *builder) testCase(chosen value, label *ast.Case, yes, no block) {
	first := b.scalar(b.expr(label.Value))
	if label.Upto == nil {
		b.test(b.arithmetic(token.Eq, chosen, first), yes, no)
		return
	}
	above := b.newBlock()
	b.test(b.arithmetic(token.LessEq, first, chosen), above, no)
	b.start(above)
	b.test(b.arithmetic(token.LessEq, chosen, b.scalar(b.expr(label.Upto))), yes, no)
}

// tryStmt lowers handlers as blocks that nothing jumps to, since a throw ends its path.
func (b *builder) tryStmt(s *ast.Try) {
	done := b.newBlock()
	b.stmt(s.Body)
	for _, catch := range s.Catches {
		b.jump(done)
		b.start(b.newBlock())
		b.scoped(catch.Body, func() {
			if param := catch.Param; param != nil && param.Name != nil {
				caught := b.RefTo(b.resolve(param.Type, b.scope), false)
				b.define(param.Name, caught, b.unknown(caught))
			}
			b.stmt(catch.Body)
		})
	}
	b.start(done)
}

func (b *builder) rangeFor(s *ast.RangeFor) {
	b.stmt(s.Init)
	mark := len(b.temps)
	first, last := b.rangeOf(b.expr(s.Over))
	if first.typ == nil {
		b.keepTemps(mark)
		b.loop(s, func(yes, no block) { b.branch(b.unknown(b.Int).op, yes, no) }, func() {
			b.defineAs(s.Var, b.unknown(b.RefTo(b.Unknown, false)))
			b.stmt(s.Body)
		}, nil)
		return
	}
	b.keepTemps(mark)
	cursor, end := b.hidden(first), b.hidden(last)
	name := unparen(s.Over).Source()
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
