package parse

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) primary() ast.Expr {
	if p.kind == token.LBracket {
		if message := p.message(); message != nil {
			return message
		}
	}
	switch {
	case p.atName():
		return p.nameExpression()
	case p.kind == token.Number:
		return p.number()
	case p.kind == token.Char:
		return p.character()
	case p.kind == token.String || p.token().Flags&token.Missing != 0 && p.peek(1) == token.String:
		return p.strings()
	case p.kind == token.LParen:
		return p.parenthesised()
	case p.kind == token.Hole:
		return p.hole()
	case p.keyword == kwGeneric:
		return p.generic()
	case p.atSign() || p.kind == token.Caret && p.lang != token.OpenCL:
		return p.objcLiteral()
	case !p.cpp:
	case p.kind == token.LBracket:
		return p.lambda()
	case p.keyword == kwCast:
		return p.namedCast()
	case p.keyword == kwNoexcept:
		return p.builtin()
	case p.startsName() || p.keyword == kwDecltype && p.at(p.after(p.pos+1)).Kind == token.Scope:
		return p.nameExpression()
	case p.keyword.startsType():
		start := p.pos
		return p.construct(start, p.typeSpecifiers())
	}
	p.fail("an expression")
	return &ast.Bad{}
}

func (p *parser) nameExpression() ast.Expr {
	start := p.pos
	switch next := p.peek(1); {
	case next == token.LParen && p.peek(2) != token.RParen && isBuiltin(p.token().Text):
		return p.builtin()
	case next == token.String && p.isMacroAt(p.pos):
		return p.strings()
	case p.cpp && p.atWord("requires") && p.at(p.afterMacro(p.pos)).Kind == token.LBrace:
		p.seek(p.afterMacro(p.pos))
		p.skipGroup()
		return &ast.Builtin{Range: p.since(start), Name: "requires"}
	}
	name := p.name(inExpression)
	if p.cpp && p.kind == token.LBrace && !p.meaningOf(name).isValue() {
		return p.construct(start, p.namedType(name))
	}
	return name
}

func (p *parser) construct(start int, typ ast.Type) ast.Expr {
	list := p.initList()
	return &ast.Construct{Range: p.since(start), Type: typ, Init: list}
}

func (p *parser) parenthesised() ast.Expr {
	start := p.pos
	outer := p.openBracket(token.LParen)
	if p.kind == token.LBrace {
		body := p.block()
		p.closeBracket(token.RParen, outer)
		return &ast.StmtExpr{Range: p.since(start), Body: body}
	}
	var x ast.Expr
	if p.kind != token.Ellipsis {
		x = p.expression()
	}
	if p.cpp && p.kind != token.RParen && (x == nil || p.peek(1) == token.Ellipsis) {
		fold := p.fold(x)
		p.closeBracket(token.RParen, outer)
		fold.Range = p.since(start)
		return fold
	}
	p.closeBracket(token.RParen, outer)
	return &ast.Paren{Range: p.since(start), X: x}
}

func (p *parser) fold(x ast.Expr) *ast.Fold {
	fold := &ast.Fold{X: x}
	if x != nil {
		fold.Op = p.operator()
		p.next()
	}
	p.expect(token.Ellipsis)
	if x == nil || p.kind != token.RParen {
		fold.Op = p.operator()
		p.next()
		fold.Y = p.unary()
	}
	return fold
}

func isBuiltin(word string) bool {
	switch word {
	case "offsetof", "va_arg", "typeid", "__builtin_offsetof", "__builtin_va_arg", "__builtin_types_compatible_p",
		"__builtin_astype", "__builtin_convertvector", "__builtin_bit_cast":
		return true
	}
	return strings.HasPrefix(word, "__is_")
}

func (p *parser) builtin() ast.Expr {
	start := p.pos
	node := &ast.Builtin{Name: p.token().Text}
	if node.Name == "__builtin_offsetof" || node.Name == "__builtin_va_arg" {
		node.Name = strings.TrimPrefix(node.Name, "__builtin_")
	}
	p.next()
	outer := p.openBracket(token.LParen)
	for more := true; more; more = p.accept(token.Comma) {
		if node.Name == "offsetof" && len(node.Args) == 1 || node.Name == "va_arg" && len(node.Args) == 0 {
			node.Args = append(node.Args, p.assignment())
		} else {
			node.Args = append(node.Args, p.typeOrExpression())
		}
	}
	p.closeBracket(token.RParen, outer)
	node.Range = p.since(start)
	return node
}

func (p *parser) generic() ast.Expr {
	start := p.pos
	p.next()
	p.expect(token.LParen)
	node := &ast.Generic{X: p.assignment()}
	for p.accept(token.Comma) {
		var typ ast.Type
		if !p.acceptKeyword(kwDefault) {
			typ = p.typeName()
		}
		p.expect(token.Colon)
		node.Types, node.Values = append(node.Types, typ), append(node.Values, p.assignment())
	}
	p.expect(token.RParen)
	node.Range = p.since(start)
	return node
}
