package parse

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// A place is where a declaration stands.
type place struct {
	level    level
	class    string    // the name of the class, at level inClass
	specs    ast.Specs // from an extern "C" around it
	template bool
}

type level uint8

const (
	inFile level = iota
	inClass
	inBlock
	inParameters
	inTypeName
)

// declarations appends those up to a closing brace or the end.
func (p *parser) declarations(decls []ast.Decl, at place) []ast.Decl {
	for p.kind != token.RBrace && p.kind != token.EOF {
		before, count := p.save(), len(decls)
		if decls = p.declaration(decls, at); !p.failure.failed {
			continue
		}
		decls = decls[:count]
		failed := p.save()
		p.restore(before)
		if macro := p.macroDeclaration(at); macro != nil {
			decls = append(decls, macro)
			continue
		}
		p.failure = failed.failure
		if body := p.strandedBody(before.pos); body > 0 && at.level == inFile {
			decls = append(decls, p.giveUp(before, body), p.headlessFunction(before.pos))
		} else {
			decls = append(decls, p.recover(before))
		}
	}
	return decls
}

// closeBrace ends the block that opens at start. One that the file leaves open is an error node, not a failure.
func (p *parser) closeBrace(start int) *ast.Bad {
	if _, abandoned := p.abandoned[start]; !abandoned && p.accept(token.RBrace) || p.failure.failed {
		return nil
	}
	return p.bad(p.pos, p.pos, "expected '}'")
}

func (p *parser) braceOfDeclarations(decls []ast.Decl, at place) []ast.Decl {
	start := p.pos
	p.expect(token.LBrace)
	decls = p.declarations(decls, at)
	if bad := p.closeBrace(start); bad != nil {
		decls = append(decls, bad)
	}
	return decls
}

func (p *parser) declaration(decls []ast.Decl, at place) []ast.Decl {
	defer p.ascend(p.descend())
	switch {
	case p.accept(token.Semicolon) || at.level != inBlock && p.acceptKeyword(kwExtension):
		return decls
	case p.kind == token.Hole:
		return append(decls, p.hole())
	case at.level == inFile && (p.atSign() || p.atMethod()):
		return p.objcDeclaration(decls)
	case p.keyword == kwNamespace || p.keyword == kwInline && p.keywordAt(p.pos+1) == kwNamespace:
		return append(decls, p.namespace())
	case p.keyword == kwUsing:
		return p.using(decls, at)
	case p.keyword == kwTemplate || p.keyword == kwExtern && p.keywordAt(p.pos+1) == kwTemplate:
		return p.template(decls, at)
	case p.keyword == kwExtern && p.peek(1) == token.String:
		return p.linkage(decls, at)
	case p.keyword == kwStaticAssert:
		return append(decls, p.staticAssert())
	case p.keyword == kwAsm:
		p.asm()
		return decls
	case at.level == inClass && p.accessLabel():
		return decls
	case at.level != inBlock && p.atLoneMacro(at):
		return append(decls, p.macroDeclaration(at))
	}
	return p.simpleDeclaration(decls, at)
}

func (p *parser) accessLabel() bool {
	n := 0
	switch {
	case p.keyword == kwAccess && p.isName(p.pos+1): // public slots:
		n = 2
	case p.keyword == kwAccess || p.atWord("signals") || p.atWord("Q_SIGNALS"):
		n = 1
	}
	if n == 0 || p.peek(n) != token.Colon {
		return false
	}
	p.seek(p.pos + n + 1)
	return true
}

func (p *parser) simpleDeclaration(decls []ast.Decl, at place) []ast.Decl {
	s := p.specifiers(at)
	s.specs |= at.specs
	alone := p.kind == token.Semicolon
	if s.tag != nil && s.specs&ast.Friend == 0 && (alone || isDefinition(s.tag)) {
		decls = append(decls, &ast.TagDecl{Range: s.tag.Tokens(), Type: s.tag, Alone: alone})
	}
	if alone && (s.tag != nil || s.specs&ast.Friend != 0 || s.words != 0 || s.typ == nil) {
		p.next()
		return decls
	}
	for {
		decl, finished := p.initDeclarator(&s, at)
		if decls = append(decls, decl); finished {
			return decls
		}
		if !p.accept(token.Comma) {
			p.expect(token.Semicolon)
			return decls
		}
	}
}

func isDefinition(tag ast.Type) bool {
	if record, ok := tag.(*ast.RecordType); ok {
		return record.Defined
	}
	enum, ok := tag.(*ast.EnumType)
	return ok && enum.Defined
}

// initDeclarator parses one declarator and what belongs to it. A function's body finishes the declaration.
func (p *parser) initDeclarator(s *specifiers, at place) (decl ast.Decl, finished bool) {
	d := declarator{typ: s.typ, attrs: slices.Clip(s.attrs)}
	if s.typedef {
		at.level = inClass // no initialiser can follow
	}
	if bindings := p.bindings(s, &d); bindings != nil {
		variable := p.variable(s, &d, at)
		variable.Bindings = bindings
		return variable, false
	}
	p.declarator(s.start, &d, at)
	function, isFunction := d.typ.(*ast.FuncType)
	if isFunction && p.lang == token.C && at.level == inFile {
		p.oldStyleParameters(function)
	}
	p.trailers(&d)
	switch {
	case d.name == nil && (at.level != inClass || p.kind != token.Colon):
		p.fail("a name")
	case s.typ == nil && (!isFunction || function.Result != nil && !p.cpp):
		p.fail("a type")
	case s.typedef:
		p.declare(d.name, aType)
		return &ast.Typedef{Range: p.since(s.start), Attrs: d.attrs, Name: d.name, Type: d.typ}, false
	case isFunction && d.name != nil:
		return p.function(s, &d, function, at)
	}
	return p.variable(s, &d, at), false
}

// bindings parses the [a, b] of auto [a, b], or returns nil.
func (p *parser) bindings(s *specifiers, d *declarator) (names []*ast.Name) {
	bracketed := p.kind == token.LBracket || p.isRefAt(p.pos) && p.peek(1) == token.LBracket
	if !s.auto || !p.cpp || !bracketed {
		return nil
	}
	d.typ = p.pointers(s.start, d.typ, nil)
	for more := p.accept(token.LBracket); more; more = p.accept(token.Comma) {
		names = append(names, p.name(inType))
		p.declare(names[len(names)-1], aValue)
	}
	p.expect(token.RBracket)
	return names
}

func (p *parser) variable(s *specifiers, d *declarator, at place) *ast.VarDecl {
	variable := &ast.VarDecl{Specs: s.specs, Attrs: d.attrs, Type: d.typ, Name: d.name}
	if p.cpp || at.level != inClass {
		p.declare(d.name, aValue)
	}
	if at.level == inClass && p.accept(token.Colon) {
		variable.Bits = p.constant()
		variable.Attrs = p.attributes(variable.Attrs)
	}
	if p.accept(token.Assign) {
		variable.Init = p.initializer()
	} else if p.cpp && (p.kind == token.LParen || p.kind == token.LBrace) {
		variable.Init = p.initList()
	}
	variable.Range = p.since(s.start)
	return variable
}

func (p *parser) staticAssert() ast.Decl {
	start := p.pos
	p.next()
	node := &ast.StaticAssert{Cond: &ast.Bad{}}
	if args := p.arguments(); len(args) > 0 {
		node.Cond = args[0]
	} else {
		p.fail("a condition")
	}
	p.expect(token.Semicolon)
	node.Range = p.since(start)
	return node
}
