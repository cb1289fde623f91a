package parse

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) namespace() ast.Decl {
	start := p.pos
	space := &ast.Namespace{Inline: p.acceptKeyword(kwInline)}
	p.next()
	p.attributes(nil)
	var outer []ast.NamePart
	if p.atName() {
		name := p.name(inType)
		space.Name, outer = name.Ident, name.Scope
	}
	if p.accept(token.Assign) {
		target := p.name(inType)
		p.expect(token.Semicolon)
		return &ast.NamespaceAlias{Range: p.since(start), Name: space.Name, Target: target}
	}
	p.trailers(&declarator{})
	space.Decls = p.braceOfDeclarations(nil, place{})
	space.Range = p.since(start)
	for _, part := range slices.Backward(outer) {
		space = &ast.Namespace{Range: space.Range, Name: part.Ident, Decls: []ast.Decl{space}}
	}
	return space
}

func (p *parser) linkage(decls []ast.Decl, at place) []ast.Decl {
	p.next()
	at.specs = 0
	if p.token().Text == `"C"` {
		at.specs = ast.ExternC
	}
	if p.next(); p.kind == token.LBrace {
		return p.braceOfDeclarations(decls, at)
	}
	at.specs |= ast.Extern
	return p.declaration(decls, at)
}

func (p *parser) using(decls []ast.Decl, at place) []ast.Decl {
	start := p.pos
	p.next()
	namespace := p.acceptKeyword(kwNamespace) || p.acceptKeyword(kwEnum)
	for more := true; more; more = p.accept(token.Comma) {
		p.acceptKeyword(kwTypename)
		name := p.name(inType)
		attrs := p.attributes(nil)
		if p.accept(token.Assign) {
			typ := p.typeName()
			if !at.template {
				p.declare(name, aType)
			}
			decls = append(decls, &ast.Typedef{Range: p.since(start), Attrs: attrs, Name: name, Type: typ})
			break
		}
		p.accept(token.Ellipsis)
		decls = append(decls, &ast.Using{Range: p.since(start), Namespace: namespace, Name: name})
	}
	p.expect(token.Semicolon)
	return decls
}
