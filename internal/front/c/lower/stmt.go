package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/host/ir"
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
		b.gotos = append(b.gotos, pendingGoto{exit: *b.exitTo(via), stmt: s})
		b.jump(via)
	case *ast.Return:
		b.returnStmt(s)
	case *ast.Try:
		b.tryStmt(s)
	default:
		b.notUnderstood(s)
	}
}

// exitTo returns an exit at which the variables of this point are live.
func (b *builder) exitTo(to block) *exit { return &exit{block: to, live: b.live} }

// here starts a block that can be jumped to.
func (b *builder) here() *exit {
	label := b.exitTo(b.newBlock())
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

func (b *builder) switchStmt(s *ast.Switch) {
	b.stmt(s.Init)
	mark := len(b.temps)
	chosen := b.scalar(b.expr(s.Cond))
	b.endTemps(mark)

	var cases []switchCase
	outerCases, breakTo := b.cases, b.breakTo
	dispatch, done := b.newBlock(), b.exitTo(b.newBlock())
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
