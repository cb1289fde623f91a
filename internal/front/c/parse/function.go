package parse

import (
	"sync"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// function parses what follows a function's declarator.
func (p *parser) function(s *specifiers, d *declarator, typ *ast.FuncType, at place) (decl ast.Decl, finished bool) {
	function := &ast.FuncDecl{Specs: s.specs, Attrs: d.attrs, Name: d.name, Type: typ}
	switch {
	case d.name.Ident == ast.Conversion && len(d.name.Args) > 0:
		typ.Result, _ = d.name.Args[0].(ast.Type)
	case typ.Result == nil && !p.cpp:
		typ.Result = &ast.BasicType{Name: "int"}
		if p.kind != token.LBrace || p.lang == token.OpenCL {
			p.fail("a type")
		}
	case typ.Result != nil && !p.meaningOf(d.name).isTemplate():
		p.declare(d.name, aValue)
	}
	if at.template && typ.Result != nil {
		p.declare(d.name, aValueTemplate)
	}
	switch {
	case p.cpp && p.accept(token.Assign):
		function.Pure, function.Defaulted, function.Deleted = p.kind == token.Number, p.keyword == kwDefault, p.keyword == kwDelete
		p.next()
	case p.kind == token.LBrace || p.kind == token.Colon || p.keyword == kwTry:
		p.functionBody(function)
	}
	function.Range = p.since(s.start)
	return function, function.Body != nil
}

func (p *parser) functionBody(function *ast.FuncDecl) {
	defer p.names.close(p.names.open())
	p.declareParameters(function.Type)
	start := p.pos
	tried := p.acceptKeyword(kwTry)
	for more := p.accept(token.Colon); more; more = p.accept(token.Comma) {
		from := p.pos
		member := &ast.MemberInit{Name: p.name(inType), Init: p.initList()}
		p.accept(token.Ellipsis)
		member.Range = p.since(from)
		function.Inits = append(function.Inits, member)
	}
	if later := p.deferredBlock(); later != nil {
		function.Body, function.Later = &ast.Block{Range: p.since(start)}, sync.OnceValue(later)
		return
	}
	if !tried {
		function.Body = p.block()
		return
	}
	try := p.try(start)
	function.Body = &ast.Block{Range: p.since(start), Stmts: []ast.Stmt{try}}
}

// headlessFunction parses a body whose head, from start on, was not understood. The head is its name.
func (p *parser) headlessFunction(start int) ast.Decl {
	function := &ast.FuncDecl{Specs: ast.Static, Name: p.nameOf(start), Type: &ast.FuncType{Result: &ast.BasicType{Name: "void"}}}
	function.Body, function.Headless = p.block(), true
	function.Range = p.since(start)
	return function
}
