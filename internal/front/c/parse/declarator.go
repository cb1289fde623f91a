package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// A declarator is a name with its full type.
type declarator struct {
	name  *ast.Name
	typ   ast.Type
	attrs ast.Attrs
	pack  bool
}

// typeName parses a type that declares no name.
func (p *parser) typeName() ast.Type {
	start := p.pos
	d := declarator{typ: p.typeSpecifiers()}
	p.declarator(start, &d, place{level: inTypeName})
	return d.typ
}

// declarator wraps d.typ in what the declarator at hand says.
func (p *parser) declarator(start int, d *declarator, at place) {
	defer p.ascend(p.descend())
	d.typ = p.pointers(start, d.typ, &d.attrs)
	if p.kind == token.LParen && p.atNestedDeclarator(at) {
		p.nestedDeclarator(start, d, at)
		return
	}
	if at.level == inParameters && p.cpp {
		d.pack = p.accept(token.Ellipsis)
	}
	if at.level != inTypeName && (p.startsName() || p.cpp && p.kind == token.Tilde) {
		for p.atName() && p.isName(p.pos+1) && !p.isMacroAt(p.pos+1) && !p.startsLine(p.pos+1) {
			p.skipMacro(p.pos + 1)
		}
		if p.atMacroName() {
			d.name = p.macroName(p.afterMacro(p.pos))
		} else {
			d.name = p.name(inType)
		}
		d.attrs = p.attributes(d.attrs)
	}
	if p.kind != token.LParen || !p.cpp || d.name == nil || p.atParameters(d, at) {
		d.typ = p.suffixes(start, d.typ)
	}
}

// nestedDeclarator parses (inner) suffixes. The suffixes bind first, so they are read first.
func (p *parser) nestedDeclarator(start int, d *declarator, at place) {
	inner := p.pos + 1
	p.skipGroup()
	d.typ = p.suffixes(start, d.typ)
	end := p.cursor
	p.seek(inner)
	if at.level <= inBlock {
		at.level = inClass // no initialiser can stand in here
	}
	p.declarator(start, d, at)
	if p.expect(token.RParen); !p.failure.failed {
		p.cursor = end
	}
}

func (p *parser) atNestedDeclarator(at place) bool {
	return at.level <= inBlock || p.atPointerDeclarator() ||
		at.level == inParameters && p.isName(p.pos+1) && p.peek(2) == token.RParen && p.peek(3) == token.LParen
}

// atPointerDeclarator reports whether the parenthesis at hand starts (*f), (&a), (C::*m) or (CALLBACK *f).
func (p *parser) atPointerDeclarator() bool {
	pos := p.pos + 1
	for {
		switch {
		case p.keywordAt(pos) == kwIgnored || pos == p.pos+1 && p.at(pos).Kind == token.LParen:
			pos++
		case p.keywordAt(pos) == kwAttribute:
			pos = p.afterMacro(pos)
		case p.isMacroAt(pos) && p.at(pos+1).Kind == token.Star && p.at(p.after(p.pos)).Kind == token.LParen:
			pos++
		case p.isName(pos) && p.at(pos+1).Kind == token.Scope:
			pos += 2
		default:
			return p.isAt(pos, token.Star) || p.isRefAt(pos)
		}
	}
}

// pointers parses *, & and C::* with their qualifiers. Attributes go to attrs, which may be nil.
func (p *parser) pointers(start int, typ ast.Type, attrs *ast.Attrs) ast.Type {
	defer p.ascend(p.depth)
	for ; ; p.descend() {
		switch kind := p.kind; {
		case p.accept(token.Star):
			typ = &ast.PointerType{Range: p.since(start), Elem: typ}
		case p.cpp && (kind == token.Amp || kind == token.AndAnd):
			p.next()
			typ = &ast.RefType{Range: p.since(start), Elem: typ, RValue: kind == token.AndAnd}
		case p.keyword.isQualifier():
			var quals ast.Quals
			for ; p.keyword.isQualifier(); p.next() {
				quals |= ast.Const << (p.keyword - kwConst)
			}
			typ = &ast.QualType{Range: p.since(start), Quals: quals, Elem: typ}
		case attrs != nil && p.atAttribute():
			*attrs = p.attributes(*attrs)
		case attrs != nil && p.atName() && p.isMacroAt(p.pos) && (p.peek(1) == token.Star || p.keywordAt(p.pos+1).isQualifier()):
			p.skipMacro(p.pos + 1)
		default:
			class := p.memberPointerClass()
			if class == nil {
				return typ
			}
			typ = &ast.PointerType{Range: p.since(start), Elem: typ, Class: class}
		}
	}
}

// memberPointerClass parses C::*, or returns nil.
func (p *parser) memberPointerClass() (class *ast.Name) {
	if p.cpp && p.atName() && (p.peek(1) == token.Scope || p.peek(1) == token.Less) && p.attempt(func() bool {
		class = p.name(inType)
		return p.accept(token.Scope) && p.accept(token.Star)
	}) {
		return class
	}
	return nil
}

func (p *parser) suffixes(start int, typ ast.Type) ast.Type {
	switch {
	case p.kind == token.LBracket && !p.atAttribute():
		return p.array(start, typ)
	case p.kind == token.LParen:
		function := &ast.FuncType{Result: typ}
		p.parameters(function)
		p.functionQualifiers(function)
		function.Range = p.since(start)
		return function
	}
	return typ
}

func (p *parser) array(start int, elem ast.Type) ast.Type {
	defer p.ascend(p.descend())
	array := &ast.ArrayType{Elem: elem}
	outer := p.openBracket(token.LBracket)
	for p.keyword.isQualifier() || p.keyword == kwStatic || p.kind == token.Star && p.peek(1) == token.RBracket {
		p.next()
	}
	if p.kind != token.RBracket {
		array.Len = p.expression()
	}
	p.closeBracket(token.RBracket, outer)
	if p.kind == token.LBracket && !p.atAttribute() {
		array.Elem = p.array(start, elem)
	}
	array.Range = p.since(start)
	return array
}

func (p *parser) isFunctionQualifier(pos int) bool {
	t := p.at(pos)
	return p.cpp && (t.Is("override") || t.Is("final") || t.Is("requires"))
}

func (p *parser) functionQualifiers(function *ast.FuncType) {
	for p.cpp {
		switch {
		case p.keyword.isQualifier() || p.keyword == kwMutable || p.keyword == kwConstexpr:
			function.Const = function.Const || p.keyword == kwConst
			p.next()
		case p.kind == token.Amp || p.kind == token.AndAnd:
			function.RefQual = p.kind
			p.next()
		case p.keyword == kwNoexcept || p.keyword == kwThrow:
			p.seek(p.afterMacro(p.pos))
		case p.accept(token.Arrow):
			mark := p.names.open()
			p.declareParameters(function)
			function.Result = p.typeName()
			p.names.close(mark)
		case p.atWord("requires"):
			p.requiresClause()
		case p.atWord("override") || p.atWord("final"):
			p.next()
		default:
			return
		}
	}
}

// trailers parses the attributes, assembler names and unknown macros behind a declarator.
func (p *parser) trailers(d *declarator) {
	function, isFunction := d.typ.(*ast.FuncType)
	for {
		switch {
		case p.atAttribute():
			d.attrs = p.attributes(d.attrs)
		case p.keyword == kwAsm && !p.startsLine(p.pos):
			p.seek(p.afterMacro(p.pos))
		case p.atName() && p.isTrailingMacro(isFunction):
			p.skipMacro(p.afterMacro(p.pos))
		default:
			return
		}
		if isFunction {
			p.functionQualifiers(function)
		}
	}
}
