package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// atDeclaration reports whether a declaration, rather than an expression, is at hand in a function.
func (p *parser) atDeclaration() bool {
	switch {
	case p.keyword == kwExtension:
		return p.keywordAt(p.pos + 1).startsDeclaration()
	case p.keyword != 0:
		return p.keyword.startsDeclaration() || p.keyword == kwUsing || p.keyword == kwNamespace || p.keyword == kwStaticAssert
	case p.kind == token.LBracket:
		return p.atAttribute()
	case !p.startsName():
		return false
	}
	var known meaning
	next := p.pos + 1
	if p.cpp && (p.kind == token.Scope || p.peek(1) == token.Scope || p.peek(1) == token.Less && p.meaningOfWord(p.token().Text) != aValue) {
		before := p.save()
		name := p.name(inType)
		failed := p.failure.failed
		known, next = p.meaningOf(name), p.pos
		if known == unknown && name.Args != nil {
			known = aType
		}
		if p.restore(before); failed {
			return false
		}
	} else if known = p.meaningOfWord(p.token().Text); p.peek(1) == token.LParen && known == unknown {
		if end := p.afterMacro(p.pos); p.at(end).Kind == token.Ident {
			return p.isMacroWithArguments(place{}, end) && !p.isMacroAt(end) && !p.startsLine(end)
		}
	}
	return p.declaratorFollows(next, known)
}

// declaratorFollows reports whether a name that ends before pos is the type of a declaration.
func (p *parser) declaratorFollows(pos int, known meaning) bool {
	switch {
	case p.isName(pos):
		// On a new line, the second name may start the statement after a half-typed one.
		return known.isType() || !p.startsLine(pos) || known == unknown && !p.isAt(pos+1, token.LParen)
	case p.isAt(pos, token.Ident):
		return p.keywordAt(pos).startsDeclaration()
	case known.isValue():
		return false
	case p.isAt(pos, token.LParen):
		return known.isType() && !p.cpp || p.isPointerInParens(pos, known)
	}
	return p.pointersFollow(pos, known)
}

// isPointerInParens recognises the rest of T (*f)(int), T (*a)[4] and T (*p) = q.
func (p *parser) isPointerInParens(open int, known meaning) bool {
	end := p.after(open)
	return p.isAt(open+1, token.Star) && (p.isAt(end, token.LParen, token.LBracket) || known.isType() && p.isAt(end, token.Assign))
}

// pointersFollow tells T *p from the product a * b.
func (p *parser) pointersFollow(start int, known meaning) bool {
	pos := start
	for p.isAt(pos, token.Star) || p.isRefAt(pos) || p.keywordAt(pos).isQualifier() {
		pos++
	}
	switch {
	case pos == start:
		return false
	case known.isType() || p.keywordAt(pos-1).isQualifier() || p.keywordAt(pos) == kwAttribute:
		return true
	case p.isAt(pos+1, token.Assign, token.Semicolon, token.Comma, token.LBracket, token.LParen, token.LBrace, token.Colon, token.Ident):
		return p.isName(pos)
	}
	return p.isAt(pos, token.LParen) && p.isAt(pos+1, token.Star)
}

// atParameters tells the function T f(a, b) from the variable T v(a, b).
func (p *parser) atParameters(d *declarator, at place) bool {
	if at.level == inClass || at.level == inParameters || d.typ == nil || p.peek(1) == token.RParen {
		return true
	}
	if behind := p.at(p.after(p.pos)).Kind; at.level == inFile && behind != token.Semicolon && behind != token.Comma {
		return true
	}
	before := p.save()
	defer p.restore(before)
	var function ast.FuncType
	if at.level == inBlock {
		p.next()
		if !p.mayStartType() {
			return false
		}
		p.typeSpecifiers()
		return p.atName() || p.keywordAt(before.pos+1).startsType() && p.kind != token.LParen && p.kind != token.LBrace && p.kind != token.EOF
	}
	p.parameters(&function)
	_, basic := d.typ.(*ast.BasicType)
	for _, param := range function.Params {
		if p.isArgument(param, basic) {
			return false
		}
	}
	return !p.failure.failed
}

// isArgument reports whether what parsed as a parameter is more likely an expression.
func (p *parser) isArgument(param *ast.VarDecl, basicResult bool) bool {
	if word := param.First().Text; p.meaningOfWord(word).isValue() && (len(param.Range) == 1 || param.Range[1].Kind != token.Ident) {
		return true
	}
	switch typ := param.Type.(type) {
	case *ast.FuncType:
		return param.Name == nil
	case *ast.NamedType:
		return param.Name == nil && !basicResult && looksLikeMacro(typ.Name.Ident) && p.meaningOf(typ.Name) == unknown
	}
	return false
}
