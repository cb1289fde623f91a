package parse

import (
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

func (p *parser) number() ast.Expr {
	start := p.pos
	n, ok := token.ParseNumber(p.token().Text)
	suffix := strings.ToLower(n.Suffix)
	standard := suffix == "" || n.IsFloat && (suffix == "f" || suffix == "l" || suffix == "h")
	if !ok || !standard && !p.cpp && !strings.ContainsAny(suffix, "ijdq") {
		p.fail("a valid number")
	}
	p.next()
	switch {
	case !standard:
		return &ast.Builtin{Range: p.since(start), Name: "literal"}
	case n.IsFloat:
		literal := &ast.FloatLit{Range: p.since(start), Value: n.Float}
		if suffix != "" {
			literal.Suffix = suffix[0]
		}
		return literal
	}
	return &ast.IntLit{Range: p.since(start), Value: n.Int, Unsigned: n.Unsigned, Longs: n.Longs, Decimal: n.Decimal}
}

func (p *parser) character() ast.Expr {
	start := p.pos
	value, ok := token.CharValue(p.token())
	if !ok {
		p.fail("a character in quotes")
	}
	p.next()
	return &ast.IntLit{Range: p.since(start), Value: uint64(value), Char: true}
}

// strings parses adjacent literals. An unknown macro or a missing file among them is a hole in the value.
func (p *parser) strings() ast.Expr {
	start := p.pos
	literal := &ast.StringLit{}
	var parts []source.Text
	for {
		from := p.pos
		for p.kind == token.String {
			if p.token().Flags&token.Unterminated != 0 {
				p.fail("a closing quote")
			}
			p.next()
		}
		if text, prefix := token.StringValue(p.tokens[from:p.pos]); p.pos > from {
			parts, literal.Prefix = append(parts, text), max(prefix, literal.Prefix)
		}
		if p.cpp && p.atName() && p.token().Flags&token.Spaced == 0 && !looksLikeMacro(p.token().Text) {
			literal.Suffix = p.identifier()
		}
		if p.kind == token.Hole && p.token().Flags&token.Missing != 0 {
			at := p.token().Span()
			parts = append(parts, source.Text{Bytes: source.Hole, Runs: []source.Run{{File: at.File, Line: at.Line, Col: at.Col}}})
			p.next()
			continue
		}
		if !p.atName() || !p.isMacroAt(p.pos) && p.at(p.afterMacro(p.pos)).Kind != token.String {
			break
		}
		p.skipMacro(p.afterMacro(p.pos))
		parts = append(parts, source.Text{Bytes: source.Hole})
	}
	literal.Range, literal.Value = p.since(start), source.Concat(parts...)
	return literal
}
