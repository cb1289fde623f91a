package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) lambda() ast.Expr {
	defer p.names.close(p.names.open())
	start := p.pos
	node := &ast.Lambda{}
	outer := p.openBracket(token.LBracket)
	for more := p.kind != token.RBracket; more; more = p.accept(token.Comma) {
		if p.kind == token.Assign || p.kind == token.Amp && p.peek(1) != token.Ident && p.peek(1) != token.Ellipsis {
			node.Default = p.kind
			p.next()
		} else {
			node.Captures = append(node.Captures, p.capture())
		}
	}
	p.expect(token.RBracket)
	if p.kind == token.Less {
		node.Template = p.templateParameters()
	}
	node.Type = &ast.FuncType{Result: &ast.AutoType{}}
	typeStart := p.pos
	if p.kind == token.LParen {
		p.parameters(node.Type)
	}
	p.functionQualifiers(node.Type)
	node.Type.Range = p.since(typeStart)
	p.declareParameters(node.Type)
	node.Body = p.block()
	p.inAngles = outer
	node.Range = p.since(start)
	return node
}

func (p *parser) capture() *ast.Capture {
	start := p.pos
	copied := p.accept(token.Star)
	capture := &ast.Capture{ByRef: p.accept(token.Amp), Pack: p.accept(token.Ellipsis), Name: p.identifier()}
	capture.ByRef = capture.ByRef || capture.Name == "this" && !copied
	capture.Pack = p.accept(token.Ellipsis) || capture.Pack
	if p.accept(token.Assign) {
		capture.Init = p.initializer()
	} else if p.kind == token.LParen || p.kind == token.LBrace {
		capture.Init = p.initList()
	}
	p.names.declare(capture.Name, aValue)
	capture.Range = p.since(start)
	return capture
}
