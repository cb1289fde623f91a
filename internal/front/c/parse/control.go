package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) keywordStatement() ast.Stmt {
	defer p.names.close(p.names.open())
	start, word := p.pos, p.keyword
	switch word {
	case kwAsm:
		return p.asm()
	case kwElse:
		p.fail("a statement")
	}
	p.next()
	switch word {
	case kwIf:
		return p.ifStatement(start)
	case kwSwitch:
		init, condition := p.header()
		body := p.body()
		return &ast.Switch{Range: p.since(start), Init: init, Cond: condition, Body: body}
	case kwWhile:
		_, condition := p.header()
		body := p.body()
		return &ast.While{Range: p.since(start), Cond: condition, Body: body}
	case kwDo:
		return p.doStatement(start)
	case kwFor:
		return p.forStatement(start)
	case kwCase, kwDefault:
		return p.caseLabel(start, word == kwCase)
	case kwTry:
		return p.try(start)
	}
	return p.jump(start, word)
}

func (p *parser) jump(start int, word keyword) ast.Stmt {
	var label string
	var result ast.Expr
	switch {
	case word == kwGoto:
		label = p.identifier()
	case word == kwReturn && p.kind == token.LBrace:
		result = p.braces()
	case word == kwReturn && p.kind != token.Semicolon:
		result = p.expression()
	}
	p.expect(token.Semicolon)
	switch tokens := p.since(start); word {
	case kwBreak:
		return &ast.Break{Range: tokens}
	case kwContinue:
		return &ast.Continue{Range: tokens}
	case kwGoto:
		return &ast.Goto{Range: tokens, Label: label}
	default:
		return &ast.Return{Range: tokens, X: result}
	}
}

func (p *parser) ifStatement(start int) ast.Stmt {
	node := &ast.If{Constexpr: p.acceptKeyword(kwConstexpr)}
	node.Init, node.Cond = p.header()
	node.Then = p.body()
	if p.acceptKeyword(kwElse) {
		node.Else = p.body()
	}
	node.Range = p.since(start)
	return node
}

// header parses (init; condition).
func (p *parser) header() (init ast.Stmt, condition ast.Expr) {
	hasInit := p.cpp && p.groupHas(p.pos, token.Semicolon)
	if bad := p.within(func() {
		if hasInit {
			init = p.simpleStatement()
		}
		condition = p.condition()
	}); bad != nil {
		return nil, bad
	}
	return init, condition
}

func (p *parser) condition() ast.Expr {
	var variable *ast.VarDecl
	if p.cpp && p.atDeclaration() && p.attempt(func() bool {
		variable = p.loneVariable()
		if variable == nil {
			return false
		}
		list, isList := variable.Init.(*ast.InitList)
		return variable.Init != nil && (!isList || !list.Parens)
	}) {
		return &ast.CondDecl{Range: variable.Range, Var: variable}
	}
	return p.expression()
}

// loneVariable parses the declaration of one variable, without a semicolon. It may return nil.
func (p *parser) loneVariable() *ast.VarDecl {
	at := place{level: inBlock}
	s := p.specifiers(at)
	decl, _ := p.initDeclarator(&s, at)
	variable, _ := decl.(*ast.VarDecl)
	return variable
}

func (p *parser) doStatement(start int) ast.Stmt {
	node := &ast.Do{Body: p.body()}
	if !p.acceptKeyword(kwWhile) {
		p.fail("'while'")
	}
	_, node.Cond = p.header()
	p.expect(token.Semicolon)
	node.Range = p.since(start)
	return node
}

func (p *parser) forStatement(start int) ast.Stmt {
	var loop ast.For
	var variable *ast.VarDecl
	var over ast.Expr
	hasColon := p.cpp && p.groupHas(p.pos, token.Colon)
	atRange := func() bool {
		if hasColon {
			variable, over = p.rangeHeader()
		}
		return variable != nil
	}
	bad := p.within(func() {
		if atRange() {
			return
		}
		if !p.accept(token.Semicolon) {
			loop.Init = p.simpleStatement()
		}
		if atRange() {
			return
		}
		if p.kind != token.Semicolon {
			loop.Cond = p.condition()
		}
		if p.expect(token.Semicolon); p.kind != token.RParen {
			loop.Post = p.expression()
		}
	})
	loop.Body = p.body()
	loop.Range = p.since(start)
	switch {
	case bad != nil:
		return &ast.MacroLoop{Range: loop.Range, Head: bad, Body: loop.Body}
	case variable != nil:
		return &ast.RangeFor{Range: loop.Range, Init: loop.Init, Var: variable, Over: over, Body: loop.Body}
	}
	return &loop
}

// rangeHeader parses "T x : range", or returns nil.
func (p *parser) rangeHeader() (variable *ast.VarDecl, over ast.Expr) {
	if p.atDeclaration() && p.attempt(func() bool {
		variable = p.loneVariable()
		return variable != nil && p.accept(token.Colon)
	}) {
		return variable, p.initializer()
	}
	return nil, nil
}

func (p *parser) caseLabel(start int, hasValue bool) ast.Stmt {
	label := &ast.Case{}
	if hasValue {
		label.Value = p.constant()
		if p.accept(token.Ellipsis) {
			label.Upto = p.constant()
		}
	}
	p.expect(token.Colon)
	label.Range = p.since(start)
	return label
}

func (p *parser) try(start int) ast.Stmt {
	node := &ast.Try{Body: p.block()}
	for from := p.pos; p.acceptKeyword(kwCatch); from = p.pos {
		mark := p.names.open()
		catch := &ast.Catch{}
		if !p.attempt(func() bool {
			if p.expect(token.LParen); !p.accept(token.Ellipsis) {
				catch.Param = p.parameter()
			}
			return p.accept(token.RParen) && p.kind == token.LBrace
		}) {
			p.names.close(mark)
			p.seek(from) // what follows is an error node, but the body is kept
			break
		}
		catch.Body = p.block()
		catch.Range = p.since(from)
		p.names.close(mark)
		node.Catches = append(node.Catches, catch)
	}
	node.Range = p.since(start)
	return node
}

// asm parses inline assembly. The operands of GNU's form stand in parentheses after their constraints.
func (p *parser) asm() ast.Stmt {
	start := p.pos
	node := &ast.Asm{}
	for p.next(); p.keyword != 0; {
		p.next()
	}
	if p.kind == token.LBrace {
		p.skipGroup()
	} else {
		end := p.after(p.pos)
		for p.expect(token.LParen); p.pos < end && p.kind != token.EOF; {
			if p.kind == token.LParen && p.at(p.pos-1).Kind == token.String {
				node.Operands = append(node.Operands, p.arguments()...)
			} else {
				p.next()
			}
		}
		p.expect(token.Semicolon)
	}
	node.Range = p.since(start)
	return node
}
