package parse

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// specifiers is what stands before the declarators.
type specifiers struct {
	start   int
	specs   ast.Specs
	attrs   ast.Attrs
	typedef bool
	typ     ast.Type // with its qualifiers; nil if there is none
	tag     ast.Type // the record or enumeration in typ

	quals ast.Quals
	words uint16 // the set of basic keywords
	longs int
	auto  bool
}

func (s *specifiers) has(k keyword) bool { return s.words&(1<<k) != 0 }
func (s *specifiers) typed() bool        { return s.typ != nil || s.words != 0 }

// typeSpecifiers parses a type without a declarator.
func (p *parser) typeSpecifiers() ast.Type {
	s := p.specifiers(place{level: inTypeName})
	if s.typ == nil || s.specs != 0 || s.typedef {
		p.fail("a type")
		return &ast.Bad{}
	}
	return s.typ
}

func (p *parser) specifiers(at place) specifiers {
	defer p.ascend(p.descend())
	s := specifiers{start: p.pos}
	for p.specifier(&s, at) {
	}
	switch {
	case s.words != 0:
		s.typ = &ast.BasicType{Range: p.since(s.start), Name: s.basicName()}
	case s.typ == nil && s.auto:
		s.typ = &ast.AutoType{Range: p.since(s.start)}
	case s.typ == nil && p.lang == token.C && (s.specs != 0 || s.quals != 0):
		s.typ = &ast.BasicType{Range: p.since(s.start), Name: "int"}
	}
	if s.typ != nil && s.quals != 0 {
		s.typ = &ast.QualType{Range: p.since(s.start), Quals: s.quals, Elem: s.typ}
	}
	return s
}

// specifier parses one specifier, if one is at hand.
func (p *parser) specifier(s *specifiers, at place) bool {
	switch k := p.keyword; {
	case k.isBasic():
		p.dropMacroType(s)
		s.words |= 1 << k
		if k == kwLong {
			s.longs++
		}
	case k == kwAtomic && p.peek(1) == token.LParen:
		p.next()
		p.next()
		s.typ, s.quals = p.typeName(), s.quals|ast.Atomic
		p.expect(token.RParen)
		return true
	case k.isQualifier():
		s.quals |= ast.Const << (k - kwConst)
	case k.isStorage():
		s.specs |= ast.Static << (k - kwStatic)
		if k == kwExplicit && p.peek(1) == token.LParen {
			p.seek(p.afterMacro(p.pos))
			return true
		}
	case k == kwTypedef:
		s.typedef = true
	case k == kwAuto:
		p.dropMacroType(s)
		s.auto = true
	case k == kwExtension || k == kwTypename:
	case p.atAttribute():
		s.attrs = p.attributes(s.attrs)
		return true
	default:
		return p.compoundSpecifier(s, at)
	}
	p.next()
	return true
}

func (p *parser) compoundSpecifier(s *specifiers, at place) bool {
	switch p.keyword {
	case kwStruct, kwUnion, kwClass:
		p.dropMacroType(s)
		s.tag = p.record(at)
		s.typ = s.tag
	case kwEnum:
		p.dropMacroType(s)
		s.tag = p.enum(at)
		s.typ = s.tag
	case kwTypeof, kwDecltype:
		p.dropMacroType(s)
		if p.cpp && p.at(p.after(p.pos+1)).Kind == token.Scope {
			s.typ = p.namedType(p.name(inType))
		} else {
			s.typ = p.typeof()
		}
	default:
		return (p.atName() || p.cpp && p.kind == token.Scope) && p.nameSpecifier(s, at)
	}
	return true
}

// dropMacroType makes room for a type: the name that was taken for one must be a macro.
func (p *parser) dropMacroType(s *specifiers) {
	switch name := p.unknownName(s.typ); {
	case name != nil:
		p.guess(name.First())
		s.typ = nil
	case s.typ != nil:
		p.fail("';'")
	}
}

// unknownName returns the name of a type that is one undeclared word, or nil.
func (p *parser) unknownName(typ ast.Type) *ast.Name {
	if named, ok := typ.(*ast.NamedType); ok && named.Name.IsSimple() && p.meaningOf(named.Name) == unknown {
		return named.Name
	}
	return nil
}

// nameSpecifier parses the name at hand as a type or a macro, unless it belongs to the declarator.
func (p *parser) nameSpecifier(s *specifiers, at place) bool {
	if !s.typed() && (!s.auto || !p.cpp && p.isName(p.pos+1)) {
		return p.firstName(s, at)
	}
	if at.level == inTypeName || !p.atName() || !p.anotherNameFollows(at) {
		return false
	}
	word := p.token().Text
	if first := p.unknownName(s.typ); first != nil && (p.meaningOfWord(word).isType() || looksLikeMacro(first.Ident) || !looksLikeMacro(word)) {
		p.dropMacroType(s)
		return p.firstName(s, at)
	}
	if p.peek(1) == token.Less || p.peek(1) == token.Scope {
		return false
	}
	p.skipMacro(p.afterMacro(p.pos))
	return true
}

// anotherNameFollows reports whether the declarator comes after the name at hand.
func (p *parser) anotherNameFollows(at place) bool {
	next := p.pos + 1
	if p.cpp && (p.peek(1) == token.Less || p.peek(1) == token.Scope) {
		before := p.save()
		p.name(inType)
		next = p.pos
		failed := p.failure.failed
		if p.restore(before); failed {
			return false
		}
	} else if p.peek(1) == token.LParen && p.isMacroAt(p.pos) {
		next = p.afterMacro(p.pos)
		return p.isName(next) && !p.isMacroAt(next) && !p.isFunctionQualifier(next) && !p.startsLine(next)
	}
	switch k := p.keywordAt(next); {
	case at.level == inBlock && p.startsLine(next):
		return false // a half-typed line
	case k != 0:
		return k.startsDeclaration() && k != kwAttribute && k != kwAlignas || k == kwOperator
	case p.isName(next):
		return !p.isMacroAt(next) || p.isMacroAt(p.pos) || p.meaningOfWord(p.token().Text).isType() || next > p.pos+1
	}
	return p.isAt(next, token.Star, token.Amp, token.AndAnd)
}

// firstName parses a name where no type has been seen.
func (p *parser) firstName(s *specifiers, at place) bool {
	start := p.pos
	if end := p.afterMacro(start); at.level != inTypeName && end > start+1 && p.isMacroWithArguments(at, end) {
		typeFollows := p.isAt(end+1, token.Ident, token.Star, token.Scope, token.Less)
		if p.isName(end) && !typeFollows || p.isAt(end, token.Star) {
			s.typ = p.namedType(p.macroName(end))
		} else {
			p.skipMacro(end)
		}
		return true
	}
	if p.lang == token.C && at.level <= inBlock && p.meaningOfWord(p.token().Text) == unknown && p.isUntyped(s, at) {
		return false
	}
	before := p.save()
	name := p.name(inType)
	if p.cpp && at.level <= inClass && !s.typedef && p.kind == token.LParen && isSpecialMember(name, at.class) && !p.atPointerDeclarator() {
		p.restore(before)
		return false
	}
	s.typ = p.namedType(name)
	return true
}

// isUntyped recognises old C, as in "main() {" and "static n = 0".
func (p *parser) isUntyped(s *specifiers, at place) bool {
	if p.peek(1) == token.LParen {
		return at.level == inFile && p.peek(2) != token.Star
	}
	return (s.specs != 0 || s.quals != 0) && p.isAt(p.pos+1, token.Assign, token.Comma, token.Semicolon)
}

// isSpecialMember reports whether a name is that of a constructor, a destructor or a conversion.
func isSpecialMember(name *ast.Name, class string) bool {
	if n := len(name.Scope); n > 0 {
		class = name.Scope[n-1].Ident
	}
	return name.Ident == class || name.Ident == ast.Conversion || strings.HasPrefix(name.Ident, "~")
}

// nameOf makes one name of the tokens since start.
func (p *parser) nameOf(start int) *ast.Name {
	return &ast.Name{Range: p.since(start), NamePart: ast.NamePart{Ident: p.since(start).Spell()}}
}

func (p *parser) namedType(name *ast.Name) ast.Type {
	if name.Ident == "bool" && p.names.meanings["bool"] == unknown {
		return &ast.BasicType{Range: name.Range, Name: "bool"}
	}
	return &ast.NamedType{Range: name.Range, Name: name}
}

func (p *parser) typeof() ast.Type {
	start := p.pos
	node := &ast.TypeofType{Decltype: p.keyword == kwDecltype}
	p.next()
	if p.keywordAt(p.pos+1) == kwAuto && p.peek(2) == token.RParen {
		p.skipGroup()
		return &ast.AutoType{Range: p.since(start), Decltype: true}
	}
	if !node.Decltype && p.kind == token.LParen {
		if typ := p.typeInParens(func(_ ast.Type, certain bool) bool { return certain }); typ != nil {
			node.Of = typ
		}
	}
	if node.Of == nil {
		outer := p.openBracket(token.LParen)
		node.Of = p.expression()
		p.closeBracket(token.RParen, outer)
	}
	node.Range = p.since(start)
	return node
}

func (s *specifiers) basicName() string {
	name := s.realName()
	if s.has(kwUnsigned) {
		name = "unsigned " + name
	}
	if s.has(kwComplex) {
		name += " _Complex"
	}
	return name
}

func (s *specifiers) realName() string {
	switch {
	case s.has(kwVoid):
		return "void"
	case s.has(kwBool):
		return "bool"
	case s.has(kwFloat):
		return "float"
	case s.has(kwDouble) && s.longs > 0:
		return "long double"
	case s.has(kwDouble) || s.words == 1<<kwComplex:
		return "double"
	case s.has(kwChar) && s.has(kwSigned):
		return "signed char"
	case s.has(kwChar):
		return "char"
	case s.has(kwShort):
		return "short"
	case s.has(kwInt128):
		return "__int128"
	case s.longs > 1 || s.has(kwInt64):
		return "long long"
	case s.longs == 1:
		return "long"
	}
	return "int"
}
