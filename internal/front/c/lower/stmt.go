package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A statementBuilder lowers statements.
type statementBuilder struct {
	*types.Universe
	budget    *budget.Budget
	code      *emit.Code
	lifetimes *emit.Lifetimes
	jumps     *emit.Jumps
	classes   *sema.Classes
	names     *sema.Names
	resolver  *sema.Resolver
	templates *sema.Templates

	unit    *unitBuilder
	frame   *frame
	arena   *valueArena
	mem     *memoryBuilder
	scalars *scalarBuilder
	conv    *conversionBuilder
	calls   *callBuilder
	objects *objectBuilder
	inits   *initBuilder
	ops     *operatorBuilder
	idents  *nameBuilder
	conds   *conditionBuilder
	exprs   *exprBuilder
	vars    *variableBuilder
}

// scoped lowers body in a scope of its own, which ends with the last token of n.
func (b *statementBuilder) scoped(n ast.Node, body func()) {
	scope, live := b.frame.scope, b.lifetimes.Innermost()
	b.frame.scope = scope.Child()
	body()
	b.code.At = closing(n)
	b.lifetimes.EndScope(live)
	b.frame.scope = scope
}

func (b *statementBuilder) stmt(s ast.Stmt) {
	if s == nil {
		return
	}
	b.budget.Enter()
	defer b.budget.Leave()
	defer b.arena.dropValues(b.arena.markValues())
	b.code.At = s.Tokens()
	b.directed(s, b.unit.openMP.before(s.First()))
}

// plain lowers a statement without the OpenMP directives before it.
func (b *statementBuilder) plain(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.Empty:
	case *ast.ExprStmt:
		b.conds.fullEffect(s.X)
	case *ast.DeclStmt:
		b.vars.declStmt(s)
	case *ast.Block:
		b.scoped(s, func() {
			for _, inner := range s.Stmts {
				b.stmt(inner)
			}
			b.endBlock(s)
		})
	case *ast.If:
		b.scoped(s, func() { b.ifStmt(s) })
	case *ast.Switch:
		b.scoped(s, func() { b.switchStmt(s) })
	case *ast.Case:
		b.jumps.AddCase(s)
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
		b.jumps.Break()
	case *ast.Continue:
		b.jumps.Continue()
	case *ast.Label:
		b.jumps.AddLabel(s.Name)
	case *ast.Goto:
		b.jumps.Goto(s)
	case *ast.Return:
		b.returnStmt(s)
	case *ast.Try:
		b.tryStmt(s)
	default:
		if s.First().Kind == token.Hole {
			b.idents.missingStatements()
		}
		b.idents.notUnderstood(s)
	}
}

// nested lowers a statement that is a scope even without braces.
func (b *statementBuilder) nested(s ast.Stmt) {
	if _, declares := s.(*ast.DeclStmt); declares {
		b.scoped(s, func() { b.stmt(s) })
	} else {
		b.stmt(s)
	}
}

func (b *statementBuilder) ifStmt(s *ast.If) {
	b.stmt(s.Init)
	if b.testsUnknownType(s.Cond) {
		b.undecided(s)
		return
	}
	if s.Constexpr {
		switch v := b.exprs.peek(s.Cond); {
		case v.known && v.k != 0:
			b.nested(s.Then)
			return
		case v.known:
			b.nested(s.Else)
			return
		case !b.frame.scope.Library:
			b.undecided(s)
			return
		}
	}
	var otherwise func()
	if s.Else != nil {
		otherwise = func() { b.nested(s.Else) }
	}
	b.conds.choice(s.Cond, func() { b.nested(s.Then) }, otherwise)
}

// testsUnknownType reports whether a condition is about types alone, one of which is not known. Traits
// such as is_same take that for a type like no other, which is no answer for the real one.
func (b *statementBuilder) testsUnknownType(cond ast.Expr) bool {
	if !b.CPP || b.frame.scope.Library {
		return false
	}
	var unknown *types.Type
	for name := range cond.Tokens().Idents() {
		switch e := b.names.Lookup(name, b.frame.scope); {
		case e == nil:
		case e.IsVariable() && !e.Known || e.Kind == sema.FunctionEntity:
			return false
		case e.Kind == sema.TypeEntity && sema.IsOpaque(e.Type):
			unknown = e.Type
		}
	}
	return unknown != nil && (unknown.Dependent || b.exprs.peek(cond).known)
}

// undecided lowers an if that the compiler decides, in a way that is not known. One of its arms
// is wrong for this instance, so nothing jumps to either.
func (b *statementBuilder) undecided(s *ast.If) {
	if b.frame.fn != nil && b.frame.fn.Sig.Deduce {
		b.frame.fn.Sig.Deduce, b.frame.fn.Sig.Type.Elem = false, b.Unknown
	}
	b.idents.havoc(s.Idents())
	done := b.code.NewBlock()
	for _, arm := range []ast.Stmt{s.Then, s.Else} {
		b.code.Jump(done)
		b.code.Start(b.code.NewBlock())
		b.nested(arm)
	}
	b.code.Start(done)
}

func (b *statementBuilder) switchStmt(s *ast.Switch) {
	b.stmt(s.Init)
	mark := b.lifetimes.MarkTemps()
	chosen := b.conv.scalar(b.exprs.expr(s.Cond))
	b.lifetimes.EndTemps(mark)

	dispatch, done := b.code.NewBlock(), b.jumps.TargetAt(b.code.NewBlock())
	b.code.Jump(dispatch)
	cases := b.jumps.InSwitch(done, func() { b.nested(s.Body) })
	b.code.Jump(done.Block)

	b.code.Start(dispatch)
	otherwise := done
	for _, c := range cases {
		if c.Label.Value == nil {
			otherwise = c.Target
			continue
		}
		yes, no := b.code.NewBlock(), b.code.NewBlock()
		b.code.At = c.Label.Range
		b.testCase(chosen, c.Label, yes, no)
		b.code.Start(yes)
		b.jumps.LeaveTo(c.Target)
		b.code.Start(no)
	}
	b.jumps.LeaveTo(otherwise)
	b.code.Start(done.Block)
}

func (b *statementBuilder) testCase(chosen value, label *ast.Case, yes, no emit.Block) {
	first := b.conv.scalar(b.exprs.expr(label.Value))
	if label.Upto == nil {
		b.conds.test(b.scalars.arithmetic(token.Eq, chosen, first), yes, no)
		return
	}
	above := b.code.NewBlock()
	b.conds.test(b.scalars.arithmetic(token.LessEq, first, chosen), above, no)
	b.code.Start(above)
	b.conds.test(b.scalars.arithmetic(token.LessEq, chosen, b.conv.scalar(b.exprs.expr(label.Upto))), yes, no)
}

// tryStmt lowers handlers as blocks that nothing jumps to, since a throw ends its path.
func (b *statementBuilder) tryStmt(s *ast.Try) {
	done := b.code.NewBlock()
	b.stmt(s.Body)
	for _, catch := range s.Catches {
		b.code.Jump(done)
		b.code.Start(b.code.NewBlock())
		b.scoped(catch.Body, func() {
			if param := catch.Param; param != nil && param.Name != nil {
				caught := b.RefTo(b.resolver.Resolve(param.Type, b.frame.scope), false)
				b.vars.define(param.Name, caught, b.mem.unknown(caught))
			}
			b.stmt(catch.Body)
		})
	}
	b.code.Start(done)
}
