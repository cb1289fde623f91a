package parse

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// A macro whose header was not read is told by its spelling and by what stands around it.

// guess records that a name is taken for a macro.
func (p *parser) guess(name *token.Token) { p.file.Guessed = append(p.file.Guessed, name) }

// looksLikeMacro reports whether a word is written in capitals, or is reserved.
func looksLikeMacro(word string) bool {
	return strings.HasPrefix(word, "__") || len(word) > 2 && !strings.ContainsFunc(word, func(r rune) bool { return r >= 'a' })
}

// isMacroAt reports whether an undeclared name that looks like a macro stands at a position.
func (p *parser) isMacroAt(pos int) bool {
	return p.isName(pos) && looksLikeMacro(p.tokens[pos].Text) && p.meaningOfWord(p.tokens[pos].Text) == unknown
}

// afterMacro returns the position behind the name at pos and its arguments, if it has any.
func (p *parser) afterMacro(pos int) int {
	if p.at(pos+1).Kind == token.LParen {
		return max(pos+1, p.after(pos+1))
	}
	return pos + 1
}

// skipMacro passes an unknown macro, up to end.
func (p *parser) skipMacro(end int) {
	p.guess(p.token())
	p.seek(end)
}

// macroName makes one name of an unknown macro and its arguments.
func (p *parser) macroName(end int) *ast.Name {
	start := p.pos
	p.skipMacro(end)
	return p.nameOf(start)
}

func (p *parser) isMacroWithArguments(at place, end int) bool {
	word := p.token().Text
	if word == at.class || p.meaningOfWord(word) != unknown {
		return false
	}
	if !looksLikeMacro(word) { // such as attribute(x), but not the f(a, b) of old C
		follows := p.keywordAt(end).startsDeclaration() || p.isName(end) && p.at(end+1).Kind == token.Assign
		return follows && !p.startsLine(end) && !p.groupHas(p.pos+1, token.Comma)
	}
	return p.keywordAt(end).startsDeclaration() || p.isName(end) || p.at(end).Kind == token.Star
}

// atLoneMacro reports whether an unknown macro stands for whole declarations.
func (p *parser) atLoneMacro(at place) bool {
	if !p.isMacroAt(p.pos) || p.token().Text == at.class {
		return false
	}
	end := p.afterMacro(p.pos)
	hasArguments := end > p.pos+1
	if p.isAt(end, token.Semicolon, token.RBrace, token.EOF) || hasArguments && p.isAt(end, token.LBrace) {
		return true
	}
	// A result type may have a line of its own.
	functionFollows := p.isAt(end+1, token.LParen) || !hasArguments && p.isAt(end+1, token.Scope)
	isResult := functionFollows && p.isName(end) && !p.isMacroAt(end) && p.at(end).Text != at.class
	return p.isAt(end, token.Ident) && p.startsLine(end) && !isResult
}

// macroDeclaration reads NAME or NAME(...) as a macro, with a function's body if one follows. It may return nil.
func (p *parser) macroDeclaration(at place) ast.Decl {
	start, end := p.pos, p.afterMacro(p.pos)
	if !p.atName() || p.meaningOfWord(p.token().Text) != unknown || p.token().Text == at.class {
		return nil
	}
	if p.isAt(end, token.LBrace) && end > start+1 {
		p.skipMacro(end)
		return p.headlessFunction(start)
	}
	if !p.isMacroAt(start) || !p.isAt(end, token.Semicolon, token.RBrace, token.Ident) && !p.startsLine(end) {
		return nil
	}
	p.skipMacro(end)
	return &ast.MacroDecl{Range: p.since(start), Name: p.tokens[start].Text}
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
	return p.isAt(end, token.LBrace, token.RBrace) || p.keywordAt(end).startsStatement() ||
		p.isAt(end, token.Ident, token.Star) && p.startsLine(end)
}

func (p *parser) macroStatement() ast.Stmt {
	start, end := p.pos, p.afterMacro(p.pos)
	p.guess(p.token())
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

// atMacroElement reports whether the element before was an unknown macro or a missing file, which may hold its own comma.
func (p *parser) atMacroElement() bool {
	return p.kind != token.EOF && p.lang != token.OpenCL && p.startsLine(p.pos) &&
		(p.isMacroAt(p.pos-1) || p.at(p.pos-1).Kind == token.Hole || p.at(p.pos-1).Kind == token.RParen)
}

// atMacroName recognises a name that an unknown macro makes, as in int PREFIX(run)(void).
func (p *parser) atMacroName() bool {
	end := p.afterMacro(p.pos)
	isDeclarator := p.isAt(end, token.LParen, token.LBracket) || !p.cpp && p.isAt(end, token.Assign)
	return end > p.pos+1 && isDeclarator && p.isMacroAt(p.pos)
}

// isExportMacro recognises the API of "class API Name {".
func (p *parser) isExportMacro() bool {
	next := p.afterMacro(p.pos)
	if next > p.pos+1 {
		return p.isName(next) || p.at(next).Kind == token.LBrace
	}
	behind := p.at(next + 1)
	return p.isName(next) && !p.at(next).Is("final") && (behind.Kind == token.LBrace || behind.Kind == token.Colon || behind.Is("final") ||
		behind.Kind == token.Less && p.isMacroAt(p.pos))
}

// isTrailingMacro reports whether the name behind a declarator is a macro, such as an attribute.
func (p *parser) isTrailingMacro(ofFunction bool) bool {
	if ofFunction {
		return p.isMacroAt(p.pos) || p.isAt(p.afterMacro(p.pos), token.Semicolon, token.LBrace)
	}
	return p.isMacroAt(p.pos) && !p.startsLine(p.pos)
}
