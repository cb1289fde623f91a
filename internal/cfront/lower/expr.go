package lower

import (
	"cmp"
	"math"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/library"
	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/cfront/types"
	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/source"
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

// notUnderstood stands for code that may do anything to the variables it names.
func (b *builder) notUnderstood(n ast.Node) {
	gap := ""
	if b.holdsOpenCL(n.Tokens()) {
		gap = "this code was not understood"
		if bad, ok := n.(*ast.Bad); ok && bad.Reason != "" {
			gap += ": " + bad.Reason
		}
	}
	b.emit(ir.Instr{Op: ir.Havoc, Name: gap, Args: b.exposed(b.variablesIn(n.Tokens()))})
}

// variablesIn returns the variables that tokens name, but for constant numbers.
func (b *builder) variablesIn(tokens token.Range) []value {
	var named []value
	seen := map[*entity]bool{}
	for name := range tokens.Idents() {
		found := b.lookup(name, b.scope)
		if found == nil {
			continue
		}
		for _, e := range append([]*entity{found}, found.pack...) {
			if !seen[e] && e.isVariable() && (!e.typ.Const || !e.typ.IsNumber()) {
				seen[e] = true
				named = append(named, b.entityValue(e, name))
			}
		}
	}
	return named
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

// predefined lowers a name that has no declaration.
func (b *builder) predefined(n *ast.Name) value {
	switch n.Ident {
	case "true", "false":
		return b.boolean(n.Ident == "true")
	case "nullptr", "__null", "NULL":
		return number(0, b.Null)
	case "this":
		if b.self.typ != nil {
			return b.addressOf(b.implicitObject(nil))
		}
	case "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__":
		return b.text(&source.Text{Bytes: b.out.Display})
	case library.ThreadsCooperateName:
		return b.boolean(b.threadsCooperate())
	case "stdin", "stdout", "stderr":
		return b.unknown(b.PointerTo(types.NewOpaque("FILE").WithConst(true)))
	}
	if c := clapi.LookupConstant(n.Ident); c != nil {
		if c.Real != 0 {
			return b.real(c.Real, b.realConstantType(c.Name))
		}
		v := number(c.Value, b.typeOfNumber(c.Value))
		if c.Name == "CL_ULONG_MAX" {
			v.typ = b.Lookup("cl_ulong")
		}
		v.op = b.compute(ir.Instr{Op: ir.Move, A: v.op, Name: c.Name})
		return v
	}
	if k, ok := libcConstant(n.Ident); ok {
		return number(k, b.Int)
	}
	return b.undeclared(n.String())
}

// operandAsType returns the type that an operand of sizeof names, or nil.
func (b *builder) operandAsType(e ast.Expr) *types.Type {
	if n, ok := unparen(e).(*ast.Name); ok {
		if found := b.applyArgs(b.lookupName(n, b.scope), n.Args, b.scope); found != nil && found.kind == typeEntity {
			return found.typ
		}
	}
	return nil
}

func (b *builder) sizeofExpr(e *ast.Sizeof) value {
	if e.Op == "sizeof..." {
		return number(int64(len(b.expansions(e, b.scope))), b.SizeT)
	}
	var t *types.Type
	operand := ""
	if e.Type != nil {
		t = b.resolve(e.Type, b.scope)
	} else if t = b.operandAsType(e.X); t == nil {
		v := b.probe(e.X)
		if v.size.Reg != 0 && e.Op == "sizeof" {
			return value{typ: b.SizeT, op: v.size}
		}
		t, operand = v.typ, unparen(e.X).Source()
	}
	t = t.NonRef()
	if _, known := t.Size(); known && e.Op == "alignof" {
		return number(t.Align(), b.SizeT)
	}
	if array, ok := e.Type.(*ast.ArrayType); ok && t.Len == types.UnknownLen {
		return value{typ: b.SizeT, op: b.arrayBytes(array)}
	}
	return b.sizeOf(t, operand)
}

// arrayBytes computes the size of an array whose lengths need not be constant.
func (b *builder) arrayBytes(t ast.Type) ir.Operand {
	array, ok := t.(*ast.ArrayType)
	if !ok {
		return b.sizeOf(b.resolve(t, b.scope), "").op
	}
	return b.operate(ir.Mul, b.convert(b.expr(array.Len), b.SizeT).op, b.arrayBytes(array.Elem), b.SizeT)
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
