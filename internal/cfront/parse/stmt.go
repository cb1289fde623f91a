package parse

import (
	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/token"
)

// putOffBlock passes a block that the preprocessor has put off, and returns how to parse it. It may return nil.
func (p *parser) putOffBlock() func() *ast.Block {
	use, lang, declared := p.token().Expansion, p.lang, p.names.latest
	if use == nil || use.PutOff == nil {
		return nil
	}
	p.skipGroup()
	return func() *ast.Block { return newParser(use.PutOff(), lang, declared).block() }
}

func (p *parser) block() *ast.Block {
	if parse := p.putOffBlock(); parse != nil {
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
			p.file.Guessed = append(p.file.Guessed, call.First())
			body := p.block()
			return &ast.MacroLoop{Range: p.since(start), Head: call, Body: body}
		}
		if p.kind == token.RBrace || p.kind == token.Ident && (p.startsLine(p.pos) || p.isMacroAt(start)) {
			p.file.Guessed = append(p.file.Guessed, call.First())
			return &ast.ExprStmt{Range: p.since(start), X: x}
		}
	}
	p.expect(token.Semicolon)
	return &ast.ExprStmt{Range: p.since(start), X: x}
}

func (p *parser) mayBeMacro(call *ast.Call) bool {
	name, ok := call.Func.(*ast.Name)
	return ok && name.IsSimple() && p.meaningOf(name) == unknown && (p.lang != token.OpenCL || looksLikeMacro(name.Ident))
}

// atMacroStatement reports whether an unknown macro stands for a statement, or heads one, in
// a way that an expression cannot.
func (p *parser) atMacroStatement() bool {
	if !p.isMacroAt(p.pos) {
		return false
	}
	end := p.afterMacro(p.pos)
	kind := p.at(end).Kind
	return kind == token.LBrace || kind == token.RBrace || p.keywordAt(end).startsStatement() ||
		kind != token.Semicolon && p.startsLine(end) && (kind == token.Ident || kind == token.Star)
}

func (p *parser) macroStatement() ast.Stmt {
	start, end := p.pos, p.afterMacro(p.pos)
	p.file.Guessed = append(p.file.Guessed, p.token())
	var head ast.Expr = p.name(inType)
	if end > start+1 {
		var args []ast.Expr
		before := p.save()
		if args = p.arguments(); p.failure.failed {
			args = []ast.Expr{p.giveUp(before, end)}
		}
		head = &ast.Call{Range: p.since(start), Func: head, Args: args}
	}
	if p.kind != token.LBrace {
		return &ast.ExprStmt{Range: p.since(start), X: head}
	}
	body := p.block()
	return &ast.MacroLoop{Range: p.since(start), Head: head, Body: body}
}

// atDeclaration reports whether a declaration, rather than an expression, is at hand in a function.
func (p *parser) atDeclaration() bool {
	switch {
	case p.keyword == kwExtension:
		return p.keywordAt(p.pos + 1).startsDeclaration()
	case p.keyword != 0:
		return p.keyword.startsDeclaration() || p.keyword == kwUsing || p.keyword == kwNamespace || p.keyword == kwStaticAssert
	case p.kind == token.LBracket:
		return p.atAttribute()
	case !p.startsName():
		return false
	}
	var known meaning
	next := p.pos + 1
	if p.cpp && (p.kind == token.Scope || p.peek(1) == token.Scope || p.peek(1) == token.Less && p.meaningOfWord(p.token().Text) != aValue) {
		before := p.save()
		name := p.name(inType)
		failed := p.failure.failed
		known, next = p.meaningOf(name), p.pos
		if known == unknown && name.Args != nil {
			known = aType
		}
		if p.restore(before); failed {
			return false
		}
	} else if known = p.meaningOfWord(p.token().Text); p.peek(1) == token.LParen && known == unknown {
		if end := p.afterMacro(p.pos); p.at(end).Kind == token.Ident {
			return p.isMacroWithArguments(place{}, end) && !p.isMacroAt(end) && !p.startsLine(end)
		}
	}
	return p.declaratorFollows(next, known)
}

// declaratorFollows reports whether a name that ends before pos is the type of a declaration.
func (p *parser) declaratorFollows(pos int, known meaning) bool {
	switch kind := p.at(pos).Kind; {
	case kind == token.Ident:
		return p.keywordAt(pos).startsDeclaration() || p.isName(pos) && (known.isType() || !p.startsLine(pos) || known == unknown && p.at(pos+1).Kind != token.LParen)
	case known.isValue():
		return false
	case kind == token.LParen:
		behind := p.at(p.after(pos)).Kind
		return known.isType() && !p.cpp || p.at(pos+1).Kind == token.Star && (behind == token.LParen || behind == token.LBracket || behind == token.Assign && known.isType())
	}
	start := pos
	for kind := p.at(pos).Kind; kind == token.Star || p.cpp && (kind == token.Amp || kind == token.AndAnd) || p.keywordAt(pos).isQualifier(); kind = p.at(pos).Kind {
		pos++
	}
	if pos == start || known.isType() || p.keywordAt(pos-1).isQualifier() || p.keywordAt(pos) == kwAttribute {
		return pos > start
	}
	switch p.at(pos + 1).Kind {
	case token.Assign, token.Semicolon, token.Comma, token.LBracket, token.LParen, token.LBrace, token.Colon, token.Ident:
		return p.isName(pos)
	}
	return p.at(pos).Kind == token.LParen && p.at(pos+1).Kind == token.Star
}
