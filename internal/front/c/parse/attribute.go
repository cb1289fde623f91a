package parse

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) atAttribute() bool {
	// Two brackets that do not close together are a message of Objective-C.
	return kwAttribute <= p.keyword && p.keyword <= kwIgnored ||
		p.kind == token.LBracket && p.peek(1) == token.LBracket && p.after(p.pos) <= p.after(p.pos+1)+1
}

// attributes appends the attributes at hand, in any of their forms.
func (p *parser) attributes(attrs ast.Attrs) ast.Attrs {
	for p.atAttribute() {
		start := p.pos
		switch p.keyword {
		case kwIgnored:
			p.next()
		case kwAlignas:
			p.next()
			args := p.attributeArguments()
			attrs = append(attrs, &ast.Attr{Range: p.since(start), Name: "aligned", Args: args})
		case kwDeclspec:
			p.next()
			attrs = p.attributeList(attrs, token.LParen, 1)
		case kwAttribute:
			p.next()
			attrs = p.attributeList(attrs, token.LParen, 2)
		default:
			attrs = p.attributeList(attrs, token.LBracket, 2)
		}
	}
	return attrs
}

func (p *parser) attributeList(attrs ast.Attrs, bracket token.Kind, layers int) ast.Attrs {
	for range layers {
		p.expect(bracket)
	}
	for p.kind == token.Ident || p.kind == token.Comma || p.kind == token.Scope {
		start, name := p.pos, strings.Trim(p.token().Text, "_")
		isName := p.kind == token.Ident && p.peek(1) != token.Scope
		if p.next(); !isName {
			continue
		}
		if name == "align" {
			name = "aligned"
		}
		args := p.attributeArguments()
		attrs = append(attrs, &ast.Attr{Range: p.since(start), Name: name, Args: args})
	}
	for range layers {
		p.expect(bracket.Closer())
	}
	return attrs
}

// attributeArguments returns nil for arguments that follow no grammar that it knows.
func (p *parser) attributeArguments() (args []ast.Node) {
	if p.kind != token.LParen {
		return nil
	}
	if p.attempt(func() bool {
		outer := p.openBracket(token.LParen)
		for more := true; more; more = p.accept(token.Comma) {
			args = append(args, p.typeOrExpression())
		}
		p.closeBracket(token.RParen, outer)
		return true
	}) {
		return args
	}
	p.skipGroup()
	return nil
}
