package lower

import (
	"math"
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// An exprBuilder lowers expressions, and hands most kinds to the part that knows them.
type exprBuilder struct {
	*types.Universe
	budget     *budget.Budget
	code       *emit.Code
	lifetimes  *emit.Lifetimes
	classes    *sema.Classes
	names      *sema.Names
	resolver   *sema.Resolver
	signatures *sema.Signatures
	decls      *sema.Declarations
	overloads  *sema.Overloads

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
	vars    *variableBuilder
	stmts   *statementBuilder
}

// peek finds the type and any constant value of an expression in the current function, without emitting it.
func (b *exprBuilder) peek(e ast.Expr) value { return b.unit.dryRun(e, b.frame.scope, b.frame.self) }

func (b *exprBuilder) expr(e ast.Expr) value {
	if e == nil {
		return b.mem.unknown(b.Unknown)
	}
	b.budget.Enter()
	outer := b.code.At
	b.code.At = e.Tokens()
	v := b.lowerExpr(e)
	v.node, b.code.At = e, outer
	b.budget.Leave()
	return v
}

func (b *exprBuilder) lowerExpr(e ast.Expr) value {
	switch e := e.(type) {
	case *ast.Name:
		return b.idents.name(e)
	case *ast.IntLit:
		return number(int64(e.Value), b.literalType(e))
	case *ast.FloatLit:
		if e.Suffix == 'f' {
			return b.mem.real(e.Value, b.Float)
		}
		return b.mem.real(e.Value, b.Double)
	case *ast.StringLit:
		return b.stringLiteral(e)
	case *ast.Paren:
		return b.expr(e.X)
	case *ast.Unary:
		return b.ops.unary(e)
	case *ast.Postfix:
		return b.ops.step(e.Op, b.expr(e.X), true)
	case *ast.Binary:
		return b.ops.binaryExpr(e)
	case *ast.Assign:
		y := b.expr(e.Y)
		return b.ops.assign(e.Op, b.expr(e.X), y)
	case *ast.Cond:
		return b.conds.conditional(e)
	case *ast.Call:
		return b.calls.callExpr(e)
	case *ast.Index:
		return b.ops.index(b.expr(e.X), b.expr(e.Index))
	case *ast.Member:
		return b.member(b.object(e), e)
	case *ast.Cast:
		return b.conv.cast(b.expr(e.X), b.resolver.Resolve(e.Type, b.frame.scope), e.Keyword)
	case *ast.Construct:
		return b.inits.constructExpr(e)
	case *ast.InitList:
		return value{
			typ: b.Unknown, list: true, parens: e.Parens, elems: b.list(e.Elems),
			partial: !e.Parens && slices.ContainsFunc(e.Elems, isHole),
		}
	case *ast.Designated:
		return b.expr(e.Value)
	case *ast.Sizeof:
		return b.sizeofExpr(e)
	case *ast.Builtin:
		return b.builtinExpr(e)
	case *ast.Generic:
		return b.generic(e)
	case *ast.StmtExpr:
		return b.stmtExpr(e)
	case *ast.New:
		return b.objects.newExpr(e)
	case *ast.Delete:
		return b.objects.deleteExpr(e)
	case *ast.Throw:
		return b.throw(e)
	case *ast.Lambda:
		return b.lambda(e)
	case *ast.Fold:
		return b.fold(e)
	case *ast.CondDecl:
		b.vars.variable(e.Var)
		return b.expr(e.Var.Name)
	}
	b.idents.notUnderstood(e)
	return b.mem.unknown(b.Unknown)
}

// exprIn lowers an expression that was written in another scope.
func (b *exprBuilder) exprIn(e ast.Expr, s *sema.Scope) value {
	outer := b.frame.scope
	b.frame.scope = s
	v := b.expr(e)
	b.frame.scope = outer
	return v
}

func (b *exprBuilder) literalType(e *ast.IntLit) *types.Type {
	if e.Char {
		if b.CPP {
			return b.Char
		}
		return b.Int
	}
	if e.Longs == 0 && !e.Unsigned && e.Value <= math.MaxInt32 {
		return b.Int
	}
	for _, name := range []string{"int", "long", "long long"}[min(e.Longs, 2):] {
		t := b.Lookup(name)
		bits := 8 * t.Stride()
		if !e.Unsigned && e.Value>>(bits-1) == 0 {
			return t
		}
		if (e.Unsigned || !e.Decimal) && e.Value>>bits == 0 {
			return b.Lookup("unsigned " + name)
		}
	}
	return b.Lookup("unsigned long long")
}

func (b *exprBuilder) stringLiteral(e *ast.StringLit) value {
	if e.Prefix != "" && e.Prefix != "u8" {
		return b.mem.unknown(b.PointerTo(b.Lookup("wchar_t").WithConst(true)))
	}
	// A copy, so that the IR does not keep the tree and its tokens alive.
	v := b.mem.text(new(e.Value))
	if e.Suffix == "s" {
		return b.conv.materialise(v, b.resolver.NamedType(sema.StdName("string"), b.unit.sema.Root))
	}
	return v
}

func (b *exprBuilder) generic(e *ast.Generic) value {
	t := b.Decay(b.peek(e.X).typ)
	var chosen ast.Expr
	for i, option := range e.Types {
		if option == nil && chosen == nil || option != nil && types.Same(b.resolver.Resolve(option, b.frame.scope), t) {
			chosen = e.Values[i]
		}
	}
	if sema.IsOpaque(t) {
		chosen = nil
	}
	return b.expr(chosen)
}

func (b *exprBuilder) stmtExpr(e *ast.StmtExpr) value {
	result := b.mem.void()
	b.stmts.scoped(e, func() {
		for i, s := range e.Body.Stmts {
			last, ok := s.(*ast.ExprStmt)
			if !ok || i < len(e.Body.Stmts)-1 {
				b.stmts.stmt(s)
				continue
			}
			if result = b.conv.rvalue(b.expr(last.X)); result.place {
				result = b.conv.materialise(result, result.typ)
			}
		}
	})
	return result
}

func (b *exprBuilder) throw(e *ast.Throw) value {
	abort, mark := ir.Instr{Op: ir.Abort}, b.lifetimes.MarkTemps()
	if e.X != nil {
		abort.Args = []ir.Operand{b.conv.rvalue(b.expr(e.X)).op}
	}
	b.code.Emit(abort)
	b.lifetimes.TakeTemps(mark)
	return b.mem.void()
}
