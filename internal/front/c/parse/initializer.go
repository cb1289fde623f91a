package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) initializer() ast.Expr {
	if p.kind == token.LBrace {
		return p.braces()
	}
	return p.assignment()
}

// initList parses (a, b) or {a, b}.
func (p *parser) initList() *ast.InitList {
	if p.kind == token.LBrace {
		return p.braces()
	}
	start := p.pos
	elems := p.arguments()
	return &ast.InitList{Range: p.since(start), Parens: true, Elems: elems}
}

func (p *parser) braces() *ast.InitList {
	defer p.ascend(p.descend())
	start := p.pos
	list := &ast.InitList{}
	outer := p.openBracket(token.LBrace)
	for more := true; more && p.kind != token.RBrace; more = p.accept(token.Comma) || p.atMacroElement() {
		list.Elems = append(list.Elems, p.element())
	}
	p.closeBracket(token.RBrace, outer)
	list.Range = p.since(start)
	return list
}

func (p *parser) element() ast.Expr {
	start := p.pos
	path := p.designators()
	value := p.initializer()
	if path != nil {
		return &ast.Designated{Range: p.since(start), Path: path, Value: value}
	}
	return p.packExpansion(start, value)
}

func (p *parser) designators() (path []ast.Designator) {
	if p.atName() && p.peek(1) == token.Colon {
		path = []ast.Designator{{Field: p.identifier()}}
		p.next()
		return path
	}
	for {
		switch {
		case p.accept(token.Dot):
			path = append(path, ast.Designator{Field: p.identifier()})
		case p.kind == token.LBracket && (!p.cpp || path != nil || p.at(p.after(p.pos)).Kind == token.Assign):
			p.next()
			step := ast.Designator{Index: p.constant()}
			if p.accept(token.Ellipsis) {
				step.Upto = p.constant()
			}
			p.expect(token.RBracket)
			path = append(path, step)
		default:
			if path != nil {
				p.accept(token.Assign)
			}
			return path
		}
	}
}
