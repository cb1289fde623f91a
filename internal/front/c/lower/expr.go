package lower

import (
	"cmp"
	"math"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

func (b *builder) expr(e ast.Expr) value {
	if e == nil {
		return b.unknown(b.Unknown)
	}
	b.enter()
	outer := b.at
	b.at = e.Tokens()
	v := b.lowerExpr(e)
	v.node, b.at = e, outer
	b.leave()
	return v
}

func (b *builder) lowerExpr(e ast.Expr) value {
	switch e := e.(type) {
	case *ast.Name:
		return b.name(e)
	case *ast.IntLit:
		return number(int64(e.Value), b.literalType(e))
	case *ast.FloatLit:
		if e.Suffix == 'f' {
			return b.real(e.Value, b.Float)
		}
		return b.real(e.Value, b.Double)
	case *ast.StringLit:
		return b.stringLiteral(e)
	case *ast.Paren:
		return b.expr(e.X)
	case *ast.Unary:
		return b.unary(e)
	case *ast.Postfix:
		return b.step(e.Op, b.expr(e.X), true)
	case *ast.Binary:
		return b.binaryExpr(e)
	case *ast.Assign:
		y := b.expr(e.Y)
		return b.assign(e.Op, b.expr(e.X), y)
	case *ast.Cond:
		return b.conditional(e)
	case *ast.Call:
		return b.callExpr(e)
	case *ast.Index:
		return b.index(b.expr(e.X), b.expr(e.Index))
	case *ast.Member:
		return b.member(b.object(e), e)
	case *ast.Cast:
		return b.cast(b.expr(e.X), b.resolve(e.Type, b.scope), e.Keyword)
	case *ast.Construct:
		return b.constructExpr(e)
	case *ast.InitList:
		return value{typ: b.Unknown, list: true, parens: e.Parens, elems: b.exprs(e.Elems)}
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
		return b.newExpr(e)
	case *ast.Delete:
		return b.deleteExpr(e)
	case *ast.Throw:
		return b.throw(e)
	case *ast.Lambda:
		return b.lambda(e)
	case *ast.Fold:
		return b.fold(e)
	case *ast.CondDecl:
		b.variable(e.Var)
		return b.expr(e.Var.Name)
	}
	b.notUnderstood(e)
	return b.unknown(b.Unknown)
}

// exprIn lowers an expression that was written in another scope.
func (b *builder) exprIn(e ast.Expr, s *scope) value {
	outer := b.scope
	b.scope = s
	v := b.expr(e)
	b.scope = outer
	return v
}

func (b *builder) literalType(e *ast.IntLit) *types.Type {
	if e.Char {
		if b.cpp {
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

func (b *builder) stringLiteral(e *ast.StringLit) value {
	if e.Prefix != "" && e.Prefix != "u8" {
		return b.unknown(b.PointerTo(b.Lookup("wchar_t").WithConst(true)))
	}
	// A copy, so that the IR does not keep the tree and its tokens alive.
	v := b.text(new(e.Value))
	if e.Suffix == "s" {
		return b.materialise(v, b.namedType(stdName("string"), b.root))
	}
	return v
}

func stdName(name string) *ast.Name {
	return &ast.Name{Global: true, Scope: []ast.NamePart{{Ident: "std"}}, NamePart: ast.NamePart{Ident: name}}
}

func (b *builder) text(text *source.Text) value {
	t := types.ArrayOf(b.Char.WithConst(b.cpp), int64(len(text.Bytes))+1)
	return value{typ: t, op: b.compute(ir.Instr{Op: ir.String, Text: text}), place: true}
}

func (b *builder) name(n *ast.Name) value {
	e := b.lookupName(n, b.scope)
	if e == nil {
		return b.predefined(n)
	}
	if e.kind == functionEntity {
		return b.functionValue(&callee{funcs: e.funcs, name: n, scope: b.scope})
	}
	if e = b.applyArgs(e, n.Args, b.scope); e == nil {
		return b.unknown(b.Unknown)
	}
	return b.entityValue(e, n.Ident)
}

func (b *builder) entityValue(e *entity, name string) value {
	var v value
	switch {
	case e.kind == constantEntity && e.known:
		return number(e.k, e.typ)
	case e.kind == localEntity && b.dry:
		v = value{typ: e.typ, place: true, size: e.local.size}
	case e.kind == localEntity && e.local.owner == b.out:
		v = b.localPlace(e.local.index, e.typ)
		v.size = e.local.size
	case e.kind == localEntity && e.known:
		return number(e.k, e.typ)
	case e.kind == globalEntity:
		v = b.globalPlace(e.global)
		v.name = name
		v = b.follow(v)
		v.k, v.known = b.constantOf(e.global)
		return v
	case e.kind == fieldEntity:
		v = b.field(b.implicitObject(e.class), e)
	default:
		return b.unknown(cmp.Or(e.typ, b.Unknown))
	}
	v.name = name
	v = b.follow(v)
	v.known, v.k = e.known, e.k
	return v
}

func (b *builder) generic(e *ast.Generic) value {
	t := b.Decay(b.probe(e.X).typ)
	var chosen ast.Expr
	for i, option := range e.Types {
		if option == nil && chosen == nil || option != nil && types.Same(b.resolve(option, b.scope), t) {
			chosen = e.Values[i]
		}
	}
	if isOpaque(t) {
		chosen = nil
	}
	return b.expr(chosen)
}

func (b *builder) stmtExpr(e *ast.StmtExpr) value {
	result := b.void()
	b.scoped(e, func() {
		for i, s := range e.Body.Stmts {
			last, ok := s.(*ast.ExprStmt)
			if !ok || i < len(e.Body.Stmts)-1 {
				b.stmt(s)
				continue
			}
			if result = b.rvalue(b.expr(last.X)); result.place {
				result = b.materialise(result, result.typ)
			}
		}
	})
	return result
}

func (b *builder) throw(e *ast.Throw) value {
	abort, mark := ir.Instr{Op: ir.Abort}, len(b.temps)
	if e.X != nil {
		abort.Args = []ir.Operand{b.rvalue(b.expr(e.X)).op}
	}
	b.emit(abort)
	b.temps = b.temps[:mark]
	return b.void()
}
