package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// typeInParens parses (T) if T can be a type and confirm agrees. It is told whether T can be nothing else.
func (p *parser) typeInParens(confirm func(typ ast.Type, certain bool) bool) (typ ast.Type) {
	if p.attempt(func() bool {
		if p.next(); !p.mayStartType() {
			return false
		}
		outer, keyed := p.inAngles, p.keyword == kwTypename
		p.inAngles = false
		typ = p.typeName()
		p.closeBracket(token.RParen, outer)
		_, isCall := typ.(*ast.FuncType)
		return !p.failure.failed && !isCall && confirm(typ, keyed || p.isCertainType(typ))
	}) {
		return typ
	}
	return nil
}

// isCertainType reports whether the tokens of a type cannot be an expression too.
func (p *parser) isCertainType(typ ast.Type) bool {
	switch typ := typ.(type) {
	case *ast.NamedType:
		return p.meaningOf(typ.Name).isType() || typ.Name.Args != nil && !p.meaningOf(typ.Name).isValue()
	case *ast.ArrayType:
		return typ.Len == nil || p.isCertainType(typ.Elem)
	}
	return true
}

// cast parses a cast, compound literal or vector literal, or returns nil.
func (p *parser) cast() ast.Expr {
	start := p.pos
	typ := p.typeInParens(p.isCast)
	switch {
	case typ == nil:
		return nil
	case p.kind == token.LBrace:
		list := p.braces()
		return p.postfix(start, &ast.Construct{Range: p.since(start), Type: typ, Init: list, Compound: true})
	case p.lang == token.OpenCL && p.kind == token.LParen && p.isVectorLiteral(typ):
		elems := p.arguments()
		return p.postfix(start, &ast.VectorLit{Range: p.since(start), Type: typ, Elems: elems})
	}
	x := p.unary()
	return &ast.Cast{Range: p.since(start), Type: typ, X: x}
}

// isCast decides by the token after (T).
func (p *parser) isCast(typ ast.Type, certain bool) bool {
	_, named := typ.(*ast.NamedType)
	switch p.operator() {
	case token.LBrace:
		return true
	case token.Ident, token.Number, token.String, token.Char, token.Tilde, token.Not, token.Hole:
		return certain || named
	case token.LParen:
		return certain || named && p.peek(1) != token.RParen && (p.lang == token.OpenCL || !p.groupHas(p.pos, token.Comma))
	case token.Inc, token.Dec:
		return certain || named && p.isName(p.pos+1)
	case token.Amp, token.Star, token.Minus, token.Plus:
		// Of (x)&y and (x) & y, the first is how casts are written.
		tight := (p.token().Flags|p.at(p.pos+1).Flags)&token.Spaced == 0
		return certain || named && tight && p.kind == token.Amp && p.isName(p.pos+1) && !looksLikeMacro(p.at(p.pos+1).Text)
	case token.Scope, token.LBracket:
		return certain
	case token.Stray:
		return p.atSign()
	}
	return false
}

func (p *parser) isVectorLiteral(typ ast.Type) bool {
	if qualified, ok := typ.(*ast.QualType); ok {
		typ = qualified.Elem
	}
	named, ok := typ.(*ast.NamedType)
	if !ok || isScalarOrVector(named.Name.Ident, false) || named.Name.Ident == "size_t" || named.Name.Ident == "half" {
		return false
	}
	before := p.save()
	castFollows := p.typeInParens(func(_ ast.Type, certain bool) bool { return certain }) != nil
	p.restore(before)
	return !castFollows && (isVectorName(named.Name.Ident) || p.groupHas(p.pos, token.Comma))
}

func (p *parser) namedCast() ast.Expr {
	start := p.pos
	node := &ast.Cast{Keyword: p.token().Text}
	p.next()
	p.expect(token.Less)
	node.Type = p.typeName()
	p.closeAngle()
	outer := p.openBracket(token.LParen)
	node.X = p.expression()
	p.closeBracket(token.RParen, outer)
	node.Range = p.since(start)
	return node
}
