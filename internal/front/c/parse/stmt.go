package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// deferredBlock passes a block that the preprocessor has deferred, and returns how to parse it. It may return nil.
func (p *parser) deferredBlock() func() *ast.Block {
	use, lang, declared := p.token().Expansion, p.lang, p.names.latest
	if use == nil || use.Deferred == nil {
		return nil
	}
	p.skipGroup()
	return func() *ast.Block { return newParser(use.Deferred(), lang, declared).block() }
}

func (p *parser) block() *ast.Block {
	if parse := p.deferredBlock(); parse != nil {
		return parse()
	}
	defer p.names.close(p.names.open())
	start := p.pos
	block := &ast.Block{}
	p.expect(token.LBrace)
	for p.kind != token.RBrace && p.kind != token.EOF && !p.atStrandedFunction() && !p.leavesAbandoned(start) {
		block.Stmts = append(block.Stmts, p.statementOrBad())
	}
	if bad := p.closeBrace(start); bad != nil {
		block.Stmts = append(block.Stmts, bad)
	}
	block.Range = p.since(start)
	return block
}

func (p *parser) statementOrBad() ast.Stmt {
	defer p.ascend(p.descend())
	before := p.save()
	statement := p.statement()
	if p.failure.failed && !before.failure.failed {
		return p.recover(before)
	}
	return statement
}

// body parses the statement under an if, a loop or a switch. Labels make it a block.
func (p *parser) body() ast.Stmt {
	start := p.pos
	var labels []ast.Stmt
	for {
		statement := p.statementOrBad()
		switch statement.(type) {
		case *ast.Label, *ast.Case:
			if p.kind != token.RBrace && p.kind != token.EOF {
				labels = append(labels, statement)
				continue
			}
		}
		if labels == nil {
			return statement
		}
		return &ast.Block{Range: p.since(start), Stmts: append(labels, statement)}
	}
}

func (p *parser) statement() ast.Stmt {
	start := p.pos
	switch {
	case p.kind == token.LBrace:
		return p.block()
	case p.accept(token.Semicolon):
		return &ast.Empty{Range: p.since(start)}
	case p.kind == token.Hole:
		return p.hole()
	case p.atDirective("autoreleasepool", "synchronized", "try"):
		return p.objcStatement()
	case p.atDirective("throw"):
		return p.objcThrow()
	case p.atName() && p.peek(1) == token.Colon:
		name := p.identifier()
		p.next()
		return &ast.Label{Range: p.since(start), Name: name}
	case p.atAttribute() && p.attempt(func() bool { p.attributes(nil); return !p.atDeclaration() }):
		return p.statementOrBad()
	case p.keyword.startsStatement() && p.keyword != kwStaticAssert:
		return p.keywordStatement()
	case p.atName() && p.atMacroStatement():
		return p.macroStatement()
	}
	return p.simpleStatement()
}

// simpleStatement parses a declaration or an expression, with its semicolon.
func (p *parser) simpleStatement() ast.Stmt {
	start := p.pos
	if p.atDeclaration() {
		before := p.save()
		decls := p.declaration(nil, place{level: inBlock})
		failed := p.failure
		if !failed.failed || !p.cpp {
			return &ast.DeclStmt{Range: p.since(start), Decls: decls}
		}
		p.restore(before)
		statement := p.expressionStatement() // such as int(x) + 1
		if p.failure.failed {
			p.failure = failed
		}
		return statement
	}
	return p.expressionStatement()
}

func (p *parser) expressionStatement() ast.Stmt {
	start := p.pos
	x := p.expression()
	if call, ok := x.(*ast.Call); ok && p.kind != token.Semicolon && !p.failure.failed && p.mayBeMacro(call) {
		if p.kind == token.LBrace {
			p.guess(call.First())
			body := p.block()
			return &ast.MacroLoop{Range: p.since(start), Head: call, Body: body}
		}
		if p.kind == token.RBrace || p.kind == token.Ident && (p.startsLine(p.pos) || p.isMacroAt(start)) {
			p.guess(call.First())
			return &ast.ExprStmt{Range: p.since(start), X: x}
		}
	}
	p.expect(token.Semicolon)
	return &ast.ExprStmt{Range: p.since(start), X: x}
}
