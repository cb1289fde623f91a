package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) record(at place) ast.Type {
	start := p.pos
	record := &ast.RecordType{Keyword: p.token().Text, Pack: p.packAt(p.pos)}
	p.next()
	record.Name, record.Attrs = p.tagName(at)
	if p.atWord("final") && (p.peek(1) == token.LBrace || p.peek(1) == token.Colon) {
		p.next()
	}
	if p.cpp && at.level != inTypeName && p.kind == token.Colon {
		p.bases(record)
	}
	if p.kind == token.LBrace {
		p.members(record)
	} else if record.Name == nil {
		p.fail("'{'")
	}
	record.Range = p.since(start)
	return record
}

// tagName parses the name after struct or enum, which may be missing, with its attributes.
func (p *parser) tagName(at place) (name *ast.Name, attrs ast.Attrs) {
	attrs = p.attributes(nil)
	for p.atName() && p.isMacroAt(p.pos) && p.isExportMacro() {
		p.skipMacro(p.afterMacro(p.pos))
	}
	if !p.startsName() {
		return nil, attrs
	}
	name = p.name(inType)
	switch {
	case !p.cpp || p.meaningOf(name) == aTypeTemplate:
	case at.template:
		p.declare(name, aTypeTemplate)
	default:
		p.declare(name, aType)
	}
	return name, attrs
}

func (p *parser) bases(record *ast.RecordType) {
	for more := p.accept(token.Colon); more; more = p.accept(token.Comma) {
		virtual := false
		for ; p.keyword == kwAccess || p.keyword == kwVirtual; p.next() {
			virtual = virtual || p.keyword == kwVirtual
		}
		start := p.pos
		base := p.typeSpecifiers()
		if p.accept(token.Ellipsis) {
			base = &ast.PackType{Range: p.since(start), Elem: base}
		}
		record.Bases = append(record.Bases, base)
		if virtual {
			record.Virtual = append(record.Virtual, base)
		}
	}
}

func (p *parser) members(record *ast.RecordType) {
	at := place{level: inClass}
	if record.Name != nil && p.cpp {
		at.class = record.Name.Ident
	}
	outer, mark := p.inAngles, p.names.open()
	p.inAngles = false
	record.Defined = true
	record.Members = p.braceOfDeclarations(nil, at)
	p.names.close(mark)
	p.inAngles = outer
	record.Attrs = p.attributes(record.Attrs)
}

func (p *parser) enum(at place) ast.Type {
	start := p.pos
	p.next()
	enum := &ast.EnumType{Scoped: p.acceptKeyword(kwClass) || p.acceptKeyword(kwStruct)}
	enum.Name, enum.Attrs = p.tagName(place{})
	if at.level != inTypeName && p.kind == token.Colon && p.peek(1) == token.Ident {
		p.next()
		enum.Base = p.typeSpecifiers()
	}
	if p.accept(token.LBrace) {
		enum.Defined = true
		for more := true; more && p.kind != token.RBrace; more = p.accept(token.Comma) || p.atMacroElement() {
			enum.Values = append(enum.Values, p.enumerator(enum.Scoped))
		}
		p.expect(token.RBrace)
		enum.Attrs = p.attributes(enum.Attrs)
	} else if enum.Name == nil {
		p.fail("'{'")
	}
	enum.Range = p.since(start)
	return enum
}

func (p *parser) enumerator(scoped bool) *ast.Enumerator {
	start := p.pos
	value := &ast.Enumerator{Name: p.identifier()}
	if p.kind == token.LParen { // an unknown macro, which leaves the values after it unknown
		p.skipGroup()
		value.Value = &ast.Builtin{Range: p.since(start), Name: "macro"}
	}
	p.trailers(&declarator{})
	if p.accept(token.Assign) {
		value.Value = p.constant()
	}
	if !scoped && value.Name != "" && p.at(start+1).Kind != token.LParen {
		p.names.declare(value.Name, aValue)
	}
	value.Range = p.since(start)
	return value
}
