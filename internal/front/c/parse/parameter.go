package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) parameters(function *ast.FuncType) {
	defer p.names.close(p.names.open())
	defer p.closeBracket(token.RParen, p.openBracket(token.LParen))
	if p.keyword == kwVoid && p.peek(1) == token.RParen {
		p.next()
	}
	for more := p.kind != token.RParen; more; more = p.accept(token.Comma) {
		if p.accept(token.Ellipsis) {
			function.Variadic = true
			return
		}
		function.Params = append(function.Params, p.parameter())
	}
	function.Variadic = p.accept(token.Ellipsis)
}

func (p *parser) parameter() *ast.VarDecl {
	at := place{level: inParameters}
	s := p.specifiers(at)
	if s.typ == nil {
		p.fail("a parameter")
	}
	d := declarator{typ: s.typ, attrs: s.attrs}
	p.declarator(s.start, &d, at)
	p.trailers(&d)
	if d.pack {
		d.typ = &ast.PackType{Range: p.since(s.start), Elem: d.typ}
	}
	param := &ast.VarDecl{Specs: s.specs, Attrs: d.attrs, Type: d.typ, Name: d.name}
	if p.cpp {
		p.declare(d.name, aValue)
		if p.accept(token.Assign) {
			param.Init = p.initializer()
		}
	}
	param.Range = p.since(s.start)
	return param
}

func (p *parser) declareParameters(function *ast.FuncType) {
	for _, param := range function.Params {
		p.declare(param.Name, aValue)
	}
}

// oldStyleParameters parses the declarations between f(a, b) and its body, if there are any.
func (p *parser) oldStyleParameters(function *ast.FuncType) {
	if p.kind != token.Ident || len(function.Params) == 0 {
		return
	}
	for _, param := range function.Params {
		if _, ok := param.Type.(*ast.NamedType); !ok || param.Name != nil {
			return
		}
	}
	defer p.names.close(p.names.open())
	var decls []ast.Decl
	if !p.attempt(func() bool {
		for p.kind == token.Ident && len(decls) < len(function.Params) {
			decls = p.simpleDeclaration(decls, place{level: inBlock})
		}
		return p.kind == token.LBrace
	}) {
		return
	}
	for i, param := range function.Params {
		name := param.Type.(*ast.NamedType).Name
		param.Name, param.Type = name, &ast.BasicType{Name: "int"}
		for _, decl := range decls {
			if variable, ok := decl.(*ast.VarDecl); ok && variable.Name.String() == name.Ident {
				function.Params[i] = variable
			}
		}
	}
}
