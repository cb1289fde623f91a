package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) sizeof() ast.Expr {
	start := p.pos
	node := &ast.Sizeof{Op: p.token().Text}
	if p.keyword == kwAlignof {
		node.Op = "alignof"
	}
	p.next()
	if p.accept(token.Ellipsis) {
		node.Op = "sizeof..."
	} else if p.kind == token.LParen {
		node.Type = p.typeInParens(func(_ ast.Type, certain bool) bool { return certain && p.kind != token.LBrace })
	}
	switch {
	case node.Type != nil:
	case p.kind == token.LParen && p.at(p.after(p.pos)).Kind != token.LBrace: // sizeof (x) * y holds no cast
		open := p.pos
		node.X = p.postfix(open, p.primary())
	default:
		node.X = p.unary()
	}
	node.Range = p.since(start)
	return node
}

func (p *parser) newExpression() ast.Expr {
	start := p.pos
	p.next()
	node := &ast.New{}
	if p.kind == token.LParen {
		node.Type = p.typeInParens(func(ast.Type, bool) bool { return p.kind != token.Ident && p.kind != token.Scope })
		if node.Type == nil {
			node.Placement = p.arguments()
		}
	}
	if node.Type == nil {
		typeStart := p.pos
		node.Type = p.pointers(typeStart, p.typeSpecifiers(), nil)
		if p.kind == token.LBracket {
			node.Type = p.array(typeStart, node.Type)
		}
	}
	if p.kind == token.LParen || p.kind == token.LBrace {
		node.Init = p.initList()
	}
	node.Range = p.since(start)
	return node
}

func (p *parser) deleteExpression() ast.Expr {
	start := p.pos
	p.next()
	array := p.kind == token.LBracket
	if array {
		p.skipGroup()
	}
	x := p.unary()
	return &ast.Delete{Range: p.since(start), Array: array, X: x}
}
