package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) expression() ast.Expr {
	defer p.ascend(p.depth)
	start := p.pos
	x := p.assignment()
	for p.kind == token.Comma && p.peek(1) != token.Ellipsis {
		p.descend()
		p.next()
		y := p.assignment()
		x = &ast.Binary{Range: p.since(start), Op: token.Comma, X: x, Y: y}
	}
	return x
}

func (p *parser) assignment() ast.Expr {
	defer p.ascend(p.descend())
	start := p.pos
	if p.acceptKeyword(kwThrow) {
		var thrown ast.Expr
		if p.kind != token.Semicolon && p.kind != token.RParen && p.kind != token.Colon {
			thrown = p.assignment()
		}
		return &ast.Throw{Range: p.since(start), X: thrown}
	}
	x := p.binary(1)
	switch op := p.kind; {
	case op == token.Question:
		return p.conditional(start, x)
	case op.IsAssign() && p.peek(1) != token.Ellipsis:
		p.next()
		y := p.initializer()
		return &ast.Assign{Range: p.since(start), Op: op, X: x, Y: y}
	}
	return x
}

func (p *parser) conditional(start int, condition ast.Expr) ast.Expr {
	p.next()
	node := &ast.Cond{Cond: condition}
	if p.kind != token.Colon {
		node.Then = p.expression()
	}
	p.expect(token.Colon)
	node.Else = p.assignment()
	node.Range = p.since(start)
	return node
}

// constant parses an expression that an = may follow, such as the width of a bit-field.
func (p *parser) constant() ast.Expr {
	start := p.pos
	x := p.binary(1)
	if p.kind == token.Question {
		return p.conditional(start, x)
	}
	return x
}

func (p *parser) binary(least int) ast.Expr {
	start, depth := p.pos, p.depth
	x := p.unary()
	for {
		op := p.operator()
		if op.Precedence() < least || p.inAngles && (op == token.Greater || op == token.Shr) || p.peek(1) == token.Ellipsis {
			p.ascend(depth)
			return x
		}
		p.descend()
		p.next()
		y := p.binary(op.Precedence() + 1)
		x = &ast.Binary{Range: p.since(start), Op: op, X: x, Y: y}
	}
}

func (p *parser) unary() ast.Expr {
	defer p.ascend(p.descend())
	start := p.pos
	switch op := p.operator(); op {
	case token.Plus, token.Minus, token.Not, token.Tilde, token.Star, token.Amp, token.Inc, token.Dec:
		p.next()
		x := p.unary()
		return &ast.Unary{Range: p.since(start), Op: op, X: x}
	case token.LParen:
		if cast := p.cast(); cast != nil {
			return cast
		}
	case token.Scope:
		if next := p.keywordAt(p.pos + 1); next == kwNew || next == kwDelete {
			p.next()
		}
	}
	switch p.keyword {
	case kwSizeof, kwAlignof:
		return p.sizeof()
	case kwNew:
		return p.newExpression()
	case kwDelete:
		return p.deleteExpression()
	case kwExtension:
		p.next()
		return p.unary()
	}
	return p.postfix(start, p.primary())
}

func (p *parser) postfix(start int, x ast.Expr) ast.Expr {
	for depth := p.depth; ; p.descend() {
		switch op := p.kind; op {
		case token.LParen:
			args := p.arguments()
			x = &ast.Call{Range: p.since(start), Func: x, Args: args}
		case token.LBracket:
			index := p.subscript()
			x = &ast.Index{Range: p.since(start), X: x, Index: index}
		case token.Dot, token.Arrow:
			p.next()
			name := p.name(asMember)
			x = p.member(&ast.Member{Range: p.since(start), X: x, Arrow: op == token.Arrow, Name: name})
		case token.Inc, token.Dec:
			p.next()
			x = &ast.Postfix{Range: p.since(start), Op: op, X: x}
		default:
			if !p.atLaunch() {
				p.ascend(depth)
				return x
			}
			x = p.launch(start)
		}
	}
}

// openBracket passes a bracket, within which > is an operator again. Its result is for closeBracket.
func (p *parser) openBracket(kind token.Kind) bool {
	outer := p.inAngles
	p.inAngles = false
	p.expect(kind)
	return outer
}

func (p *parser) closeBracket(kind token.Kind, inAngles bool) {
	p.inAngles = inAngles
	p.expect(kind)
}

func (p *parser) subscript() ast.Expr {
	defer p.closeBracket(token.RBracket, p.openBracket(token.LBracket))
	if p.kind == token.LBrace {
		return p.braces()
	}
	return p.expression()
}

func (p *parser) arguments() []ast.Expr {
	defer p.closeBracket(token.RParen, p.openBracket(token.LParen))
	if p.kind == token.RParen {
		return nil
	}
	var few [12]ast.Expr
	args := few[:0]
	for more := true; more; more = p.accept(token.Comma) {
		start := p.pos
		args = append(args, p.packExpansion(start, p.argument()))
	}
	return append([]ast.Expr(nil), args...)
}

// argument also takes a type, as an unknown macro may: NEW(float *, n).
func (p *parser) argument() ast.Expr {
	start := p.pos
	if p.lang != token.OpenCL && (p.keyword.startsType() || p.atName() && p.peek(1) == token.Star && !p.isName(p.pos+2)) {
		var typ ast.Type
		if p.mayStartType() && p.attempt(func() bool {
			typ = p.pointers(start, p.typeSpecifiers(), nil)
			return p.kind == token.Comma || p.kind == token.RParen
		}) {
			return &ast.Builtin{Range: p.since(start), Name: "type", Args: []ast.Node{typ}}
		}
	}
	return p.initializer()
}

func (p *parser) packExpansion(start int, x ast.Expr) ast.Expr {
	if p.cpp && p.accept(token.Ellipsis) {
		return &ast.PackExpansion{Range: p.since(start), X: x}
	}
	return x
}
