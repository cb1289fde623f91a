package parse

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// Objective-C is read as the C around it. A method is a function that nothing calls, an instance
// variable or property is a global that is defined elsewhere, and a message is a call of unseen code.
// Its syntax is valid in no other language, so it needs no switch.

// objects holds what the classes have declared.
type objects struct {
	variables  []string
	properties map[string]property
}

type property struct {
	variable string
	typ      ast.Type
}

func (p *parser) atSign() bool {
	return p.kind == token.Stray && p.token().Text == "@" && p.lang != token.OpenCL
}

// atDirective reports whether @ and one of the words are at hand.
func (p *parser) atDirective(words ...string) bool {
	return p.atSign() && slices.Contains(words, p.at(p.pos+1).Text)
}

func (p *parser) atMethod() bool {
	return (p.kind == token.Minus || p.kind == token.Plus) && p.objects.properties != nil
}

// objcDeclaration parses a directive or a method. A class is no scope, so its members follow as declarations.
func (p *parser) objcDeclaration(decls []ast.Decl) []ast.Decl {
	if p.atMethod() {
		return p.method(decls)
	}
	if p.objects.properties == nil {
		p.objects.properties = map[string]property{}
	}
	p.next()
	word := p.token().Text
	p.next()
	switch word {
	case "interface", "implementation", "protocol":
		return p.classHead(decls)
	case "property":
		if p.kind == token.LParen {
			p.skipGroup()
		}
		return p.instanceVariables(decls, true)
	case "synthesize":
		return p.synthesize(decls)
	case "end", "optional", "required":
		return decls
	}
	for p.kind != token.EOF && !p.accept(token.Semicolon) { // @class, @import, @dynamic
		p.next()
	}
	return decls
}

func (p *parser) classHead(decls []ast.Decl) []ast.Decl {
	p.names.declare(p.identifier(), aType)
	for p.kind == token.Colon || p.kind == token.Comma || p.kind == token.Less || p.kind == token.LParen {
		switch p.kind {
		case token.LParen:
			p.skipGroup()
		case token.Less:
			p.skipProtocols()
		default:
			p.next()
			p.identifier()
		}
	}
	if !p.accept(token.LBrace) {
		return decls
	}
	for p.kind != token.EOF && !p.accept(token.RBrace) {
		before := p.save()
		if p.atSign() { // @private
			p.next()
			p.next()
		} else if decls = p.instanceVariables(decls, false); p.failure.failed {
			decls = append(decls, p.recover(before))
		}
	}
	return decls
}

// skipProtocols passes the <A, B> behind the name of a class.
func (p *parser) skipProtocols() {
	for depth := 0; p.kind != token.EOF; {
		switch p.kind {
		case token.Less:
			depth++
		case token.Greater:
			depth--
		case token.Shr:
			depth -= 2
		}
		if p.next(); depth <= 0 {
			return
		}
	}
}

func (p *parser) instanceVariables(decls []ast.Decl, isProperty bool) []ast.Decl {
	declared := p.simpleDeclaration(nil, place{level: inClass, specs: ast.Extern})
	if p.failure.failed {
		return decls
	}
	for _, decl := range declared {
		if variable, ok := decl.(*ast.VarDecl); ok && variable.Name != nil {
			name := variable.Name.Ident
			if isProperty {
				variable.Name.Ident = "_" + name
			}
			p.objects.properties[name] = property{variable.Name.Ident, variable.Type}
			p.objects.variables = append(p.objects.variables, variable.Name.Ident)
		}
		decls = append(decls, decl)
	}
	return decls
}

// synthesize parses "a, b = c;", which names the variables of properties.
func (p *parser) synthesize(decls []ast.Decl) []ast.Decl {
	for more := true; more; more = p.accept(token.Comma) {
		name := p.name(inType)
		variable := name
		if p.accept(token.Assign) {
			variable = p.name(inType)
		}
		if declared, ok := p.objects.properties[name.Ident]; ok && !p.failure.failed {
			p.objects.properties[name.Ident] = property{variable.Ident, declared.typ}
			p.objects.variables = append(p.objects.variables, variable.Ident)
			decls = append(decls, &ast.VarDecl{Range: variable.Range, Specs: ast.Extern, Type: declared.typ, Name: variable})
		}
	}
	p.expect(token.Semicolon)
	return decls
}

// method parses "- (T)name:(A)a with:(B)b" and its body.
func (p *parser) method(decls []ast.Decl) []ast.Decl {
	start := p.pos
	p.next()
	function := &ast.FuncDecl{Specs: ast.Static, Type: &ast.FuncType{Result: p.methodType()}}
	first, selector := p.pos, ""
	for p.kind == token.Colon || p.kind == token.Ident && (selector == "" || p.peek(1) == token.Colon) {
		if p.kind == token.Ident {
			selector += p.token().Text
			p.next()
		}
		if from := p.pos; p.accept(token.Colon) {
			param := &ast.VarDecl{Type: p.methodType(), Name: p.name(inType)}
			param.Range = p.since(from)
			function.Type.Params, selector = append(function.Type.Params, param), selector+":"
		}
	}
	function.Name = &ast.Name{Range: p.tokens[first : first+1], NamePart: ast.NamePart{Ident: p.tokens[start].Text + selector}}
	for p.kind != token.LBrace && p.kind != token.Semicolon && p.kind != token.EOF { // attributes
		p.next()
	}
	if p.accept(token.Semicolon) && p.kind != token.LBrace {
		return decls
	}
	p.functionBody(function)
	function.Range = p.since(start)
	return append(decls, function)
}

// methodType parses a type in parentheses. One that is missing, or is no type of C, is id.
func (p *parser) methodType() ast.Type {
	start := p.pos
	if p.kind == token.LParen {
		if typ := p.typeInParens(func(ast.Type, bool) bool { return true }); typ != nil {
			return typ
		}
		p.skipGroup()
	}
	return &ast.BasicType{Range: p.since(start), Name: "id"}
}

// objcStatement parses @autoreleasepool, @synchronized or @try.
func (p *parser) objcStatement() ast.Stmt {
	start := p.pos
	p.seek(p.pos + 2)
	if p.kind == token.LParen {
		p.skipGroup()
	}
	try := &ast.Try{Body: p.block()}
	for from := p.pos; p.atDirective("catch"); from = p.pos {
		p.seek(p.pos + 2)
		p.skipGroup()
		body := p.block()
		try.Catches = append(try.Catches, &ast.Catch{Range: p.since(from), Body: body})
	}
	try.Range = p.since(start)
	block := &ast.Block{Stmts: []ast.Stmt{try}}
	if p.atDirective("finally") {
		p.seek(p.pos + 2)
		block.Stmts = append(block.Stmts, p.block())
	}
	block.Range = p.since(start)
	return block
}

func (p *parser) objcThrow() ast.Stmt {
	start, throw := p.pos, &ast.Throw{}
	if p.seek(p.pos + 2); p.kind != token.Semicolon {
		throw.X = p.expression()
	}
	throw.Range = p.since(start)
	p.expect(token.Semicolon)
	return &ast.ExprStmt{Range: p.since(start), X: throw}
}

// objcLiteral parses what starts with @ or ^. It may keep or change the variables that it names.
func (p *parser) objcLiteral() ast.Expr {
	start, isBlock := p.pos, p.kind == token.Caret
	p.next()
	switch {
	case isBlock:
		for p.kind != token.LBrace && p.kind != token.Semicolon && p.kind != token.EOF {
			p.seek(max(p.pos+1, p.after(p.pos)))
		}
		p.skipGroup()
	case p.kind == token.String:
		for p.kind == token.String || p.atSign() {
			p.next()
		}
	case p.after(p.pos) > 0:
		p.skipGroup()
	default: // @1, @YES, @selector(a:)
		p.accept(token.Minus)
		p.seek(min(p.afterMacro(p.pos), len(p.tokens)-1))
	}
	return p.bad(start, start, "the blocks and literals of Objective-C are not followed")
}

// message parses [receiver name:argument ...], or returns nil if the brackets hold something else.
func (p *parser) message() (call *ast.Call) {
	start, end := p.pos, p.after(p.pos)
	if end == 0 || p.lang == token.OpenCL || !p.groupHas(start, token.Colon) && !p.isAt(end-2, token.Ident) || end-start < 4 {
		return nil
	}
	parsed := p.attempt(func() bool {
		outer := p.openBracket(token.LBracket)
		call = &ast.Call{Args: []ast.Expr{p.assignment()}}
		if p.kind != token.Ident { // as in a lambda's captures
			return false
		}
		for p.kind != token.RBracket && p.kind != token.EOF {
			if p.kind == token.Ident {
				p.next()
			} else if p.accept(token.Colon) || p.accept(token.Comma) {
				call.Args = append(call.Args, p.assignment())
			} else {
				return false
			}
		}
		p.closeBracket(token.RBracket, outer)
		return true
	})
	if !parsed {
		return nil
	}
	call.Range, call.Func = p.since(start), &ast.Builtin{Range: p.tokens[start : start+1], Name: "message"}
	if slices.ContainsFunc(call.Args, isSelf) {
		p.spend(len(p.objects.variables))
		for _, name := range p.objects.variables {
			variable := &ast.Name{Range: call.Range, NamePart: ast.NamePart{Ident: name}}
			call.Args = append(call.Args, &ast.Unary{Range: call.Range, Op: token.Amp, X: variable})
		}
	}
	return call
}

func isSelf(x ast.Expr) bool {
	name, ok := x.(*ast.Name)
	return ok && (name.Ident == "self" || name.Ident == "super")
}

// member returns the variable that self.x or self->x stands for, and any other member as it is.
func (p *parser) member(x *ast.Member) ast.Expr {
	if declared, ok := p.objects.properties[x.Name.Ident]; ok && isSelf(x.X) {
		return &ast.Name{Range: x.Range, NamePart: ast.NamePart{Ident: declared.variable}}
	}
	return x
}
